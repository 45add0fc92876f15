"""The key to the dial's marks, in the board's corners."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Vector2

from game.client import theme
from game.client.avandner import cells, flames, wording
from game.client.avandner.arrows import draw_arrow
from game.client.avandner.display_state import DisplayState
from game.client.avandner.marks import Marks
from game.client.picture_cache import cached_pictures
from game.client.ui.canvas import Canvas
from game.client.ui.label import Label, percent
from game.client.ui.widget import Attention, Column, Row, Widget
from game.engine.language import _, pgettext
from game.rulesets.avandner.places import LETHAL_CHANCE, Price

_SAMPLE = (20, 14)


@cached_pictures(24)
def _sample(paint: Callable[..., None], name: str, scale: float) -> pygame.Surface:
    size = round(_SAMPLE[0] * scale), round(_SAMPLE[1] * scale)
    canvas = Canvas(pygame.Surface(size, pygame.SRCALPHA), scale)
    paint(canvas, name)
    return canvas.surface


def _icon(canvas: Canvas, name: str) -> None:
    canvas.put(cells.icon(name, canvas.rect.height), center=canvas.rect.center)


def _fill(canvas: Canvas, danger: cells.CellStyle) -> None:
    canvas.surface.blit(cells.swatch(danger, canvas.rect.size))
    if danger == "lethal":
        _icon(canvas, danger)


def _flame(canvas: Canvas, state: str) -> None:
    canvas.put(flames.flame(canvas.rect.height, state == "burning"), center=canvas.rect.center)


def _edge(canvas: Canvas, price: Price) -> None:
    left, right = Vector2(canvas.rect.midleft), Vector2(canvas.rect.midright)
    cells.draw_edge(canvas.surface, [left.lerp(right, n / 5) for n in range(6)], price, 2)


def _arrow(canvas: Canvas, _name: str) -> None:
    ends = [Vector2(canvas.rect.midleft), Vector2(canvas.rect.midright)]
    draw_arrow(canvas, ends, theme.TEXT, 2.2 * canvas.scale)


def _symbol(canvas: Canvas, kind: str) -> None:
    cells.draw_symbol(canvas, kind, Vector2(canvas.rect.center), canvas.rect.height * 0.42)


def _reticle(canvas: Canvas, _name: str) -> None:
    side = canvas.rect.height - 2
    canvas.reticle(pygame.Rect(canvas.rect.center, (0, 0)).inflate(side, side), theme.AMBER)


def _dashes(canvas: Canvas, _name: str) -> None:
    canvas.dashes(canvas.rect.midleft, canvas.rect.midright, theme.ENEMY, 2)


@dataclass(eq=False)
class _Sample(Widget):
    picture: Callable[[float], pygame.Surface]

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        canvas.put(self.picture(canvas.scale), center=self.rect.center)


def _entry(paint: Callable[..., None], name: str, words: str, about: str) -> Widget:
    sample = _Sample(partial(_sample, paint, name), width=_SAMPLE[0])
    return Row([sample, Label(words, 12)], gap=5, height=17, tooltip=about)


def _set_pieces(shown: DisplayState, marks: Marks) -> list[Widget]:
    entries = []
    if marks.displaced:
        about = _("The attack lands here, after the enemy has moved you.")
        entries.append(_entry(_symbol, "strike", _("Strike lands"), about))
    elif marks.danger and not marks.grades and shown.doctrine is None:
        about = _("The next doctrine attacks whoever is on these cells as it strikes.")
        entries.append(_entry(_fill, "danger", _("Strike lands"), about))
    if marks.hazards:
        laid = (wording.hazard(shown.setup, each) for each in shown.state.hazards)
        entries.append(_entry(_flame, "burning", _("Hazard"), wording.lines(*laid)))
    if marks.coming_hazards:
        about = _("A coming doctrine lays a hazard here. It harms whoever ends a turn in it.")
        entries.append(_entry(_flame, "coming", _("Coming hazard"), about))
    if marks.at_random:
        about = _("The next doctrine attacks one of these characters, drawn by a die.")
        entries.append(_entry(_reticle, "", _("Random target"), about))
    if marks.escort_targets:
        about = _("An escort may attack this character as the round ends.")
        entries.append(_entry(_dashes, "", _("Escort's target"), about))
    titles = {"escort": _("Escort's area"), "danger": _("Trigger's area"), "trigger": _("Watched")}
    for kind, title in titles.items():
        if about := wording.lines(*(each.words for each in marks.notes if each.kind == kind)):
            entries.append(_entry(_symbol, kind, title, about))
    return entries


def legend(shown: DisplayState, marks: Marks) -> dict[str, Widget]:
    """The key's columns, by the corner of the board in which each stands."""
    extra = _set_pieces(shown, marks)
    half = (len(extra) + 1) // 2
    columns = {"topleft": extra[:half], "topright": extra[half:]}
    if marks.grades:
        columns["bottomleft"], columns["bottomright"] = _grades(shown, marks)
    return {corner: Column(entries, gap=0) for corner, entries in columns.items() if entries}


def _grades(shown: DisplayState, marks: Marks) -> tuple[list[Widget], list[Widget]]:
    """The entries for danger, and those for shots and costs."""
    lethal = _("Stand here, and the chance to be destroyed is {chance} or more.")
    heavy = _("Stand here, and you can expect to lose a third of your sphere or more.")
    dangers = [
        _entry(_fill, "safe", _("Safe"), _("The enemy's next action does not reach you here.")),
        _entry(_fill, "hurt", pgettext("danger", "Hurt"), _("Stand here, and you are attacked.")),
        _entry(_fill, "heavy", pgettext("danger", "Heavy"), heavy),
        _entry(_fill, "lethal", _("Lethal"), lethal.format(chance=percent(LETHAL_CHANCE))),
    ]
    if marks.later:
        later = _("A later attack strikes here before this character's next turn.")
        dangers.insert(1, _entry(_fill, "later", _("Hit later"), later))
    if marks.arrows(shown):
        moved = _(
            "Where the enemy will move you. A cell's mark is for standing there now, "
            "not for being carried there."
        )
        dangers.insert(0, _entry(_arrow, "", _("Moved"), moved))
        dangers.insert(1, Label(_("If there now:"), 12, theme.MUTED, height=17, tooltip=moved))
    others = [
        _entry(_icon, "good", _("Good shot"), _("One of the best Attacks within reach.")),
        _entry(_icon, "poor", _("Poor shot"), _("You can attack from here, but for less.")),
        _entry(_edge, "cheap", _("Cheap"), _("Going there takes at most half of your energy.")),
        _entry(_edge, "costly", _("Costly"), _("Going there takes over half of your energy.")),
    ]
    if any(each.price == "stalls" for each in marks.grades.values()):
        others.append(_entry(_edge, "stalls", _("Stall"), _("Overdraws: the engine will stall")))
    return dangers, others
