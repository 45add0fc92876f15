"""How much hangs on a boost dodge, a part choice or a counter."""

from collections.abc import Mapping
from enum import IntEnum

from game.engine.events import Action
from game.rulesets.cast import attacks, weapons
from game.rulesets.cast.actions import Counter
from game.rulesets.cast.attack_odds import StrikeOdds
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.forecast import Answer, DodgeAnswer, PartAnswer

Answers = Mapping[Action, Answer]
_SCRATCH = 10
"""A blow is a scratch if the weakest part could take this many of them."""


class Stake(IntEnum):
    NOTHING = 0
    """It is a scratch, or only one answer makes sense."""
    DAMAGE = 1
    PART = 2
    UNIT = 3


def risk(battle: CastBattle, answer: Answer) -> float:
    """The chance that the attack destroys the unit that gives this answer."""
    if isinstance(answer, DodgeAnswer):
        return answer.result.destroys
    if isinstance(answer, PartAnswer) and answer.target == battle.chooser:
        return answer.chance_to_destroy
    return 0.0


def safest(battle: CastBattle, answers: Answers) -> list[Action]:
    """The answers that are least likely to destroy the unit that gives them."""
    risks = {action: round(risk(battle, answer), 9) for action, answer in answers.items()}
    least = min(risks.values())
    return [action for action in answers if risks[action] == least]


def stake(battle: CastBattle, answers: Answers, advised: Action) -> Stake:
    """The most that the answer to a boost dodge or a part choice could decide.

    A defender has no part at stake if the `advised` part can bear the blow.
    """
    victim = battle.state.units[battle.step.target]
    scratch = min(victim.hp[part] for part in victim.intact()) / _SCRATCH
    dodges = [each for each in answers.values() if isinstance(each, DodgeAnswer)]
    if dodges:
        taken = dodges[0].strike.plain
        if taken.destroys or taken.at_risk:
            return Stake.UNIT if taken.destroys else Stake.PART
        return Stake.DAMAGE if taken.damage.mean > scratch else Stake.NOTHING
    parts = [
        each
        for action in safest(battle, answers)
        if isinstance(each := answers[action], PartAnswer)
    ]
    if len(parts) == 1 or any(each.destroys for each in parts):
        return Stake.NOTHING
    if battle.chooser == battle.step.target:
        parts = [each for each in parts if each == answers[advised]] or parts
    if any(each.chance_to_destroy or not each.hp for each in parts):
        return Stake.PART
    return Stake.DAMAGE if parts[0].damage > scratch else Stake.NOTHING


def has_drawback(battle: CastBattle, answers: Answers, action: Action) -> bool:
    """Whether an answer to a counter gives up anything more than a round of ammunition.

    That is EN, evasion, the last of a magazine, a hit, or a better chance to destroy.
    """
    strikes = [each for each in answers.values() if isinstance(each, StrikeOdds)]
    own = answers[action]
    if not (isinstance(action, Counter) and isinstance(own, StrikeOdds)):
        return any(each.plain.hit for each in strikes)
    if any(each.plain.destroys > own.plain.destroys for each in strikes):
        return True
    setup, state, who = battle.setup, battle.state.clone(), action.who
    attacks.fire_at(setup, state, who, action.slot, action.target, "counter", [], action.alone)
    before, after = battle.state.units[who], state.units[who]
    return (
        after.energy < before.energy
        or after.exposed != before.exposed
        or weapons.hindrance(setup.kits[who], after, action.slot) is not None
    )
