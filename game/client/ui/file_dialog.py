"""Choosing a file to open, or a name to save under."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from game.client import theme
from game.client.ui.controls import Button, pager
from game.client.ui.dialog import Dialog
from game.client.ui.fields import TextField
from game.client.ui.label import Label, note
from game.client.ui.scene import App
from game.client.ui.widget import Column, Row, Widget, grid
from game.content.storage import with_home
from game.engine.language import _

_MOST_READ, _PAGE = 5000, 120
_last_folders: WeakKeyDictionary[object, Path] = WeakKeyDictionary()


def last_folder(app: App) -> Path:
    """Where this window last took a picture or a pack from, or wrote one."""
    return _last_folders.get(app) or Path.home()


def remember_folder(app: App, file: Path) -> None:
    _last_folders[app] = file.parent


class Wanted(NamedTuple):
    """What a file dialog is for."""

    title: str
    suffixes: tuple[str, ...]
    """Of the files that it lists."""
    places: Mapping[str, tuple[str, Path]] = {}
    """The title and folder of each shortcut, by its key."""
    hint: str = ""


class FileDialog(Dialog):
    def __init__(
        self,
        app: App,
        wanted: Wanted,
        folder: Path,
        name: str | None,
        take: Callable[[Path], object],
    ) -> None:
        """Given a `name` to suggest, it is a save dialog and stays open until `take` closes it."""
        super().__init__(app)
        self._saving, self._name, self._take = name is not None, name or "", take
        self._wanted, self._suffix = wanted, Path(self._name).suffix
        self._show_folder(folder)
        self.focus = "name"

    def _show_folder(self, folder: Path) -> None:
        self._folder, self._fault = folder, ""
        self._entries: list[tuple[bool, str]] = []
        try:
            with os.scandir(folder) as found:
                self._entries = sorted(
                    (not _is_folder(each), each.name)
                    for each in islice(found, _MOST_READ)
                    if each.name[0] != "."
                    and (_is_folder(each) or each.name.lower().endswith(self._wanted.suffixes))
                )
        except FileNotFoundError:
            pass
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            self._fault = f"{folder}: " + _("it cannot be read: {cause}").format(cause=cause)
        self._turn(0)

    def _turn(self, page: int) -> None:
        self._page = page
        self.scroll_to_top("list")
        self.refresh()

    def _set_name(self, name: str) -> None:
        self._name = name

    def _pick(self, name: str) -> None:
        self._name = name
        self._finish()

    def _finish(self) -> None:
        # Windows puts quotes round a copied path.
        path = self._folder / with_home(self._name.strip().strip('"'))
        if _is_folder(path):
            self._name = ""
            self._show_folder(path.resolve())
            return
        if self._saving and path.suffix.lower() not in self._wanted.suffixes:
            path = Path(f"{path}{self._suffix}")
        if not self._saving:
            self.app.close(self)
        self._take(path)

    def submitted(self, key: str) -> None:
        if self._name.strip():
            self._finish()

    def build(self) -> Widget:
        places = {
            **self._wanted.places,
            "home": (_("Home folder"), Path.home()),
            "parent": (_("Up"), self._folder.parent),
        }
        shortcuts = [
            Button(title, partial(self._show_folder, folder), size=13, key=key, grow=1)
            for key, (title, folder) in places.items()
        ]
        lines: list[Widget] = [
            Button(
                name if is_file else f"{name} /",
                partial(self._pick, name)
                if is_file
                else partial(self._show_folder, self._folder / name),
                size=13.5,
                key=f"entry-{name}",
                grow=1,
            )
            for is_file, name in self._entries[self._page * _PAGE :][:_PAGE]
        ]
        rows = grid(lines, 2, gap=4)
        if len(self._entries) >= _MOST_READ:
            rows.append(note(_("There are more. Type a name to reach one.")))
        empty = note(self._fault, theme.AMBER) if self._fault else note(_("No such files here"))
        title = _("Save") if self._saving else _("Open")
        why_not = None if self._name.strip() else _("Type a name, or pick a file")
        answers = [
            Button(title, self._finish, why_not=why_not, key="finish", grow=1),
            Button(_("Cancel"), self.back, hotkey=self.hotkey("back"), key="cancel", grow=1),
        ]
        body = [
            *([note(self._wanted.hint, size=14)] if self._wanted.hint else []),
            Row(shortcuts, gap=4, height=32),
            Label(f"…{self._folder}"[-80:].removeprefix("…"), 13, theme.MUTED),
            *pager(_("Files"), len(self._entries), _PAGE, self._page, self._turn),
            self.scrolling("list", Column(rows or [empty], gap=4)),
            TextField(
                self._name, self._set_name, 1000, placeholder=_("File name or path"), key="name"
            ),
            Row(answers, height=38),
        ]
        return self.framed(self._wanted.title, body, 720, 600)


def _is_folder(path: os.PathLike[str]) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises for what it cannot reach)
