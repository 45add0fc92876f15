"""The editor's first screen: templates and recent files."""

from functools import partial
from pathlib import Path

from game.client import theme
from game.client.app import App
from game.client.screens import SCREENS
from game.client.ui.chooser import Option
from game.client.ui.controls import Button
from game.client.ui.gauges import Picture
from game.client.ui.label import Label, note
from game.client.ui.menu import Menu
from game.client.ui.scroll import Position, Scroll
from game.client.ui.widget import Column, Panel, Row, Widget, centred
from game.content.storage import user_folder
from game.engine.data import LEVELS
from game.engine.errors import LevelError
from game.engine.language import _
from game.packs.library import kind_of_file
from tools.editor import autosave, documents
from tools.editor.draft import Draft
from tools.editor.file_menu import campaign_options, open_dialog, open_or_notify, template_options
from tools.editor.recovery import Recovery
from tools.editor.registry import EDITORS
from tools.editor.scene import Editor


def open_editor(app: App, source: Draft | Path | None = None) -> None:
    draft = open_or_notify(app, source) if isinstance(source, Path) else source
    if source and not draft:
        return
    app.push(Home(app))
    if draft:
        app.push(Editor(app, draft))
    try:
        if lost := autosave.lost_files():
            app.push(Recovery(app, lost))
        # The screens show an unreadable list as empty, so its cause is told here, once.
        documents.read_recent()
    except LevelError as error:
        app.notify(str(error), 10)


class Home(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._position = Position()
        self._templates = {name: documents.from_template(name).level for name in EDITORS}

    def _edit_draft(self, draft: Draft) -> None:
        self.app.push(Editor(self.app, draft))

    def _open(self, path: Path) -> None:
        if draft := open_or_notify(self.app, path):
            self._edit_draft(draft)

    def _browse(self, folder: Path) -> None:
        self.app.push(open_dialog(self.app, folder, self._open))

    def dropped(self, path: Path) -> bool:
        if taken := kind_of_file(path) not in ("pack", "sheet", "picture"):
            self._open(path)
        return taken

    def _template_card(self, option: Option) -> Widget:
        poster = Picture(
            partial(SCREENS[option.key].poster, self._templates[option.key]), height=160
        )
        button = Button(option.title, option.take, option.detail, size=18, key=f"new-{option.key}")
        button.height = 58
        return Panel([poster, button], gap=8, pad=(10, 10), grow=1)

    def build(self) -> Widget:
        recent: list[Widget] = [
            Button(path.name, partial(self._open, path), str(path.parent)[-90:], key=f"recent-{n}")
            for n, path in enumerate(documents.recent_files())
        ]
        own, shipped = (partial(self._browse, each) for each in (user_folder("levels"), LEVELS))
        others = [
            Button(_("Open…"), own, hotkey=self.hotkey("open"), key="open", grow=1),
            Button(_("Copy a shipped level…"), shipped, key="shipped", grow=1),
            Button(_("Back"), self.back, hotkey=self.hotkey("back"), key="back", grow=1),
        ]
        campaigns: list[Widget] = [
            Button(each.title, each.take, each.detail, size=16, key=f"new-{each.key}", grow=1)
            for each in campaign_options(self._edit_draft)
        ]
        hint = note(_("A level or a campaign can also be dropped on the window."), size=14)
        files = Scroll(Column(recent or [hint], gap=4), self._position, grow=1)
        body = [
            Label(_("Level and campaign editor"), 30, bold=True),
            Row([self._template_card(each) for each in template_options(self._edit_draft)], gap=10),
            Row(campaigns, gap=10, height=54),
            Panel([Label(_("Recent files"), 15, theme.PLAYER, True), files], grow=1),
            Row(others, gap=10, height=44),
        ]
        return centred(Column(body, gap=10, width=1000, height=664))
