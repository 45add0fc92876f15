"""What an Avandner campaign has where its author gives nothing."""

from msgspec.structs import replace

from game.campaign.avandner.schema import AvandnerCampaign, AvandnerMission
from game.engine.schema import Text
from game.rulesets.avandner.level import AvandnerLevel


def new_campaign(name: Text, level: AvandnerLevel) -> AvandnerCampaign:
    mission = AvandnerMission(id="mission-1", level=replace(level, pictures=()))
    return AvandnerCampaign(
        name=name, party=level.party, missions=(mission,), pictures=level.pictures
    )


def with_units_of(level: AvandnerLevel, usual: AvandnerLevel) -> AvandnerLevel:
    return replace(level, party=usual.party)
