"""Taking up a career from a save."""

from game.campaign.stored import require_career
from game.client.app import App
from game.client.battle.sortie import Assignment
from game.client.campaign.hub import Contract, Hub
from game.engine.errors import LevelError
from game.engine.language import _
from game.files.storage import Table


def resume_career(app: App, source: object, table: Table, in_battle: bool) -> Assignment | None:
    """Pushes the campaign's screen. A LevelError leaves the screens as they were."""
    career = require_career(source, table)
    if in_battle and career.over:
        raise LevelError(source, _("it holds a battle, but its campaign is over"))
    hub = Hub(app, career)
    app.push(hub)
    return Contract(hub, career) if in_battle else None
