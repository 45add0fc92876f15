"""A battle with its history, for the log, undo and replays."""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine.battle import AnyBattle
from game.engine.dice import ScriptedDice, new_seed
from game.engine.errors import IllegalAction
from game.engine.events import Action, Event
from game.engine.schema import Level
from game.rulesets import start_battle


class Choice(NamedTuple):
    action: str
    events: tuple[Event, ...]
    faces: tuple[int, ...] = ()
    """The faces of its dice, if they did not come from the battle's own generator."""


def apply_with_faces(battle: AnyBattle, action: Action, faces: tuple[int, ...]) -> list[Event]:
    """Applies an action whose dice show `faces`. The battle's own generator is not advanced."""
    own = battle.dice
    battle.dice = ScriptedDice(faces)
    try:
        return battle.apply(action)
    finally:
        own.rolled += battle.dice.rolled
        battle.dice = own


def apply_choice(battle: AnyBattle, action: Action, faces: tuple[int, ...]) -> list[Event]:
    """Applies an action with the faces that it was given, or else with the battle's own dice."""
    return apply_with_faces(battle, action, faces) if faces else battle.apply(action)


class History(NamedTuple):
    opening: tuple[Event, ...]
    choices: tuple[Choice, ...] = ()
    start: AnyBattle | None = None
    """The stop at which it begins, for a battle that was not recorded from its seed."""


class Record:
    """A battle and its history. Call `apply` here, not on `battle`, which `undo` replaces."""

    def __init__(self, battle: AnyBattle, seed: int, earlier: History | None = None) -> None:
        """`earlier` is the history that led to `battle`. With none, it is new from `seed`."""
        self.battle = battle
        self.seed = seed
        self.opening, choices, self.start = earlier or History(battle.opening)
        self.choices = list(choices)
        self._undo: list[tuple[AnyBattle, int, str]] = []

    def apply(
        self, action: Action, *, automatic: bool = False, by: str = "", faces: tuple[int, ...] = ()
    ) -> list[Event]:
        """Applies and records the action of the seat `by`.

        Undo passes over an `automatic` choice, since it would only be made again.
        """
        before, made = self.battle.clone(), len(self.choices)
        try:
            events = apply_choice(self.battle, action, faces)
            self.choices.append(Choice(str(action), tuple(events), faces))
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
            self._undo.append((before, made, by))
        return events

    @property
    def can_undo(self) -> bool:
        """Whether there is a choice to undo since the last die roll or the other side's choice."""
        return bool(self._undo)

    @property
    def undo_belongs_to(self) -> str | None:
        """The seat whose choice `undo` would take back."""
        return self._undo[-1][2] if self._undo else None

    def undo(self) -> None:
        self.battle, kept, _by = self._undo.pop()
        del self.choices[kept:]

    def history(self) -> History:
        return History(self.opening, tuple(self.choices), self.start)

    def events(self) -> Iterator[Event]:
        yield from self.opening
        for choice in self.choices:
            yield from choice.events


def record_battle(level: Level, seed: int | None = None) -> Record:
    """Starts a battle that keeps its history, for undo and `save_replay`."""
    seed = new_seed() if seed is None else seed
    return Record(start_battle(level, seed), seed)
