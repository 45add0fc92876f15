"""A campaign between missions: what has been flown, the contracts on offer, and the pilots."""

from functools import partial
from pathlib import Path
from typing import Any, Generic, NamedTuple

from msgspec.structs import replace

from game.campaign.career import Career
from game.campaign.difficulty import DIFFICULTY_NAMES
from game.campaign.records import store
from game.campaign.records.results import career_results
from game.campaign.stored import career_table
from game.client import grades, theme
from game.client.app import App
from game.client.campaign import stakes
from game.client.campaign.debriefing import C, Debriefing, EndingScene
from game.client.campaign.group import Group
from game.client.campaign.lines import verdict
from game.client.campaign.talk import Talk
from game.client.music import Cue
from game.client.saves.save_dialog import ask_to_save
from game.client.saves.wording import CONTINUE, missions_flown
from game.client.screens import begin_battle, screen_of
from game.client.ui.controls import Button
from game.client.ui.dialog import ConfirmTexts
from game.client.ui.gauges import Picture
from game.client.ui.label import Label, note
from game.client.ui.leaving import AsksBeforeLeaving
from game.client.ui.menu import Menu
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.content.pictures import with_pictures
from game.engine.battle import AnyBattle
from game.engine.language import _, listed
from game.engine.schema import localised
from game.table.autosaver import autosave_failure
from game.table.autosaves import Slot
from game.table.replays import Replay
from game.table.saves import LONGEST_NAME, Save, SavedBattle
from game.table.sortie import Sortie


class ActiveMission(NamedTuple):
    """A mission that is being fought: the battle screen's `MissionLink`."""

    hub: "Hub[Any]"
    career: Career

    @property
    def slot(self) -> Slot:
        return self.hub.slot

    def save(self, name: str, battle: SavedBattle) -> Save:
        return _save_of(self.career, name, battle)

    def fine(self, battle: AnyBattle) -> int:
        return self.career.fine(battle)

    def keep_records(self, battle: AnyBattle, replay: Replay) -> bool:
        after = self.career.settled(self.career.account(battle))
        kept = [store.keep(each, replay) for each in career_results(after)]
        return any(kept)

    def debrief(self, battle: AnyBattle) -> None:
        self.hub.debrief(self.career.settled(self.career.account(battle)))


def _save_of(career: Career, name: str = "", battle: SavedBattle | None = None) -> Save:
    """An autosave, which has no `name`, takes the pilots'."""
    name = name or _pilot_names(career)
    return Save(name, battle, career_table(career), localised(career.campaign.name))


def _pilot_names(career: Career) -> str:
    return listed([localised(each.name) for each in career.speakers().values()])


