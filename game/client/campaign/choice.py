"""The choice of a campaign to begin."""

from functools import partial
from pathlib import Path

from game.campaign.career import Career
from game.campaign.files import campaign_name, load_campaign, shipped_campaigns, user_campaigns
from game.campaign.schema import Campaign
from game.client import theme
from game.client.app import App
from game.client.campaign.garage import Garage
from game.client.campaign.hub import Hub
from game.client.campaign.machine_picture import MachinePicture
from game.client.campaign.scene import CampaignScene
from game.client.pack_marks import marked, pack_holding
from game.client.ui.controls import Button, list_row
from game.client.ui.label import Label, figure, note
from game.client.ui.menu import Menu
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.schema import localised


class CampaignChoice(Menu, CampaignScene):
    def __init__(self, app: App, given: Path | None = None) -> None:
        super().__init__(app)
        self._paths = {f"campaign-{name}": path for name, path in shipped_campaigns().items()}
        self._paths |= {f"own-{path.stem}": path for path in app.or_notify(user_campaigns, [])}
        self._paths |= {f"own-{given.stem}": given} if given else {}
        self._names = {path: campaign_name(path) for path in self._paths.values()}
        self._loaded: dict[Path, Campaign | LevelError] = {}
        """A file is checked only when it is first shown, so that a full folder opens at once."""
        self._chosen = given or next(iter(self._paths.values()), None)

    def build(self) -> Widget:
        details = self._details()
        campaigns = Column([self._button(key, path) for key, path in self._paths.items()])
        left = [
            self.scrolling("list", campaigns),
            Button(
                _("Free garage"),
                lambda: self.app.push(Garage(self.app)),
                _("Build any machine, with every part"),
                size=17,
                key="free-garage",
                height=58,
            ),
            self.back_button(_("Back"), height=44),
        ]
        heading = Label(_("Choose a campaign"), 30, bold=True)
        return self.page(heading, [Column(left, width=340), details], (1160, 680))

    def _button(self, key: str, path: Path) -> Widget:
        name = self._names[path]
        faulty = name is None or isinstance(self._loaded.get(path), LevelError)
        detail = _("Added by you") if key.startswith("own-") else _("CAST")
        if pack := pack_holding(path):
            detail = marked(_("CAST"), pack)
        return list_row(
            localised(name or "") or path.name,
            partial(self._show, path),
            self._start,
            path == self._chosen,
            detail=_("Cannot be opened") if faulty else detail,
            size=17,
            key=key,
            height=58,
        )

    def _campaign(self) -> Campaign | LevelError | None:
        if self._chosen and self._chosen not in self._loaded:
            try:
                self._loaded[self._chosen] = load_campaign(self._chosen)
            except LevelError as error:
                self._loaded[self._chosen] = error
        return self._loaded[self._chosen] if self._chosen else None

    def _details(self) -> Widget:
        campaign = self._campaign()
        if not isinstance(campaign, Campaign):
            fault = Label(str(campaign or ""), 15, theme.AMBER, lines=20)
            return Panel([fault], pad=(20, 16), grow=1)
        facts = [
            figure(_("Pilot"), localised(Career.begin(campaign).name), size=14),
            figure(_("Missions"), str(len(campaign.missions)), size=14),
            figure(_("Money"), f"{campaign.money:,}", theme.AMBER, 14),
        ]
        story = note(localised(campaign.description), theme.TEXT, 15)
        about = [self.scrolling("story", story, focusable=True), Column(facts, 2, width=230)]
        start = Button(_("New career"), self._start, selected=True, size=18, key="start", width=190)
        hint = _("A career in progress is kept. Continue or load it from the title screen.")
        body = [
            MachinePicture(campaign.machine, height=340),
            Label(localised(campaign.name), 24, theme.PLAYER, True),
            Row(about, gap=24, grow=1),
            Row([Label(hint, 13, theme.MUTED, lines=2, grow=4), spacer(), start], height=44),
        ]
        return Panel(body, gap=8, pad=(16, 16), grow=1)

    def _show(self, path: Path) -> None:
        self._chosen = path
        self.scroll_to_top("story")
        self.refresh()

    def _start(self) -> None:
        if isinstance(campaign := self._campaign(), Campaign):
            # Leaving the career goes back to the title, where it can be continued.
            self.app.close(self)
            self.app.push(Hub(self.app, Career.begin(campaign)))
