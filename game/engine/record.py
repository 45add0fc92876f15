"""A battle with its history, for the log, undo and replays."""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine.battle import AnyBattle
from game.engine.events import Action, Event


class Choice(NamedTuple):
    action: str
    events: tuple[Event, ...]


class Record:
    """Play through `apply` here instead of on the battle. `undo` replaces `battle`."""

    def __init__(self, battle: AnyBattle, seed: int) -> None:
        """`battle` has just been started from `seed`."""
        self.battle = battle
        self.seed = seed
        self.choices: list[Choice] = []
        self._undo: list[tuple[AnyBattle, int]] = []

    def apply(self, action: Action, *, automatic: bool = False) -> list[Event]:
        """Undo passes over an `automatic` choice, since it would only be made again."""
        before = self.battle.clone()
        events = self.battle.apply(action)
        if (
            self.battle.dice.rolled != before.dice.rolled
            or self.battle.outcome is not None
            or self.battle.seat != before.seat
            or any(event.reveals for event in events)
        ):
            self._undo.clear()
        elif not automatic:
            self._undo.append((before, len(self.choices)))
        self.choices.append(Choice(str(action), tuple(events)))
        return events

    @property
    def can_undo(self) -> bool:
        """Undo reaches back to the last die roll or the other side's last choice."""
        return bool(self._undo)

    def undo(self) -> None:
        self.battle, kept = self._undo.pop()
        del self.choices[kept:]

    def events(self) -> Iterator[Event]:
        yield from self.battle.opening
        for choice in self.choices:
            yield from choice.events
