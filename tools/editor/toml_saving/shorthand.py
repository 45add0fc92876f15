"""Works out the TOML data that stands for an edited level and differs least from its file.

Such data leaves out defaults, names parts from the catalogue, and overrides fields of a `base`.
"""

import re
from typing import Annotated, Any

from msgspec import NODEFAULT, Struct, inspect
from msgspec.structs import replace

from game.content.catalogues import BUILT_IN, load_catalogue, names_of
from game.content.fields import decode
from game.content.storage import Fields
from game.content.typed_names import TypedNames
from game.engine.errors import FieldPath
from game.engine.schema import Level, shipped
from game.rulesets import ruleset_of
from tools.editor.identities import Identities
from tools.editor.paths import fields_of
from tools.editor.toml_saving.rewriting import Rearranged


def shorthand_for(written: Fields, old: Level, new: Level, identities: Identities) -> Fields:
    """`written` is the data in the file, and `old` is the level that it means.

    The result has no `pictures`, which `picture_lists.py` works out.
    """
    header = {key: value for key, value in written.items() if key not in fields_of(type(new))}
    shorthand = _Shorthand(new, identities, written.get("packs", []))
    rest = {key: value for key, value in written.items() if key != "pictures"}
    return header | shorthand.table(rest, old, replace(new, pictures=()), None, ())


class _Shorthand:
    """In each method `inherited` is the value that a `base` supplies at that path, if any."""

    def __init__(self, level: Level, identities: Identities, packs: list[str]) -> None:
        ruleset, self._identities = ruleset_of(level), identities
        catalogue, names = load_catalogue(ruleset), TypedNames(ruleset, {"packs": packs}, None)
        names.pictures = level.pictures
        self._expand = names.expand
        self._sections: dict[type, tuple[str, dict[str, Any]]] = {}
        for section in fields_of(type(catalogue)):
            sources = [(BUILT_IN, getattr(catalogue, section))]
            sources += [
                (each.about.id, each.section(ruleset.name, section)) for each in names.packs
            ]
            parts = [(source, part) for source, entries in sources for part in entries]
            known = {name: part for _source, part in parts for name in names_of(part) if packs}
            known |= {
                name: part for source, part in parts for name in (part.id, f"{source}:{part.id}")
            }
            if parts:
                self._sections[type(parts[0][1])] = section, known

    def value(self, written: Any, old: Any, new: Any, inherited: Any, path: FieldPath) -> Any:
        if written is not None and old == new:
            return written
        if isinstance(new, tuple):
            return self._list(written, old, new, path)
        if not isinstance(new, Struct):
            return new
        old, inherited = (each if type(each) is type(new) else None for each in (old, inherited))
        if type(new) in self._sections:
            return self._part(written, old, new, inherited, path)
        return self.table(written, old, new, inherited, path)

    def _list(self, written: Any, old: Any, new: tuple[Any, ...], path: FieldPath) -> Rearranged:
        written = written if isinstance(written, list) else []
        serials = (int(self._identities.stable((*path, n))[-1]) for n in range(len(new)))
        sources = [n if 0 <= n < len(written) else None for n in serials]
        entries = [
            self.value(None, None, each, None, (*path, place))
            if n is None
            else self.value(written[n], old[n] if old else None, each, None, (*path, place))
            for place, (n, each) in enumerate(zip(sources, new, strict=True))
        ]
        return Rearranged(entries, sources)

    def table(self, written: Any, old: Any, new: Any, inherited: Any, path: FieldPath) -> Fields:
        written = written if isinstance(written, dict) else {}
        config = new.__struct_config__
        table = {config.tag_field: config.tag} if config.tag_field else {}
        for name, field in fields_of(type(new)).items():
            was, now, base = (getattr(each, field.name, None) for each in (old, new, inherited))
            implied = _default(field) if inherited is None else base
            if now is not None and (name in written or now != implied):
                table[name] = self.value(written.get(name), was, now, base, (*path, name))
        return table

    def _part(self, written: Any, old: Any, new: Any, inherited: Any, path: FieldPath) -> Any:
        """Writes a part as a catalogue id, as a `base` with changes, or else in full."""
        section, parts = self._sections[type(new)]
        base = written if isinstance(written, str) else (written or {}).get("base")
        same = old is not None and old.id == new.id
        overridable = inherited is not None and _can_override(new, inherited)
        if isinstance(written, dict) and base is None:
            if "id" in written:
                return self.table(written, old, new, None, path)
            if same and overridable:
                return self.table(written, old, new, inherited, path)
        if parts.get(new.id) == new and not (same and isinstance(written, dict)):
            return new.id
        if written is None and overridable and inherited.id == new.id:
            return self.table(None, None, new, inherited, path)
        names = (same and base, new.id, base, old and old.id, re.sub(r"-[0-9]+$", "", new.id))
        if name := next((each for each in names if each in parts), None):
            changes = self.table(written, old if name == base else None, new, parts[name], path)
            table = {"base": name, **changes}
            schema: Any = Annotated[type(new), shipped(section)]
            if decode(table, schema, self._expand)[0] == new:
                return table
        # TOML has no null, so a part cannot be taken off a base.
        return self.table(written, None, new, None, path)


def _default(field: inspect.Field) -> Any:
    return field.default if field.default_factory is NODEFAULT else field.default_factory()


def _can_override(new: Struct, inherited: Struct) -> bool:
    """Whether no field would have to be overridden with a null, which TOML lacks."""
    names = new.__struct_fields__
    return all(getattr(new, name) is not None or getattr(inherited, name) is None for name in names)
