"""Finds what a table is to be opened with: a level, a campaign or a save."""

from pathlib import Path

from game.campaign.files import CAMPAIGN, CAMPAIGN_NAMES, load_campaign
from game.campaign.games import begin_career
from game.campaign.stored import require_career
from game.content.kinds import stored_kind, typed_kind
from game.content.levels import LEVEL, LEVEL_NAMES, load_level
from game.engine.errors import LevelError
from game.engine.language import _
from game.online.packed_levels import Hosted
from game.table.saves import Save, read_save
from game.table.seats import PERSON


def save_to_host(path: Path) -> Save:
    """Reads a save. If one person had the whole side, each pilot gets a seat instead."""
    save = read_save(path)
    if save.career is not None and require_career(path, save.career).over:
        raise LevelError(path, _("The campaign is over"))
    if battle := save.battle:
        players = [it for it in battle.seating if it.side == "player" and it.player == PERSON]
        return save if len(players) > 1 else save._replace(battle=battle._replace(seating=()))
    return save


def level_or_campaign(name: str) -> Hosted:
    """A level, or a new career. A name that both have is the level's."""
    try:
        path = LEVEL_NAMES.file(name)
    except LevelError:
        if name not in CAMPAIGN_NAMES.shipped() and not CAMPAIGN_NAMES.own_files(name):
            raise
        return begin_career(load_campaign(name))
    if (stored_kind(path) or typed_kind(path, LEVEL.name)) == CAMPAIGN.name:
        return begin_career(load_campaign(path))
    return load_level(name)
