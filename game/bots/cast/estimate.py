"""Estimates the chance of winning as a race, by what each side can bear and deal."""

from math import inf
from typing import NamedTuple

from game.bots.cast.worth import (
    HELD_LOCK,
    SHIELD,
    energy_price,
    machine_worth,
    usual_damage,
    weapons_left,
)
from game.engine.arithmetic import add_up, odds_to_chance
from game.engine.events import Side
from game.engine.memo import remembered
from game.rulesets.cast import forecast, mission
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.level import Arm, Part

# These were fitted to the results of greedy's matches. docs/bots.md has the method.
PACE = 0.55
"""The share of a unit's usual blow that lands in a turn."""
SECOND_WEAPON = 0.5
POWER_WITHOUT: dict[Part, float] = {"head": 0.85, "torso": 0.8, "legs": 0.55}
CARRIED = 1.25
"""The EN that a point carried into the next dice battle is worth."""
CLOSING = 0.4
"""The share of the turns that it takes to get in range which are lost to the fight."""


class Force(NamedTuple):
    """One unit, in the units of `worth`."""

    who: str
    life: float
    power: float
    """The harm that it deals in a turn."""
    cell: int
    reach: int
    speed: float


@remembered
def _arms(kit: Kit, armed: tuple[Arm, ...], intact: tuple[Part, ...]) -> tuple[float, int, float]:
    """A unit's harm in a turn, the range of its main weapon, and its cells a turn."""
    usual = usual_damage(kit)
    main, *others = sorted(armed, key=usual.__getitem__, reverse=True)
    power = (
        usual[main] + SECOND_WEAPON * (usual[others[0]] if others else 0) + usual.get("linked", 0)
    )
    for part in kit.hp:
        if part not in intact:
            power *= POWER_WITHOUT.get(part, 1.0)
    boosted = kit.boost_distance * kit.output / kit.boost_cost if kit.boost_cost else 0
    mobile = "legs" in intact or not kit.is_cast
    return PACE * power + 1, kit.weapons[main].range, mobile * max(kit.move, boosted) + 0.5


def _forces(battle: CastBattle, side: Side) -> list[Force]:
    """The units that are fighting or due."""
    setup, price, found = battle.setup, energy_price(battle.setup), []
    for who in setup.sides[side]:
        if mission.wiped_out(setup, battle.state, (who,)):
            continue
        kit, unit = setup.kits[who], battle.state.units[who]
        power, reach, speed = _arms(kit, tuple(weapons_left(kit, unit)), unit.intact())
        life = machine_worth(kit, tuple(unit.hp.values()))
        life += price * (unit.energy + CARRIED * unit.bonus)
        for slot, held in unit.weapons.items():
            if held.status != "gone":
                life += SHIELD * held.durability + HELD_LOCK * held.locks * kit.weapons[slot].damage
        found.append(Force(who, life, power, unit.cell, reach, speed))
    return found


def _turns_to_close(attackers: list[Force], target: Force) -> float:
    gaps = [max(abs(each.cell - target.cell) - each.reach, 0) / each.speed for each in attackers]
    return CLOSING * min(min(gaps), 6)


def _toll(
    attackers: list[Force], defenders: list[Force], marked: str | None, turns: float
) -> tuple[float, float]:
    """The harm that the attackers take before they are through, and the turns that this takes.

    They are through once they have destroyed the `marked` unit or all of them, or after `turns`.
    """
    power = add_up([each.power for each in attackers])
    left = sorted(defenders, key=lambda each: each.life / each.power)
    fire, toll, time = add_up([each.power for each in left]), 0.0, 0.0
    prize = next((each for each in left if each.who == marked), None)
    for each in left:
        # Another unit is destroyed first only if its fire would cost more than that does.
        if prize and (each is prize or each.power * prize.life < (fire - each.power) * each.life):
            continue
        spent = min(each.life / power + _turns_to_close(attackers, each), turns - time)
        toll, time, fire = toll + fire * spent, time + spent, fire - each.power
    if prize:
        spent = min(prize.life / power + _turns_to_close(attackers, prize), turns - time)
        toll, time = toll + fire * spent, time + spent
    return toll, time


def _turns_to_goal(battle: CastBattle, players: list[Force]) -> float:
    """How long the goal takes with no enemy destroyed. 0 if it cannot be won that way."""
    setup, state = battle.setup, battle.state
    goal = mission.goal_of(battle.level, state)
    if goal.won_after:
        return forecast.turns_left(setup, state)
    runners = [each for each in players if goal.cells and each.who in mission.runners(setup, goal)]
    ways = [mission.gap_to(goal.cells, each.cell) / each.speed for each in runners]
    if not ways:
        return 0.0
    return (
        0.5 + (max(ways) if goal.kind == "escape" else min(ways)) + (goal.turns or 0) - state.held
    )


def chance(battle: CastBattle, side: Side) -> float:
    goal = mission.goal_of(battle.level, battle.state)
    players, enemies = _forces(battle, "player"), _forces(battle, "enemy")
    left, needed = forecast.turns_left(battle.setup, battle.state), _turns_to_goal(battle, players)
    if not players:
        return float(side == "enemy")
    wins, time, their_time = 1.0, needed, 0.0
    if enemies:
        toll, time = _toll(players, enemies, goal.unit, needed or inf)
        borne, their_time = _toll(enemies, players, goal.unit, inf)
        # Each toll is in the other side's units of time, so both are scaled by its fire.
        own, theirs = (add_up([each.power for each in force]) for force in (players, enemies))
        wins = odds_to_chance(borne * theirs / (toll * own))
    # A draw is no win for either side.
    if side == "enemy":
        return (1 - wins) * (1 if goal.won_after else odds_to_chance(2 * left / (their_time + 1)))
    return wins * (1 if goal.won_after else odds_to_chance(2 * left / ((needed or time) + 1)))
