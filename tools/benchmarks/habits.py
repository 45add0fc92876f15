"""CAST bots with one fixed habit, to measure what the habit costs.

In all else they are greedy: the same targets, weapons, dodges, parts and counters.
"""

from abc import abstractmethod

from game.bots.cast import travel
from game.bots.cast.action import best_action
from game.bots.cast.travel import Approaches
from game.bots.greedy import Greedy
from game.bots.tactics import Plan
from game.engine.battle import AnyBattle
from game.rulesets.cast.battle import CastBattle


class _Habit(Greedy):
    def plan(self, view: AnyBattle) -> Plan:
        assert isinstance(view, CastBattle)
        if view.step.kind != "action":
            return super().plan(view)
        kit, unit = view.setup.kits[view.step.who], view.state.units[view.step.who]
        return best_action(view, self.keep(travel.approaches(view.setup.lane, kit, unit)))

    @abstractmethod
    def keep(self, approaches: Approaches) -> Approaches: ...


class Stander(_Habit):
    """Never moves, so all its EN goes to boost dodges and weapons."""

    def keep(self, approaches: Approaches) -> Approaches:
        return travel.staying(approaches)


class Climber(_Habit):
    """Ends every action as high as its EN allows, and moves sideways as it thinks best."""

    def keep(self, approaches: Approaches) -> Approaches:
        top = max(end.altitude for end in approaches)
        return {end: ways for end, ways in approaches.items() if end.altitude == top}
