"""What the screen shows between two stops, worked out from the events alone."""

from msgspec.structs import replace

from game.engine.events import BattleEnded, Event
from game.engine.story.events import StoryEvent
from game.rulesets.cast import events as happened
from game.rulesets.cast.level import Arm
from game.rulesets.cast.state import CastState, Declared, UnitState

_VALUES_LEFT = ("energy", "movement", "bonus")
"""An event with one of these fields gives the value that its unit was left with."""


def project(state: CastState, event: Event) -> CastState:
    """Returns a copy of `state` with the event's results in it. Its agenda is not kept up."""
    state = state.clone()
    match event:
        case BattleEnded():
            state.outcome = event.outcome
        case StoryEvent():
            event.apply(state)
        case happened.GoalChanged():
            state.goal, state.held = event.goal, 0
        case happened.GroundHeld():
            state.held = event.held
        case happened.BonusEarned():
            state.bonuses += (event.bonus,)
        case happened.BackdropChanged():
            state.backdrop = event.backdrop
        case happened.TurnBegan():
            state.round = event.turn
        case happened.RoundBegan():
            state.side, state.declared = event.side, []
            for unit in state.units.values():
                unit.dodge = 0
        case happened.PhaseBegan():
            state.phase = event.phase
        case happened.DiceBattle():
            for roll in (*event.designators, event.target):
                state.units[roll.who].bonus = roll.bonus
        case happened.Designated():
            state.declared.append(Declared(event.who, event.slot, event.target))
        case happened.SweepDeclared():
            state.declared.append(Declared(event.who, event.slot))
        case happened.ZoneChosen():
            state.declared.append(Declared(event.who, event.slot, zones=(event.first,)))
        case happened.AttackDropped():
            state.declared = [each for each in state.declared if each.who != event.who]
    if who := getattr(event, "who", ""):
        _change_unit(state.units[who], event)
    return state


def _change_unit(unit: UnitState, event: Event) -> None:
    def weapon(slot: Arm | None, **changes: object) -> None:
        if slot in unit.weapons:
            unit.weapons[slot] = replace(unit.weapons[slot], **changes)

    for name in _VALUES_LEFT:
        if hasattr(event, name):
            setattr(unit, name, getattr(event, name))
    match event:
        case happened.Arrived():
            unit.status = "active"
        case happened.Recovered():
            unit.acted = unit.exposed = unit.guarding = False
        case happened.Moved() | happened.Pushed():
            unit.cell, unit.altitude = event.path[-1].cell, event.path[-1].altitude
        case happened.Dropped():
            unit.altitude = event.place.altitude
        case happened.Purged():
            weapon(event.slot, status="gone")
            weapon(event.drawn, status="ready")
        case happened.Designated() | happened.SweepDeclared() | happened.ZoneChosen():
            unit.acted = True
        case happened.HeldFire():
            unit.acted = True
        case happened.Guarded():
            unit.acted = unit.guarding = True
        case happened.Locked():
            unit.acted = True
            weapon(event.slot, locks=event.locks, locked_on=event.target)
        case happened.LocksLost():
            weapon(event.slot, locks=0, locked_on="")
        case happened.Reloaded():
            weapon(event.slot, rounds=event.rounds, reloaded=0)
        case happened.Fired() if event.slot in unit.weapons and unit.weapons[event.slot].rounds:
            weapon(event.slot, rounds=event.rounds, magazines=event.magazines)
            weapon(event.slot, reloaded=event.reloaded, locks=0, locked_on="")
        case happened.Exposed() | happened.ExposureEnded():
            unit.exposed = isinstance(event, happened.Exposed)
        case happened.DodgeKept():
            unit.dodge = event.roll
        case happened.ShieldHit():
            status = "ready" if event.durability else "gone"
            weapon(event.shield, durability=event.durability, status=status)
        case happened.Damaged() | happened.Repaired():
            unit.hp[event.part] = event.hp
        case happened.Destroyed():
            unit.status = "destroyed"
        case happened.Withdrew():
            unit.status = "withdrawn"
        case happened.Escaped():
            unit.status = "escaped"
        case happened.Woke():
            unit.orders = replace(unit.orders, wakes_within=None)
        case happened.OrdersGiven():
            unit.orders = event.orders
