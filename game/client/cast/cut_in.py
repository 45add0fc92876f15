"""The dice battle's cut-in: both sides' machines face each other across their dice."""

from collections.abc import Sequence

import pygame
from pygame import Vector2

from game.client import theme
from game.client.battle import light
from game.client.battle.dice import DieMark, die_image
from game.client.battle.effects import Camera, Effects
from game.client.battle.timeline import Animation, Beat
from game.client.cast.display_state import DisplayState
from game.client.cast.machines import Appearance, within
from game.client.ui.canvas import Canvas
from game.engine.language import _
from game.rulesets.cast import events as happened
from game.rulesets.cast.names import itemised, unit_name

_SECONDS = 1.7
_OPEN, _LANDED, _CLOSING = 0.1, 0.42, 0.92
"""The shares of that time at which it is open, the dice have landed, and it starts to close."""
_MOST_SHOWN = 3


def standing_picture(appearance: Appearance, facing: int, height: int) -> pygame.Surface:
    standing = appearance._replace(facing=facing, flying=False)
    return within(standing, height, (1.4 * height, 1.25 * height))


def cut_in(shown: DisplayState, effects: Effects, event: happened.DiceBattle) -> Animation:
    """The players' side is on the left, whichever side attacks."""
    best = sorted(event.designators, key=lambda roll: -roll.total)[:_MOST_SHOWN]
    players_attack = shown.setup.kits[event.target.who].side == "enemy"
    halves = (best, [event.target]) if players_attack else ([event.target], best)

    def paint(canvas: Canvas, _camera: Camera, share: float) -> None:
        board = canvas.surface.get_clip()
        band = pygame.Rect(0, 0, board.width, min(canvas.px(210), board.height))
        band.center = board.center
        opened = 1 - (1 - min(1, share / _OPEN, (1 - share) / (1 - _CLOSING))) ** 2
        for way, rolls in zip((-1, 1), halves, strict=True):
            half = band.move(way * (1 - opened) * band.width / 2, 0)
            _draw_half(canvas, shown, half, way, rolls, share, attacks=rolls is best)
        if opened == 1:
            flash = max(0, 1 - abs(share - _LANDED) * 9) * effects.flashes
            light.glow(canvas, band.center, canvas.px(120), theme.AMBER, 0.25 + 0.75 * flash)
            canvas.tag(_("vs").upper(), 26, theme.AMBER, center=band.center)

    effects.sound("cut-in")
    effects.cover(paint, _SECONDS)
    yield Beat(_SECONDS * _OPEN)
    effects.sound("dice")
    yield Beat(_SECONDS * (_LANDED - _OPEN))
    effects.sound("clash")
    yield Beat(_SECONDS * (1 - _LANDED))


def _draw_half(
    canvas: Canvas,
    shown: DisplayState,
    band: pygame.Rect,
    way: int,
    rolls: Sequence[happened.Roll],
    share: float,
    attacks: bool,
) -> None:
    """Draws one side, to the left of the band's middle if `way` is -1 and to the right if 1."""
    landed, px = share >= _LANDED, canvas.px
    beaten = landed and not any(roll.won for roll in rolls)
    colour = theme.MUTED if beaten else shown.colour(rolls[0].who)
    slant, inner, outer = px(26), band.centerx + way * px(4), band.centerx + way * band.width / 2
    top, bottom = band.top, band.bottom
    corners = [(inner + slant, top), (outer, top), (outer, bottom), (inner - slant, bottom)]
    pygame.draw.polygon(canvas.surface, theme.mix(theme.GROUND, colour, 0.13), corners)
    streak = theme.mix(theme.GROUND, colour, 0.3)
    for n in range(9):
        along = (n * 0.37 - share * (1.4 + n % 3)) % 1
        x, y = inner + way * (px(40) + along * band.width / 2), top + band.height * (n + 0.5) / 9
        pygame.draw.line(canvas.surface, streak, (x, y), (x + way * px(90), y), canvas.hairline)
    pygame.draw.lines(canvas.surface, colour, True, corners, px(2))
    for n, roll in reversed(list(enumerate(rolls))):
        height = round(band.height * (0.5 if n else 0.72))
        picture = standing_picture(shown.appearance(roll.who), -way, height)
        x = inner + way * px(420 + 90 * n - 18 * share)
        canvas.put(picture, center=(x, band.centery + px(8 * n)))
    role = _("Attacks") if attacks else _("Defends")
    canvas.tag(role, 13, colour, center=(inner + way * px(190), top + px(16)))
    for n, roll in enumerate(rolls):
        y = top + px(28) + (band.height - px(34)) * (n + 0.5) / len(rolls)
        _draw_roll(canvas, shown, Vector2(inner + way * px(190), y), roll, share, len(rolls) == 1)


def _draw_roll(
    canvas: Canvas, shown: DisplayState, at: Vector2, roll: happened.Roll, share: float, alone: bool
) -> None:
    px, landed = canvas.px, share >= _LANDED
    colour = shown.colour(roll.who) if roll.won or not landed else theme.MUTED
    mark: DieMark = "hit" if shown.setup.kits[roll.who].side == "player" else "enemy"
    tick, size = int(share * 40) + roll.total, 68 if alone else 36
    face, turn = (roll.roll, 0) if landed else (tick * 7 % 10 + 1, tick % 3 * 20)
    die = die_image(face, mark if landed and roll.won else "miss", px(size), turn)
    middle = at + (0, px(-6 if alone else 8))
    canvas.put(die, midright=middle - (px(22), 0))
    sum_ = f"{roll.total - roll.roll:+} = {roll.total if landed else '?'}"
    canvas.tag(sum_, 32 if alone else 22, colour, midleft=middle - (px(12), 0))
    name = unit_name(shown.setup, roll.who)[:24]
    verdict = _("wins") if roll.won else _("carries +{bonus}").format(bonus=roll.bonus)
    if alone:
        canvas.tag(name, 19, theme.TEXT, center=middle - (0, px(54)))
        modifiers = itemised(shown.setup, roll.who, roll.modifiers)[:44]
        canvas.tag(modifiers, 12, theme.MUTED, center=middle + (0, px(46)))
        canvas.tag(verdict if landed else " ", 20, colour, center=middle + (0, px(72)))
    else:
        words = f"{name} · {verdict}" if landed else name
        canvas.tag(words, 13, theme.TEXT, center=middle - (0, px(27)))
