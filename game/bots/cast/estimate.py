"""Estimates the chance of winning as a race, by what each side can bear and deal."""

from math import inf

from game.bots.cast.forces import Force, forces
from game.engine.arithmetic import add_up, odds_to_chance
from game.engine.events import Side
from game.engine.story.conditions import Round
from game.engine.story.effects import Lose
from game.rulesets.cast import forecast, mission
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.triggers import InArea

CLOSING = 0.5
"""The share of the turns that it takes to get in range which are lost to the fight."""
LEAST_FIRE = 0.1
"""The turns of fire to expect even of a unit that is due after the fight should be over."""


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
    left = sorted(defenders, key=lambda each: (each.away, each.life / each.power))
    prize = next((each for each in left if each.who == marked), None)
    fire, time = add_up([each.power for each in left if not each.away]), 0.0
    falls: dict[str, float] = {}
    for each in left:
        # Another unit is destroyed first only if its fire would cost more than that does.
        if prize and (
            each is prize or each.away or each.power * prize.life < (fire - each.power) * each.life
        ):
            continue
        time = min(time + each.life / power + _turns_to_close(attackers, each), turns)
        falls[each.who], fire = time, fire - each.power
    if prize:
        time = min(time + prize.life / power + _turns_to_close(attackers, prize), turns)
    spans = [max(falls.get(each.who, time) - each.away, LEAST_FIRE) for each in left]
    return add_up([each.power * span for each, span in zip(left, spans, strict=True)]), time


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


def _turns_until_lost(battle: CastBattle, enemies: list[Force]) -> float:
    """How soon a trigger could lose the battle, by a turn that comes or an enemy that arrives."""
    found = [inf]
    for trigger in battle.level.triggers:
        if any(isinstance(effect, Lose) for effect in trigger.effects):
            match trigger.when:
                case [Round(negated=False, round=number)] if number > battle.round:
                    found.append(number - battle.round)
                case [InArea(negated=False) as area]:
                    found += [
                        mission.gap_to(range(area.first, area.last + 1), each.cell) / each.speed
                        for each in enemies
                        if each.who == area.unit or (not area.unit and area.side == "enemy")
                    ]
    return min(found)


def chance(battle: CastBattle, side: Side) -> float:
    goal = mission.goal_of(battle.level, battle.state)
    players, enemies = forces(battle)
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
        if (deadline := _turns_until_lost(battle, enemies)) < left and not goal.won_after:
            # In a hurry, it leaves alone whoever the goal does not name.
            wanted = [each for each in enemies if each.who == goal.unit] or enemies
            wins *= odds_to_chance(
                (deadline + 1) / ((needed or _toll(players, wanted, None, inf)[1]) + 1)
            )
    # A draw is no win for either side.
    if side == "enemy":
        return (1 - wins) * (1 if goal.won_after else odds_to_chance(2 * left / (their_time + 1)))
    return wins * (1 if goal.won_after else odds_to_chance(2 * left / ((needed or time) + 1)))
