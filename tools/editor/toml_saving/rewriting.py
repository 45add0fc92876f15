"""Rewrites a TOML text to hold other data, leaving all that did not change as it was written."""

import re
import tomllib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

import tomli_w

from game.content.storage import Fields
from game.engine.errors import FieldPath
from tools.editor.paths import within
from tools.editor.toml_saving.syntax import Item, Section, Value, sections

_BOM = "\ufeff"
_Placed = list[tuple[int, str]]
"""Pieces of text, each after the number of the section whose place it takes."""


class Rearranged(list[Any]):
    """A list that knows the index of each entry in the old text, or None for a new entry."""

    def __init__(self, entries: Sequence[Any], sources: Sequence[int | None]) -> None:
        super().__init__(entries)
        self.sources = sources


def rewritten(text: str, data: Fields) -> str:
    body = text.removeprefix(_BOM)
    windows = "\r\n" in body and not re.search(r"(?<!\r)\n", body)
    found, rest = sections(body if body.endswith("\n") else f"{body}\n")
    new = _joined(_table(found, tomllib.loads(body), data)) + rest
    if windows:
        new = re.sub(r"\r?\n", "\r\n", new)
    if not body.endswith("\n"):
        new = new.removesuffix("\n").removesuffix("\r")
    return _BOM * text.startswith(_BOM) + new


def _joined(placed: _Placed) -> str:
    return "".join(text for _number, text in sorted(placed, key=lambda each: each[0]))


def _at(data: Any, keys: FieldPath) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _sources(new: list[Any], count: int) -> list[int | None]:
    sources = new.sources if isinstance(new, Rearranged) else range(len(new))
    return [n if n is not None and 0 <= n < count else None for n in sources]


def _table(found: list[Section], old: Fields, new: Fields) -> _Placed:
    """Writes the whole file, or one entry of an array of tables, with the tables inside it."""
    depth = len(found[0].path)
    tables: dict[FieldPath, Section] = {}
    arrays: dict[FieldPath, dict[int, list[Section]]] = {}
    for section in found:
        keys = section.path[depth:]
        at = next((n for n, key in enumerate(keys) if isinstance(key, int)), None)
        if at is None:
            tables[keys] = section
        else:
            arrays.setdefault(keys[:at], {}).setdefault(int(keys[at]), []).append(section)
    headed = [keys for keys in tables if isinstance(_at(new, keys), dict)]
    written = {(*keys, *item.keys) for keys in headed for item in tables[keys].items}
    placed: _Placed = []
    for keys, entries in arrays.items():
        now = _at(new, keys)
        if isinstance(now, list) and now and all(isinstance(each, dict) for each in now):
            written.add(keys)
            placed += _array_of_tables(list(entries.values()), _at(old, keys), now)
        else:
            placed += [(each[0].number, _comment_lines(each[0].gap)) for each in entries.values()]
    added: dict[FieldPath, str] = {}
    for path, value in _missing_keys(new, written, headed):
        owner = max((keys for keys in headed if within(path, keys)), key=len)
        indent = next((item.indent for item in tables[owner].items), "")
        added[owner] = added.get(owner, "") + indent + _new_line(path[len(owner) :], value)
    for keys, section in tables.items():
        lines = "".join(_key_line(item, _at(old, keys), _at(new, keys)) for item in section.items)
        if keys in headed:
            text = section.gap + section.above + section.header + lines + added.get(keys, "")
        else:
            text = _comment_lines(section.gap + section.above) + _comment_in(section.header) + lines
        placed.append((section.number, text + section.below))
    return placed


def _array_of_tables(entries: list[list[Section]], old: list[Fields], new: list[Fields]) -> _Placed:
    sources = _sources(new, len(entries))
    if sources == list(range(len(entries))):
        return [piece for each in zip(entries, old, new, strict=True) for piece in _table(*each)]
    first = entries[0][0]
    usual_gap = "\n" if entries[-1][0].gap else ""
    header = first.header[: first.header.index("]]") + 2]
    # A comment that stands apart may be about several entries, so it outlives the next one.
    gaps, waiting = {}, ""
    for index, entry in enumerate(entries[1:], 1):
        if index in sources:
            gaps[index], waiting = waiting + entry[0].gap, ""
        elif "#" in entry[0].gap:
            waiting += entry[0].gap
    text = first.gap
    for place, (n, table) in enumerate(zip(sources, new, strict=True)):
        gap = usual_gap if n is None else gaps.get(n, usual_gap)
        text += gap if place or "#" in gap else ""
        if n is None:
            text += f"{header}\n" + "".join(_new_line((key,), each) for key, each in table.items())
        else:
            text += _joined(
                _table([replace(entries[n][0], gap=""), *entries[n][1:]], old[n], table)
            )
    return [(first.number, text + waiting)]


