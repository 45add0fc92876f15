"""Plays a candidate plan out on a clone, with greedy choosing for both sides after it."""

from collections.abc import Hashable
from functools import partial
from math import sqrt
from typing import cast

from game.bots.cast.evaluator import Evaluator
from game.bots.cast.expected_outcome import outcome_of
from game.bots.cast.greedy import CastGreedy, Plan
from game.bots.cast.reactions import choose_part, react
from game.bots.cast.worth import EN_PER_BLOW
from game.engine.arithmetic import add_up
from game.engine.dice import Dice, SeededDice, derive_seed
from game.rulesets.cast import weapons
from game.rulesets.cast.actions import ChoosePart, EndAction, Select, Zone
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.setup import OTHER
from game.rulesets.cast.state import CastState

DISCOUNT = 0.85
"""The weight of each round relative to the one before, since later rounds are less certain."""
LUCK = 0.05
"""The weight of the rolled result against the expected one. It reveals kills by joint fire."""
VICTORY = 1.0
"""The worth of winning, in blows, on top of the harm that won it."""
ENERGY = 1.1
"""What EN is worth in a rollout, as a multiple of greedy's price."""
PLAN_WORK = 4
"""The work counted for making a plan, for each unit on the field. Applying an action is 1."""


class Rollouts:
    """The rollouts from one stop. They all use the same dice, so that luck favours no plan."""

    def __init__(self, view: CastBattle, dice: Dice) -> None:
        self.view, self.side = view, view.seat
        self.evaluator = Evaluator(view.setup, view.state)
        self.work = 0
        self.blow = EN_PER_BLOW * self.evaluator.price
        self._seed = dice.roll(2**63)
        self._greedy = CastGreedy(0)
        self._plans: dict[Hashable, Plan] = {}
        level = view.level
        holding_out = level.goal.won_after and self.side == "player"
        # Running out of time is no win, so it takes more risks as the turns go by.
        late = view.round / (level.goal.won_after or level.rules.turn_limit)
        self._caution = 1.0 if holding_out else 1 - 0.8 * late

    def worth(self, plan: Plan, rounds: int, sample: int) -> float:
        """The value of playing `plan`, looking `rounds` rounds ahead. `sample` picks the dice."""
        battle = self.view.clone()
        state, total, weight = battle.state, 0.0, 1.0
        before = self._advantage(state)
        for number in range(rounds):
            battle.dice = _SpreadDice(derive_seed(self._seed, str(number)), sample)
            now, expected = (state.round, state.side), self._follow(battle, plan)
            while state.outcome is None and (state.round, state.side) == now:
                expected += self._follow(battle, self._reply(battle))
            after = self._advantage(state)
            total += weight * (expected + LUCK * (after - before))
            if state.outcome is not None:
                won = {self.side: 1, "draw": 0}.get(state.outcome, -1)
                return total + weight * won * VICTORY * self.blow
            before, plan, weight = after, (), weight * DISCOUNT
        return total

    def _advantage(self, state: CastState) -> float:
        own, other = (
            add_up(self.evaluator.unit(state, who) for who in self.view.setup.sides[side])
            for side in (self.side, OTHER[self.side])
        )
        return self._caution * own - other

    def _follow(self, battle: CastBattle, plan: Plan) -> float:
        """Applies a plan. Returns its expected gain if it is a unit's action, and otherwise 0."""
        expected = 0.0
        if plan and battle.step.kind == "action":
            dealt, taken, gained = outcome_of(self.evaluator, battle.state, plan)
            if battle.seat != self.side:
                dealt, taken, gained = taken, dealt, -gained
            expected = (1 - LUCK) * (dealt - self._caution * taken) + ENERGY * gained
        for action in plan:
            # A plan's end is taken by the battle itself if there is no other choice.
            if action not in battle.legal_actions():
                break
            battle.apply(action)
            self.work += 1
        return expected

    def _reply(self, battle: CastBattle) -> Plan:
        step, legal = battle.step, battle.legal_actions()
        if step.kind == "select":
            return (cast(Select, legal[0]),)
        if step.kind == "zone":
            first = battle.state.declared[-1].zones[0]
            return (next(z for z in legal if isinstance(z, Zone) and z.first == first),)
        if step.kind == "part":
            return (best_part(self.evaluator, battle),)
        if step.kind != "action":
            return (react(battle),)
        key = _situation(battle)
        plan = self._plans.get(key)
        if plan is None or plan[0] not in legal:
            plan = self._plans[key] = self._greedy.plan(battle)
            self.work += PLAN_WORK * len(battle.state.active(battle.state.units))
        return plan if plan[0] in legal else (EndAction(step.who),)


def best_part(evaluator: Evaluator, battle: CastBattle) -> ChoosePart:
    return choose_part(battle, partial(evaluator.wound, battle.step.target))


def _situation(battle: CastBattle) -> Hashable:
    """A cache key for greedy's plan. It ignores allies, and damage that has broken no part."""
    setup, state, who = battle.setup, battle.state, battle.step.who
    unit = state.units[who]
    names = (who, *state.active(setup.foes[who]))
    seen = [
        (u.cell, u.altitude, u.energy, u.movement, u.moved, u.exposed, *map(bool, u.hp.values()))
        for u in map(state.units.__getitem__, names)
    ]
    locks = (held.locks for held in unit.weapons.values())
    return (names, *weapons.usable(setup.kits[who], unit), *locks, *seen)


class _SpreadDice(SeededDice):
    """Dice whose successive samples fall evenly over the faces, so that a few stand for many."""

    __slots__ = ("_sample",)
    # Steps by irrational shares of a die never bunch up, and those of two dice never keep time.
    _STRIDES = tuple(int(sqrt(prime) % 1 * 2**32) for prime in (2, 3, 7, 11, 13, 19))

    def __init__(self, seed: int, sample: int) -> None:
        super().__init__(seed)
        self._sample = sample

    def roll(self, faces: int, purpose: str = "", who: str = "") -> int:
        stride = self._STRIDES[self.rolled % len(self._STRIDES)]
        return ((super().roll(2**32) + self._sample * stride) % 2**32 * faces >> 32) + 1
