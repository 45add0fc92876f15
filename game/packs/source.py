"""Building a pack from its source folder, and reading parts from sheets."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from game.campaign.files import CAMPAIGN, campaign_body, load_campaign
from game.content import packs, picture_files, storage
from game.content.fields import MOST_PROBLEMS, decode, plain, require
from game.content.ids import free_id, id_from
from game.content.kinds import is_typed, stored_kind, typed_kind
from game.content.levels import LEVEL, level_body, load_level
from game.content.names import SUFFIXES as LEVEL_SUFFIXES
from game.content.packs import About, Pack
from game.content.pictures import Pictures
from game.content.storage import Fields, PathLike
from game.content.toml_files import read_toml
from game.content.typed_names import TypedNames, TypedPictures, file_inside
from game.engine.errors import LevelError, Problem
from game.engine.language import _
from game.engine.schema import Named, between, not_among, shipped
from game.packs import sheets
from game.packs.checks import checked
from game.packs.kinds import Kind, every_kind
from game.packs.rows import SectionReader
from game.packs.sheets import Findings, Sheet

MANIFEST = "pack.toml"
TYPED_PARTS = "parts.toml"
MOST_TYPED_BYTES = 4 * storage.MEGABYTE

_PICTURE_LIST: Any = Annotated[tuple[Any, ...], between(0, packs.MOST_PICTURES)]


class Built(NamedTuple):
    pack: Pack
    notes: list[str]
    """Columns, rows and sheets that were not read, a line each. Show them to the author."""


def build_pack(folder: PathLike) -> Built:
    """Raises a LevelError that lists every problem found, each with its file and place."""
    folder, found = Path(folder), Findings([], [])
    manifest = read_toml(folder / MANIFEST)
    listed = require(folder / MANIFEST, manifest.pop("pictures", []), _PICTURE_LIST, "pictures")
    if type(manifest.get("version")) in (int, float):
        manifest["version"] = str(manifest["version"])
    about = require(folder / MANIFEST, manifest, About)
    if not about.name:
        found.fault(MANIFEST, "name: " + _("it is missing; write {kind}").format(kind=_("text")))
    pack = Pack(about, pictures=_pictures(folder, listed, found))
    read: list[Sheet] = []
    for path in _files(folder, ("", "sheets"), (*sheets.SUFFIXES, *sheets.OTHER_SUFFIXES)):
        # One that is not read may be the original of another that is.
        twins = (path.with_suffix(suffix).exists() for suffix in sheets.SUFFIXES)
        if path.suffix.lower() in sheets.SUFFIXES or not any(twins):
            with _noting(folder, path, found):
                read += sheets.sheets_in(path, _label(folder, path), found)
    typed = _typed_parts(folder, found)
    pack = with_sheets(pack, read, found, typed)
    _raise_any(folder, found)
    pack = _with_playable(pack, folder, found)
    _raise_any(folder, found)
    # What would be refused when it is installed is refused now.
    pack = packs.unpacked_pack(folder, packs.packed_pack(folder, pack))
    checked(folder, pack)
    return Built(pack, found.notes)


def with_sheets(
    pack: Pack, read: Sequence[Sheet], found: Findings, typed: Fields | None = None
) -> Pack:
    """The pack with the parts in the sheets, which replace any of its own with the same ids."""
    for kind in every_kind():
        own = [each for each in read if each.kind is kind]
        entries = (typed or {}).get(kind.game.ruleset.name, {}).get(kind.section, [])
        if not (own or entries):
            continue
        with packs.building(pack):
            names = TypedNames(kind.game.ruleset, {}, None)
        names.pictures = pack.pictures
        reader = SectionReader(names.expand, found)
        for sheet in own:
            reader.read(sheet)
        for n, entry in enumerate(entries):
            _read_typed(kind, n, entry, names, reader, found)
        pack = with_parts(pack, kind, list(reader.parts.values()))
    return pack


def with_parts(pack: Pack, kind: Kind, parts: Sequence[Named], without: str = "") -> Pack:
    """Adds parts to a pack. Each takes the place of the one with its id, or else comes last."""
    game = kind.game.ruleset.name
    by_id = {each.id: each for each in (*pack.section(game, kind.section), *parts)}
    by_id.pop(without, None)
    ordered: dict[str, dict[str, tuple[Named, ...]]] = {}
    for each in every_kind():
        name = each.game.ruleset.name
        if entries := tuple(by_id.values()) if each is kind else pack.section(name, each.section):
            ordered.setdefault(name, {})[each.section] = entries
    return pack._replace(parts=ordered)


def _read_typed(
    kind: Kind, n: int, entry: Any, names: TypedNames, reader: SectionReader, found: Findings
) -> None:
    schema: Any = Annotated[kind.schema, shipped(kind.section)]
    part, problems = decode(entry, schema, names.expand)
    if part is not None and not problems:
        problems = list(kind.game.problems(part))
    place = (kind.game.ruleset.name, kind.section, n)
    for problem in problems:
        found.fault(TYPED_PARTS, str(problem.under(*place)))
    if part is not None and not problems:
        reader.add(part, f"{TYPED_PARTS}: {Problem(place, '').field}")


def _typed_parts(folder: Path, found: Findings) -> Fields:
    path = folder / TYPED_PARTS
    if path.exists():
        with _noting(folder, path, found):
            table = read_toml(path, MOST_TYPED_BYTES)
            typed = require(path, table, dict[str, dict[str, list[Any]]])
            known = [f"{kind.game.ruleset.name}.{kind.section}" for kind in every_kind()]
            names = [f"{game}.{section}" for game, each in typed.items() for section in each]
            if problems := [each for name in names for each in not_among((), name, known)]:
                raise LevelError(path, problems)
            return typed
    return {}


def _pictures(folder: Path, listed: tuple[Any, ...], found: Findings) -> Pictures:
    """Reads the pictures that `pack.toml` lists, and then every other picture file."""
    taken = TypedPictures(folder)
    with storage.noting_reads() as read:
        for problem in taken.take_list(listed):
            found.fault(MANIFEST, str(problem))
    pictures = list(taken.pictures)
    others = [p for p in _files(folder, ("", "pictures"), picture_files.SUFFIXES) if p not in read]
    if len(pictures) + len(others) > packs.MOST_PICTURES:
        cause = _("it is past the limit of {limit} pictures")
        raise LevelError(folder, cause.format(limit=packs.MOST_PICTURES))
    for path in others:
        with _noting(folder, path, found):
            if any(each.id == id_from(path.stem) for each in pictures):
                cause = _("the id '{id}' is taken; give this one another")
                raise LevelError(path, cause.format(id=id_from(path.stem)))
            pictures.append(picture_files.import_picture(path))
    return tuple(pictures)


def _with_playable(pack: Pack, folder: Path, found: Findings) -> Pack:
    """Adds the levels, and then the campaigns, which may name those."""
    files: dict[str, list[Path]] = {LEVEL.name: [], CAMPAIGN.name: []}
    for path in _files(folder, ("", "levels", "campaigns"), LEVEL_SUFFIXES):
        place = _label(folder, path.parent)
        usual = CAMPAIGN.name if place == "campaigns" else LEVEL.name
        kind = typed_kind(path, usual) if is_typed(path) else stored_kind(path)
        if place == "." and (path.name in (MANIFEST, TYPED_PARTS) or kind == packs.PACK.name):
            continue
        if place == "." and kind not in files:
            found.note(path.name, _("it is no level or campaign, and is not read"))
        # A campaign may keep its missions' levels beside it.
        elif not (place == "campaigns" and kind == LEVEL.name):
            files[kind if kind in files else usual].append(path)
    levels: dict[str, Fields] = {}
    campaigns: dict[str, Fields] = {}
    pack = pack._replace(levels=levels, campaigns=campaigns)
    with packs.building(pack):
        for path in files[LEVEL.name]:
            with _noting(folder, path, found):
                _put(levels, path, level_body(load_level(path)), pack)
        for path in files[CAMPAIGN.name]:
            with _noting(folder, path, found):
                _put(campaigns, path, campaign_body(load_campaign(path)), pack)
    return pack


def sharing_pictures(body: Fields, pack: Pack) -> Fields:
    """A level's or a campaign's body, with each picture that the pack has given by its id alone."""
    own = {each.id: plain(each) for each in pack.pictures}
    entries = [each["id"] if own.get(each["id"]) == each else each for each in body["pictures"]]
    return body | {"pictures": entries}


def _put(bodies: dict[str, Fields], path: Path, body: Fields, pack: Pack) -> None:
    name = "-".join(re.findall(r"[\w-]+", unicodedata.normalize("NFC", path.stem)))
    body = sharing_pictures(body, pack)
    if bodies.setdefault(name, body) != body:
        cause = _("another file has the name {name}; rename it, such as to {other}")
        raise LevelError(path, cause.format(name=name, other=free_id(name, bodies)))


def _files(folder: Path, places: Sequence[str], suffixes: Sequence[str]) -> Iterator[Path]:
    for place in places:
        for path in storage.files_in(folder / place, suffixes):
            # Excel and LibreOffice keep such a file beside one that is open.
            if path.name.startswith(("~$", ".")):
                continue
            if file_inside(folder, _label(folder, path)) is None:
                raise LevelError(path, _("it is no ordinary file in the pack's folder; copy it in"))
            yield path


def _label(folder: Path, path: Path) -> str:
    return path.relative_to(folder).as_posix()


@contextmanager
def _noting(folder: Path, path: Path, found: Findings) -> Iterator[None]:
    """Keeps the problems of one file, so that those of the others are found too."""
    try:
        yield
    except LevelError as error:
        where = error.source.replace(str(path), _label(folder, path))
        for problem in error.problems:
            found.fault(where, str(problem))


def _raise_any(source: object, found: Findings) -> None:
    if found.problems:
        raise LevelError(source, found.problems[:MOST_PROBLEMS])


def with_file(pack: Pack, path: Path) -> Built:
    """The pack with the parts in one workbook or CSV file. Raises LevelError if it has none."""
    found = Findings([], [])
    read = sheets.sheets_in(path, path.name, found)
    updated = with_sheets(pack, read, found)
    _raise_any(path, found)
    if not (read and updated.parts):
        raise LevelError(path, found.notes[0] if found.notes else _("it has no parts"))
    return Built(updated, found.notes)
