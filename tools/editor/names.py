"""Gives new entries names of their own, and drops a translation that a rename has outdated."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import Any

from msgspec.structs import replace

from game.content.levels import LEVEL, shipped_levels
from game.content.storage import read_packed
from game.content.toml_files import read_toml
from game.engine.data import ASSETS
from game.engine.notation import fold
from game.engine.schema import Named, Text, Translations
from game.rulesets.avandner.level import Loop

DOCTRINE = Translations(en="Main 1", ja="メイン1")
LOOP = Translations(en="Loop", ja="ループ")
TRIGGER = Translations(en="Trigger", ja="トリガー")
_NUMBER = re.compile(r"\d{1,5}$")
_LONGEST_STEM = 1990


def wordings(text: Text) -> list[str]:
    return [each for each in ([text] if isinstance(text, str) else [text.en, text.ja]) if each]


class Taken:
    """The ids and names that a new entry must not have."""

    def __init__(self, ids: set[str], entries: list[Named]) -> None:
        self._ids, self._names = set(ids), set[str]()
        self.made: set[str] = set()
        """The names that it has numbered."""
        for each in entries:
            self._take(each)

    def _take(self, entry: Named) -> None:
        self._ids.add(entry.id)
        self._names.update(map(_plain, wordings(entry.name) or [entry.id]))

    def _has_name(self, name: Text) -> bool:
        return any(_plain(each) in self._names for each in wordings(name))

    def distinct(self, entry: Any) -> Any:
        """Returns the entry with a number on its id or name if that is taken, and takes both."""
        if isinstance(entry, Named):
            entry = next(
                each
                for each in self._candidates(entry)
                if each.id not in self._ids and not self._has_name(each.name)
            )
            self._take(entry)
        if isinstance(entry, Loop):
            entry = replace(entry, doctrines=tuple(map(self.distinct, entry.doctrines)))
        return entry

    def _candidates(self, entry: Named) -> Iterator[Named]:
        yield entry
        stem = re.sub(r"-[0-9]+$", "", entry.id)[:33].rstrip("-")
        own = _NUMBER.search((wordings(entry.name) or [entry.id])[0].rstrip())
        for number in count(int(own[0]) + 1 if own else 2):
            name = _numbered(entry.name, number) if self._has_name(entry.name) else entry.name
            self.made.update(wordings(name) if name != entry.name else ())
            yield replace(
                entry, id=f"{stem}-{number}" if entry.id in self._ids else entry.id, name=name
            )


def _plain(name: str) -> str:
    return fold(name).strip()


def _numbered(name: Text, number: int) -> Text:
    if isinstance(name, Translations):
        return Translations(en=str(_numbered(name.en, number)), ja=str(_numbered(name.ja, number)))
    whole = name.rstrip()
    stem = _NUMBER.sub("", whole)
    space = " " * (stem == whole and whole.isascii())
    return name and f"{stem[:_LONGEST_STEM]}{space}{number}"


class Renamer:
    """Drops the other language's words at a rename, unless the level's author wrote them."""

    def __init__(self) -> None:
        self.made: set[str] = set()
        """The names that the editor has given to copies."""
        self._left_alone: set[str] = set()
        self._typed: dict[object, str] = {}

    def retyped(self, text: Text, language: str, typed: str, gesture: object) -> Text:
        """Returns `text`, which is as it was before this spell of typing, with the new words."""
        both = {"en": text, "ja": ""} if isinstance(text, str) else {"en": text.en, "ja": text.ja}
        if typed == both[language]:
            self._typed.pop(gesture, None)
            return text
        self._typed[gesture] = typed
        other = "ja" if language == "en" else "en"
        # Filling an empty field adds a translation, unless the old words were just cleared from it.
        renaming = both[language] or both[other] in self._left_alone
        if not typed.strip():
            self._left_alone.add(both[other])
        elif renaming and self._is_stock(both[other]):
            both[other] = ""
        both[language] = typed
        return Translations(**both) if both["ja"] else both["en"]

    def _is_stock(self, words: str) -> bool:
        own = words in self._typed.values()
        return not own and (words in self.made or _unnumbered(words) in _stock())


def _unnumbered(words: str) -> str:
    return _NUMBER.sub("", words).rstrip()


@cache
def _stock() -> frozenset[str]:
    """Returns every text of the catalogues, the templates and the shipped levels."""
    waiting: list[Any] = [read_packed(path, LEVEL) for path in shipped_levels().values()]
    for folder in ("catalogues", "templates"):
        waiting += map(read_toml, (ASSETS / folder).glob("*.toml"))
    found = [words for name in (DOCTRINE, LOOP, TRIGGER) for words in wordings(name)]
    for data in waiting:
        if isinstance(data, dict):
            found += (data[language] for language in ("en", "ja") if language in data)
            waiting += data.values()
        elif isinstance(data, list):
            waiting += data
    return frozenset(map(_unnumbered, found)) - {""}
