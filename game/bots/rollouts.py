"""Plays a plan on a clone of the real engine, with greedy choosing for both sides after it."""

from collections.abc import Hashable
from math import sqrt

from game.bots.tactics import AnyTactics, Plan
from game.engine.arithmetic import add_up
from game.engine.battle import AnyBattle
from game.engine.dice import Dice, derive_seed

_WHOLE = 2**32
# Steps by irrational shares of a die never bunch up, and those of two dice never keep time.
_STRIDES = [int(sqrt(prime) % 1 * _WHOLE) for prime in (2, 3, 7, 11, 13, 19, 23, 29, 31, 41, 43)]
_GOLDEN = int((sqrt(5) - 1) / 2 * _WHOLE)


class EvenDice(Dice):
    """Dice that let a few samples stand for many.

    Every plan meets the same luck, since a die depends only on its stage, purpose and side. The
    dice of a handful, and those of successive samples, are spread evenly over the faces.
    """

    def __init__(self, seed: int, own: tuple[str, ...]) -> None:
        self._seed, self._own, self.rolled = seed, frozenset(own), 0
        self._streams: dict[tuple[int, str, bool], tuple[int, int]] = {}
        self.begin(0, False, 0)

    def begin(self, sample: int, upside_down: bool, stage: int) -> None:
        self._sample, self._upside_down, self._stage = sample, upside_down, stage
        self._counts: dict[tuple[int, str, bool], int] = {}

    def roll(self, faces: int, purpose: str = "", who: str = "") -> int:
        key = self._stage, purpose, who in self._own
        if key not in self._streams:
            stride = _STRIDES[len(self._streams) % len(_STRIDES)]
            self._streams[key] = derive_seed(self._seed, str(key)), stride
        start, stride = self._streams[key]
        self._counts[key] = count = self._counts.get(key, 0) + 1
        self.rolled += 1
        face = (start + self._sample * stride + count * _GOLDEN) % _WHOLE * faces // _WHOLE
        return faces - face if self._upside_down else face + 1

    def clone(self) -> "EvenDice":
        """Shares its state, since a rollout never plays on two clones at once."""
        return self


class Rollouts:
    """The rollouts from one stop."""

    def __init__(self, tactics: AnyTactics, view: AnyBattle, seed: int) -> None:
        self.work = 0
        self._tactics, self._view, self._side = tactics, view, view.seat
        self._dice = EvenDice(seed, view.units_of(view.seat))
        self._known: dict[Hashable, Plan] = {}
        now = min(max(tactics.chance(view, self._side), 0.01), 0.99)
        root = sqrt(now / (1 - now))
        self._par = root * sqrt(root)
        """The odds that count as even. An estimate is far better at telling gain from loss than
        at telling who is ahead, and a bot that wrongly thinks itself lost plays like a gambler."""

    def sample(self, plan: Plan, number: int) -> float:
        """The chance of winning after `plan`: the mean of one run of luck and its opposite."""
        return (self._play(plan, number, False) + self._play(plan, number, True)) / 2

    def _play(self, plan: Plan, sample: int, upside_down: bool) -> float:
        """Averages the estimates at the start of each stage but the first, which sees no reply."""
        tactics, battle = self._tactics, self._view.clone()
        battle.dice = self._dice
        self._dice.begin(sample, upside_down, 0)
        stage, stages, chances = tactics.stage(battle), 0, []
        while True:
            for action in plan:
                # The battle takes a plan's end by itself if there is no other choice.
                if action not in battle.legal_actions():
                    break
                battle.apply(action)
                self.work += 1
            if battle.outcome is not None:
                chances += [float(battle.outcome == self._side)] * tactics.horizon
                break
            if (now := tactics.stage(battle)) not in (None, stage):
                stage, stages = now, stages + 1
                self._dice.begin(sample, upside_down, stages)
                if stages > 1:
                    chance = tactics.chance(battle, self._side)
                    chances.append(chance / (chance + (1 - chance) * self._par))
                if stages == tactics.horizon:
                    break
            plan = self._reply(battle)
        return add_up(chances[: tactics.horizon - 1]) / (tactics.horizon - 1)

    def _reply(self, battle: AnyBattle) -> Plan:
        situation = self._tactics.situation(battle)
        plan = None if situation is None else self._known.get(situation)
        if plan is None or plan[0] not in battle.legal_actions():
            plan = self._known[situation] = self._tactics.plan(battle)
            self.work += self._tactics.effort(battle)
        return plan
