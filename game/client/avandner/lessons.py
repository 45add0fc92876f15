"""The lessons of the guided Avandner battle."""

from game.client.avandner.decision import AvandnerDecision
from game.client.battle.guide import Lesson
from game.engine.language import N_
from game.rulesets.avandner import forecast
from game.rulesets.avandner.actions import Attack
from game.rulesets.avandner.board import Cell


def _threat(decision: AvandnerDecision) -> tuple[frozenset[Cell], tuple[str, ...]]:
    """Returns the cells and the characters that the enemy's next doctrine attacks."""
    battle, coming = decision.battle, decision.shown.coming
    return forecast.threat(battle.setup, battle.state, coming[0]) if coming else (frozenset(), ())


def _can_step_clear(decision: AvandnerDecision) -> bool:
    if decision.stop != "turn":
        return False
    area, _targets = _threat(decision)
    here = decision.battle.state.characters[decision.battle.step.who].cell
    return here in area and any(cell not in area for cell in decision.moves())


def _safe(decision: AvandnerDecision) -> bool:
    (area, targets), who = _threat(decision), decision.battle.step.who
    return decision.battle.state.characters[who].cell not in area and who not in targets


def _can_double(decision: AvandnerDecision) -> bool:
    """Whether the two weapons that the lesson names can be fired together."""
    if decision.stop != "turn":
        return False
    who = decision.battle.step.who
    pair = tuple(weapon.id for weapon in decision.battle.setup.party[who].weapons[:2])
    return Attack(who, pair) in decision.battle.legal_actions()


LESSONS = (
    Lesson(
        N_("Take your place"),
        N_(
            "The enemy stands in the middle and will attack the hatched cells next. Click a cell "
            "that is not hatched, or reach one with the arrow keys and press {confirm}."
        ),
        lambda decision: decision.stop == "place",
    ),
    Lesson(
        N_("Fire"),
        N_(
            "Click the enemy, or press {fire}. Each shot is a die: it hits if it shows the target "
            "value or less, and a 1 hits twice. The chart on the left gives the exact odds."
        ),
        lambda decision: decision.attack() is not None,
        "fire",
    ),
    Lesson(
        N_("Step out of danger"),
        N_(
            "You stand on a hatched cell, and the enemy acts as soon as your turn ends. Boost to "
            "a lit cell that is clear. The number on it is the energy that it costs."
        ),
        _can_step_clear,
    ),
    Lesson(
        N_("End the turn"),
        N_(
            "A turn is one Attack and one Boost Move, in either order, and you may skip either. "
            "You are safe here, so save your energy: press {end}."
        ),
        lambda decision: decision.stop == "turn" and decision.attack() is None and _safe(decision),
        "end",
    ),
    Lesson(
        N_("Double Trigger"),
        N_(
            "Pick two weapons, with {choice-1} and {choice-2} or by clicking them, then fire. Both "
            "shoot, but you pay for both and they hit less often. Compare the charts."
        ),
        _can_double,
        "fire",
    ),
    Lesson(
        N_("Jig Thrust"),
        N_(
            "You are under attack, and the dice are not yet rolled. Dash to a lit cell to leave "
            "the area or spoil the enemy's aim, or press {end} to hold. Point at a cell to compare."
        ),
        lambda decision: decision.stop == "thrust",
    ),
    Lesson(
        N_("Microspheres"),
        N_(
            "After the dice you may spend a microsphere to deal more or suffer less. They are few, "
            "so they are best kept for a blow that decides something."
        ),
        lambda decision: decision.stop in ("damage-enemy", "damage-character"),
        "spend",
    ),
    Lesson(
        N_("Mind the ticks"),
        N_(
            "A tick on the enemy's bar is a trigger doctrine: an extra action when its sphere "
            "falls that far. Point at its name to read it, and be somewhere safe when it fires."
        ),
        lambda decision: (
            decision.attack() is not None and bool(forecast.armed_triggers(decision.battle))
        ),
    ),
)
