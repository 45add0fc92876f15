"""The players' choices, with their text forms."""

from game.engine.events import Action
from game.rulesets.avandner.board import Cell
from game.rulesets.avandner.state import ENEMY


class Order(Action, frozen=True):
    order: tuple[str, ...]

    def __str__(self) -> str:
        return f"order {', '.join(self.order)}"


class ToCell(Action, frozen=True):
    """Any choice of a cell for a character. Its class names the verb."""

    who: str
    cell: Cell

    def __str__(self) -> str:
        return f"{self.who} {type(self).__name__.lower()} {self.cell}"


class Place(ToCell, frozen=True):
    """Places a character at the first Set (A4)."""


class Boost(ToCell, frozen=True):
    """A Boost Move (A9)."""


class Land(ToCell, frozen=True):
    """Leaves the centre for an in cell (A10)."""


class Thrust(ToCell, frozen=True):
    """A Jig Thrust (A19)."""


class Attack(Action, frozen=True):
    """A Single or Double Trigger, its weapons in the order that the character lists them."""

    who: str
    weapons: tuple[str, ...]
    foe: str = ENEMY
    """The part or escort that it is aimed at, if not the boss (A25)."""

    def __str__(self) -> str:
        text = f"{self.who} attack {' + '.join(self.weapons)}"
        return text if self.foe == ENEMY else f"{text} at {self.foe}"


class EndTurn(Action, frozen=True):
    who: str

    def __str__(self) -> str:
        return f"{self.who} end turn"


class Hold(Action, frozen=True):
    """Declines to make a Jig Thrust."""

    who: str

    def __str__(self) -> str:
        return f"{self.who} hold"


class Microsphere(Action, frozen=True):
    who: str
    spend: bool

    def __str__(self) -> str:
        return f"{self.who} {'spend' if self.spend else 'keep'} microsphere"


AnyAction = Order | Place | Boost | Land | Thrust | Attack | EndTurn | Hold | Microsphere
