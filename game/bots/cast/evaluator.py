"""Values a damaged machine, for the search, by the fire that it will return before it falls.

That is itself a search, over every order in which the two sides could choose its parts.
"""

from itertools import product
from math import prod
from typing import NamedTuple

from game.bots.cast.worth import Hp, energy_price, hp_after, importance, machine_worth, usual_damage
from game.engine.arithmetic import add_up
from game.engine.memo import remembered_up_to
from game.rulesets.cast import damage, hit, strikes, weapons
from game.rulesets.cast.kit import ARM_OF, Kit
from game.rulesets.cast.level import Arm, Part
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, UnitState

POWER_WITHOUT: dict[Part, float] = {"head": 0.8, "torso": 0.75, "legs": 0.65}
"""The share of its fighting power that a CAST keeps without that part."""
ENDURANCE = 0.7
"""The weight of endurance against greedy's `machine_worth`, which reacts to every lost HP."""
SHIELD = 1.0
"""What a shield's durability is worth, beside HP."""
MOST_HITS = 5
"""The most blows counted to break the strongest part. Lighter blows are grouped together."""
MOST_BLOW_KINDS = 4


class BlowKind(NamedTuple):
    """One kind of blow that a machine has to fear."""

    damage: int
    rate: float
    """The chance that the attacker chooses the part."""
    lands: str
    """Where it lands: on `all` parts, on the `torso` while there is one, or on `any`."""


class _Endurance:
    """A CAST's fighting power, summed over the blows of one kind that it survives."""

    def __init__(self, powers: tuple[float, ...], rate: float, lands: str) -> None:
        self._powers = dict(zip(product((False, True), repeat=5), powers, strict=True))
        self._rate, self._lands = rate, lands
        self._known: dict[Hp, float] = {}

    def of(self, hits: Hp) -> float:
        """Returns the endurance of a machine whose parts can take `hits` more blows each."""
        found = self._known.get(hits)
        if found is None:
            found = self._powers[tuple(map(bool, hits))]
            if found:
                found += self._after_a_blow(hits)
            self._known[hits] = found
        return found

    def _after_a_blow(self, hits: Hp) -> float:
        if self._lands == "all":
            return self.of(tuple(max(left - 1, 0) for left in hits))
        open_parts = [1] if self._lands == "torso" and hits[1] else range(len(hits))
        ends = [self.of((*hits[:n], hits[n] - 1, *hits[n + 1 :])) for n in open_parts if hits[n]]
        return self._rate * min(ends) + (1 - self._rate) * max(ends)


@remembered_up_to(128)
def _endurance(_setup: Setup, powers: tuple[float, ...], rate: float, lands: str) -> _Endurance:
    return _Endurance(powers, rate, lands)


@remembered_up_to(256)
def _powers(kit: Kit, slots: tuple[Arm, ...]) -> tuple[float, ...]:
    """The fighting power with those weapons, for each set of intact parts. A wreck's is 0."""
    found = []
    for intact in product((False, True), repeat=5):
        hp = dict(zip(kit.hp, intact, strict=True))
        held = [usual_damage(kit, slot) for slot in slots if slot not in ARM_OF or hp[ARM_OF[slot]]]
        # It fires one weapon at a time, so each further one adds less.
        arms = add_up(each / 2**rank for rank, each in enumerate(sorted(held, reverse=True)))
        body = prod(POWER_WITHOUT.get(part, 1.0) for part in hp if not hp[part])
        found.append(0.0 if damage.wrecked(hp) else arms * body)
    return tuple(found)


def _weapons_left(kit: Kit, unit: UnitState) -> tuple[Arm, ...]:
    """Lists the weapons that a unit can fire now or later."""
    return tuple(
        slot
        for slot, weapon in kit.weapons.items()
        if not weapon.traits.blocks
        and weapons.hindrance(kit, unit, slot) not in ("gone", "arm-lost", "spent")
    )


