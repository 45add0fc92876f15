"""A scene of talk between missions, a line at a time."""

from collections.abc import Callable, Sequence

from game.campaign.career import Career
from game.campaign.schema import Speaker
from game.client import theme
from game.client.app import App
from game.client.music import Cue
from game.client.portraits import portrait
from game.client.screens import screen_of
from game.client.ui.canvas import Canvas
from game.client.ui.controls import Button
from game.client.ui.label import Label, note
from game.client.ui.menu import Menu
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.content.pictures import with_pictures
from game.engine.language import _
from game.engine.schema import localised
from game.engine.talk import Line


class Talk(Menu):
    def __init__(
        self, app: App, career: Career, lines: Sequence[Line], done: Callable[[], object]
    ) -> None:
        """`done` is called once the scene has closed, whether it was read or skipped."""
        super().__init__(app)
        self._campaign, self._speakers = career.campaign, career.speakers()
        self._lines, self._done = lines, done
        self._at, self.focus = 0, "next"
        mission = career.history[-1].mission if career.over else career.next
        self.level = with_pictures(self._campaign.missions[mission].level, self._campaign.pictures)
        """Whose scenery is behind it: the next mission's, or at an ending the last one's."""

    def draw_behind(self, canvas: Canvas) -> None:
        if scenery := screen_of(self.level).scenery:
            canvas.surface.blit(scenery(self.level, canvas.rect.size))
        else:
            super().draw_behind(canvas)

    def music(self) -> Cue:
        return Cue("briefing")

    def _speaker(self, line: Line) -> Speaker:
        pilot = self._speakers.get(line.unit or "", Speaker("", None))
        name = line.speaker if localised(line.speaker) else pilot.name
        return Speaker(name, line.portrait or pilot.portrait)

    def build(self) -> Widget:
        line, count = self._lines[self._at], len(self._lines)
        speaker, pictures = self._speaker(line), self._campaign.pictures
        name = localised(speaker.name)
        words = note(localised(line.words), theme.TEXT if name else theme.MUTED, 20)
        said: list[Widget] = [Label(name, 24, theme.PLAYER, True)] if name else []
        said.append(self.scrolling("words", words, focusable=True))
        face = [portrait(pictures, speaker.portrait, 260)] if name or speaker.portrait else []
        first = None if self._at else _("This is the first line")
        answers = [
            self.back_button(_("Skip"), key="skip", width=150),
            spacer(),
            Button(_("Previous"), lambda: self._turn(-1), why_not=first, key="previous", width=170),
            self.main_button(_("Continue"), lambda: self._turn(1), key="next", width=200),
        ]
        body = [
            Row([*face, Column(said, gap=8, grow=1)], gap=24, height=260),
            Row(answers, height=44),
        ]
        title = Label(localised(self._campaign.name), 30, bold=True, grow=1)
        heading = Row([title, Label(f"{self._at + 1} / {count}", 15, theme.MUTED)])
        return self.page(heading, [Panel(body, 16, (20, 20), grow=1)], (1000, 416))

    def _turn(self, by: int) -> None:
        if self._at + by == len(self._lines):
            self.back()
        else:
            self._at += by
            self.scroll_to_top("words")
            self.refresh()

    def back(self) -> None:
        super().back()
        self._done()
