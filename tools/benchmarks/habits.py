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
from game.rulesets.cast.lane import Place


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


class Camper(Greedy):
    """Takes the units that the player steers to one cell, and never moves them again.

    Allies play as they always do.
    """

    def __init__(self, seed: int, cell: int) -> None:
        super().__init__(seed)
        self.cell = cell

    def plan(self, view: AnyBattle) -> Plan:
        assert isinstance(view, CastBattle)
        who, lane = view.step.who, view.setup.lane
        if view.step.kind != "action" or who in view.setup.allies:
            return super().plan(view)
        kit, unit = view.setup.kits[who], view.state.units[who]
        if unit.cell == self.cell:
            return best_action(view, travel.staying(travel.approaches(lane, kit, unit)))
        camp = frozenset([Place(self.cell, lane.ground[self.cell])])
        return best_action(view, travel.towards(lane, kit, unit, camp))
