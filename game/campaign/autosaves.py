"""Finds the autosave file that a loaded career will keep writing to."""

from contextlib import suppress
from pathlib import Path

from game.campaign.career import Career
from game.campaign.stored import require_career
from game.engine.errors import LevelError
from game.table import folders
from game.table.autosaves import is_own_autosave
from game.table.saves import read_save


def autosave_for(career: Career, source: Path) -> Path | None:
    """The autosave that a career loaded from `source` takes over, or None if it needs a new one.

    An autosave of the same career that has flown further is kept beside it.
    """
    if is_own_autosave(source):
        return source
    with suppress(LevelError):
        for path, _written, about in folders.saves("autosave-campaign-*"):
            if isinstance(about, LevelError) or not about.career or about.career.id != career.id:
                continue
            with suppress(LevelError):
                if career.follows(require_career(path, read_save(path).career or {})):
                    return path
    return None
