"""A battle with its history, for the log, undo and replays."""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine.battle import AnyBattle
from game.engine.errors import IllegalAction
from game.engine.events import Action, Event


class Choice(NamedTuple):
    action: str
    events: tuple[Event, ...]


class History(NamedTuple):
    opening: tuple[Event, ...]
    choices: tuple[Choice, ...] = ()
    start: AnyBattle | None = None
    """The stop at which it begins, for a battle that was not recorded from its seed."""


class Record:
    """Play through `apply` here instead of on the battle. `undo` replaces `battle`."""

    def __init__(self, battle: AnyBattle, seed: int, earlier: History | None = None) -> None:
        """`earlier` has led up to `battle`. With none, it has just been started from `seed`."""
        self.battle = battle
        self.seed = seed
        self.opening, choices, self.start = earlier or History(battle.opening)
        self.choices = list(choices)
        self._undo: list[tuple[AnyBattle, int]] = []

    def apply(self, action: Action, *, automatic: bool = False) -> list[Event]:
        """Undo passes over an `automatic` choice, since it would only be made again."""
        before, made = self.battle.clone(), len(self.choices)
        try:
            events = self.battle.apply(action)
            self.choices.append(Choice(str(action), tuple(events)))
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
            self._undo.clear()
        elif not automatic:
            self._undo.append((before, made))
        return events

    @property
    def can_undo(self) -> bool:
        """Undo reaches back to the last die roll or the other side's last choice."""
        return bool(self._undo)

    def undo(self) -> None:
        self.battle, kept = self._undo.pop()
        del self.choices[kept:]

    def history(self) -> History:
        return History(self.opening, tuple(self.choices), self.start)

    def events(self) -> Iterator[Event]:
        yield from self.opening
        for choice in self.choices:
            yield from choice.events
