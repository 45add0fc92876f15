"""`boostline builds`: its options, all checked before any match is played, and its run."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.matches import BotName, Cluster, Jobs, Seed, Timeout, check_workers
from game.cli.options import levels_argument, note_shadowed
from game.cli.output import BAD_INPUT, INTERRUPTED, complain, escaped, say
from game.content.levels import LEVEL_NAMES, load_level
from game.engine.errors import BoostlineError
from game.engine.events import Side
from game.engine.schema import Level

if TYPE_CHECKING:
    from game.campaign.career import Career
    from tools.builds.search import Search
    from tools.matches.pool import Pool

_MOST_MATCHES = 1_000_000

Levels = Annotated[list[str] | None, levels_argument(metavar="LEVEL...", callback=None)]
Count = Annotated[
    int, typer.Option("-n", min=50, max=_MOST_MATCHES, help="Matches to search each level with.")
]
Confirm = Annotated[
    int, typer.Option(min=1, max=_MOST_MATCHES, help="Fresh matches of each reported build.")
]
Money = Annotated[
    int | None,
    typer.Option(min=0, help="The most that a CAST may cost.  [default: as the level's own]"),
]
Unit = Annotated[
    str | None, typer.Option(metavar="ID", help="The CAST unit to build for.  [default: the first]")
]
PartySize = Annotated[
    int | None, typer.Option(metavar="N", help="The size of an Avandner party.  [default: any]")
]
Campaign = Annotated[
    str | None, typer.Option(metavar="NAME", help="Search its missions, with its shop and money.")
]
Near = Annotated[
    int, typer.Option(min=0, max=100, help="Points below the best that count as near it.")
]


def builds(
    levels: Levels = None,
    count: Count = 2000,
    confirm: Confirm = 200,
    money: Money = None,
    unit: Unit = None,
    party: PartySize = None,
    campaign: Campaign = None,
    near: Near = 5,
    seed: Seed = 1,
    player: BotName = None,
    enemy: BotName = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    timeout: Timeout = 30,
    as_json: Annotated[bool, typer.Option("--json", help="Print an object a game.")] = False,
) -> None:
    """Search for the strongest machine or party, for builds that dominate, and for unused parts."""
    from game.content.offered import on_offer
    from game.rulesets import ruleset_of
    from tools.builds.choices import Limits
    from tools.builds.games import choices_for
    from tools.builds.search import Search
    from tools.builds.study import by_game
    from tools.matches.batch import Batch
    from tools.matches.bot_loading import bots_for
    from tools.matches.cluster import ClusterPool
    from tools.matches.pool import LocalPool

    check_workers(jobs, cluster, timeout)
    if bool(levels) == (campaign is not None):
        raise BoostlineError("give one or more levels, or else --campaign")
    asked: dict[Side, str | None] = {"player": player, "enemy": enemy}
    limits, searches = Limits(money, unit, party), list[Search]()
    for name, level, career in _levels(levels or []) if campaign is None else _missions(campaign):
        if any(each.name == name for each in searches):
            raise BoostlineError(f"{name} is given twice")
        choices = choices_for(name, level, limits, career)
        searches.append(
            Search(name, choices, Batch(level, bots_for(level, asked), count, seed, timeout))
        )
    for limit, value in limits._asdict().items():
        if value is not None and all(limit not in each.choices.reads for each in searches):
            raise BoostlineError(f"--{limit} is for another game than that of these levels")
    for fault in on_offer(ruleset_of(searches[0].batch.level)).faults:
        complain(f"a pack's parts are left out: {fault}")
    status = 0
    with ClusterPool(cluster.strip()) if cluster else LocalPool(jobs) as pool:
        for index, group in enumerate(by_game(searches).values()):
            if index and not as_json:
                say("")
            status = max(status, _run(group, pool, confirm, near / 100, as_json))
            if status == INTERRUPTED:
                break
    raise typer.Exit(status)


def _levels(names: Sequence[str]) -> Iterator[tuple[str, Level, "Career | None"]]:
    return ((name, load_level(note_shadowed(LEVEL_NAMES, name)), None) for name in names)


def _missions(name: str) -> Iterator[tuple[str, Level, "Career | None"]]:
    from game.campaign.files import CAMPAIGN_NAMES, load_campaign
    from game.campaign.paths import reference_careers, require_references

    campaign = load_campaign(CAMPAIGN_NAMES.file(note_shadowed(CAMPAIGN_NAMES, name)))
    require_references(name, campaign)
    for number, career in enumerate(reference_careers(campaign), 1):
        yield f"{number:02} {career.mission.id or ''}".strip(), career.level(), career


def _run(
    searches: Sequence["Search"], pool: "Pool", confirm: int, near: float, as_json: bool
) -> int:
    """Searches and reports the levels of one game, and returns the exit status."""
    from game.cli.build_reports import print_failures, print_json, print_leaders, print_study
    from game.cli.match_run import progress_bar
    from tools.builds.study import MOST_ALL_ROUNDERS, study
    from tools.builds.trials import Referee

    confirmed = confirm * (2 + MOST_ALL_ROUNDERS * (len(searches) > 1))
    bar = progress_bar()
    task = bar.add_task("", total=sum(each.batch.matches + confirmed for each in searches))
    referee = Referee(pool, lambda name: bar.update(task, description=escaped(name), advance=1))
    try:
        with bar:
            found = study(searches, referee, confirm, near)
    except KeyboardInterrupt:
        print_leaders(searches)
        complain("interrupted")
        return INTERRUPTED
    except BoostlineError:
        print_leaders(searches)
        raise
    (print_json if as_json else print_study)(found)
    print_failures(referee.failures)
    return BAD_INPUT if referee.failures else 0
