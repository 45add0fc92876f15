"""The ways through a campaign, for a player who follows its references. Balance uses them."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from game.campaign.career import Career
from game.campaign.games import begin_career
from game.campaign.schema import Campaign, Ending
from game.engine.errors import LevelError, Problem
from game.engine.story.checks import flags_set_by
from game.engine.story.effects import SetFlag

MOST_PATHS = 100
_MOST_ARRIVALS = 2000


class Step(NamedTuple):
    mission: int
    won: bool
    career: Career
    """As the mission begins, with its references bought where they can be."""
    route: int | None
    """Which of the mission's routes is taken, if any is."""


class Path(NamedTuple):
    steps: tuple[Step, ...]
    ending: Ending


def paths(campaign: Campaign, most: int = MOST_PATHS) -> list[Path]:
    """The first `most` paths from the start to an ending, those of wins first.

    A loss makes a path of its own only where it leads elsewhere than a win, and no path flies a
    mission twice.
    """
    arrivals = iter(range(_MOST_ARRIVALS))

    def onward(career: Career, steps: tuple[Step, ...]) -> Iterator[Path]:
        if ending := career.junction.ending:
            yield Path(steps, ending)
        for mission in _untried(career):
            if next(arrivals, None) is None:
                return
            ready = career.pick(mission).as_reference()[0]
            for after in _results(ready):
                step = Step(mission, after.history[-1].won, ready, after.junction.route)
                yield from onward(after, (*steps, step))

    return list(islice(onward(begin_career(campaign), ()), most))


def reference_careers(campaign: Campaign) -> list[Career]:
    """For each mission, a career about to fly it. Its `level()` is what balance is measured on.

    It has come by the first path on which the mission's references can be bought. One that cannot
    be reached is flown as if it were the first.
    """
    return [career for career, _problems in _arrivals(campaign)]


def reference_problems(campaign: Campaign) -> list[Problem]:
    """The references that a player could have on no path."""
    found = enumerate(_arrivals(campaign))
    return [each.under("missions", n) for n, (_career, problems) in found for each in problems]


def require_references(source: object, campaign: Campaign) -> None:
    if problems := reference_problems(campaign):
        raise LevelError(source, problems)


def _arrivals(campaign: Campaign) -> list[tuple[Career, list[Problem]]]:
    first = begin_career(campaign)
    best: dict[int, tuple[Career, list[Problem]]] = {}
    seen: set[tuple[object, ...]] = set()

    def visit(career: Career) -> None:
        for mission in _untried(career):
            key = (
                mission,
                len(career.history),
                career.junction.flags,
                *career.budget().values(),
                career.holdings(),
            )
            if key in seen or len(seen) >= _MOST_ARRIVALS:
                continue
            seen.add(key)
            ready, problems = career.pick(mission).as_reference()
            if mission not in best or (best[mission][1] and not problems):
                best[mission] = ready, problems
            if len(best) == len(campaign.missions) and not any(p for _c, p in best.values()):
                return
            for after in _results(ready):
                visit(after)

    visit(first)
    return [
        best.get(n) or (replace(first, picked=n).as_reference()[0], [])
        for n in range(len(campaign.missions))
    ]


def _untried(career: Career) -> list[int]:
    flown = {each.mission for each in career.history}
    return [each for each in career.junction.offered if each not in flown]


def _results(career: Career) -> list[Career]:
    """The career after its next mission, once for each place that the mission can lead to."""
    found: dict[object, Career] = {}
    for won in (True, False):
        for flags in _flag_sets(career):
            after = career.settled(replace(career.supposed(won), flags=tuple(sorted(flags))))
            found.setdefault((after.junction.offered, after.junction.ending), after)
    return list(found.values())


def _flag_sets(career: Career) -> Iterator[set[str]]:
    """The flags as they are, and as each route wants them, if triggers so far could see to it."""
    missions = [career.campaign.missions[each.mission] for each in career.history]
    triggers = [each for mission in (*missions, career.mission) for each in mission.level.triggers]
    effects = (effect for each in triggers for effect in each.effects)
    clearable = {each.flag for each in effects if isinstance(each, SetFlag) and each.clear}
    now = {*career.junction.flags, *career.mission.level.flags}
    settable = flags_set_by(triggers)
    yield now
    for route in career.mission.routes:
        if route.flags or route.unless:
            yield (now | (settable & set(route.flags))) - (clearable & set(route.unless))
            yield (now | (settable & set(route.unless))) - (clearable & set(route.flags))
