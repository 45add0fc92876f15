"""The installed packs: adding, listing and removing them, and the user's own changes to them.

A pack is kept as `packs/ID.msgpack`. Its levels and campaigns are unpacked to read-only files
under `packs/ID`, where the lists of the user's own find them.
"""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from filelock import FileLock

from game.campaign.files import CAMPAIGN, campaign_body
from game.content import packs, picture_files, storage
from game.content.ids import unknown
from game.content.kinds import is_typed, stored_kind, typed_kind
from game.content.levels import LEVEL, level_body
from game.content.packs import PACK, Pack
from game.content.storage import PathLike
from game.engine.errors import LevelError
from game.engine.language import _
from game.packs import sheets
from game.packs.checks import checked
from game.packs.source import MANIFEST, Built, build_pack

FileKind = Literal["pack", "level", "campaign", "sheet", "picture"]

_OWN = "own"
"""A file of this name in a pack's folder says that the pack was made or changed here."""


class WouldLoseWork(LevelError):
    """Nothing has changed. Ask the user, and if they agree call again with `force`."""


class Installed(NamedTuple):
    id: str
    pack: Pack | LevelError
    """The error says why it cannot be read."""
    own: bool
    """Whether it was made or changed here, so that this may be its only copy."""


def installed() -> list[Installed]:
    """Lists the installed packs by id. Raises LevelError if the folder cannot be read."""
    return [_entry(name) for name in packs.installed_files()]


def _entry(name: str) -> Installed:
    try:
        return Installed(name, packs.installed_pack(name), is_own(name))
    except LevelError as error:
        return Installed(name, error, is_own(name))


def is_own(name: str) -> bool:
    return (packs.packs_folder() / name / _OWN).exists()


def kind_of_file(path: Path) -> FileKind | None:
    """What a dropped file or folder is. A source folder, or its `pack.toml`, is a pack."""
    suffix = path.suffix.lower()
    if path.name == MANIFEST or os.path.isfile(path / MANIFEST):  # noqa: PTH113 (it never raises)
        return "pack"
    if suffix in (*sheets.SUFFIXES, *sheets.OTHER_SUFFIXES):
        return "sheet"
    if suffix in picture_files.SUFFIXES:
        return "picture"
    kinds: dict[str | None, FileKind] = {
        PACK.name: "pack",
        LEVEL.name: "level",
        CAMPAIGN.name: "campaign",
    }
    return kinds.get(stored_kind(path) or (typed_kind(path) if is_typed(path) else None))


def load_pack(path: PathLike) -> Built:
    """The pack in a stored file or a source folder, wholly checked."""
    path = Path(path)
    if path.is_dir() or path.name == MANIFEST:
        return build_pack(path if path.is_dir() else path.parent)
    checked(path, pack := packs.read_pack(path))
    return Built(pack, [])


def install(pack: Pack, *, force: bool = False) -> None:
    """Replaces an installed pack of the same id and author, unless it is the user's own."""
    name = pack.about.id
    with changing():
        if name in packs.installed_files() and not force:
            old = _entry(name)
            if old.pack != pack and old.own:
                raise WouldLoseWork(name, _("your own pack has this id, and would be replaced"))
            if isinstance(old.pack, LevelError) or old.pack.about.author != pack.about.author:
                raise WouldLoseWork(name, _("another pack has this id, and would be replaced"))
        store(pack, own=False)


def remove(name: str, *, force: bool = False) -> None:
    """Stored levels and saves hold all that they play with, so none of them is touched."""
    with changing():
        files = packs.installed_files()
        if name not in files:
            raise LevelError(packs.packs_folder(), unknown(name, files, _("no pack is installed")))
        if not force and (is_own(name) or isinstance(_entry(name).pack, LevelError)):
            raise WouldLoseWork(name, _("this may be the only copy of it; export it first"))
        files[name].unlink()
        folder = files[name].with_suffix("")
        _delete([*_unpacked(name), folder / _OWN])
        for each in (folder / "levels", folder / "campaigns", folder):
            with suppress(OSError):
                each.rmdir()


def write_pack(pack: Pack, path: PathLike) -> None:
    """Writes the one file to share. It replaces nothing but an earlier file of the same pack."""
    path = Path(path)
    if path.resolve().is_relative_to(packs.packs_folder().resolve()):
        raise LevelError(path, _("installed packs are kept there; write somewhere else"))
    if path.is_file() and path.stat().st_size and not _is_earlier(path, pack):
        raise LevelError(path, _("it holds other work, which is kept; write somewhere else"))
    storage.write_bytes(path, packs.packed_pack(path, pack))


def _is_earlier(path: Path, pack: Pack) -> bool:
    with suppress(LevelError):
        return packs.read_pack(path).about.id == pack.about.id
    return False


@contextmanager
def changing() -> Iterator[None]:
    """Keeps other windows and commands from changing the installed packs meanwhile."""
    folder = packs.packs_folder()
    with storage.writing(folder), FileLock(folder / ".lock", timeout=30):
        try:
            yield
        finally:
            packs.forget_installed()


def store(pack: Pack, *, own: bool) -> None:
    """Checks a pack and puts it in the place of any with its id. Call it while `changing`."""
    name = pack.about.id
    content = packs.packed_pack(name, pack)
    playable = checked(name, packs.unpacked_pack(name, content))
    folder = packs.packs_folder() / name
    bodies = [
        *(("levels", n, LEVEL, level_body(each)) for n, each in playable.levels.items()),
        *(("campaigns", n, CAMPAIGN, campaign_body(c)) for n, c in playable.campaigns.items()),
    ]
    files = {
        unpacked_file(name, place, stem): storage.packed(stem, kind, body)
        for place, stem, kind, body in bodies
    }
    # In this order, a crash never leaves the user's own pack without its mark.
    if own:
        storage.write_bytes(folder / _OWN, b"\n")
    storage.write_bytes(packs.packs_folder() / f"{name}.msgpack", content)
    _delete([*_unpacked(name), *([] if own else [folder / _OWN])])
    for path, unpacked in files.items():
        storage.write_bytes(path, unpacked)
        # An edit that was saved here would be lost with the pack.
        with suppress(OSError):
            path.chmod(stat.S_IMODE(path.stat().st_mode) & ~0o222)


def unpacked_file(name: str, place: str, stem: str) -> Path:
    """The read-only file of one of a pack's "levels" or "campaigns"."""
    return packs.packs_folder() / name / place / f"{name}.{stem}.msgpack"


def _unpacked(name: str) -> list[Path]:
    folders = (packs.packs_folder() / name / place for place in ("levels", "campaigns"))
    files = (path for folder in folders for path in storage.files_in(folder, (".msgpack",)))
    return [path for path in files if path.name.startswith(f"{name}.")]


def _delete(paths: Iterable[Path]) -> None:
    for path in paths:
        # Windows does not delete a read-only file.
        with suppress(OSError):
            path.chmod(stat.S_IRUSR | stat.S_IWUSR)
        path.unlink(missing_ok=True)
