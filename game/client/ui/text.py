"""Measuring, wrapping and drawing text that mixes Latin and Japanese."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import fontpkg_chakra_petch
import pygame
import pylopdf_fonts_jp

from game.client.theme import Colour

_LATIN = "\u0020-\u007e\u00a0-\u017f\u2013\u2014\u2018\u2019\u201c\u201d\u2026"
# The Latin font's D is too like its 0 to read "1D10" by, so the other font lends one.
_DIE = r"(?<=\d)D(?=\d)"
_RUN = re.compile(f"((?:(?!{_DIE})[{_LATIN}])+)|([^{_LATIN}]+|D)")
_JAPANESE = re.compile("[\u3000-\u9fff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class Face(NamedTuple):
    size: int
    """In pixels."""
    bold: bool = False

    @property
    def line_height(self) -> int:
        return round(self.size * 1.36)


@lru_cache(maxsize=96)
def _font(face: Face, latin: bool) -> pygame.Font:
    if latin:
        weight = "SemiBold" if face.bold else "Medium"
        return pygame.Font(
            fontpkg_chakra_petch.ROOT / "files" / f"ChakraPetch-{weight}.ttf", face.size
        )
    font = pygame.Font(pylopdf_fonts_jp.sans_path(), round(face.size * 0.94))
    # The Japanese font has one weight, and thickening it blots small kanji.
    font.bold = face.bold and face.size >= 20
    return font


def runs(text: str, face: Face) -> list[tuple[str, pygame.Font]]:
    """`text` in stretches, each with the font that draws it."""
    found = _RUN.findall(_CONTROL.sub(" ", text))
    return [(latin or other, _font(face, bool(latin))) for latin, other in found]


@lru_cache(maxsize=8192)
def width(text: str, face: Face) -> int:
    return sum(font.size(run)[0] for run, font in runs(text, face))


@lru_cache(maxsize=400)
def render(text: str, face: Face, colour: Colour) -> pygame.Surface:
    """One line. Callers must not draw on it."""
    line = pygame.Surface((max(1, width(text, face)), face.line_height), pygame.SRCALPHA)
    left = 0
    for run, font in runs(text, face):
        if advance := font.size(run)[0]:
            top = round(face.size * 1.03) - font.get_ascent()
            line.blit(font.render(run, True, colour), (left, top))
            left += advance
    return line


@lru_cache(maxsize=768)
def outlined(text: str, face: Face, colour: Colour) -> pygame.Surface:
    """With a dark rim, to be read over the board."""
    rim, dark = max(1, face.size // 11), render(text, face, (4, 7, 13))
    line = pygame.Surface((dark.width + 2 * rim, dark.height + 2 * rim), pygame.SRCALPHA)
    line.fblits([(dark, (x * rim, y * rim)) for x in range(3) for y in range(3)])
    line.blit(render(text, face, colour), (rim, rim))
    return line


@cache
def _phrases() -> Callable[[str], list[str]]:
    import budoux

    parse: Callable[[str], list[str]] = budoux.load_default_japanese_parser().parse
    return parse


def _pieces(paragraph: str) -> list[str]:
    """The stretches between the places where a line may break."""
    words = re.findall(r"\S+\s*", paragraph)
    return [piece for w in words for piece in (_phrases()(w) if _JAPANESE.search(w) else [w])]


@lru_cache(maxsize=2048)
def wrap(text: str, face: Face, room: int) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        if width(paragraph, face) <= room:
            lines.append(paragraph)
            continue
        line = ""
        for piece in _pieces(paragraph):
            for part in [piece] if width(piece.rstrip(), face) <= room else piece:
                if line and width((line + part).rstrip(), face) > room:
                    lines.append(line.rstrip())
                    line = ""
                line += part
        lines.append(line.rstrip())
    return tuple(lines)


def elide(text: str, face: Face, room: int) -> str:
    """As much of `text` as fits before an ellipsis."""
    text = text[: max(0, room) * 4 // face.size]
    while text and width(f"{text}…", face) > room:
        text = text[:-1]
    return f"{text}…"
