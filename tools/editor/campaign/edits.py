"""What must follow from an edit to a campaign of either game."""

from collections.abc import Iterator
from itertools import count
from typing import Any, TypeVar

from game.campaign.schema import Campaign
from game.campaign.validation import routes_of, scenes_of
from game.engine.errors import FieldPath
from game.engine.story.checks import flags_set_by
from game.engine.story.references import references as named_in_level
from tools.editor.paths import get, put
from tools.editor.references import Reference

C = TypeVar("C", bound=Campaign)
MISSIONS: FieldPath = ("missions",)
ENDINGS: FieldPath = ("endings",)


def destinations(campaign: Campaign) -> Iterator[Reference]:
    """Yields each field that names a mission or an ending."""
    yield from (Reference(("start", n), (MISSIONS,)) for n in range(len(campaign.start)))
    for path, route in routes_of(campaign):
        yield from (Reference((*path, "to", n), (MISSIONS, ENDINGS)) for n in range(len(route.to)))


def speaker_fields(campaign: Campaign) -> list[FieldPath]:
    return [(*at, n, "unit") for at, lines in scenes_of(campaign) for n in range(len(lines))]


def with_mission_ids(campaign: C, repeats_too: bool = True) -> C:
    """Gives an id to each mission that has none, or that has an earlier one's."""
    ids = [each.id for each in campaign.missions]
    taken = {*ids, *(each.id for each in campaign.endings)}
    # A route may still hold the id of a mission that was deleted.
    taken.update(get(campaign, each.path) for each in destinations(campaign))
    free = (name for n in count(1) if (name := f"mission-{n}") not in taken)
    for n, held in enumerate(ids):
        if held is None or (repeats_too and held in ids[:n]):
            campaign = put(campaign, (*MISSIONS, n, "id"), next(free))
    return campaign


def flag_fields(campaign: Campaign) -> Iterator[FieldPath]:
    """Yields each field that names a flag, in the routes and in the levels."""
    for path, route in routes_of(campaign):
        for name in ("flags", "unless", "sets"):
            yield from ((*path, name, n) for n in range(len(getattr(route, name))))
    for n, mission in enumerate(campaign.missions):
        named = (each.path for each in named_in_level(mission.level) if each.referent == "flag")
        starting = (("flags", m) for m in range(len(mission.level.flags)))
        yield from ((*MISSIONS, n, "level", *at) for at in (*named, *starting))


def _times_set(campaign: Campaign, flag: str) -> int:
    levels = [each.level for each in campaign.missions]
    by_levels = sum(flag in {*each.flags, *flags_set_by(each.triggers)} for each in levels)
    return by_levels + sum(route.sets.count(flag) for _at, route in routes_of(campaign))


def with_value(level: Any, path: FieldPath, value: object) -> Any:
    """Sets a field. A flag that is renamed where alone it is set is renamed everywhere."""
    after, old = put(level, path, value), get(level, path)
    match path:
        case ("missions",):
            return with_mission_ids(after)
        case ("missions", _, "routes", _, "sets", _) if _times_set(level, old) == 1:
            for at in flag_fields(level):
                if get(level, at) == old:
                    after = put(after, at, value)
    return after
