"""Sums a unit up for the estimate: the damage that it can take, and deal in a turn."""

from typing import NamedTuple

from game.bots.cast import aim
from game.bots.cast.worth import (
    HELD_LOCK,
    SHIELD,
    Hp,
    anatomy,
    energy_price,
    mean_damage,
    weapons_left,
)
from game.engine.arithmetic import add_up
from game.engine.memo import remembered
from game.rulesets.cast import mission
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.level import Arm, Part

# The numbers in this file were fitted to the results of greedy's matches, as docs/bots.md tells.
POWER_WITHOUT: dict[Part, float] = {"head": 0.85, "torso": 0.8, "legs": 0.5}
CARRIED = 1.25
"""The EN that a point carried into the next dice battle is worth."""


class Force(NamedTuple):
    who: str
    life: float
    power: float
    cell: int
    reach: int
    """The range of its main weapon."""
    speed: float
    away: int
    """The turns until a reinforcement arrives. 0 for a unit on the field."""


def _firepower(kit: Kit, slot: Arm, target: Kit, crowd: int) -> float:
    weapon, escapes = kit.weapons[slot], aim.escape_table(kit, False, target)
    salvo, traits = max(weapon.locks, 1), weapon.traits
    damage = mean_damage(kit, slot) * salvo
    damage += mean_damage(kit, "linked") if "linked" in kit.weapons else 0
    damage *= 4 if traits.all_parts and target.is_cast else 1
    damage *= 1 + 0.5 * min(crowd - 1, 3) * traits.sweeps
    damage *= 0.7 if weapon.range < 3 else 1
    if traits.area:
        damage *= min((2 * weapon.blast + 1) / weapon.scatter, 1) * weapon.zones
    if weapon.magazine:
        damage *= weapon.magazine / (weapon.magazine + weapon.reload * salvo)
    # It is tried at and near its best distance, on a target that stands and on one that moves.
    moves = (0, target.evasion_cap * bool(target.move or target.boost_cost))
    tries = [escapes(slot, weapon.optimal + off, 0, (m, False)) for off in (0, 2) for m in moves]
    return damage * (0.1 + add_up([1 - 0.4 * each for each in tries if each is not None]) / 4)


@remembered
def _arms(
    kit: Kit, armed: tuple[Arm, ...], intact: tuple[Part, ...], foes: tuple[Kit, ...]
) -> tuple[float, int, int, float]:
    """A unit's power against those foes, its usual blow, its reach and its speed."""
    powers = {s: add_up([_firepower(kit, s, foe, len(foes)) for foe in foes]) for s in armed}
    main, *others = sorted(armed, key=powers.__getitem__, reverse=True)
    power = 0.45 * (powers[main] + 0.4 * (powers[others[0]] if others else 0)) / (len(foes) or 1)
    for part in kit.hp:
        power *= 1 if part in intact else POWER_WITHOUT.get(part, 1.0)
    boosted = kit.boost_distance * kit.output / kit.boost_cost if kit.boost_cost else 0
    speed = max(kit.move, boosted) if "legs" in intact or not kit.is_cast else 0
    return power + 1, max(int(mean_damage(kit, main)), 1), kit.weapons[main].range, speed + 0.5


@remembered
def _life(kit: Kit, hp: Hp, blow: int) -> float:
    """Mixes HP with whole blows, and the quickest end with the slowest, as the part roll does."""
    fatal, blows = anatomy(kit)[1], [-(-left // blow) for left in hp]
    least_hp, fewest, breaks = (
        min([sum(map(counts.__getitem__, each)) for each in fatal])
        for counts in (hp, blows, [int(left > 0) for left in hp])
    )
    most = sum([each - 1 for each in blows if each]) + breaks
    return 0.25 * sum(hp) + 0.3 * least_hp + 0.25 * blow * (fewest + most)


def forces(battle: CastBattle) -> list[list[Force]]:
    """For the players and then the enemy, the units that are fighting or due."""
    setup, state, price = battle.setup, battle.state, energy_price(battle.setup)
    kits = [
        tuple([setup.kits[who] for who in side if not mission.wiped_out(setup, state, (who,))])
        for side in (setup.sides["player"], setup.sides["enemy"])
    ]
    arms = [
        [
            _arms(kit, tuple(weapons_left(kit, unit)), unit.intact(), foes)
            for kit in own
            for unit in [state.units[kit.id]]
        ]
        for own, foes in (kits, kits[::-1])
    ]
    found: list[list[Force]] = [[], []]
    for n, own in enumerate(kits):
        feared = max(arms[1 - n])[1] if arms[1 - n] else 1
        for kit, (power, _blow, reach, speed) in zip(own, arms[n], strict=True):
            unit = state.units[kit.id]
            life = _life(kit, tuple(unit.hp.values()), feared)
            life += price * (unit.energy + CARRIED * unit.bonus)
            for slot, held in unit.weapons.items():
                if held.status != "gone":
                    locks = held.locks * kit.weapons[slot].damage
                    life += SHIELD * held.durability + HELD_LOCK * locks
            away = max((kit.unit.arrives or 0) - state.round, 0) * (unit.status == "waiting")
            found[n].append(Force(kit.id, life, power, unit.cell, reach, speed, away))
    return found
