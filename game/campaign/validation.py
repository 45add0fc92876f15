"""Faults in a campaign that no single field shows."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.campaign.games import game_of
from game.campaign.graph import follows
from game.campaign.schema import Campaign, Route
from game.content.pictures import picture_problems, pixel_problems, used_by
from game.engine.errors import FieldPath, Problem
from game.engine.language import _
from game.engine.schema import MOST_PICTURES, Named, not_among, repeated_ids
from game.engine.story.checks import flags_set_by
from game.engine.story.level import MOST_FLAGS
from game.engine.talk import Line


def campaign_problems(campaign: Campaign) -> Iterator[Problem]:
    yield from game_of(campaign).problems(campaign)
    yield from _picture_problems(campaign)
    yield from _graph_problems(campaign)
    if not campaign.missions:
        return
    speakers = list(campaign.speakers())
    for path, lines in scenes_of(campaign):
        for n, line in enumerate(lines):
            if line.unit is not None:
                yield from not_among((*path, n, "unit"), line.unit, speakers)


def routes_of(campaign: Campaign) -> Iterator[tuple[FieldPath, Route]]:
    for n, mission in enumerate(campaign.missions):
        yield from ((("missions", n, "routes", m), r) for m, r in enumerate(mission.routes))


def scenes_of(campaign: Campaign) -> Iterator[tuple[FieldPath, tuple[Line, ...]]]:
    yield ("opening",), campaign.opening
    yield from ((("missions", n, "talk"), m.talk) for n, m in enumerate(campaign.missions))
    yield from (((*path, "talk"), route.talk) for path, route in routes_of(campaign))
    yield from ((("endings", n, "talk"), e.talk) for n, e in enumerate(campaign.endings))


def _graph_problems(campaign: Campaign) -> Iterator[Problem]:
    named = [(("missions", n), Named(id=m.id)) for n, m in enumerate(campaign.missions) if m.id]
    endings = [(("endings", n), each) for n, each in enumerate(campaign.endings)]
    yield from repeated_ids([*named, *endings])
    missions = [each.id for _path, each in named]
    yield from _list_problems(("start",), campaign.start, missions)
    flags: set[str] = set()
    for path, route in routes_of(campaign):
        flags.update(route.sets)
        known = [*missions, *(each.id for each in campaign.endings)]
        yield from _list_problems((*path, "to"), route.to, known)
        if len(route.to) > 1 and any(map(campaign.ending_named, route.to)):
            yield Problem((*path, "to"), _("an ending is not picked; give it a route of its own"))
        elif route.after == "lost" and not follows(campaign, route, won=False):
            yield Problem((*path, "to"), _("a loss cannot lead to an ending for winning"))
    for mission in campaign.missions:
        flags.update(mission.level.flags, flags_set_by(mission.level.triggers))
    if len(flags) > MOST_FLAGS:
        message = _("together they set more than {limit} flags; use fewer")
        yield Problem(("missions",), message.format(limit=MOST_FLAGS))


def _list_problems(path: FieldPath, names: tuple[str, ...], known: list[str]) -> Iterator[Problem]:
    for n, name in enumerate(names):
        if not known:
            yield Problem((*path, n), _("no mission has an id; give this one to a mission"))
        elif name in names[:n]:
            yield Problem((*path, n), _("'{id}' is listed twice").format(id=name))
        else:
            yield from not_among((*path, n), name, known)


def _picture_problems(campaign: Campaign) -> Iterator[Problem]:
    yield from picture_problems(campaign, campaign.pictures)
    if len(campaign.pictures) > MOST_PICTURES:
        message = _("it is past the limit of {limit} pictures")
        yield Problem(("pictures",), message.format(limit=MOST_PICTURES))
    pilots = replace(campaign, missions=(), opening=(), endings=())
    for n, mission in enumerate(campaign.missions):
        if mission.level.pictures:
            message = _("a campaign holds its levels' pictures; list them under its own")
            yield Problem(("missions", n, "level", "pictures"), message)
        if campaign.pictures:
            shown = used_by((mission, pilots), campaign.pictures)
            yield from (each.under("missions", n, "level") for each in pixel_problems(shown))
