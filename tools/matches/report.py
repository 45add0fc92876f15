"""A batch's figures. They are summed as matches end, so memory does not grow with the batch."""

from collections import Counter
from typing import Any

from msgspec import Struct, to_builtins

from game.engine.events import Outcome, Side
from game.engine.odds import wilson_interval
from game.engine.schema import localised
from game.rulesets import ruleset_of
from tools.matches.batch import Batch, Failure, Played
from tools.matches.sweep import Setting

MOST_FAILURES_KEPT = 10


class SourceFigures(Struct):
    """A weapon's or a doctrine's. Its fields, like a unit's, are keys of `match --json`."""

    id: str
    name: str
    mean_damage: float


class UnitFigures(Struct):
    id: str
    name: str
    side: Side
    survival_rate: float
    mean_damage: float
    sources: list[SourceFigures]
    """Its weapons or doctrines, the one that dealt most first."""


class Report:
    def __init__(
        self, name: str, batch: Batch, setting: Setting | None = None, second: Setting | None = None
    ) -> None:
        """`name` is what the user called the level, and the settings are its place in a sweep."""
        self.name, self.batch, self.setting, self.second = name, batch, setting, second
        self.settings = [each for each in (setting, second) if each]
        self.title = localised(batch.level.name)
        self.ruleset = ruleset_of(batch.level)
        self.combatants = list(self.ruleset.combatants(batch.level))
        self.outcomes: Counter[Outcome] = Counter()
        self.lengths: Counter[int] = Counter()
        self.failed = 0
        self.failures: list[Failure] = []
        self._destroyed: Counter[str] = Counter()
        self._damage: Counter[tuple[str, str]] = Counter()

    def add(self, played: Played) -> None:
        if isinstance(played, Failure):
            self.failed += 1
            if self.failed <= MOST_FAILURES_KEPT:
                self.failures.append(played)
            return
        self.outcomes[played.outcome] += 1
        self.lengths[played.rounds] += 1
        self._destroyed.update(played.tally.destroyed)
        self._damage.update(played.tally.damage)

    @property
    def label(self) -> str:
        return " ".join(map(str, (self.name, *self.settings)))

    @property
    def bots(self) -> dict[Side, str]:
        """The bot's name for each side that makes choices."""
        return {side: self.batch.bots[side] for side in self.ruleset.sides}

    @property
    def matches(self) -> int:
        """How many were played to their end. Every rate and mean is of these."""
        return self.outcomes.total()

    @property
    def complete(self) -> bool:
        return self.matches == self.batch.matches

    @property
    def win_rate(self) -> float:
        return self._mean(self.outcomes["player"])

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.outcomes["player"], self.matches)

    @property
    def mean_rounds(self) -> float:
        return self._mean(sum(rounds * count for rounds, count in self.lengths.items()))

    def _mean(self, total: int) -> float:
        return total / (self.matches or 1)

    def units(self) -> list[UnitFigures]:
        units = []
        for each in self.combatants:
            dealt = {source: n for (who, source), n in self._damage.items() if who == each.id}
            sources = [
                SourceFigures(
                    source, each.sources.get(source, source), self._mean(dealt.get(source, 0))
                )
                for source in (*each.sources, *sorted(dealt.keys() - each.sources))
                if source not in self.ruleset.report.minor_sources or dealt.get(source)
            ]
            sources.sort(key=lambda source: -source.mean_damage)
            survival = self._mean(self.matches - self._destroyed[each.id])
            total = self._mean(sum(dealt.values()))
            units.append(UnitFigures(each.id, each.name, each.side, survival, total, sources))
        return units

    def as_json(self) -> dict[str, Any]:
        """The object that `match --json` prints. Its keys are documented, and must stay."""
        return {
            "level": self.name,
            "ruleset": self.ruleset.name,
            "matches": self.matches,
            "player_wins": self.outcomes["player"],
            "enemy_wins": self.outcomes["enemy"],
            "draws": self.outcomes["draw"],
            "win_rate": self.win_rate if self.matches else None,
            "win_rate_ci95": self.interval,
            "mean_rounds": self.mean_rounds if self.matches else None,
            "seed": self.batch.seed,
            "player": self.bots["player"],
            "enemy": self.bots.get("enemy"),
            "sweep": self.setting and self.setting._asdict(),
            "second_sweep": self.second and self.second._asdict(),
            "complete": self.complete,
            "failed": self.failed,
            "failures": [failure._asdict() for failure in self.failures],
            "rounds": dict(sorted(self.lengths.items())),
            "units": to_builtins(self.units()) if self.matches else [],
        }
