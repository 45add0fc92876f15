"""The places where a line of English, Japanese, Chinese or Korean may break."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import islice

# Accents, voicing marks, the vowel and final of a decomposed Hangul syllable, variation selectors.
_MARKS = "\u0300-\u036f\u1160-\u11ff\u3099\u309a\ufe00-\ufe0f\U000e0100-\U000e01ef"
_LETTER = f".[{_MARKS}]{{0,3}}"
_KANA = "\u3041-\u30fa"
_CJK = "\u3000-\u312f\u3190-\u9fff\uf900-\ufaff\uff01-\uff65\U00020000-\U0003ffff"
_OPENING = "(\\[“‘（［｛「『【〈《〔"
_CLOSING = ")\\]”’）］｝」』】〉》〕、。，．：；！？・…ー々～ぁぃぅぇぉっゃゅょァィゥェォッャュョ"
_UNIT = rf"[{_OPENING}]*(?:[^{_CJK}{_OPENING}\s]+|{_LETTER})[{_CLOSING},.:;!?]*\s*"


def letters(text: str) -> list[str]:
    """Splits `text` into letters, each with the marks that are drawn as part of it."""
    return re.findall(_LETTER, text, re.DOTALL)


def units(text: str) -> list[str]:
    """Splits `text` beside each Chinese or Japanese letter. Punctuation stays with its word."""
    return re.findall(_UNIT, text, re.DOTALL)


def phrases(paragraph: str) -> list[str]:
    """Splits a paragraph where it reads best: by word, by Japanese phrase or by Chinese letter."""
    split = _japanese_phrases if _is_japanese(paragraph) else units
    words = re.findall(r"\S+\s*", paragraph)
    return [each for w in words for each in (split(w) if re.search(f"[{_CJK}]", w) else [w])]


def _is_japanese(paragraph: str) -> bool:
    """Whether it has kana or, as a short label may have none, only kanji of the Japanese set."""
    if re.search(f"[{_KANA}]", paragraph):
        return True
    return all(each.encode("cp932", "ignore") for each in re.findall("[\u3400-\u9fff]", paragraph))


def _japanese_phrases(word: str) -> list[str]:
    # The parser knows only composed kana, and the pieces must be the caller's own characters.
    typed = letters(word)
    composed = "".join(unicodedata.normalize("NFC", each)[0] for each in typed)
    rest = iter(typed)
    return ["".join(islice(rest, len(phrase))) for phrase in _parser()(composed)]


@cache
def _parser() -> Callable[[str], list[str]]:
    import budoux

    parse: Callable[[str], list[str]] = budoux.load_default_japanese_parser().parse
    return parse
