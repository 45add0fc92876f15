"""The CAST battle: works through the agenda, handing each step to its rule."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Self, assert_never

from msgspec.structs import replace

from game.engine.battle import Battle
from game.engine.corrections import TableEvent
from game.engine.dice import Dice
from game.engine.errors import Problem
from game.engine.events import Action, Event, Side, Viewer
from game.rulesets.cast import (
    attacks,
    damage,
    dice_battle,
    hiding,
    log,
    state_validation,
    story,
    strikes,
    turns,
    unit_action,
    validation,
    weapons,
)
from game.rulesets.cast import events as happened
from game.rulesets.cast.actions import PREVIEWED, ChoosePart, Counter, Dodge, UnitAction, Zone
from game.rulesets.cast.corrections import CORRECTOR
from game.rulesets.cast.level import CastLevel
from game.rulesets.cast.setup import setup_of
from game.rulesets.cast.state import CastState, Step


class CastBattle(Battle[CastLevel, CastState, Step]):
    ruleset = "cast"
    level_problems = staticmethod(validation.level_problems)
    view_level_problems = staticmethod(hiding.view_level_problems)
    state_problems = staticmethod(state_validation.state_problems)

    def __init__(self, level: CastLevel, state: CastState, dice: Dice) -> None:
        self.setup = setup_of(level)
        super().__init__(level, state, dice)

    @property
    def chooser(self) -> str:
        if self.state.outcome is not None:
            return ""
        step = self.state.agenda[-1]
        return step.target if step.kind == "strike" else step.chooser or step.who

    @property
    def seat(self) -> Side:
        state = self.state
        # Most stops are a unit's action, which is always in its own side's round.
        if state.outcome is not None or state.agenda[-1].kind == "action":
            return state.side
        who = self.chooser
        return self.setup.kits[who].side if who else state.side

    def units_of(self, side: Side) -> tuple[str, ...]:
        return self.setup.sides[side]

    def describe(self, event: Event) -> str:
        if isinstance(event, TableEvent):
            return CORRECTOR.describe(self.level, event)
        return log.describe(self.setup, event)

    def allies(self) -> tuple[str, ...]:
        return self.setup.allies

    def view_for(self, viewer: Viewer, dice: Dice) -> Self:
        """Returns a copy that lacks the units and triggers which are hidden from the viewer."""
        view = self._copy(dice)
        if self.setup.secretive or self.state.goal:
            hidden = hiding.hidden_from(self.setup, self.state, viewer)
            if any(hidden) or self.state.goal:
                view._forget(hidden)
        return view

    @classmethod
    def view_problems(cls, level: CastLevel, state: CastState) -> Iterator[Problem]:
        return state_validation.state_problems(level, state, whole=False)

    def events_for(self, viewer: Viewer, events: Iterable[Event]) -> tuple[Event, ...]:
        hidden = hiding.hidden_from(self.setup, self.state, viewer).units
        return tuple(each for each in events if not hiding.gives_away(each, hidden))

    def without(self, units: frozenset[str]) -> Self:
        """Returns a copy as if `units` had never been in the level. Call it at a unit's action."""
        copy = self.clone()
        copy._forget(hiding.Hidden(units))
        state = copy.state
        state.declared = [
            each for each in state.declared if units.isdisjoint((each.who, each.target))
        ]
        for who, slot in copy.setup.launchers:
            if (held := state.units[who].weapons[slot]).locked_on in units:
                state.units[who].weapons[slot] = replace(held, locks=0, locked_on="")
        copy._legal = copy._run([])
        return copy

    def _forget(self, hidden: hiding.Hidden) -> None:
        self.setup = hiding.leave_out(self.setup, self.state, hidden)
        self.level = self.setup.level

    def preview(self, actions: Iterable[Action]) -> Self:
        """Returns a copy after `PREVIEWED` actions. It stops there even if one choice is left."""
        copy = self.clone()
        for action in actions:
            if not isinstance(action, PREVIEWED) or action not in copy._legal:
                raise copy._illegal(action)
            copy._take(action, [])
            copy._legal = copy._run([])
        return copy

    @classmethod
    def new_state(cls, level: CastLevel) -> CastState:
        setup = setup_of(level)
        units = {who: weapons.fresh_unit(setup.lane, kit) for who, kit in setup.kits.items()}
        return CastState(units=units, flags=tuple(sorted(set(level.flags))), agenda=[Step("begin")])

    def _do(self, step: Step, events: list[Event]) -> Sequence[Action]:
        setup, state = self.setup, self.state
        match step.kind:
            case "action":
                return unit_action.choices(setup, state, step.who)
            case "select":
                return turns.unit_choices(setup, state)
            case "combat":
                turns.combat(setup, state, self.dice, events)
            case "end-round":
                turns.end_round(setup, state, events)
            case "strike":
                return strikes.dodge_choices(setup, state, step)
            case "part":
                return damage.part_choices(state, step)
            case "counter":
                return dice_battle.counter_choices(setup, state, step)
            case "zone":
                cell = state.units[step.who].cell
                return attacks.zones(setup.lane, setup.kits[step.who], step.slot, cell)
            case "attack":
                attacks.attack(setup, state, step, events)
            case "blow":
                damage.blow(setup, state, step, self.dice, events)
            case "effects":
                damage.effects(setup, state, step, events)
            case "judge":
                turns.judge(setup, state, events)
            case "begin":
                turns.begin(setup, state, self.dice, events)
            case _:
                assert_never(step.kind)
        return ()

    def _take(self, action: UnitAction, events: list[Event]) -> None:
        setup, state = self.setup, self.state
        step = state.agenda[-1]
        if step.kind == "action":
            unit_action.take(setup, state, action, events)
            return
        if step.kind == "select":
            turns.select(state, action.who, events)
            return
        state.agenda.pop()
        if step.kind == "strike":
            strikes.strike(setup, state, step, type(action) is Dodge, self.dice, events)
            if setup.storied and state.units[step.target].asleep:
                story.wake(state, step.target, events)
        elif isinstance(action, ChoosePart):
            damage.strike_part(setup, state, step, action.part, events)
        elif isinstance(action, Counter):
            dice_battle.counter(setup, state, action, events)
        elif isinstance(action, Zone):
            unit_action.add_zone(setup, state, action, events)
        else:
            events.append(happened.CounterWaived(action.who))
