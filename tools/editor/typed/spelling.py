"""Works out what a typed level must say to mean the edited one, with the fewest changes.

A typed level leaves out defaults, names parts from the catalogue, and lays changes over a `base`.
"""

import re
from typing import Annotated, Any

from msgspec import NODEFAULT, Struct, inspect

from game.content.catalogues import expander, load_catalogue
from game.content.fields import decode
from game.content.storage import Fields
from game.engine.errors import FieldPath
from game.engine.schema import Level, shipped
from game.rulesets import ruleset_of
from tools.editor.identities import Identities
from tools.editor.paths import fields_of
from tools.editor.typed.revision import Rearranged


def respelt(typed: Fields, old: Level, new: Level, identities: Identities) -> Fields:
    """`typed` is the data in the file, and `old` is the level that it means."""
    envelope = {key: value for key, value in typed.items() if key not in fields_of(type(new))}
    return envelope | _Speller(new, identities).table(typed, old, new, None, ())


class _Speller:
    """In each method `basis` is the value that the typed one is laid over, if there is one."""

    def __init__(self, level: Level, identities: Identities) -> None:
        ruleset, self._identities = ruleset_of(level), identities
        catalogue = load_catalogue(ruleset)
        self._expand = expander(ruleset)
        self._sections = {
            type(entries[0]): (name, {each.id: each for each in entries})
            for name in fields_of(type(catalogue))
            if (entries := getattr(catalogue, name))
        }

    def value(self, typed: Any, old: Any, new: Any, basis: Any, path: FieldPath) -> Any:
        if typed is not None and old == new:
            return typed
        if isinstance(new, tuple):
            return self._list(typed, old, new, path)
        if not isinstance(new, Struct):
            return new
        old, basis = (each if type(each) is type(new) else None for each in (old, basis))
        if type(new) in self._sections:
            return self._part(typed, old, new, basis, path)
        return self.table(typed, old, new, basis, path)

    def _list(self, typed: Any, old: Any, new: tuple[Any, ...], path: FieldPath) -> Rearranged:
        typed = typed if isinstance(typed, list) else []
        serials = (int(self._identities.trail((*path, n))[-1]) for n in range(len(new)))
        sources = [n if 0 <= n < len(typed) else None for n in serials]
        entries = [
            self.value(None, None, each, None, (*path, place))
            if n is None
            else self.value(typed[n], old[n] if old else None, each, None, (*path, place))
            for place, (n, each) in enumerate(zip(sources, new, strict=True))
        ]
        return Rearranged(entries, sources)

    def table(self, typed: Any, old: Any, new: Any, basis: Any, path: FieldPath) -> Fields:
        typed = typed if isinstance(typed, dict) else {}
        config = new.__struct_config__
        table = {config.tag_field: config.tag} if config.tag_field else {}
        for name, field in fields_of(type(new)).items():
            was, now, under = (getattr(each, field.name, None) for each in (old, new, basis))
            unsaid = _default(field) if basis is None else under
            if now is not None and (name in typed or now != unsaid):
                table[name] = self.value(typed.get(name), was, now, under, (*path, name))
        return table

    def _part(self, typed: Any, old: Any, new: Any, basis: Any, path: FieldPath) -> Any:
        """Spells something of a kind that the catalogue has."""
        section, stock = self._sections[type(new)]
        base = typed if isinstance(typed, str) else (typed or {}).get("base")
        same = old is not None and old.id == new.id
        if isinstance(typed, dict) and base is None:
            if "id" in typed:
                return self.table(typed, old, new, None, path)
            if same and basis is not None and _can_lie_over(new, basis):
                return self.table(typed, old, new, basis, path)
        if stock.get(new.id) == new and not (same and isinstance(typed, dict)):
            return new.id
        if typed is None and basis and basis.id == new.id and _can_lie_over(new, basis):
            return self.table(None, None, new, basis, path)
        names = (same and base, new.id, base, old and old.id, re.sub(r"-[0-9]+$", "", new.id))
        if name := next((each for each in names if each in stock), None):
            changes = self.table(typed, old if name == base else None, new, stock[name], path)
            table = {"base": name, **changes}
            schema: Any = Annotated[type(new), shipped(section)]
            if decode(table, schema, self._expand)[0] == new:
                return table
        # TOML has no null, so a part cannot be taken off a base.
        return self.table(typed, None, new, None, path)


def _default(field: inspect.Field) -> Any:
    return field.default if field.default_factory is NODEFAULT else field.default_factory()


def _can_lie_over(new: Struct, basis: Struct) -> bool:
    names = new.__struct_fields__
    return all(getattr(new, name) is not None or getattr(basis, name) is None for name in names)
