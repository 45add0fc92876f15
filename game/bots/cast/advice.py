"""What the normal bot would pick, for the screen's defaults and standing orders."""

from game.bots.cast.greedy import Approach, Approaches, CastGreedy
from game.bots.cast.place_values import PlaceValues
from game.bots.cast.reactions import react
from game.engine.events import Action
from game.rulesets.cast import forecast, stakes
from game.rulesets.cast.battle import CastBattle


class _StayingPut(CastGreedy):
    def approaches(self, view: CastBattle) -> Approaches:
        return {forecast.resting_place(view, view.step.who): [Approach(0, 0, False, ())]}


def attacks(view: CastBattle) -> list[Action]:
    """The attacks that it finds worth making with no more moves or purges, its own pick first."""
    if view.step.kind == "zone":
        return [CastGreedy(0).decide(view)]
    values = PlaceValues(view.setup, view.state, view.step.who)
    end = forecast.resting_place(view, view.step.who)
    sightlines = tuple(
        (abs(each.cell - end.cell), values.lane.blocker(end, each) is not None)
        for each in values.places
    )
    if not (rated := values.options(end, sightlines)):
        return []
    plans = [each.actions for each in rated]
    if len(plans) > 1:
        plans.insert(0, _StayingPut(0).plan(view))
    return [plan[0] for plan in plans if len(plan) == 1]


def answer(view: CastBattle, answers: stakes.Answers) -> Action:
    """Its answer to a prompt, unless another is less likely to destroy the unit."""
    own, safest = react(view), stakes.safest(view, answers)
    return own if own in safest else safest[0]
