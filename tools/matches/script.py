"""Reading and playing a scripted match. See docs/scripts.md."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.content.changes import changed
from game.content.fields import require
from game.content.kinds import SCRIPT, read_typed
from game.content.levels import LEVEL_NAMES, level_body, load_level, require_typed_level
from game.content.storage import Fields, PathLike
from game.engine.battle import AnyBattle, State
from game.engine.dice import ScriptedDice
from game.engine.errors import FieldPath, IllegalAction, LevelError, Problem, ScriptedDiceError
from game.engine.events import Event
from game.engine.schema import Data, Level
from game.rulesets import ruleset_of
from game.table.snapshots import require_state
from tools.matches.expectations import Expect, Miss, event_problems, misses


class Stretch(Data, frozen=True, kw_only=True):
    """Some choices, the dice that they roll, and what must be so afterwards."""

    title: str = ""
    choices: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    expect: Expect = msgspec.field(default_factory=Expect)


class Script(Stretch, frozen=True, kw_only=True):
    level: str | Fields
    change: Fields = msgspec.field(default_factory=dict)
    start: Fields = msgspec.field(default_factory=dict)
    step: tuple[Stretch, ...] = ()

    def stretches(self) -> Iterator[tuple[FieldPath, Stretch]]:
        if self.choices or self.dice or self.expect != Expect() or not self.step:
            yield (), self
        for index, stretch in enumerate(self.step):
            yield ("step", index), stretch


class Played(NamedTuple):
    misses: list[Miss]
    """Those of the first stretch that has any, where play stops."""
    log: list[str]


def run_script(path: PathLike) -> Played:
    """Raises LevelError for a file that is not a sound script."""
    script = require(path, read_typed(path, SCRIPT), Script)
    if all(stretch.expect == Expect() for _where, stretch in script.stretches()):
        raise LevelError(path, "it expects nothing, so it cannot fail; add an [expect] table")
    level = _level(path, script)
    if problems := [
        problem.under(*where, "expect")
        for where, stretch in script.stretches()
        for problem in event_problems(ruleset_of(level), stretch.expect)
    ]:
        raise LevelError(path, problems)
    table = _Table(level, _start(path, level, script.start))
    for where, stretch in script.stretches():
        if found := table.play(stretch, problems):
            found = [miss._replace(path=(*where, *miss.path)) for miss in found]
        if problems:
            raise LevelError(path, [problem.under(*where) for problem in problems])
        if found:
            return Played(found, table.log)
    return Played([], table.log)


def _level(path: PathLike, script: Script) -> Level:
    if isinstance(script.level, dict):
        level = require_typed_level(path, script.level, "level")
    else:
        try:
            level = load_level(LEVEL_NAMES.file(script.level, Path(path).parent))
        except LevelError as error:
            raise LevelError(path, [Problem(("level",), str(error))]) from None
    if not script.change:
        return level
    body = _with_changes(path, level_body(level), script.change, "change")
    return require_typed_level(path, body, "change")


def _start(path: PathLike, level: Level, start: Fields) -> State:
    state = msgspec.to_builtins(ruleset_of(level).battle.new_state(level))
    return require_state(path, level, _with_changes(path, state, start, "start"), "start")


def _with_changes(path: PathLike, base: Fields, changes: Fields, under: str) -> Fields:
    problems: list[Problem] = []
    merged: Fields = changed(base, changes, problems, (under,))
    if problems:
        raise LevelError(path, problems)
    return merged


class _Table:
    """The battle being played, with its dice and its log so far."""

    def __init__(self, level: Level, state: State) -> None:
        self.level = level
        self.state = state
        self.dice = ScriptedDice()
        self.battle: AnyBattle | None = None
        self.log: list[str] = []

    def play(self, stretch: Stretch, problems: list[Problem]) -> list[Miss]:
        self.dice.faces.extend(stretch.dice)
        self.dice.rolled = 0
        events: list[Event] = []
        during = "before the first choice"
        try:
            # Dice may be rolled before the first stop, so the battle starts inside a stretch.
            if self.battle is None:
                self.battle = ruleset_of(self.level).battle(self.level, self.state, self.dice)
                events += self.battle.opening
            for index, text in enumerate(stretch.choices):
                during = f"after choice {index + 1}, '{text}'"
                try:
                    action = self.battle.parse_action(text)
                except IllegalAction as error:
                    return [Miss(("choices", index), "a legal choice", str(error))]
                events += self.battle.apply(action)
        except ScriptedDiceError as error:
            return [Miss(("dice",), "a face for each die rolled", f"{during}: {error}")]
        finally:
            if self.battle is not None:
                self.log += map(self.battle.describe, events)
        found = [
            miss._replace(path=("expect", *miss.path))
            for miss in misses(stretch.expect, self.battle, events, problems)
        ]
        if self.dice.faces:
            actual = f"{self.dice.rolled} rolled, leaving {list(self.dice.faces)}"
            found.insert(0, Miss(("dice",), f"{len(stretch.dice)} rolled", actual))
        return found
