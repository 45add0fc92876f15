"""What the normal bot would pick, for the screen's defaults and standing orders."""

from game.bots.cast import CastTactics, reactions
from game.bots.cast.planner import Planner
from game.bots.cast.travel import Approach
from game.engine.events import Action
from game.rulesets.cast import forecast, stakes
from game.rulesets.cast.battle import CastBattle


def attacks(view: CastBattle) -> list[Action]:
    """The attacks that it finds worth making with no more moves or purges, its own pick first."""
    if view.step.kind == "zone":
        return [*CastTactics().plan(view)]
    here = {forecast.resting_place(view, view.step.who): [Approach(0, 0, False, ())]}
    scored = sorted(Planner(view).scores(here, attacking=True), key=lambda each: -each[0])
    return [ending[0] for _score, _end, _way, ending in scored if len(ending) == 1]


def answer(view: CastBattle, answers: stakes.Answers) -> Action:
    """Its answer to a prompt, unless another is less likely to destroy the unit."""
    own, safest = reactions.answers(view)[0], stakes.safest(view, answers)
    return own if own in safest else safest[0]
