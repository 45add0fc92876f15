"""A batch's report: its figures, its failures, and what was asked for."""

from typing import Any

from msgspec import to_builtins

from game.engine.events import Side
from game.engine.schema import localised
from tools.matches.batch import Batch, Failure, Played
from tools.matches.figures import SIDES, Figures
from tools.matches.findings import findings_of
from tools.matches.sweep import Setting

MOST_FAILURES_KEPT = 10


class Report(Figures):
    def __init__(
        self, name: str, batch: Batch, setting: Setting | None = None, second: Setting | None = None
    ) -> None:
        """`name` is what the user called the level, and the settings are its place in a sweep."""
        super().__init__(batch.level)
        self.name, self.batch, self.setting, self.second = name, batch, setting, second
        self.settings = [each for each in (setting, second) if each]
        self.title = localised(batch.level.name)
        self.failed = 0
        self.failures: list[Failure] = []

    def add(self, played: Played) -> None:
        if isinstance(played, Failure):
            self.failed += 1
            if self.failed <= MOST_FAILURES_KEPT:
                self.failures.append(played)
        else:
            self.count(played)

    @property
    def label(self) -> str:
        return " ".join(map(str, (self.name, *self.settings)))

    @property
    def bots(self) -> dict[Side, str]:
        """The bot's name for each side that makes choices."""
        return {side: self.batch.bots[side] for side in self.ruleset.sides}

    @property
    def complete(self) -> bool:
        return self.matches == self.batch.matches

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
            "findings": [{"kind": each.kind, "text": each.text} for each in findings_of(self)],
            "first": to_builtins(self.by_first()),
            "timeouts": self.timeouts,
            "mean_quiet_rounds": self.quiet_rounds / self.matches if self.matches else None,
            "quiet_share": self.quiet_share if self.matches else None,
            "never_fired": [
                {"unit": unit, "source": source}
                for unit, source in (self.never_fired() if self.matches else ())
            ],
            "fall_map": [
                {"side": side, **self.grid.fields(square), "falls": falls}
                for side in SIDES
                for square, falls in self.fall_map(side).items()
                if self.grid
            ],
        }
