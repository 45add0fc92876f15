"""A level's figures. They are summed as matches end, so memory does not grow with the batch.

The sums are whole numbers, and ties are broken by ids or the level's order, so nothing depends
on the order of the matches. The fields of the structs are keys of `match --json`.
"""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from typing import Self

from msgspec import Struct

from game.engine.events import Outcome, Side
from game.engine.language import _
from game.engine.odds import wilson_interval
from game.engine.schema import Level
from game.engine.statistics import Combatant, Source, Square
from game.rulesets import ruleset_of
from tools.matches.batch import Result

SIDES: tuple[Side, ...] = ("player", "enemy")


def side_name(side: str) -> str:
    return _("Players") if side == "player" else _("Enemies")


class FirstFigures(Struct):
    """The results of the matches in which one side, or one unit, went first."""

    id: str
    name: str
    matches: int
    player_wins: int
    enemy_wins: int
    draws: int
    win_rate: float
    win_rate_ci95: tuple[float, float]


class SourceFigures(Struct):
    """A weapon's or a doctrine's."""

    id: str
    name: str
    mean_damage: float
    attacks: int
    hits: int
    hit_rate: float | None
    kills: int


class Cause(Struct):
    """What a unit fell to, and how often."""

    unit: str
    source: str
    falls: int


class UnitFigures(Struct):
    id: str
    name: str
    side: Side
    survival_rate: float
    mean_damage: float
    sources: list[SourceFigures]
    """Its weapons or doctrines, the one that dealt most first."""
    falls: int
    fall_rounds: dict[int, int]
    mean_fall_round: float | None
    fell_to: list[Cause]
    """The commonest first."""

    def fall_round(self, share: float) -> int:
        """The round by which that share of its falls have happened."""
        so_far = 0
        for number, count in self.fall_rounds.items():
            if (so_far := so_far + count) >= share * self.falls:
                return number
        return 0


