"""Works out the `pictures` of a typed level that is being saved, and writes their files."""

from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.content.levels import typed_body
from game.content.pictures import Pictures
from game.content.storage import Fields
from game.engine.picture_names import names_in
from game.engine.schema import Level
from tools.editor.toml_saving.rewriting import Rearranged


def ways_to_list(
    written: Fields, old: Level, new: Level, path: Path
) -> Iterator[tuple[Fields, Fields]]:
    """Yields data to start from and the `pictures` to add to it, with the least change first.

    `written` is the data in the file, and `old` is the level that it means.
    """
    entries = written.get("pictures", [])
    kept = [n for n in range(len(entries)) if old.pictures[n] in new.pictures]

    def listing(kept: list[int], known: Pictures) -> Fields:
        others = tuple(each for each in new.pictures if each not in known)
        added = typed_body({}, others, path).get("pictures", [])
        listed = Rearranged([*(entries[n] for n in kept), *added], [*kept, *[None] * len(added)])
        return {"pictures": listed} if listed or written.get("pictures") == [] else {}

    yield written, listing(kept, old.pictures)
    if old.pictures:
        # A picture that one field names by its file needs an entry once another names its id.
        yield written, listing(kept, tuple(old.pictures[n] for n in kept))
        # In another folder, the files that the text names are not there.
        yield _with_ids(written, old), listing([], ())


def _with_ids(written: Fields, old: Level) -> Fields:
    """Returns the data with a picture's id wherever it names a picture in some other way."""
    data = deepcopy(written)
    for (*steps, field), name in names_in(old):
        holder: Any = data
        for step in steps:
            holder = (
                holder[int(step)]
                if isinstance(holder, list)
                else isinstance(holder, dict) and holder.get(step)
            )
        if isinstance(holder, dict) and field in holder:
            holder[field] = name
    return data


def same_level(one: Level, other: Level) -> bool:
    """Whether they are equal but for the order of their pictures, which means nothing."""
    return (
        set(one.pictures) == set(other.pictures) and replace(one, pictures=other.pictures) == other
    )
