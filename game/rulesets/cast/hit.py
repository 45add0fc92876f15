"""Accuracy against evasion, the boost dodge and the part rate (C14, C21-C25)."""

from game.engine.events import Modifier
from game.engine.memo import remembered
from game.rulesets.cast.kit import Kit, Rating, rating
from game.rulesets.cast.level import Arm
from game.rulesets.cast.state import UnitState

LOST_HEAD = -2
GUARD = 2
KEEN = 20


@remembered
def accuracy(kit: Kit, slot: Arm, distance: int, above: int, headless: bool) -> Rating:
    """A weapon's accuracy (C21). `above` is the height over the target; below 0 it counts as 0."""
    weapon, base = kit.weapons[slot], kit.ranked_accuracy(slot)
    amounts = (
        ("weapon", weapon.accuracy),
        ("rank", base - weapon.accuracy),
        ("falloff", -min(weapon.falloff * abs(distance - weapon.optimal), base)),
        ("height", max(above, 0)),
        *kit.aids("accuracy", slot),
        ("lost-head", LOST_HEAD * headless),
    )
    total = sum(amount for _source, amount in amounts)
    return rating("accuracy", *amounts, ("floor", max(-total, 0)))


def aim(kit: Kit, slot: Arm, distance: int, above: int, headless: bool) -> Rating | None:
    """The accuracy that an evasion check is made against. None if it cannot be evaded (C41)."""
    return None if slot in kit.unerring else accuracy(kit, slot, distance, above, headless)


@remembered
def evasion(kit: Kit, movement: int, above: int, guarding: bool) -> Rating | None:
    """A unit's evasion (C22), or None for a rank that cannot evade."""
    if kit.evades == "never":
        return None
    amounts = [("movement", movement)]
    if kit.evades == "fully":
        amounts = [("core", kit.base_evasion), *amounts, ("height", max(above, 0))]
        amounts += [*kit.aids("evasion"), ("guard", GUARD * guarding)]
    total = sum(amount for _source, amount in amounts)
    held = ("cap", min(kit.evasion_cap - total, 0)), ("floor", max(-total, 0))
    return rating("evasion", *amounts, *held)


def evasion_of(kit: Kit, unit: UnitState, attacker_altitude: int) -> Rating | None:
    if unit.exposed:
        return None
    found = evasion(kit, unit.movement, unit.altitude - attacker_altitude, unit.guarding)
    return with_dodge(found, unit.dodge) if unit.dodge and found else found


def with_dodge(evasion: Rating, roll: int) -> Rating:
    die = Modifier("boost-dodge", "evasion", roll)
    return Rating(evasion.total + roll, (*evasion.modifiers, die))


def hits(accuracy: Rating | None, evasion: Rating | None, dodge_roll: int = 0) -> bool:
    """Whether a shot hits (C24). None stands for a laser, or for a unit that cannot evade."""
    return accuracy is None or evasion is None or evasion.total + dodge_roll <= accuracy.total


def dodge_cost(kit: Kit) -> int:
    return 2 * kit.boost_cost


def can_dodge(kit: Kit, unit: UnitState) -> bool:
    """Whether the unit may boost dodge now, and can pay for it (C23)."""
    free = kit.evades == "fully" and not (unit.exposed or unit.dodge)
    return free and 0 < dodge_cost(kit) <= unit.energy


@remembered
def part_rate(kit: Kit, slot: Arm, keen: bool) -> Rating:
    """The percentage chance that the attacker chooses the part that is hit (C25)."""
    own = ("weapon", kit.weapons[slot].part_rate)
    amounts = (own, *kit.aids("part_rate", slot), ("perception", KEEN * keen))
    tie = kit.rules.part_tie_to_defender and sum(amount for _source, amount in amounts) > 0
    return rating("part-rate", *amounts, ("tie", -tie))
