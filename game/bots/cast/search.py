"""CAST's search bot: it plays its likeliest plans out on clones, and takes the best."""

from game.bots.cast.candidates import manoeuvres, other_endings
from game.bots.cast.evaluator import Evaluator
from game.bots.cast.greedy import CastGreedy, Plan
from game.bots.cast.orders import post
from game.bots.cast.rollouts import Rollouts, best_part
from game.bots.cast.vicinity import vicinity
from game.engine.battle import AnyBattle
from game.engine.events import Action
from game.rulesets.cast.actions import Purge
from game.rulesets.cast.battle import CastBattle

ACTION_WORK = 1200
"""The budget of one unit's action, in the units of `Rollouts.work`."""
ROUNDS = 4
GREEDY_BIAS = 0.03
"""How much better than greedy's plan another must look to be chosen, in blows."""
MOST_SAMPLES = 24


class CastSearch(CastGreedy):
    """Greedy, except that it plans by rollouts and chooses parts with the `Evaluator`."""

    def decide(self, view: AnyBattle) -> Action:
        assert isinstance(view, CastBattle)
        if view.step.kind == "part":
            return best_part(Evaluator(view.setup, view.state), view)
        return super().decide(view)

    def _new_plan(self, view: CastBattle) -> Plan:
        greedy_plan = self.plan(view)
        if isinstance(greedy_plan[-1], Purge) or post(view.setup, view.state, view.step.who):
            # Rollouts weigh only harm, and would talk a unit out of its orders or its goal.
            return greedy_plan
        view = vicinity(view, getattr(greedy_plan[-1], "target", view.step.who))
        rollouts = Rollouts(view, self.dice)
        on_field = len(view.state.active(view.state.units))
        plans = other_endings(rollouts.evaluator, view, greedy_plan, 3)
        plans += manoeuvres(view, 80 // on_field)
        others = [plan for plan in dict.fromkeys(plans) if plan != greedy_plan]
        first = {plan: rollouts.worth(plan, 2, 0) for plan in others}
        rivals = sorted(first, key=lambda plan: -first[plan])[: max(20 // on_field, 3)]
        return _best_by_sampling(rollouts, [greedy_plan, *rivals])


def _best_by_sampling(rollouts: Rollouts, plans: list[Plan]) -> Plan:
    """Samples the plans side by side, dropping the worst as the work runs out."""
    totals = dict.fromkeys(plans, 0.0)
    start, running = rollouts.work, plans
    for sample in range(MOST_SAMPLES):
        for plan in running:
            totals[plan] += rollouts.worth(plan, ROUNDS, sample)
        totals[plans[0]] += GREEDY_BIAS * rollouts.blow
        running = sorted(running, key=lambda plan: -totals[plan])
        if rollouts.work - start >= ACTION_WORK:
            break
        running = running[: max(2, (2 * len(running) + 2) // 3)]
    return running[0]
