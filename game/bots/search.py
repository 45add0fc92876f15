"""The search, for any game: it plays each candidate plan ahead on clones, and takes the best."""

from math import sqrt

from game.bots.greedy import TACTICS, Greedy
from game.bots.rollouts import Rollouts
from game.bots.tactics import Plan
from game.engine.arithmetic import add_up
from game.engine.battle import AnyBattle

MOST_SAMPLES = 24
DOUBT = 0.4
"""The standard errors by which a plan must beat greedy's to be chosen."""
LEAST_GAIN = 0.001
"""A smaller gain in the chance of winning is no reason to leave greedy's plan."""
HOPELESS = 3.0
"""A plan that trails the best by this many standard errors is dropped at once."""
_LEAST_FOR_AN_ERROR = 3

Scores = dict[Plan, list[float]]
"""Each plan's chance of winning in each sample."""


class Search(Greedy):
    """Its budget is counted in work and not in time, so its choices repeat on any machine."""

    def plan(self, view: AnyBattle) -> Plan:
        tactics = TACTICS[view.ruleset]
        if not (budget := tactics.budget(view)):
            return tactics.plan(view)
        plans = tactics.candidates(view)
        if len(plans) == 1:
            return plans[0]
        view = tactics.surroundings(view, plans[0])
        return _best(Rollouts(tactics, view, self.dice.roll(2**63)), plans, budget)


def _best(rollouts: Rollouts, plans: list[Plan], budget: int) -> Plan:
    """Samples the plans side by side, and keeps fewer of them as the work runs out."""
    usual, scores = plans[0], Scores()
    for plan in plans:
        if 2 * rollouts.work < budget or len(scores) < 2:
            scores[plan] = [rollouts.sample(plan, 0)]
    for sample in range(1, MOST_SAMPLES):
        left = 1 - rollouts.work / budget
        rivals = sorted(scores.keys() - {usual}, key=lambda p: (-add_up(scores[p]), plans.index(p)))
        best = max(scores[usual], scores[rivals[0]], key=add_up)
        rivals = [
            plan
            for plan in rivals[: 1 + int(left * len(plans) / sqrt(sample))]
            if sample < _LEAST_FOR_AN_ERROR
            or (_lead(best, scores[plan], HOPELESS) <= 0 and scores[plan] != scores[usual])
        ]
        if left <= 0 or not rivals:
            break
        scores = {plan: [*scores[plan], rollouts.sample(plan, sample)] for plan in (usual, *rivals)}
    leads = {plan: _lead(each, scores[usual], DOUBT) for plan, each in scores.items()}
    chosen = max(leads, key=leads.__getitem__)
    return chosen if leads[chosen] > LEAST_GAIN else usual


def _lead(scores: list[float], others: list[float], errors: float) -> float:
    """The mean lead of one plan over another on the same dice, less so many standard errors."""
    leads = [score - other for score, other in zip(scores, others, strict=True)]
    count, mean = len(leads), add_up(leads) / len(leads)
    if count == 1:
        return mean
    squares = add_up((each - mean) * (each - mean) for each in leads)
    return mean - errors * sqrt(squares / (count - 1) / count)
