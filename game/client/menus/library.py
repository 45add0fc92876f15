"""The Library: the installed packs, and making, checking and sharing them."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.campaign.files import load_campaign
from game.client import theme
from game.client.app import App
from game.client.menus import pack_files
from game.client.menus.loading import open_dropped
from game.client.menus.pack_files import contents, reporting
from game.client.menus.pack_saving import add_to_pack
from game.client.ui.chooser import Chooser, Option
from game.client.ui.controls import Button
from game.client.ui.dialog import Confirm, ConfirmTexts, confirm_deletion
from game.client.ui.file_dialog import FileDialog, Wanted, last_folder, remember_folder
from game.client.ui.label import Label, note
from game.client.ui.menu import Menu
from game.client.ui.search import Search
from game.client.ui.widget import Column, Panel, Row, Widget, grid
from game.content import names, picture_files
from game.content.levels import load_level
from game.content.packs import Pack
from game.engine.errors import LevelError
from game.engine.language import N_, _, pgettext
from game.engine.schema import Text, localised
from game.packs import library, own_packs, sheets
from game.packs.library import Installed

_SOURCES = (*names.SUFFIXES, *sheets.SUFFIXES, *sheets.OTHER_SUFFIXES)


class _Held(NamedTuple):
    """One thing in a pack."""

    name: Text
    kind: str
    """Untranslated. For a part it is the name of its sheet."""
    remove: Callable[[], object]
    file: Path | None = None
    """What the editor opens, for a level or a campaign."""


def _held(pack: Pack) -> Iterator[_Held]:
    name = pack.about.id
    for kind, bodies in ((N_("Level"), pack.levels), (N_("Campaign"), pack.campaigns)):
        for stem, body in bodies.items():
            try:
                title = msgspec.convert(body.get("name"), Text)
            except msgspec.ValidationError:
                title = stem
            remove = partial(own_packs.remove_playable, name, stem, bodies is pack.campaigns)
            place = "campaigns" if bodies is pack.campaigns else "levels"
            yield _Held(title or stem, kind, remove, library.unpacked_file(name, place, stem))
    for (ruleset, section, _n), part in pack.every_part():
        remove_part = partial(own_packs.remove_part, name, part)
        yield _Held(part.name or part.id, f"{ruleset}-{section}", remove_part)
    for each in pack.pictures:
        yield _Held(each.id, N_("Picture"), partial(own_packs.remove_picture, name, each.id))


class Library(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._chosen = ""
        self._installed = app.or_notify(library.installed, [])
        self._searched: Pack | None = None
        self._search: Search[_Held]

    def build(self) -> Widget:
        before = {each.id for each in self._installed}
        self._installed = self.app.or_notify(library.installed, [])
        by_id = {each.id: each for each in self._installed}
        kept = self._chosen if self._chosen in by_id else next(iter(by_id), "")
        self._chosen = next((name for name in by_id if name not in before), kept)
        chosen = by_id.get(self._chosen)
        commands = [
            Button(_("Install…"), self._install, key="install"),
            Button(_("New pack…"), partial(pack_files.new_source, self.app), key="new"),
            Button(_("Check…"), self._check, key="check"),
            Button(_("Build…"), self._build_source, key="build"),
        ]
        side = [
            self.scrolling("packs", Column([self._row(each) for each in self._installed], gap=4)),
            *grid(commands, 2, height=40),
            self.back_button(_("Back"), height=44),
        ]
        details = Panel(self._details(chosen) if chosen else _welcome(), 8, (16, 16), grow=1)
        heading = Label(_("Library"), 30, bold=True)
        return self.page(heading, [Column(side, width=380), details], (1160, 684), gap=14)

    def _row(self, entry: Installed) -> Widget:
        title, detail = entry.id, _("Cannot be opened")
        if isinstance(entry.pack, Pack):
            title, detail = entry.pack.about.label, _("Your own") if entry.own else _("Installed")
        show, selected = partial(self._show, entry.id), entry.id == self._chosen
        return Button(title, show, detail, selected=selected, preview=show, key=f"pack-{entry.id}")

    def _show(self, name: str) -> None:
        self._chosen = name
        self.scroll_to_top("list")
        self.refresh()

    def _details(self, entry: Installed) -> list[Widget]:
        app, pack = self.app, entry.pack
        remove = Button(
            pgettext("a pack", "Remove"),
            partial(self._remove, entry),
            accent=theme.ENEMY,
            key="remove",
        )
        if isinstance(pack, LevelError):
            return [Label(str(pack), 15, theme.AMBER, lines=20, grow=1), *grid([remove], 3, 40)]
        if pack is not self._searched:
            self._searched = pack
            self._search = Search(
                self, list(_held(pack)), lambda e: f"{localised(e.name)} {_(e.kind)}"
            )
        about = pack.about
        share = partial(pack_files.share, app, about.id)
        export = partial(pack_files.export_source, app, pack)
        commands = [
            Button(_("Share as one file…"), share, key="share"),
            Button(_("Export as a folder…"), export, key="export"),
            remove,
        ]
        facts = " · ".join(filter(None, (about.id, about.version, about.author, contents(pack))))
        lines = [self._line(n, each, entry.own) for n, each in enumerate(self._search.shown)]
        story = [note(localised(about.description), theme.TEXT, 14)] if about.description else []
        return [
            Label(about.label, 24, theme.PLAYER, True),
            Label(facts, 13, theme.MUTED, lines=2),
            *self._search.controls(),
            self.scrolling("list", Column([*story, *lines], gap=3), focusable=not entry.own),
            *grid(commands, 3, 40),
        ]

    def _line(self, number: int, held: _Held, own: bool) -> Widget:
        def delete() -> None:
            with reporting(self.app):
                held.remove()

        name = localised(held.name)
        row: list[Widget] = [Label(name, grow=1)]
        if held.file and self.app.open_editor:
            edit = partial(self.app.open_editor, self.app, held.file)
            about = _("Opens a copy in the editor. Add it to the pack again to keep your changes.")
            row.append(Button(_("Edit"), edit, size=13, key=f"edit-{number}", tooltip=about))
        row.append(Label(_(held.kind), 13, theme.MUTED, width=170))
        if own:
            ask = partial(confirm_deletion, self.app, N_("Take it out of the pack?"), name, delete)
            row.append(Button(_("Delete"), ask, size=13, key=f"delete-{number}"))
        return Row(row, height=30 if own or held.file else 24)

    def _remove(self, entry: Installed) -> None:
        def texts() -> ConfirmTexts:
            words = _("Stored levels and saves that use its parts still play.")
            if entry.own or isinstance(entry.pack, LevelError):
                words = _("This may be your only copy. Share it as one file first to keep it.")
            return _("Remove the pack?"), words, _("Cancel"), pgettext("a pack", "Remove")

        def go() -> None:
            self.app.pop()
            with reporting(self.app):
                library.remove(entry.id, force=entry.own or isinstance(entry.pack, LevelError))

        self.app.push(Confirm(self.app, texts, go))

    def _browse(self, wanted: Wanted, take: Callable[[Path], object]) -> None:
        def taken(path: Path) -> None:
            remember_folder(self.app, path)
            take(path)

        self.app.push(FileDialog(self.app, wanted, last_folder(self.app), None, taken))

    def _install(self) -> None:
        hint = _("A pack, a spreadsheet, a folder's pack.toml, a level, a campaign or a picture.")
        wanted = Wanted(_("Install"), (*_SOURCES, *picture_files.SUFFIXES), hint=hint)
        self._browse(wanted, self._take)

    def _take(self, path: Path) -> None:
        if not self.dropped(path):
            open_dropped(self.app, path)

    def _check(self) -> None:
        hint = _("A pack, a spreadsheet or a folder's pack.toml.")
        self._browse(Wanted(_("Check"), _SOURCES, hint=hint), partial(pack_files.check, self.app))

    def _build_source(self) -> None:
        wanted = Wanted(_("Build"), (".toml",), hint=_("Pick the pack.toml of a source folder."))
        self._browse(wanted, partial(pack_files.build, self.app))

    def dropped(self, path: Path) -> bool:
        """Takes what can go into a pack of the user's own. Packs install on any screen."""
        app, kind = self.app, library.kind_of_file(path)
        if not all(each.is_dialog for each in app.scenes[app.scenes.index(self) + 1 :]):
            return False
        if kind == "picture":
            with reporting(app):
                picture = picture_files.import_picture(path)
                add_to_pack(
                    app, path.name, lambda pack, _ask: own_packs.save_picture(pack, picture)
                )
        elif kind in ("level", "campaign"):
            options = [
                Option("open", _("Open"), partial(open_dropped, app, path)),
                Option("add", _("Add to a pack…"), partial(self._add_playable, path, kind)),
            ]
            app.push(Chooser(app, _("Level") if kind == "level" else _("Campaign"), options))
        return kind in ("picture", "level", "campaign")

    def _add_playable(self, path: Path, kind: str) -> None:
        with reporting(self.app, partial(self._add_playable, path, kind)):
            playable = load_level(path) if kind == "level" else load_campaign(path)
            save = partial(own_packs.save_playable, path.stem, playable)
            add_to_pack(self.app, localised(playable.name), save)


def _welcome() -> list[Widget]:
    about = _(
        "A pack is one file with your own parts, machines, pictures, levels and campaigns. "
        "Drop a pack or a spreadsheet of parts on the window, or choose Install. "
        "New pack makes a workbook to fill in."
    )
    return [Label(_("No packs yet"), 24, theme.PLAYER, True), note(about, theme.TEXT, 15)]
