"""A side's choices, with their text forms."""

from game.engine.events import Action
from game.rulesets.cast.level import Arm, Part


class UnitAction(Action, frozen=True):
    who: str


class Select(UnitAction, frozen=True):
    """Picks the unit that acts next (C7)."""

    def __str__(self) -> str:
        return f"select {self.who}"


class Walk(UnitAction, frozen=True):
    cell: int

    def __str__(self) -> str:
        return f"{self.who} walk {self.cell}"


class Boost(UnitAction, frozen=True):
    """One straight stretch of a boost move."""

    cell: int

    def __str__(self) -> str:
        return f"{self.who} boost {self.cell}"


class Climb(UnitAction, frozen=True):
    altitude: int

    def __str__(self) -> str:
        return f"{self.who} climb {self.altitude}"


Move = Walk | Boost | Climb


class Hover(UnitAction, frozen=True):
    """Pays EN to stay in the air this round. It does not end the unit's action."""

    def __str__(self) -> str:
        return f"{self.who} hover"


class Purge(UnitAction, frozen=True):
    """Drops what the hand `slot` holds, and draws the weapon in that hand's hangar (C31)."""

    slot: Arm

    def __str__(self) -> str:
        return f"{self.who} purge {self.slot}"


PREVIEWED = (Select, Walk, Boost, Climb, Hover, Purge)
"""The actions that roll no die and leave the unit's action open, so a preview can take them."""


class Attack(UnitAction, frozen=True):
    """Designates a target. A missile launcher fires the locks that it holds, and gains none."""

    slot: Arm
    target: str
    alone: bool = False
    """Whether the linked weapon is left out (C42)."""

    def __str__(self) -> str:
        return f"{self.who} attack {self.target} with {self.slot}{' alone' * self.alone}"


class Lock(UnitAction, frozen=True):
    """Gains missile locks, then fires or holds them. Locking bars the linked weapon (C39)."""

    slot: Arm
    target: str
    fire: bool

    def __str__(self) -> str:
        then = "fire" if self.fire else "hold"
        return f"{self.who} lock {self.target} with {self.slot} and {then}"


class Sweep(UnitAction, frozen=True):
    slot: Arm

    def __str__(self) -> str:
        return f"{self.who} sweep with {self.slot}"


class Zone(UnitAction, frozen=True):
    """Aims a grenade, or one of a rocket's zones, at the cells from `first` to `last`."""

    slot: Arm
    first: int
    last: int

    def __str__(self) -> str:
        return f"{self.who} zone {self.first}-{self.last} with {self.slot}"


class Guard(UnitAction, frozen=True):
    """A veteran sov gives up its attack for evasion (C48)."""

    def __str__(self) -> str:
        return f"{self.who} guard"


class EndAction(UnitAction, frozen=True):
    def __str__(self) -> str:
        return f"{self.who} end action"


Ending = Attack | Lock | Sweep | Zone | Guard | EndAction
"""An action that ends the unit's action."""


class Dodge(UnitAction, frozen=True):
    def __str__(self) -> str:
        return f"{self.who} dodge"


class NoDodge(UnitAction, frozen=True):
    def __str__(self) -> str:
        return f"{self.who} no dodge"


class ChoosePart(UnitAction, frozen=True):
    """Picks the part that is hit. `who` won the part roll, and may be attacker or defender."""

    part: Part

    def __str__(self) -> str:
        return f"{self.who} choose {self.part}"


class Counter(UnitAction, frozen=True):
    slot: Arm
    target: str
    alone: bool = False
    """Whether the linked weapon is left out (C42)."""

    def __str__(self) -> str:
        return f"{self.who} counter {self.target} with {self.slot}{' alone' * self.alone}"


class NoCounter(UnitAction, frozen=True):
    def __str__(self) -> str:
        return f"{self.who} no counter"
