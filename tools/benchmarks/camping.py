"""`python -m tools.benchmarks.camping` measures whether a CAST level is won by standing still."""

from collections.abc import Iterable
from typing import Annotated

import typer

from game.bots.greedy import Greedy
from game.bots.playout import final_outcome
from game.campaign.files import load_campaign
from game.content.levels import load_level
from game.engine.dice import derive_seed
from game.rulesets import start_battle
from game.rulesets.cast.level import CastLevel
from tools.benchmarks.habits import Camper


def camps(level: CastLevel) -> list[int]:
    """The cells to stand in. To get to a place that must be reached is to play the mission."""
    finish = level.goal.cells if level.goal.kind in ("reach", "escape") else range(0)
    return [cell for cell in range(1, level.width + 1) if cell not in finish]


def wins_from(level: CastLevel, cell: int, seeds: Iterable[int]) -> int:
    """How many of those matches a player who stands in `cell` wins against greedy."""
    wins = 0
    for seed in seeds:
        player, enemy = Camper(derive_seed(seed, "own"), cell), Greedy(derive_seed(seed, "other"))
        battle = start_battle(level, seed)
        wins += final_outcome(battle, {"player": player.choose, "enemy": enemy.choose}) == "player"
    return wins


def best_camp(level: CastLevel, matches: int) -> int:
    """The cell that wins most. Each heat plays `matches` from each cell, and keeps a third."""
    wins, heat = dict.fromkeys(camps(level), 0), 0
    while len(wins) > 1:
        for cell in wins:
            first = (heat * level.width + cell) * matches
            wins[cell] += wins_from(level, cell, range(first, first + matches))
        kept = sorted(wins, key=lambda cell: -wins[cell])[: -(-len(wins) // 3)]
        wins, heat = {cell: wins[cell] for cell in kept}, heat + 1
    return next(iter(wins))


def main(
    levels: Annotated[list[str] | None, typer.Argument(help="[default: the campaign's]")] = None,
    count: Annotated[int, typer.Option("-n", min=1, help="Matches a cell in each heat.")] = 10,
    confirm: Annotated[int, typer.Option(min=1, help="Fresh matches from the best cell.")] = 200,
) -> None:
    """Find the cell of each level from which standing still wins most, and its win rate."""
    for name in levels or [str(each.id) for each in load_campaign("contracts").missions]:
        level = load_level(name)
        if not isinstance(level, CastLevel):
            raise typer.BadParameter(f"{name} is not a CAST level")
        cell = best_camp(level, count)
        fresh = (derive_seed(n, "fresh") for n in range(confirm))
        print(f"{name:18}cell {cell:<4}{wins_from(level, cell, fresh) / confirm:6.1%}", flush=True)


if __name__ == "__main__":
    typer.run(main)
