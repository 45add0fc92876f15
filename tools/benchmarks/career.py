"""`python -m tools.benchmarks.career` measures each mission of a CAST campaign, and its money."""

from collections import defaultdict
from enum import StrEnum
from typing import Annotated, NamedTuple, cast

import typer
from msgspec.structs import replace

from game.campaign.cast.career import CastCareer
from game.campaign.cast.schema import CastCampaign
from game.campaign.difficulty import Difficulty
from game.campaign.files import load_campaign
from game.campaign.games import begin_career
from game.campaign.paths import paths, reference_careers
from game.engine.odds import wilson_interval
from tools.matches.batch import Batch, Result, result_of
from tools.matches.pool import LocalPool

_FORM = "{:18} {:>6} {:>13} {:>6} {:>6} {:>6} {:>17} {:>10}"
DifficultyName = StrEnum("DifficultyName", "easy normal hard")


class Purse(NamedTuple):
    """A pilot who has won every mission so far, in the garage before the next."""

    money: int
    new_stock: int
    """The price of all that has just come on sale."""


def purses(campaign: CastCampaign) -> dict[int, list[Purse]]:
    """For each mission, the first pilot's purse on every path of wins that leads to it."""
    found = defaultdict(list)
    for path in paths(campaign):
        career = cast(CastCareer, begin_career(campaign))
        seen = set(career.pilots[0].owned())
        for step in path.steps:
            pilot = career.pilots[0]
            new = set(pilot.on_sale()) - seen
            found[step.mission].append(Purse(pilot.money, sum(each.price for each in new)))
            if not step.won:
                break
            seen |= new
            career = cast(CastCareer, step.career.settled(step.career.supposed(won=True)))
    return found


def _row(name: str, results: list[Result], *money: str) -> str:
    count, turns = len(results), sum(each.rounds for each in results)
    wins = sum(each.outcome == "player" for each in results)
    return _FORM.format(
        name,
        f"{wins / count:.1%}",
        "{:.1%}-{:.1%}".format(*wilson_interval(wins, count)),
        f"{sum(each.outcome == 'draw' for each in results) / count:.1%}",
        f"{turns / count:.1f}",
        f"{sum(each.tally.quiet_rounds for each in results) / turns:.1%}",
        *money,
    )


def main(
    missions: Annotated[list[str] | None, typer.Argument(help="Ids. [default: all]")] = None,
    name: Annotated[str, typer.Option("--campaign", help="A name or a file.")] = "contracts",
    player: Annotated[str, typer.Option(help="The bot in the pilot's seat.")] = "greedy",
    difficulty: Annotated[DifficultyName, typer.Option()] = DifficultyName.normal,
    count: Annotated[int, typer.Option("-n", min=1, help="Matches of each mission.")] = 200,
    jobs: Annotated[int, typer.Option(min=1, help="Processes to play on.")] = 1,
) -> None:
    """Fly each mission with its reference pilot, on the seeds of `boostline match`."""
    campaign = load_campaign(name)
    if not isinstance(campaign, CastCampaign):
        raise typer.BadParameter(f"{name} is not a CAST campaign")
    ids = [each.id or str(n) for n, each in enumerate(campaign.missions, 1)]
    if unknown := sorted(set(missions or ()) - set(ids)):
        raise typer.BadParameter(f"{name} has no mission {', '.join(unknown)}")
    purses_before, together = purses(campaign), []
    headings = "won", "95% interval", "drawn", "turns", "quiet", "money in hand", "new stock"
    print(_FORM.format("mission", *headings))
    with LocalPool(jobs) as pool:
        for n, reference in enumerate(reference_careers(campaign)):
            if missions and ids[n] not in missions:
                continue
            career = replace(reference, difficulty=cast(Difficulty, difficulty.value))
            bots = {**career.seats, "player": player}
            results = list(map(result_of, pool.play(Batch(career.level(), bots, count, seed=1))))
            together += results
            held = purses_before.get(n, [Purse(0, 0)])
            money = f"{min(held).money:,}-{max(held).money:,}"
            stock = f"{min(each.new_stock for each in held):,}"
            print(_row(ids[n], results, money, stock), flush=True)
    print(_row("all", together, "", ""))


if __name__ == "__main__":
    typer.run(main)
