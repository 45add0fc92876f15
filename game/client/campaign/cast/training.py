"""Spending experience on skills and perception."""

from collections.abc import Callable, Sequence
from functools import partial

from game.campaign.cast.pilot import PERCEPTION_COST, PERCEPTION_STEP, Pilot, perception_chance
from game.campaign.cast.schema import MOST_PERCEPTION
from game.client import theme
from game.client.app import App
from game.client.campaign.cast import wording
from game.client.campaign.cast.pilot_edits import PilotEdits, propose
from game.client.campaign.cast.scene import CampaignScene
from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.gauges import Bar
from game.client.ui.label import Label, note, percent
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.engine.language import _, listed
from game.engine.schema import localised
from game.rulesets.cast.level import Skill


class Training(Dialog, CampaignScene):
    def __init__(self, app: App, pilot: Pilot, store: Callable[[Pilot], object]) -> None:
        super().__init__(app)
        self._edits = PilotEdits(self, pilot, store)

    def build(self) -> Widget:
        pilot = self._edits.pilot
        about = [
            Label(localised(pilot.name), 18, bold=True, grow=1),
            Label(_("Experience to spend"), 14, theme.MUTED),
            Label(str(pilot.experience), 22, theme.GOOD, True),
        ]
        rows = [self._perception(), *map(self._skill, pilot.campaign.skills)]
        done = self.back_button(_("Done"), key="done", width=150)
        body = [
            Row(about, gap=10),
            self.scrolling("list", Column(rows, gap=4)),
            Row([self._edits.undo_button(), spacer(), done], height=38),
        ]
        return self.framed(_("Pilot training"), body, 860, min(680, 200 + 57 * len(rows)))

    def _perception(self) -> Widget:
        pilot = self._edits.pilot
        about = _("{chance} to win a mission's edge: a warning, a carried +2 or a keener aim.")
        title = [
            Label(_("Perception {value}").format(value=pilot.perception), 16, bold=True),
            Bar(pilot.perception, MOST_PERCEPTION, theme.GOOD, grow=1),
        ]
        chance = percent(perception_chance(pilot.perception))
        words = [Row(title, gap=14), note(about.format(chance=chance))]
        step = _("Raise by {step}").format(step=PERCEPTION_STEP)
        return _entry(words, self._button(step, PERCEPTION_COST, pilot.sharpen, "perception"))

    def _skill(self, skill: Skill) -> Widget:
        pilot = self._edits.pilot
        learnt = skill in pilot.skills
        about = localised(skill.description) or listed(
            [f"{each.name} {each.shown}" for each in wording.stats_of(skill)]
        )
        words = [Label(skill.label, 16, theme.GOOD if learnt else theme.TEXT, True), note(about)]
        title = _("Learnt") if learnt else _("Learn")
        learn = partial(pilot.learn, skill)
        return _entry(words, self._button(title, skill.experience, learn, f"skill-{skill.id}"))

    def _button(self, title: str, cost: int, step: Callable[[], Pilot], key: str) -> Widget:
        proposal = propose(step)
        return Button(
            title,
            partial(self._edits.take, proposal),
            _("{cost} experience").format(cost=cost),
            why_not=proposal.why_not,
            keeps_detail=True,
            accent=theme.GOOD,
            key=key,
            width=150,
        )


def _entry(words: Sequence[Widget], button: Widget) -> Widget:
    return Panel([Row([Column(words, gap=0, grow=1), button], gap=16)], pad=(12, 6))
