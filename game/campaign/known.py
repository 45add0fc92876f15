"""A career as its players know it: nothing of the missions, talk and endings still to come.

What is left is a campaign in its own right, in which the same history leads to the same place, so
the screens and the garage's rules work on it unchanged. Each route that was taken is kept, and is
made to hold by a flag that stands for the author's own.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from game.campaign.career import Career, junction_of
from game.campaign.files import check_campaign
from game.campaign.games import game_of
from game.campaign.graph import Junction
from game.campaign.schema import Campaign, Mission, Route
from game.content.fields import MOST_PROBLEMS, without_problems
from game.content.pictures import used_by
from game.content.storage import Fields
from game.engine.errors import Problem

_ENDING = "end"


def _mission_id(mission: int) -> str:
    return f"mission-{mission + 1}"


def _flag(route: int | None) -> str:
    return "no-route" if route is None else f"route-{route + 1}"


def _junctions(career: Career) -> list[Junction]:
    """Where it stood at the start, and after each mission."""
    history = career.history
    return [junction_of(career.campaign, history[:n]) for n in range(len(history) + 1)]


def known_progress(career: Career) -> Fields:
    """The career's `table`, for its `known_campaign`."""
    after = zip(career.history, _junctions(career)[1:], strict=True)
    history = tuple(
        replace(account, flags=() if account.retried else (_flag(it.route),))
        for account, it in after
    )
    stakes = tuple(map(career.after_defeat, career.junction.offered))
    return replace(career, history=history, stakes=stakes).table()


def known_campaign(career: Career, launched: bool) -> Campaign:
    """`launched` adds the talk before the next mission."""
    whole, junctions = career.campaign, _junctions(career)
    offered = sorted({mission for each in junctions for mission in each.offered})
    missions = {n: _known_mission(career, junctions, n, launched) for n in offered}
    # A history names missions by their places, so the gaps are filled with one that is known.
    group, places = game_of(whole).group, range(min(offered[-1] + 2, len(whole.missions)))
    stand_in = replace(group.stand_in(career, list(missions.values())), id=None, routes=())
    ending, routed = junctions[-1].ending, junctions[-1].route is not None
    plain = ending.result if ending and not routed else None
    known = replace(
        group.known_campaign(whole),
        missions=tuple(missions.get(n, stand_in) for n in places),
        start=tuple(map(_mission_id, junctions[0].offered)),
        opening=() if career.history else whole.opening,
        endings=(replace(ending, id=_ENDING),) if ending and routed else (),
        ending=whole.ending if plain == "won" else "",
        defeat=whole.defeat if plain == "lost" else "",
    )
    return replace(known, pictures=used_by(known, whole.pictures))


def _known_mission(
    career: Career, junctions: Sequence[Junction], n: int, launched: bool
) -> Mission:
    campaign, history = career.campaign, career.history
    mission = game_of(campaign).group.known_mission(career, n)
    flights = [(it, junctions[at + 1]) for at, it in enumerate(history) if it.mission == n]
    taken = sorted({after.route for _account, after in flights if after.route is not None})

    def route(number: int) -> Route:
        real = mission.routes[number]
        places = (campaign.index_of(each) for each in real.to)
        to = tuple(_ENDING if each is None else _mission_id(each) for each in places)
        return Route(flags=(_flag(number),), to=to, talk=real.talk)

    # With no routes at all, it would lead to the next in the list.
    untaken = (Route(flags=("never",), to=(_mission_id(n),)),) if mission.routes else ()
    results = {account.won for account, _after in flights}
    return replace(
        mission,
        id=_mission_id(n),
        level=mission.level.with_flags(_flag(after.route) for _account, after in flights),
        routes=tuple(map(route, taken)) or untaken,
        talk=mission.talk if launched and n == career.next else (),
        success=mission.success if True in results else "",
        failure=mission.failure if False in results else "",
    )


def require_known_campaign(source: object, body: Fields) -> Campaign:
    """Checks it as a stranger's campaign, but for what hiding units does to its levels."""
    campaign, problems = check_campaign(body)
    if campaign and len(problems) < MOST_PROBLEMS:
        battle = game_of(campaign).ruleset.battle
        for n, mission in enumerate(campaign.missions):
            at = ("missions", n, "level")
            own = [Problem(each.path[3:], each.message) for each in problems if each.path[:3] == at]
            problems = [each for each in problems if each.path[:3] != at]
            problems += (it.under(*at) for it in battle.view_level_problems(mission.level, own))
    return without_problems(source, campaign, problems)
