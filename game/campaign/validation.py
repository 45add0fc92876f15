"""Faults in a campaign that no single field shows."""

from collections.abc import Iterator

from game.campaign.assembly import listed_wares
from game.campaign.schema import Campaign, Mission, Ware
from game.content.pictures import picture_problems, pixel_problems, used_by
from game.engine.errors import FieldPath, Problem
from game.engine.language import _
from game.engine.schema import MOST_PICTURES, not_among, repeated_ids
from game.rulesets.cast.level import Core, Machine, Weapon, field_of
from game.rulesets.cast.validation import level_problems, machine_problems, slots_for


def campaign_problems(campaign: Campaign) -> Iterator[Problem]:
    yield from (each.under("machine") for each in cast_problems(campaign.machine))
    yield from repeated_ids((("skills", n), skill) for n, skill in enumerate(campaign.skills))
    yield from _picture_problems(campaign)
    for n, mission in enumerate(campaign.missions):
        yield from (each.under("missions", n) for each in _mission_problems(mission))
    known: dict[tuple[type, str], Ware] = {}
    for path, ware in _offered(campaign):
        if path[0] != "machine":
            yield from (each.under(*path) for each in ware_problems(ware))
        if known.setdefault((type(ware), ware.id), ware) != ware:
            message = _("a different part has the id '{id}'; give this one another")
            yield Problem((*path, "id"), message.format(id=ware.id))


def _picture_problems(campaign: Campaign) -> Iterator[Problem]:
    yield from picture_problems(campaign, campaign.pictures)
    if len(campaign.pictures) > MOST_PICTURES:
        message = _("it is past the limit of {limit} pictures")
        yield Problem(("pictures",), message.format(limit=MOST_PICTURES))
    for n, mission in enumerate(campaign.missions):
        if mission.level.pictures:
            message = _("a campaign holds its levels' pictures; list them under its own")
            yield Problem(("missions", n, "level", "pictures"), message)
        if campaign.pictures:
            shown = used_by((mission, campaign.machine), campaign.pictures)
            yield from (each.under("missions", n, "level") for each in pixel_problems(shown))


def cast_problems(machine: Machine) -> Iterator[Problem]:
    if machine.core is None:
        yield Problem(("core",), _("a pilot's machine is a CAST; give it a core"))
    else:
        yield from machine_problems(machine)


def _mission_problems(mission: Mission) -> Iterator[Problem]:
    yield from (each.under("level") for each in level_problems(mission.level))
    if mission.unit is not None:
        yield from not_among(("unit",), mission.unit, mission.candidates)
    if mission.reference and (machine := mission.reference.machine):
        yield from (each.under("reference", "machine") for each in cast_problems(machine))


def _offered(campaign: Campaign) -> Iterator[tuple[FieldPath, Ware]]:
    yield from ((("machine", *path), ware) for path, ware in listed_wares(campaign.machine))
    yield from ((("shop", *path), ware) for path, ware in campaign.shop.listed())
    for n, mission in enumerate(campaign.missions):
        yield from ((("missions", n, "stock", *at), ware) for at, ware in mission.stock.listed())


def ware_problems(ware: Ware) -> Iterator[Problem]:
    """Yields the faults that a ware would have on any machine."""
    if isinstance(ware, Weapon):
        if ware.prefix:
            yield Problem(("prefix",), _("a prefix is sold by itself; list it under prefixes"))
        field = field_of(slots_for(ware.kind)[0])
    elif isinstance(ware, Core):
        field = "core"
    else:
        return
    for problem in machine_problems(Machine(id="stand", **{field: ware})):  # type: ignore[arg-type]
        if problem.path[:1] == (field,):
            yield Problem(problem.path[1:], problem.message)
