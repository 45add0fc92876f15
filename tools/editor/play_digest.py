"""Tells whether two levels play alike, so that other edits leave the meter alone."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from game.engine.memo import remembered
from game.engine.picture_names import NAMING_FIELDS
from game.engine.schema import Level
from game.engine.story.effects import ChangeMusic, ChangePortrait, Talk
from tools.editor.file_versions import digest_of
from tools.editor.paths import get, put
from tools.editor.registry import editor_of

_COSMETIC = Talk, ChangeMusic, ChangePortrait


def _without_talk(level: Any) -> Any:
    """Drops the effects that are only seen or heard, and the triggers that have no others."""
    triggers = [
        replace(trigger, effects=effects)
        for trigger in level.triggers
        if (effects := tuple(e for e in trigger.effects if not isinstance(e, _COSMETIC)))
    ]
    return replace(level, triggers=tuple(triggers))


@remembered
def play_digest(level: Level) -> str:
    """Returns a digest of all in a level that can make a difference to a battle."""
    editor = editor_of(level)
    ignored = {"id", "name", "description", "briefing", "music", "par", *NAMING_FIELDS}
    ignored.update(editor.cosmetic_fields)
    level = put(level, ("pictures",), ())
    # Ids are left out, so each reference is replaced by the place of what it names.
    for path, among, *_rest in list(editor.references(level)):
        ids = [each.id for listed in among for each in get(level, listed)]
        level = put(level, path, [n for n, each in enumerate(ids) if each == get(level, path)])

    def stripped(data: Any) -> Any:
        if isinstance(data, dict):
            return {name: stripped(each) for name, each in data.items() if name not in ignored}
        return [stripped(each) for each in data] if isinstance(data, list | tuple) else data

    return digest_of(repr(stripped(to_builtins(_without_talk(editor.normalised(level))))).encode())
