"""Taking up a saved game, and opening a file that is dropped on the window."""

from pathlib import Path
from pkgutil import resolve_name

from game.client.app import App
from game.client.screens import begin_battle
from game.client.ui.leaving import make_way
from game.engine.errors import LevelError
from game.engine.language import _
from game.table import folders
from game.table.replays import load_replay
from game.table.saves import Save, read_save
from game.table.sortie import MissionLink, resuming


def load(app: App, path: Path) -> None:
    """In place of whatever is being played, which its autosave keeps."""
    try:
        read_save(path)
        make_way(app)
        # Read again, since a battle that has just been closed may have autosaved to this file.
        save = read_save(path)
        mission = _resume_career(app, path, save)
    except LevelError as error:
        refuse(app, error)
        return
    if save.battle:
        begin_battle(app, resuming(save.battle, path, mission))


def _resume_career(app: App, path: Path, save: Save) -> MissionLink | None:
    if save.career is None:
        return None
    resume = resolve_name("game.client.campaign.resume:resume_career")
    fought = save.battle.record.battle.level if save.battle else None
    mission: MissionLink | None = resume(app, path, save.career, fought)
    return mission


def watch(app: App, path: Path) -> None:
    try:
        app.links.replay(app, load_replay(path))
    except LevelError as error:
        refuse(app, error)


def open_dropped(app: App, path: Path) -> None:
    try:
        kind = folders.claimed_format(path)
    except LevelError as error:
        refuse(app, error)
        return
    if kind == "save":
        load(app, path)
    elif kind == "replay":
        watch(app, path)
    elif kind == "campaign":
        make_way(app)
        app.open("game.client.campaign.choice:CampaignChoice", given=path)
    elif app.open_editor:
        app.open_editor(app, path)


def refuse(app: App, error: LevelError) -> None:
    app.audio.play("refuse")
    app.notify(_("It cannot be opened: {cause}").format(cause=error.cause_first()), 10)
