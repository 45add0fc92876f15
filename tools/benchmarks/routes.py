"""`python -m tools.benchmarks.routes [CAMPAIGN]` measures every route of an Avandner campaign.

A route is a run of missions that are all won. Each is flown by the party that the rewards before it
have made: the campaign's references, or with `--drawn` whatever a career happens to be offered.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated

import typer
from msgspec.structs import replace

from game.campaign.avandner.career import AvandnerCareer
from game.campaign.avandner.rewards import Pick
from game.campaign.avandner.schema import AvandnerCampaign
from game.campaign.difficulty import Difficulty
from game.campaign.files import load_campaign
from game.engine.odds import wilson_interval
from game.engine.schema import Level
from tools.matches.batch import match_seed, play_match

Route = tuple[int, ...]


def _won(career: AvandnerCareer) -> AvandnerCareer:
    return career.settled(career.supposed(won=True))


def routes(career: AvandnerCareer) -> Iterator[Route]:
    """The missions of each way from here to an ending, by their places in the campaign's list."""
    if career.over:
        yield tuple(each.mission for each in career.history)
    for mission in career.junction.offered:
        yield from routes(_won(career.pick(mission)))


def arrival(career: AvandnerCareer, route: Route, random: Random | None = None) -> Level:
    """The level of the route's last mission. With `random`, any reward drawn goes to anyone."""
    if random:
        career = replace(career, id=f"{random.getrandbits(64):016x}")
    for mission in route[:-1]:
        career = _won(career.pick(mission))
        if random and (offered := list(career.on_offer)):
            who = random.randrange(len(career.party))
            career = career.take(Pick(reward=random.choice(offered), character=who))
        career = career.as_reference()[0]
    return career.pick(route[-1]).level()


def _rate(levels: Sequence[Level], bot: str) -> str:
    """Plays one match of each."""
    played = (play_match(each, {"player": bot}, match_seed(1, n)) for n, each in enumerate(levels))
    wins = sum(each.outcome == "player" for each in played)
    low, high = wilson_interval(wins, len(levels))
    return f"{wins / len(levels):6.1%} ({100 * low:.0f}-{100 * high:.0f})"


def main(
    campaign: Annotated[str, typer.Argument()] = "ferries",
    count: Annotated[int, typer.Option("-n", min=1, help="Matches for each row.")] = 200,
    player: str = "greedy",
    difficulty: Difficulty = "normal",
    drawn: Annotated[bool, typer.Option("--drawn", help="Pick rewards by chance.")] = False,
    mission: Annotated[list[str] | None, typer.Option(help="The id of one to measure.")] = None,
) -> None:
    """Print a win rate for each mission, and for each different party that can come to it."""
    loaded = load_campaign(campaign)
    if not isinstance(loaded, AvandnerCampaign):
        raise typer.BadParameter(f"{campaign} is not an Avandner campaign")
    names = [each.id or str(n) for n, each in enumerate(loaded.missions, 1)]
    if unknown := set(mission or ()) - set(names):
        raise typer.BadParameter(f"{campaign} has no mission {min(unknown)}")
    career = replace(AvandnerCareer.begin(loaded), difficulty=difficulty)
    every, random = list(routes(career)), Random(1)
    for n, name in enumerate(names):
        ways = list(dict.fromkeys(each[: each.index(n) + 1] for each in every if n in each))
        if not ways or (mission and name not in mission):
            continue
        if drawn:
            rows = [[arrival(career, random.choice(ways), random) for _match in range(count)]]
        else:
            rows = [[each] * count for each in dict.fromkeys(arrival(career, w) for w in ways)]
        for levels in rows:
            print(f"{name:14}{_rate(levels, player)}", flush=True)


if __name__ == "__main__":
    typer.run(main)
