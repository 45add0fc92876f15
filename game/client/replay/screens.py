"""The viewer on each ruleset's own battle screen."""

from game.avandner.events import MicrosphereSpent
from game.avandner.state import RingState
from game.cast.routes import Route
from game.cast.state import LaneState
from game.client.app import FULL_RATE, App
from game.client.battle.timeline import Animation
from game.client.lane.orders import Declaration
from game.client.lane.scene import LaneScene
from game.client.replay.deck import deck
from game.client.replay.viewer import Viewer
from game.client.ring.scene import RingScene
from game.client.ring.shown import SET
from game.client.ui.widget import Column, Row, Widget
from game.engine.battle import State
from game.engine.events import Event
from game.engine.language import _
from game.files.replays import Replay
from game.rulesets import ruleset_of


class LaneViewer(Viewer, LaneScene):
    def pose(self, state: State) -> None:
        assert isinstance(state, LaneState)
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


class RingViewer(Viewer, RingScene):
    def pose(self, state: State) -> None:
        assert isinstance(state, RingState)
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
    kinds: dict[str, type[Viewer]] = {"cast": LaneViewer, "avandner": RingViewer}
    return kinds[ruleset_of(replay.level).name](app, replay)
