"""A mission's result, and the end of a campaign. Each game adds its picture and its figures."""

from collections.abc import Callable
from typing import Generic, TypeVar

from game.campaign.career import Career
from game.client import theme
from game.client.app import App
from game.client.campaign.lines import divider, heading, verdict
from game.client.ui.controls import Button
from game.client.ui.label import Label, figure, note
from game.client.ui.menu import Menu
from game.client.ui.widget import Column, Panel, Row, Widget
from game.engine.language import _
from game.engine.schema import localised

C = TypeVar("C", bound=Career)


class _Report(Menu, Generic[C]):
    def __init__(self, app: App, career: C) -> None:
        super().__init__(app)
        self.career = career

    def picture(self) -> Widget:
        raise NotImplementedError

    def figures(self) -> list[Widget]:
        raise NotImplementedError

    def _story(self, title: str, words: str) -> Widget:
        picture = self.picture()
        picture.height = picture.height or 400
        story = self.scrolling("story", note(words, theme.TEXT, 16), focusable=True)
        return Panel([picture, Label(title, 22, theme.PLAYER, True), story], 8, (16, 16), grow=1)


class Debriefing(_Report[C]):
    place = 0
    """Whose share is shown."""

    def __init__(self, app: App, career: C) -> None:
        """It shows the career's latest mission, which has already been paid for."""
        super().__init__(app, career)
        self.focus = "continue"

    def build(self) -> Widget:
        career, account = self.career, self.career.history[-1]
        mission, (title, colour) = career.campaign.missions[account.mission], verdict(account)
        words = mission.success if account.won else mission.failure
        story = self._story(localised(mission.level.name), localised(words))
        lines = [self.scrolling("figures", Column(self.figures(), gap=5), focusable=True)]
        remarks = (
            [] if account.won or career.over else [note(_("The campaign goes on."), size=13.5)]
        )
        go_on = self.main_button(_("Continue"), self.back, key="continue", height=44)
        columns = [story, Panel([*lines, *remarks, go_on], 5, (20, 16), colour, width=420)]
        return self.page(Label(title, 34, colour, True), columns, (1120, 680))


class EndingScene(_Report[C]):
    def __init__(self, app: App, career: C, leave: Callable[[], object]) -> None:
        super().__init__(app, career)
        self._leave, self.focus = leave, "leave"

    def gain(self, flown: int) -> str:
        """What that entry of the history brought, in a word or a figure."""
        raise NotImplementedError

    def build(self) -> Widget:
        campaign, history = self.career.campaign, self.career.history
        ending = self.career.junction.ending
        assert ending is not None
        won = ending.result == "won"
        result, colour = (_("Victory"), theme.GOOD) if won else (_("Defeat"), theme.ENEMY)
        usual = _("The campaign is won.") if won else _("The campaign is lost.")
        story = self._story(
            localised(ending.name) or result, localised(ending.description) or usual
        )
        rows = [self._entry(n) for n in range(len(history))]
        answers = [
            self.back_button(_("Back"), grow=1),
            Button(_("Leave the campaign"), self._leave, selected=True, key="leave", grow=1.5),
        ]
        count = f"{sum(each.won for each in history)} / {len(history)}"
        lines = [
            heading(_("Service record"), result, colour),
            self.scrolling("record", Column(rows, gap=4), focusable=True),
            divider(),
            figure(_("Missions won"), count, size=15),
            *self.figures(),
            Row(answers, height=44),
        ]
        title = _("{campaign}: the end").format(campaign=localised(campaign.name))
        columns = [story, Panel(lines, 6, (20, 16), colour, width=500)]
        return self.page(Label(title, 34, bold=True), columns, (1160, 680))

    def _entry(self, flown: int) -> Widget:
        account = self.career.history[flown]
        name = localised(self.career.campaign.missions[account.mission].level.name)
        words, colour = verdict(account)
        gain = Label(self.gain(flown), 14, bold=True, align="right", width=120)
        return Row([Label(f"{flown + 1}  {name}", 14, grow=1), Label(words, 13, colour), gain])
