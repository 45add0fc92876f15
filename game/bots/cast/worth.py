"""What damage and EN are worth to a bot on the lane, all in one unit: about one HP."""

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
GOAL_STAKE = 3.0

Hp = tuple[int, ...]
"""The HP of each part, in the order of `Kit.hp`."""


def stake(setup: Setup, who: str) -> float:
    """Harm to the marked or the protected unit counts for more."""
    return GOAL_STAKE if who == setup.level.goal.unit else 1.0


@remembered
def punch(kit: Kit, slot: Arm) -> float:
    """The usual damage of one attack with a weapon, against no target in particular."""
    weapon, faces = kit.weapons[slot], strikes.damage_faces(kit, slot)
    spread = 3 if weapon.traits.all_parts else max(weapon.locks, 1)
    return spread * sum(faces) / len(faces)


@remembered_up_to(64)
def energy_price(setup: Setup) -> float:
    """Of one EN. It follows the level's weapons, so that any scale of damage plays alike."""
    best = [max(punch(kit, slot) for slot in kit.weapons) for kit in setup.kits.values()]
    return add_up(best) / len(best) / EN_PER_BLOW


def spending(price: float, kit: Kit, unit: UnitState, energy: int, cost: int) -> float:
    """What paying `cost` out of `energy` loses. EN that recovery would overflow is nearly free."""
    output, capacity = damage.generator(kit, unit)
    spare = min(max(energy + output - capacity, 0), cost)
    return price * (cost - 0.9 * spare)


@remembered
def _uses(kit: Kit) -> tuple[float, ...]:
    """What each part does for a CAST, as a share of a blow."""
    best = max(punch(kit, slot) for slot in kit.weapons)
    uses = dict.fromkeys(kit.hp, 0.5 * best)
    for arm in ("left-arm", "right-arm"):
        held = [punch(kit, slot) for slot in kit.weapons if ARM_OF.get(slot) == arm]
        uses[arm] = min(max(held, default=0.0), 0.8 * best)
    return tuple(uses.values())


@remembered_up_to(50_000)
def condition(kit: Kit, hp: Hp) -> float:
    """How well a machine stands, from its parts' HP in order. A wreck is 0."""
    if damage.wrecked(dict(zip(kit.hp, hp, strict=True))):
        return 0.0
    alive = 0.3 * sum(kit.hp.values())
    if not kit.is_cast:
        return alive + hp[0]
    head, torso, *limbs = hp
    others = sorted((head, *limbs))
    shortest_end = min(torso + others[0], sum(others[:3]))
    working = add_up(use for use, left in zip(_uses(kit), hp, strict=True) if left)
    return alive + 0.7 * sum(hp) + 0.6 * shortest_end + working


def hp_after(kit: Kit, hp: Hp, parts: tuple[Part, ...], amount: int) -> Hp:
    named = zip(kit.hp, hp, strict=True)
    return tuple([max(left - amount, 0) if part in parts else left for part, left in named])


def part_harm(kit: Kit, hp: Hp, parts: tuple[Part, ...], amount: int) -> float:
    return condition(kit, hp) - condition(kit, hp_after(kit, hp, parts, amount))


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
    return worth * stake(setup, target)


def margin_of(accuracy: Rating | None, evasion: Rating | None) -> int:
    """Accuracy less evasion, or `SURE` where the rules make no evasion check."""
    return SURE if accuracy is None or evasion is None else accuracy.total - evasion.total


def loss(worth: float, margin: int, faces: int, dodge_price: float) -> float:
    """What a shot costs a target that dodges if it pays to.

    `margin` is accuracy less evasion, and `faces` is 0 if there can be no dodge.
    """
    if margin < 0:
        return 0.0
    return worth if margin >= faces else min(worth, worth * margin / faces + dodge_price)
