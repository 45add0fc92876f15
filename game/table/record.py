"""A battle with its history, for the log, undo and replays."""

from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.battle import AnyBattle
from game.engine.corrections import Correction, DiceTyped, GmRemoved, GmSet
from game.engine.dice import SeededDice, new_seed
from game.engine.errors import IllegalAction, ScriptedDiceError
from game.engine.events import Action, Event
from game.engine.language import _
from game.engine.schema import Level
from game.rulesets import start_battle
from game.table.entries import (
    GM_ACTION,
    Choice,
    before_opening,
    corrector_of,
    play_again,
    play_with_faces,
)
from game.table.talk import Line


class History(NamedTuple):
    opening: tuple[Event, ...]
    choices: tuple[Choice, ...] = ()
    start: AnyBattle | None = None
    """The stop at which it begins, for a battle that was not recorded from its seed."""
    level: Level | None = None
    """The level that it began with, which the GM may have changed since."""
    opening_faces: tuple[int, ...] = ()
    talk: tuple[Line, ...] = ()


class Record:
    """A battle and its history. Call `apply` here, not on `battle`, which may be replaced."""

    def __init__(self, battle: AnyBattle, seed: int, earlier: History | None = None) -> None:
        """`earlier` is the history that led to `battle`. With none, it is new from `seed`."""
        earlier = earlier or History(battle.opening)
        self.battle = battle
        self.seed = seed
        self.opening, self.opening_faces = earlier.opening, earlier.opening_faces
        self.start = earlier.start
        self.first_level: Level = earlier.level or battle.level
        self.choices = list(earlier.choices)
        self.talk = list(earlier.talk)
        self._undo: list[tuple[AnyBattle, int, str]] = []

    @property
    def opened(self) -> bool:
        """False while the dice of the opening have yet to be rolled."""
        return self.battle.opened

    def open(self, faces: tuple[int, ...] = (), typed: tuple[int, ...] = ()) -> None:
        self.battle, events = play_with_faces(self.battle, None, faces)
        self.opening, self.opening_faces = _marked(events, faces, typed), faces

    def apply(
        self,
        action: Action,
        *,
        automatic: bool = False,
        by: str = "",
        faces: tuple[int, ...] = (),
        typed: tuple[int, ...] = (),
    ) -> list[Event]:
        """Applies and records the action of the seat `by`. `typed` indexes the real `faces`.

        Undo passes over an `automatic` choice, since it would only be made again.
        """
        before, made = self.battle.clone(), len(self.choices)
        try:
            events = play_with_faces(self.battle, action, faces)[1]
            self.choices.append(Choice(str(action), _marked(events, faces, typed), faces))
        except IllegalAction:
            raise
        except BaseException:
            # Cut short by a fault or by Ctrl+C, it must still be at a stop that can be saved.
            self.battle = before
            del self.choices[made:]
            raise
        if (
            self.battle.dice.rolled != before.dice.rolled
            or self.battle.outcome is not None
            or self.battle.seat != before.seat
            or any(event.reveals for event in events)
        ):
            self.bar_undo()
        elif not automatic:
            self._undo.append((before, made, by))
        return events

    def correct(
        self, change: Correction, faces: tuple[int, ...] = (), typed: tuple[int, ...] = ()
    ) -> None:
        """Makes and records a correction, or raises IllegalAction. Undo does not reach past it."""
        before = self.battle
        after, events = play_with_faces(before.clone(), change, faces)
        secret = isinstance(change, GmSet | GmRemoved) and change.unit not in _known_units(before)
        self.battle = after
        self.choices.append(Choice(GM_ACTION, _marked(events, faces, typed), faces, secret))
        self.bar_undo()

    def rewind(self, kept: int) -> None:
        """Goes back to the stop after the first `kept` choices, by playing them again."""
        entries = self.choices[:kept]
        if self.start is None:
            entries.insert(0, Choice("", self.opening, self.opening_faces))
        battle = self.start.clone() if self.start else before_opening(self.first_level, self.seed)
        try:
            for entry in entries:
                battle, events = play_again(battle, entry)
                if events != entry.events:
                    raise IllegalAction(entry.action)
        except (IllegalAction, ScriptedDiceError):
            raise IllegalAction(_("That part was played under other rules")) from None
        self.battle = battle
        del self.choices[kept:]
        self.bar_undo()

    @property
    def can_undo(self) -> bool:
        """Undo reaches back to the last die roll, correction or choice of the other side."""
        return bool(self._undo)

    @property
    def undo_belongs_to(self) -> str | None:
        """The seat whose choice `undo` would take back."""
        return self._undo[-1][2] if self._undo else None

    def undo(self) -> None:
        self.battle, kept, _by = self._undo.pop()
        del self.choices[kept:]

    def bar_undo(self) -> None:
        self._undo.clear()

    def history(self) -> History:
        choices, talk = tuple(self.choices), tuple(self.talk)
        return History(
            self.opening, choices, self.start, self.first_level, self.opening_faces, talk
        )

    def public_talk(self, lines: Iterable[Line]) -> tuple[Line, ...]:
        """The lines placed in the players' log, where the GM's own entries do not count."""
        counts = list(accumulate((each.public is not None for each in self.choices), initial=0))
        return tuple(replace(it, after=counts[min(it.after, len(self.choices))]) for it in lines)

    def events(self) -> Iterator[Event]:
        yield from self.opening
        for choice in self.choices:
            yield from choice.events


def _known_units(battle: AnyBattle) -> Collection[str]:
    return corrector_of(battle.level).names(battle.view_for("player", SeededDice(0)).level)


def _marked(
    events: list[Event], faces: tuple[int, ...], typed: tuple[int, ...]
) -> tuple[Event, ...]:
    return (DiceTyped(faces, typed), *events) if typed else tuple(events)


def record_battle(level: Level, seed: int | None = None) -> Record:
    """Starts a battle that keeps its history, for undo and `save_replay`."""
    seed = new_seed() if seed is None else seed
    return Record(start_battle(level, seed), seed)


def unopened_record(level: Level, seed: int | None = None) -> Record:
    """A battle whose opening waits for its dice. `Table.open` asks for them."""
    seed = new_seed() if seed is None else seed
    return Record(before_opening(level, seed), seed)
