"""Taking up a career from a save."""

from pathlib import Path

from game.campaign.autosaves import autosave_for
from game.campaign.stored import require_career
from game.client.app import App
from game.client.campaign.hub import Contract, Hub
from game.content.storage import Fields
from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.schema import Level
from game.table.sortie import MissionLink


def resume_career(
    app: App, source: Path, table: Fields, fought: Level | None
) -> MissionLink | None:
    """Pushes the campaign's screen. A LevelError leaves the screens as they were."""
    career = require_career(source, table)
    if fought and (career.over or fought != career.level()):
        raise LevelError(source, _("its battle is not its campaign's next mission"))
    hub = Hub(app, career, autosave_for(career, source))
    app.push(hub)
    return Contract(hub, career) if fought else None
