"""What `boostline pack` does, in the window: each asks for its files and reports how it went."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path

from game.client import theme
from game.client.app import App
from game.client.ui.chooser import Option
from game.client.ui.file_dialog import FileDialog, Wanted, last_folder, remember_folder
from game.client.ui.report import Report, report_error
from game.content import packs
from game.content.packs import About, Pack
from game.content.picture_files import pixels_of
from game.engine.errors import LevelError
from game.engine.language import _, listed
from game.packs import export, library
from game.packs.own_packs import file_stem, import_sheet
from game.packs.source import Built, with_file


@contextmanager
def reporting(app: App, again: Callable[[], object] | None = None) -> Iterator[None]:
    try:
        yield
    except LevelError as error:
        report_error(app, error, again)


def _picture_count(pack: Pack) -> int:
    """Counts its own pictures and those in its levels and campaigns, each once."""
    found = {each.content for each in pack.pictures}
    for body in (*pack.levels.values(), *pack.campaigns.values()):
        if isinstance(entries := body.get("pictures"), list):
            held = (each.get("content") for each in entries if isinstance(each, dict))
            found.update(each for each in held if isinstance(each, bytes))
    return len(found)


def contents(pack: Pack) -> str:
    counts = {
        _("Parts: {count}"): sum(1 for _part in pack.every_part()),
        _("Pictures: {count}"): _picture_count(pack),
        _("Levels: {count}"): len(pack.levels),
        _("Campaigns: {count}"): len(pack.campaigns),
    }
    return listed([words.format(count=n) for words, n in counts.items() if n]) or _("Empty")


def _report(app: App, title: str, built: Built, *answers: Option) -> None:
    subject = f"{built.pack.about.label}\n{contents(built.pack)}"
    app.push(Report(app, title, subject, built.notes, answers))


def install(app: App, path: Path, force: bool = False) -> None:
    """Installs a pack's file or its source folder. A sheet goes into a pack of the user's own."""
    with reporting(app, partial(install, app, path)):
        try:
            if library.kind_of_file(path) == "sheet":
                built = import_sheet(path)
            else:
                library.install((built := library.load_pack(path)).pack, force=force)
        except library.WouldLoseWork as error:
            replace = Option("go", _("Replace"), partial(install, app, path, True))
            app.push(Report(app, _("Replace it?"), str(error), (), [replace], theme.AMBER))
        else:
            _report(app, _("Installed"), built)


def check(app: App, path: Path) -> None:
    with reporting(app, partial(check, app, path)):
        if library.kind_of_file(path) == "sheet":
            built = with_file(Pack(About(id="sheet", name=path.stem)), path)
        else:
            built = library.load_pack(path)
        for picture in built.pack.pictures:
            pixels_of(picture)
        _report(app, _("No problems"), built, _install_option(app, path))


def _install_option(app: App, path: Path) -> Option:
    return Option("install", _("Install"), partial(install, app, path))


def build(app: App, path: Path) -> None:
    """Checks a source folder, given its `pack.toml`, and asks where its one file should go."""
    with reporting(app, partial(build, app, path)):
        _ask_for_file(app, library.load_pack(path), path.parent.parent)


def share(app: App, name: str) -> None:
    """Asks where an installed pack's one file should go."""
    with reporting(app):
        _ask_for_file(app, Built(packs.installed_pack(name), []), last_folder(app))


def _ask_for_file(app: App, built: Built, folder: Path) -> None:
    wanted = Wanted(_("Share as one file"), (".msgpack",))
    write, name = partial(library.write_pack, built.pack), f"{file_stem(built.pack.about)}.msgpack"
    advice = _("Send this file to your group. They drop it on their window.")
    _ask_where(app, wanted, folder, name, write, advice, built.notes)


def new_source(app: App) -> None:
    _ask_for_folder(app, _("New pack"), "my-pack", export.new_source)


def export_source(app: App, pack: Pack) -> None:
    write = partial(export.export_source, pack)
    _ask_for_folder(app, _("Export as a folder"), file_stem(pack.about), write)


def _ask_for_folder(app: App, title: str, stem: str, write: Callable[[Path], object]) -> None:
    folder = last_folder(app)
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    name = next(each for each in names if not os.path.lexists(folder / each))
    wanted = Wanted(title, (), hint=_("Give the name of a new folder."))
    advice = _(
        "Write your parts in parts.xlsx in this folder, and put pictures and levels beside it. "
        "Then drop the folder on the window, or install its pack.toml."
    )
    _ask_where(app, wanted, folder, name, write, advice, [])


def _ask_where(
    app: App,
    wanted: Wanted,
    folder: Path,
    name: str,
    write: Callable[[Path], object],
    advice: str,
    notes: list[str],
) -> None:
    def take(path: Path) -> None:
        with reporting(app):
            write(path)
            remember_folder(app, path)
            app.close(dialog)
            app.push(Report(app, _("Written"), f"{path}\n{advice}", notes))

    app.push(dialog := FileDialog(app, wanted, folder, name, take))
