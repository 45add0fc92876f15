"""What a CAST campaign has where its author gives nothing."""

from msgspec.structs import replace

from game.campaign.cast.assembly import wares_of
from game.campaign.cast.schema import SECTIONS, CastCampaign, CastMission, Wares
from game.campaign.catalogue import cast_catalogue
from game.content import packs
from game.content.offered import is_hidden
from game.content.storage import Fields
from game.engine.schema import Text
from game.rulesets import cast
from game.rulesets.cast.level import CastLevel, Catalogue


def new_campaign(name: Text, level: CastLevel) -> CastCampaign:
    catalogue = cast_catalogue()
    return CastCampaign(
        name=name,
        machine=catalogue.machines[0],
        shop=every_ware(),
        skills=catalogue.skills,
        missions=(CastMission(id="mission-1", level=replace(level, pictures=())),),
        pictures=level.pictures,
    )


def filled(campaign: CastCampaign, typed: Fields, sources: tuple[packs.Pack, ...]) -> CastCampaign:
    """Fills in the skills, the shop's lists and the halves of rewards that were not typed."""
    catalogue = _catalogue_with(sources)
    if "skills" not in typed:
        campaign = replace(campaign, skills=catalogue.skills)
    usual = _usual_shop(campaign, catalogue)
    listed = {name: getattr(campaign.shop, name) for name in typed.get("shop", {})}
    missions = tuple(map(_with_whole_reward, campaign.missions, typed["missions"]))
    return replace(campaign, shop=replace(usual, **listed), missions=missions)


def every_ware(catalogue: Catalogue | None = None) -> Wares:
    """All that can be bought from a catalogue, which is the built-in one unless it is given."""
    catalogue = catalogue or cast_catalogue()
    return Wares(**{name: getattr(catalogue, name) for name in SECTIONS.values()})


def _catalogue_with(sources: tuple[packs.Pack, ...]) -> Catalogue:
    """The parts that a typed campaign's ids stand for. A later pack's replace earlier ones."""
    sections = {}
    for name in packs.sections_of(cast.RULESET):
        built_in = () if is_hidden(cast.RULESET, name, sources) else getattr(cast_catalogue(), name)
        added = (part for pack in sources for part in pack.section(cast.RULESET.name, name))
        sections[name] = tuple({part.id: part for part in (*built_in, *added)}.values())
    return replace(cast_catalogue(), **sections)


def _with_whole_reward(mission: CastMission, typed: Fields) -> CastMission:
    """Takes from the level whichever of money and experience the mission's reward leaves out."""
    if mission.reward is None:
        return mission
    return replace(mission, reward=replace(mission.level.reward, **typed["reward"]))


def _usual_shop(campaign: CastCampaign, catalogue: Catalogue) -> Wares:
    """The default shop: the catalogue less stock and salvage, with any altered starting wares."""
    later = {(type(w), w.id) for each in campaign.missions for w in each.stock.each()}
    later |= {(type(ware), ware.id) for ware in campaign.salvage()}
    own = {
        (type(ware), ware.id): ware for each in campaign.recruits for ware in wares_of(each.machine)
    }
    keyed = (((type(ware), ware.id), ware) for ware in every_ware(catalogue).each())
    return Wares.of(own.get(key, ware) for key, ware in keyed if key not in later)


def with_units_of(level: CastLevel, usual: CastLevel) -> CastLevel:
    machines = {each.id: each.machine for each in usual.units if each.side == "player"}
    units = (replace(each, machine=machines.get(each.id, each.machine)) for each in level.units)
    return replace(level, units=tuple(units))
