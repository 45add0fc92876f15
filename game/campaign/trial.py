"""Trial battles, which test a machine at no cost, and the garage outside any campaign."""

from game.campaign.career import Career
from game.campaign.catalogue import cast_catalogue
from game.campaign.files import every_ware
from game.campaign.schema import Campaign, Mission
from game.engine.language import _
from game.rulesets.cast.level import CastLevel, Machine, Unit


def sparring_partners() -> list[Machine]:
    """The catalogue's armed machines, the CASTs first."""
    return [machine for machine in cast_catalogue().machines if machine.weapons()]


def trial_level(career: Career, partner: Machine) -> CastLevel:
    return _level(career.piloted(_stand_in(career.machine)), partner)


def free_career() -> Career:
    """A career for the free garage: the whole catalogue is on sale, and money is ignored."""
    first = sparring_partners()[0]
    level = _level(_stand_in(first), first)
    campaign = Campaign(name="", machine=first, shop=every_ware(), missions=(Mission(level=level),))
    return Career.begin(campaign)


def _stand_in(machine: Machine) -> Unit:
    return Unit(id="pilot", name=_("Test pilot"), side="player", cell=4, machine=machine)


def _level(pilot: Unit, partner: Machine) -> CastLevel:
    target = Unit(id="partner", name=partner.name, side="enemy", cell=17, machine=partner)
    return CastLevel(
        name=_("Test sortie"),
        briefing=_("Nothing is won or lost here."),
        backdrop="desert",
        units=(pilot, target),
    )
