"""Trying a campaign out: its warnings, its win rates, the budget along a path, and playing it."""

from functools import cached_property, partial

from game.campaign.campaign_warnings import campaign_warnings
from game.campaign.games import begin_career
from game.client import theme
from game.client.campaign.hubs import open_hub
from game.client.ui.chooser import Option
from game.client.ui.controls import Picker
from game.client.ui.label import Label
from game.client.ui.widget import Panel, Widget
from game.engine.errors import LevelError, Problem
from game.engine.language import _
from tools.editor.campaign import wording
from tools.editor.campaign.checker import Checker
from tools.editor.campaign.editor import CampaignEditor
from tools.editor.meter import MATCHES
from tools.editor.trials import Trials


class CampaignTrials(Trials[CampaignEditor]):
    slow = True

    @cached_property
    def _checker(self) -> Checker:
        return Checker()

    def problems(self) -> list[Problem]:
        return self._checker.problems(self.draft.level)

    def start(self) -> list[Problem]:
        campaign = self.draft.level
        self.editor.survey.measure(campaign, self.meter)
        return list(campaign_warnings(campaign))

    @property
    def busy(self) -> bool:
        return self.editor.survey.busy

    def work(self) -> list[Problem]:
        self.editor.survey.work()
        return self.editor.survey.warnings

    def stop(self) -> None:
        self.editor.survey.clear()
        self.meter.run(None)

    def state(self) -> object:
        return [each and each.matches for each in self.editor.survey.readings()]

    def play(self) -> None:
        # The last keystroke may not have been checked yet.
        if not self.problems():
            open_hub(self.app, begin_career(self.draft.level), trial=True)

    def _choose_path(self) -> None:
        survey, context = self.editor.survey, self.editor.context

        def take(n: int) -> None:
            survey.chosen = n
            context.refresh()

        options = [
            Option(
                str(n),
                wording.path_title(path),
                partial(take, n),
                wording.budget_in_words(path.steps[-1].career),
                path is survey.path,
            )
            for n, path in enumerate(survey.paths)
        ]
        context.choose(_("Paths, with the budget at their last mission"), options)

    def panel(self, autosave_fault: LevelError | None) -> Widget:
        survey, title = self.editor.survey, Label(_("Budget along the path"), 14, bold=True)
        if fault := self.meter.fault or autosave_fault:
            return Panel([Label(str(fault), 12, theme.AMBER, lines=6)], width=280, edge=theme.AMBER)
        rows: list[Widget] = [title]
        if path := survey.path:
            words = wording.path_title(path)
            legend = " · ".join(map(_, path.steps[0].career.budget()))
            rows += [
                Picker(words, self._choose_path, size=13, key="path"),
                Label(legend, 12, theme.MUTED),
            ]
        if readings := survey.readings():
            played = sum(each.matches for each in readings if each)
            progress = _("{played} of {matches} matches").format(
                played=played, matches=MATCHES * len(readings)
            )
        else:
            progress = _("Mend the problems first")
        about = _("Normal bots play each mission, with the pilots that its references give.")
        return Panel(
            [*rows, Label(progress, 12, theme.MUTED)], 3, (12, 6), width=280, tooltip=about
        )
