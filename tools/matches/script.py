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


class Step(Data, frozen=True, kw_only=True):
    """Some choices, the dice that they roll, and what must be so afterwards."""

    title: str = ""
    choices: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    expect: Expect = msgspec.field(default_factory=Expect)


class Script(Step, frozen=True, kw_only=True):
    level: str | Fields
    change: Fields = msgspec.field(default_factory=dict)
    start: Fields = msgspec.field(default_factory=dict)
    step: tuple[Step, ...] = ()

    def steps(self) -> Iterator[tuple[FieldPath, Step]]:
        """Yields each step with its path, first the one at the top of the file if there is one."""
        if self.choices or self.dice or self.expect != Expect() or not self.step:
            yield (), self
        for index, step in enumerate(self.step):
            yield ("step", index), step


class ScriptResult(NamedTuple):
    misses: list[Miss]
    """The misses of the first step that has any. Play stops there."""
    log: list[str]


def run_script(path: PathLike) -> ScriptResult:
    """Plays a script and checks its expectations. Raises LevelError for a faulty file."""
    script = require(path, read_typed(path, SCRIPT), Script)
    if all(step.expect == Expect() for _where, step in script.steps()):
        raise LevelError(path, "it expects nothing, so it cannot fail; add an [expect] table")
    level = _level(path, script)
    if problems := [
        problem.under(*where, "expect")
        for where, step in script.steps()
        for problem in event_problems(ruleset_of(level), step.expect)
    ]:
        raise LevelError(path, problems)
    battle = _ScriptedBattle(level, _start(path, level, script.start))
    for where, step in script.steps():
        found = [miss.under(*where) for miss in battle.play(step, problems)]
        if problems:
            raise LevelError(path, [problem.under(*where) for problem in problems])
        if found:
            return ScriptResult(found, battle.log)
    return ScriptResult([], battle.log)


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


class _ScriptedBattle:
    """The battle being played, with its dice and its log so far."""

    def __init__(self, level: Level, state: State) -> None:
        self.level = level
        self.state = state
        self.dice = ScriptedDice()
        self.battle: AnyBattle | None = None
        self.log: list[str] = []

    def play(self, step: Step, problems: list[Problem]) -> list[Miss]:
        """Plays one step and returns its misses. Faults of the script go into `problems`."""
        self.dice.faces.extend(step.dice)
        self.dice.rolled = 0
        events: list[Event] = []
        during = "before the first choice"
        try:
            # Dice may be rolled before the first stop, so the battle starts inside a step.
            if self.battle is None:
                self.battle = ruleset_of(self.level).battle(self.level, self.state, self.dice)
                events += self.battle.opening
            for index, text in enumerate(step.choices):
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
            miss.under("expect") for miss in misses(step.expect, self.battle, events, problems)
        ]
        if self.dice.faces:
            actual = f"{self.dice.rolled} rolled, leaving {list(self.dice.faces)}"
            found.insert(0, Miss(("dice",), f"{len(step.dice)} rolled", actual))
        return found
