"""What a mission paid and cost, and the end of a campaign."""

from collections.abc import Callable, Sequence

from game.campaign.assembly import price_of
from game.campaign.career import Career
from game.client import theme
from game.client.app import App
from game.client.campaign import wording
from game.client.campaign.machine_picture import MachinePicture
from game.client.campaign.page import Page
from game.client.campaign.readouts import heading
from game.client.theme import Colour
from game.client.ui.controls import Button
from game.client.ui.gauges import Bar
from game.client.ui.label import Label, figure, note
from game.client.ui.scroll import Position, Scroll
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.engine.language import _
from game.engine.schema import localised


def _rule() -> Widget:
    return Bar(1, 1, theme.EDGE, thickness=1, height=7)


def _sum(name: str, amount: int) -> Widget:
    colour = theme.GOOD if amount > 0 else theme.ENEMY if amount else theme.MUTED
    return figure(name, f"{amount:+,}" if amount else "0", colour, 15)


class Debriefing(Page):
    def __init__(self, app: App, career: Career) -> None:
        """Of the career's latest mission, which it has already been paid for."""
        super().__init__(app)
        self._career, self._position = career, Position()
        self.focus = "continue"

    def build(self) -> Widget:
        career = self._career
        account, mission = career.history[-1], career.campaign.missions[len(career.history) - 1]
        verdict, colour = wording.verdict(account)
        words = localised(mission.success if account.won else mission.failure)
        story = [
            MachinePicture(career.machine, lost=account.parts_lost, height=400),
            Label(localised(mission.level.name), 22, theme.PLAYER, True),
            Scroll(note(words, theme.TEXT, 16), self._position, key="story", grow=1),
        ]
        fine = _("Fine for {hp:,} HP lost").format(hp=account.hp_lost)
        remarks = []
        if not account.won and not career.over:
            remarks.append(_("The campaign goes on to the next mission."))
        if career.money < 0:
            remarks.append(_("In debt you can still trade a part for one that costs no more."))
        onward = self.main_button(_("Continue"), self.back, "continue")
        onward.height = 44
        lines = [
            heading(_("Battle")),
            figure(_("Turns"), str(account.turns), size=15),
            figure(_("Enemies destroyed"), str(account.kills), size=15),
            figure(_("HP lost"), f"{account.hp_lost:,}", size=15),
            Widget(height=10),
            heading(_("Account")),
            figure(_("Brought forward"), f"{career.money - account.net:,}", size=15),
            _sum(_("Reward"), account.reward),
            _sum(fine if account.destroyed else _("Fine"), -account.fine),
            figure(_("Repairs and ammunition"), _("Free"), theme.MUTED, 15),
            _rule(),
            figure(_("Balance"), f"{career.money:,}", wording.money_colour(career.money), 20),
            Widget(height=10),
            heading(_("Pilot")),
            _sum(_("Experience earned"), account.experience),
            figure(_("Experience to spend"), str(career.experience), size=15),
            spacer(),
            *(note(each, size=13.5) for each in remarks),
            onward,
        ]
        columns = [Panel(story, 8, (16, 16), grow=1), Panel(lines, 5, (20, 16), colour, width=420)]
        return self.page(Label(verdict, 34, colour, True), columns, 1120)


class Ending(Page):
    def __init__(self, app: App, career: Career, leave: Callable[[], object]) -> None:
        super().__init__(app)
        self._career, self._leave = career, leave
        self._story, self._record = Position(), Position()
        self.focus = "leave"

    def build(self) -> Widget:
        career = self._career
        campaign, history = career.campaign, career.history
        story = [
            MachinePicture(career.machine, height=400),
            Label(localised(career.name), 22, theme.PLAYER, True),
            Scroll(
                note(localised(campaign.ending), theme.TEXT, 16), self._story, key="story", grow=1
            ),
        ]
        rows = [
            _entry(f"{n}  {localised(mission.level.name)}", wording.verdict(account), account.net)
            for n, (mission, account) in enumerate(zip(campaign.missions, history, strict=True), 1)
        ]
        owned = price_of(career.machine) + sum(each.price for each in career.spares)
        won = sum(each.won for each in history)
        answers = [
            Button(_("Back"), self.back, hotkey=self.hotkey("back"), key="back", grow=1),
            Button(_("Leave the campaign"), self._leave, selected=True, key="leave", grow=1.5),
        ]
        lines: Sequence[Widget] = [
            heading(_("Service record")),
            Scroll(Column(rows, gap=4), self._record, key="record", grow=1),
            _rule(),
            figure(_("Missions won"), f"{won} / {len(history)}", size=15),
            figure(_("Enemies destroyed"), str(sum(each.kills for each in history)), size=15),
            _sum(_("Rewards"), sum(each.reward for each in history)),
            _sum(_("Fines"), -sum(each.fine for each in history)),
            figure(_("Worth, with all parts"), f"{career.money + owned:,}", theme.AMBER, 18),
            Row(answers, height=44),
        ]
        title = _("{campaign}: the end").format(campaign=localised(campaign.name))
        columns = [Panel(story, 8, (16, 16), grow=1), Panel(lines, 6, (20, 16), width=500)]
        return self.page(Label(title, 34, bold=True), columns, 1160)


def _entry(name: str, verdict: tuple[str, Colour], net: int) -> Widget:
    sum_ = Label(f"{net:+,}", 14, bold=True, align="right", width=84)
    return Row([Label(name, 14, grow=1), Label(verdict[0], 13, verdict[1]), sum_])
