"""The battle screen's controls for watching a replay, and for taking it over."""

from contextlib import AbstractContextManager
from functools import partial

from game.bots.chances import Chances, Estimate
from game.client import theme
from game.client.app import FULL_RATE, App
from game.client.battle.chat import Heard
from game.client.battle.role import Role
from game.client.battle.scene import BattleScene
from game.client.replay.graph import Plot
from game.client.replay.panel import TIMELINE, replay_panel
from game.client.replay.playback import Playback
from game.client.screens import begin_battle, screen_of
from game.client.ui.chooser import Chooser, Option
from game.client.ui.controls import Button
from game.client.ui.label import Label
from game.client.ui.widget import Widget
from game.engine.battle import State
from game.engine.events import Side
from game.engine.language import _
from game.engine.schema import localised
from game.table.replay_check import ReplayCheck
from game.table.replay_connection import ReplayConnection
from game.table.replays import Replay
from game.table.seats import PERSON
from game.table.sortie import Resumed, Sortie
from game.table.transcript import outcome_name

MOST_STOPS = 40
"""How many stops the chance of winning is estimated from."""
_POLL_SECONDS = 0.25


def watch(app: App, replay: Replay) -> BattleScene:
    screen = screen_of(replay.level)
    source = ReplayConnection(check := ReplayCheck(replay))
    role = partial(Watching, check, source)
    app.push(scene := screen.scene(app, source, role))
    return scene


class Watching(Role):
    def __init__(self, check: ReplayCheck, source: ReplayConnection, scene: BattleScene) -> None:
        self._check, self._scene, self._app = check, scene, scene.app
        self.playback = Playback(scene, check, source)
        scene.chat.heard += (Heard(min(it.after, check.last) + 1, it) for it in check.replay.talk)
        self._polled = _POLL_SECONDS
        self.chances = Chances(check.replay.level, self._stops_to_estimate())
        self.plot = self._plot()
        scene.focus = self._focus = TIMELINE

    def _stops_to_estimate(self) -> dict[int, State]:
        check = self._check
        count = min(MOST_STOPS, check.agreed + 1)
        steps = {round(check.agreed * n / max(1, count - 1)) for n in range(count)}
        # The last blow is where the line is steepest.
        steps |= {check.agreed - 1} if count > 1 else set()
        stops = {step: check.stop(step) for step in steps}
        ends = ((step, each.outcome == "player") for step, each in stops.items() if each.outcome)
        self._known = [Estimate(step, won, won, won) for step, won in ends]
        # Playouts know only the level as it began, without any unit that a GM added or removed.
        playable = {step: each for step, each in stops.items() if each.level == check.replay.level}
        return {step: each.state for step, each in playable.items() if each.outcome is None}

    def _plot(self) -> Plot:
        check = self._check
        return Plot(
            self.playback.last,
            (*self.chances.estimates(), *self._known),
            self.playback.rounds(),
            check.agreed if check.agreed < check.last else None,
            _("The present rules differ from here"),
        )

    def start_frame(self, seconds: float) -> bool:
        self._focus = self._scene.focus or TIMELINE
        self.playback.catch_up_with_scrub()
        self._polled += seconds
        if self.chances.working and self._polled >= _POLL_SECONDS:
            self._polled, before = 0, self.chances.total
            self.chances.poll()
            if self.chances.total != before or self.chances.lost:
                self.plot = self._plot()
                self._scene.quick_refresh()
        return not self.playback.halted

    def settled(self, advanced: bool) -> None:
        self._scene.focus, self.playback.arrived_at = self._focus, self._scene.clock

    def at_rest(self) -> None:
        self.playback.go_on()

    def guarded(self) -> AbstractContextManager[None]:
        return self.playback.guarded()

    def frame_rate(self) -> int:
        return FULL_RATE if self.playback.active else 10 if self.chances.working else 0

    def command(self, name: str) -> bool:
        """Has the arrows move through the replay wherever the focus is, except on the log."""
        scene = self._scene
        if name in ("left", "right", "up", "down") and scene.focus != "log":
            if (button := scene.control(name)) is not None:
                button.command("confirm")
        elif name == "confirm" and scene.focus == TIMELINE:
            self.playback.toggle()
        else:
            return False
        return True

    def strip_buttons(self, speed: Button, help_: Button) -> list[Button]:
        speed.tooltip = _("Animation speed")
        return [speed, help_, self._scene.back_button(_("Back"), size=13)]

    def panel(self) -> Widget:
        if self.plot.last != self.playback.last:
            self.plot = self._plot()
        scene, why_not = self._scene, self._why_not_take_over()
        return replay_panel(scene, self.playback, self.chances, self.plot, self._take_over, why_not)

    def instruction(self, words: str, lines: int) -> Label:
        replay, colour, tooltip = self._check.replay, theme.MUTED, ""
        words = _("Replay: {level}").format(level=localised(replay.level.name)[:60])
        if self.playback.step == self._check.last and self.playback.at_end:
            words, colour = f"{words} · {outcome_name(replay.outcome)}", theme.TEXT
        if self.playback.diverged and (difference := self._check.difference):
            words = _("Shown as recorded: the present rules differ from step {step}")
            words, colour = words.format(step=difference.step), theme.AMBER
            tooltip = "\n".join(
                (
                    _("Recorded: {words}").format(words=difference.recorded),
                    _("Present rules: {words}").format(words=difference.now),
                )
            )
        height = 4 + 22 * lines
        return Label(words, 15, colour, align="centre", lines=lines, height=height, tooltip=tooltip)

    def _why_not_take_over(self) -> str | None:
        check = self._check
        if check.agreed < 0:
            return _("The present rules open this battle differently, so it cannot be played on")
        if self.playback.diverged:
            words = _(
                "The present rules cannot reach this point. Take over at step {step} or before"
            )
            return words.format(step=check.agreed)
        over = self.playback.step == check.agreed and self._known
        return _("The battle is over") if over else None

    def _take_over(self) -> None:
        self.playback.pause()
        if len(self._scene.ruleset.sides) == 1:
            self._play_on(("player",))
            return
        ways: list[tuple[str, tuple[Side, ...]]] = [
            (_("Play the players' side"), ("player",)),
            (_("Play the enemy's side"), ("enemy",)),
            (_("Play both sides"), ("player", "enemy")),
        ]
        options = [
            Option("-".join(sides), title, partial(self._play_on, sides)) for title, sides in ways
        ]
        self._app.push(Chooser(self._app, _("Take over"), options))

    def _play_on(self, sides: tuple[Side, ...]) -> None:
        """Starts a battle from here as `sides`. Any other keeps its bot, or gets the normal one."""
        recorded = self._check.replay.seats
        seats: dict[Side, str] = {"player": "greedy", "enemy": "greedy"}
        seats |= {side: seat for side, seat in recorded.items() if seat != PERSON}
        seats |= dict.fromkeys(sides, PERSON)
        self.chances.rest()
        resumed = Resumed(self._check.record_to(self.playback.step), {})
        begin_battle(self._app, Sortie(self._check.replay.level, seats, resumed=resumed))

    def closed(self) -> None:
        self.chances.rest()
