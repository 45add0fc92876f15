"""The scene of a victory or a defeat, which offers what to do next."""

import re

import pygame

from game.client import theme
from game.client.app import FULL_RATE
from game.client.battle import bonus_goals, light
from game.client.battle.finisher import Finisher
from game.client.battle.game import Game
from game.client.music import Cue
from game.client.ui.canvas import Canvas
from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.label import Label, figure
from game.client.ui.widget import Column, Panel, Row, Widget, centred, spacer
from game.engine.events import BattleEnded, Side
from game.engine.language import _
from game.engine.schema import localised
from game.table.seats import PERSON

_MOST_MACHINES = 5
_ENTRANCE_SECONDS = 0.9


class Result(Dialog):
    def __init__(self, game: Game) -> None:
        super().__init__(game.app)
        self._game, self._age = game, 0.0
        sides, self._outcome = game.scene.latest.sides, game.scene.battle.outcome or "draw"
        self._won = self._outcome != "draw" and (not sides or self._outcome in sides)
        side: Side = "enemy" if self._outcome == "enemy" else "player"
        finishers = game.scene.finishers(sides[0] if len(sides) == 1 else side)
        self._finishers = sorted(finishers, key=lambda each: not each.standing)[:_MOST_MACHINES]
        self._stage = Widget(grow=1)

    def music(self) -> Cue:
        return Cue("victory" if self._won else "defeat")

    def _verdict(self) -> tuple[str, theme.Colour]:
        if self._outcome == "draw":
            return _("Draw"), theme.AMBER
        latest = self._game.scene.latest
        # A GM who plays the enemy for other people is not defeated when they win.
        for_others = latest.gm and any(
            seat.player == PERSON and seat.side == "player" for seat in latest.seats
        )
        if latest.sides == ("player",) or (latest.sides == ("enemy",) and not for_others):
            return (_("Victory"), theme.PLAYER) if self._won else (_("Defeat"), theme.ENEMY)
        title = _("The players win") if self._outcome == "player" else _("The enemy wins")
        return title, theme.side_colour(self._outcome)

    def _reason(self) -> str:
        """The log's last line, without the verdict that it may begin with."""
        line = self._game.scene.describe(BattleEnded(self._outcome))
        reason = re.split(r": |\N{FULLWIDTH COLON}", line, maxsplit=1)[-1]
        return reason[:1].upper() + reason[1:]

    def build(self) -> Widget:
        scene, (title, colour) = self._game.scene, self._verdict()
        figures = [figure(*each, size=14) for each in (*scene.figures(), *self._game.seed_row())]
        board = Button(_("See the board"), self.back, key="board")
        first, *others = self._game.result_buttons(self._won, board)
        first.selected, first.height = True, 56
        for button in others:
            button.height = 36
        side = [Panel(figures, gap=4, pad=(14, 10)), spacer(), first, *others]
        heading: list[Widget] = [
            Label(localised(scene.battle.level.name), 17, theme.MUTED),
            Label(title, 60, colour, True),
            Label(self._reason(), 17),
        ]
        if len(scene.latest.sides) == 1 and (grading := self._game.grading()):
            grade = Column([Panel(grading, pad=(12, 10)), spacer()], gap=0, width=310)
            heading = [Row([Column(heading, gap=0, grow=1), grade], gap=12)]
        heading += (
            Label(bonus_goals.in_full(each), 14, bonus_goals.COLOURS[each.status])
            for each in scene.bonus_goals()
        )
        columns = [Column([*heading, self._stage], gap=0, grow=1), Column(side, width=340)]
        return centred(Row(columns, gap=24, width=1140, height=520))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._age += seconds
        self._game.start_frame()

    def frame_rate(self) -> int:
        return FULL_RATE if self._age < _ENTRANCE_SECONDS else super().frame_rate()

    def command(self, name: str) -> None:
        # The key that struck the last blow may still be coming.
        if name != "confirm" or not 0 < self._age < _ENTRANCE_SECONDS / 2:
            super().command(name)

    def draw_behind(self, canvas: Canvas) -> None:
        super().draw_behind(canvas)
        colour, stage = self._verdict()[1], self._stage.rect
        band = pygame.Rect(0, 0, canvas.rect.width, canvas.px(568)).move_to(
            center=canvas.rect.center
        )
        canvas.surface.fill(theme.mix(theme.GROUND, colour, 0.05), band)
        floor = stage.bottom - canvas.px(46)
        canvas.surface.fill(theme.GROUND, (0, floor, band.width, band.bottom - floor))
        canvas.surface.fill(theme.mix(theme.GROUND, colour, 0.35), (0, floor, band.width, 1))
        for y in (band.top, band.bottom):
            canvas.surface.fill(colour, (0, y, band.width, canvas.px(2)))
        count = len(self._finishers)
        height = round(min((floor - stage.top) * 0.8, stage.width / max(count, 1) * 0.95))
        for n, each in enumerate(self._finishers):
            share = min(1, max(0, self._age / _ENTRANCE_SECONDS * 1.5 - n * 0.1))
            x = stage.left + stage.width * (n + 0.5) / count
            x -= (1 - share) ** 3 * canvas.px(120) * each.standing
            self._draw_machine(canvas, each, (x, floor), height, colour)

    def _draw_machine(
        self,
        canvas: Canvas,
        finisher: Finisher,
        feet: tuple[float, float],
        height: int,
        colour: theme.Colour,
    ) -> None:
        picture = finisher.picture(height)
        picture = picture.subsurface(picture.get_bounding_rect())
        if finisher.standing:
            light.glow(canvas, (feet[0], feet[1] - height / 2), height * 0.75, colour, 0.45)
        else:
            picture = picture.copy()
            picture.fill((84, 76, 80), special_flags=pygame.BLEND_RGB_MULT)
            light.glow(canvas, feet, height * 0.45, (255, 110, 40), 0.5)
        canvas.put(picture, midbottom=feet)
        name, ink = finisher.name[:16], theme.TEXT if finisher.standing else theme.MUTED
        canvas.tag(name, 16, ink, midtop=(feet[0], feet[1] + canvas.px(6)))
        if not finisher.standing:
            canvas.tag(_("Destroyed"), 12, theme.ENEMY, midtop=(feet[0], feet[1] + canvas.px(28)))