class Hub(Menu, AsksBeforeLeaving, Generic[C]):
    """The screen between missions. Each game adds its pilots and the terms of a mission."""

    debriefing: type[Debriefing[C]]
    ending: type[EndingScene[C]]
    group: Group | None = None
    """The table that holds the career, unless it is played alone."""
    place = 0
    """Which pilot is shown."""
    poster_height = 230

    def __init__(self, app: App, career: C, autosave: Path | None = None) -> None:
        """The career is autosaved to `autosave`, or else to a new file."""
        super().__init__(app)
        self.career, self.slot = career, Slot("campaign", autosave)
        self.trial = False
        """Whether its author is trying it out, so that nothing is saved."""
        self._show_next()

    def pilots_panel(self) -> Widget:
        raise NotImplementedError

    def mission_terms(self, mission: int) -> list[Widget]:
        """What it pays, and how long it may take."""
        raise NotImplementedError

    def news(self, mission: int) -> list[Widget]:
        """What follows the briefing of a mission that is on offer."""
        return []

    def why_not(self, place: int) -> str | None:
        """Why that pilot cannot be changed from this window."""
        return self.group.why_not(place) if self.group else None

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.group:
            self.group.follow_table()

    def music(self) -> Cue:
        return Cue("briefing")

    def _listed(self) -> list[int]:
        """The missions flown and those on offer. A campaign that branches shows no more."""
        career = self.career
        reached = [*(each.mission for each in career.history), *career.junction.offered]
        later = range(reached[-1] + 1, len(career.campaign.missions))
        return reached if career.campaign.branches else [*reached, *later]

    def _stage(self, row: int) -> int:
        """How many missions the story has left behind before that row. Retries do not count."""
        return sum(not each.retried for each in self.career.history[:row])

    def _show_next(self) -> None:
        self._show(len(self.career.history) - self.career.over)
        self.focus = f"mission-{self._shown + 1}" if self.career.junction.offered[1:] else "launch"
        self.reveal(f"mission-{self._shown + 1}")

    def _show(self, row: int) -> None:
        self._shown = row
        self.scroll_to_top("briefing")
        self.refresh()

    @property
    def _title(self) -> str:
        return localised(self.career.campaign.name)

    def set_career(self, career: C) -> None:
        if self.group:
            self.group.store(self.career, career)
        self.career = career
        if self.app.autosaving and not self.trial:
            self.slot.write(_save_of(career))
            if fault := self.slot.wait():
                self.app.notify(autosave_failure(fault), 10)
        self.refresh()

    def build(self) -> Widget:
        campaign, flown = self.career.campaign, len(self.career.history)
        # Another player's retry shortens a group's list.
        self._shown = min(self._shown, len(self._listed()) - 1)
        count = None if campaign.branches else len(campaign.missions)
        progress = missions_flown(self._stage(flown), count)
        progress = f"{_(DIFFICULTY_NAMES[self.career.difficulty])} · {progress}"
        heading = [Label(self._title, 30, bold=True, grow=1), Label(progress, 15, theme.MUTED)]
        rows = [self._mission_button(*each) for each in enumerate(self._listed())]
        if len(self.career.junction.offered) > 1:
            rows.insert(flown, Label(_("Pick the next mission"), 15, theme.AMBER, True))
        leaving: list[Widget] = [
            self.back_button(_("Leave"), grow=1),
            Button(_("Save"), self._save, key="save", grow=1),
        ]
        if self.group:
            leaving = self.group.leaving_buttons()
        elif self.trial:
            leaving.pop()
        left = [self.scrolling("list", Column(rows, gap=4)), self._links(), Row(leaving, height=44)]
        left[1:1] = [self.group.status()] if self.group else []
        columns = [Column(left, width=270), self._mission(), self.pilots_panel()]
        return self.page(Row(heading), columns, (1220, 680))

    def _links(self) -> Widget:
        app = self.app
        records = Button(_("Records"), partial(app.links.records, app), key="records", grow=1)
        settings = Button(_("Settings"), partial(app.links.settings, app), key="settings", grow=1)
        return Row([settings] if self.trial else [records, settings], height=36)

    def _may_retry(self, row: int) -> bool:
        return row == len(self.career.history) - 1 and self.career.passed_by is not None

    def _mission_button(self, row: int, mission: int) -> Widget:
        history, offered = self.career.history, self.career.junction.offered
        detail, colour = _("On offer") if offered[1:] else _("Next"), theme.PLAYER
        grade = None
        if row < len(history):
            (detail, colour), grade = verdict(history[row]), history[row].grade
        if self._may_retry(row):
            detail = _("Failed. You can fly it again")
        name = localised(self.career.campaign.missions[mission].level.name)
        ahead = row >= len(history) + len(offered)
        return Button(
            f"{(mission if ahead else self._stage(row)) + 1}  {name}",
            partial(self._show, row),
            detail,
            why_not=_("Not offered yet") if ahead else None,
            selected=row == self._shown,
            preview=partial(self._show, row),
            accent=colour,
            mark=grade and (grade, grades.COLOURS[grade]),
            key=f"mission-{row + 1}",
            height=50,
        )

    def _mission(self) -> Widget:
        career, index = self.career, self._listed()[self._shown]
        mission, flown = career.campaign.missions[index], self._shown < len(career.history)
        level = with_pictures(career.crewed(index), career.campaign.pictures)
        story: list[Widget] = [note(localised(mission.briefing or level.briefing), theme.TEXT, 15)]
        if flown:
            account = career.history[self._shown]
            result, colour = verdict(account)
            story += [
                Label(result, 16, colour, True),
                note(localised(mission.success if account.won else mission.failure), size=15),
            ]
        else:
            story += self.news(index)
            marks = _("For grade S: {marks}").format(
                marks=" · ".join(grades.marks_of(level).values())
            )
            story.append(Label(marks, 13, theme.MUTED, lines=0, tooltip=grades.about_grades(level)))
        screen = screen_of(level)
        terms = [
            Label(screen.summary(level), 14, theme.PLAYER, lines=2),
            *self.mission_terms(index),
        ]
        body = [
            Picture(partial(screen.poster, level), height=self.poster_height),
            Label(localised(level.name), 24, theme.PLAYER, True),
            self.scrolling("briefing", Column(story, gap=8), focusable=True),
            Column(terms, gap=1),
            Row([self._stakes(index), self.launch_button()], height=44),
        ]
        return Panel(body, gap=8, pad=(16, 16), grow=1)

    def _stakes(self, mission: int) -> Widget:
        career = self.career
        if self._may_retry(self._shown):
            words, colour = stakes.why_no_retry(career) or stakes.retry_terms(career), theme.AMBER
        elif self._shown >= len(career.history):
            final = career.after_defeat(mission) in ("ends", "may-end")
            words, colour = stakes.if_lost(career, mission), theme.ENEMY if final else theme.AMBER
        else:
            return spacer()
        return Label(words, 14, colour, True, lines=2, grow=1)

    def launch_button(self) -> Widget:
        title, press, why_not = _("Launch"), self._launch, None
        if self.career.over:
            title, press = _("The ending"), self._end
        elif self._may_retry(self._shown):
            title, press, why_not = _("Fly it again"), self._retry, stakes.why_no_retry(self.career)
            if self.group and not why_not:
                return self.group.launch_button(self._listed()[self._shown])
        elif self._shown < len(self.career.history):
            title, press = _("Next mission"), self._show_next
        elif self.group:
            return self.group.launch_button(self._listed()[self._shown])
        return self.main_button(title, press, why_not=why_not, key="launch", width=230)

    def _retry(self) -> None:
        """A group retries by picking the mission, as it would any other, so this only shows it."""
        while self.app.scene is not self:
            self.app.pop()
        if self.group:
            self._show(len(self.career.history) - 1)
        else:
            self.set_career(self.career.retry())
            self._show_next()

    def _launch(self) -> None:
        career = self.career.pick(self._listed()[self._shown])
        sortie = Sortie(
            career.level(), career.seats, trial=self.trial, mission=ActiveMission(self, career)
        )
        begin = partial(begin_battle, self.app, sortie)
        if career.mission.talk:
            self.app.push(Talk(self.app, career, career.mission.talk, begin))
        else:
            begin()

    def debrief(self, after: C) -> None:
        self.set_career(after)
        self._show_next()
        if after.over:
            self._end()
        self.open_what_is_due()
        self.app.push(report := self.debriefing(self.app, after))
        report.place, report.retry = self.place, None if after.passed_by is None else self._retry

    def open_what_is_due(self) -> None:
        """Opens what comes before the next briefing. What is opened last is seen first."""

        def talked() -> None:
            self.set_career(replace(self.career, talked=True))

        if self.career.talk:
            self.app.push(Talk(self.app, self.career, self.career.talk, talked))

    def _end(self) -> None:
        alone = not (self.trial or self.group)
        self.app.push(self.ending(self.app, self.career, self.back, alone))

    def _save(self) -> None:
        name = f"{self._title} · {_pilot_names(self.career)}"[:LONGEST_NAME]
        ask_to_save(self.app, _save_of(self.career, name))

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
