"""The proving ground, where a machine is tried at no cost, and the garage outside any campaign."""

from game.campaign.career import Career
from game.campaign.catalogue import cast_catalogue
from game.campaign.files import every_ware
from game.campaign.schema import Campaign, Mission
from game.engine.language import _
from game.rulesets.cast.level import CastLevel, Machine, Unit


def sparring_partners() -> list[Machine]:
    """The catalogue's armed machines, the CASTs first."""
    return [machine for machine in cast_catalogue().machines if machine.weapons()]


def proving_level(career: Career, partner: Machine) -> CastLevel:
    return _ground(career.piloted(_stand_in(career.machine)), partner)


def free_career() -> Career:
    """With the whole catalogue on sale. The free garage takes no notice of its money."""
    first = sparring_partners()[0]
    level = _ground(_stand_in(first), first)
    campaign = Campaign(name="", machine=first, shop=every_ware(), missions=(Mission(level=level),))
    return Career.begin(campaign)


def _stand_in(machine: Machine) -> Unit:
    return Unit(id="pilot", name=_("Test pilot"), side="player", cell=4, machine=machine)


def _ground(pilot: Unit, partner: Machine) -> CastLevel:
    target = Unit(id="partner", name=partner.name, side="enemy", cell=17, machine=partner)
    return CastLevel(
        name=_("Test sortie"),
        briefing=_("Nothing is won or lost here."),
        backdrop="desert",
        units=(pilot, target),
    )
