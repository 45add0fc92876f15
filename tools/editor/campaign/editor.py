"""The outline and the map of a campaign. Each game adds its pilots and its pages."""

from abc import abstractmethod
from functools import partial
from typing import ClassVar

from game.campaign.games import game_of
from game.campaign.schema import RESULT_NAMES, Ending, Result, Route
from game.client import theme
from game.client.ui.chooser import Option
from game.client.ui.scroll import Position, Scroll
from game.client.ui.widget import Column, Widget
from game.engine.errors import FieldPath
from game.engine.language import _, pgettext
from game.engine.schema import Level, Translations
from game.engine.talk import Line
from tools.editor import entries
from tools.editor.campaign import wording
from tools.editor.campaign.edits import ENDINGS, MISSIONS
from tools.editor.campaign.levels import CAMPAIGN_NAME, MISSION_NAME, in_a_level, level_options
from tools.editor.campaign.map import PLAIN_ENDING, START, campaign_map
from tools.editor.campaign.pages import DIFFICULTY
from tools.editor.campaign.survey import Survey
from tools.editor.context import Context
from tools.editor.outline import OutlineLine
from tools.editor.paths import get
from tools.editor.ruleset_editor import DocumentEditor

_ENDING_NAMES: dict[Result, Translations] = {
    "won": Translations(en="Victory", ja="勝利"),
    "lost": Translations(en="Defeat", ja="敗北"),
}


class CampaignEditor(DocumentEditor):
    template: ClassVar[str]
    """The untranslated title of the button that starts a new campaign."""
    stock_names = (CAMPAIGN_NAME, MISSION_NAME, *_ENDING_NAMES.values())

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.survey, self._map_at = Survey(), Position()

    @abstractmethod
    def own_outline(self) -> list[OutlineLine]:
        """Returns the lines for the pilots and the like."""

    def own_title(self, page: FieldPath) -> str:
        """Returns the title of one of the game's pages, if its subject has no name."""
        return ""

    def page_of(self, path: FieldPath) -> FieldPath:
        return super().page_of(path[:2] if in_a_level(path) else path)

    def page_above(self, page: FieldPath) -> FieldPath | None:
        return None if page in {each.path for each in self.outline()} else page[:-1]

    def page_title(self, path: FieldPath) -> str:
        page = self.page_of(path)
        titles = [super().page_title(page), self.own_title(page)]
        for outer in (page[: n + 1] for n in range(len(page))):
            if isinstance(value := get(self.draft.level, outer), Route | Line):
                words = _("Route {number}") if isinstance(value, Route) else _("Line {number}")
                titles.append(words.format(number=int(outer[-1]) + 1))
        return " › ".join(filter(None, titles))

    def outline(self) -> list[OutlineLine]:
        campaign = self.draft.level
        missions = (wording.mission_title(campaign, n) for n in range(len(campaign.missions)))
        endings = enumerate(campaign.endings)
        return [
            OutlineLine((), _("Name and description")),
            *self.own_outline(),
            OutlineLine(DIFFICULTY, _("Difficulty")),
            OutlineLine(START, pgettext("campaign", "Start")),
            *(OutlineLine((*MISSIONS, n), title, 1) for n, title in enumerate(missions)),
            OutlineLine(MISSIONS, _("Mission"), 1, adds=self._add_mission),
            OutlineLine(PLAIN_ENDING, _("Plain ending")),
            *(OutlineLine((*ENDINGS, n), each.label, 1, theme.AMBER) for n, each in endings),
            OutlineLine(ENDINGS, _("Ending"), 1, adds=self._add_ending),
        ]

    def _add_mission(self) -> None:
        campaign, context = self.draft.level, self.context

        def take(level: Level) -> None:
            mission = game_of(campaign).mission(level=level)  # type: ignore[call-arg]
            entries.add(context, MISSIONS, mission)

        options = level_options(context, len(campaign.missions) + 1, take)
        context.choose(_("The mission's level"), options)

    def _add_ending(self) -> None:
        def option(result: Result, name: Translations) -> Option:
            ending = Ending(id=name.en.lower(), name=name, result=result)
            add = partial(entries.add, self.context, ENDINGS, ending)
            return Option(result, _(RESULT_NAMES[result]), add)

        self.context.choose(_("Kind of ending"), [option(*each) for each in _ENDING_NAMES.items()])

    def board(self) -> list[Widget]:
        chart = Column([campaign_map(self.context, self.survey)], pad=(0, 6))
        return [Scroll(chart, self._map_at, grow=1)]

    def board_state(self) -> object:
        return [each and each.matches // 10 for each in self.survey.readings()]
