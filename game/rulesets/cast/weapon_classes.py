"""The classes of weapon, each a row of traits (C32-C42). No rule asks for a class by name."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from game.engine.language import N_

WeaponClass = Literal[
    "rifle",
    "handgun",
    "shotgun",
    "machine-gun",
    "sniper-rifle",
    "blade",
    "shield",
    "cannon",
    "grenade",
    "rocket",
    "missile",
    "railgun",
    "laser",
    "linked",
    "special",
]


@dataclass(frozen=True)
class Traits:
    name: str
    """The name of the class, untranslated."""
    mount: Literal["hands", "back", "either", "linked"] = "either"
    blocks: bool = False
    """It takes blows in place of its bearer."""
    joins: bool = False
    """It fires only along with another weapon."""
    unerring: bool = False
    """It cannot be evaded."""
    zones: Literal["none", "one", "several"] = "none"
    """With any, it is fired at cells and scatters, and needs no dice battle."""
    arcs: bool = False
    """The ground does not block it."""
    all_parts: bool = False
    """A hit lands on every part."""
    heavy: bool = False
    """Firing it on the move costs the unit its evasion."""
    locks: bool = False
    """It fires a missile for each lock, at the torso."""
    sweeps: bool = False
    """Its damage is rolled, and it can sweep every enemy in range."""
    melee: bool = False
    """It has no magazine."""

    @cached_property
    def passive(self) -> bool:
        """Whether it makes no attack of its own."""
        return self.blocks or self.joins

    @cached_property
    def area(self) -> bool:
        return self.zones != "none"

    def needed_fields(self) -> list[str]:
        """The fields that a weapon of this class must give a value."""
        needed = self._own_fields() | {"magazine": self.locks}
        return [name for name, is_needed in needed.items() if is_needed]

    def unused_fields(self) -> list[str]:
        """The fields that a weapon of this class must leave at their defaults."""
        optional = {
            "blast": self.area,
            "zones": self.zones == "several",
            "damage": not self.sweeps,
            "magazine": not self.melee,
        }
        return [name for name, is_used in (self._own_fields() | optional).items() if not is_used]

    def _own_fields(self) -> dict[str, bool]:
        """Each field that belongs to one trait, with whether this class has that trait."""
        return {
            "damage_table": self.sweeps,
            "durability": self.blocks,
            "scatter": self.area,
            "locks": self.locks,
        }


CLASSES: dict[WeaponClass, Traits] = {
    "rifle": Traits(N_("Rifle"), "hands"),
    "handgun": Traits(N_("Handgun"), "hands"),
    "shotgun": Traits(N_("Shotgun"), "hands", all_parts=True),
    "machine-gun": Traits(N_("Machine gun"), "hands", sweeps=True),
    "sniper-rifle": Traits(N_("Sniper rifle"), "hands"),
    "blade": Traits(N_("Blade"), "hands", melee=True),
    "shield": Traits(N_("Shield"), "hands", blocks=True),
    "cannon": Traits(N_("Cannon"), "back", heavy=True),
    "grenade": Traits(N_("Grenade"), zones="one", arcs=True, all_parts=True, heavy=True),
    "rocket": Traits(N_("Rocket"), zones="several", arcs=True, all_parts=True, heavy=True),
    "missile": Traits(N_("Missile"), arcs=True, locks=True),
    "railgun": Traits(N_("Railgun")),
    "laser": Traits(N_("Laser"), unerring=True),
    "linked": Traits(N_("Linked weapon"), "linked", joins=True),
    "special": Traits(N_("Special weapon")),
}
