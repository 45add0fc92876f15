"""`python -m tools.benchmarks.career [CAMPAIGN]` measures each mission of a campaign."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Annotated

import typer
from msgspec.structs import replace

from game.campaign.career import Career
from game.campaign.difficulty import Difficulty
from game.campaign.files import load_campaign
from game.campaign.games import begin_career
from game.campaign.paths import Step, paths, reference_careers
from game.engine.errors import LevelError
from game.engine.odds import wilson_interval
from tools.matches.batch import Batch, Result, match_seed, result_of
from tools.matches.pool import LocalPool, Pool

_FORM = "{:18} {:>6} {:>13} {:>6} {:>6} {:>6}  {}"


def drawn_career(steps: Sequence[Step], random: Random) -> Career:
    """A new career about to fly the last step, which has picked its rewards by chance."""
    career = replace(begin_career(steps[0].career.campaign), id=f"{random.getrandbits(64):016x}")
    for step, following in pairwise(steps):
        career = career.pick(step.mission).as_reference()[0]
        account = replace(career.supposed(step.won), flags=following.career.history[-1].flags)
        career = career.settled(account).with_random_reward(random)
    return career.pick(steps[-1].mission).as_reference()[0]


def _fly(pool: Pool, careers: list[Career], count: int, player: str) -> list[Result]:
    """Plays `count` matches, which the careers take in turn, on the seeds of `boostline match`."""
    seeds = [match_seed(1, n) for n in range(count)]
    batches = [
        (Batch(each.level(), {**each.seats, "player": player}, count, 1), seeds[n :: len(careers)])
        for n, each in enumerate(careers)
    ]
    return [result_of(played) for _batch, played in pool.play_each(batches)]


def _row(name: str, results: list[Result], budget: str = "") -> str:
    count, turns = len(results), sum(each.rounds for each in results)
    wins = sum(each.outcome == "player" for each in results)
    return _FORM.format(
        name,
        f"{wins / count:.1%}",
        "{:.1%}-{:.1%}".format(*wilson_interval(wins, count)),
        f"{sum(each.outcome == 'draw' for each in results) / count:.1%}",
        f"{turns / count:.1f}",
        f"{sum(each.tally.quiet_rounds for each in results) / turns:.1%}",
        budget,
    ).rstrip()


def main(
    name: Annotated[
        str, typer.Argument(metavar="CAMPAIGN", help="A name or a file.")
    ] = "contracts",
    mission: Annotated[list[str] | None, typer.Option(help="The id of one to measure.")] = None,
    player: Annotated[str, typer.Option(help="The bot in the player's seat.")] = "greedy",
    difficulty: Difficulty = "normal",
    drawn: Annotated[
        bool, typer.Option("--drawn", help="Pick a path of wins and its rewards by chance.")
    ] = False,
    count: Annotated[int, typer.Option("-n", min=1, help="Matches of each mission.")] = 200,
    jobs: Annotated[int, typer.Option(min=1, help="Processes to play on.")] = 1,
) -> None:
    """Fly each mission with the pilots that the campaign's references give."""
    try:
        campaign = load_campaign(name)
    except LevelError as error:
        raise typer.BadParameter(str(error)) from None
    ids = [each.id or str(n) for n, each in enumerate(campaign.missions, 1)]
    if unknown := sorted(set(mission or ()) - set(ids)):
        raise typer.BadParameter(f"{name} has no mission {', '.join(unknown)}")
    won_paths = paths(campaign, losses=False) if drawn else []
    ways = [path.steps[: n + 1] for path in won_paths for n in range(len(path.steps))]
    random, together = Random(1), []
    headings = "won", "95% interval", "draws", "turns", "quiet", "the reference's budget"
    print(_FORM.format("mission", *headings))
    with LocalPool(jobs) as pool:
        for n, reference in enumerate(reference_careers(campaign)):
            if mission and ids[n] not in mission:
                continue
            careers = [reference]
            if here := [each for each in ways if each[-1].mission == n]:
                careers = [drawn_career(random.choice(here), random) for _match in range(count)]
            careers = [replace(each, difficulty=difficulty) for each in careers]
            together += (results := _fly(pool, careers, count, player))
            budget = ", ".join(f"{what} {value:,}" for what, value in reference.budget().items())
            print(_row(ids[n], results, budget), flush=True)
    print(_row("all", together))


if __name__ == "__main__":
    typer.run(main)
