"""The ways through a campaign, for a player who follows its references. Balance uses them."""

from collections.abc import Iterable, Iterator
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


class Arrival(NamedTuple):
    """One way of coming to a mission."""

    career: Career
    """As the mission begins, with its references bought where they can be."""
    problems: list[Problem]
    """The references that could not be had."""


def paths(campaign: Campaign, most: int = MOST_PATHS, *, losses: bool = True) -> list[Path]:
    """The first `most` paths from the start to an ending, those of wins first.

    A loss makes a path of its own only where it leads elsewhere than a win, and no path flies a
    mission twice. Without `losses`, every mission is won.
    """
    return list(filter(None, search_paths(campaign, most, losses=losses)))


def search_paths(
    campaign: Campaign, most: int = MOST_PATHS, *, losses: bool = True
) -> Iterator[Path | None]:
    """Yields what `paths` lists, and None at each mission on the way, so a caller can pause."""
    visits = found = 0

    def onward(career: Career, steps: tuple[Step, ...]) -> Iterator[Path | None]:
        nonlocal visits, found
        if (ending := career.junction.ending) and found < most:
            found += 1
            yield Path(steps, ending)
        for mission in _untried(career):
            if visits >= _MOST_ARRIVALS or found >= most:
                return
            visits += 1
            ready = career.pick(mission).as_reference()[0]
            yield None
            for after in _results(ready):
                step = Step(mission, after.history[-1].won, ready, after.junction.route)
                if step.won or losses:
                    yield from onward(after, (*steps, step))

    return onward(begin_career(campaign), ())


def reference_careers(campaign: Campaign) -> list[Career]:
    """For each mission, a career about to fly it. Its `level()` is what balance is measured on.

    It has come by the first path on which the mission's references can be bought. One that cannot
    be reached is flown as if it were the first.
    """
    return [each.career for each in best_arrivals(campaign, search_arrivals(campaign))]


def reference_problems(campaign: Campaign) -> list[Problem]:
    """The references that a player could have on no path."""
    best = best_arrivals(campaign, search_arrivals(campaign))
    return [problem for each in best for problem in each.problems]


def require_references(source: object, campaign: Campaign) -> None:
    if problems := reference_problems(campaign):
        raise LevelError(source, problems)


def search_arrivals(campaign: Campaign) -> Iterator[Arrival]:
    """Yields different ways of coming to missions, until each has one with no problem."""
    seen: set[tuple[object, ...]] = set()
    wanted = set(range(len(campaign.missions)))

    def onward(career: Career) -> Iterator[Arrival]:
        for mission in _untried(career):
            if not wanted or len(seen) >= _MOST_ARRIVALS:
                return
            key = (
                mission,
                len(career.history),
                career.junction.flags,
                *career.budget().values(),
                career.holdings(),
            )
            if key in seen:
                continue
            seen.add(key)
            ready, problems = career.pick(mission).as_reference()
            if not problems:
                wanted.discard(mission)
            yield Arrival(ready, [each.under("missions", mission) for each in problems])
            for after in _results(ready):
                yield from onward(after)

    return onward(begin_career(campaign))


def best_arrivals(campaign: Campaign, arrivals: Iterable[Arrival]) -> list[Arrival]:
    """For each mission, the first arrival with no problem, or else the first of all."""
    best: dict[int, Arrival] = {}
    for each in arrivals:
        if best.setdefault(each.career.next, each).problems and not each.problems:
            best[each.career.next] = each
    first = begin_career(campaign)
    return [
        best.get(n) or Arrival(replace(first, picked=n).as_reference()[0], [])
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
