"""Turns, rounds and phases (C6, C7, C19)."""

from game.engine.dice import Dice
from game.engine.events import Event, Side
from game.engine.language import N_
from game.rulesets.cast import attacks, dice_battle, mission, weapons
from game.rulesets.cast import events as happened
from game.rulesets.cast.actions import Select
from game.rulesets.cast.damage import generator
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.setup import OTHER, Setup
from game.rulesets.cast.state import CastState, Declared, Step, UnitState
from game.rulesets.cast.story import CastStory

_COMBAT = Step("combat")
_ROUND = (Step("end-round"), _COMBAT, Step("select"))
"""A round's steps as the agenda holds them, the first last."""
_RECOVERY_BEGAN = happened.PhaseBegan("recovery")
_ACTIONS_BEGAN = happened.PhaseBegan("actions")
_COMBAT_BEGAN = happened.PhaseBegan("combat")


def begin(setup: Setup, state: CastState, dice: Dice, events: list[Event]) -> None:
    if state.first is None:
        roll = dice.roll(2, N_("roll for the first round"))
        state.first = "player" if roll == 1 else "enemy"
        events.append(happened.InitiativeRolled(roll, state.first))
    mission.check_perception(setup, state, dice, events)
    _start_turn(setup, state, state.first, events)


def _start_turn(setup: Setup, state: CastState, first: Side, events: list[Event]) -> None:
    events.append(happened.TurnBegan(state.round))
    for who, unit in state.units.items():
        if unit.status == "active":
            weapons.reload(setup.kits[who], unit, state.round, events)
            if setup.level.rules.penalty_ends_with_turn:
                _end_exposure(who, unit, events)
    if setup.storied:
        CastStory(setup, state, events).check()
        if state.outcome is not None:
            return
    _start_round(setup, state, first, events)


def _end_exposure(who: str, unit: UnitState, events: list[Event]) -> None:
    """Forgets the last turn's moves too, so that a counter now is not fired on the move."""
    if unit.exposed:
        events.append(happened.ExposureEnded(who))
    unit.exposed = unit.walked = unit.boosted = unit.climbed = False


def exposure_lasts(setup: Setup, state: CastState) -> bool:
    """Whether a unit that is exposed in this round still is in the next."""
    return state.side == state.first or not setup.level.rules.penalty_ends_with_turn


def _start_round(setup: Setup, state: CastState, side: Side, events: list[Event]) -> None:
    state.side = side
    events.append(happened.RoundBegan(side))
    if setup.level.rules.dodge_lasts_round:
        for unit in state.units.values():
            unit.dodge = 0
    events.append(_RECOVERY_BEGAN)
    if setup.reinforcements:
        mission.bring_reinforcements(setup, state, events)
    for who in setup.sides[side]:
        if (unit := state.units[who]).status == "active":
            recover(setup.kits[who], unit, events)
    state.phase = "actions"
    events.append(_ACTIONS_BEGAN)
    state.agenda.extend(_ROUND)


def recover(kit: Kit, unit: UnitState, events: list[Event]) -> None:
    """Starts a unit's round: restores EN, and clears what its last round left on it."""
    output, capacity = generator(kit, unit)
    room = capacity - unit.energy
    gained = output if output < room else room
    unit.energy += gained
    unit.acted = unit.walked = unit.boosted = unit.climbed = unit.hovered = False
    unit.exposed = unit.guarding = False
    unit.movement, unit.locking = 0, None
    events.append(happened.Recovered(kit.id, gained, unit.energy, unit.movement))


def at_next_round(setup: Setup, state: CastState, who: str) -> UnitState:
    """A copy of a unit as its side's next round will find it, if nothing befalls it first."""
    kit, unit = setup.kits[who], state.units[who].clone()
    this_turn = state.side == state.first != kit.side
    weapons.reload(kit, unit, state.round + (not this_turn), [])
    recover(kit, unit, [])
    return unit


def unit_choices(setup: Setup, state: CastState) -> list[Select]:
    ready = []
    for who in setup.sides[state.side]:
        unit = state.units[who]
        if not unit.acted and unit.status == "active" and not (setup.storied and unit.asleep):
            ready.append(setup.kits[who].select)
    if setup.allies:
        # C57: allies act last, in the level's order, so that no person is asked about them.
        return [each for each in ready if each.who not in setup.allies] or ready[:1]
    return ready


def select(state: CastState, who: str, events: list[Event]) -> None:
    events.append(happened.ActionBegan(who))
    state.agenda.append(Step("action", who))


def combat(setup: Setup, state: CastState, dice: Dice, events: list[Event]) -> None:
    """Resolves the attack declared first, with every other designation of the same target."""
    if state.phase != "combat":
        state.phase = "combat"
        events.append(_COMBAT_BEGAN)
    if not state.declared:
        return
    state.agenda.append(_COMBAT)
    first = state.declared[0]
    if first.target:
        together: list[Declared] = []
        later: list[Declared] = []
        for each in state.declared:
            (together if each.target == first.target else later).append(each)
        state.declared = later
        dice_battle.fight(setup, state, together, dice, events)
    else:
        resolve = attacks.bombard if first.zones else attacks.sweep
        resolve(setup, state, state.declared.pop(0), dice, events)


def judge(setup: Setup, state: CastState, events: list[Event]) -> None:
    """Sees to what an attack has set off or decided."""
    if setup.storied:
        CastStory(setup, state, events).check()
    elif outcome := mission.outcome_after_attack(setup, state):
        state.end(outcome, events)


def end_round(setup: Setup, state: CastState, events: list[Event]) -> None:
    if setup.storied:
        CastStory(setup, state, events).end_round()
        if state.outcome is not None:
            return
    if state.side == state.first:
        _start_round(setup, state, OTHER[state.side], events)
    elif outcome := mission.outcome_after_turn(setup, state):
        CastStory(setup, state, events).end(outcome)
    else:
        state.round += 1
        _start_turn(setup, state, OTHER[state.side], events)
