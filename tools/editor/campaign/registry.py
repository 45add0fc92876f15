"""The editor of each game's campaigns."""

from tools.editor.campaign.avandner.editor import AvandnerCampaignEditor
from tools.editor.campaign.cast.editor import CastCampaignEditor
from tools.editor.campaign.editor import CampaignEditor

CAMPAIGN_EDITORS: dict[str, type[CampaignEditor]] = {
    "cast": CastCampaignEditor,
    "avandner": AvandnerCampaignEditor,
}
