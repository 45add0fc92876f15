"""What damage and EN are worth to CAST's bots, all in one unit: about one HP."""

from itertools import combinations

from game.engine.arithmetic import add_up
from game.engine.memo import remembered, remembered_up_to
from game.rulesets.cast import damage, hit, strikes, weapons
from game.rulesets.cast.kit import ARM_OF, Kit
from game.rulesets.cast.level import Arm, Part
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, UnitState

EN_PER_BLOW = 18
"""How much EN a bot would give for one ordinary blow."""
GOAL_IMPORTANCE = 3.0
SHIELD = 0.8
"""What a shield's durability is worth, beside HP."""
HELD_LOCK = 0.3
"""What a lock that is held is worth, beside one that is fired and hits."""

Hp = tuple[int, ...]
"""The HP of each part, in the order of `Kit.hp`."""
Dodging = tuple[int, float]
"""The faces of a boost dodge, 0 if there can be none, and its price."""
NO_DODGE: Dodging = (0, 0.0)


def importance(setup: Setup, who: str) -> float:
    """The weight of harm to a unit, which is higher for the one that the goal names."""
    return GOAL_IMPORTANCE if who == setup.level.goal.unit else 1.0


def weapons_left(kit: Kit, unit: UnitState) -> list[Arm]:
    """The weapons that a unit can attack with now or later. Bare hands are a last resort."""
    lost = ("gone", "arm-lost", "spent")
    left = [slot for slot in kit.attacking if weapons.hindrance(kit, unit, slot) not in lost]
    return [slot for slot in left if slot != "bare-hands"] or left


def mean_damage(kit: Kit, slot: Arm, sweep: bool = False) -> float:
    faces = strikes.damage_faces(kit, slot, sweep)
    return sum(faces) / len(faces)


@remembered
def usual_damage(kit: Kit) -> dict[Arm, float]:
    """The usual damage of one attack with each weapon, against no target in particular."""
    return {
        slot: mean_damage(kit, slot) * (3 if weapon.traits.all_parts else max(weapon.locks, 1))
        for slot, weapon in kit.weapons.items()
    }


@remembered_up_to(64)
def energy_price(setup: Setup) -> float:
    """The worth of one EN. It scales with the level's weapons, so any scale plays alike."""
    best = [max(usual_damage(kit).values()) for kit in setup.kits.values()]
    return add_up(best) / len(best) / EN_PER_BLOW


def energy_cost(price: float, kit: Kit, unit: UnitState, energy: int, cost: int) -> float:
    """What paying `cost` out of `energy` loses. EN that recovery would overflow is nearly free."""
    output, capacity = damage.generator(kit, unit)
    spare = energy + output - capacity
    return price * (cost - 0.9 * min(spare, cost) if spare > 0 else cost)


def dodging(price: float, kit: Kit, unit: UnitState) -> Dodging:
    if not hit.can_dodge(kit, unit):
        return NO_DODGE
    return kit.dodge, energy_cost(price, kit, unit, unit.energy, hit.dodge_cost(kit))


@remembered
def anatomy(kit: Kit) -> tuple[list[float], list[tuple[int, ...]]]:
    """Each part's worth while it is intact, and the least sets of parts whose loss is fatal."""
    usual, parts = usual_damage(kit), range(len(kit.hp))
    best = max(usual.values())
    uses = dict.fromkeys(kit.hp, 0.5 * best * kit.is_cast)
    for arm in uses.keys() & ARM_OF.values():
        held = [usual[slot] for slot in kit.weapons if ARM_OF.get(slot) == arm]
        uses[arm] = min(max(held, default=0.0), 0.8 * best)
    fatal: list[tuple[int, ...]] = []
    for lost in (each for count in parts for each in combinations(parts, count + 1)):
        wrecked = damage.wrecked({part: n not in lost for n, part in enumerate(kit.hp)})
        if wrecked and not any(set(each) <= set(lost) for each in fatal):
            fatal.append(lost)
    return list(uses.values()), fatal


@remembered_up_to(8192)
def machine_worth(kit: Kit, hp: Hp) -> float:
    """The worth of a machine with that HP. A wreck is worth 0."""
    uses, fatal = anatomy(kit)
    shortest_end = min([sum(map(hp.__getitem__, each)) for each in fatal])
    if not shortest_end:
        return 0.0
    alive = 0.3 * sum(kit.hp.values())
    if not kit.is_cast:
        return alive + hp[0]
    working = add_up([use for use, left in zip(uses, hp, strict=True) if left])
    return alive + 0.7 * sum(hp) + 0.6 * shortest_end + working


@remembered_up_to(8192)
def part_harms(kit: Kit, hp: Hp, amount: int) -> dict[Part, float]:
    """What it would cost a machine to take that much on each of its intact parts."""
    before = machine_worth(kit, hp)
    return {
        part: before - machine_worth(kit, (*hp[:n], max(hp[n] - amount, 0), *hp[n + 1 :]))
        for n, part in enumerate(kit.hp)
        if hp[n]
    }


@remembered_up_to(16384)
def _harm(kit: Kit, slot: Arm, blows: float, sweep: bool, keen: bool, victim: Kit, hp: Hp) -> float:
    amount = int(blows * mean_damage(kit, slot, sweep))
    named = dict(zip(victim.hp, hp, strict=True))
    unit = UnitState(cell=0, altitude=0, energy=0, hp=named, weapons={})
    if parts := damage.parts_struck(unit, kit.weapons[slot]):
        after = [max(left - amount, 0) if part in parts else left for part, left in named.items()]
        return machine_worth(victim, hp) - machine_worth(victim, tuple(after))
    harms = part_harms(victim, hp, amount).values()
    chosen = min(max(hit.part_rate(kit, slot, keen).total, 0), 100) / 100
    return chosen * max(harms) + (1 - chosen) * min(harms)


class Blows:
    """What one unit's hits are worth against another."""

    def __init__(self, setup: Setup, state: CastState, who: str, target: str) -> None:
        self._setup, self._kit, self._keen = setup, setup.kits[who], state.units[who].keen
        self._victim, self._unit = setup.kits[target], state.units[target]
        self._hp, self._weight = tuple(self._unit.hp.values()), importance(setup, target)
        self._shielded = any(held.durability for held in self._unit.weapons.values())
        self._known: dict[tuple[Arm, float, bool], float] = {}

    def worth(self, slot: Arm, blows: float = 1, sweep: bool = False) -> float:
        if (known := self._known.get((slot, blows, sweep))) is not None:
            return known
        kit, unit, weapon = self._kit, self._unit, self._kit.weapons[slot]
        if self._shielded and (shield := damage.shield_against(self._victim, unit, weapon)):
            dealt = blows * mean_damage(kit, slot, sweep)
            worth = SHIELD * min(dealt, unit.weapons[shield].durability)
        else:
            worth = _harm(kit, slot, blows, sweep, self._keen, self._victim, self._hp)
        if weapon.drain:
            worth += min(weapon.drain, unit.energy) * energy_price(self._setup)
        self._known[slot, blows, sweep] = worth = worth * self._weight
        return worth


def expected_loss(worth: float, escapes: float, dodge: Dodging) -> float:
    """What a hit costs a target that dodges if it pays to, and then `escapes` by that chance."""
    saved = worth * escapes - dodge[1]
    return worth - saved if saved > 0 and dodge[0] else worth
