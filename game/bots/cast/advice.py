"""The screen's defaults and standing orders: mostly what the normal bot would pick."""

from game.bots.cast import CastTactics, reactions
from game.bots.cast.planner import Planner
from game.bots.cast.travel import Approach
from game.engine.events import Action
from game.rulesets.cast import forecast, stakes, weapons
from game.rulesets.cast.attack_odds import StrikeOdds
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.kit import ARM_OF, HANGAR_OF


def attacks(view: CastBattle) -> list[Action]:
    """The attacks that it finds worth making with no more moves or purges, its own pick first."""
    if view.step.kind == "zone":
        return [*CastTactics().plan(view)]
    here = {forecast.resting_place(view, view.step.who): [Approach(0, 0, False, ())]}
    scored = sorted(Planner(view).scores(here, attacking=True), key=lambda each: -each[0])
    return [ending[0] for _score, _end, _way, ending in scored if len(ending) == 1]


def answer(view: CastBattle, answers: stakes.Answers) -> Action:
    """The best of the answers that are least likely to destroy the unit.

    The bot settles whatever a player would see no plain reason for.
    """
    ranked: list[Action] = [*reactions.answers(view)]
    safest = stakes.safest(view, answers)
    return max(
        (each for each in (*ranked, *safest) if each in safest),
        key=lambda each: _plain_merit(view, answers[each]),
    )


def _plain_merit(view: CastBattle, answer: forecast.Answer) -> tuple[float, ...]:
    """A counter's chance to destroy, or how well one's own part can spare the HP."""
    if isinstance(answer, StrikeOdds) and answer.plain.destroys:
        return (round(answer.plain.destroys, 9),)
    if not (
        isinstance(answer, forecast.PartAnswer) and answer.target == view.chooser and answer.hp
    ):
        return ()
    unit, whole = view.state.units[answer.target], view.setup.kits[answer.target].hp[answer.part]
    hands = [hand for hand in HANGAR_OF if ARM_OF[hand] == answer.part]
    armed = any(weapons.in_hand(unit, hand) or weapons.in_hangar(unit, hand) for hand in hands)
    empty_arm, to_spare = bool(hands) and not armed, not armed and 2 * answer.hp >= whole
    return empty_arm, to_spare, answer.hp
