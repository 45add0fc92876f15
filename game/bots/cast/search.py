"""The lane's strongest bot: it plays its likeliest choices out on clones, and takes the best."""

from game.bots.cast.candidates import manoeuvres, other_endings
from game.bots.cast.evaluator import Evaluator
from game.bots.cast.greedy import CastGreedy, Plan
from game.bots.cast.rollouts import Rollouts, best_part
from game.bots.cast.vicinity import vicinity
from game.engine.battle import AnyBattle
from game.engine.events import Action
from game.rulesets.cast.actions import Purge
from game.rulesets.cast.battle import CastBattle

ACTION_WORK = 1200
"""The budget of one unit's action, in the units of `Rollouts.work`."""
ROUNDS = 4
HABIT = 0.03
"""In blows: how much better than greedy's choice another must look."""
MOST_SAMPLES = 24


class CastSearch(CastGreedy):
    """Greedy, except that it plans by rollouts and chooses parts with the `Evaluator`."""

    def decide(self, view: AnyBattle) -> Action:
        assert isinstance(view, CastBattle)
        if view.step.kind == "part":
            return best_part(Evaluator(view.setup, view.state), view)
        return super().decide(view)

    def _new_plan(self, view: CastBattle) -> Plan:
        habit = self.plan(view)
        if isinstance(habit[-1], Purge):
            return habit
        view = vicinity(view, getattr(habit[-1], "target", view.step.who))
        lines = Rollouts(view, self.dice)
        on_field = len(view.state.active(view.state.units))
        plans = other_endings(lines.scales, view, habit, 3) + manoeuvres(view, 80 // on_field)
        first = {plan: lines.worth(plan, 2, 0) for plan in dict.fromkeys(plans) if plan != habit}
        rivals = sorted(first, key=lambda plan: -first[plan])[: max(20 // on_field, 3)]
        return _race(lines, [habit, *rivals])


def _race(lines: Rollouts, plans: list[Plan]) -> Plan:
    """Samples the plans side by side, dropping the worst as the work runs out."""
    totals = dict.fromkeys(plans, 0.0)
    start, running = lines.work, plans
    for sample in range(MOST_SAMPLES):
        for plan in running:
            totals[plan] += lines.worth(plan, ROUNDS, sample)
        totals[plans[0]] += HABIT * lines.blow
        running = sorted(running, key=lambda plan: -totals[plan])
        if lines.work - start >= ACTION_WORK:
            break
        running = running[: max(2, (2 * len(running) + 2) // 3)]
    return running[0]