class Evaluator:
    """Values machines and blows in units of about one HP. Make a new one for each decision."""

    def __init__(self, setup: Setup, state: CastState) -> None:
        self.setup, self.price = setup, energy_price(setup)
        self._state = state
        self._measures: dict[str, list[tuple[float, int, _Endurance]]] = {}
        self._worth: dict[tuple[str, Hp], float] = {}
        self._harm: dict[tuple[str, Hp, tuple[Part, ...], int, int], float] = {}

    def unit(self, state: CastState, who: str) -> float:
        unit = state.units[who]
        if unit.status == "destroyed":
            return 0.0
        shields = sum(held.durability for held in unit.weapons.values() if held.status != "gone")
        machine = self._machine(who, tuple(unit.hp.values()))
        return machine + SHIELD * shields * importance(self.setup, who)

    def wound(self, who: str, hp: Hp, parts: tuple[Part, ...], amount: int) -> float:
        """What it costs `who` to take that much on each of those parts."""
        after = hp_after(self.setup.kits[who], hp, parts, amount)
        return self._machine(who, hp) - self._machine(who, after)

    def harm(self, state: CastState, who: str, slot: Arm, target: str, share: float) -> float:
        """What a hit should cost its target. `share` counts missiles, or is a half for a sweep."""
        kit, unit = self.setup.kits[who], state.units[target]
        weapon, faces = kit.weapons[slot], strikes.damage_faces(kit, slot)
        amount = int(share * sum(faces) / len(faces))
        drained = self.price * min(weapon.drain, unit.energy)
        if shield := damage.shield_against(self.setup.kits[target], unit, weapon):
            lost = min(amount, unit.weapons[shield].durability)
            return drained + SHIELD * lost * importance(self.setup, target)
        hp, parts = tuple(unit.hp.values()), damage.parts_struck(unit, weapon)
        rate = min(max(hit.part_rate(kit, slot, state.units[who].keen).total, 0), 100)
        key = target, hp, parts, amount, rate
        if key not in self._harm:
            choices = [parts] if parts else [(part,) for part in unit.intact()]
            wounds = [self.wound(target, hp, each, amount) for each in choices]
            self._harm[key] = (rate * max(wounds) + (100 - rate) * min(wounds)) / 100
        return drained + self._harm[key]

    def _machine(self, who: str, hp: Hp) -> float:
        found = self._worth.get((who, hp))
        if found is None:
            found = machine_worth(self.setup.kits[who], hp)
            if measures := self._measures_of(who):
                lasting = add_up(
                    weight * each.of(_hits(hp, blow)) for weight, blow, each in measures
                )
                found += ENDURANCE * (lasting - found)
            found = self._worth[who, hp] = found * importance(self.setup, who)
        return found

    def _measures_of(self, who: str) -> list[tuple[float, int, _Endurance]]:
        """For each kind of blow: a weight that scales it to HP, its damage, and the endurance."""
        if who not in self._measures:
            kit, self._measures[who] = self.setup.kits[who], []
            if kit.is_cast:
                powers = _powers(kit, _weapons_left(kit, self._state.units[who]))
                kinds, whole = self._blow_kinds(who), tuple(kit.hp.values())
                for (blow, rate, lands), danger in kinds:
                    endurance = _endurance(self.setup, powers, rate, lands)
                    share = danger / add_up(each for _kind, each in kinds)
                    weight = share * machine_worth(kit, whole) / endurance.of(_hits(whole, blow))
                    self._measures[who].append((weight, blow, endurance))
        return self._measures[who]

    def _blow_kinds(self, who: str) -> list[tuple[BlowKind, float]]:
        """The most dangerous kinds of blow that the enemies can deal `who`, each with a weight."""
        least = -(-max(self.setup.kits[who].hp.values()) // MOST_HITS)
        danger: dict[BlowKind, float] = {}
        for enemy in self._state.active(self.setup.foes[who]):
            kit, unit = self.setup.kits[enemy], self._state.units[enemy]
            for slot in _weapons_left(kit, unit):
                weapon, faces = kit.weapons[slot], strikes.damage_faces(kit, slot)
                blow = max(sum(faces) // len(faces) * max(weapon.locks, 1), least)
                rate = min(max(hit.part_rate(kit, slot, unit.keen).total, 0), 100)
                lands = "torso" if weapon.traits.locks else "any"
                kind = BlowKind(blow, round(rate / 100, 1), lands)
                if weapon.traits.all_parts:
                    kind = BlowKind(blow, 0.0, "all")
                if usual := usual_damage(kit, slot):
                    danger[kind] = danger.get(kind, 0.0) + usual
        return sorted(danger.items(), key=lambda each: -each[1])[:MOST_BLOW_KINDS]


def _hits(hp: Hp, blow: int) -> Hp:
    return tuple([-(-left // blow) for left in hp])
