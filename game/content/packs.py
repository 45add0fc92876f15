"""The stored form of a pack, and reading those that are installed. `game.packs` makes them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from msgspec import field

from game.content import size_limits, storage
from game.content.fields import MOST_PROBLEMS, plain, require, without_problems
from game.content.ids import unknown
from game.content.kinds import refuse_other_kind
from game.content.pictures import Pictures, picture_problems
from game.content.storage import Fields, Format, PathLike
from game.engine.errors import LevelError, Problem
from game.engine.language import _
from game.engine.ruleset import Ruleset
from game.engine.schema import Data, Named, Picture, between, not_among, repeated_ids
from game.rulesets import RULESETS

PACK = Format("boostline-pack", 1, most_bytes=48 * storage.MEGABYTE)
MOST_VALUES = 300_000
MOST_PICTURES = 400
MOST_LEVELS = 100
"""And as many campaigns."""

Sections = Mapping[str, tuple[Named, ...]]
"""One game's parts, under the names of its catalogue's sections."""

_building: ContextVar["Pack | None"] = ContextVar("building", default=None)


class About(Named, frozen=True, kw_only=True):
    """What `pack.toml` says of a pack. Field names are the stored form."""

    author: Annotated[str, between(0, 200)] = ""
    version: Annotated[str, between(0, 40)] = ""
    hide_built_in: bool = False
    """Whether its parts are offered in place of the built-in ones of the same kinds."""


class Pack(NamedTuple):
    about: About
    parts: Mapping[str, Sections] = {}
    """By ruleset. A game or a section that has no parts is left out."""
    pictures: Pictures = ()
    levels: Mapping[str, Fields] = {}
    """Stored bodies by name. A picture that the pack has is given by its id alone."""
    campaigns: Mapping[str, Fields] = {}

    def section(self, ruleset: str, name: str) -> tuple[Named, ...]:
        return self.parts.get(ruleset, {}).get(name, ())

    def every_part(self) -> Iterator[tuple[tuple[str, str, int], Named]]:
        """Each part, after its ruleset, its section and its place there."""
        for ruleset, sections in self.parts.items():
            for name, parts in sections.items():
                yield from (((ruleset, name, n), part) for n, part in enumerate(parts))

    def whole(self, body: Fields) -> Fields:
        """The body of one of its levels or campaigns, with the pack's pictures put back in."""
        if not isinstance(entries := body.get("pictures"), list):
            return body
        own = {each.id: each for each in self.pictures}
        found = [plain(own[e]) if isinstance(e, str) and e in own else e for e in entries]
        return body | {"pictures": found}


class _Stored(Data, frozen=True, kw_only=True):
    about: About
    parts: dict[str, dict[str, Any]] = field(default_factory=dict)
    pictures: Annotated[tuple[Picture, ...], between(0, MOST_PICTURES)] = ()
    levels: dict[str, Any] = field(default_factory=dict)
    campaigns: dict[str, Any] = field(default_factory=dict)


def sections_of(ruleset: Ruleset) -> tuple[str, ...]:
    return ruleset.catalogue.__struct_fields__


def packed_pack(target: PathLike, pack: Pack) -> bytes:
    body = {
        "about": plain(pack.about),
        "parts": plain(pack.parts),
        "pictures": plain(pack.pictures),
        "levels": dict(pack.levels),
        "campaigns": dict(pack.campaigns),
    }
    content = storage.packed(target, PACK, body)
    size_limits.check_packed(target, content, MOST_VALUES)
    return content


def read_pack(path: PathLike) -> Pack:
    """Checks its fields and pictures. `game.packs.checks` also checks it against the rules."""
    refuse_other_kind(path, PACK.name)
    return unpacked_pack(path, storage.read_bytes(path, PACK.most_bytes))


def unpacked_pack(source: PathLike, content: bytes) -> Pack:
    stored = require(source, storage.unpacked(source, content, PACK, MOST_VALUES), _Stored)
    # The pictures come first, since they are quick to check and thousands of parts are not.
    without_problems(source, stored, list(picture_problems((), stored.pictures, PACK.most_bytes)))
    parts = {name: _sections(source, name, each) for name, each in stored.parts.items()}
    parts = {name: sections for name, sections in parts.items() if sections}
    pack = Pack(stored.about, parts, stored.pictures, stored.levels, stored.campaigns)
    return without_problems(source, pack, list(islice(_problems(pack), MOST_PROBLEMS)))


def _sections(source: object, name: str, data: Fields) -> Sections:
    if problems := list(not_among(("parts",), name, list(RULESETS))):
        raise LevelError(source, problems)
    names = sections_of(RULESETS[name])
    whole: Fields = {each: [] for each in names} | data
    catalogue = require(source, whole, RULESETS[name].catalogue, "parts", name)
    return {each: getattr(catalogue, each) for each in names if getattr(catalogue, each)}


def _problems(pack: Pack) -> Iterator[Problem]:
    for name, bodies in (("levels", pack.levels), ("campaigns", pack.campaigns)):
        if len(bodies) > MOST_LEVELS:
            message = _("it has {count} entries; use {low} to {high}")
            yield Problem((name,), message.format(count=len(bodies), low=0, high=MOST_LEVELS))
        if not all(isinstance(each, dict) for each in bodies.values()):
            yield Problem((name,), _("the file is cut short or damaged"))
    for ruleset, sections in pack.parts.items():
        for name, parts in sections.items():
            yield from repeated_ids((("parts", ruleset, name, n), p) for n, p in enumerate(parts))
    parts = tuple(part for _place, part in pack.every_part())
    places = [place for place, _part in pack.every_part()]
    for path, message in picture_problems(parts, pack.pictures, PACK.most_bytes):
        at = ("parts", *places[path[0]], *path[1:]) if isinstance(path[0], int) else path
        yield Problem(at, message)


def packs_folder() -> Path:
    return storage.user_folder("packs")


def installed_files() -> dict[str, Path]:
    """Each installed pack's file, by id. Raises LevelError if the folder cannot be read."""
    return {path.stem: path for path in storage.files_in(packs_folder(), (".msgpack",))}


def installed_pack(name: object) -> Pack:
    """The same object for as long as its file is unchanged."""
    files = installed_files()
    if not isinstance(name, str) or name not in files:
        raise LevelError(packs_folder(), unknown(name, files, _("no pack is installed")))
    try:
        status = files[name].stat()
    except OSError:
        return read_pack(files[name])
    return _installed(files[name], (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=64)
def _installed(path: Path, _state: object) -> Pack:
    pack = read_pack(path)
    if pack.about.id != path.stem:
        raise LevelError(path, _("it was copied here and not installed; install it"))
    return pack


def forget_installed() -> None:
    """Frees the packs that have been read, once one of them has been changed or removed."""
    _installed.cache_clear()


def unpacked_files(kind: str) -> list[Path]:
    """The `levels` or `campaigns` of the installed packs, each named `PACK.NAME.msgpack`."""
    found = []
    # A fault here must not hide the user's own files. The list of packs reports it.
    with suppress(LevelError):
        for name in installed_files():
            found += storage.files_in(packs_folder() / name / kind, (".msgpack",))
    return found


def pack_of_file(path: Path) -> str | None:
    """The id of the installed pack that a listed level or campaign belongs to, if any."""
    return path.parent.parent.name if path.parent.parent.parent == packs_folder() else None


@contextmanager
def building(pack: Pack) -> Iterator[None]:
    """Lets the typed levels that are read in the block use `pack`, which is not installed yet."""
    token = _building.set(pack)
    try:
        yield
    finally:
        _building.reset(token)


def being_built() -> Pack | None:
    return _building.get()
