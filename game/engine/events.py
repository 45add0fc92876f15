"""The base classes of actions (what a side chooses) and events (what happened)."""

import re
from typing import ClassVar, Literal

from msgspec import Struct, json, structs

Side = Literal["player", "enemy"]
Outcome = Literal["player", "enemy", "draw"]
"""The side that won, or a draw."""
Viewer = Literal["player", "enemy", "gm"]
"""Whose knowledge a view holds. A spectator has the players', and the GM sees everything."""


def kebab(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name).lower()


class Action(Struct, frozen=True, gc=False):
    """One choice. `str(action)` is its text form, which scripts and replays store."""


class Modifier(Struct, frozen=True, gc=False):
    """One named change to one number."""

    source: str
    stat: str
    amount: int


class Event(Struct, frozen=True, gc=False, tag_field="event", tag=kebab):
    """One thing that happened. It holds the values it left, so a display needs no rules.

    Class and field names are stored in replays and matched by scripts: keep them.
    """

    words: ClassVar[str]
    """Its line in the log, untranslated, unless the ruleset's `describe` puts one together."""
    reveals: ClassVar[bool] = False
    """Whether it reveals something hidden, so that the choice that caused it cannot be undone."""

    def round_begun(self) -> int | None:
        """The number of the Avandner round or CAST turn that this event opens, if it does."""
        return None

    def worth_logging(self) -> bool:
        return True

    def __str__(self) -> str:
        fields = (f"{key}={json.encode(v).decode()}" for key, v in structs.asdict(self).items())
        return " ".join((kebab(type(self).__name__), *fields))


class BattleEnded(Event, frozen=True):
    outcome: Outcome


def events_in(module: str) -> tuple[type[Event], ...]:
    """`BattleEnded`, and every kind of event that the module of that name has defined so far."""
    return BattleEnded, *(kind for kind in Event.__subclasses__() if kind.__module__ == module)
