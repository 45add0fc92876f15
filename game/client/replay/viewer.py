"""A replay on the battle screen: playing, stepping and scrubbing, and taking over."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import accumulate

import pygame

from game.bots.chances import Chances, Estimate
from game.client import theme
from game.client.app import FULL_RATE, App
from game.client.battle.scene import BattleScene
from game.client.battle.sortie import PERSON, Resumed, Sortie
from game.client.battle.timeline import Timeline
from game.client.replay.deck import TIMELINE
from game.client.replay.graph import Plot, picture
from game.client.screens import begin_battle
from game.client.ui.canvas import Canvas
from game.client.ui.chooser import Chooser, Option
from game.client.ui.controls import Button
from game.client.ui.label import Label
from game.client.ui.scene import Scene
from game.client.ui.widget import Widget
from game.engine.battle import State
from game.engine.events import Side
from game.engine.language import _
from game.engine.schema import localised
from game.rulesets import ruleset_of
from game.table.record import History, Record
from game.table.replay_check import Course
from game.table.replays import Replay
from game.table.transcript import outcome_name

MOST_STOPS = 40
"""How many stops the chance of winning is estimated from."""
_POLL_SECONDS = 0.25
_INSTANT_STEP = 0.15
"""How long a step stays up when there is no animation to pace it."""
_STRIDE = 8


class Viewer(BattleScene):
    """Where the present rules agree with the replay, each stop is the engine's own.

    Past that, the display is worked out from the recorded events alone.
    """

    def __init__(self, app: App, replay: Replay) -> None:
        self.course = course = Course(replay)
        self.step, self.last = 0, course.last
        self.playing = True
        self._stepping = False
        self._wanted: int | None = None
        self._poses: dict[int, State] = {}
        self._polled = self._arrived_at = 0.0
        self._watched = False
        self.chances = Chances(replay.level, self._stops_to_estimate())
        self.plot = self._plot()
        record = Record(course.stop(0), replay.seed, History(()))
        seats: dict[Side, str] = {"player": PERSON, "enemy": PERSON}
        super().__init__(app, Sortie(replay.level, seats, trial=True, resumed=Resumed(record, {})))
        logged = [list(filter(self.worth_logging, events)) for events in course.steps]
        self._logged = [event for events in logged for event in events]
        self._logged_by = list(accumulate(map(len, logged)))
        self.focus = TIMELINE
        self.pose(self._before_opening())
        self._queue(replay.opening)

    def pose(self, state: State) -> None:
        """Displays `state`, with nothing left over from what was shown before."""
        raise NotImplementedError

    def posed(self) -> State:
        """The state that is displayed."""
        raise NotImplementedError

    def round_word(self) -> str:
        raise NotImplementedError

    def _before_opening(self) -> State:
        level, start = self.course.replay.level, self.course.replay.start
        state: State = start.state if start else ruleset_of(level).battle.new_state(level)
        return state

    def _stops_to_estimate(self) -> dict[int, State]:
        course = self.course
        count = min(MOST_STOPS, course.agreed + 1)
        steps = {round(course.agreed * n / max(1, count - 1)) for n in range(count)}
        # The last blow is where the line is steepest.
        steps |= {course.agreed - 1} if count > 1 else set()
        stops = {step: course.stop(step) for step in steps}
        ends = ((step, each.outcome == "player") for step, each in stops.items() if each.outcome)
        self._known = [Estimate(step, won, won, won) for step, won in ends]
        return {step: each.state for step, each in stops.items() if each.outcome is None}

    def _plot(self) -> Plot:
        course, rounds = self.course, self.course.rounds[: self.last + 1]
        return Plot(
            self.last,
            (*self.chances.estimates(), *self._known),
            tuple((n, each) for n, each in enumerate(rounds) if n == 0 or rounds[n - 1] != each),
            course.agreed if course.agreed < course.last else None,
            _("The present rules differ from here"),
        )

    @property
    def deciding(self) -> bool:
        return False

    @property
    def parted(self) -> bool:
        """Whether what is shown lies past the last stop that the present rules reach."""
        return self.step > self.course.agreed

    @property
    def at_end(self) -> bool:
        return self.step == self.last and not self.timeline.busy

    def toggle(self) -> None:
        if self.at_end:
            self._seek(0)
        self.playing, self._stepping = not self.playing, False
        self.refresh()

    def step_on(self) -> None:
        """A step that is halted half way is finished first."""
        halted = self.timeline.busy and not self.playing and not self._stepping
        self.playing, self._stepping = False, True
        if not halted:
            self.skip()
            self._arrive()
            self._begin_step()
        self.refresh()

    def step_back(self) -> None:
        self.scrub(self._heading_for() - 1)

    def leap(self, way: int) -> None:
        """To the start of a round."""
        here, starts = self._heading_for(), [step for step, _number in self.plot.rounds]
        if way > 0:
            self.scrub(next((step for step in starts if step > here), self.last))
        else:
            self.scrub(next((step for step in reversed(starts) if step < here), 0))

    def _heading_for(self) -> int:
        return self.step if self._wanted is None else self._wanted

    def scrub(self, step: int) -> None:
        """It gets there in the next update, since a drag asks many times in one frame."""
        self._wanted = min(max(step, 0), self.last)
        self.playing = self._stepping = False

    def _begin_step(self) -> None:
        if self.step < self.last:
            self.step += 1
            self._settled = False
            self._queue(self.course.steps[self.step])
            self.refresh()

    def _seek(self, step: int) -> None:
        """The step itself is run through unseen, which leaves its dice on show."""
        self.skip()
        self.effects.clear()
        known = [min(step - 1, self.course.agreed), *(n for n in self._poses if n < step)]
        self.step = start = max(known)
        if start < 0:
            self.pose(self._before_opening())
        else:
            self.pose(self._poses.get(start) or self.course.stop(start).state)
        while self.step < step:
            self.step += 1
            self._queue(self.course.steps[self.step])
            self.skip()
            if self.parted and self.step % _STRIDE == 0:
                self._poses[self.step] = self.posed().clone()
        self._arrive()

    def _arrive(self) -> None:
        self._settled, self._arrived_at = True, self.clock
        self.seen = self._logged[: self._logged_by[self.step]]
        if not self.parted:
            focus, self.record.battle = self.focus, self.course.stop(self.step)
            self.settle()
            self.focus = focus
        self.refresh()

    def go_on(self) -> None:
        if not self._settled:
            self._arrive()
        self._stepping = False
        if self.playing and self.step == self.last:
            self.playing = False
            self.refresh()
        elif self.playing and (
            self.app.settings.speed != "instant" or self.clock - self._arrived_at >= _INSTANT_STEP
        ):
            self._begin_step()

    def update(self, seconds: float) -> None:
        with self._guarded():
            self._catch_up_with_scrub()
            if self.timeline.busy and not self.playing and not self._stepping:
                Scene.update(self, seconds)
            else:
                super().update(seconds)
        self._polled += seconds
        if self.chances.working and (self._polled >= _POLL_SECONDS or not self._watched):
            self._polled, self._watched, before = 0, True, self.chances.total
            self.chances.poll()
            if self.chances.total != before or self.chances.lost:
                self.plot = self._plot()
                self.touch_up()

    def _catch_up_with_scrub(self) -> None:
        wanted, self._wanted = self._wanted, None
        if wanted is not None and (wanted != self.step or self.timeline.busy):
            self._seek(wanted)
        elif wanted is not None:
            self.refresh()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """Past the last agreed stop, nothing vouches for the events. One may be impossible."""
        try:
            yield
        except Exception:
            if not self.parted:
                raise
            words = _("The recording is damaged at step {step}, so it ends before it.")
            self.app.notify(words.format(step=self.step), 10)
            self.app.canvas.surface.set_clip(None)
            self.timeline, self.effects.muted = Timeline(), False
            self.effects.clear()
            if self.step == 0:
                self.course.steps[0] = ()
            self.last = max(0, self.step - 1)
            self.plot, self.playing, self._stepping = self._plot(), False, False
            with self._guarded():
                self._seek(self.last)

    def handle(self, event: pygame.Event) -> None:
        with self._guarded():
            super().handle(event)

    def draw(self, canvas: Canvas) -> None:
        with self._guarded():
            super().draw(canvas)

    def frame_rate(self) -> int:
        if self.playing or self._stepping or self._wanted is not None:
            return FULL_RATE
        if not self.timeline.busy and self.effects.busy:
            return FULL_RATE
        return max(Scene.frame_rate(self), 10 if self.chances.working else 0)

    def click(self, position: tuple[int, int]) -> None:
        Scene.click(self, position)

    def command(self, name: str) -> None:
        """The arrows move through the replay wherever the focus is, but still scroll the log."""
        if name in ("left", "right", "up", "down") and self.focus != "log":
            if (button := self.control(name)) is not None:
                button.command("confirm")
        elif name == "confirm" and self.focus == TIMELINE:
            self.toggle()
        elif name != "unit":
            Scene.command(self, name)

    def strip_buttons(self) -> list[Button]:
        _hint, speed, help_, _menu = super().strip_buttons()
        speed.tooltip = _("Animation speed")
        leave = Button(_("Back"), self.back, hotkey=self.hotkey("back"), size=13, key="back")
        return [speed, help_, leave]

    def result_button(self) -> list[Widget]:
        return []

    def instruction(self, words: str, lines: int = 1) -> Label:
        replay, colour, tooltip = self.course.replay, theme.MUTED, ""
        words = _("Replay: {level}").format(level=localised(replay.level.name)[:60])
        if self.step == self.course.last and self.at_end:
            words, colour = f"{words} · {outcome_name(replay.outcome)}", theme.TEXT
        if self.parted and (difference := self.course.difference):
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

    def why_not_take_over(self) -> str | None:
        course = self.course
        if course.agreed < 0:
            return _("The present rules open this battle differently, so it cannot be played on")
        if self.parted:
            words = _(
                "The present rules cannot reach this point. Take over at step {step} or before"
            )
            return words.format(step=course.agreed)
        over = self.step == course.agreed and self._known
        return _("The battle is over") if over else None

    def take_over(self) -> None:
        self.playing = self._stepping = False
        self.skip()
        self._arrive()
        if len(ruleset_of(self.sortie.level).seats) == 1:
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
        self.app.push(Chooser(self.app, _("Take over"), options))

    def _play_on(self, sides: tuple[Side, ...]) -> None:
        """The other side keeps its bot. If a person had it, the normal bot steps in."""
        recorded = self.course.replay.seats
        seats: dict[Side, str] = {"player": "greedy", "enemy": "greedy"}
        seats |= {side: seat for side, seat in recorded.items() if seat != PERSON}
        seats |= dict.fromkeys(sides, PERSON)
        self.chances.rest()
        resumed = Resumed(self.course.record_to(self.step), {})
        begin_battle(self.app, Sortie(self.sortie.level, seats, resumed=resumed))

    def closed(self) -> None:
        self.chances.rest()
        picture.cache_clear()
        super().closed()
