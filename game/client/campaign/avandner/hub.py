"""An Avandner campaign between bosses, its reports, and its page in the choice of campaigns."""

from functools import partial

from game.campaign.avandner import outlook
from game.campaign.avandner.career import AvandnerCareer
from game.campaign.avandner.schema import AvandnerCampaign
from game.campaign.difficulty import Difficulty
from game.client import theme
from game.client.avandner import wording
from game.client.avandner.glossary import TERMS
from game.client.avandner.poster import poster
from game.client.campaign.avandner.rewards import RewardPick, reward_card, reward_lines, reward_name
from game.client.campaign.avandner.sheets import PartySheets, RewardSheet, about_gear
from game.client.campaign.debriefing import Debriefing, EndingScene
from game.client.campaign.hub import Hub
from game.client.campaign.lines import divider, heading
from game.client.portraits import portrait
from game.client.ui.gauges import Picture
from game.client.ui.label import Label, figure, note
from game.client.ui.tiles import Tile
from game.client.ui.widget import Column, Panel, Row, Widget
from game.content.pictures import with_pictures
from game.engine.language import _, listed
from game.engine.schema import localised
from game.rulesets.avandner.level import Character


def _poster(career: AvandnerCareer, mission: int) -> Widget:
    level = with_pictures(career.crewed(mission), career.campaign.pictures)
    return Picture(partial(poster, level), height=280)


def _standing(career: AvandnerCareer, knows_routes: bool) -> list[Widget]:
    """The bosses beaten and the defeats to spare, as far as the routes tell."""
    won = sum(each.won for each in career.history)
    to_go = outlook.wins_to_go(career) if knows_routes else None
    beaten = str(won) if to_go is None else f"{won} / {won + to_go}"
    rows: list[Widget] = [figure(_("Bosses beaten"), beaten, size=14)]
    if knows_routes and (spare := outlook.defeats_to_spare(career)) is not None:
        colour = theme.TEXT if spare else theme.ENEMY
        rows.append(figure(_("Defeats you can afford"), str(spare), colour, 14))
    return rows


class AvandnerDebriefing(Debriefing[AvandnerCareer]):
    """The result screen has told of the battle, so this tells what it has changed."""

    knows_routes = False
    """A group's copy of a career lacks the routes that are yet to be taken."""

    def picture(self) -> Widget:
        return _poster(self.career, self.career.history[-1].mission)

    def next_step(self) -> str:
        return _("Pick a reward") if self.career.rewards else super().next_step()

    def card(self) -> list[Widget]:
        return [Column(_standing(self.career, self.knows_routes), gap=2)]

    def figures(self) -> list[Widget]:
        career = self.career
        if career.rewards:
            level = career.campaign.missions[career.history[-1].mission].level
            cards = [reward_card(level, each) for each in career.rewards]
            return [heading(_("Rewards to pick from")), *cards]
        rows: list[Widget] = []
        for mission in (career.campaign.missions[n] for n in career.junction.offered):
            briefing = localised(mission.briefing or mission.level.briefing)
            rows += [heading(localised(mission.level.name)), note(briefing, theme.TEXT, 14)]
        return rows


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
        cards = [self._character(*each) for each in enumerate(self.career.party)]
        party = self.scrolling("party", Column([*cards, about_gear()], gap=6))
        rows = [*_standing(self.career, not self.group), divider(), heading(_("Party")), party]
        return Panel(rows, gap=4, pad=(14, 14), width=300)

    def _character(self, place: int, each: Character) -> Widget:
        def inspect() -> None:
            self.app.push(PartySheets(self.app, self.career, self._listed()[self._shown], place))

        campaign = self.career.campaign
        face = portrait(campaign.pictures, campaign.speakers()[each.id].portrait, 48)
        sphere = Label(f"{each.frame.label} · {_('Sphere')} {each.frame.sphere}", 13, lines=2)
        name = Column([Label(each.label, 17, bold=True), sphere], gap=0, grow=1)
        held = note(listed([part.label for part in (*each.weapons, *each.abilities)]))
        return Tile(
            each.label,
            inspect,
            body=Column([Row([face, name], gap=10), held], gap=4),
            key=f"character-{each.id}",
            tooltip=wording.lines(
                wording.about_character(each), _("Choose it for its full sheet.")
            ),
        )

    def mission_terms(self, mission: int) -> list[Widget]:
        limit = self.career.campaign.missions[mission].level.rules.round_limit
        return [figure(_("Round limit"), str(limit))]

    def news(self, mission: int) -> list[Widget]:
        def inspect() -> None:
            self.app.push(RewardSheet(self.app, self.career, mission))

        level = self.career.campaign.missions[mission].level
        tiles = [
            Tile(
                reward_name(each),
                inspect,
                body=Label(reward_name(each), 14, theme.GOOD, True, lines=2),
                key=f"offer-{n + 1}",
                tooltip=wording.lines(*reward_lines(level, each)),
                width=0,
                grow=1,
                height=46,
            )
            for n, each in self.career.drawn(mission).items()
        ]
        title = heading(_("Rewards to pick from"), _("Choose one to read what it does"))
        return [Column([title, Row(tiles)], gap=2)] if tiles else []

    def launch_button(self) -> Widget:
        if self.career.rewards:
            title, why_not = _("Pick a reward"), self.why_not(self.place)
            return self.main_button(title, self._pick, why_not=why_not, key="launch", width=230)
        return super().launch_button()

    def debrief(self, after: AvandnerCareer) -> None:
        super().debrief(after)
        if isinstance(report := self.app.scene, AvandnerDebriefing):
            report.knows_routes = not self.group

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
    if not (change := campaign.terms(difficulty).enemy_health - 100):
        return [_("Enemies have their usual hit points")]
    more, fewer = (
        _("Enemies have {percent}% more hit points"),
        _("Enemies have {percent}% fewer hit points"),
    )
    return [(more if change > 0 else fewer).format(percent=abs(change))]
