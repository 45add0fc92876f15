"""The box that explains what is under the mouse or in focus."""

import re
from collections.abc import Mapping, Sequence

import pygame

from game.client import theme
from game.client.ui.canvas import Canvas
from game.client.ui.controls import Button
from game.client.ui.label import Label, note
from game.client.ui.widget import Panel, Widget

_MOST_TERMS = 3


def terms_in(words: str, glossary: Mapping[str, str]) -> list[str]:
    """The glossary's terms that `words` uses. A longer term hides one inside it."""
    if not glossary:
        return []
    by_fold = {term.casefold(): term for term in glossary}
    longest_first = "|".join(map(re.escape, sorted(by_fold, key=len, reverse=True)))
    found = re.findall(f"(?<![a-z])({longest_first})s?(?![a-z])", words.casefold())
    return [by_fold[each] for each in dict.fromkeys(found)]


def explanation(widgets: Sequence[Widget], words: str, glossary: Mapping[str, str]) -> Panel | None:
    """The tooltip: those of `widgets`, innermost first, and then the rules terms in `words`."""
    lines: list[Widget] = []
    for widget in widgets:
        if isinstance(widget, Button) and widget.why_not:
            lines.append(note(widget.why_not, theme.AMBER))
        if widget.tooltip:
            lines.append(note(widget.tooltip[:600], theme.TEXT))
    for term in terms_in(words, glossary)[:_MOST_TERMS]:
        lines += [Label(term, 13, theme.PLAYER, True), note(glossary[term])]
    return Panel(lines, gap=2, edge=theme.MUTED, fill=theme.GROUND) if lines else None


def place_beside(canvas: Canvas, tip: Panel, subject: pygame.Rect) -> None:
    """Places a tooltip on the roomier side of its subject, so that it hides no list's rows."""
    width, gap = min(tip.natural_width(canvas) + 2, canvas.px(320)), canvas.px(8)
    rect = pygame.Rect(subject.right + gap, subject.top, width, tip.natural_height(canvas, width))
    if subject.centerx > canvas.rect.centerx:
        rect.right = subject.left - gap
    if not canvas.rect.left <= rect.left <= canvas.rect.right - width:
        rect.midtop = (subject.centerx, subject.bottom + gap)
    tip.place(canvas, rect.clamp(canvas.rect.inflate(-gap, -gap)))
