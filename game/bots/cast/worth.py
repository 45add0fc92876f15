"""What damage and EN are worth to CAST's bots, all in one unit: about one HP."""

from game.engine.arithmetic import add_up
from game.engine.memo import remembered, remembered_up_to
from game.rulesets.cast import damage, hit, strikes
from game.rulesets.cast.kit import ARM_OF, Kit, Rating
from game.rulesets.cast.level import Arm, Part
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, UnitState

SURE = 999
"""The margin of a shot that nothing can evade."""
EN_PER_BLOW = 18
"""How much EN a bot would give for one ordinary blow."""
GOAL_IMPORTANCE = 3.0

Hp = tuple[int, ...]
"""The HP of each part, in the order of `Kit.hp`."""


def importance(setup: Setup, who: str) -> float:
    """The weight of harm to a unit, which is higher for the marked or the protected one."""
    return GOAL_IMPORTANCE if who == setup.level.goal.unit else 1.0


@remembered
def usual_damage(kit: Kit, slot: Arm) -> float:
    """The usual damage of one attack with a weapon, against no target in particular."""
    weapon, faces = kit.weapons[slot], strikes.damage_faces(kit, slot)
    spread = 3 if weapon.traits.all_parts else max(weapon.locks, 1)
    return spread * sum(faces) / len(faces)


@remembered_up_to(64)
def energy_price(setup: Setup) -> float:
    """The worth of one EN. It scales with the level's weapons, so any scale plays alike."""
    best = [max(usual_damage(kit, slot) for slot in kit.weapons) for kit in setup.kits.values()]
    return add_up(best) / len(best) / EN_PER_BLOW


def energy_cost(price: float, kit: Kit, unit: UnitState, energy: int, cost: int) -> float:
    """What paying `cost` out of `energy` loses. EN that recovery would overflow is nearly free."""
    output, capacity = damage.generator(kit, unit)
    spare = min(max(energy + output - capacity, 0), cost)
    return price * (cost - 0.9 * spare)


@remembered
def _part_worths(kit: Kit) -> tuple[float, ...]:
    """The worth of each of a CAST's parts while it is intact, apart from its HP."""
    best = max(usual_damage(kit, slot) for slot in kit.weapons)
    worths = dict.fromkeys(kit.hp, 0.5 * best)
    for arm in ("left-arm", "right-arm"):
        held = [usual_damage(kit, slot) for slot in kit.weapons if ARM_OF.get(slot) == arm]
        worths[arm] = min(max(held, default=0.0), 0.8 * best)
    return tuple(worths.values())


@remembered_up_to(50_000)
def machine_worth(kit: Kit, hp: Hp) -> float:
    """The worth of a machine with that HP. A wreck is worth 0."""
    if damage.wrecked(dict(zip(kit.hp, hp, strict=True))):
        return 0.0
    alive = 0.3 * sum(kit.hp.values())
    if not kit.is_cast:
        return alive + hp[0]
    head, torso, *limbs = hp
    others = sorted((head, *limbs))
    shortest_end = min(torso + others[0], sum(others[:3]))
    working = add_up(use for use, left in zip(_part_worths(kit), hp, strict=True) if left)
    return alive + 0.7 * sum(hp) + 0.6 * shortest_end + working


def hp_after(kit: Kit, hp: Hp, parts: tuple[Part, ...], amount: int) -> Hp:
    named = zip(kit.hp, hp, strict=True)
    return tuple([max(left - amount, 0) if part in parts else left for part, left in named])


def part_harm(kit: Kit, hp: Hp, parts: tuple[Part, ...], amount: int) -> float:
    return machine_worth(kit, hp) - machine_worth(kit, hp_after(kit, hp, parts, amount))


@remembered_up_to(50_000)
def _harm(kit: Kit, hp: Hp, parts: tuple[Part, ...], amount: int, rate: int) -> float:
    if parts:
        return part_harm(kit, hp, parts, amount)
    harms = [part_harm(kit, hp, (p,), amount) for p, n in zip(kit.hp, hp, strict=True) if n]
    chosen = min(max(rate, 0), 100) / 100
    return chosen * max(harms) + (1 - chosen) * min(harms)


def harm(
    setup: Setup, state: CastState, who: str, slot: Arm, target: str, share: float = 1
) -> float:
    """What a hit is worth. `share` is a count of missiles, or a half for a sweep."""
    kit, target_kit, unit = setup.kits[who], setup.kits[target], state.units[target]
    weapon, faces = kit.weapons[slot], strikes.damage_faces(kit, slot)
    amount = int(share * sum(faces) / len(faces))
    if shield := damage.shield_against(target_kit, unit, weapon):
        worth = 0.8 * min(amount, unit.weapons[shield].durability)
    else:
        rate = hit.part_rate(kit, slot, state.units[who].keen).total
        parts = damage.parts_struck(unit, weapon)
        worth = _harm(target_kit, tuple(unit.hp.values()), parts, amount, rate)
    if weapon.drain:
        worth += min(weapon.drain, unit.energy) * energy_price(setup)
    return worth * importance(setup, target)


def margin_of(accuracy: Rating | None, evasion: Rating | None) -> int:
    """Accuracy less evasion, or `SURE` where the rules make no evasion check."""
    return SURE if accuracy is None or evasion is None else accuracy.total - evasion.total


def expected_loss(worth: float, margin: int, faces: int, dodge_price: float) -> float:
    """What a shot costs a target that dodges if it pays to.

    `margin` is accuracy less evasion, and `faces` is 0 if there can be no dodge.
    """
    if margin < 0:
        return 0.0
    return worth if margin >= faces else min(worth, worth * margin / faces + dodge_price)
