"""The words on the dial: sector numbers, names, warnings and the cost under the cursor."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

from game.client import theme
from game.client.avandner import cells
from game.client.avandner.display_state import DisplayState
from game.client.avandner.marks import Marks
from game.client.picture_cache import cached_pictures
from game.client.theme import Colour
from game.client.ui import text
from game.client.ui.canvas import Canvas
from game.client.ui.label import percent
from game.engine.language import _
from game.rulesets.avandner.places import danger_of
from game.rulesets.avandner.rehearsal import Fate

Piece = str | tuple[str, Colour]
"""An icon's name, or words and their colour."""


class Sign(NamedTuple):
    image: pygame.Surface
    rect: pygame.Rect
    machine: pygame.Rect | None = None
    """The machine that it names, to which a line is drawn."""
    colour: Colour = theme.MUTED

    def moved_to(self, spot: pygame.Rect, machines: Sequence[pygame.Rect]) -> "Sign":
        """A name needs no line if it stands beside its own machine and no other."""
        near = spot.inflate(spot.height, spot.height).collidelistall(machines)
        plain = [machines[index] for index in near] == [self.machine]
        return self._replace(rect=spot, machine=None if plain else self.machine)


@cached_pictures(48)
def plate(pieces: tuple[Piece, ...], edge: Colour, scale: float) -> pygame.Surface:
    """Words and icons in a row, on a dark ground."""
    font, gap = text.Font(round(12 * scale), True), round(4 * scale)
    height = font.line_height + round(2 * scale)
    images = [
        cells.icon(each, height - 2)
        if isinstance(each, str)
        else text.render(each[0], font, each[1])
        for each in pieces
    ]
    canvas = Canvas(pygame.Surface((sum(each.width + gap for each in images) + gap, height)), scale)
    canvas.surface.fill(theme.GROUND)
    pygame.draw.rect(canvas.surface, edge, canvas.rect, canvas.hairline)
    left = gap
    for image in images:
        left = canvas.put(image, midleft=(left, canvas.rect.centery)).right + gap
    return canvas.surface


def name_plate(shown: DisplayState, marks: Marks, who: str, scale: float) -> pygame.Surface:
    """A character's name, with the shot and the danger that its machine hides on its cell."""
    character, colour = shown.state.characters[who], shown.colours[who]
    pieces: list[Piece] = [(shown.setup.party[who].label[:12], colour)]
    edge = theme.mix(colour, theme.GROUND, 0.55)
    grade = marks.grades.get(character.cell) if who == marks.mover else None
    if grade and grade.shot != "none":
        pieces.append(grade.shot)
    if character.stalled:
        pieces.append((_("stalled"), theme.AMBER))
    if (coming := marks.fates.get(who)) and coming.damage:
        if danger_of(coming, character.sphere) == "lethal":
            pieces += ["lethal", (percent(coming.fatal), theme.WHITE)]
            edge = theme.ENEMY
        else:
            pieces.append((damage_words(coming), theme.AMBER))
    return plate(tuple(pieces), edge, scale)


def escort_plate(shown: DisplayState, name: str, scale: float) -> pygame.Surface:
    pieces = (
        (shown.setup.foe_name(name)[:12], theme.ENEMY),
        (str(shown.sphere_of(name)), theme.TEXT),
    )
    return plate(pieces, theme.mix(theme.ENEMY, theme.GROUND, 0.55), scale)


def landing_verdict(coming: Fate) -> tuple[str, Colour]:
    """Stands at an arrow's tip, since the marks of that cell are for one who starts on it."""
    if not coming.damage:
        return _("Lands safe"), theme.GOOD
    if not coming.hit_after:
        return _("Moved here afterwards"), theme.MUTED
    if coming.hit_after < len(coming.carried):
        return _("Hit on the way"), theme.ENEMY
    return _("Hit on landing"), theme.ENEMY


def damage_words(coming: Fate) -> str:
    """The mean damage to come. A hit that hangs on a draw has its whole size, and its chance."""
    if not 0 < coming.attacked < 1:
        return f"-{round(coming.damage.mean if coming.damage else 0)}"
    drawn = f"-{round(coming.mean_if_attacked)} ({percent(coming.attacked)})"
    return f"-{coming.hazard} {drawn}" if coming.hazard else drawn
