"""Pointing at either game's board for the GM and for pings, whoever's move it is."""

from typing import Any, NamedTuple, Protocol

from pygame import Vector2

from game.engine.corrections import Value


class Spot(NamedTuple):
    name: str
    """What a ping sends. It is the same in every language."""
    words: str
    point: Vector2
    """In board units."""
    place: Value | None
    """The value that puts a unit there, or None where none can stand."""
    unit: str
    cursor: Any
    """The game's own, from which the arrow keys step on."""


class Spots(Protocol):
    def on_screen(self, spot: Spot) -> Vector2: ...

    def under(self, position: tuple[int, int]) -> Spot | None: ...

    def stepped(self, spot: Spot, direction: tuple[int, int]) -> Spot: ...

    def of_units(self) -> list[Spot]:
        """The spot of each unit on the board. With none, it gives some other spot."""

    def named(self, name: str) -> Spot | None:
        """Reads a ping's place, which may come from a stranger."""

    def reveal(self, spot: Spot) -> None:
        """Brings a spot into sight."""
