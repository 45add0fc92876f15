"""The Avandner battle: works through the agenda, handing each step to its rule."""

from collections.abc import Sequence
from typing import Self, assert_never, get_args

from game.engine.battle import Battle
from game.engine.corrections import TableEvent
from game.engine.dice import Dice
from game.engine.events import Action, Event, Side, Viewer
from game.engine.schema import Text, localised
from game.engine.story.hiding import forget, secret_triggers
from game.rulesets.avandner import (
    actions,
    attacks,
    doctrines,
    enemy_attacks,
    hazards,
    jig_thrust,
    log,
    story,
    turns,
    validation,
)
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.corrections import CORRECTOR
from game.rulesets.avandner.level import AvandnerLevel, FrameClass
from game.rulesets.avandner.setup import setup_of
from game.rulesets.avandner.state import (
    AvandnerState,
    CharacterState,
    EnemyState,
    EscortState,
    PartState,
    Step,
)

_WEIGHTS = get_args(FrameClass)


class AvandnerBattle(Battle[AvandnerLevel, AvandnerState, Step]):
    ruleset = "avandner"
    level_problems = staticmethod(validation.level_problems)
    state_problems = staticmethod(validation.state_problems)

    def __init__(self, level: AvandnerLevel, state: AvandnerState, dice: Dice) -> None:
        self.setup = setup_of(level)
        super().__init__(level, state, dice)

    @property
    def seat(self) -> Side:
        """The enemy makes no choices (A16)."""
        return "player"

    @property
    def chooser(self) -> str:
        return self.step.who if self.state.outcome is None else ""

    def units_of(self, side: Side) -> tuple[str, ...]:
        return tuple(self.setup.party) if side == "player" else ()

    def describe(self, event: Event) -> str:
        if isinstance(event, TableEvent):
            return CORRECTOR.describe(self.level, event)
        return log.describe(self.setup, event)

    def narration(self, event: Event) -> tuple[Text, Text] | None:
        if not isinstance(event, happened.DoctrineBegan):
            return None
        doctrine = self.setup.doctrines[event.doctrine]
        told = localised(doctrine.description).strip()
        return (doctrine.name or doctrine.id, doctrine.description) if told else None

    def view_for(self, viewer: Viewer, dice: Dice) -> Self:
        """Returns a copy whose level lacks the hidden triggers yet to fire, and what they bring."""
        view = self._copy(dice)
        if self.setup.triggers and (secret := secret_triggers(self.level, self.state, viewer)):
            view.setup = story.setup_without(self.setup, secret)
            view.level = view.setup.level
            unknown = frozenset(self.setup.escorts.keys() - view.setup.escorts.keys())
            for name in unknown:
                del view.state.escorts[name]
            forget(view.state, secret, unknown)
        return view

    @classmethod
    def new_state(cls, level: AvandnerLevel) -> AvandnerState:
        lightest_first = sorted(level.party, key=lambda each: _WEIGHTS.index(each.frame.weight))
        return AvandnerState(
            characters={
                each.id: CharacterState(
                    sphere=each.frame.sphere,
                    energy=each.frame.energy,
                    microspheres=each.microspheres,
                )
                for each in level.party
            },
            enemy=EnemyState(
                sphere=level.scaled(level.enemy),
                loop=level.enemy.loops[0].id,
                parts={each.id: PartState(level.scaled(each)) for each in level.enemy.parts},
            ),
            escorts={
                each.id: EscortState(sphere=level.scaled(each), present=each.present)
                for each in level.enemy.escorts
            },
            order=tuple(each.id for each in lightest_first),
            flags=tuple(sorted(set(level.flags))),
            agenda=[Step("begin")],
        )

    def _do(self, step: Step, events: list[Event]) -> Sequence[Action]:
        setup, state = self.setup, self.state
        match step.kind:
            case "turn":
                return turns.turn_choices(setup, state, step.who)
            case "thrust":
                return jig_thrust.thrust_choices(setup, state, step.who)
            case "damage-enemy" | "damage-character":
                return attacks.microsphere_choices(setup, state, step)
            case "triggers" if setup.triggers:
                story.AvandnerStory(setup, state, events).check()
            case "triggers":
                doctrines.check_triggers(setup, state, events)
            case "effect":
                setup.effect_of(step).carry_out(setup, state, step, events)
            case "next-turn":
                turns.next_turn(setup, state, events)
            case "start-turn":
                turns.start_turn(state, step.who, events)
            case "main-doctrine":
                doctrines.main_doctrine(setup, state, events)
            case "enemy-check":
                enemy_attacks.enemy_check(setup, state, step, self.dice, events)
            case "order":
                return turns.order_choices(state)
            case "land":
                return setup.options[step.who].landings
            case "place":
                return setup.options[step.who].places
            case "story":
                story.AvandnerStory(setup, state, events).carry_out(step, self.dice)
            case "escort":
                doctrines.escort_doctrine(setup, state, step.foe, events)
            case "draw":
                doctrines.draw(state, setup.doctrines[step.doctrine], self.dice, events)
            case "begin":
                # A threshold that the enemy starts under has not been crossed.
                state.enemy.met = doctrines.triggers_met(setup, state.enemy.sphere, None)
                turns.first_set(state, events)
                if setup.triggers:
                    story.AvandnerStory(setup, state, events).before_placing()
            case _:
                assert_never(step.kind)
        return ()

    def _take(self, action: actions.AnyAction, events: list[Event]) -> None:
        setup, state = self.setup, self.state
        # An Attack or a Boost Move leaves the turn open. Every other choice closes its step.
        # `isinstance` takes seven times as long to say no, because actions have a metaclass.
        if type(action) is actions.Boost:
            turns.boost(setup, state, action, events)
            return
        if type(action) is actions.Attack:
            attacks.attack(setup, state, action, self.dice, events)
            return
        step = state.agenda.pop()
        if type(action) is actions.Microsphere:
            attacks.deal_damage(setup, state, step, action.spend, events)
        elif type(action) is actions.EndTurn:
            if state.hazards:
                hazards.strike(state, action.who, events)
        elif type(action) is actions.Thrust:
            jig_thrust.thrust(setup, state, action, events)
        elif type(action) is actions.Hold:
            events.append(happened.Held(action.who))
        elif type(action) is actions.Order:
            turns.set_order(state, action, events)
        else:
            assert isinstance(action, actions.ToCell)
            state.characters[action.who].cell = action.cell
            kind = happened.Placed if step.kind == "place" else happened.Landed
            events.append(kind(action.who, action.cell))
