"""Opening and saving drafts, the templates, and the list of recent files."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct, to_builtins

from game.engine.data import ASSETS, LEVELS
from game.engine.errors import LevelError
from game.engine.schema import Level
from game.files import levels, storage
from game.files.fields import require
from game.files.storage import Format, Table
from game.files.typed import read_toml
from tools.editor.draft import Draft

RECENT = Format("boostline-recent", 1, most_bytes=storage.MEGABYTE)
_MOST_RECENT = 8


class _Recent(Struct):
    files: list[str]


def from_template(ruleset: str) -> Draft:
    return Draft(levels.load_level(ASSETS / "templates" / f"{ruleset}.toml"))


def draft_level(source: object, body: Table, typed: bool = False) -> Level:
    """A level with problems is taken, unless the editor would drop something that it holds."""
    level, problems = levels.check_level(body, typed=typed)
    mendable = levels.check_level(levels.level_body(level))[1] if level else []
    if beyond := [each for each in problems if each not in mendable]:
        raise LevelError(source, beyond)
    assert level is not None
    return level


def open_draft(source: str | Path) -> Draft:
    """Shipped levels open as copies, and so does TOML, whose comments saving would lose."""
    path = levels.shipped_levels().get(source) if isinstance(source, str) else None
    path = (path or Path(source)).absolute()
    if typed := path.suffix.lower() == ".toml":
        body = levels.LEVEL.unstamp(source, levels.LEVEL.stamp(read_toml(source)))
    else:
        body = storage.read_packed(path, levels.LEVEL)
    level = draft_level(source, body, typed)
    if not is_shipped(path):
        note_recent(path)
    return Draft(level, None if typed or is_shipped(path) else path, path.stem)


def is_shipped(path: Path) -> bool:
    return path.resolve().is_relative_to(LEVELS.resolve())


def save_draft(draft: Draft, path: Path) -> None:
    write = levels.export_level if path.suffix.lower() == ".toml" else levels.save_level
    write(draft.level, path)
    draft.path, draft.stem, draft.saved = path, path.stem, draft.level
    note_recent(path)


def _recent_path() -> Path:
    return storage.user_folder("editor") / "recent.msgpack"


def recent_files() -> list[Path]:
    try:
        recent = require(RECENT.name, storage.read_packed(_recent_path(), RECENT), _Recent)
    except LevelError:
        return []
    return [Path(each) for each in recent.files[:_MOST_RECENT]]


def note_recent(path: Path) -> None:
    files = dict.fromkeys(map(str, (path.absolute(), *recent_files())))
    # The list is a convenience, not worth an error in the way of the file itself.
    with suppress(LevelError, UnicodeError):
        body = to_builtins(_Recent(list(files)[:_MOST_RECENT]))
        storage.write_packed(_recent_path(), RECENT, body)
