"""The box that shows a line of talk over the battle screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import pygame

from game.client import theme
from game.client.battle import labels
from game.client.battle.talk import Talk
from game.client.keys import Keymap
from game.client.portraits import portrait
from game.client.ui.canvas import Canvas
from game.client.ui.controls import Button
from game.client.ui.label import Label
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.engine.language import _
from game.engine.schema import Level, localised

_WIDEST = 860
_LEAST_PASSING = 60
"""The height that a passing line may take, however short the log is."""


@runtime_checkable
class _Board(Protocol):
    def machine_rects(self) -> Sequence[pygame.Rect]: ...

    def label_rects(self) -> Sequence[pygame.Rect]: ...


@dataclass(eq=False)
class TalkLayer(Widget):
    """A screen that is already laid out, with the box over it."""

    screen: Widget
    box: Widget

    def parts(self) -> Sequence[Widget]:
        return self.screen, self.box


def _face(level: Level, name: str | None, side: float) -> list[Widget]:
    return [Column([portrait(level.pictures, name, side)])] if name else []


def held_box(talk: Talk, level: Level, keymap: Keymap) -> Widget:
    """The box for a line that the battle waits on. `TalkInput` presses its buttons."""
    line = talk.held
    assert line is not None
    speaker = localised(line.speaker)
    words = [
        *([Label(speaker, 16, theme.AMBER, True)] if speaker else []),
        Label(localised(line.text), 17, theme.TEXT, lines=0),
        spacer(),
    ]
    buttons = [
        spacer(),
        Button(
            _("Next line"),
            talk.next_line,
            hotkey=keymap.hotkey("confirm"),
            size=13,
            selected=True,
            height=32,
        ),
        Button(_("Skip the talk"), talk.skip_all, hotkey=keymap.hotkey("back"), size=13, height=32),
    ]
    face = _face(level, line.portrait, 96)
    columns = [*face, Column(words, gap=2, grow=1), Column(buttons, gap=4, width=140)]
    return Panel([Row(columns, gap=14, grow=1)], pad=(14, 10), edge=theme.AMBER, fill=theme.GROUND)


def passing_box(talk: Talk, level: Level) -> Widget:
    line = talk.line
    assert line is not None
    speaker = localised(line.speaker)
    words = [
        *([Label(speaker, 13, theme.AMBER, True)] if speaker else []),
        Label(localised(line.text), 14, theme.WHITE, lines=0, grow=1),
    ]
    face = _face(level, line.portrait, 48)
    row = Row([*face, Column(words, gap=0, grow=1)], gap=8, grow=1)
    return Panel(
        [row], pad=(8, 5), edge=theme.AMBER, fill=theme.mix(theme.GROUND, theme.AMBER, 0.1)
    )


def over_log(canvas: Canvas, box: Widget, log: pygame.Rect) -> pygame.Rect:
    """A passing line covers only the top of the log, whose oldest lines make way for it."""
    room = log.inflate(canvas.px(12), canvas.px(6))
    most = max(room.height, canvas.px(_LEAST_PASSING))
    height = min(box.wanted_height(canvas, room.width), most)
    return room.move_to(height=height).move_to(top=min(room.top, room.bottom - height))


def over_board(canvas: Canvas, box: Widget, board: Widget) -> pygame.Rect:
    """A spot on the board that is clear of the machines, and if possible of their labels."""
    room = board.rect
    width = min(room.width, canvas.px(_WIDEST))
    wanted = pygame.Rect(0, 0, width, box.wanted_height(canvas, width))
    wanted.midbottom = room.midbottom
    if not isinstance(board, _Board):
        return wanted
    machines, signs = board.machine_rects(), board.label_rects()
    (spot,) = labels.arrange([wanted], machines, room, marks=signs, detour=room.height)
    return spot or wanted


def filling(canvas: Canvas, box: Widget, room: pygame.Rect) -> pygame.Rect:
    """All of `room`, and more above it for a long line."""
    height = max(room.height, box.wanted_height(canvas, room.width))
    return room.move_to(height=height).move_to(bottom=room.bottom)
