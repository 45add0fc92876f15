"""The viewer on each ruleset's own battle screen."""

from game.client.app import FULL_RATE, App
from game.client.avandner.display_state import SET
from game.client.avandner.scene import AvandnerScene
from game.client.battle.timeline import Animation
from game.client.cast.orders import Declaration
from game.client.cast.scene import CastScene
from game.client.replay.deck import deck
from game.client.replay.viewer import Viewer
from game.client.ui.widget import Column, Row, Widget
from game.engine.battle import State
from game.engine.events import Event
from game.engine.language import _
from game.rulesets import ruleset_of
from game.rulesets.avandner.events import MicrosphereSpent
from game.rulesets.avandner.state import AvandnerState
from game.rulesets.cast.routes import Route
from game.rulesets.cast.state import CastState
from game.table.replays import Replay


class CastViewer(Viewer, CastScene):
    def pose(self, state: State) -> None:
        assert isinstance(state, CastState)
        shown = self.shown
        shown.state, shown.actor, shown.rolled = state.clone(), "", None
        for passing in (shown.aims, shown.flights, shown.struck):
            passing.clear()
        self.debris.clear()

    def posed(self) -> State:
        return self.shown.state

    def round_word(self) -> str:
        return _("Turn")

    def console(self, route: Route | None, aim: Declaration | None) -> list[Widget]:
        panel = deck(self)
        panel.grow = 2
        return [panel]

    def frame_rate(self) -> int:
        moving = not self.timeline.busy and (self.debris.pieces or self.shown.view.gliding)
        return FULL_RATE if moving else super().frame_rate()


class AvandnerViewer(Viewer, AvandnerScene):
    def pose(self, state: State) -> None:
        assert isinstance(state, AvandnerState)
        shown = self.shown
        shown.state, shown.actor, shown.checks, shown.sweep = state.clone(), SET, [], None
        shown.end_doctrine()
        shown.flying.clear()
        shown.struck.clear()
        shown.boss.wrecked = state.enemy.sphere == 0

    def posed(self) -> State:
        return self.shown.state

    def round_word(self) -> str:
        return _("Round")

    def animate(self, event: Event) -> Animation:
        if self.parted:
            # What is to come is a forecast, and only the present rules can make one.
            self.shown.coming, self._triggers = [], []
            # Each is drawn, so a false count would not fail but exhaust the memory.
            if isinstance(event, MicrosphereSpent):
                most = self.shown.setup.party[event.who].microspheres
                if not 0 <= event.left <= most:
                    raise ValueError(event)
        return super().animate(event)

    def build(self) -> Widget:
        screen = super().build()
        screen.grow = 1
        return Column([screen, Row([deck(self)], pad=(10, 5), height=142)], gap=0)

    def frame_rate(self) -> int:
        return FULL_RATE if self._turning and not self.timeline.busy else super().frame_rate()


def viewer(app: App, replay: Replay) -> Viewer:
    kinds: dict[str, type[Viewer]] = {"cast": CastViewer, "avandner": AvandnerViewer}
    return kinds[ruleset_of(replay.level).name](app, replay)
