"""Gives new entries names of their own, and drops a translation that a rename has outdated."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from itertools import count
from typing import Any

from msgspec.structs import replace

from game.content.levels import LEVEL, shipped_levels
from game.content.storage import read_packed
from game.content.toml_files import read_toml
from game.engine.data import ASSETS
from game.engine.errors import FieldPath
from game.engine.notation import fold
from game.engine.schema import Level, Named, Text, Translations
from tools.editor.paths import get, put, walk

_NUMBER = re.compile(r"\d{1,5}$")
_LONGEST_STEM = 1990


class Namer:
    """Remembers which words the editor gave and which the author typed, while a draft is open."""

    def __init__(self, stock_names: Iterable[Text], shared_ids: tuple[type[Named], ...]) -> None:
        """The arguments are those that `RulesetEditor` describes."""
        self._stock = {_unnumbered(words) for name in stock_names for words in _wordings(name)}
        self._shared_ids = shared_ids
        self._numbered: set[str] = set()
        self._beside_a_cleared_field: set[str] = set()
        self._typed: dict[object, str] = {}

    def made_unique(
        self, entry: Any, level: Level, path: FieldPath, reserved_ids: Collection[str]
    ) -> Any:
        """Returns a new entry for the list at `path`, with a number on each taken id or name."""
        others = [each for each in get(level, path) if isinstance(each, Named)]
        if isinstance(entry, self._shared_ids):
            others = [each for _at, each in walk(level) if isinstance(each, self._shared_ids)]
        for at, each in walk(entry):
            if isinstance(each, self._shared_ids if at else Named):
                others.append(self._unlike(others, each, reserved_ids))
                entry = put(entry, at, others[-1])
        return entry

    def _unlike(self, others: list[Named], entry: Named, reserved_ids: Collection[str]) -> Named:
        ids = {*reserved_ids, *(each.id for each in others)}
        names = {fold(w).strip() for each in others for w in _wordings(each.name) or [each.id]}

        def taken(name: Text) -> bool:
            return any(fold(each).strip() in names for each in _wordings(name))

        stem = re.sub(r"-[0-9]+$", "", entry.id)[:33].rstrip("-")
        own = _NUMBER.search((_wordings(entry.name) or [entry.id])[0].rstrip())
        numbers, new_id, name = count(int(own[0]) + 1 if own else 2), entry.id, entry.name
        while new_id in ids or taken(name):
            number = next(numbers)
            if entry.id in ids:
                new_id = f"{stem}-{number}"
            if taken(entry.name):
                name = _with_number(entry.name, number)
                self._numbered.update(_wordings(name))
        return replace(entry, id=new_id, name=name)

    def retyped(self, text: Text, language: str, typed: str, gesture: object) -> Text:
        """Returns `text` with new words in one language. A rename clears stock words in the other.

        `text` is as it was before this spell of typing.
        """
        both = {"en": text, "ja": ""} if isinstance(text, str) else {"en": text.en, "ja": text.ja}
        if typed == both[language]:
            self._typed.pop(gesture, None)
            return text
        self._typed[gesture] = typed
        other = "ja" if language == "en" else "en"
        # Filling an empty field adds a translation, unless the old words were just cleared from it.
        renaming = both[language] or both[other] in self._beside_a_cleared_field
        if not typed.strip():
            self._beside_a_cleared_field.add(both[other])
        elif renaming and self._is_stock(both[other]):
            both[other] = ""
        both[language] = typed
        return Translations(**both) if both["ja"] else both["en"]

    def _is_stock(self, words: str) -> bool:
        """Whether the words came with the game or from the editor, and not from the author."""
        stock = _unnumbered(words) in self._stock or _unnumbered(words) in _shipped_words()
        return words not in self._typed.values() and (stock or words in self._numbered)


def _wordings(text: Text) -> list[str]:
    """Returns the text in each language that it has."""
    return [each for each in ([text] if isinstance(text, str) else [text.en, text.ja]) if each]


def _with_number(name: Text, number: int) -> Text:
    if isinstance(name, Translations):
        en, ja = (str(_with_number(each, number)) for each in (name.en, name.ja))
        return Translations(en=en, ja=ja)
    whole = name.rstrip()
    stem = _NUMBER.sub("", whole)
    space = " " * (stem == whole and whole.isascii())
    return name and f"{stem[:_LONGEST_STEM]}{space}{number}"


def _unnumbered(words: str) -> str:
    return _NUMBER.sub("", words).rstrip()


@cache
def _shipped_words() -> frozenset[str]:
    """Returns every text of the catalogues, the templates and the shipped levels."""
    waiting: list[Any] = [read_packed(path, LEVEL) for path in shipped_levels().values()]
    for folder in ("catalogues", "templates"):
        waiting += map(read_toml, (ASSETS / folder).glob("*.toml"))
    found: list[str] = []
    for data in waiting:
        if isinstance(data, dict):
            found += (data[language] for language in ("en", "ja") if language in data)
            waiting += data.values()
        elif isinstance(data, list):
            waiting += data
    return frozenset(map(_unnumbered, found)) - {""}
