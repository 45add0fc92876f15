"""The two kinds of document that the editor opens: levels and campaigns."""

from collections.abc import Callable
from typing import Any, NamedTuple

from game.campaign.files import CAMPAIGN, campaign_body, check_campaign
from game.campaign.games import game_of
from game.campaign.schema import Campaign
from game.content.levels import LEVEL, check_level, level_body
from game.content.storage import Fields, Format
from game.engine.errors import Problem
from game.engine.language import N_
from game.engine.ruleset import Ruleset
from game.engine.schema import Level
from game.rulesets import ruleset_of

Document = Level | Campaign


class Kind(NamedTuple):
    format: Format
    body: Callable[[Any], Fields]
    check: Callable[[Fields], tuple[Any, list[Problem]]]
    ruleset: Callable[[Any], Ruleset]
    stem: str
    """The file name that is suggested for a new one."""
    folder: str
    """Where the user's own are kept. The words below are untranslated."""
    folder_title: str
    here: str
    unsaved: str
    rescued: str
    shipped: str
    in_a_pack: str


LEVEL_KIND = Kind(
    LEVEL,
    level_body,
    check_level,
    ruleset_of,
    "level",
    "levels",
    N_("Your levels"),
    N_("This level"),
    N_("This level has changes that are not saved."),
    N_("The editor will offer your unsaved level."),
    N_("Shipped levels cannot be replaced. Save it among your own."),
    N_("To change a pack's level, use Add to a pack."),
)
CAMPAIGN_KIND = Kind(
    CAMPAIGN,
    campaign_body,
    check_campaign,
    lambda campaign: game_of(campaign).ruleset,
    "campaign",
    "campaigns",
    N_("Your campaigns"),
    N_("This campaign"),
    N_("This campaign has changes that are not saved."),
    N_("The editor will offer your unsaved campaign."),
    N_("Shipped campaigns cannot be replaced. Save it among your own."),
    N_("To change a pack's campaign, use Add to a pack."),
)
KINDS = LEVEL_KIND, CAMPAIGN_KIND


def kind_of(document: Document) -> Kind:
    return CAMPAIGN_KIND if isinstance(document, Campaign) else LEVEL_KIND
