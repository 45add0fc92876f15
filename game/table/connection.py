"""How a screen talks to a table: the commands that it sends, and the updates that it gets."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from msgspec import Struct

from game.engine.battle import AnyBattle, State
from game.engine.corrections import GmEnded, GmFired, GmRemoved, GmSet, Value
from game.engine.dice import Die
from game.engine.events import Side, kebab
from game.table.entries import Choice
from game.table.seats import Seat
from game.table.talk import Line, Speech


class Command(Struct, frozen=True, tag_field="command", tag=kebab):
    pass


class Choose(Command, frozen=True):
    """Takes actions, given as text, that are undone as one. A move may have several stages."""

    stages: tuple[str, ...]
    automatic: bool = False
    """Whether a standing order or a bot made it. Undo passes over such a choice."""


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


class PassSeat(Command, frozen=True):
    """Gives a seat to the bot of that name, or with `PERSON` takes it back."""

    seat: str
    player: str


class UseRealDice(Command, frozen=True):
    seat: str
    on: bool


class GiveUnit(Command, frozen=True):
    """Moves a unit to another seat of its side."""

    unit: str
    seat: str


class Correct(Command, frozen=True):
    change: GmSet | GmRemoved | GmFired | GmEnded


class AddUnit(Command, frozen=True):
    """Adds the catalogue's `entry`. It goes to its side's first seat."""

    entry: str
    side: Side
    place: Value


class Rewind(Command, frozen=True):
    """Goes back to the stop after that entry of the sender's log. The opening is entry 0."""

    entry: int


SEAT_COMMANDS = (PassSeat, UseRealDice, GiveUnit)
GM_COMMANDS = (*SEAT_COMMANDS, Correct, AddUnit, Rewind)


class Seek(Command, frozen=True):
    """Moves a replay to the end of a step."""

    step: int


class NeedDice(NamedTuple):
    """A choice has been made, and waits for `seat` to roll a die."""

    seat: str
    die: Die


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
    seats: tuple[Seat, ...] = ()
    mine: tuple[str, ...] = ()
    """The ids of the seats that this connection plays."""
    waiting_for: tuple[str, ...] = ()
    """The ids of those that may choose or must roll."""
    undo_seat: str = ""
    gm: bool = False
    """Whether this connection may send `Look` and the `GM_COMMANDS`."""


class Connection(Protocol):
    """A table here or on a server, or a replay. Every command is answered by an update."""

    def send(self, command: Command) -> None: ...

    def poll(self) -> list[Update]:
        """Returns what is new, without waiting. The first call gives the battle so far."""

    def close(self) -> None: ...


@runtime_checkable
class Talk(Protocol):
    """The talk at a table. It brings no update, so it never disturbs an animation."""

    def say(self, speech: Speech) -> None: ...

    def listen(self) -> list[Line]:
        """Returns the new lines, without waiting. The first call gives the earlier ones too."""
