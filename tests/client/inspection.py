"""Finds what is wrong with the screen that is up."""

from functools import cache
from itertools import combinations

import pygame

from game.client.ui import text
from game.client.ui.label import Label
from game.client.ui.scroll import Scroll
from game.engine.language import _


def _placed(widget, room, scrolled=False, above=()):
    """Each widget, with the rect that it must keep within and the controls that hold it."""
    yield widget, room, scrolled, above
    inner = widget.rect.clip(room)
    if isinstance(widget, Scroll):
        inner, scrolled = widget.content.rect.clip(inner.inflate(0, 10**6)), widget
    for part in widget.parts():
        yield from _placed(part, inner, scrolled, (*above, widget))


@cache
def missing_glyphs(words):
    """A missing glyph is drawn as the font draws a code point that is no character."""

    def drawn(font, letter):
        return pygame.image.tobytes(font.render(letter, True, "white"), "RGBA")

    return [
        letter
        for run, font in text.runs(words, text.Font(14))
        for letter in run
        if drawn(font, letter) == drawn(font, "\ufdd0")
    ]


def _name(widget):
    return widget.key or getattr(widget, "words", type(widget).__name__)


def _covered(board):
    """What a board's labels cover: each other, a machine, or what is outside the board."""
    labels, machines = board.label_rects(), board.machine_rects()
    found = [f"labels overlap: {a}, {b}" for a, b in combinations(labels, 2) if a.colliderect(b)]
    found += [f"label on a machine: {each}" for each in labels if each.collidelist(machines) >= 0]
    return found + [f"label sticks out: {each}" for each in labels if not board.rect.contains(each)]


def faults(hands):
    scene, found, controls = hands.scene, [], []
    for widget, room, scroll, above in _placed(scene.root, hands.app.canvas.rect):
        if (widget.key or (isinstance(widget, Label) and widget.words)) and not room.contains(
            widget.rect
        ):
            found.append(f"sticks out: {_name(widget)}")
        if widget.key:
            if min(widget.rect.size) < 12:
                found.append(f"too small: {widget.key}")
            controls.append(
                (widget, widget.rect.clip(scroll.rect) if scroll else widget.rect, above)
            )
        if hasattr(widget, "label_rects"):
            found += _covered(widget)
        if isinstance(widget, Label):
            if widget.clipped:
                found.append(f"clipped: {widget.words}")
            if _(widget.words) != widget.words and widget.words:
                found.append(f"not translated: {widget.words}")
            found += [f"no glyph: {each}" for each in missing_glyphs(widget.words)]
    for (first, a, _over_a), (second, b, over_b) in combinations(controls, 2):
        if first.key == second.key or (a.colliderect(b) and first not in over_b):
            found.append(f"overlap: {first.key}, {second.key}")
    return found


def unreachable(hands):
    """The controls that Tab never brings into focus and into sight."""
    scene = hands.scene
    left = {each.key for each in scene.controls()}
    for _control in list(left):
        hands.press("tab")
        rect = scene.focused().rect
        if hands.app.canvas.rect.contains(pygame.Rect(rect.center, (1, 1))):
            left.discard(scene.focus)
    return [f"out of reach: {key}" for key in left]
