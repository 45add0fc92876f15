"""How a screen talks to a table: the commands that it sends, and the updates that it gets."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct

from game.engine.battle import AnyBattle, State
from game.engine.dice import Die
from game.engine.events import Side, kebab
from game.table.record import Choice


class Command(Struct, frozen=True, tag_field="command", tag=kebab):
    pass


class Choose(Command, frozen=True):
    """Takes actions, given as text, that are undone as one. A move may have several stages."""

    stages: tuple[str, ...]
    automatic: bool = False
    """Whether a standing order made it. Undo passes over such a choice."""


class AskBot(Command, frozen=True):
    """Leaves this one choice to the normal bot."""


class Undo(Command, frozen=True):
    pass


class Roll(Command, frozen=True):
    """Gives the face of the die that was asked for. With None, the table rolls it."""

    face: int | None


class Look(Command, frozen=True):
    """Shows the GM what is hidden, or hides it again."""

    on: bool


class Seek(Command, frozen=True):
    """Moves a replay to the end of a step."""

    step: int


class NeedDice(NamedTuple):
    """A choice has been made, and waits for `seat` to roll a die."""

    seat: str
    die: Die


class Refused(NamedTuple):
    """The answer to a command that was not carried out. Nothing has changed."""

    reason: str


class Update(NamedTuple):
    """The battle as one viewer may know it, and how the log has changed since the last update."""

    revision: int
    view: AnyBattle
    """A copy with other dice, for forecasts and previews."""
    kept: int
    """How many entries of the log still stand. The first entry is the opening."""
    entries: Sequence[Choice]
    """The entries of the log that follow the `kept` ones."""
    news: int
    """How many of the last entries have only just happened, and are to be animated."""
    before: State | None = None
    """The state before the new entries, or None if the screen already shows it."""
    sides: tuple[Side, ...] = ()
    """The sides on which this connection has a seat."""
    yours: bool = False
    """Whether one of its seats may choose now."""
    can_undo: bool = False
    need_dice: NeedDice | None = None
    looking: bool = False
    """Whether the view holds what only the GM may see."""
    agrees: bool = True
    """False where a replay goes on differently from the present rules, and `view` stays behind."""
    notice: str = ""


class Connection(Protocol):
    """A table in this process, or a replay. Every command is answered by an update."""

    def send(self, command: Command) -> None: ...

    def poll(self) -> list[Update]:
        """Returns what is new, without waiting. The first call gives the battle so far."""

    def close(self) -> None: ...
