"""The lessons of the guided Avandner battle."""

from typing import TYPE_CHECKING

from game.avandner import forecast
from game.client.battle.guide import Lesson
from game.engine.language import N_

if TYPE_CHECKING:
    from game.client.ring.scene import RingScene


def _exposed(scene: "RingScene") -> bool:
    if scene.stop != "turn" or not scene.moves() or not scene.shown.coming:
        return False
    battle, who = scene.battle, scene.battle.step.who
    area, _targets = forecast.threat(battle.setup, battle.state, scene.shown.coming[0])
    return battle.state.characters[who].cell in area


def _can_double(scene: "RingScene") -> bool:
    legal = scene.battle.legal_actions()
    return any(len(getattr(action, "weapons", ())) == 2 for action in legal)


LESSONS = (
    Lesson(
        N_("Take your place"),
        N_(
            "The enemy stands in the middle and will attack the hatched cells next. Click a cell "
            "that is not hatched, or reach one with the arrow keys and press {confirm}."
        ),
        lambda scene: scene.stop == "place",
    ),
    Lesson(
        N_("Fire"),
        N_(
            "Click the enemy, or press {fire}. Each shot is a die: it hits if it shows the target "
            "value or less, and a 1 hits twice. The chart on the left gives the exact odds."
        ),
        lambda scene: scene.attack() is not None,
        "fire",
    ),
    Lesson(
        N_("Step out of danger"),
        N_(
            "You stand on a hatched cell, and the enemy acts as soon as your turn ends. Boost to "
            "a lit cell that is clear. The number on it is the energy that it costs."
        ),
        _exposed,
    ),
    Lesson(
        N_("End the turn"),
        N_(
            "A turn is one Attack and one Boost Move, in either order, and you may skip either. "
            "You are safe here, so save your energy: press {end}."
        ),
        lambda scene: scene.stop == "turn" and scene.attack() is None and not _exposed(scene),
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
        lambda scene: scene.stop == "thrust",
    ),
    Lesson(
        N_("Microspheres"),
        N_(
            "After the dice you may spend a microsphere to deal more or suffer less. They are few, "
            "so they are best kept for a blow that decides something."
        ),
        lambda scene: scene.stop in ("damage-enemy", "damage-character"),
        "spend",
    ),
    Lesson(
        N_("Mind the ticks"),
        N_(
            "A tick on the enemy's bar is a trigger doctrine: an extra action when its sphere "
            "falls that far. Point at its name to read it, and be somewhere safe when it fires."
        ),
        lambda scene: scene.attack() is not None and bool(forecast.armed_triggers(scene.battle)),
    ),
)
