"""The lessons of the guided CAST battle."""

from game.client.battle.guide import Lesson
from game.client.cast.decision import CastDecision
from game.engine.language import N_
from game.rulesets.cast.actions import Climb, Hover


def _unmoved(decision: CastDecision) -> bool:
    """Whether a unit is about to act, and has not moved yet."""
    return decision.stop == "action" and not decision.battle.state.units[decision.options.who].moved


def _can_climb(decision: CastDecision) -> bool:
    return _unmoved(decision) and any(isinstance(each, Climb) for each in decision.options.legal)


def _can_hover(decision: CastDecision) -> bool:
    return _unmoved(decision) and Hover(decision.options.who) in decision.options.legal


def _has_blade(decision: CastDecision) -> bool:
    return _unmoved(decision) and "left-hand" in decision.arms()


LESSONS = (
    Lesson(
        N_("Close in"),
        N_(
            "Click a lit place nearer the enemy, or use the arrow keys and {confirm}. Green places "
            "are a free walk. Blue ones cost the EN shown, but each cell boosted earns evasion. "
            "The ruler shows your accuracy from there: ▲ is the best distance."
        ),
        _unmoved,
    ),
    Lesson(
        N_("Attack"),
        N_(
            "Click the enemy, or press {fire}. First comes a dice battle: win it and you fire. "
            "Then there is no roll to hit. You hit unless its evasion is greater than your "
            "accuracy, and the forecast below shows both."
        ),
        lambda decision: decision.aim() is not None,
        "fire",
    ),
    Lesson(
        N_("End the action"),
        N_(
            "Nothing is in range yet. A boost can be followed by another, but a walk cannot. "
            "Move to a place that is still lit, or press {end} and keep your EN."
        ),
        lambda decision: (
            decision.stop == "action" and decision.aim() is None and decision.battle.round == 1
        ),
        "end",
    ),
    Lesson(
        N_("Boost dodge"),
        N_(
            "This shot will hit. Press {choice-1} to pay EN and add a die to your evasion, or "
            "{end} to take it. EN spent now is EN that you cannot move with."
        ),
        lambda decision: decision.stop == "strike",
    ),
    Lesson(
        N_("Choose the part"),
        N_(
            "A die decides who picks the part that is struck. Against an enemy, keep hitting the "
            "same one, best of all the torso. When you are hit, offer a part that can bear it."
        ),
        lambda decision: decision.stop == "part",
    ),
    Lesson(
        N_("Counter"),
        N_(
            "The enemy lost the dice battle, so it does not fire, and you may fire back at once. "
            "Pick a weapon."
        ),
        lambda decision: decision.stop == "counter",
    ),
    Lesson(
        N_("Take the high ground"),
        N_(
            "Each level above the enemy adds 1 to your accuracy, and 1 to your evasion up to its "
            "cap. Point at a place in the air to see what it costs and what could hit you there."
        ),
        _can_climb,
    ),
    Lesson(
        N_("Stay up, or drop"),
        N_(
            "In the air you drop 2 levels as your action ends, unless you climb or pay to hover "
            "with {hover}. Dropping is harmless, and saves EN for a dodge."
        ),
        _can_hover,
        "hover",
    ),
    Lesson(
        N_("Pick your weapon"),
        N_(
            "Unless you pick one, the most promising weapon is used. Point at each, and the "
            "ruler shows where to fire it from. The blade reaches one cell, but takes off a limb."
        ),
        _has_blade,
        "weapon-left-hand",
    ),
)
