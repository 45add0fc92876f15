"""Bots with one fixed habit, to measure what the habit costs.

In all else they are greedy: the same targets, weapons, dodges, parts and counters.
"""

from game.bots.cast.greedy import Approaches, CastGreedy
from game.rulesets.cast.battle import CastBattle


class Stander(CastGreedy):
    """Never moves, so all its EN goes to boost dodges and weapons."""

    def approaches(self, view: CastBattle) -> Approaches:
        return {
            end: still
            for end, ways in super().approaches(view).items()
            if (still := [way for way in ways if not way.moved])
        }


class Climber(CastGreedy):
    """Ends every action as high as its EN allows, and moves sideways as it thinks best."""

    def approaches(self, view: CastBattle) -> Approaches:
        energy = view.state.units[view.step.who].energy
        approaches = super().approaches(view)
        top = max(end.altitude for end, ways in approaches.items() if ways[0].cost <= energy)
        return {end: ways for end, ways in approaches.items() if end.altitude == top}
