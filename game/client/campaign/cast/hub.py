"""A CAST campaign between missions, and its page in the choice of campaigns."""

from collections.abc import Callable, Sequence
from functools import reduce

from game.campaign.cast.career import CastCareer
from game.campaign.cast.pilot import Pilot
from game.campaign.cast.schema import CastCampaign
from game.campaign.difficulty import Difficulty
from game.client import theme
from game.client.app import App
from game.client.campaign.cast import wording
from game.client.campaign.cast.debriefing import CastDebriefing, CastEnding
from game.client.campaign.cast.garage import Garage
from game.client.campaign.cast.machine_picture import MachinePicture
from game.client.campaign.cast.name_and_paint import NameAndPaint
from game.client.campaign.cast.pilots import pilot_tabs
from game.client.campaign.cast.scene import CampaignScene
from game.client.campaign.cast.training import Training
from game.client.campaign.hub import Hub
from game.client.portraits import portrait
from game.client.ui.controls import Button
from game.client.ui.label import Label, figure, note
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.engine.language import _, listed
from game.engine.schema import localised
from game.rulesets.cast.names import term
from game.table.seats import PLAYER_NAMES


class CastHub(Hub[CastCareer], CampaignScene):
    debriefing, ending = CastDebriefing, CastEnding

    @property
    def pilot(self) -> Pilot:
        """The one who is shown, and who would visit the garage."""
        return self.career.pilots[self.place]

    def _switch(self, place: int) -> None:
        self.place = place
        self.refresh()

    def news(self, mission: int) -> list[Widget]:
        offered, news = self.career.campaign.missions[mission], list[Widget]()
        if self.career.history and (stock := offered.stock.each()):
            words = _("New in the garage: {parts}").format(parts=listed([w.label for w in stock]))
            news.append(note(words, theme.GOOD, 14))
        bonuses = {each.id: each.label for each in offered.level.bonuses}
        for each in offered.salvage:
            form = _("Parts for “{goal}”: {parts}") if each.bonus else _("Parts for a win: {parts}")
            if parts := listed([ware.label for ware in each.each()]):
                words = form.format(goal=bonuses.get(each.bonus or ""), parts=parts)
                news.append(note(words, theme.AMBER, 14))
        if idle := self.career.pilots[len(offered.pilot_units) :]:
            names = listed([localised(each.name) for each in idle])
            news.append(note(_("Staying behind: {pilots}").format(pilots=names), theme.AMBER, 14))
        return news

    def mission_terms(self, mission: int) -> list[Widget]:
        level, reward = self.career.campaign.missions[mission].level, self.career.pay(mission)
        money, experience = reward.money, reward.experience
        pay = _("{money:,} and {experience} experience").format(money=money, experience=experience)
        return [
            figure(_("Reward for each pilot") if self.career.pilots[1:] else _("Reward"), pay),
            figure(_("Turn limit"), str(level.rules.turn_limit)),
            *([figure(_("Perception"), term(level.prize))] if level.prize else []),
        ]

    def pilots_panel(self) -> Widget:
        pilot, tabs = self.pilot, pilot_tabs(self.career.pilots, self.place, self._switch)
        skills = listed([each.label for each in pilot.skills]) or _("No skills yet")
        money, colour = f"{abs(pilot.money):,}", wording.money_colour(pilot.money)
        face = portrait(pilot.campaign.pictures, pilot.speaker.portrait, 40)
        names = [Label(localised(pilot.name), 20, bold=True), Label(pilot.machine.label, 13)]
        body = [
            *tabs,
            MachinePicture(pilot.machine, height=230 - 38 * len(tabs)),
            Row([face, Column(names, gap=0, grow=1)], gap=10),
            figure(_("Debt") if pilot.money < 0 else _("Money"), money, colour, 16),
            figure(_("Experience to spend"), str(pilot.experience), theme.GOOD, 16),
            figure(_("Perception"), str(pilot.perception), size=16),
            Label(skills, 13, theme.MUTED, lines=4),
            spacer(),
            self._link(_("Garage"), _("Buy, sell and assemble"), Garage, "choice-1"),
            self._link(_("Pilot training"), _("Skills and perception"), Training, "choice-2"),
        ]
        return Panel(body, gap=6, pad=(16, 16), width=300)

    def _link(
        self, title: str, detail: str, scene: type[Garage | Training], command: str
    ) -> Widget:
        def store(pilot: Pilot) -> None:
            self.set_career(self.career.with_pilot(pilot))

        def visit() -> None:
            self.app.push(scene(self.app, self.pilot, store))

        key, hotkey, why_not = (
            scene.__name__.lower(),
            self.hotkey(command),
            self.why_not(self.place),
        )
        return Button(title, visit, detail, hotkey, why_not=why_not, size=17, key=key, height=54)


def cover(career: CastCareer) -> Widget:
    return Row([MachinePicture(each.machine, grow=1) for each in career.pilots], gap=4)


def terms(campaign: CastCampaign, difficulty: Difficulty) -> list[str]:
    given = campaign.terms(difficulty)
    return [
        _("Enemy pilots: {bot}").format(bot=_(PLAYER_NAMES[given.bot])),
        _("Enemy HP: {percent}%").format(percent=given.enemy_health),
        _("Pay: {percent}%").format(percent=given.pay),
    ]


def preparations(
    app: App, career: CastCareer, store: Callable[[CastCareer], object]
) -> list[Widget]:
    def done(pilots: Sequence[Pilot]) -> None:
        store(reduce(CastCareer.with_pilot, pilots, career))

    def ask() -> None:
        app.push(NameAndPaint(app, career.pilots, done))

    return [Button(_("Name and paint"), ask, size=17, accent=theme.AMBER, key="paint", width=190)]


def facts(campaign: CastCampaign) -> list[Widget]:
    money = sum(each.money for each in campaign.recruits)
    return [figure(_("Money"), f"{money:,}", theme.AMBER, 14)]


def free_garage_button(app: App) -> Widget:
    return Button(
        _("Free garage"),
        lambda: app.push(Garage(app)),
        _("Build any machine, with every part"),
        size=17,
        key="free-garage",
        height=58,
    )
