"""The dialogs that tell, between bosses, what each character has and what each reward gives."""

from collections.abc import Mapping

from game.campaign.avandner.career import AvandnerCareer
from game.client import theme
from game.client.app import App
from game.client.avandner.glossary import TERMS
from game.client.avandner.sheets import character_sheet
from game.client.campaign.avandner.rewards import reward_card
from game.client.portraits import portrait
from game.client.ui.dialog import Dialog, TabbedDialog
from game.client.ui.label import note
from game.client.ui.widget import Column, Widget
from game.content.pictures import with_pictures
from game.engine.language import _
from game.rulesets.avandner.battle import AvandnerBattle


def about_gear() -> Widget:
    return note(_("Gear changes only by rewards: after a win you pick one, and who gets it."))


class PartySheets(TabbedDialog):
    terms = TERMS

    def __init__(self, app: App, career: AvandnerCareer, mission: int, place: int) -> None:
        super().__init__(app, f"sheet-{place}")
        self._career, self.focus = career, self.tab
        self._level = with_pictures(career.crewed(mission), career.campaign.pictures)

    def build(self) -> Widget:
        level, campaign = self._level, self._career.campaign
        titles: Mapping[str, str] = {f"sheet-{n}": c.label for n, c in enumerate(level.party)}
        place = list(titles).index(self.tab)
        spec, colour = level.party[place], theme.PARTY[place]
        face = portrait(campaign.pictures, campaign.speakers()[spec.id].portrait, 150)
        whole = AvandnerBattle.new_state(level).characters[spec.id]
        page = Column([*character_sheet(level, spec, whole, face, colour), about_gear()])
        return self.framed(spec.label, self.tabbed(titles, page, focusable=True), 820, 660, colour)


class RewardSheet(Dialog):
    terms = TERMS

    def __init__(self, app: App, career: AvandnerCareer, mission: int) -> None:
        super().__init__(app)
        self._career, self._mission = career, mission

    def build(self) -> Widget:
        level, drawn = self._career.crewed(self._mission), self._career.drawn(self._mission)
        cards = Column([reward_card(level, each) for each in drawn.values()])
        done = self.back_button(_("Done"), key="done", height=38)
        body = [about_gear(), self.scrolling("page", cards, focusable=True), done]
        return self.framed(_("Rewards to pick from"), body, 720, 560, theme.GOOD)
