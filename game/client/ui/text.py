"""Measuring, wrapping and drawing text that mixes Latin, Japanese, Chinese and Korean."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame

from game.client.picture_cache import cached_pictures
from game.client.theme import Colour
from game.client.ui import line_breaks
from game.engine.data import ASSETS

LATIN_FONTS = {
    False: ASSETS / "fonts" / "ChakraPetch-Medium.ttf",
    True: ASSETS / "fonts" / "ChakraPetch-SemiBold.ttf",
}
"""Keyed by whether the font is bold."""
CJK_FONT = ASSETS / "fonts" / "BoostlineCJK-Regular.otf"
ALPHABETS_FONT = ASSETS / "fonts" / "BoostlineAlphabets-Regular.ttf"

ALPHABETS = "\u0100-\u02b9\u0300-\u052f\u1e00-\u1fff"
"""Greek, Cyrillic, accents and the rarer Latin letters, of which the CJK font has too few."""

# What the Latin font draws: its letters, common punctuation, and signs that the CJK font lacks.
# pygame cannot say whether a font has a character, so a test holds this to the font files.
_LATIN = (
    " -~\u00a0-\u00b4\u00b6-\u017e\u018f\u0192\u01a0\u01a1\u01af\u01b0\u01cd-\u01dc\u01e6\u01e7"
    "\u01fa-\u01ff\u0218-\u021b\u0237\u0259\u02bc\u02be\u02bf\u02c6\u02c8\u02cc\u02d8\u02da-\u02dd"
    "\u1e0c-\u1e0f\u1e20\u1e21\u1e24\u1e25\u1e2a\u1e2b\u1e36-\u1e3b\u1e42-\u1e49\u1e5a-\u1e63"
    "\u1e6c-\u1e6f\u1e80-\u1e85\u1e8e\u1e8f\u1e92\u1e93\u1e97\u1e9e\u1ea0-\u1ef9"
    "\u2007\u2013\u2014\u2018\u2019\u201c\u201d\u2026\u2044\u2070\u2075-\u2079\u207d-\u2089"
    "\u208d\u208e\u20a1\u20a4\u20a6\u20a7\u20b1\u20b2\u20b5\u20b9\u20ba\u20bd\u2117\u2120"
    "\u2153\u2154\u215b-\u215e\u2219"
)
_ACCENTS = "\u0300-\u0304\u0306-\u030c\u031b\u0323\u0324\u0326-\u0328\u032e\u0331"
# The Latin font's D is too like its 0 to read "1D10" by, so dice are drawn as "1d10".
_DICE = re.compile(r"(?<![A-Za-z0-9])([Ss]?[0-9]+)D(?=[0-9]+(?![A-Za-z0-9]))")
_RUN = re.compile(
    f"((?:[{_LATIN}][{_ACCENTS}]*)+)|((?:(?![{_LATIN}])[{ALPHABETS}])+)|([^{_LATIN}{ALPHABETS}]+)"
)
# The Latin font kerns a point or a comma into its digits, so that a small "5.2" reads "52".
_SEPARATOR = re.compile(r"(?<=\d)([.,])(?=\d)")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# Composing would turn a compatibility ideograph, chosen for its form, into the usual one.
_COMPOSABLE = re.compile("[^\uf900-\ufaff\U0002f800-\U0002fa1f]+")


class Font(NamedTuple):
    size: int
    """Its height in pixels."""
    bold: bool = False

    @property
    def line_height(self) -> int:
        return round(self.size * 1.36)


@lru_cache(maxsize=96)
def _typeface(font: Font, path: Path) -> pygame.Font:
    if path in LATIN_FONTS.values():
        return pygame.Font(path, font.size)
    typeface = pygame.Font(path, round(font.size * 0.94))
    # These fonts have one weight, and thickening blots small kanji.
    typeface.bold = font.bold and font.size >= 20
    return typeface


def _composed(text: str) -> str:
    """Joins the accents, voicing marks and Hangul letters that macOS keeps apart in file names."""
    return _COMPOSABLE.sub(lambda found: unicodedata.normalize("NFC", found[0]), text)


def runs(text: str, font: Font) -> list[tuple[str, pygame.Font]]:
    """`text` in stretches, each with the font that draws it."""
    paths = {1: LATIN_FONTS[font.bold], 2: ALPHABETS_FONT, 3: CJK_FONT}
    found = _RUN.finditer(_DICE.sub(r"\1d", _CONTROL.sub(" ", _composed(text))))
    return [(run[0], _typeface(font, paths[run.lastindex or 1])) for run in found]


def _spaced_runs(text: str, font: Font) -> Iterator[tuple[str, pygame.Font, int]]:
    """Yields each run with the pixels to leave on both sides. A number's separator is a run."""
    for run, typeface in runs(text, font):
        for n, piece in enumerate(_SEPARATOR.split(run)):
            yield piece, typeface, n % 2


@lru_cache(maxsize=8192)
def width(text: str, font: Font) -> int:
    return sum(typeface.size(run)[0] + 2 * gap for run, typeface, gap in _spaced_runs(text, font))


@cached_pictures(400)
def render(text: str, font: Font, colour: Colour) -> pygame.Surface:
    """Draws one line of text."""
    line = pygame.Surface((max(1, width(text, font)), font.line_height), pygame.SRCALPHA)
    left = 0
    for run, typeface, gap in _spaced_runs(text, font):
        if advance := typeface.size(run)[0]:
            top = round(font.size * 1.03) - typeface.get_ascent()
            line.blit(typeface.render(run, True, colour), (left + gap, top))
            left += advance + 2 * gap
    return line


@cached_pictures(768)
def outlined(text: str, font: Font, colour: Colour) -> pygame.Surface:
    """Draws one line with a dark rim, to be read over the board."""
    rim, dark = max(1, font.size // 11), render(text, font, (4, 7, 13))
    line = pygame.Surface((dark.width + 2 * rim, dark.height + 2 * rim), pygame.SRCALPHA)
    line.fblits([(dark, (x * rim, y * rim)) for x in range(3) for y in range(3)])
    line.blit(render(text, font, colour), (rim, rim))
    return line


def _pieces(paragraph: str, font: Font, room: int) -> Iterator[str]:
    """Yields the phrases of a paragraph, and splits further any that is wider than a line."""
    for phrase in line_breaks.phrases(paragraph):
        for unit in [phrase] if width(phrase.rstrip(), font) <= room else line_breaks.units(phrase):
            yield from [unit] if width(unit.rstrip(), font) <= room else line_breaks.letters(unit)


@lru_cache(maxsize=2048)
def wrap(text: str, font: Font, room: int) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        if width(paragraph, font) <= room:
            lines.append(paragraph)
            continue
        line = ""
        for piece in _pieces(paragraph, font, room):
            if line and width((line + piece).rstrip(), font) > room:
                lines.append(line.rstrip())
                line = ""
            line += piece
        lines.append(line.rstrip())
    return tuple(lines)


def elide(text: str, font: Font, room: int) -> str:
    """As much of `text` as fits before an ellipsis."""
    text = _composed(text)[: max(0, room) * 4 // font.size]
    while text and width(f"{text}…", font) > room:
        text = text[:-1]
    return f"{text}…"
