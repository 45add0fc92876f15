"""The kinds of sheet, one for each section of each game's catalogue, and their columns."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

from msgspec import inspect

from game.engine.notation import fold
from game.engine.schema import Named
from game.packs import avandner, cast
from game.packs.cells import key_of
from game.packs.terms import COMMON, GameTerms, Term

GAMES = {each.ruleset.name: each for each in (cast.TERMS, avandner.TERMS)}
TEXTS = ("name", "description")

_ONLY_TYPED = ("paint",)
"""No cell holds a table, so a part that has one of these is exported as TOML."""
_BRACKETS = re.compile(r"[(\[【〔].*?[)\]】〕]")
_NOTES = re.compile(r"notes?|comments?|remarks?|memo|no|備考|メモ|注|注記|注釈|コメント|番号")


class Column(NamedTuple):
    field: str
    term: Term
    holds: Literal["text", "whole", "number", "truth", "choice", "part", "picture"]
    required: bool = False
    many: bool = False
    """Whether a cell lists several."""
    bounds: tuple[float, float] | None = None
    choices: Mapping[str, list[str]] = {}
    """For each allowed name, the other words for it."""
    section: str = ""
    """Of the parts that it names."""
    default: Any = None

    @property
    def words(self) -> list[str]:
        return [self.field, *self.term.words.split()]


class Kind(NamedTuple):
    game: GameTerms
    section: str
    schema: type[Named]
    columns: Mapping[str, Column]
    headers: Mapping[str, Column]
    """By the key of each word that means the column."""

    @property
    def name(self) -> str:
        return f"{self.game.ruleset.name}-{self.section}"

    @property
    def words(self) -> list[str]:
        return [self.section, *self.game.sections.get(self.section, "").split()]

    def column(self, header: str) -> Column | None:
        """It may have a unit in brackets, and a number if it is one of several for a list."""
        if is_note(header):
            return None
        bare = _bare(header)
        listing = self.headers.get(bare.rstrip("0123456789"))
        whole = self.headers.get(key_of(header)) or self.headers.get(bare)
        return whole or (listing if listing and listing.many else self._own_name(bare))

    def _own_name(self, key: str) -> Column | None:
        """A header such as `Weapon`, `Weapon name` or `武器名` stands over the names."""
        stem = re.sub("(name|名|名称)$", "", key)
        return self.columns["name"] if stem in map(key_of, self.words) else None

    def lookalike(self, header: str) -> tuple[Column, str] | None:
        """The column that an unknown header may be a misspelling of, and its right spelling."""
        key = _bare(header)
        # One wrong character in a Japanese word of three leaves two thirds of it.
        close = get_close_matches(key, list(self.headers), 1, 0.74 if key.isascii() else 0.66)
        if not close:
            return None
        column = self.headers[close[0]]
        return column, next(word for word in column.words if key_of(word) == close[0])


@lru_cache(maxsize=4096)
def is_note(header: str) -> bool:
    """Whether a column or a sheet of this name is the author's own, and is not to be read."""
    return fold(header).startswith(("#", "※")) or bool(
        _NOTES.fullmatch(_bare(header).rstrip("0123456789"))
    )


@lru_cache(maxsize=4096)
def _bare(header: str) -> str:
    return key_of(_BRACKETS.sub("", fold(header[:200])))


@cache
def every_kind() -> tuple[Kind, ...]:
    """Lists the kinds of part, with those of a machine or a character before it."""
    kinds = []
    for game in GAMES.values():
        catalogue: Any = inspect.type_info(game.ruleset.catalogue)
        for section in catalogue.fields:
            entry = _unwrapped(section.type.item_type, {})
            columns = {each.field: each for each in _columns(game, section.name, entry)}
            headers = {key_of(word): each for each in columns.values() for word in each.words}
            kinds.append(Kind(game, section.name, entry.cls, columns, headers))
    return tuple(kinds)


def kind_of(part: Named) -> Kind:
    return next(kind for kind in every_kind() if kind.schema is type(part))


def _columns(game: GameTerms, section: str, entry: inspect.StructType) -> list[Column]:
    texts = ["id", *(name + end for name in TEXTS for end in ("", "_en", "_ja"))]
    columns = [Column(name, COMMON[name], "text") for name in texts]
    for field in entry.fields:
        if (name := field.encode_name) not in (*texts, *_ONLY_TYPED):
            terms = {**COMMON, **game.fields}
            term = terms.get(f"{section}.{name}") or terms.get(name) or Term(name, name)
            columns.append(_column(game, field, term))
    return columns


def _column(game: GameTerms, field: inspect.Field, term: Term) -> Column:
    marks: dict[str, Any] = {}
    kind = _unwrapped(field.type, marks)
    if many := isinstance(kind, inspect.CollectionType):
        marks = {}
        kind = _unwrapped(kind.item_type, marks)
    default = None if field.required else field.default
    column = Column(field.encode_name, term, "text", field.required, many, default=default)
    if section := marks.get("catalogue"):
        return column._replace(
            holds="picture" if section == "pictures" else "part", section=section
        )
    if isinstance(kind, inspect.LiteralType):
        choices = {str(each): game.choices.get(str(each), "").split() for each in kind.values}
        return column._replace(holds="choice", choices=choices)
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        whole = isinstance(kind, inspect.IntType)
        return column._replace(holds="whole" if whole else "number", bounds=marks.get("between"))
    return column._replace(holds="truth") if isinstance(kind, inspect.BoolType) else column


def _unwrapped(kind: Any, marks: dict[str, Any]) -> Any:
    """The type inside annotations and `| None`. What the annotations say is added to `marks`."""
    while isinstance(kind, inspect.Metadata | inspect.UnionType):
        if isinstance(kind, inspect.Metadata):
            marks |= kind.extra or {}
        kind = kind.type if isinstance(kind, inspect.Metadata) else kind.types[0]
    return kind


def kinds_named(name: str) -> list[Kind]:
    """The kinds that a sheet's or a file's name could mean, such as `My CAST weapons (2)`."""
    key = key_of(name)
    games = [g for g in GAMES.values() if any(key_of(word) in key for word in g.words.split())]
    return [
        kind
        for kind in every_kind()
        if (not games or any(kind.game is game for game in games))
        and any(key_of(word) in key for word in kind.words)
    ]
