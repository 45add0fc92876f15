"""Giving a picture to a unit, a character, a boss or the backdrop."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.client.pack_marks import marked
from game.client.ui.chooser import Option
from game.client.ui.file_dialog import FileDialog, Wanted, last_folder, remember_folder
from game.client.ui.report import report_error
from game.content import picture_files
from game.content.packs import Pack
from game.content.pictures import picture_named
from game.engine.errors import FieldPath, LevelError
from game.engine.language import N_, _
from game.engine.picture_names import NAMING_FIELDS
from game.engine.schema import Picture, localised
from game.packs import library
from tools.editor.context import Context
from tools.editor.paths import get
from tools.editor.picture_dialog import PictureDialog, Use

TITLES = {
    "picture": N_("Picture"),
    "portrait": N_("Portrait"),
    "backdrop_picture": N_("Backdrop picture"),
}
"""For each field that names a picture."""


def uses_at(level: object, path: FieldPath) -> list[Use]:
    """Returns the picture fields of the thing at `path` and of all round it, the nearest first."""
    uses = []
    for outer in (path[:n] for n in range(len(path), -1, -1)):
        thing = get(level, outer)
        for name in (each for each in NAMING_FIELDS if hasattr(thing, each)):
            owner = getattr(thing, "label", None) or localised(getattr(thing, "name", ""))
            uses.append(Use((*outer, name), _(TITLES[name]), owner or _("This page")))
    return sorted(uses, key=lambda each: each.path != path)


def adjust(context: Context, path: FieldPath, source: Path | Picture) -> None:
    """Opens the dialog on a file or a picture, for the field at `path` or the nearest to it."""

    def take(field: FieldPath, picture: Picture) -> None:
        context.put(field, context.supply.name_of(picture))
        context.show(field)

    if not (uses := uses_at(context.draft.level, path)):
        context.app.refuse(_("Nothing on this page has a picture"))
        return
    if isinstance(source, Path):
        remember_folder(context.app, source)
    try:
        context.app.push(PictureDialog(context.app, source, uses, take))
    except LevelError as error:
        report_error(context.app, error)


def picture_options(context: Context, path: FieldPath) -> Sequence[Option]:
    app, level = context.app, context.draft.level
    now, use = picture_named(level.pictures, get(level, path)), partial(adjust, context, path)

    def browse() -> None:
        wanted = Wanted(_("Picture"), picture_files.SUFFIXES, hint=_("A PNG, JPEG or WebP file."))
        app.push(FileDialog(app, wanted, last_folder(app), None, use))

    options = [Option("file", _("From a file…"), browse, _("Or drop one on the window"))]
    if now:
        options.append(Option("adjust", _("Crop, scale and facing…"), partial(use, now)))
    if get(level, path):
        options.append(Option("none", _("None"), partial(context.put, path, None)))
    for each in (each for each in level.pictures if each is not now):
        take = partial(context.put, path, each.id)
        options.append(
            Option(f"own-{each.id}", each.id, take, marked("", _(context.draft.kind.here)))
        )
    for name, pack, _own in app.or_notify(library.installed, []):
        if isinstance(pack, Pack):
            mark = marked("", pack.about)
            options += (
                Option(f"{name}.{e.id}", e.id, partial(use, e), mark) for e in pack.pictures
            )
    return options
