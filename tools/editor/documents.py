"""Opening and saving drafts, the templates, and the list of recent files."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli_w
from msgspec import Struct, to_builtins

from game.campaign.files import campaign_in, export_campaign, shipped_campaigns
from game.campaign.games import game_of
from game.campaign.schema import Campaign
from game.content import levels, storage
from game.content.fields import require
from game.content.kinds import is_typed, stored_kind, typed_kind
from game.content.packs import PACK, pack_of_file
from game.content.storage import Fields, Format
from game.content.toml_files import encoded, parse_toml, read_text
from game.engine.data import ASSETS, LEVELS
from game.engine.errors import LevelError, Problem
from game.engine.language import _
from game.engine.schema import Level
from tools.editor.campaign.edits import with_mission_ids
from tools.editor.campaign.levels import blank_campaign
from tools.editor.campaign.registry import CAMPAIGN_EDITORS
from tools.editor.draft import Draft, problems_in
from tools.editor.file_versions import FileVersion, digest_of, version_of
from tools.editor.kinds import CAMPAIGN_KIND, LEVEL_KIND, Document, Kind
from tools.editor.registry import editor_of
from tools.editor.ruleset_editor import DocumentEditor
from tools.editor.toml_saving.picture_lists import same_level, ways_to_list
from tools.editor.toml_saving.rewriting import rewritten
from tools.editor.toml_saving.shorthand import shorthand_for

RECENT = Format("boostline-recent", 1, most_bytes=storage.MEGABYTE)
_MOST_RECENT = 8


class _Recent(Struct):
    files: list[str]


def editor_class(document: Document, source: object = None) -> type[DocumentEditor]:
    """Raises a LevelError, which names the file `source`, if the ruleset has no editor."""
    if isinstance(document, Campaign):
        return CAMPAIGN_EDITORS[game_of(document).ruleset.name]
    return editor_of(document, source)


def new_draft(document: Document, source: object = None) -> Draft:
    """Raises as `editor_class` does."""
    if isinstance(document, Campaign):
        document = with_mission_ids(document, repeats_too=False)
    return Draft(document, editor_class(document, source).references)


def from_template(ruleset: str) -> Draft:
    return new_draft(levels.load_level(ASSETS / "templates" / f"{ruleset}.toml"))


def new_campaign(ruleset: str) -> Draft:
    return new_draft(blank_campaign(ruleset))


def decode_stored(source: object, body: Fields, kind: Kind) -> Any:
    return _mendable(source, *kind.check(body))


def _mendable(source: object, document: Document | None, problems: list[Problem]) -> Any:
    """Returns the document. Problems are allowed, unless saving would drop some of it."""
    mendable = problems_in(document) if document else []
    if unmendable := [each for each in problems if each not in mendable]:
        raise LevelError(source, unmendable)
    return document


def level_from_toml(source: str | Path, text: str, folder: Path | None = None) -> Level:
    """The picture files that the text names are looked for in `folder`."""
    body = levels.LEVEL.unstamp(source, levels.LEVEL.stamp(parse_toml(source, text)))
    level: Level = _mendable(source, *levels.check_level(body, typed=True, folder=folder))
    return level


def open_draft(source: str | Path) -> Draft:
    """Opens a file to be saved in place. What is shipped or in a pack opens as a copy.

    So does a typed campaign, since saving it would drop its comments.
    """
    shipped = shipped_campaigns() | levels.shipped_levels()
    path = shipped.get(source) if isinstance(source, str) else None
    path = (path or Path(source)).absolute()
    # Taken first, so that a change made while it is being read counts as a later one.
    version, typed, text = version_of(path), is_typed(path), ""
    found = typed_kind(path) if typed else stored_kind(path)
    if found == PACK.name:
        advice = _("it is a pack; install it in the Library, and choose Edit beside a level there")
        raise LevelError(source, advice)
    kind = CAMPAIGN_KIND if found == CAMPAIGN_KIND.format.name else LEVEL_KIND
    typed_campaign = typed and kind is CAMPAIGN_KIND
    document: Document
    if typed_campaign:
        document = campaign_in(path, typed)
    elif text := read_text(source) if typed else "":
        document = level_from_toml(source, text, path.parent)
    else:
        document = decode_stored(source, storage.read_packed(path, kind.format), kind)
    draft = new_draft(document, source)
    draft.stem, draft.toml_text, draft.toml_folder = path.stem, text, path.parent
    if pack := pack_of_file(path):
        draft.stem = path.stem.removeprefix(f"{pack}.")
    elif not (is_shipped(path) or typed_campaign):
        draft.path, draft.file_version = path, version
        note_recent(path)
    return draft


def is_shipped(path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(LEVELS.resolve())


def export_draft(draft: Draft, path: Path) -> bytes:
    """Writes the suffix's form, and returns its bytes (none for a typed campaign)."""
    if is_typed(path) and draft.kind is CAMPAIGN_KIND:
        # A typed campaign opens only if it is sound, so this one could not be mended here.
        if draft.problems():
            raise LevelError(path, _("a campaign with problems is saved only as .msgpack"))
        export_campaign(draft.level, path)
        return b""
    if is_typed(path):
        content = encoded(path, _as_toml(draft, path))
    else:
        content = storage.packed(path, draft.kind.format, draft.kind.body(draft.level))
    storage.write_bytes(path, content)
    note_recent(path)
    return content


def save_draft(draft: Draft, path: Path) -> None:
    """Writes the draft, and makes that file the one that Save writes."""
    digest, now = digest_of(export_draft(draft, path)), version_of(path)
    draft.file_version = FileVersion(digest, now.written if now else time.time())
    draft.path, draft.stem, draft.saved_level = path, path.stem, draft.level


def _as_toml(draft: Draft, path: Path) -> str:
    level = draft.level
    if not draft.toml_text:
        body = levels.typed_body(levels.level_body(level), level.pictures, path)
        return tomli_w.dumps(levels.LEVEL.stamp(body))
    opened = level_from_toml(path, draft.toml_text, draft.toml_folder)
    for data, listed in ways_to_list(parse_toml(path, draft.toml_text), opened, level, path):
        text = rewritten(
            draft.toml_text, shorthand_for(data, opened, level, draft.identities) | listed
        )
        # A text that does not read back as this very level must never replace the author's.
        with suppress(LevelError):
            if same_level(level_from_toml(path, text, path.parent), level):
                return text
    raise LevelError(path, _("the changes do not fit into this TOML; save the level as .msgpack"))


def _recent_path() -> Path:
    return storage.user_folder("editor") / "recent.msgpack"


def read_recent() -> list[Path]:
    """Returns the recent files, or raises a LevelError that says why the list cannot be read."""
    with suppress(OSError):
        try:
            _recent_path().stat()
        except FileNotFoundError:
            return []
    recent = require(_recent_path(), storage.read_packed(_recent_path(), RECENT), _Recent)
    return [Path(each) for each in recent.files[:_MOST_RECENT]]


def recent_files() -> list[Path]:
    try:
        return read_recent()
    except LevelError:
        return []


def note_recent(path: Path) -> None:
    files = dict.fromkeys(map(str, (path.absolute(), *recent_files())))
    # The list is a convenience, not worth an error in the way of the file itself.
    with suppress(LevelError, UnicodeError):
        body = to_builtins(_Recent(list(files)[:_MOST_RECENT]))
        storage.write_packed(_recent_path(), RECENT, body)
