"""Estimates the chance of winning: the damage that the party can deal against what it can bear."""

from math import sqrt
from typing import NamedTuple

from game.bots.avandner.attrition import attrition_of, blows_alone, blows_borne, blows_of, mean_blow
from game.bots.avandner.lookahead import Lookahead, TurnStage
from game.bots.avandner.plan import Crossing, Plan, Situation, plan_of
from game.bots.avandner.timeline import Threat
from game.bots.avandner.timeline_cost import equivalent_cells, status_of
from game.engine.arithmetic import add_up, logistic
from game.engine.memo import remembered, remembered_up_to
from game.rulesets.avandner import doctrines
from game.rulesets.avandner.effects import SetSphere
from game.rulesets.avandner.level import Trigger
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import AvandnerState, EnemyState
from game.rulesets.avandner.targets import Targets, named_by

SPREAD = 0.7
"""How far the damage of a turn strays from its mean, as a share of that."""
TURNS_TO_USE_A_LEAD = 3
"""The turns that it takes to convert a good cell and spare energy into damage."""
TURNS_LOST_TO_A_REVIVAL = 0.7
ATTACKS_FORESEEN = 3
"""A threshold that is more Attacks away than this is left out of the lookaheads."""
LAST_MICROSPHERE = 0.2
"""What being able to choose its moment adds to a microsphere's value."""
MARGIN_WEIGHT = 0.02
"""Keeps the bot trying where the result is all but certain."""
WON, LOST = 1 + MARGIN_WEIGHT, -MARGIN_WEIGHT


class Threshold(NamedTuple):
    sphere: int
    triggers: tuple[str, ...]
    cost: float
    """What it usually costs to be out of their way, in damage."""


class Remainder(NamedTuple):
    """What these survivors must still get through to destroy the enemy."""

    pace: float
    """The damage of a turn that they can keep up, dodges paid for."""
    extra: float
    """What the thresholds ahead add to the damage needed."""
    nearest: Threshold | None
    """The nearest threshold whose triggers harm the characters."""


class Evaluator:
    """Values the positions of one decision. It does not see the rest of a doctrine under way."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.attrition = setup, attrition_of(setup)
        asked = {getattr(effect, "who", None) for effect in setup.effects}
        extremes: tuple[Targets, ...] = ("highest", "lowest")
        self._extremes = [each for each in extremes if each in asked]
        self._limited = [name for name, each in setup.doctrines.items() if each.uses]
        self._last_round = max([each.round or 0 for each in setup.level.enemy.triggers], default=0)
        self._full = setup.level.scaled(setup.level.enemy)
        self._kinds_of_cell = len(set(equivalent_cells(setup).values()))
        self._plans: dict[tuple[Situation, Crossing | None], Plan] = {}
        self.work = 0
        """What its plans cost, in positions tried. One that was cached costs the same."""

    def lookaheads(self, state: AvandnerState) -> dict[str, list[Lookahead]]:
        """Each survivor's lookahead, for each place that it could take in the next action order."""
        now = self._situation(state)
        remainder = _remainder(self.setup, now.survivors, now.loop, now.used, state.enemy.met)
        _share, crossing = max(_crossings(remainder, state.enemy.sphere), key=lambda each: each[0])
        return self._plan(now, crossing).lookaheads

    def worth(self, state: AvandnerState) -> float:
        """Roughly the chance of winning. The battle must be going on, with everyone placed."""
        setup, now = self.setup, self._situation(state)
        remainder = _remainder(setup, now.survivors, now.loop, now.used, state.enemy.met)
        pace, needed = remainder.pace, state.enemy.sphere + remainder.extra
        # The lead is the damage that their cells and energy are worth beyond the usual pace.
        lead = 0.0
        for share, crossing in _crossings(remainder, state.enemy.sphere):
            plan = self._plan(now, crossing)
            lead += share * (_best_order(plan, state) - plan.attacks * pace)
            if crossing and remainder.nearest:
                needed -= share * remainder.nearest.cost
        spheres = []
        for who in now.survivors:
            character, value = state.characters[who], setup.party[who].microsphere_value
            spheres.append((who, character.sphere + character.microspheres * value))
            if character.microspheres:
                lead += LAST_MICROSPHERE * value * self.attrition.sphere_price
        needed -= _lone_survivor_bonus(setup, now.loop, tuple(spheres))

        size, listed = len(spheres), plan.blow_turns
        turns_left = size if now.waiting is None else len(now.waiting)
        turns_left += (setup.rules.round_limit - state.round) * size
        chance = margin = 0.0
        for blow, share in blows_borne(setup, tuple(spheres)).items():
            turns = listed[blow - 1] if blow <= len(listed) else listed[-1] * blow // len(listed)
            margin += share * ((turns - (not now.turn.may_attack)) * pace + lead - needed)
            if attacks := min(turns, turns_left) - (not now.turn.may_attack):
                ahead = attacks * pace + lead * min(1, attacks / TURNS_TO_USE_A_LEAD) - needed
                # Close to the normal distribution, with longer tails.
                chance += share * logistic(1.7 * ahead / (SPREAD * pace * sqrt(attacks)))
        return chance + MARGIN_WEIGHT * margin / (self._full + abs(margin))

    def _plan(self, now: Situation, crossing: Crossing | None) -> Plan:
        if (plan := self._plans.get((now, crossing))) is None:
            plan = self._plans[now, crossing] = plan_of(self.setup, now, crossing)
            self.work += self._kinds_of_cell * len(now.survivors) ** 2 // 2
        return plan

    def _situation(self, state: AvandnerState) -> Situation:
        characters, enemy = state.characters, state.enemy
        waiting = tuple([who for who in state.order if characters[who].standby])
        may_attack = may_boost = ordered = True
        for step in state.agenda:
            if step.kind == "turn":
                waiting, actor = (step.who, *waiting), characters[step.who]
                may_attack, may_boost = not actor.attacked, not actor.moved
            elif step.kind == "order":
                ordered = False
        return Situation(
            tuple([who for who in self.setup.party if characters[who].sphere]),
            enemy.loop,
            enemy.next_doctrine,
            tuple([(name, enemy.used.get(name, 0)) for name in self._limited]),
            waiting if ordered else None,
            TurnStage(may_attack, may_boost, enemy.barrier),
            tuple([(by, named_by(self.setup.board, state, by)[0]) for by in self._extremes]),
            state.round if state.round <= self._last_round else 0,
            tuple([name for name, part in enemy.parts.items() if not part.sphere]),
        )