class Figures:
    def __init__(self, level: Level) -> None:
        self.ruleset = ruleset_of(level)
        self.grid = self.ruleset.report.grid and self.ruleset.report.grid(level)
        self.combatants = list(self.ruleset.combatants(level))
        self._sides = {each.id: each.side for each in self.combatants}
        self.outcomes: Counter[Outcome] = Counter()
        self.lengths: Counter[int] = Counter()
        self.quiet_rounds = 0
        self.matches_with_damage_by: Counter[Side] = Counter()
        self.matches_with_falls_of: Counter[Side] = Counter()
        self.matches_using: Counter[Source] = Counter()
        self._firsts: Counter[tuple[str, Outcome]] = Counter()
        self._destroyed: Counter[str] = Counter()
        self._damage: Counter[Source] = Counter()
        self._attacks: Counter[Source] = Counter()
        self._hits: Counter[Source] = Counter()
        self._kills: Counter[Source] = Counter()
        self._fall_rounds: Counter[tuple[str, int]] = Counter()
        self._causes: Counter[tuple[str, Source]] = Counter()
        self._squares: Counter[tuple[Side, Square]] = Counter()

    def count(self, result: Result) -> None:
        tally, sides = result.tally, self._sides
        self.outcomes[result.outcome] += 1
        self.lengths[result.rounds] += 1
        self.quiet_rounds += tally.quiet_rounds
        if tally.first:
            self._firsts[tally.first, result.outcome] += 1
        self._destroyed.update(tally.destroyed)
        self._damage.update(tally.damage)
        self._attacks.update(tally.attacks)
        self._hits.update(tally.hits)
        self.matches_using.update(tally.attacks.keys())
        self.matches_with_damage_by.update({sides[by[0]] for by, n in tally.damage.items() if n})
        self.matches_with_falls_of.update({sides[fall.who] for fall in tally.falls})
        for who, cause, number, square in tally.falls:
            self._fall_rounds[who, number] += 1
            self._causes[who, cause] += 1
            self._kills[cause] += 1
            if square:
                self._squares[sides[who], square] += 1

    def copy(self) -> Self:
        """Returns figures that later matches leave alone, which another thread may read."""
        twin = copy(self)
        vars(twin).update({k: v.copy() for k, v in vars(self).items() if isinstance(v, Counter)})
        return twin

    def named_as(self, level: Level) -> Self:
        """Returns these figures with the names of a level that differs only in words and ids."""
        twin, named = copy(self), self.ruleset.combatants(level)
        twin.grid = self.ruleset.report.grid and self.ruleset.report.grid(level)
        twin.combatants = [
            Combatant(
                old.id,
                new.name,
                old.side,
                dict(zip(old.sources, new.sources.values(), strict=True)),
            )
            for old, new in zip(self.combatants, named, strict=True)
        ]
        return twin

    @property
    def matches(self) -> int:
        """How many were played to their end. Every rate and mean is of these."""
        return self.outcomes.total()

    @property
    def win_rate(self) -> float:
        return self._mean(self.outcomes["player"])

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.outcomes["player"], self.matches)

    @property
    def rounds(self) -> int:
        return _sum_of(self.lengths.items())

    @property
    def mean_rounds(self) -> float:
        return self._mean(self.rounds)

    @property
    def quiet_share(self) -> float:
        """The share of all the rounds played in which nobody took a shot."""
        return self.quiet_rounds / (self.rounds or 1)

    @property
    def timeouts(self) -> int:
        """The matches that were drawn at the time limit. Bots have no other way to draw."""
        return self.outcomes["draw"]

    def _mean(self, total: int) -> float:
        return total / (self.matches or 1)

    def by_first(self) -> list[FirstFigures]:
        names = {each.id: each.name for each in self.combatants}
        if self.ruleset.report.sides_go_first:
            names = {side: side_name(side) for side in SIDES}
        found = []
        for first, name in names.items():
            won, lost, drawn = (self._firsts[first, each] for each in ("player", "enemy", "draw"))
            if matches := won + lost + drawn:
                rate = won / matches, wilson_interval(won, matches)
                found.append(FirstFigures(first, name, matches, won, lost, drawn, *rate))
        return found

    def units(self) -> list[UnitFigures]:
        return [self._unit(each) for each in self.combatants]

    def _unit(self, unit: Combatant) -> UnitFigures:
        dealt = {source: n for (who, source), n in self._damage.items() if who == unit.id}
        sources = [
            self._source((unit.id, source), unit.sources.get(source, source))
            for source in (*unit.sources, *sorted(dealt.keys() - unit.sources))
            if source not in self.ruleset.report.minor_sources
            or dealt.get(source)
            or self._attacks[unit.id, source]
        ]
        sources.sort(key=lambda source: -source.mean_damage)
        rounds = sorted((at, n) for (who, at), n in self._fall_rounds.items() if who == unit.id)
        causes = sorted((-n, by) for (who, by), n in self._causes.items() if who == unit.id)
        falls = self._destroyed[unit.id]
        return UnitFigures(
            unit.id,
            unit.name,
            unit.side,
            self._mean(self.matches - falls),
            self._mean(sum(dealt.values())),
            sources,
            falls,
            dict(rounds),
            _sum_of(rounds) / falls if rounds else None,
            [Cause(*by, -n) for n, by in causes],
        )

    def _source(self, source: Source, name: str) -> SourceFigures:
        attacks, hits = self._attacks[source], self._hits[source]
        damage, rate = self._mean(self._damage[source]), hits / attacks if attacks else None
        return SourceFigures(source[1], name, damage, attacks, hits, rate, self._kills[source])

    def source_name(self, unit: str, source: str) -> str:
        """Names a weapon or a doctrine together with its unit."""
        owner = next(each for each in self.combatants if each.id == unit)
        return _("{source} ({unit})").format(
            source=owner.sources.get(source, source), unit=owner.name
        )

    def never_fired(self) -> list[Source]:
        minor = self.ruleset.report.minor_sources
        return [
            (unit.id, source)
            for unit in self.combatants
            for source in unit.sources
            if source not in minor and not self._attacks[unit.id, source]
        ]

    def fall_map(self, side: Side) -> dict[Square, int]:
        """How many of a side's units fell on each square, in the order of the squares."""
        return dict(sorted((at, n) for (whose, at), n in self._squares.items() if whose == side))


def _sum_of(counted: Iterable[tuple[int, int]]) -> int:
    return sum(value * count for value, count in counted)