def _missing_keys(
    new: Fields, written: Collection[FieldPath], headed: Collection[FieldPath], at: FieldPath = ()
) -> Iterator[tuple[FieldPath, Any]]:
    """Yields the values that no key of the old text has a place for."""
    for key, value in new.items():
        if (path := (*at, key)) in written:
            continue
        opened = (
            each
            for each in (*written, *headed)
            if within(each, path) and _at(value, each[len(path) :]) is not None
        )
        if isinstance(value, dict) and any(opened):
            yield from _missing_keys(value, written, headed, path)
        else:
            yield path, value


def _key_line(item: Item, old: Any, new: Any) -> str:
    """Writes a line of a section. A key that is no longer needed leaves its comments behind."""
    if (now := _at(new, item.keys)) is None:
        return (item.above if "#" in item.above else "") + _comment_in(item.ending)
    value = _value(item.value, _at(old, item.keys), now)
    return item.above + item.indent + item.key + value + item.ending


def _comment_lines(lines: str) -> str:
    return "".join(line for line in re.findall(r".*\n", lines) if line.strip())


def _comment_in(line: str) -> str:
    return line[line.index("#") :] if "#" in line else ""


def _value(original: Value, old: Any, new: Any) -> str:
    if old == new:
        return original.text
    items: list[Item]
    if isinstance(old, list) and isinstance(new, list) and old:
        sources = _sources(new, len(old))
        items = [
            _new_item("", each) if n is None else _changed(original.items[n], old[n], each)
            for n, each in zip(sources, new, strict=True)
        ]
        return _bracketed(original, items, sources == list(range(len(old))))
    if isinstance(old, dict) and isinstance(new, dict) and old:
        items = [
            _changed(item, _at(old, item.keys), now)
            for item in original.items
            if (now := _at(new, item.keys)) is not None
        ]
        added = list(_missing_keys(new, {item.keys for item in items}, ()))
        same_keys = len(items) == len(original.items) and not added
        items += [_new_item(f"{_dotted(keys)} = ", each) for keys, each in added]
        return _bracketed(original, items, same_keys)
    if original.text.startswith(('"""', "'''")) and isinstance(new, str) and "\r" not in new:
        return _scalar(new, multiline=True)
    return _inline(new)


def _changed(item: Item, old: Any, new: Any) -> Item:
    return replace(item, value=Value(_value(item.value, old, new)))


def _new_item(key: str, value: Any) -> Item:
    return Item("", "", key, Value(_inline(value)))


def _bracketed(original: Value, items: list[Item], in_place: bool) -> str:
    """Writes an array or an inline table with its old line breaks. Comments move with items."""
    text, old = original.opening, original.items
    before = [original.opening, *(each.ending for each in old)]
    margin = next((each.indent for each, end in zip(old, before, strict=False) if "\n" in end), " ")
    for place, item in enumerate(items):
        indent, comma, ending = item.indent, item.comma, item.ending
        if not in_place:
            last = place == len(items) - 1
            model = old[-1] if last else old[min(place, max(0, len(old) - 2))]
            text += "\n" * bool(item.above and not text.endswith("\n"))
            indent = margin if text.endswith("\n") else " " if place else old[0].indent
            if "#" not in comma:
                comma = "," if model.comma or not last else ""
            if "#" not in ending:
                ending = "\n" * bool(model.ending)
        text += item.above + indent + item.key + item.value.text + comma + ending
    return text + original.closing


def _new_line(keys: FieldPath, value: Any) -> str:
    if isinstance(value, list) and len(value) > 1 and isinstance(value[0], dict):
        entries = "".join(f"    {_inline(each)},\n" for each in value)
        return f"{_dotted(keys)} = [\n{entries}]\n"
    return f"{_dotted(keys)} = {_inline(value)}\n"


def _dotted(keys: FieldPath) -> str:
    return ".".join(tomli_w.dumps({str(key): 0}).removesuffix(" = 0\n") for key in keys)


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_dotted((key,))} = {_inline(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return _scalar(value)


def _scalar(value: object, multiline: bool = False) -> str:
    return tomli_w.dumps({"v": value}, multiline_strings=multiline).removeprefix("v = ")[:-1]
