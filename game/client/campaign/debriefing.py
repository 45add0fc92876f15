"""What a mission paid and cost, and the end of a campaign."""

from collections.abc import Callable, Sequence

from game.campaign.assembly import price_of
from game.campaign.career import Career
from game.client import theme
from game.client.app import App
from game.client.campaign import wording
from game.client.campaign.machine_picture import MachinePicture
from game.client.campaign.readouts import heading
from game.client.campaign.scene import CampaignScene
from game.client.theme import Colour
from game.client.ui.controls import Button
from game.client.ui.gauges import Bar
from game.client.ui.label import Label, figure, note
from game.client.ui.menu import Menu
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.engine.language import _
from game.engine.schema import Text, localised


def _divider() -> Widget:
    return Bar(1, 1, theme.EDGE, thickness=1, height=7)


def _amount(name: str, amount: int) -> Widget:
    colour = theme.GOOD if amount > 0 else theme.ENEMY if amount else theme.MUTED
    return figure(name, f"{amount:+,}" if amount else "0", colour, 15)


def _story(scene: Menu, picture: MachinePicture, title: Text, words: Text) -> Widget:
    picture.height = 400
    story = scene.scrolling("story", note(localised(words), theme.TEXT, 16), focusable=True)
    name = Label(localised(title), 22, theme.PLAYER, True)
    return Panel([picture, name, story], 8, (16, 16), grow=1)


class Debriefing(Menu, CampaignScene):
    def __init__(self, app: App, career: Career) -> None:
        """It shows the career's latest mission, which has already been paid for."""
        super().__init__(app)
        self._career, self.focus = career, "continue"

    def build(self) -> Widget:
        career = self._career
        account, mission = career.history[-1], career.campaign.missions[len(career.history) - 1]
        verdict, colour = wording.verdict(account)
        words = mission.success if account.won else mission.failure
        picture = MachinePicture(career.machine, lost=account.parts_lost)
        story = _story(self, picture, mission.level.name, words)
        fine = _("Fine for {hp:,} HP lost").format(hp=account.hp_lost)
        remarks = []
        if not account.won and not career.over:
            remarks.append(_("The campaign goes on to the next mission."))
        if career.money < 0:
            remarks.append(_("In debt you can still trade a part for one that costs no more."))
        lines = [
            heading(_("Battle")),
            figure(_("Turns"), str(account.turns), size=15),
            figure(_("Enemies destroyed"), str(account.kills), size=15),
            figure(_("HP lost"), f"{account.hp_lost:,}", size=15),
            Widget(height=10),
            heading(_("Account")),
            figure(_("Brought forward"), f"{career.money - account.net:,}", size=15),
            _amount(_("Reward"), account.reward),
            _amount(fine if account.destroyed else _("Fine"), -account.fine),
            figure(_("Repairs and ammunition"), _("Free"), theme.MUTED, 15),
            _divider(),
            figure(_("Balance"), f"{career.money:,}", wording.money_colour(career.money), 20),
            Widget(height=10),
            heading(_("Pilot")),
            _amount(_("Experience earned"), account.experience),
            figure(_("Experience to spend"), str(career.experience), size=15),
            spacer(),
            *(note(each, size=13.5) for each in remarks),
            self.main_button(_("Continue"), self.back, key="continue", height=44),
        ]
        columns = [story, Panel(lines, 5, (20, 16), colour, width=420)]
        return self.page(Label(verdict, 34, colour, True), columns, (1120, 680))


class Ending(Menu, CampaignScene):
    def __init__(self, app: App, career: Career, leave: Callable[[], object]) -> None:
        super().__init__(app)
        self._career, self._leave = career, leave
        self.focus = "leave"

    def build(self) -> Widget:
        career = self._career
        campaign, history = career.campaign, career.history
        story = _story(self, MachinePicture(career.machine), career.name, campaign.ending)
        rows = [
            _entry(f"{n}  {localised(mission.level.name)}", wording.verdict(account), account.net)
            for n, (mission, account) in enumerate(zip(campaign.missions, history, strict=True), 1)
        ]
        owned = price_of(career.machine) + sum(each.price for each in career.spares)
        won = sum(each.won for each in history)
        answers = [
            self.back_button(_("Back"), grow=1),
            Button(_("Leave the campaign"), self._leave, selected=True, key="leave", grow=1.5),
        ]
        lines: Sequence[Widget] = [
            heading(_("Service record")),
            self.scrolling("record", Column(rows, gap=4), focusable=True),
            _divider(),
            figure(_("Missions won"), f"{won} / {len(history)}", size=15),
            figure(_("Enemies destroyed"), str(sum(each.kills for each in history)), size=15),
            _amount(_("Rewards"), sum(each.reward for each in history)),
            _amount(_("Fines"), -sum(each.fine for each in history)),
            figure(_("Worth, with all parts"), f"{career.money + owned:,}", theme.AMBER, 18),
            Row(answers, height=44),
        ]
        title = _("{campaign}: the end").format(campaign=localised(campaign.name))
        columns = [story, Panel(lines, 6, (20, 16), width=500)]
        return self.page(Label(title, 34, bold=True), columns, (1160, 680))


def _entry(name: str, verdict: tuple[str, Colour], net: int) -> Widget:
    sum_ = Label(f"{net:+,}", 14, bold=True, align="right", width=84)
    return Row([Label(name, 14, grow=1), Label(verdict[0], 13, verdict[1]), sum_])
