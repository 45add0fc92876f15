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
from game.engine.corrections import TABLE_EVENTS, GmAdded
from game.engine.dice import STATE_MASK, SeededDice
from game.engine.errors import IllegalAction, LevelError
from game.engine.events import Event, Side
from game.engine.language import _
from game.engine.schema import Data, Id, Level, between
from game.rulesets import ruleset_of
from game.table.entries import Choice, level_with_additions
from game.table.record import History
from game.table.seats import Seat, covering
from game.table.talk import MOST_LINES, Line

MOST_CHOICES = 50_000
MOST_EVENTS = 100_000
MOST_ADDITIONS = 100
_LONGEST_FIELD = 2000

Player = Literal["person", "random", "easy", "greedy", "search"]
Players = dict[Side, Player]
Faces = Annotated[tuple[Annotated[int, between(1, 100)], ...], between(0, 2000)]
Lines = Annotated[tuple[Line, ...], between(0, MOST_LINES)]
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
    faces: Faces = ()
    secret: bool = False


class StoredSeat(Data, frozen=True, kw_only=True):
    id: Id
    side: Side
    units: Annotated[tuple[Id, ...], between(0, 100)]
    player: Player
    real_dice: bool = False

    @classmethod
    def of(cls, seat: Seat) -> "StoredSeat":
        fields: Any = seat._asdict() | {"units": tuple(sorted(seat.units))}
        return cls(**fields)

    def seat(self) -> Seat:
        return Seat(self.id, self.side, frozenset(self.units), self.player, self.real_dice)


Seating = Annotated[tuple[StoredSeat, ...], between(0, 100)]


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
        StoredChoice(action=each.action, events=each.events, faces=each.faces, secret=each.secret)
        for each in choices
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


def require_seating(source: object, stored: Seating, battle: AnyBattle) -> list[Seat]:
    seats = [each.seat() for each in stored]
    sides = {each.side for each in seats}.issuperset(ruleset_of(battle.level).sides)
    if seats and (not sides or len({each.id for each in seats}) < len(seats)):
        raise _damaged(source, _("each side needs a seat, and each seat an id of its own"))
    return covering(seats, battle)


def require_history(
    source: object, level: Level, opening: Any, choices: Choices, start: StoredStop | None
) -> History:
    """Decodes a history, and checks that each event can be described, not that it is legal."""
    entries = require_entries(source, level, [StoredChoice(action="", events=opening), *choices])
    try:
        require_room_for_addition(entries, 0)
        whole = level_with_additions(level, entries)
    except IllegalAction as error:
        raise _damaged(source, str(error)) from None
    require_words(source, ruleset_of(level).battle.unopened(whole, SeededDice(0)), entries)
    stop = require_stop(source, level, start, "start") if start else None
    return History(entries[0].events, tuple(entries[1:]), stop, level)


def require_entries(source: object, level: Level, stored: Sequence[StoredChoice]) -> list[Choice]:
    lists = [each.events for each in stored]
    _require_few(source, len(lists) - 1, sum(len(each) for each in lists if isinstance(each, list)))
    try:
        steps = msgspec.convert(lists, _steps_of((*ruleset_of(level).events, *TABLE_EVENTS)))
    except ValueError as error:
        raise _damaged(source, str(error)) from None
    return [Choice(c.action, e, c.faces, c.secret) for c, e in zip(stored, steps, strict=True)]


def require_words(source: object, battle: AnyBattle, entries: Sequence[Choice]) -> None:
    for number, entry in enumerate(entries):
        try:
            for event in entry.events:
                _require_short(event)
                battle.describe(event)
        except (LookupError, ValueError):
            cause = _("step {number} holds something that cannot happen in its level")
            raise _damaged(source, cause.format(number=number)) from None


def require_room_for_addition(entries: Sequence[Choice], more: int = 1) -> None:
    """Refuses too many added units, since each costs a check of the level when it is read."""
    if sum(isinstance(each.correction, GmAdded) for each in entries) + more > MOST_ADDITIONS:
        raise IllegalAction(_("The battle has no room for another unit"))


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
