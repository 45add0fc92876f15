"""A battle being played: the seats, the animation queue, the log and undo."""

import gc
from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import ClassVar

import pygame

from game.client import theme
from game.client.app import FULL_RATE, App
from game.client.battle import memos
from game.client.battle.dialogs import Pause, Result, unsaved_question
from game.client.battle.effects import Effects
from game.client.battle.guide import Guide, Lesson
from game.client.battle.hint import Hint
from game.client.battle.log import Log
from game.client.battle.seats import Seats
from game.client.battle.sortie import Sortie
from game.client.battle.strip import Phase, strip
from game.client.battle.timeline import Animation, Timeline
from game.client.menus.settings import speed_names
from game.client.saves.keeper import CONTINUE, Keeper
from game.client.theme import Colour
from game.client.ui.canvas import Canvas
from game.client.ui.controls import Button, Switch
from game.client.ui.label import Label
from game.client.ui.scene import Scene
from game.client.ui.scroll import Position
from game.client.ui.widget import Widget
from game.engine.events import Action, BattleEnded, Event
from game.engine.language import _
from game.rulesets import record_battle

BOARD = "board"
"""The key of the board's widget."""
_SPEEDS = {"1x": 1, "2x": 2, "4x": 4, "instant": 4}
_PULSE_RATE = 20
_PULSE_SECONDS = 30
"""Left alone for this long, the screen stops pulsing and the process sleeps."""
# These leave an animation running. Any other command skips it.
_PATIENT = ("back", "help", "full-screen", "speed")


