"""A screen that lists a folder's files, shows the chosen one, and opens or deletes it."""

from functools import lru_cache, partial
from pathlib import Path

import pygame

from game.client import theme
from game.client.app import App
from game.client.saves import wording
from game.client.screens import SCREENS
from game.client.sprites import backdrop
from game.client.ui.canvas import Canvas
from game.client.ui.controls import Button, list_row, pager
from game.client.ui.dialog import confirm_deletion
from game.client.ui.gauges import Picture
from game.client.ui.label import Label, figure, note
from game.client.ui.menu import Menu
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.content.storage import Format
from game.engine.battle import AnyBattle
from game.engine.errors import LevelError
from game.engine.language import N_, _, listed
from game.table import folders
from game.table.folders import Entry, Summary
from game.table.seats import PLAYER_NAMES

PAGE = 50
"""How many files are read and listed at once."""


def _picture(app: App, battle: AnyBattle | None, size: tuple[int, int]) -> pygame.Surface:
    """Draws a file's battle. No picture is stored, so none from a stranger is decoded."""
    canvas = Canvas(pygame.Surface(size), app.canvas.scale * 0.8)
    if battle and (screen := SCREENS.get(battle.ruleset)):
        screen.draw_battle(app, canvas, battle)
    else:
        canvas.surface.blit(backdrop("title", size))
    pygame.draw.rect(canvas.surface, theme.EDGE, canvas.rect, 1)
    return canvas.surface


class FileList(Menu):
    heading: str
    open_title: str
    advice: str
    """What is said under the list. All three are untranslated."""

    def __init__(self, app: App, folder: Path, file_format: Format) -> None:
        super().__init__(app)
        self._folder, self._format = folder, file_format
        self._page, self._count = 0, 0
        self._entries: list[Entry] = []
        self._chosen: Entry | None = None
        self._shown: AnyBattle | LevelError | None = None
        self._picture = lru_cache(maxsize=1)(partial(_picture, app))
        self.stale = False
        """Whether the folder must be read again when this screen is next on top."""
        self.read_folder()

    def title(self, entry: Entry, about: Summary) -> str:
        raise NotImplementedError

    def detail(self, about: Summary) -> str:
        raise NotImplementedError

    def battle_in(self, path: Path) -> AnyBattle | None:
        """Reads the whole file, and returns the battle to draw for it."""
        raise NotImplementedError

    def open(self, path: Path) -> None:
        raise NotImplementedError

    def read_folder(self) -> None:
        """Lists the folder again. The same file stays chosen, or else the one now in its place."""
        place = self._entries.index(self._chosen) if self._chosen else 0
        choosing = self._chosen.path if self._chosen else None
        files = self.app.or_notify(partial(folders.newest_first, self._folder), [])
        self._count = len(files)
        self._page = min(self._page, max(0, len(files) - 1) // PAGE)
        self._entries = entries = [
            Entry(path, time, folders.summary(path, self._format))
            for time, path in files[self._page * PAGE :][:PAGE]
        ]
        nearest = entries[min(place, len(entries) - 1)] if entries else None
        self._show(next((each for each in entries if each.path == choosing), nearest))

    def _show(self, entry: Entry | None) -> None:
        self._chosen = entry
        try:
            self._shown = self.battle_in(entry.path) if entry else None
        except LevelError as error:
            self._shown = error
        self.refresh()

    def build(self) -> Widget:
        listing = [
            self.scrolling("list", Column([self._line(each) for each in self._entries], gap=4)),
            *pager(_("Files"), self._count, PAGE, self._page, self._turn_page),
            note(_(self.advice)),
            self.back_button(_("Back"), height=44),
        ]
        columns = [Column(listing, width=440), self._details()]
        return self.page(Label(_(self.heading), 30, bold=True), columns, (1160, 664), gap=14)

    def _turn_page(self, page: int) -> None:
        self._page, self._chosen = page, None
        self.scroll_to_top("list")
        self.read_folder()

    def _line(self, entry: Entry) -> Widget:
        if isinstance(about := entry.about, LevelError):
            title, detail, accent = entry.path.name, str(about.problems[0]), theme.AMBER
        else:
            title, accent = self.title(entry, about), theme.PLAYER
            detail = f"{self.detail(about)} · {wording.date(entry)}"
        return list_row(
            title,
            partial(self._show, entry),
            partial(self.open, entry.path),
            entry is self._chosen,
            detail=detail,
            accent=accent,
            size=16,
            key=f"file-{entry.path.stem}",
            height=54,
        )

    def _details(self) -> Widget:
        if (entry := self._chosen) is None:
            empty = Label(_("There is nothing here yet."), 17, theme.MUTED, align="centre")
            return Panel([spacer(), empty, spacer()], grow=1)
        shown, about, why_not = self._shown, entry.about, None
        body: list[Widget]
        if isinstance(shown, LevelError) or isinstance(about, LevelError):
            fault = shown if isinstance(shown, LevelError) else about
            assert isinstance(fault, LevelError)
            why_not = _("Cannot be opened")
            body = [
                Label(why_not, 24, theme.AMBER, True),
                Label(fault.cause_first(), 15, lines=12),
                note(_("The file is left as it is, unless you delete it."), size=14),
            ]
        else:
            seats = [_(PLAYER_NAMES.get(each, each)) for each in (about.seats or {}).values()]
            facts = [
                (_("Campaign"), about.campaign),
                (_("Career"), wording.career_progress(about)),
                (_("Battle"), wording.level_and_round(about)),
                (_("Played by"), listed(seats)),
                (_("Date"), wording.date(entry)),
                (_("File"), entry.path.name),
            ]
            body = [
                Picture(partial(self._picture, shown), height=330),
                Label(self.title(entry, about), 24, theme.PLAYER, True),
                *(figure(name, value, size=13.5) for name, value in facts if value),
            ]
        button, start = partial(Button, width=170), partial(self.open, entry.path)
        open_ = button(
            _(self.open_title), start, why_not=why_not, selected=True, size=18, key="open"
        )
        delete = button(_("Delete"), partial(self._ask, entry), accent=theme.ENEMY, key="delete")
        answers = Row([open_, spacer(), delete], height=44)
        return Panel([*body, spacer(), answers], gap=5, pad=(16, 16), grow=1)

    def _ask(self, entry: Entry) -> None:
        about = entry.about
        name = self.title(entry, about) if isinstance(about, Summary) else entry.path.name
        confirm_deletion(self.app, N_("Delete it?"), name, partial(self._delete, entry))

    def _delete(self, entry: Entry) -> None:
        try:
            folders.delete(entry.path)
        except LevelError as error:
            self.app.notify(error.cause_first(), 10)
        self.read_folder()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.stale:
            self.stale = False
            self.read_folder()

    def restyle(self) -> None:
        super().restyle()
        self._picture.cache_clear()
