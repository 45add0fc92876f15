"""How one game's parts are called in sheets. `cast.py` and `avandner.py` fill this in."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from game.engine.errors import Problem
from game.engine.language import N_
from game.engine.ruleset import Ruleset
from game.engine.schema import Named


class Term(NamedTuple):
    words: str
    """Headers that mean the field besides its name, between spaces. The first is the Japanese."""
    about: str
    """Untranslated."""
    percentage: bool = False


class GameTerms(NamedTuple):
    ruleset: Ruleset
    words: str
    """What a sheet's name may call the game."""
    sections: Mapping[str, str]
    """What a sheet's name may call each section of the catalogue, the Japanese first."""
    fields: Mapping[str, Term]
    """By the field's name, or by `section.field` where one section differs."""
    choices: Mapping[str, str]
    """Other words for each allowed name, such as a class of weapon, the Japanese first."""
    problems: Callable[[Named], Iterable[Problem]]
    """The faults of a part that no single field shows."""
    rearranged: Callable[[dict[str, Any]], dict[str, Any]] = dict
    """Given a row's cells by field, moves those that the tabletop writes in another column."""


COMMON = {
    "id": Term("id 識別子", N_("Optional. Typed levels can name the part by it")),
    "name": Term("名前 名称 title", N_("The name that players see")),
    "name_en": Term("英語名 名前英語 englishname nameenglish", N_("The name in English")),
    "name_ja": Term("日本語名 名前日本語 japanesename namejapanese", N_("The name in Japanese")),
    "description": Term("説明 解説 説明文 desc", N_("A line that players see")),
    "description_en": Term("英語の説明 説明英語", N_("The description in English")),
    "description_ja": Term("日本語の説明 説明日本語", N_("The description in Japanese")),
    "picture": Term("画像 絵 image", N_("The name of a file in the pictures folder")),
    "portrait": Term("顔画像 立ち絵 顔", N_("The name of a file in the pictures folder")),
}
