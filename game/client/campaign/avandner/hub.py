"""An Avandner campaign between bosses, its reports, and its page in the choice of campaigns."""

from functools import partial

from game.campaign.avandner.career import AvandnerCareer
from game.campaign.avandner.schema import AvandnerCampaign
from game.campaign.difficulty import Difficulty
from game.client import theme
from game.client.avandner import wording
from game.client.avandner.glossary import TERMS
from game.client.avandner.poster import poster
from game.client.campaign.avandner.rewards import RewardPick, reward_name
from game.client.campaign.debriefing import Debriefing, EndingScene
from game.client.campaign.hub import Hub
from game.client.campaign.lines import heading
from game.client.portraits import portrait
from game.client.ui.gauges import Picture
from game.client.ui.label import Label, figure, note
from game.client.ui.widget import Column, Panel, Row, Widget
from game.content.pictures import with_pictures
from game.engine.language import _, listed


def _poster(career: AvandnerCareer, mission: int) -> Widget:
    level = with_pictures(career.crewed(mission), career.campaign.pictures)
    return Picture(partial(poster, level), height=280)


def _party(career: AvandnerCareer) -> list[Widget]:
    speakers, cards = career.campaign.speakers(), list[Widget]()
    for each in career.party:
        face = portrait(career.campaign.pictures, speakers[each.id].portrait, 56)
        sphere = f"{each.frame.label} · {_('Sphere')} {each.frame.sphere}"
        name = Column([Label(each.label, 18, bold=True), Label(sphere, 13)], gap=0, grow=1)
        held = note(listed([part.label for part in (*each.weapons, *each.abilities)]))
        top = Row([face, name], gap=10, tooltip=wording.about_character(each))
        cards.append(Column([top, held], gap=4))
    return cards


class AvandnerDebriefing(Debriefing[AvandnerCareer]):
    def picture(self) -> Widget:
        return _poster(self.career, self.career.history[-1].mission)

    def next_step(self) -> str:
        return _("Pick a reward") if self.career.rewards else super().next_step()

    def figures(self) -> list[Widget]:
        rewards = [Label(reward_name(each), 15, theme.GOOD) for each in self.career.rewards]
        return [
            heading(_("Battle")),
            figure(_("Rounds"), str(self.career.history[-1].turns), size=15),
            *([Widget(height=10), heading(_("Pick a reward")), *rewards] if rewards else []),
            Widget(height=10),
            heading(_("Party")),
            *_party(self.career),
        ]


class AvandnerEnding(EndingScene[AvandnerCareer]):
    def picture(self) -> Widget:
        return _poster(self.career, self.career.history[-1].mission)

    def gain(self, flown: int) -> str:
        account = self.career.history[flown]
        rewards = self.career.campaign.missions[account.mission].rewards
        return reward_name(rewards[account.pick.reward]) if account.pick else ""

    def figures(self) -> list[Widget]:
        return [figure(_("Rounds"), str(sum(each.turns for each in self.career.history)), size=15)]


class AvandnerHub(Hub[AvandnerCareer]):
    debriefing, ending = AvandnerDebriefing, AvandnerEnding
    terms = TERMS

    def pilots_panel(self) -> Widget:
        party = self.scrolling("party", Column(_party(self.career), gap=14), focusable=True)
        return Panel([heading(_("Party")), party], gap=8, pad=(16, 16), width=300)

    def mission_terms(self, mission: int) -> list[Widget]:
        limit = self.career.campaign.missions[mission].level.rules.round_limit
        return [figure(_("Round limit"), str(limit))]

    def news(self, mission: int) -> list[Widget]:
        names = [reward_name(each) for each in self.career.drawn(mission).values()]
        words = _("Rewards to pick from: {rewards}").format(rewards=listed(names))
        return [note(words, theme.GOOD, 14)] if names else []

    def launch_button(self) -> Widget:
        if self.career.rewards:
            title, why_not = _("Pick a reward"), self.why_not(self.place)
            return self.main_button(title, self._pick, why_not=why_not, key="launch", width=230)
        return super().launch_button()

    def open_what_is_due(self) -> None:
        super().open_what_is_due()
        if self.career.rewards and not self.why_not(self.place):
            self._pick()

    def _pick(self) -> None:
        self.app.push(pick := RewardPick(self.app, self.career, self.set_career))
        pick.limit(self.place, self.why_not)


def cover(career: AvandnerCareer) -> Widget:
    return _poster(career, career.next)


def terms(campaign: AvandnerCampaign, difficulty: Difficulty) -> list[str]:
    percent = campaign.terms(difficulty).enemy_health
    return [_("The enemy's sphere: {percent}%").format(percent=percent)]
