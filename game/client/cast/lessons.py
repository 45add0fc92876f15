"""The lessons of the guided CAST battle, written for `first-contact` and its `guided_seed`."""

from game.client.battle.guide import Lesson
from game.engine.language import N_
from game.rulesets.cast import forecast
from game.rulesets.cast.actions import Attack, Boost, Purge
from game.rulesets.cast.battle import CastBattle


def _to_best_distance(battle: CastBattle, boost: Boost) -> bool:
    ruler = forecast.accuracy_from_cells(battle, boost.who, "right-hand", "drill")
    return boost.cell == max(ruler, key=lambda cell: ruler[cell].total, default=None)


def _carries_bonus(battle: CastBattle, attack: Attack) -> bool:
    return battle.state.units[attack.who].bonus > 0


def _is_spent(battle: CastBattle, purge: Purge) -> bool:
    return not battle.state.units[purge.who].weapons[purge.slot].magazines


LESSONS = (
    Lesson(
        N_("Move"),
        N_(
            "You can reach every tile. Blue is safe, an amber corner means damage, and a skull "
            "could destroy you. Crosshairs mark the best shots. The ruler below the ground gives "
            "your accuracy, and ▲ is the best."
        ),
        N_("Click the lowest tile above the ▲, or use the arrow keys and {confirm}."),
        "anzu boost *",
        _to_best_distance,
    ),
    Lesson(
        N_("Designate"),
        N_(
            "That boost cost EN and earned you evasion. To attack, you designate a target. In the "
            "dice battle, each side rolls a die and adds its action speed. Win or tie, and you "
            "fire. Lose, and the target may fire back."
        ),
        N_("Click the enemy, or press Fire ({fire}), to attack with the rifle."),
        "anzu attack drill with right-hand",
        points_at="fire",
    ),
    Lesson(
        N_("Boost dodge"),
        N_(
            "You lost the dice battle, and the enemy fires back. There is no roll to hit: a shot "
            "hits unless your evasion beats its accuracy. A boost dodge adds a die to your "
            "evasion, for the EN of two boosts."
        ),
        N_("Choose Boost dodge."),
        "anzu dodge",
        points_at="answer-anzu dodge",
    ),
    Lesson(
        N_("Take the high ground"),
        N_(
            "Some EN comes back each turn. Tiles inside the green line are a free walk, and each "
            "pale line costs one more boost. Each level that you are above the enemy adds 1 to "
            "your accuracy and evasion."
        ),
        N_("Climb: click a tile straight above you, at altitude 1 or 2."),
        "anzu climb *",
    ),
    Lesson(
        N_("The carried bonus"),
        N_(
            "Each dice battle that you lose gives you +2 for the next, until you win one. You "
            "lost the last, so you carry +2. The forecast below counts it in your chance."
        ),
        N_("Click the enemy, or press Fire ({fire}), to attack with the rifle."),
        "anzu attack drill with right-hand",
        _carries_bonus,
        "fire",
    ),
    Lesson(
        N_("Choose the part"),
        N_(
            "A hit! The weapon's part rate is your chance to choose the part. Otherwise the "
            "target chooses. A CAST falls when it loses the torso and one other part, or any three."
        ),
        N_("Choose the torso."),
        "anzu choose torso",
        points_at="answer-anzu choose torso",
    ),
    Lesson(
        N_("Counter"),
        N_(
            "The enemy designated you and lost the dice battle. It does not fire, and you may "
            "fire back at once."
        ),
        N_("Counter with the rifle."),
        "anzu counter drill with right-hand",
        points_at="answer-anzu counter drill with right-hand",
    ),
    Lesson(
        N_("Hover"),
        N_(
            "In the air you drop 2 levels as your action ends, before you fire. To stay up, pay "
            "one boost to hover. Dropping is harmless, and saves EN for a dodge."
        ),
        N_("Press Hover, or {hover}."),
        "anzu hover",
        points_at="hover",
    ),
    Lesson(
        N_("Purge"),
        N_(
            "Your rifle is out of ammunition. Purging drops a weapon for good, and the hand draws "
            "the spare from its hangar. It is free, and you can still attack."
        ),
        N_("Press Purge, or {purge}, and choose the right hand."),
        "anzu purge right-hand",
        _is_spent,
        "purge",
    ),
    Lesson(
        N_("Pick your weapon"),
        N_(
            "Unless you pick a weapon, the most promising one fires. Point at each to compare. "
            "The marking pistol is weaker than the carbine, but it nearly always lets you choose "
            "the part."
        ),
        N_("Pick the marking pistol, then click the enemy or press {fire}."),
        "anzu attack drill with left-hand",
        points_at="weapon-left-hand",
    ),
)
