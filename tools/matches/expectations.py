"""What a script expects, and checking a battle against it."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Struct, structs

from game.content.changes import entry_index
from game.content.storage import Fields
from game.engine.battle import AnyBattle
from game.engine.errors import FieldPath, IllegalAction, Problem
from game.engine.events import Event, Side
from game.engine.notation import fold
from game.engine.ruleset import Ruleset
from game.engine.schema import Data, not_among, suggestion

Wanted = TypeVar("Wanted")
Found = TypeVar("Found")


class Expect(Data, frozen=True, kw_only=True):
    outcome: Literal["player", "enemy", "draw", "none"] | None = None
    seat: Side | None = None
    state: Fields = msgspec.field(default_factory=dict)
    log: tuple[str, ...] = ()
    not_in_log: tuple[str, ...] = ()
    events: tuple[Fields, ...] = ()
    legal: tuple[str, ...] = ()
    illegal: tuple[str, ...] = ()


class Miss(NamedTuple):
    """One expectation that the battle did not meet."""

    path: FieldPath
    expected: str
    actual: str

    @property
    def field(self) -> str:
        return Problem(self.path, "").field

    def under(self, *path: str | int) -> "Miss":
        return self._replace(path=(*path, *self.path))


def event_problems(ruleset: Ruleset, expect: Expect) -> Iterator[Problem]:
    """Finds expected events, and fields of them, that the ruleset does not have."""
    kinds = {kind.__struct_config__.tag: kind for kind in ruleset.events}
    for index, wanted in enumerate(expect.events):
        path = ("events", index)
        if "event" not in wanted:
            yield Problem((*path, "event"), f"it is missing; {suggestion(None, list(kinds))}")
        elif problems := list(not_among((*path, "event"), wanted["event"], list(kinds))):
            yield from problems
        else:
            names = ["event", *kinds[wanted["event"]].__struct_encode_fields__]
            yield from (_no_field((*path, name), names) for name in wanted if name not in names)


def misses(
    expect: Expect, battle: AnyBattle, events: list[Event], problems: list[Problem]
) -> Iterator[Miss]:
    """Yields each unmet expectation. An expected field that does not exist goes into `problems`."""
    if expect.outcome not in (None, outcome := battle.outcome or "none"):
        yield Miss(("outcome",), _as_json(expect.outcome), _as_json(outcome))
    if expect.seat not in (None, seat := "none" if battle.outcome else battle.seat):
        yield Miss(("seat",), _as_json(expect.seat), _as_json(seat))
    faults: list[Problem] = []
    if expect.state:
        yield from _differences(expect.state, battle.state, ("state",), faults)
    problems += [fault.under("expect") for fault in faults]
    yield from _log_misses(expect, [battle.describe(event) for event in events])
    yield from _event_misses(expect, events)
    for index, text in enumerate(expect.legal):
        if refusal := _refusal(battle, text):
            yield Miss(("legal", index), f"{_as_json(text)} is legal", refusal)
    for index, text in enumerate(expect.illegal):
        if not _refusal(battle, text):
            yield Miss(("illegal", index), f"{_as_json(text)} is not legal", "it is legal")


def _refusal(battle: AnyBattle, text: str) -> str | None:
    try:
        battle.parse_action(text)
    except IllegalAction as error:
        return str(error)
    return None


def _log_misses(expect: Expect, lines: list[str]) -> Iterator[Miss]:
    if missing := _first_missing(expect.log, lines, _contains):
        index, searched = missing
        text = expect.log[index]
        if any(_contains(text, line) for line in lines):
            actual = f"no such line after {_as_json(lines[searched - 1])}"
        else:
            actual = "no such line"
        yield Miss(("log", index), f"a line with {_as_json(text)}", actual)
    for index, text in enumerate(expect.not_in_log):
        if line := next((line for line in lines if _contains(text, line)), None):
            yield Miss(("not_in_log", index), f"no line with {_as_json(text)}", _as_json(line))


def _contains(text: str, line: str) -> bool:
    # Whole numbers only, so that "sphere 4" is not found in "sphere 40".
    pattern = rf"(?!(?<=\d)\d){re.escape(fold(text))}(?!(?<=\d)\d)"
    return re.search(pattern, fold(line)) is not None


def _event_misses(expect: Expect, events: list[Event]) -> Iterator[Miss]:
    def fits(wanted: Fields, event: Event) -> bool:
        fields = {name: value for name, value in wanted.items() if name != "event"}
        if wanted["event"] != event.__struct_config__.tag:
            return False
        faults: list[Problem] = []
        return not (list(_differences(fields, event, (), faults)) or faults)

    if missing := _first_missing(expect.events, events, fits):
        index, searched = missing
        wanted = expect.events[index]
        alike = [str(e) for e in events[searched:] if e.__struct_config__.tag == wanted["event"]]
        none = f"no {wanted['event']} event" + (f" after {events[searched - 1]}" if index else "")
        yield Miss(("events", index), _as_json(wanted), "; ".join(alike) or none)


def _first_missing(
    wanted: Sequence[Wanted], found: Sequence[Found], fits: Callable[[Wanted, Found], bool]
) -> tuple[int, int] | None:
    """Returns the index of the first of `wanted` not found in order, and where its search began."""
    start = 0
    for index, each in enumerate(wanted):
        at = next((at for at in range(start, len(found)) if fits(each, found[at])), None)
        if at is None:
            return index, start
        start = at + 1
    return None


def _differences(
    wanted: Any, actual: Any, path: FieldPath, problems: list[Problem]
) -> Iterator[Miss]:
    """Compares a value with what is wanted: a table only in the fields it names, a list whole."""
    is_list = isinstance(actual, list | tuple)
    if isinstance(wanted, dict) and isinstance(actual, Struct):
        fields = dict(zip(actual.__struct_encode_fields__, structs.astuple(actual), strict=True))
        for name, value in wanted.items():
            if name in fields:
                yield from _differences(value, fields[name], (*path, name), problems)
            else:
                problems.append(_no_field((*path, name), list(fields)))
    elif isinstance(wanted, dict) and wanted and isinstance(actual, dict):
        for name, value in wanted.items():
            # Counts may be absent, but a table under an unknown key is a misspelt id.
            if name in actual or not (actual and isinstance(value, dict)):
                yield from _differences(value, actual.get(name), (*path, name), problems)
            else:
                problems += not_among(path, name, list(actual))
    elif isinstance(wanted, dict) and wanted and is_list and actual:
        entries = list(msgspec.to_builtins(actual))
        for name, value in wanted.items():
            if (index := entry_index(entries, name, problems, path)) is not None:
                yield from _differences(value, actual[index], (*path, name), problems)
    elif isinstance(wanted, list) and is_list and len(wanted) == len(actual):
        inner = [
            miss
            for index, pair in enumerate(zip(wanted, actual, strict=True))
            for miss in _differences(*pair, (*path, index), problems)
        ]
        if inner:
            yield Miss(path, _as_json(wanted), _as_json(actual))
    elif wanted != ("none" if actual is None else actual):
        yield Miss(path, _as_json(wanted), _as_json(actual))


def _no_field(path: FieldPath, names: list[str]) -> Problem:
    return Problem(path, f"there is no such field; {suggestion(path[-1], names)}")


def _as_json(value: object) -> str:
    plain = "none" if value is None else msgspec.to_builtins(value)
    return json.dumps(plain, ensure_ascii=False)
