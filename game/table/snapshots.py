"""What saves and replays both store: a battle at a stop, and the choices that led to one."""

from collections.abc import Sequence
from functools import cache, reduce
from itertools import islice
from operator import or_
from types import GenericAlias
from typing import Annotated, Any, Literal

import msgspec

from game.content.fields import MOST_PROBLEMS, require, without_problems
from game.content.storage import Fields
from game.engine.battle import AnyBattle, State
from game.engine.dice import STATE_MASK, SeededDice
from game.engine.errors import LevelError
from game.engine.events import Event, Side
from game.engine.language import _
from game.engine.schema import Data, Level, between
from game.rulesets import ruleset_of
from game.table.record import Choice, History

MOST_CHOICES = 50_000
MOST_EVENTS = 100_000
_LONGEST_FIELD = 2000

Players = dict[Side, Literal["person", "random", "greedy", "search"]]
Stream = Annotated[int, between(0, STATE_MASK)]
Seed = Annotated[str, between(1, 4000)]
"""A seed as decimal text, since it may be larger than msgpack's integers."""


class StoredDice(Data, frozen=True, kw_only=True):
    state: Stream
    rolled: Annotated[int, between(0, 2**62)]


class StoredStop(Data, frozen=True, kw_only=True):
    state: Fields
    dice: StoredDice


class StoredChoice(Data, frozen=True, kw_only=True, omit_defaults=True):
    action: Annotated[str, between(0, 1000)]
    events: Any
    faces: Annotated[tuple[Annotated[int, between(1, 100)], ...], between(0, 2000)] = ()


Choices = Annotated[list[StoredChoice], between(0, MOST_CHOICES)]


def stored_stop(target: object, battle: AnyBattle) -> StoredStop:
    if not isinstance(battle.dice, SeededDice):
        raise LevelError(target, "a battle with scripted dice cannot be stored")
    dice = StoredDice(state=battle.dice.state, rolled=battle.dice.rolled)
    return StoredStop(state=msgspec.to_builtins(battle.state), dice=dice)


def stored_choices(
    target: object, opening: Sequence[Event], choices: Sequence[Choice]
) -> list[StoredChoice]:
    """Returns choices in their stored form. Raises if there are too many to read back."""
    _require_few(target, len(choices), len(opening) + sum(len(each.events) for each in choices))
    return [
        StoredChoice(action=each.action, events=each.events, faces=each.faces) for each in choices
    ]


def require_state(source: object, level: Level, data: Fields, under: str) -> State:
    ruleset = ruleset_of(level)
    state = require(source, data, ruleset.state, under)
    found = islice(ruleset.battle.state_problems(level, state), MOST_PROBLEMS)
    return without_problems(source, state, list(found), under)


def require_stop(source: object, level: Level, stop: StoredStop, under: str) -> AnyBattle:
    state = require_state(source, level, stop.state, under)
    return ruleset_of(level).battle(level, state, SeededDice(stop.dice.state, stop.dice.rolled))


def require_seed(source: object, seed: str) -> int:
    try:
        return int(seed)
    except ValueError:
        raise _damaged(source, _("its seed is not a whole number")) from None


def require_history(
    source: object, level: Level, opening: Any, choices: Choices, start: StoredStop | None
) -> History:
    """Decodes a history, and checks that each event can be described, not that it is legal."""
    ruleset = ruleset_of(level)
    lists = [opening, *(each.events for each in choices)]
    _require_few(source, len(choices), sum(len(each) for each in lists if isinstance(each, list)))
    try:
        steps: list[tuple[Event, ...]] = msgspec.convert(lists, _steps_of(ruleset.events))
    except ValueError as error:
        raise _damaged(source, str(error)) from None
    describe = ruleset.battle(level, ruleset.battle.new_state(level), SeededDice(0)).describe
    for number, events in enumerate(steps):
        try:
            for event in events:
                _require_short(event)
                describe(event)
        except (LookupError, ValueError):
            cause = _("step {number} holds something that cannot happen in its level")
            raise _damaged(source, cause.format(number=number)) from None
    return History(
        steps[0],
        tuple(Choice(c.action, e, c.faces) for c, e in zip(choices, steps[1:], strict=True)),
        require_stop(source, level, start, "start") if start else None,
    )


def too_long(choices: int, events: int) -> bool:
    return choices > MOST_CHOICES or events > MOST_EVENTS


def _require_few(source: object, choices: int, events: int) -> None:
    if too_long(choices, events):
        cause = _("it is past the limit of {choices:,} choices or {events:,} events")
        raise LevelError(source, cause.format(choices=MOST_CHOICES, events=MOST_EVENTS))


def _require_short(event: Event) -> None:
    for value in msgspec.structs.astuple(event):
        if isinstance(value, tuple | str) and len(value) > _LONGEST_FIELD:
            raise ValueError(len(value))


@cache
def _steps_of(events: tuple[type[Event], ...]) -> Any:
    return GenericAlias(list, GenericAlias(tuple, (reduce(or_, events), ...)))


def _damaged(source: object, cause: str) -> LevelError:
    return LevelError(source, _("the record is damaged: {cause}").format(cause=cause))
