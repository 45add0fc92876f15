"""Keeps unsaved work in a file of its own, to be offered back if the editor is killed."""

import secrets
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from filelock import FileLock, Timeout
from msgspec import Struct, to_builtins

from game.content import storage
from game.content.fields import require
from game.content.toml_files import parse_toml
from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.schema import between
from tools.editor.documents import decode_stored, new_draft
from tools.editor.draft import Draft
from tools.editor.file_versions import FileVersion, version_of
from tools.editor.identities import Identities
from tools.editor.kinds import CAMPAIGN_KIND, LEVEL_KIND, kind_of
from tools.editor.paths import get

DRAFT = storage.Format("boostline-draft", 2, most_bytes=16 * storage.MEGABYTE)
SECONDS = 2.0


class _Order(Struct):
    trail: tuple[str | int, ...]
    serials: tuple[int, ...]


class _Target(Struct):
    reference: tuple[str | int, ...]
    target: tuple[str | int, ...]


class _Stored(Struct):
    """An autosave file. Version 1 has only the first three fields."""

    path: str
    stem: str
    level: dict[str, Any]
    digest: str = ""
    written: float = 0.0
    typed: Annotated[str, between(0, storage.MEGABYTE)] = ""
    orders: tuple[_Order, ...] = ()
    targets: tuple[_Target, ...] = ()
    typed_folder: str = ""
    campaign: bool = False
    """Whether `level` holds a campaign."""


def _lock(file: Path) -> FileLock:
    """Returns the lock that an open editor holds. The system frees it however the process ends."""
    return FileLock(file.with_suffix(".lock"), blocking=False, thread_local=False)


def _in_use(file: Path) -> bool:
    try:
        with _lock(file):
            return False
    except OSError as error:
        # A draft in a folder that cannot be written has no lock, but can still be recovered.
        return isinstance(error, Timeout)


def lost_files() -> list[Path]:
    """Returns the autosave files that belong to no open editor."""
    files = storage.files_in(storage.user_folder("drafts"), (".msgpack",))
    return [file for file in files if not _in_use(file)]


def recover(file: Path) -> Draft:
    stored = require(file, storage.read_packed(file, DRAFT), _Stored)
    level = decode_stored(file, stored.level, CAMPAIGN_KIND if stored.campaign else LEVEL_KIND)
    # The text is not read as a level, since a pack or a picture that it names may have gone.
    ruleset = kind_of(level).ruleset(level)
    if stored.typed and parse_toml(file, stored.typed).get("ruleset") != ruleset.name:
        raise LevelError(file, _("the file is cut short or damaged"))
    draft = new_draft(level, file)
    draft.path, draft.stem = Path(stored.path) if stored.path else None, stored.stem
    draft.state = draft.state._replace(identities=_identities(stored, draft))
    draft.saved_level, draft.toml_text = None, stored.typed
    draft.toml_folder = Path(stored.typed_folder) if stored.typed_folder else None
    draft.file_version = FileVersion(stored.digest, stored.written) if stored.digest else None
    if autosaved := version_of(file):
        draft.edited_at = autosaved.written
    return draft


def _identities(stored: _Stored, draft: Draft) -> Identities:
    """Takes the stored identities as far as they fit the level."""
    orders = {e.trail: e.serials for e in stored.orders if len(set(e.serials)) == len(e.serials)}
    targets = {each.reference: each.target for each in stored.targets}
    kept, identities = Identities(orders, targets), Identities(orders).pruned(draft.level)
    for path, among, *_rest in draft.references(draft.level):
        for target in (draft.identities.target(path), kept.target(path)):
            named = target and get(draft.level, (*target, "id")) == get(draft.level, path)
            if target and named and target[:-1] in among:
                identities = identities.with_target(path, target)
    return identities


def discard(file: Path) -> None:
    if _in_use(file):
        raise LevelError(file, _("another window has recovered it"))
    with storage.writing(file):
        file.unlink(missing_ok=True)
        file.with_suffix(".lock").unlink(missing_ok=True)


class Autosave:
    """Writes the draft from a thread, which stalls no frame and goes on under other screens."""

    def __init__(self, draft: Draft, file: Path | None = None) -> None:
        """`file` is the one that the draft was recovered from, unless another window has it."""
        self._draft = draft
        fresh = storage.user_folder("drafts") / f"{secrets.token_hex(8)}.msgpack"
        self.file = fresh if file is None or _in_use(file) else file
        self._lock = _lock(self.file)
        if self.file == file:
            # The first write tries again, and tells of a fault.
            with suppress(OSError):
                self._lock.acquire()
        self.fault: LevelError | None = None
        self._ended = threading.Event()
        self._written: object = None
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def _run(self) -> None:
        self._write()
        while not self._ended.wait(SECONDS):
            self._write()

    def _write(self) -> None:
        draft = self._draft
        state, path, version = draft.state, draft.path, draft.file_version
        work = (state, path, version) if draft.unsaved else None
        if work == self._written:
            self.fault = None
            return
        try:
            with storage.writing(self.file):
                if work is None:
                    self.file.unlink(missing_ok=True)
                else:
                    if not self._lock.is_locked:
                        self._lock.acquire()
                    stored = _Stored(
                        str(path or ""),
                        draft.stem,
                        draft.kind.body(state.level),
                        *(version or ("", 0.0)),
                        draft.toml_text,
                        tuple(_Order(*each) for each in state.identities.orders.items()),
                        tuple(_Target(*each) for each in state.identities.targets.items()),
                        str(draft.toml_folder or ""),
                        draft.kind is CAMPAIGN_KIND,
                    )
                    storage.write_packed(
                        self.file, DRAFT, to_builtins(stored, builtin_types=[bytes])
                    )
            self._written, self.fault = work, None
        except LevelError as error:
            self.fault = error

    def close(self) -> None:
        """Stops writing. The file stays if it holds unsaved work, to be offered next time."""
        self._ended.set()
        self._thread.join()
        self._write()
        was_locked = self._lock.is_locked
        self._lock.release()
        if was_locked and not self._draft.unsaved:
            # At worst it is offered again, which loses nothing.
            with suppress(LevelError):
                discard(self.file)
