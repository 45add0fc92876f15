"""Triggers, sleep, bonus goals and the goals that have a place (C53-C59)."""

from msgspec.structs import replace

from game.engine.events import Event, Outcome
from game.engine.story.story import Story
from game.rulesets.cast import events as happened
from game.rulesets.cast import mission
from game.rulesets.cast.goal import Backdrop, Goal, Orders
from game.rulesets.cast.lane import Place, distance
from game.rulesets.cast.level import CastLevel
from game.rulesets.cast.missiles import break_locks
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, UnitState


class CastStory(Story[CastLevel, CastState]):
    def __init__(self, setup: Setup, state: CastState, events: list[Event]) -> None:
        super().__init__(setup.level, state, events)
        self.setup = setup

    def health(self, unit: str) -> tuple[int, int]:
        left = 0 if self.lost(unit) else sum(self.state.units[unit].hp.values())
        return left, sum(self.setup.kits[unit].hp.values())

    def lost(self, unit: str, part: str | None = None) -> bool:
        found = self.state.units[unit]
        if part is None:
            return found.status == "destroyed"
        return any(name == part and not hp for name, hp in found.hp.items())

    def has_come(self, unit: str) -> bool:
        return self.state.units[unit].status != "waiting"

    def bring_in(self, who: str) -> None:
        unit = self.state.units[who]
        if unit.status in ("waiting", "withdrawn"):
            unit.status = "active"
            self.events.append(happened.Arrived(who, unit.place))

    def withdraw(self, who: str, *, escapes: bool = False) -> None:
        unit = self.state.units[who]
        if unit.status == "active":
            unit.status = "escaped" if escapes else "withdrawn"
            self.events.append(happened.Escaped(who) if escapes else happened.Withdrew(who))
            break_locks(self.setup, self.state, self.events)

    def change_goal(self, goal: Goal) -> None:
        if goal != mission.goal_of(self.level, self.state):
            self.state.goal, self.state.held = goal, 0
            self.events.append(happened.GoalChanged(goal))

    def give_orders(self, who: str, orders: Orders) -> None:
        unit = self.state.units[who]
        if unit.status != "destroyed" and unit.orders != orders:
            unit.orders = orders
            self.events.append(happened.OrdersGiven(who, orders))

    def repair(self, who: str, amount: int) -> None:
        unit = self.state.units[who]
        for part in unit.intact():
            if gained := min(amount, self.setup.kits[who].hp[part] - unit.hp[part]):
                unit.hp[part] += gained
                self.events.append(happened.Repaired(who, part, gained, unit.hp[part]))

    def change_backdrop(self, backdrop: Backdrop) -> None:
        self.state.backdrop = backdrop
        self.events.append(happened.BackdropChanged(backdrop))

    def end(self, outcome: Outcome) -> None:
        if outcome == "player":
            self._earn_bonuses(won=True)
        super().end(outcome)

    def check(self) -> None:
        """Fires the triggers that are due, wakes sleepers, and ends a battle that is decided."""
        state = self.state
        self.fire_all(self.level.triggers)
        if state.outcome is None:
            self._earn_bonuses(won=False)
        self.close()
        if state.outcome is None:
            for who in state.active(state.units):
                if state.units[who].asleep and approached(self.setup, state, who):
                    wake(state, who, self.events)
            self._end_if(mission.outcome_after_attack(self.setup, state))

    def end_round(self) -> None:
        """A check, after which units that stand in the goal's place count for it."""
        state = self.state
        self.check()
        goal = mission.goal_of(self.level, state)
        if state.outcome is not None or not goal.cells:
            return
        there = mission.in_place(self.setup, state, goal)
        if goal.kind == "reach" and there and state.side == "player":
            self.end("player")
        elif goal.kind == "escape" and state.side == "player":
            for who in there:
                self.withdraw(who, escapes=True)
            self._end_if(mission.outcome_after_attack(self.setup, state))
        elif goal.kind == "hold" and there and state.side != state.first:
            self._hold(goal)

    def _hold(self, goal: Goal) -> None:
        state, turns = self.state, goal.turns or 0
        if not mission.contested(self.setup, state, goal):
            state.held += 1
            self.events.append(happened.GroundHeld(state.held, turns))
            self._end_if("player" if state.held >= turns else None)

    def _end_if(self, outcome: Outcome | None) -> None:
        if outcome:
            self.end(outcome)

    def _earn_bonuses(self, *, won: bool) -> None:
        state = self.state
        for bonus in self.level.bonuses:
            in_time = state.round <= (bonus.by_turn or state.round)
            if bonus.id in state.bonuses or not in_time or (bonus.at_end and not won):
                continue
            if self.all_hold(bonus.when):
                state.bonuses += (bonus.id,)
                self.events.append(happened.BonusEarned(bonus.id))


def approached(setup: Setup, state: CastState, who: str) -> bool:
    """Whether an enemy is near enough to wake a sleeping unit."""
    unit = state.units[who]
    foes = (state.units[each].place for each in state.active(setup.foes[who]))
    return any(wakes_for(unit, each) for each in foes)


def wakes_for(sleeper: UnitState, place: Place) -> bool:
    return distance(sleeper.place, place) <= (sleeper.orders.wakes_within or 0)


def wake(state: CastState, who: str, events: list[Event]) -> None:
    unit = state.units[who]
    unit.orders = replace(unit.orders, wakes_within=None)
    events.append(happened.Woke(who))
