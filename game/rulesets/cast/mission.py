"""Goals, reinforcements and the perception check (C49, C52)."""

from game.engine.dice import Dice
from game.engine.events import Event, Outcome, Viewer
from game.engine.language import N_
from game.rulesets.cast import events as happened
from game.rulesets.cast.dice_battle import CARRY
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState


def check_perception(setup: Setup, state: CastState, dice: Dice, events: list[Event]) -> None:
    prize = setup.level.prize
    if prize is None:
        return
    for who in state.active(setup.sides["player"]):
        unit, perception = state.units[who], setup.kits[who].unit.perception
        if not perception:
            continue
        roll = dice.roll(100, N_("perception check"), who)
        won = prize if roll < perception else None
        if won == "reinforcements":
            state.forewarned = True
        elif won == "bonus":
            unit.bonus += CARRY
        elif won == "part-rate":
            unit.keen = True
        events.append(happened.PerceptionChecked(who, roll, perception, won, unit.bonus))


def bring_reinforcements(setup: Setup, state: CastState, events: list[Event]) -> None:
    for spec in setup.reinforcements:
        unit = state.units[spec.id]
        due = spec.side == state.side and (spec.arrives or 0) <= state.round
        if due and unit.status == "waiting":
            unit.status = "active"
            events.append(happened.Arrived(spec.id, unit.place))


def hidden_from(setup: Setup, state: CastState, viewer: Viewer) -> frozenset[str]:
    """The other side's reinforcements that are yet to come, unless perception showed them."""
    if viewer == "gm" or (viewer == "player" and state.forewarned):
        return frozenset()
    return frozenset(
        spec.id
        for spec in setup.reinforcements
        if spec.side != viewer and state.units[spec.id].status == "waiting"
    )


def outcome_after_attack(setup: Setup, state: CastState) -> Outcome | None:
    """The outcome after an attack, if it has decided the battle. Failure comes before success."""
    goal, units = setup.level.goal, state.units
    fallen = goal.unit is not None and units[goal.unit].status == "destroyed"
    if (fallen and goal.kind == "protect") or wiped_out(state, setup.players):
        return "enemy"
    if fallen or wiped_out(state, setup.sides["enemy"]):
        return "player"
    return None


def outcome_after_turn(setup: Setup, state: CastState) -> Outcome | None:
    """The outcome at the end of a turn, if the goal's time or the turn limit has been reached."""
    # A save or a script can begin with the players already destroyed, and see no further attack.
    if wiped_out(state, setup.players):
        return "enemy"
    turns = setup.level.goal.turns
    if turns is not None and state.round >= turns:
        return "player"
    return "draw" if state.round >= setup.level.rules.turn_limit else None


def wiped_out(state: CastState, units: tuple[str, ...]) -> bool:
    return all(state.units[who].status == "destroyed" for who in units)
