"""Saving a career between missions. What its table holds is the campaign's affair."""

from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from game.client.app import App
from game.client.saves.naming import SaveDialog, complain
from game.files.autosaves import Slot
from game.files.saves import LONGEST_NAME, Save, read_save
from game.files.storage import Table


class OpenCareer(NamedTuple):
    """Its one autosave, which its battles share."""

    slot: Slot
    title: str


_open: WeakKeyDictionary[App, OpenCareer] = WeakKeyDictionary()


def autosave_career(app: App, table: Table, title: str) -> bool:
    """`title` is the campaign's. If it fails, it tells the player why and returns False."""
    if not app.autosaving:
        return True
    slot = open_career(app).slot
    _open[app] = OpenCareer(slot, title)
    slot.write(Save("", None, table, title))
    if fault := slot.wait():
        complain(app, fault)
    return fault is None


def save_career_dialog(app: App, table: Table, title: str) -> None:
    app.push(SaveDialog(app, Save(title[:LONGEST_NAME], None, table, title)))


def open_career(app: App, title: str = "", source: Path | None = None) -> OpenCareer:
    """The career that this window is playing. If there is none, it begins one."""
    if app not in _open:
        _open[app] = OpenCareer(Slot("campaign", source, _read_whole), title)
    return _open[app]


def _read_whole(path: Path) -> None:
    from game.campaign.stored import require_career

    require_career(path, read_save(path).career or {})


def close_career(app: App) -> None:
    """Call it as the campaign's screen closes, so that the next career has its own autosave."""
    if career := _open.pop(app, None):
        career.slot.close()
