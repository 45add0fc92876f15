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
        stages, chances = 0, list[float]()
        while True:
            if begun := self._follow(battle, plan):
                stages += begun
                self._dice.begin(sample, upside_down, stages)
            if battle.outcome is not None:
                chances += [float(battle.outcome == self._side)] * tactics.horizon
            elif begun and stages > 1:
                chance = tactics.chance(battle, self._side)
                chances += [chance / (chance + (1 - chance) * self._par)] * min(begun, stages - 1)
            if len(chances) >= tactics.horizon - 1:
                return add_up(chances[: tactics.horizon - 1]) / (tactics.horizon - 1)
            plan = self._reply(battle)

    def _follow(self, battle: AnyBattle, plan: Plan) -> int:
        """Applies a plan, and returns how many stages began."""
        for number, action in enumerate(plan, 1):
            self.work += 1
            begun = list(map(type, battle.apply(action))).count(self._tactics.stage)
            # The battle takes a plan's end by itself if there is no other choice.
            if begun or number == len(plan) or plan[number] not in battle.legal_actions():
                break
        return begun

    def _reply(self, battle: AnyBattle) -> Plan:
        situation = self._tactics.situation(battle)
        plan = None if situation is None else self._known.get(situation)
        if plan is None or plan[0] not in battle.legal_actions():
            plan = self._known[situation] = self._tactics.plan(battle)
            self.work += self._tactics.effort(battle)
        return plan
