"""The garage's figures for a machine and its pilot, worked out by the rules of battle."""

from functools import lru_cache
from typing import NamedTuple

from game.rulesets.cast import hit
from game.rulesets.cast.kit import Kit, load_bands, load_bonus, load_of
from game.rulesets.cast.level import Machine, Rules, Skill, Slot, Unit


class Sheet(NamedTuple):
    kit: Kit
    hp: int
    """The HP of all five parts together."""
    load: int
    limit: int
    load_bonus: int
    light: int
    """The most load that counts as light."""
    heavy: int
    """The most load that does not yet count as heavy."""
    dodge_cost: int
    shot_cost: int
    """The EN that its costliest weapon needs."""

    def accuracy(self, slot: Slot | None) -> list[int] | None:
        """A weapon's accuracy at each distance from 1, at equal height. None if it needs none."""
        weapon = self.kit.weapons.get(slot) if slot else None
        if slot is None or weapon is None or weapon.traits.passive or weapon.traits.unerring:
            return None
        distances = range(1, weapon.range + 1)
        return [hit.accuracy(self.kit, slot, each, 0, False).total for each in distances]


@lru_cache(maxsize=128)
def sheet_of(machine: Machine, skills: tuple[Skill, ...] = ()) -> Sheet:
    """Works out the sheet of a CAST, which may be over its limits."""
    assert machine.core is not None
    kit = Kit(Unit(id="pilot", side="player", cell=1, skills=skills, machine=machine), Rules())
    light, heavy = load_bands(machine.core)
    return Sheet(
        kit,
        hp=sum(kit.hp.values()),
        load=load_of(machine),
        limit=machine.core.load,
        load_bonus=load_bonus(machine),
        light=light,
        heavy=heavy,
        dodge_cost=hit.dodge_cost(kit),
        shot_cost=max(weapon.energy for weapon in kit.weapons.values()),
    )
