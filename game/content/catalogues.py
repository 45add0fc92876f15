"""The shipped parts, which typed levels may name instead of spelling out."""

from functools import cache
from typing import Any

from game.content.changes import changed
from game.content.fields import Expand, decode, without_problems
from game.content.storage import Fields
from game.content.toml_files import read_toml
from game.engine.data import ASSETS
from game.engine.errors import FieldPath, Problem
from game.engine.ruleset import Ruleset
from game.engine.schema import Data, not_among


def _path(ruleset: Ruleset) -> str:
    return str(ASSETS / "catalogues" / f"{ruleset.name}.toml")


@cache
def _sections(ruleset: Ruleset) -> dict[str, dict[str, Fields]]:
    sections = read_toml(_path(ruleset)) if ruleset.catalogue.__struct_fields__ else {}
    return {name: {entry["id"]: entry for entry in entries} for name, entries in sections.items()}


def expander(ruleset: Ruleset) -> Expand:
    """Spells out `"rail-lance"`, and `{ base = "rail-lance", shots = 3 }` with its changes."""
    sections = _sections(ruleset)
    parts = {part for each in sections.values() for part in each}

    def expand(section: str, typed: Any, path: FieldPath) -> tuple[Any, list[Problem]]:
        if isinstance(typed, str):
            name, changes = typed, {}
        elif isinstance(typed, dict) and "base" in typed:
            name, changes = typed["base"], {k: v for k, v in typed.items() if k != "base"}
        else:
            return typed, []
        entries = sections[section]
        problems = list(not_among(path, name, list(entries)))
        if problems:
            return typed, problems
        entry, problems = expand(section, entries[name], path)
        return changed(entry, changes, problems, path, parts), problems

    return expand


@cache
def load_catalogue(ruleset: Ruleset) -> Data:
    data = {name: list(entries.values()) for name, entries in _sections(ruleset).items()}
    return without_problems(_path(ruleset), *decode(data, ruleset.catalogue, expander(ruleset)))
