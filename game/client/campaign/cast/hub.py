"""A CAST campaign between missions, and its page in the choice of campaigns."""

from collections.abc import Callable, Sequence
from functools import partial, reduce

from game.campaign.cast.career import CastCareer
from game.campaign.cast.pilot import Pilot
from game.campaign.cast.schema import CastCampaign
from game.campaign.difficulty import Difficulty
from game.client import theme
from game.client.app import App
from game.client.campaign.cast import contract, wording
from game.client.campaign.cast.debriefing import CastDebriefing, CastEnding
from game.client.campaign.cast.garage import Garage
from game.client.campaign.cast.machine_picture import MachinePicture
from game.client.campaign.cast.name_and_paint import NameAndPaint
from game.client.campaign.cast.pilots import pilot_tabs
from game.client.campaign.cast.scene import CampaignScene
from game.client.campaign.cast.training import Training
from game.client.campaign.hub import Hub
from game.client.portraits import portrait
from game.client.theme import Colour
from game.client.ui.controls import Button
from game.client.ui.label import Label, figure
from game.client.ui.scene import Scene
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.engine.language import _, listed
from game.engine.schema import localised
from game.table.seats import PLAYER_NAMES


class CastHub(Hub[CastCareer], CampaignScene):
    debriefing, ending = CastDebriefing, CastEnding
    poster_height = 150

    @property
    def pilot(self) -> Pilot:
        """The one who is shown, and who would visit the garage."""
        return self.career.pilots[self.place]

    def _switch(self, place: int) -> None:
        self.place = place
        self.refresh()

    def news(self, mission: int) -> list[Widget]:
        return contract.news(self.career, mission)

    def mission_terms(self, mission: int) -> list[Widget]:
        return contract.terms(self.career, mission, self.pilot)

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
            self._garage_link(),
            self._link(
                "training", _("Pilot training"), _("Skills and perception"), Training, "choice-2"
            ),
        ]
        return Panel(body, gap=6, pad=(16, 16), width=300)

    def _store(self, pilot: Pilot) -> None:
        self.set_career(self.career.with_pilot(pilot))

    def _garage_link(self) -> Widget:
        new = self.career.new_wares()
        garage = partial(Garage, new=new)
        mark = (wording.new_mark(), theme.GOOD) if new else None
        return self._link(
            "garage", _("Garage"), _("Buy, sell and assemble"), garage, "choice-1", mark
        )

    def _link(
        self,
        key: str,
        title: str,
        detail: str,
        scene: Callable[..., Scene],
        command: str,
        mark: tuple[str, Colour] | None = None,
    ) -> Widget:
        def visit() -> None:
            self.app.push(scene(self.app, self.pilot, self._store))

        hotkey, why_not = self.hotkey(command), self.why_not(self.place)
        return Button(
            title, visit, detail, hotkey, why_not=why_not, size=17, mark=mark, key=key, height=54
        )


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
