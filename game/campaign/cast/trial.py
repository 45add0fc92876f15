"""Trial battles, which test a machine at no cost, and the garage outside any campaign."""

from game.campaign.cast.career import CastCareer
from game.campaign.cast.defaults import every_ware
from game.campaign.cast.pilot import Pilot
from game.campaign.cast.schema import CastCampaign, CastMission
from game.campaign.catalogue import cast_catalogue
from game.content.offered import on_offer
from game.content.pictures import brought, with_pictures
from game.engine.language import _
from game.rulesets.cast import RULESET
from game.rulesets.cast.level import CastLevel, Machine, Unit


def sparring_partners() -> list[Machine]:
    """The armed machines on offer, the CASTs first. There is always a CAST among them."""
    armed = [machine for machine in on_offer(RULESET).catalogue.machines if machine.weapons()]
    casts = [machine for machine in armed if machine.core] or [cast_catalogue().machines[0]]
    return casts + [machine for machine in armed if not machine.core]


def trial_level(pilot: Pilot, partner: Machine) -> CastLevel:
    pictures, partner = brought(pilot.campaign.pictures, partner, on_offer(RULESET).pictures)
    return with_pictures(_level(pilot.piloted(_stand_in(pilot.machine)), partner), pictures)


def free_pilot() -> Pilot:
    """A pilot for the free garage: every part on offer is on sale, and money is ignored."""
    offered, first = on_offer(RULESET), sparring_partners()[0]
    missions = (CastMission(level=_level(_stand_in(first), first)),)
    shop = every_ware(offered.catalogue)
    return CastCareer.begin(
        CastCampaign(
            name="", machine=first, shop=shop, missions=missions, pictures=offered.pictures
        )
    ).pilots[0]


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
