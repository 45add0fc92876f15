"""A unit's fixed numbers, worked out from its parts, skills and rank (C30, C43-C48)."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from game.engine.events import Modifier
from game.engine.memo import Memo
from game.rulesets.cast.actions import EndAction, Purge, Select
from game.rulesets.cast.lane import halved
from game.rulesets.cast.level import (
    Arm,
    Auxiliary,
    Core,
    Machine,
    Part,
    Rank,
    Rules,
    Skill,
    Slot,
    Unit,
    Weapon,
)

BARE_HANDS = Weapon(id="bare-hands", kind="special", damage=5, accuracy=6)
HANGAR_WEIGHT = 200
HANGAR_OF: dict[Arm, Slot] = {"left-hand": "left-hangar", "right-hand": "right-hangar"}
ARM_OF: dict[Arm, Part] = {
    "left-hand": "left-arm",
    "left-hangar": "left-arm",
    "right-hand": "right-arm",
    "right-hangar": "right-arm",
}

Evades = Literal["never", "by-movement", "fully"]


class Rating(NamedTuple):
    """A number with the named amounts that add up to it."""

    total: int
    modifiers: tuple[Modifier, ...]


def rating(stat: str, *amounts: tuple[str, int]) -> Rating:
    modifiers = tuple(Modifier(source, stat, amount) for source, amount in amounts if amount)
    return Rating(sum(each.amount for each in modifiers), modifiers)


def prefixed(weapon: Weapon) -> Weapon:
    """C43: the weapon with its prefix worked into its numbers."""
    prefix = weapon.prefix
    if prefix is None:
        return weapon
    percent = 100 + prefix.damage_percent
    return replace(
        weapon,
        damage=weapon.damage * percent // 100,
        damage_table=tuple(damage * percent // 100 for damage in weapon.damage_table),
        accuracy=max(weapon.accuracy + prefix.accuracy, 0),
        range=max(weapon.range + prefix.range, 1),
        part_rate=min(max(weapon.part_rate + prefix.part_rate, 0), 100),
        energy=weapon.energy + prefix.energy,
        piercing=weapon.piercing or prefix.piercing,
        drain=weapon.drain + prefix.drain,
        impact=weapon.impact + prefix.impact,
        weight=max(weapon.weight + prefix.weight, 0),
        price=weapon.price + prefix.price,
    )


def load_of(machine: Machine) -> int:
    """The weight of everything that the core carries."""
    weapons = map(prefixed, machine.weapons().values())
    carried = (machine.generator, machine.booster, *machine.auxiliaries, *weapons)
    return sum(each.weight for each in carried if each)


def load_bands(core: Core) -> tuple[int, int]:
    """C30: the most load that counts as light, and the most that does not yet count as heavy."""
    return 60 * core.load // 100, 90 * core.load // 100


def load_bonus(machine: Machine) -> int:
    """C30: what a light or a heavy build adds to action speed and the evasion cap."""
    if machine.core is None:
        return 0
    load, (light, heavy) = load_of(machine), load_bands(machine.core)
    return 1 if load <= light else -1 if load > heavy else 0


def _rank_played(rank: Rank | None, rules: Rules) -> Rank | None:
    if rules.swap_recruit_and_trained and rank in ("trained", "recruit"):
        return "recruit" if rank == "trained" else "trained"
    return rank


def _weapon_played(weapon: Weapon, rules: Rules) -> Weapon:
    weapon = prefixed(weapon)
    if rules.spare_magazines and weapon.magazine:
        weapon = replace(weapon, magazines=weapon.magazines + 1)
    if rules.quick_reload and weapon.reload:
        weapon = replace(weapon, reload=weapon.reload - 1)
    return weapon


class Kit:
    """A unit's numbers while it is undamaged. Nothing here changes during a battle."""

    def __init__(self, unit: Unit, rules: Rules, memo: Memo | None = None) -> None:
        machine = unit.machine
        core, hull, booster = machine.core, machine.hull, machine.booster
        frame = core or hull
        assert frame is not None
        self.id, self.side, self.unit, self.rules = unit.id, unit.side, unit, rules
        self.memo = Memo() if memo is None else memo
        self.is_cast = core is not None
        self.build = core.kind if core else hull.body if hull else ""
        """The kind of its core, or the body of its hull."""
        self.rank = _rank_played(unit.rank, rules)
        self.weapons: dict[Arm, Weapon] = {
            slot: _weapon_played(weapon, rules) for slot, weapon in machine.weapons().items()
        }
        self.weapons["bare-hands"] = BARE_HANDS
        self.unerring = {
            slot
            for slot, each in self.weapons.items()
            if each.traits.unerring or (each.traits.locks and rules.missiles_always_hit)
        }
        """The slots of the weapons that cannot be evaded."""
        self.attacking = [slot for slot, each in self.weapons.items() if not each.traits.passive]
        """The slots of the weapons that make attacks of their own."""
        armed = [(slot, self.weapons[slot], self.weapons[slot].traits) for slot in self.attacking]
        self.reach = max(weapon.range for _slot, weapon, _traits in armed)
        """The longest range among them."""
        self.worth_trying = [
            [(slot, it, traits) for slot, it, traits in armed if traits.area or it.range >= cells]
            for cells in range(self.reach + 2)
        ]
        """By the nearest enemy's distance, up to `reach + 1`: those that might have a target."""
        self.has_linked = "linked" in self.weapons
        self.hands = [
            hand for hand, hangar in HANGAR_OF.items() if self.weapons.keys() & {hand, hangar}
        ]
        """The hands that start with a weapon, held or in the hangar."""
        self.purges = [Purge(unit.id, hand) for hand in self.hands]
        self.select, self.end_action = Select(unit.id), EndAction(unit.id)
        """These and the purges are on offer at most stops, so they are made once."""
        self.aid_by_source: dict[str, Skill | Auxiliary] = {f"skill:{s.id}": s for s in unit.skills}
        self.aid_by_source |= {f"auxiliary:{each.id}": each for each in machine.auxiliaries}

        armour = sum(each.armour for each in machine.auxiliaries)
        hp: dict[Part, int] = {"hull": hull.hp} if hull else {}
        if core:
            hp = {"head": core.head, "torso": core.torso}
            hp |= {"left-arm": core.arms, "right-arm": core.arms, "legs": core.legs}
        self.hp = {part: most + armour for part, most in hp.items()}

        self.output = self.capacity = 0
        if generator := machine.generator:
            self.output = max(generator.output + sum(a.output for a in machine.auxiliaries), 0)
            extra = sum(each.capacity for each in machine.auxiliaries)
            self.capacity = max(generator.capacity + extra, 0)

        self.move = frame.move
        self.boost_cost = self.boost_distance = self.climb = self.dodge = 0
        """These four are 0 without a booster."""
        if booster:
            lift = booster.lift + (core.lift if core else 0)
            self.boost_cost, self.boost_distance = booster.cost, booster.distance
            # The tiny amount keeps a product such as 10 × 0.3 from falling short of 3.
            self.climb = max(int(booster.cost * lift + 1e-9), 1)
            self.dodge = booster.dodge

        light = load_bonus(machine)
        self.speed = rating("speed", ("speed", frame.speed), ("load", light), *self.aids("speed"))
        self.base_evasion = core.evasion if core else 0
        self.evasion_cap = max(frame.evasion_cap + light, 0)
        self.evades = self._evades()
        self.can_guard = self.rank == "veteran" and self.build == "sov"

    def aids(self, stat: str, slot: Arm | None = None) -> list[tuple[str, int]]:
        """What each skill and auxiliary part adds to a stat, of that weapon if one is given."""
        kind = self.weapons[slot].kind if slot and slot != "bare-hands" else None
        return [
            (source, getattr(aid, stat))
            for source, aid in self.aid_by_source.items()
            if not (slot and isinstance(aid, Skill) and aid.classes and kind not in aid.classes)
        ]

    def ranked_accuracy(self, slot: Arm) -> int:
        """A weapon's base accuracy as the unit's rank changes it (C45, C48)."""
        base = self.weapons[slot].accuracy
        if self.rank == "trained":
            return halved(base)
        return base + halved(base) if self.rank == "veteran" else base

    def _evades(self) -> Evades:
        """How much of the evasion rules the unit's rank lets it use (C45-C48)."""
        if self.rank == "trained" or (self.rank == "recruit" and not self.is_cast):
            return "never"
        if self.rank == "recruit" or (self.rank == "seasoned" and self.build == "sov"):
            return "by-movement"
        return "fully"
