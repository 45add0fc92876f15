"""How far a career has still to go, and how many defeats it can bear, where its routes tell."""

from game.campaign.career import Career
from game.campaign.graph import Junction, junction_after, links


def wins_to_go(career: Career) -> int | None:
    """The wins that lead from here to an ending. None if that differs from way to way."""
    campaign = career.campaign
    onward: dict[int | None, set[int | None]] = {}
    for source, route, target in links(campaign):
        if source is not None and _follows_a_win(career, source, route, target):
            onward.setdefault(source, set()).add(target if isinstance(target, int) else None)
    cleared = {each.mission for each in career.history if each.won}
    step: set[int | None] = set(career.junction.offered) or {None}
    for wins in range(len(campaign.missions) + 1):
        if None in step or not cleared.isdisjoint(step):
            return wins if step == {None} else None
        step = {target for each in step for target in onward.get(each, {None})}
    return None


def _follows_a_win(career: Career, source: int, route: int | None, target: object) -> bool:
    routes = career.campaign.missions[source].routes
    if route is not None:
        return routes[route].after != "lost"
    # The plain ending may be there for a loss alone.
    sure = any(each.after != "lost" and not (each.flags or each.unless) for each in routes)
    return target is not None or not sure


def defeats_to_spare(career: Career) -> int | None:
    """How often the missions on offer can be lost and flown again before the campaign ends.

    None if a loss leads elsewhere, or if there is no limit.
    """
    campaign, cleared = career.campaign, {each.mission for each in career.history if each.won}

    def spare(mission: int) -> int | None:
        junction, seen = career.junction, list[Junction]()
        while junction not in seen and mission in junction.offered:
            seen.append(junction)
            flags = tuple(sorted({*junction.flags, *campaign.missions[mission].level.flags}))
            junction = junction_after(campaign, mission, flags, cleared)
        return len(seen) - 1 if junction.ending else None

    counts = set(map(spare, career.junction.offered))
    return counts.pop() if len(counts) == 1 else None
