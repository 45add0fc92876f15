"""`python -m tools.benchmarks.awkward` sets each bot on a helpless truck, over awkward ground.

A level is kept if a plain search of every move finds a place from which the truck can be hit.
"""

from collections.abc import Iterator
from itertools import count, islice
from typing import Annotated

import typer
from msgspec.structs import replace

import game
from game.bots import new_bot
from game.bots.playout import final_outcome
from game.campaign.catalogue import cast_catalogue
from game.content.levels import require_typed_level
from game.engine.dice import SeededDice
from game.engine.schema import Level
from game.rulesets.cast import forecast, routes, turns, unit_action
from game.rulesets.cast.actions import Attack, Lock, Zone
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.state import Step, UnitState

MOST_TURNS = 10
"""The truck must be reachable within this many of the level's 30 turns."""


def _level(seed: int) -> Level:
    """Walls, pits, stairs and plateaus. Every other truck can drive."""
    dice, ground = SeededDice.from_seed(seed, "awkward"), list[int]()
    width = 15 + dice.roll(15)
    while len(ground) < width:
        last = ground[-1] if ground else 0
        height = (0, dice.roll(6) - 1, last + 1, last - 1)[dice.roll(4) - 1]
        ground += [min(max(height, 0), 5)] * dice.roll(4)
    machines = [each.id for each in cast_catalogue().machines if each.core]
    ends = [dice.roll(4), width + 1 - dice.roll(4)][:: dice.roll(2) * 2 - 3]
    truck = {"base": "supply-truck"} | ({"hull": {"move": 0}} if seed % 2 else {})
    units = [
        {"id": "hunter", "side": "player", "cell": ends[0], "machine": machines[seed // 2 % 8]},
        {"id": "truck", "side": "enemy", "cell": ends[1], "machine": truck},
    ]
    typed = {"ruleset": "cast", "name": f"Awkward {seed}", "ground": ground[:width], "units": units}
    return require_typed_level("an awkward level", typed | {"width": width})


def _can_hit(battle: CastBattle, hunter: UnitState) -> bool:
    state = battle.state.clone()
    state.units["hunter"], state.agenda = hunter.clone(), [Step("action", "hunter")]
    there = CastBattle(battle.level, state, battle.dice)
    return any(
        any(victim.plain.hit for victim in forecast.zone(there, action).victims.values())
        if isinstance(action, Zone)
        else isinstance(action, Attack | Lock) and forecast.attack(there, action).strike.plain.hit
        for action in unit_action.declarations(there.setup, there.state, "hunter")
        if getattr(action, "slot", "") != "bare-hands" and there.step == Step("action", "hunter")
    )


def _can_be_reached(level: Level) -> bool:
    battle = CastBattle.unopened(level, SeededDice(0))  # type: ignore[arg-type]
    lane, kit = battle.setup.lane, battle.setup.kits["hunter"]
    latest, most_energy = [battle.state.units["hunter"]], dict[object, int]()
    for _turn in range(MOST_TURNS):
        before, latest = latest, []
        for unit in before:
            for route in routes.routes_of(lane, kit, unit):
                end, left = route.end, unit.energy - route.cost
                if left > most_energy.get(end, -1):
                    most_energy[end] = left
                    there = replace(unit, cell=end.cell, altitude=end.altitude, energy=left)
                    if _can_hit(battle, replace(there, hovered=True)):
                        return True
                    turns.recover(kit, there, [])
                    latest.append(there)
    return False


def awkward_levels() -> Iterator[Level]:
    return filter(_can_be_reached, map(_level, count()))


def wins(level: Level, bot: str) -> bool:
    names = {"player": bot, "enemy": "greedy"}
    choosers = {side: new_bot(name, "cast", 1).choose for side, name in names.items()}
    return final_outcome(game.start_battle(level, 1), choosers) == "player"  # type: ignore[arg-type]


def main(levels: Annotated[int, typer.Option("-n", min=1, help="Levels to play.")] = 200) -> None:
    """Count the levels that each bot wins, and name those that it does not."""
    failed: dict[str, list[str]] = {"greedy": [], "search": []}
    for level in islice(awkward_levels(), levels):
        for bot, names in failed.items():
            names += [str(level.name)] * (not wins(level, bot))
    for bot, names in failed.items():
        print(f"{bot} wins {levels - len(names)} of {levels}", *names, sep="; ")


if __name__ == "__main__":
    typer.run(main)
