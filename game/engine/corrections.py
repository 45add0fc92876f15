"""What a GM may change in a battle. Each game describes its own part as data, in a `Corrector`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from game.engine.events import Event, Outcome, Side
from game.engine.language import _, listed
from game.engine.schema import Named

Value = int | str


class TableEvent(Event, frozen=True):
    """Something that the people at the table did, which no rule decides."""


class DiceTyped(TableEvent, frozen=True):
    """Opens an entry of the log whose dice were real. `typed` holds indexes into `faces`."""

    faces: tuple[int, ...]
    typed: tuple[int, ...]


class Correction(TableEvent, frozen=True):
    """One change by the GM. It holds all that is needed to make it again."""


class GmSet(Correction, frozen=True):
    unit: str
    key: str
    value: Value


class GmAdded(Correction, frozen=True):
    unit: str
    place: Value
    packed: bytes
    """The unit as a level holds it, in msgpack, so that no later catalogue can change it."""


class GmRemoved(Correction, frozen=True):
    unit: str


class GmFired(Correction, frozen=True):
    trigger: str


class GmEnded(Correction, frozen=True):
    outcome: Outcome


class GmRewound(Correction, frozen=True):
    """Marks where the log was cut. It changes nothing itself."""

    round: int


TABLE_EVENTS = (DiceTyped, GmSet, GmAdded, GmRemoved, GmFired, GmEnded, GmRewound)


class Setting(NamedTuple):
    """Something that can be set: a number from `low` to `high`, or else one of `options`."""

    key: str
    label: str
    low: int = 0
    high: int = 0
    options: Mapping[str, str] | None = None
    """The label of each value."""
    is_place: bool = False
    """Whether it can be given by pointing at the board."""

    def allows(self, value: Value) -> bool:
        if self.options is not None:
            return value in self.options
        return isinstance(value, int) and self.low <= value <= self.high


class Corrector(ABC):
    """One game's corrections and seats. Labels are in the current language."""

    unit_type: ClassVar[type[Named]]
    """The schema of a unit in a level."""
    stock_type: ClassVar[type[Named]]
    """The schema of what is added from the catalogue, or brought by a player."""
    sides: ClassVar[tuple[Side, ...]]
    """Those to which a unit can be added."""

    @abstractmethod
    def names(self, level: Any) -> dict[str, str]:
        """The name of everything that has settings, by its id."""

    @abstractmethod
    def settings(self, level: Any, unit: str) -> list[Setting]: ...

    @abstractmethod
    def value(self, level: Any, state: Any, unit: str, key: str) -> Value:
        """What a setting is now."""

    @abstractmethod
    def removable(self, level: Any, state: Any) -> list[str]: ...

    def triggers(self, level: Any) -> dict[str, str]:
        """The name of each trigger that can be fired, by its id."""
        return {}

    @abstractmethod
    def stock(self, catalogue: Any) -> Sequence[Named]:
        """The catalogue's entries that can be added."""

    @abstractmethod
    def place(self, level: Any) -> Setting:
        """Where a new unit can be put."""

    @abstractmethod
    def new_unit(self, entry: Any, unit: str, side: Side, place: Value) -> Named:
        """A unit with the id `unit`, made from an entry of the stock."""

    @abstractmethod
    def with_unit(self, level: Any, unit: Any) -> Any:
        """The level with one more unit. Raises IllegalAction if it has no room."""

    def without_unit(self, level: Any, state: Any, unit: str) -> Any:
        """The level once a unit is removed. One that has taken part stays in it, for the log."""
        return level

    @abstractmethod
    def carry_out(self, level: Any, state: Any, change: Correction, events: list[Event]) -> None:
        """Changes `state`, in a level that has been changed already. It rolls no dice.

        Its unit, key and value are known to be allowed. It may still raise IllegalAction.
        """

    @abstractmethod
    def pilots(self, level: Any) -> list[str]:
        """The players' units that get a seat each. Their side's others go with the first."""

    @abstractmethod
    def with_brought(self, level: Any, unit: str, entry: Any) -> Any:
        """The level with a player's own machine or character in the place of `unit`."""

    def first_edition(self, level: Any) -> bool:
        """Whether a check that is rolled in talk follows Avandner's first edition."""
        return False

    def describe(self, level: Any, event: TableEvent) -> str:
        """The log's line. An id stands in for whatever the level no longer holds."""
        unit = getattr(event, "unit", "")
        name = self.names(level).get(unit, unit)
        match event:
            case DiceTyped():
                return _typed_words(event)
            case GmSet():
                known = self.settings(level, unit) if unit in self.names(level) else []
                setting = next((s for s in known if s.key == event.key), Setting("", event.key))
                value = (setting.options or {}).get(str(event.value), event.value)
                form = _("GM: {who}'s {setting} is set to {value}")
                return form.format(who=name, setting=setting.label, value=value)
            case GmAdded():
                return _("GM: {who} joins the battle").format(who=name)
            case GmRemoved():
                return _("GM: {who} is removed").format(who=name)
            case GmFired():
                name = self.triggers(level).get(event.trigger, event.trigger)
                return _("GM: {trigger} is fired").format(trigger=name)
            case GmRewound():
                return _("GM: the battle is rewound to here")
        return _("GM: the battle is ended")


def _typed_words(event: DiceTyped) -> str:
    typed = set(event.typed)
    faces = [
        str(face) if index in typed else _("{face} (rolled by the game)").format(face=face)
        for index, face in enumerate(event.faces)
    ]
    return _("Real dice: {faces}").format(faces=listed(faces))
