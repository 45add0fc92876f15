"""The Library and the dialogs of packs and pictures, for the layout walk."""

from pathlib import Path
from unittest.mock import patch

from game.content.storage import user_folder
from tests.editor.gestures import click_through, drop
from tests.packs.sample import WEAPONS, armoury, put, source
from tools.editor.documents import from_template
from tools.editor.meter import Meter
from tools.editor.scene import Editor


def packs(hands):
    desk = user_folder("desk")
    folder = source(desk / "frontier", author="Someone", version="2")
    with patch.object(Path, "home", lambda: desk), patch.object(Meter, "measure"):
        hands.click_on("library")
        yield "empty library"
        hands.click_on("install")
        yield "install"
        click_through(hands, "entry-frontier", "entry-pack.toml")
        yield "installed"
        hands.click_on("close")
        yield "a pack"
        drop(hands, put(desk / "weapons.csv", WEAPONS.replace(",40,", ",401,")))
        yield "a faulty sheet"
        hands.click_on("close")
        drop(hands, put(desk / "guns.xlsx", armoury(50)))
        hands.click_on("close")
        yield "the user's own pack"
        hands.click_on("remove")
        yield "remove a pack"
        click_through(hands, "stay", "back", "campaign", "free-garage", "socket-right-hand")
        yield "a pack in the garage"
        hands.app.close(hands.app.scenes[1])
        hands.app.push(Editor(hands.app, from_template("cast")))
        hands.click_on("outline-units.1")
        drop(hands, folder / "pictures" / "sky.jpg")
        yield "picture"
        hands.click_on("use")
        yield "a unit with a picture"
        click_through(hands, "open-units.1.machine", "units.1.machine.right_hand")
        yield "a long chooser"
        click_through(hands, "cancel", "to-pack")
        yield "which pack"
        hands.click_on("option-guns")
        yield "added"
        click_through(hands, "close", "to-pack", "option--new")
        yield "new pack"
