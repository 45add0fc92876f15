"""Faults in a CAST campaign's pilots and wares."""

from collections.abc import Iterator

from game.campaign.cast.assembly import listed_wares
from game.campaign.cast.schema import CastCampaign, CastMission, Ware
from game.engine.errors import FieldPath, Problem
from game.engine.language import _
from game.engine.schema import localised, not_among, repeated_ids
from game.rulesets.cast.level import Core, Machine, Weapon, field_of
from game.rulesets.cast.validation import level_problems, machine_problems, slots_for


def problems(campaign: CastCampaign) -> Iterator[Problem]:
    for path, machine in _machines(campaign):
        yield from (each.under(*path) for each in cast_problems(machine))
    yield from repeated_ids((("skills", n), skill) for n, skill in enumerate(campaign.skills))
    for n, mission in enumerate(campaign.missions):
        yield from (each.under("missions", n) for each in _mission_problems(mission))
    known: dict[tuple[type, str], Ware] = {}
    for path, ware in _offered(campaign):
        if "machine" not in path:
            yield from (each.under(*path) for each in ware_problems(ware))
        if known.setdefault((type(ware), ware.id), ware) != ware:
            message = _("a different part has the id '{id}'; give this one another")
            yield Problem((*path, "id"), message.format(id=ware.id))


def warnings(campaign: CastCampaign) -> Iterator[Problem]:
    names = [each.name for each in campaign.speakers().values()]
    for n, mission in enumerate(campaign.missions):
        for name in names[len(mission.pilot_units) :]:
            message = _("it has no unit for {pilot}, who will sit it out")
            yield Problem(("missions", n, "level"), message.format(pilot=localised(name)))


def _machines(campaign: CastCampaign) -> Iterator[tuple[FieldPath, Machine]]:
    yield ("machine",), campaign.machine
    yield from ((("partners", n, "machine"), p.machine) for n, p in enumerate(campaign.partners))


def cast_problems(machine: Machine) -> Iterator[Problem]:
    if machine.core is None:
        yield Problem(("core",), _("a pilot's machine is a CAST; give it a core"))
    else:
        yield from machine_problems(machine)


def _mission_problems(mission: CastMission) -> Iterator[Problem]:
    yield from (each.under("level") for each in level_problems(mission.level))
    if mission.unit is not None:
        yield from not_among(("unit",), mission.unit, mission.candidates)
    elif not set(mission.candidates) - set(mission.partner_units):
        yield Problem(("level",), _("no unit of the player side is left for the first pilot"))
    for n, unit in enumerate(mission.partner_units):
        taken = (mission.unit, *mission.partner_units[:n])
        free = [each for each in mission.candidates if each not in taken]
        yield from not_among(("partner_units", n), unit, free)
    bonuses = [each.id for each in mission.level.bonuses]
    named: list[tuple[FieldPath, str | None]] = [
        *((("salvage", n, "bonus"), each.bonus) for n, each in enumerate(mission.salvage)),
        *((("assumed_bonuses", n), each) for n, each in enumerate(mission.assumed_bonuses)),
    ]
    for path, bonus in named:
        if bonus and not bonuses:
            yield Problem(path, _("its level has no bonus goals"))
        elif bonus:
            yield from not_among(path, bonus, bonuses)
    for n, reference in enumerate((mission.reference, *mission.partner_references)):
        if reference and reference.machine:
            field = ("partner_references", n - 1) if n else ("reference",)
            yield from (p.under(*field, "machine") for p in cast_problems(reference.machine))


def _offered(campaign: CastCampaign) -> Iterator[tuple[FieldPath, Ware]]:
    for at, machine in _machines(campaign):
        yield from (((*at, *path), ware) for path, ware in listed_wares(machine))
    yield from ((("shop", *path), ware) for path, ware in campaign.shop.listed())
    for n, mission in enumerate(campaign.missions):
        yield from ((("missions", n, "stock", *at), ware) for at, ware in mission.stock.listed())
        for m, each in enumerate(mission.salvage):
            yield from ((("missions", n, "salvage", m, *at), ware) for at, ware in each.listed())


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
