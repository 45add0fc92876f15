"""Bots with one fixed habit, to measure what the habit costs.

In all else they are greedy: the same targets, weapons, dodges, parts and counters.
"""

from game.bots.cast.greedy import CastGreedy, Stances
from game.rulesets.cast.battle import CastBattle


class Stander(CastGreedy):
    """Never moves, so all its EN goes to boost dodges and weapons."""

    def stances(self, view: CastBattle) -> Stances:
        return {
            end: still
            for end, ways in super().stances(view).items()
            if (still := [way for way in ways if not way.moved])
        }


class Climber(CastGreedy):
    """Ends every action as high as its EN allows, and moves sideways as it thinks best."""

    def stances(self, view: CastBattle) -> Stances:
        energy = view.state.units[view.step.who].energy
        stances = super().stances(view)
        top = max(end.altitude for end, ways in stances.items() if ways[0].cost <= energy)
        return {end: ways for end, ways in stances.items() if end.altitude == top}