class BattleScene(Scene):
    lessons: ClassVar[Sequence[Lesson]] = ()

    def __init__(self, app: App, sortie: Sortie) -> None:
        super().__init__(app)
        # The last battle's pictures are held in cycles, and count for little with the collector.
        gc.collect()
        self.sortie = sortie
        resumed = sortie.resumed
        self.record = resumed.record if resumed else record_battle(sortie.level, sortie.seed)
        self.seats = Seats(app, sortie, self.record.seed)
        self.keeper = Keeper(app, sortie, self.record, self.seats)
        self.people = self.seats.people
        self.hint: Hint | None = None
        self._hint_wanted = False
        self.timeline = Timeline()
        self.effects = Effects(app.settings, app.audio)
        self.guide = Guide(self.lessons if sortie.guided else ())
        self.seen: list[Event] = []
        """The events that have been shown so far."""
        self.clock = self._stirred = 0.0
        self._plan: deque[Action] = deque()
        self._log_position = Position()
        self._settled = self._result_shown = False
        if resumed:
            self.seen = list(filter(self.worth_logging, self.record.events()))
        else:
            self._queue(self.record.opening)

    def animate(self, event: Event) -> Animation:
        """Shows one event, and brings what is displayed up to it."""
        raise NotImplementedError

    def settle(self) -> None:
        """Every event has been shown: display the battle as it stands at this stop."""
        raise NotImplementedError

    def prompt(self) -> str | None:
        """The name of this stop's question, if it is one that can be answered automatically."""
        raise NotImplementedError

    def figures(self) -> list[tuple[str, str]]:
        """For the result."""
        raise NotImplementedError

    def colour_of(self, event: Event) -> Colour:
        raise NotImplementedError

    def advise(self, actions: Sequence[Action]) -> Hint:
        """Puts a bot's next choices into words, and points at them on the board."""
        raise NotImplementedError

    def worth_logging(self, event: Event) -> bool:
        return bool(self.record.battle.describe(event))

    def cancel(self) -> bool:
        """Backs out of a choice that is half made. False if there is none."""
        return False

    @property
    def deciding(self) -> bool:
        """Whether it waits for a person."""
        battle = self.record.battle
        return (
            self._settled
            and not self._plan
            and battle.outcome is None
            and battle.seat in self.people
            and self.prompt() not in self.app.settings.automatic
        )

    def act(self, *actions: Action) -> None:
        """Takes the stages of one gesture, which is undone as one."""
        self._plan.extend(actions[1:])
        self._apply(actions[0], automatic=False)

    def _apply(self, action: Action, automatic: bool) -> None:
        self._drop_hint()
        self._settled = False
        self._queue(self.record.apply(action, automatic=automatic))
        self.refresh()

    def _queue(self, events: Sequence[Event]) -> None:
        for event in events:
            self.timeline.add(self._show(event))

    def _show(self, event: Event) -> Animation:
        for beat in self.animate(event):
            self.refresh()
            yield beat
        if self.worth_logging(event):
            self.seen.append(event)
        self._log_position.offset = 0
        self.refresh()

    def undo(self) -> None:
        self._drop_hint()
        self.record.undo()
        self.seen = list(filter(self.worth_logging, self.record.events()))
        self._log_position.offset = 0
        self.effects.clear()
        self.settle()
        self.refresh()

    def skip(self) -> None:
        self.effects.muted = True
        self.timeline.finish()
        self.effects.muted = False

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.clock += seconds
        speed = self.app.settings.speed
        if speed == "instant":
            self.skip()
        self.timeline.advance(seconds * _SPEEDS[speed])
        self.advance_show(seconds * _SPEEDS[speed])
        if not self.timeline.busy:
            self.go_on()

    def advance_show(self, seconds: float) -> None:
        self.effects.update(seconds)

    def go_on(self) -> None:
        """Called in every frame that has nothing left to animate."""
        battle = self.record.battle
        if not self._settled:
            self._settled, self._stirred = True, self.clock
            self.settle()
            self.guide.observe(self)
            self.refresh()
        self.keeper.at_stop(self.clock, self.deciding)
        if battle.outcome is not None:
            if not self._result_shown:
                self._result_shown = True
                lost = self.people and battle.outcome not in self.people
                self.app.audio.play("defeat" if lost else "victory")
                self.show_result()
        elif self._plan:
            # The engine takes a lone forced choice by itself, so a stage may be gone.
            if (action := self._plan.popleft()) in battle.legal_actions():
                self._apply(action, automatic=True)
            self.refresh()
        elif not self.deciding:
            if choice := self.seats.choice(battle):
                self._apply(choice, automatic=True)
        elif self._hint_wanted and (actions := self.seats.hint(battle)):
            self.hint, self._hint_wanted = self.advise(actions), False
            self.refresh()

    def _ask_for_hint(self) -> None:
        """Asked again, it carries the hint out."""
        if self.hint:
            self.act(*self.hint.actions)
        else:
            self._hint_wanted = True
            self.refresh()

    def _drop_hint(self) -> None:
        self.hint, self._hint_wanted = None, False
        self.seats.drop_hint()

    def closed(self) -> None:
        super().closed()
        self.seats.close()
        self.keeper.close()
        memos.forget()

    def rescue(self) -> str | None:
        if fault := self.keeper.secure():
            raise fault
        return CONTINUE if self.keeper.autosaved else None

    def holds_work(self) -> bool:
        return self.keeper.secure() is not None

    def may_quit(self) -> bool:
        # A mission shares its career's autosave, and the campaign's screen asks about that.
        if (fault := self.keeper.secure()) and not self.sortie.assignment:
            self.app.push(unsaved_question(self, fault))
            return False
        return True

    def frame_rate(self) -> int:
        resting = self.deciding or self._result_shown
        if not resting or self.effects.busy or self._hint_wanted:
            return FULL_RATE
        return _PULSE_RATE if self.clock - self._stirred < _PULSE_SECONDS else 0

    def handle(self, event: pygame.Event) -> None:
        self._stirred = self.clock
        super().handle(event)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.deciding and (control := self.control(self.guide.pointing_at)):
            self.guide.draw_pointer(canvas, control.rect, self.clock)

    def click(self, position: tuple[int, int]) -> None:
        on_strip = any(each.key in _PATIENT for each in self.root.under(position))
        if self.timeline.busy and not on_strip:
            self.skip()
        else:
            super().click(position)

    def command(self, name: str) -> None:
        if self.timeline.busy and name not in _PATIENT:
            self.skip()
        elif name == "back" and self.deciding and self.cancel():
            self.app.audio.play("back")
            self.refresh()
        else:
            super().command(name)

    def show_result(self) -> None:
        self.effects.clear()
        self.app.push(Result(self))

    def restart(self) -> None:
        self.leave()
        self.app.push(type(self)(self.app, self.sortie._replace(resumed=None)))

    def leave(self) -> None:
        """For good: a battle that is not over is given up."""
        self.keeper.give_up()
        self.app.close(self)
        if self.sortie.assignment:
            self.sortie.assignment.debrief(self.record.battle)

    def strip(self, title: str, phases: Sequence[Phase]) -> Widget:
        return self.kept("strip", lambda: strip(title, phases, self.strip_buttons()))

    def strip_buttons(self) -> list[Button]:
        buttons = [
            Button(words, press, hotkey=self.hotkey(command), size=13, key=command)
            for words, press, command in (
                (speed_names()[self.app.settings.speed], self._next_speed, "speed"),
                (_("Help"), self.app.show_help, "help"),
                (_("Menu"), lambda: self.app.push(Pause(self)), "back"),
            )
        ]
        buttons[0].tooltip = _("Animation speed. A click or a key skips an animation.")
        hint = Button(
            _("Follow") if self.hint else _("Hint"),
            self._ask_for_hint,
            hotkey=self.hotkey("hint"),
            why_not=None if self.deciding else _("It is not your move"),
            selected=bool(self.hint),
            accent=theme.GOOD,
            size=13,
            key="hint",
            tooltip=_("Shows what the hard bot would do. Press again to do it."),
        )
        return [hint, *buttons]

    def _next_speed(self) -> None:
        settings, speeds = self.app.settings, list(speed_names())
        settings.speed = speeds[(speeds.index(settings.speed) + 1) % len(speeds)]
        self.app.remember()
        self.refresh()

    def instruction(self, words: str, lines: int = 1) -> Label:
        """What to do next."""
        height, colour = 4 + 22 * lines, theme.TEXT
        if self.record.battle.outcome is not None and self._settled:
            words = self.record.battle.describe(BattleEnded(self.record.battle.outcome))
        elif self.hint:
            words, colour = _("Hint: {steps}").format(steps=" → ".join(self.hint.steps)), theme.GOOD
        elif self._hint_wanted or not self.deciding:
            words = _("Click to skip") if self.timeline.busy else _("Thinking…")
            return Label(words, 13, theme.MUTED, align="centre", height=height)
        return Label(words, 15.5, colour, align="centre", lines=lines, height=height)

    def log(self) -> Log:
        describe = self.record.battle.describe
        return Log(self.seen, describe, self.colour_of, self._log_position, key="log", grow=1)

    def undo_button(self, stacked: bool = False) -> Button:
        can = self.deciding and self.record.can_undo
        why_not = None if can else _("Nothing to undo since the last dice")
        hotkey = self.hotkey("undo")
        return Button(
            _("Undo"),
            self.undo,
            hotkey=hotkey,
            why_not=why_not,
            stacked=stacked,
            key="undo",
            grow=1,
        )

    def result_button(self) -> list[Widget]:
        """Brings the result back once it has been put away."""
        if self.record.battle.outcome is None or self.timeline.busy:
            return []
        hotkey = self.hotkey("end")
        return [Button(_("Result"), self.show_result, hotkey=hotkey, key="end", height=44)]

    def automatic_switch(self, prompt: str) -> Switch:
        return Switch(
            _("Always decide for me"),
            partial(self._automate, prompt),
            hotkey=self.hotkey("automatic"),
            size=13,
            key="automatic",
            tooltip=_("This question is then answered for you. Settings turns it back on."),
        )

    def _automate(self, prompt: str) -> None:
        self.app.settings.automatic.append(prompt)
        self.app.remember()
        self.refresh()
