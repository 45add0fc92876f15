"""Opens a save, a replay, or any file that is dropped on the window."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.client.app import App
from game.client.campaign.choice import CampaignChoice
from game.client.campaign.resume import resume_career
from game.client.menus.pack_files import install
from game.client.screens import begin_battle, screen_of
from game.client.ui.leaving import close_to_title
from game.engine.errors import LevelError
from game.engine.language import _
from game.packs.library import kind_of_file
from game.table import folders
from game.table.replays import load_replay
from game.table.saves import read_save
from game.table.sortie import resuming


@contextmanager
def _reporting_faults(app: App) -> Iterator[None]:
    """Tells the player why a file cannot be opened."""
    try:
        yield
    except LevelError as error:
        app.audio.play("refuse")
        app.notify(_("It cannot be opened: {cause}").format(cause=error.cause_first()), 10)


def load(app: App, path: Path) -> None:
    """Opens a save in place of whatever is being played, which its autosave keeps."""
    with _reporting_faults(app):
        # Nothing is closed for a save that cannot be read or shown.
        if battle := read_save(path).battle:
            screen_of(battle.record.battle.level)
        close_to_title(app)
        # Read again, since a battle that has just been closed may have autosaved to this file.
        save = read_save(path)
        mission = resume_career(app, path, save)
        if save.battle:
            begin_battle(app, resuming(save.battle, path, mission))


def watch(app: App, path: Path) -> None:
    with _reporting_faults(app):
        app.links.replay(app, load_replay(path))


def open_dropped(app: App, path: Path) -> None:
    with _reporting_faults(app):
        kind = kind_of_file(path) or folders.claimed_format(path)
        if kind in ("pack", "sheet"):
            install(app, path)
        elif kind == "picture":
            app.notify(_("Drop a picture on a unit, a boss or the board in the level editor"), 6)
        elif kind == "save":
            load(app, path)
        elif kind == "replay":
            watch(app, path)
        elif kind == "campaign":
            close_to_title(app)
            app.push(CampaignChoice(app, path))
        elif app.open_editor:
            app.open_editor(app, path)
