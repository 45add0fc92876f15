"""The lessons of the guided Avandner battle, written for `first-sortie` and its `guided_seed`."""

from game.client.battle.guide import Lesson
from game.engine.language import N_
from game.rulesets.avandner import forecast
from game.rulesets.avandner.actions import Boost, Thrust, ToCell
from game.rulesets.avandner.battle import AvandnerBattle


def _is_safe(battle: AvandnerBattle, move: ToCell) -> bool:
    """Whether the enemy's next doctrine would miss the character there."""
    return all(
        forecast.danger(battle, each, move.who, move.cell, boosting=isinstance(move, Boost)) is None
        for each in forecast.coming_doctrines(battle, 1)
    )


def _escapes(battle: AvandnerBattle, thrust: Thrust) -> bool:
    return forecast.reaction(battle, thrust.cell).hit is None


LESSONS = (
    Lesson(
        N_("Take your place"),
        N_(
            "The enemy's next attack is always shown. Blue cells are safe, and striped ones get "
            "you hurt. A crosshair marks a good shot. Aurora shoots best from the inner ring."
        ),
        N_("Click a blue inner cell, or use the arrow keys and {confirm}."),
        "aurora place * in",
        _is_safe,
    ),
    Lesson(
        N_("Place your partner"),
        N_("Sakuya is slow and heavy. Her cannon reaches the enemy from any cell."),
        N_("Click a blue outer cell."),
        "sakuya place * out",
        _is_safe,
    ),
    Lesson(
        N_("The action order"),
        N_(
            "Each round you choose who goes first. The enemy acts after every turn, so the order "
            "decides who can move before which attack."
        ),
        N_("Pick Sakuya to put her first, then begin the round with {end}."),
        "order sakuya, aurora",
        points_at="first-sakuya",
    ),
    Lesson(
        N_("Open fire"),
        N_(
            "Empty the enemy's sphere to win. Each shot is a die. It hits if it shows the target "
            "value or less, and a 1 hits twice. Firing costs energy."
        ),
        N_("Click the enemy, or press {fire}."),
        "sakuya attack *",
        points_at="fire",
    ),
    Lesson(
        N_("Microspheres"),
        N_(
            "After the dice, a microsphere adds to your damage or softens a hit on you. It does "
            "not come back, so it is best kept for a blow that decides something."
        ),
        N_("Spend this one, to see it work."),
        "sakuya spend microsphere",
        points_at="spend",
    ),
    Lesson(
        N_("End the turn"),
        N_(
            "A turn is one Attack and one Boost Move, in either order. You may skip either. "
            "Sakuya's cell is safe, so she can stay and save her energy."
        ),
        N_("Press End turn, or {end}."),
        "sakuya end turn",
        points_at="end",
    ),
    Lesson(
        N_("Double Trigger"),
        N_(
            "Two weapons can fire together. You pay for both, and their target values drop by 2. "
            "Aurora will have 1 energy left, which is enough for a step."
        ),
        N_("Pick the rifle and the lance with {choice-1} and {choice-2}, then fire."),
        "aurora attack pulse-rifle + rail-lance",
        points_at="fire",
    ),
    Lesson(
        N_("Step out of danger"),
        N_(
            "The enemy has a new attack coming, and Aurora's cell is now striped. It strikes as "
            "soon as her turn ends. A Boost Move costs 1 energy a step."
        ),
        N_("Click a blue cell next to Aurora."),
        "aurora boost *",
        _is_safe,
    ),
    Lesson(
        N_("Jig Thrust"),
        N_(
            "Sakuya has had her turn, and is caught in the attack. Before the dice are rolled she "
            "may dart aside. This Jig Thrust costs 2 energy a step."
        ),
        N_("Click a blue cell next to Sakuya."),
        "sakuya thrust *",
        _escapes,
    ),
    Lesson(
        N_("A new round"),
        N_(
            "Each round opens with the Set, where some energy comes back. You may change the "
            "action order again."
        ),
        N_("Keep Sakuya first, and begin the round with {end}."),
        "order sakuya, aurora",
        points_at="end",
    ),
    Lesson(
        N_("Triggers"),
        N_(
            "The tick on the enemy's bar is a trigger: an extra attack when its sphere falls that "
            "far. This one burns the outer ring. It is wise to get clear before you set one off."
        ),
        N_("This once, stay and fire: click the enemy, or press {fire}."),
        "sakuya attack *",
        points_at="fire",
    ),
    Lesson(
        N_("Stalling"),
        N_(
            "Sakuya has 1 energy, and a thrust costs 2. She can still make it, but she stalls. "
            "Then she cannot move or thrust until the next Set, which gives her no energy."
        ),
        N_("Click the inner cell next to Sakuya."),
        "sakuya thrust *",
        _escapes,
    ),
    Lesson(
        N_("Target attacks"),
        N_(
            "This attack is aimed at Aurora, and follows her to any cell. A thrust would only "
            "spoil its aim a little. She can bear it, and needs her energy."
        ),
        N_("Press Hold position, or {end}."),
        "aurora hold",
        points_at="end",
    ),
    Lesson(
        N_("The centre"),
        N_(
            "An arrow shows where the enemy will move you. It will push you out and then strike, "
            "so neither ring is safe. Most attacks miss the centre. Going in costs 3 energy."
        ),
        N_("Click the blue centre, just beside the enemy."),
        "aurora boost centre",
    ),
    Lesson(
        N_("Strike from the centre"),
        N_(
            "Blades reach only from here. You cannot stay: before the next turn begins, you "
            "choose an inner cell to land on."
        ),
        N_("Pick the arc blade with {choice-3}, then fire."),
        "aurora attack arc-blade",
        points_at="weapon-arc-blade",
    ),
)
