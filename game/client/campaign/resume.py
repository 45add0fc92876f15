"""Resumes a career from a save."""

from pathlib import Path

from game.campaign.autosaves import autosave_for
from game.campaign.stored import require_career
from game.client.app import App
from game.client.campaign.hub import ActiveMission
from game.client.campaign.hubs import open_hub
from game.engine.errors import LevelError
from game.engine.language import _
from game.table.saves import Save
from game.table.sortie import MissionLink


def resume_career(app: App, source: Path, save: Save) -> MissionLink | None:
    """Opens the save's career, if it has one, and returns its mission, if one is being fought.

    A LevelError leaves the screens as they were.
    """
    if save.career is None:
        return None
    career = require_career(source, save.career)
    fought = save.battle.record.first_level if save.battle else None
    if fought and (career.over or fought != career.level()):
        raise LevelError(source, _("its battle is not its campaign's next mission"))
    hub = open_hub(app, career, autosave_for(career, source), in_battle=fought is not None)
    return ActiveMission(hub, career) if fought else None
