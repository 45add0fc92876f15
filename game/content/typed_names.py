"""What a typed level or campaign names outside itself: packs, their parts, and picture files."""

import os
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

from msgspec.structs import replace

from game.content import packs, picture_files, pictures
from game.content.catalogues import expander
from game.content.fields import decode
from game.content.ids import id_from
from game.content.packs import Pack
from game.content.storage import Fields
from game.engine.errors import FieldPath, LevelError, Problem
from game.engine.language import _
from game.engine.ruleset import Ruleset
from game.engine.schema import MOST_PICTURES, Data, Facing, Id, Picture, Scale, between, quoted
from game.engine.talk import shipped_portraits


class _Listed(Data, frozen=True, kw_only=True):
    packs: Annotated[tuple[Id, ...], between(0, 32)] = ()
    pictures: Annotated[tuple[Any, ...], between(0, MOST_PICTURES)] = ()


class _Entry(Data, frozen=True, kw_only=True):
    """An entry of `pictures`. It has a `file`, or a pack's picture as its `base`."""

    id: Id | None = None
    file: Annotated[str, between(1, 200)] | None = None
    base: Annotated[str, between(1, 200)] | None = None
    crop: Annotated[tuple[Annotated[int, between(0, 99_999)], ...], between(4, 4)] | None = None
    scale: Scale | None = None
    facing: Facing | None = None


class TypedPictures:
    """Collects the pictures that one typed file lists or names."""

    def __init__(self, folder: Path | None, sources: tuple[Pack, ...] = ()) -> None:
        """Picture files are looked for in `folder`, and without one they are refused."""
        self._folder = folder
        self._of_packs = {
            name: picture
            for pack in sources
            for picture in pack.pictures
            for name in (picture.id, f"{pack.about.id}:{picture.id}")
        }
        self._ids: dict[str, str] = {}
        self.pictures: pictures.Pictures = ()

    def take_list(self, entries: tuple[Any, ...]) -> list[Problem]:
        problems: list[Problem] = []
        for n, entry in enumerate(entries):
            try:
                self.pictures += (self._listed(entry),)
            except LevelError as error:
                problems += (each.under("pictures", n) for each in error.problems)
        return problems

    def id_of(self, name: str) -> str:
        """The id for a listed picture, a pack's picture or a file. Raises LevelError."""
        if name not in self._ids:
            for listed in (name, id_from(name) if _is_bare(name) else name):
                if pictures.picture_named(self.pictures, listed):
                    return listed
            more, found = pictures.added(self.pictures, self._named(name))
            if len(more) > max(len(self.pictures), MOST_PICTURES):
                cause = _("it is past the limit of {limit} pictures")
                raise LevelError("", cause.format(limit=MOST_PICTURES))
            self.pictures, self._ids[name] = more, found
        return self._ids[name]

    def _listed(self, typed: Any) -> Picture:
        if isinstance(typed, str):
            return self._named(typed)
        schema: Any = Picture if isinstance(typed, dict) and "content" in typed else _Entry
        entry, problems = decode(typed, schema)
        if entry is None or problems:
            raise LevelError("", problems)
        if isinstance(entry, Picture):
            return entry
        if entry.file and not entry.base:
            picture = self._file(entry.file, entry.crop and picture_files.Crop(*entry.crop))
        elif entry.base and not (entry.file or entry.crop):
            picture = self._of_pack(entry.base)
        else:
            raise LevelError("", _("give either a file, which may have a crop, or a base"))
        changes = {name: getattr(entry, name) for name in ("id", "scale", "facing")}
        return replace(picture, **{name: value for name, value in changes.items() if value})

    def _named(self, name: str) -> Picture:
        is_file = name.lower().endswith(picture_files.SUFFIXES)
        return self._file(name, None) if is_file else self._of_pack(name)

    def _of_pack(self, name: str) -> Picture:
        if found := self._of_packs.get(name) or self._of_packs.get(id_from(name)):
            return found
        known = [each.id for each in (*self.pictures, *self._of_packs.values())]
        raise LevelError("", pictures.no_such_picture(name, dict.fromkeys(known)))

    def _file(self, name: str, crop: picture_files.Crop | None) -> Picture:
        path = self._folder and file_inside(self._folder, name)
        if path is None:
            cause = _("{value} is not a file in this file's folder or below it; put it there")
            raise LevelError("", cause.format(value=quoted(name)))
        try:
            return picture_files.import_picture(path, crop=crop)
        except LevelError as error:
            raise LevelError("", f"{name}: {error.problems[0]}") from None


def _is_bare(name: str) -> bool:
    return ":" not in name and not name.lower().endswith(picture_files.SUFFIXES)


def file_inside(folder: Path, name: str) -> Path | None:
    """The ordinary file of that name, unless the name or a link leads out of `folder`."""
    relative = PureWindowsPath(name)
    if relative.anchor or ".." in relative.parts or "\0" in name:
        return None
    path = folder / relative.as_posix()
    inside = Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))
    # Unlike Path.is_file, this never raises.
    return path if inside and os.path.isfile(path) else None  # noqa: PTH113


class TypedNames(TypedPictures):
    """Spells out the parts and pictures that one typed level or campaign names."""

    def __init__(self, ruleset: Ruleset, body: Fields, folder: Path | None) -> None:
        keys = _Listed.__struct_fields__
        self.rest = {key: value for key, value in body.items() if key not in keys}
        """The body without `packs` and `pictures`."""
        listed, self.problems = decode({key: body[key] for key in keys if key in body}, _Listed)
        listed = _Listed() if listed is None or self.problems else listed
        self.packs = self._packs(listed.packs)
        super().__init__(folder, self.packs)
        if not self.problems:
            self.problems += self.take_list(listed.pictures)
        self._parts = expander(ruleset, self.packs)

    def _packs(self, names: tuple[str, ...]) -> tuple[Pack, ...]:
        own, found = packs.being_built(), []
        for n, name in enumerate(names):
            try:
                if own is None or name != own.about.id:
                    found.append(packs.installed_pack(name))
            except LevelError as error:
                self.problems.append(Problem(("packs", n), str(error.problems[0])))
        return (*found, own) if own else tuple(found)

    def expand(self, section: str, typed: Any, path: FieldPath) -> tuple[Any, list[Problem]]:
        if section != "pictures" or not isinstance(typed, str):
            return self._parts(section, typed, path)
        try:
            return self.id_of(typed[:200]), []
        except LevelError as error:
            # A part from a catalogue has its source before the names of its pictures.
            if path[-1] == "portrait" and (bare := typed.split(":")[-1]) in shipped_portraits():
                return bare, []
            return typed, [each.under(*path) for each in error.problems]
