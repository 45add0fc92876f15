"""The shipped parts, which typed levels may name instead of spelling out."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from game.content.changes import changed
from game.content.fields import Expand, decode, plain, without_problems
from game.content.ids import unknown
from game.content.packs import Pack, sections_of
from game.content.pictures import renamed
from game.content.storage import Fields
from game.content.toml_files import read_toml
from game.engine.data import ASSETS
from game.engine.errors import FieldPath, Problem
from game.engine.notation import fold
from game.engine.ruleset import Ruleset
from game.engine.schema import Data, Named

BUILT_IN = "built-in"


def _path(ruleset: Ruleset) -> str:
    return str(ASSETS / "catalogues" / f"{ruleset.name}.toml")


@cache
def _sections(ruleset: Ruleset) -> dict[str, dict[str, Fields]]:
    sections = read_toml(_path(ruleset)) if ruleset.catalogue.__struct_fields__ else {}
    return {name: {entry["id"]: entry for entry in entries} for name, entries in sections.items()}


def expander(ruleset: Ruleset, packs: Sequence[Pack] = ()) -> Expand:
    """Spells out `"rail-lance"`, and `{ base = "rail-lance", shots = 3 }` with its changes.

    A part of one of `packs` wins over a built-in one of the same id, and a later pack over an
    earlier. `"pack:id"` and `"built-in:id"` say which is meant.
    """
    sections: dict[str, dict[str, Any]] = (
        _with_packs(ruleset, packs) if packs else _sections(ruleset)
    )
    parts = {part for each in sections.values() for part in each}

    def expand(section: str, typed: Any, path: FieldPath) -> tuple[Any, list[Problem]]:
        if section not in sections:
            return typed, []
        if isinstance(typed, str):
            name, changes = typed, {}
        elif isinstance(typed, dict) and "base" in typed:
            name, changes = typed["base"], {k: v for k, v in typed.items() if k != "base"}
        else:
            return typed, []
        entries = sections[section]
        found = isinstance(name, str) and (entries.get(name) or (packs and entries.get(fold(name))))
        if not found:
            return typed, [Problem(path, unknown(name, (e for e in entries if ":" not in e)))]
        entry, problems = expand(section, found() if callable(found) else found, path)
        new = {k: changed(entry.get(k), v, problems, (*path, k), parts) for k, v in changes.items()}
        return entry | new, problems

    return expand


def _with_packs(ruleset: Ruleset, packs: Sequence[Pack]) -> dict[str, dict[str, Any]]:
    """For each way to name a part, a function that spells it out in full."""
    sections = {}
    for section in sections_of(ruleset):
        sources = [(BUILT_IN, getattr(load_catalogue(ruleset), section))]
        sources += [(each.about.id, each.section(ruleset.name, section)) for each in packs]
        by_name, by_id = dict[str, Any](), dict[str, Any]()
        for source, entries in sources:
            for part in entries:
                spell = partial(_spelt_out, source, part)
                by_id |= {part.id: spell, f"{source}:{part.id}": spell}
                by_name |= {fold(name): spell for name in names_of(part)}
        sections[section] = by_name | by_id
    return sections


def _spelt_out(pack: str, part: Named) -> Any:
    return plain(renamed(part, lambda picture: f"{pack}:{picture}"))


def names_of(part: Named) -> list[str]:
    """A part's id, and its name in each language."""
    names = [part.name] if isinstance(part.name, str) else [part.name.en, part.name.ja]
    return [part.id, *filter(None, names)]


@cache
def load_catalogue(ruleset: Ruleset) -> Data:
    data = {name: list(entries.values()) for name, entries in _sections(ruleset).items()}
    return without_problems(_path(ruleset), *decode(data, ruleset.catalogue, expander(ruleset)))
