"""A campaign between missions: what has been flown, the next briefing, and the pilot."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.campaign.career import Account, Career
from game.campaign.stored import career_table
from game.client import theme
from game.client.app import App
from game.client.campaign import wording
from game.client.campaign.debriefing import Debriefing, Ending
from game.client.campaign.garage import Garage
from game.client.campaign.machine_picture import MachinePicture
from game.client.campaign.scene import CampaignScene
from game.client.campaign.training import Training
from game.client.cast.poster import poster, summary
from game.client.music import Cue
from game.client.saves.save_dialog import ask_to_save
from game.client.saves.wording import CONTINUE, missions_flown
from game.client.screens import begin_battle
from game.client.ui.controls import Button
from game.client.ui.dialog import ConfirmTexts
from game.client.ui.gauges import Picture
from game.client.ui.label import Label, figure, note
from game.client.ui.leaving import AsksBeforeLeaving
from game.client.ui.menu import Menu
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.engine.battle import AnyBattle
from game.engine.language import _, listed
from game.engine.schema import localised
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.names import term
from game.table.autosaver import autosave_failure
from game.table.autosaves import Slot
from game.table.saves import Save, SavedBattle
from game.table.sortie import Sortie


class ActiveMission(NamedTuple):
    """A mission that is being fought: the battle screen's `MissionLink`."""

    hub: "Hub"
    career: Career

    @property
    def slot(self) -> Slot:
        return self.hub.slot

    def save(self, name: str, battle: SavedBattle) -> Save:
        return _save_of(self.career, name, battle)

    def _account(self, battle: AnyBattle) -> Account:
        assert isinstance(battle, CastBattle)
        return self.career.account(battle)

    def fine(self, battle: AnyBattle) -> int:
        return self._account(battle).fine

    def debrief(self, battle: AnyBattle) -> None:
        self.hub.debrief(self.career.settled(self._account(battle)))


def _save_of(career: Career, name: str = "", battle: SavedBattle | None = None) -> Save:
    return Save(name, battle, career_table(career), localised(career.campaign.name))


