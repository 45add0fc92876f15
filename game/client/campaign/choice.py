"""The choice of a campaign to begin."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.campaign.career import Career
from game.campaign.difficulty import DIFFICULTY_NAMES, Difficulty
from game.campaign.files import campaign_heading, load_campaign, shipped_campaigns, user_campaigns
from game.campaign.games import begin_career
from game.client import theme
from game.client.app import App
from game.client.campaign.hubs import HUBS, open_hub, screens_of
from game.client.pack_marks import marked, pack_holding
from game.client.ui.controls import Button, list_row
from game.client.ui.label import Label, figure, note
from game.client.ui.menu import Menu
from game.client.ui.tiles import Tile
from game.client.ui.widget import Column, Panel, Row, Widget
from game.content.kinds import is_typed
from game.engine.errors import LevelError
from game.engine.language import _, listed
from game.engine.schema import localised


class CampaignChoice(Menu):
    def __init__(self, app: App, given: Path | None = None) -> None:
        super().__init__(app)
        self._paths = {f"campaign-{name}": path for name, path in shipped_campaigns().items()}
        for path in [*app.or_notify(user_campaigns, []), *([given] if given else [])]:
            if path not in self._paths.values():
                # Files of different forms or folders can share a stem.
                key = f"own-{path.stem}"
                self._paths[f"own-{path}" if key in self._paths else key] = path
        self._headings = {path: campaign_heading(path) for path in self._paths.values()}
        self._loaded: dict[Path, Career | LevelError] = {}
        """A file is checked only when it is first shown, so that a full folder opens at once."""
        self._chosen = given or next(iter(self._paths.values()), None)
        self._difficulty: Difficulty = "normal"
        self.focus = "start" if given else None

    def build(self) -> Widget:
        details = self._details()
        campaigns = Column([self._button(key, path) for key, path in self._paths.items()])
        left = [
            self.scrolling("list", campaigns),
            *(button(self.app) for each in HUBS.values() for button in each.buttons),
            self.back_button(_("Back"), height=44),
        ]
        heading = Label(_("Choose a campaign"), 30, bold=True)
        return self.page(heading, [Column(left, width=340), details], (1160, 680))

    def _button(self, key: str, path: Path) -> Widget:
        heading = self._headings[path]
        game = _(heading.game.ruleset.title) if heading else ""
        if is_typed(path):
            game = f"{game} (TOML)"
        faulty = heading is None or isinstance(self._loaded.get(path), LevelError)
        detail = " · ".join((game, _("Added by you"))) if key.startswith("own-") else game
        if pack := pack_holding(path):
            detail = marked(game, pack)
        return list_row(
            localised(heading.name if heading else "") or path.name,
            partial(self._show, path),
            self._start,
            path == self._chosen,
            detail=_("Cannot be opened") if faulty else detail,
            size=17,
            key=key,
            height=58,
        )

    def _career(self) -> Career | LevelError | None:
        """The career that would begin in the chosen campaign."""
        if self._chosen and self._chosen not in self._loaded:
            try:
                self._loaded[self._chosen] = begin_career(load_campaign(self._chosen))
            except LevelError as error:
                self._loaded[self._chosen] = error
        return self._loaded[self._chosen] if self._chosen else None

    def _details(self) -> Widget:
        career = self._career()
        if not isinstance(career, Career):
            fault = Label(str(career or ""), 15, theme.AMBER, lines=20)
            return Panel([fault], pad=(20, 16), grow=1)
        campaign = career.campaign
        screens, pilots = screens_of(campaign), career.speakers().values()
        cover = screens.cover(career)
        cover.height = 250
        names = listed([localised(each.name) for each in pilots])
        facts = [
            figure(_("Pilots"), str(len(pilots)), size=14),
            Label(names, 13, theme.MUTED, lines=2),
            figure(_("Missions"), str(len(campaign.missions)), size=14),
            *screens.facts(campaign),
        ]
        story = note(localised(campaign.description), theme.TEXT, 15)
        about = [self.scrolling("story", story, focusable=True), Column(facts, 2, width=230)]
        start = Button(_("New career"), self._start, selected=True, size=18, key="start", width=190)
        hint = _("A career in progress is kept. Continue or load it from the title screen.")
        own = screens.preparations(self.app, career, self._prepare)
        body = [
            cover,
            Label(localised(campaign.name), 24, theme.PLAYER, True),
            Row(about, gap=24, grow=1),
            *self._difficulties(career),
            Row([Label(hint, 13, theme.MUTED, lines=2, grow=1), *own, start], height=44),
        ]
        return Panel(body, gap=8, pad=(16, 16), grow=1)

    def _difficulties(self, career: Career) -> list[Widget]:
        def choose(difficulty: Difficulty) -> None:
            self._difficulty = difficulty
            self.refresh()

        tiles = []
        for difficulty, name in DIFFICULTY_NAMES.items():
            chosen = difficulty == self._difficulty
            terms = screens_of(career.campaign).terms(career.campaign, difficulty)
            lines = [Label(each, 12.5, theme.MUTED) for each in terms]
            body = Column(
                [Label(_(name), 16, theme.PLAYER if chosen else theme.TEXT, True), *lines], 0
            )
            press = partial(choose, difficulty)
            tiles.append(
                Tile(_(name), press, selected=chosen, body=body, key=difficulty, width=0, grow=1)
            )
        title = Label(_("Difficulty. The rules are the same on all three."), 13, theme.MUTED)
        return [title, Row(tiles, gap=6)]

    def _prepare(self, career: Career) -> None:
        if self._chosen:
            self._loaded[self._chosen] = career
        self.refresh()

    def _show(self, path: Path) -> None:
        self._chosen = path
        self.scroll_to_top("story")
        self.refresh()

    def _start(self) -> None:
        if isinstance(career := self._career(), Career):
            # Leaving the career goes back to the title, where it can be continued.
            self.app.close(self)
            self.begin(replace(career, difficulty=self._difficulty))

    def begin(self, career: Career) -> None:
        open_hub(self.app, career)
