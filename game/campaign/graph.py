"""How a campaign's missions lead to one another."""

from collections.abc import Collection, Iterator
from itertools import combinations
from typing import Literal, NamedTuple

from game.campaign.schema import Campaign, Ending, Route
from game.engine.story.effects import SetFlag
from game.engine.talk import Line

AfterDefeat = Literal["goes-on", "offered-again", "may-end", "ends"]
"""What losing a mission does to the story. `may-end` hangs on what happens in the battle."""
_MOST_FLAGS_TRIED = 8


class Junction(NamedTuple):
    """Where a career stands between missions: before its next ones, or at an ending."""

    offered: tuple[int, ...]
    """The missions to pick from, by their places in the campaign's list."""
    ending: Ending | None
    flags: tuple[str, ...]
    talk: tuple[Line, ...] = ()
    route: int | None = None
    """Which of the last mission's routes led here, if any did."""


class Link(NamedTuple):
    source: int | None
    """A mission's place in the list, or None for the start."""
    route: int | None
    """None if no route of the author's makes it."""
    target: int | str | None
    """A mission's place, an ending's id, or None for the plain ending."""


def first_junction(campaign: Campaign) -> Junction:
    return Junction(missions_named(campaign, campaign.start) or (0,), None, (), campaign.opening)


def junction_after(
    campaign: Campaign, mission: int, flags: tuple[str, ...], cleared: Collection[int]
) -> Junction:
    """Where a mission leads. `cleared` holds the missions won, this one too if it was."""
    routes, won = campaign.missions[mission].routes, mission in cleared
    for r, route in enumerate(routes):
        holds = set(route.flags) <= set(flags) and set(route.unless).isdisjoint(flags)
        if not (holds and follows(campaign, route, won)):
            continue
        after = tuple(sorted({*flags, *route.sets}))
        if ending := campaign.ending_named(route.to[0]):
            return Junction((), ending, after, route.talk + ending.talk, r)
        if offered := tuple(n for n in missions_named(campaign, route.to) if n not in cleared):
            return Junction(offered, None, after, route.talk, r)
    if not routes:
        for later in range(mission + 1, len(campaign.missions)):
            if later not in cleared:
                return Junction((later,), None, flags)
    return Junction((), plain_ending(campaign, won), flags)


def after_defeat(
    campaign: Campaign, mission: int, flags: Collection[str], cleared: Collection[int]
) -> AfterDefeat:
    """Where a loss would lead, whichever flags the mission's triggers set or clear first."""
    flown = campaign.missions[mission]
    start = {*flags, *flown.level.flags}
    asked = {flag for route in flown.routes for flag in (*route.flags, *route.unless)}
    effects = (effect for trigger in flown.level.triggers for effect in trigger.effects)
    changes = {e.flag for e in effects if isinstance(e, SetFlag) and e.clear == (e.flag in start)}
    doubtful = sorted(asked & changes)
    if len(doubtful) > _MOST_FLAGS_TRIED:
        return "may-end"
    ways = [
        junction_after(campaign, mission, tuple(start.symmetric_difference(changed)), cleared)
        for count in range(len(doubtful) + 1)
        for changed in combinations(doubtful, count)
    ]
    if any(each.ending for each in ways):
        return "ends" if all(each.ending for each in ways) else "may-end"
    return "offered-again" if all(mission in each.offered for each in ways) else "goes-on"


def follows(campaign: Campaign, route: Route, won: bool) -> bool:
    """Whether a route can follow that result. None leads from a loss to an ending for winning."""
    if won:
        return route.after != "lost"
    endings = map(campaign.ending_named, route.to)
    return route.after != "won" and not any(each and each.result == "won" for each in endings)


def plain_ending(campaign: Campaign, won: bool) -> Ending:
    if won:
        return Ending(id="won", result="won", description=campaign.ending)
    return Ending(id="lost", result="lost", description=campaign.defeat)


def missions_named(campaign: Campaign, names: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(n for n in map(campaign.index_of, names) if n is not None)


def links(campaign: Campaign) -> Iterator[Link]:
    """Every arrow of the campaign's map. One to an unknown id is left out."""
    yield from (Link(None, None, n) for n in first_junction(campaign).offered)
    for n, mission in enumerate(campaign.missions):
        for r, route in enumerate(mission.routes):
            yield from (Link(n, r, each) for each in missions_named(campaign, route.to))
            yield from (Link(n, r, each) for each in route.to if campaign.ending_named(each))
        sure = [each for each in mission.routes if not (each.flags or each.unless)]
        if not mission.routes and n + 1 < len(campaign.missions):
            yield Link(n, None, n + 1)
        elif not all(any(follows(campaign, each, won) for each in sure) for won in (True, False)):
            yield Link(n, None, None)
