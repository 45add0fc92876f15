"""Shows spoilt files and messages that load, and has the monkey click on what comes up.

uv run python -m tests.fuzz.in_the_window --each 100
"""

import random
import shutil
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pygame
import typer

from game.bots.chances import Chances
from game.client.online import hosting
from game.client.replay.watching import Watching
from game.content.storage import user_folder
from tests.fuzz.mutations import with_fields_changed
from tests.fuzz.stand_ins import guest_told
from tests.fuzz.targets import TARGETS, survives
from tests.monkey.monkey import Monkey, Run, own_window
from tools.editor.home import open_editor
from tools.editor.meter import Meter


def _dropped(hands, path):
    hands.post(pygame.DROPFILE, file=str(path))
    assert len(hands.app.scenes) > 1 or hands.app.notice
    if isinstance(getattr(hands.scene, "role", None), Watching):
        hands.press("end")


def _kept(place, *keys):
    """The file is in the user's folder, and those controls lead to what shows it."""

    def show(hands, path):
        user_folder(place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, user_folder(place))
        if place.startswith(("drafts", "editor")):
            open_editor(hands.app)
        for key in keys:
            if hands.scene.control(key):
                hands.click_on(key)

    return show


def _sent(hands, path):
    guest = guest_told([path.read_bytes()])
    hands.exits.enter_context(patch("game.client.online.visit.Guest", return_value=guest))
    hosting.join(hands.app, guest.invite)


WAYS = {
    **dict.fromkeys(("level", "story", "pictured-level", "campaign", "pack"), _dropped),
    **dict.fromkeys(
        ("save", "career", "table-save", "journal", "replay", "table-replay"), _dropped
    ),
    "record": _kept("records/level-1.msgpack", "records"),
    "machine": _kept("machines/own.msgpack", "campaign", "free-garage", "designs"),
    "draft": _kept("drafts/lost.msgpack", "recover-0"),
    "recent": _kept("editor/recent.msgpack", "recent-0"),
    **dict.fromkeys(("frame", "career-frame"), _sent),
}
"""How each of the fuzz targets comes before a player."""


def show_one(name, seed, folder, tally):
    target, draw = TARGETS[name], random.Random(f"{name} {seed}")
    with own_window(draw, folder) as hands:
        hands.exits.enter_context(patch.object(Chances, "poll"))
        hands.exits.enter_context(patch.object(Meter, "measure"))
        Path(folder).mkdir(exist_ok=True)
        samples = target.samples()
        for _mutant in range(200):
            content = with_fields_changed(draw.choice(samples), draw)
            if content not in samples and survives(target, content, folder):
                break
        WAYS[name](hands, Path(folder) / f"stranger{target.suffix}")
        for seconds in (0, 0.3, 60):
            hands.frame(seconds, draw=True)
        monkey = Monkey(hands, draw)
        for _click in range(10):
            if len(hands.app.scenes) > 1:
                tally[type(hands.scene)] += 1
                monkey.click_in_the_scene()


def main(each: int = 20, seed: int = 0, only: str = ""):
    run = Run()
    for turn in range(seed, seed + each):
        for name in WAYS:
            if only in name:
                run.attempt(name, turn, partial(show_one, name, turn))
    print(f"{run.sent} clicks, {run.faults.total()} faults")
    if run.faults:
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