class Hub(Menu, CampaignScene, AsksBeforeLeaving):
    def __init__(self, app: App, career: Career, autosave: Path | None = None) -> None:
        """The career is autosaved to `autosave`, or else to a new file."""
        super().__init__(app)
        self.career, self.slot = career, Slot("campaign", autosave)
        self._show_next()

    def music(self) -> Cue:
        return Cue("briefing")

    def _show_next(self) -> None:
        self._show(min(len(self.career.history), len(self.career.campaign.missions) - 1))
        self.focus = "launch"
        self.reveal(f"mission-{self._shown + 1}")

    def _show(self, index: int) -> None:
        self._shown = index
        self.scroll_to_top("briefing")
        self.refresh()

    @property
    def _title(self) -> str:
        return localised(self.career.campaign.name)

    def set_career(self, career: Career) -> None:
        self.career = career
        if self.app.autosaving:
            self.slot.write(_save_of(career))
            if fault := self.slot.wait():
                self.app.notify(autosave_failure(fault), 10)
        self.refresh()

    def build(self) -> Widget:
        career = self.career
        count = len(career.campaign.missions)
        progress = missions_flown(len(career.history), count)
        heading = [Label(self._title, 30, bold=True, grow=1), Label(progress, 15, theme.MUTED)]
        missions = Column([self._mission_button(n) for n in range(count)], gap=4)
        leaving = [
            self.back_button(_("Leave"), grow=1),
            Button(_("Save"), self._save, key="save", grow=1),
        ]
        left = Column([self.scrolling("list", missions), Row(leaving, height=44)], width=270)
        return self.page(Row(heading), [left, self._mission(), self._pilot()], (1220, 680))

    def _mission_button(self, index: int) -> Widget:
        history, name = self.career.history, self.career.campaign.missions[index].level.name
        detail, colour = _("Next"), theme.PLAYER
        if index < len(history):
            detail, colour = wording.verdict(history[index])
        ahead = index > len(history)
        return Button(
            f"{index + 1}  {localised(name)}",
            partial(self._show, index),
            detail,
            why_not=_("Not offered yet") if ahead else None,
            selected=index == self._shown,
            preview=partial(self._show, index),
            accent=colour,
            key=f"mission-{index + 1}",
            height=50,
        )

    def _mission(self) -> Widget:
        career, index = self.career, self._shown
        mission, flown = career.campaign.missions[index], index < len(career.history)
        level = mission.level if flown else career.level()
        story: list[Widget] = [note(localised(mission.briefing or level.briefing), theme.TEXT, 15)]
        if flown:
            account = career.history[index]
            verdict, colour = wording.verdict(account)
            story += [
                Label(verdict, 16, colour, True),
                note(localised(mission.success if account.won else mission.failure), size=15),
            ]
        elif index and (stock := mission.stock.each()):
            news = _("New in the garage: {parts}").format(parts=listed([w.label for w in stock]))
            story.append(note(news, theme.GOOD, 14))
        money, experience = mission.pay.money, mission.pay.experience
        pay = _("{money:,} and {experience} experience").format(money=money, experience=experience)
        terms: list[Widget] = [
            Label(summary(level), 14, theme.PLAYER, lines=2),
            figure(_("Reward"), pay),
            figure(_("Turn limit"), str(level.rules.turn_limit)),
        ]
        terms += [figure(_("Perception"), term(level.prize))] if level.prize else []
        body = [
            Picture(partial(poster, level), height=230),
            Label(localised(level.name), 24, theme.PLAYER, True),
            self.scrolling("briefing", Column(story, gap=8), focusable=True),
            Column(terms, gap=1),
            Row([spacer(), self._launch_button(flown)], height=44),
        ]
        return Panel(body, gap=8, pad=(16, 16), grow=1)

    def _launch_button(self, flown: bool) -> Widget:
        title, press = _("Launch"), self._launch
        if self.career.over:
            title, press = _("The ending"), self._end
        elif flown:
            title, press = _("Next mission"), self._show_next
        return self.main_button(title, press, key="launch", width=230)

    def _pilot(self) -> Widget:
        career = self.career
        skills = listed([each.label for each in career.skills]) or _("No skills yet")
        money = f"{abs(career.money):,}"
        colour = wording.money_colour(career.money)
        body = [
            MachinePicture(career.machine, height=230),
            Label(localised(career.name), 22, bold=True),
            figure(_("Debt") if career.money < 0 else _("Money"), money, colour, 16),
            figure(_("Experience to spend"), str(career.experience), theme.GOOD, 16),
            figure(_("Perception"), str(career.perception), size=16),
            Label(skills, 13, theme.MUTED, lines=5),
            spacer(),
            self._link(_("Garage"), _("Buy, sell and assemble"), Garage, "choice-1"),
            self._link(_("Pilot training"), _("Skills and perception"), Training, "choice-2"),
        ]
        return Panel(body, gap=6, pad=(16, 16), width=300)

    def _link(
        self, title: str, detail: str, scene: type[Garage | Training], command: str
    ) -> Widget:
        def visit() -> None:
            self.app.push(scene(self.app, self.career, self.set_career))

        key = scene.__name__.lower()
        return Button(title, visit, detail, self.hotkey(command), size=17, key=key, height=54)

    def _launch(self) -> None:
        sortie = Sortie(self.career.level(), mission=ActiveMission(self, self.career))
        begin_battle(self.app, sortie)

    def debrief(self, after: Career) -> None:
        self.set_career(after)
        self._show_next()
        if after.over:
            self._end()
        self.app.push(Debriefing(self.app, after))

    def _end(self) -> None:
        self.app.push(Ending(self.app, self.career, self.back))

    def _save(self) -> None:
        ask_to_save(self.app, _save_of(self.career, self._title))

    def holds_work(self) -> bool:
        return self.slot.secure() is not None

    def leaving_texts(self) -> ConfirmTexts:
        lost = _("The autosave has failed, so whatever you have not saved will be lost.")
        cause = self.slot.fault.cause_first() if self.slot.fault else ""
        return _("Leave the campaign?"), f"{lost}\n{cause}", _("Stay"), _("Leave")

    def rescue(self) -> str | None:
        if fault := self.slot.secure():
            raise fault
        return CONTINUE if self.slot.path else None

    def closed(self) -> None:
        super().closed()
        self.slot.close()
