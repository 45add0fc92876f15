"""The files that a run writes as its matches end: the spreadsheet and the replays."""

import codecs
import csv
import os
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from game.content.storage import WriteError
from game.engine.errors import LevelError
from game.engine.notation import fold
from game.table.record import record_battle
from game.table.replays import Replay, load_replay, replay_of, write_replay
from tools.matches.batch import Failure, Played, Result
from tools.matches.report import Report

_SIDES = ("player", "enemy")
COLUMNS = (
    *("level", "name", "ruleset", "sweep_field", "sweep_value", *_SIDES, "seed", "outcome"),
    *("rounds", "player_survivors", "enemy_survivors", "player_damage", "enemy_damage"),
    *("destroyed", "failure", "first", "quiet_rounds"),
    *("second_sweep_field", "second_sweep_value"),
)
_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
)
_NOT_TAKEN_AS_TEXT = re.compile(
    # A formula or an error; a truth value; a number, a date or a time.
    rf"[-=+@#'].*|true|false|(?=.*\d)([-+\d .,:/%$€£¥()年月日時分]|(?<=[\d ])(e|am|pm)|{_MONTH})+"
)


def as_text(name: str) -> str:
    """Puts an apostrophe before a name that a spreadsheet would take for anything but text."""
    return f"'{name}" if _NOT_TAKEN_AS_TEXT.fullmatch(fold(name)[:80]) else name


class Spreadsheet:
    """Writes CSV with a row for each match."""

    def __init__(self, file: BinaryIO) -> None:
        # Without a byte-order mark, Excel reads Japanese in the system's code page.
        text = codecs.getwriter("utf-8-sig")(file, "backslashreplace")
        self._csv = csv.DictWriter(text, COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
        self._csv.writeheader()

    def add(self, report: Report, played: Played) -> None:
        row: dict[str, object] = {"level": report.name, "name": report.title, "seed": played.seed}
        row |= {"ruleset": report.ruleset.name, **{str(s): bot for s, bot in report.bots.items()}}
        for sweep, setting in zip(("sweep", "second_sweep"), report.settings, strict=False):
            value = setting.value if type(setting.value) in (int, float) else setting.written
            row |= {f"{sweep}_field": setting.field, f"{sweep}_value": value}
        if isinstance(played, Failure):
            self._write(row | {"outcome": "failed", "failure": played.cause})
            return
        destroyed, damage = played.tally.destroyed, played.tally.damage
        for side in _SIDES:
            ids = {each.id for each in report.combatants if each.side == side}
            row[f"{side}_survivors"] = len(ids - destroyed)
            row[f"{side}_damage"] = sum(n for (who, _source), n in damage.items() if who in ids)
        fallen = "; ".join(each.name for each in report.combatants if each.id in destroyed)
        row |= {"first": played.tally.first, "quiet_rounds": played.tally.quiet_rounds}
        self._write(row | {"outcome": played.outcome, "rounds": played.rounds, "destroyed": fallen})

    def _write(self, row: dict[str, object]) -> None:
        self._csv.writerow({k: as_text(v) if isinstance(v, str) else v for k, v in row.items()})


class ReplayFolder:
    """Writes a replay for each match, named by its level, bots and seed. It replaces no file."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._folder, self._warn = folder, warn
        self._stems: dict[Report, str] = {}

    def add(self, report: Report, played: Played) -> None:
        if not isinstance(played, Result):
            return
        record = record_battle(report.batch.level, played.seed)
        for action in played.actions:
            record.apply(action)
        try:
            self._write(replay_of(record, {}), self._stem(report))
        except WriteError:
            raise
        except LevelError as error:
            cause = error.problems[0]
            self._warn(f"{report.label}: the match with seed {played.seed} has no replay: {cause}")

    def _write(self, replay: Replay, stem: str) -> None:
        """Takes the first name that is free, unless an earlier one already holds this replay."""
        for number in count(1):
            numbered = f"{stem}-{number}" if number > 1 else stem
            path = self._folder / f"{numbered}_{replay.seed}.msgpack"
            if not os.path.lexists(path):
                write_replay(replay, path)
                return
            with suppress(LevelError):
                if load_replay(path) == replay:
                    return

    def _stem(self, report: Report) -> str:
        if report not in self._stems:
            bots = "-v-".join(bot.rpartition(":")[2] for bot in report.bots.values())
            swept = [f"{s.field.split('.')[-1]}-{s.written}" for s in report.settings]
            stem = "_".join(map(_file_name_part, [Path(report.name).stem, *swept, bots]))
            if stem in self._stems.values():
                stem += f"_{len(self._stems) + 1}"
            self._stems[report] = stem
        return self._stems[report]


def _file_name_part(text: str) -> str:
    """Reduces text to letters, digits and hyphens, short enough for any file system."""
    plain = re.sub(r"[\W_]+", "-", fold(text))
    return plain.encode()[:60].decode(errors="ignore").strip("-") or "x"