def _best_order(plan: Plan, state: AvandnerState) -> float:
    by_place = []
    for who, lookaheads in plan.lookaheads.items():
        status = status_of(state.characters[who])
        by_place.append([each.worth(*status) for each in lookaheads])
    return max([add_up(map(list.__getitem__, by_place, order)) for order in plan.orders])


def _crossings(remainder: Remainder, sphere: int) -> list[tuple[float, Crossing | None]]:
    """When the nearest threshold may be crossed: the two likeliest Attacks, each with a weight."""
    if remainder.nearest is None:
        return [(1.0, None)]
    sooner, beyond = divmod(max(0, sphere - remainder.nearest.sphere) / remainder.pace + 0.5, 1)
    if sooner > ATTACKS_FORESEEN:
        return [(1.0, None)]
    triggers, attack = remainder.nearest.triggers, int(sooner)
    later = Crossing(triggers, attack + 1) if attack < ATTACKS_FORESEEN else None
    return [(1 - beyond, Crossing(triggers, attack)), (beyond, later)]


@remembered_up_to(1024)
def _remainder(
    setup: Setup,
    survivors: tuple[str, ...],
    loop: str,
    used: tuple[tuple[str, int], ...],
    met: tuple[str, ...],
) -> Remainder:
    level, enemy = setup.level, EnemyState(sphere=1, loop=loop, used=dict(used))
    armed = [
        trigger
        for trigger in level.enemy.triggers
        if trigger.round is None and trigger.id not in met and doctrines.has_uses(enemy, trigger)
    ]
    if not any(map(doctrines.revives, armed)):
        armed = [trigger for trigger in armed if level.scaled(trigger)]
    extra = add_up(_setback(setup, survivors, trigger) for trigger in armed)
    striking: dict[int, tuple[str, ...]] = {}
    for trigger in sorted(armed, key=level.scaled):
        if any(isinstance(effect, Threat) for effect in trigger.effects):
            striking[level.scaled(trigger)] = (*striking.get(level.scaled(trigger), ()), trigger.id)
    nearest = None
    for sphere, triggers in striking.items():
        threatened = _usual_worth(setup, survivors, loop, Crossing(triggers, ATTACKS_FORESEEN))
        cost = _usual_worth(setup, survivors, loop, None) - threatened
        nearest = Threshold(sphere, triggers, cost)
        extra += cost
    return Remainder(_pace(setup, survivors, loop), extra, nearest)


def _setback(setup: Setup, survivors: tuple[str, ...], trigger: Trigger) -> float:
    """A trigger's cost in damage: the sphere that it restores, and its unavoidable blows."""
    level, attrition = setup.level, attrition_of(setup)
    blows = blows_of(trigger, len(survivors))
    harm = add_up(mean_blow(setup, who, blow) for blow in blows for who in survivors)
    setback = attrition.sphere_price * harm / len(survivors)
    for effect in trigger.effects:
        if isinstance(effect, SetSphere) and level.scaled(effect) > level.scaled(trigger):
            setback += level.scaled(effect) - level.scaled(trigger)
            setback += TURNS_LOST_TO_A_REVIVAL * attrition.pace
    return setback


def _usual_worth(
    setup: Setup, survivors: tuple[str, ...], loop: str, crossing: Crossing | None
) -> float:
    """The worth of the lookaheads from the start of a loop, with one Set's energy in hand."""
    total = 0.0
    for who, lookaheads in plan_of(setup, Situation(survivors, loop), crossing).lookaheads.items():
        frame, cells = setup.party[who].frame, setup.board.inner
        energy = min(frame.output, frame.energy)
        starts = [
            max(each.worth(cell, energy, False, False) for each in lookaheads) for cell in cells
        ]
        total += add_up(starts) / len(starts)
    return total


@remembered
def _pace(setup: Setup, survivors: tuple[str, ...], loop: str) -> float:
    attacks = plan_of(setup, Situation(survivors, loop), None).attacks
    return max(_usual_worth(setup, survivors, loop, None) / attacks, attrition_of(setup).pace / 3)


@remembered_up_to(16384)
def _lone_survivor_bonus(setup: Setup, loop: str, spheres: tuple[tuple[str, int], ...]) -> float:
    """The extra damage that the last of two survivors deals, with a Set before every turn."""
    if len(spheres) != 2:
        return 0.0
    attrition, together = attrition_of(setup), _pace(setup, (spheres[0][0], spheres[1][0]), loop)
    return attrition.turns_a_blow * add_up(
        blows * (_pace(setup, (who,), loop) - together)
        for (who, _sphere), blows in zip(spheres, blows_alone(setup, spheres), strict=True)
    )
