"""Taking up a saved game, and opening a file that is dropped on the window."""

from pathlib import Path

from game.client.app import App
from game.client.campaign.choice import CampaignChoice
from game.client.campaign.resume import resume_career
from game.client.screens import begin_battle, screen_of
from game.client.ui.leaving import make_way
from game.engine.errors import LevelError
from game.engine.language import _
from game.table import folders
from game.table.replays import load_replay
from game.table.saves import read_save
from game.table.seats import USUAL_SEATS
from game.table.sortie import Resumed, Sortie


def load(app: App, path: Path) -> None:
    """In place of whatever is being played, which its autosave keeps."""
    try:
        if battle := read_save(path).battle:
            screen_of(battle.record.battle.level)
        make_way(app)
        # Read again, since a battle that has just been closed may have autosaved to this file.
        save = read_save(path)
        mission = resume_career(app, path, save)
    except LevelError as error:
        refuse(app, error)
        return
    if save.battle:
        record, seats, streams, guided = save.battle
        sortie = Sortie(
            record.battle.level,
            {**USUAL_SEATS, **seats},
            # The guide is written for one seed. Any other battle starts again with new dice.
            record.seed if guided else None,
            guided,
            mission,
            resumed=Resumed(record, streams, path),
        )
        begin_battle(app, sortie)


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
        app.push(CampaignChoice(app, path))
    elif app.open_editor:
        app.open_editor(app, path)


def refuse(app: App, error: LevelError) -> None:
    app.audio.play("refuse")
    app.notify(_("It cannot be opened: {cause}").format(cause=error.cause_first()), 10)
