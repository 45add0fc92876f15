"""A mission's result, and the end of a campaign. Each game adds its picture and its figures."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from game.campaign.career import Career
from game.campaign.difficulty import DIFFICULTY_NAMES
from game.campaign.records.results import career_grade
from game.client import grades, theme
from game.client.app import App
from game.client.campaign import stakes
from game.client.campaign.lines import divider, heading, verdict
from game.client.ui.controls import Button
from game.client.ui.label import Label, figure, note
from game.client.ui.menu import Menu
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.engine.language import _, listed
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

    def _story(self, title: str, words: str, *beside: Widget) -> Widget:
        picture = self.picture()
        picture.height = picture.height or 360
        story = self.scrolling("story", note(words, theme.TEXT, 16), focusable=True)
        told = Column([Label(title, 22, theme.PLAYER, True), story], 8, grow=1)
        return Panel([picture, Row([told, *beside], gap=16, grow=1)], 8, (16, 16), grow=1)


class Debriefing(_Report[C]):
    place = 0
    """Whose share is shown."""
    retry: Callable[[], object] | None = None
    """Leaves it for the same mission again, if that can be done."""

    def __init__(self, app: App, career: C) -> None:
        """It shows the career's latest mission, which has already been paid for."""
        super().__init__(app, career)
        self.focus = "continue"

    def card(self) -> list[Widget]:
        """What stands beside the story, if anything: the grade, unless a game has better."""
        account = self.career.history[-1]
        if not account.won or account.missed is None:
            return []
        level = self.career.campaign.missions[account.mission].level
        return [grades.grade_card(level, account.missed)]

    def next_step(self) -> str:
        career = self.career
        names = [localised(career.campaign.missions[n].level.name) for n in career.junction.offered]
        if names[1:]:
            return _("Pick from {missions}").format(missions=listed(names))
        return names[0] if names else _("The ending")

    def build(self) -> Widget:
        career, account = self.career, self.career.history[-1]
        mission, (title, colour) = career.campaign.missions[account.mission], verdict(account)
        words = mission.success if account.won else mission.failure
        graded = [Column([Panel([it], pad=(12, 10)), spacer()], 0, width=310) for it in self.card()]
        story = self._story(localised(mission.level.name), localised(words), *graded)
        lines: list[Widget] = [
            self.scrolling("figures", Column(self.figures(), gap=5), focusable=True)
        ]
        remarks: list[Widget] = []
        if self.retry:
            again = Button(
                _("Fly it again"), self.retry, size=18, accent=theme.AMBER, key="retry", height=44
            )
            remarks += [note(stakes.retry_terms(career), theme.AMBER, 13.5), again]
        elif not (account.won or career.over):
            remarks.append(note(_("The campaign goes on."), size=13.5))
        coming = _("Next: {step}").format(step=self.next_step())
        remarks.append(Label(coming, 14, theme.PLAYER, lines=2))
        onward = _("Go on without it") if self.retry else _("Continue")
        go_on = self.main_button(onward, self.back, key="continue", height=44)
        columns = [story, Panel([*lines, *remarks, go_on], 5, (20, 16), colour, width=420)]
        return self.page(Label(title, 34, colour, True), columns, (1120, 680))


class EndingScene(_Report[C]):
    def __init__(self, app: App, career: C, leave: Callable[[], object], leads_on: bool) -> None:
        """It `leads_on` to a new career and the records, unless it is a trial or a group's."""
        super().__init__(app, career)
        self._leave, self._leads_on, self.focus = leave, leads_on, "leave"

    def _leave_for(self, link: Callable[[App], object]) -> None:
        self._leave()
        # It is still open if the hub has asked about an autosave that failed.
        if self not in self.app.scenes:
            link(self.app)

    def _next_steps(self) -> list[Widget]:
        links, go = self.app.links, self._leave_for
        buttons = [
            Button(_("New career"), partial(go, links.campaigns), key="again", grow=1),
            Button(_("Records"), partial(go, links.records), key="records", grow=1),
        ]
        return [Row(buttons, height=36)] if self._leads_on else []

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
        grade = career_grade(self.career) if won else None
        difficulty = _(DIFFICULTY_NAMES[self.career.difficulty])
        lines = [
            heading(_("Service record"), f"{result} · {difficulty}", colour),
            self.scrolling("record", Column(rows, gap=4), focusable=True),
            divider(),
            figure(_("Missions won"), count, size=15),
            *([figure(_("Mean grade"), grade, grades.COLOURS[grade], 15)] if grade else []),
            *self.figures(),
            *self._next_steps(),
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
        grade = Label(account.grade or "", 14, grades.COLOURS[account.grade], True, width=14)
        title = Label(f"{flown + 1}  {name}", 14, grow=1)
        return Row([title, Label(words, 13, colour), grade, gain])
