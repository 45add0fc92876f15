"""The battle screen of either game: it animates the updates that its connection brings."""

import gc
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Protocol

import pygame

from game.client.app import FULL_RATE, App
from game.client.battle import chat, talk_box
from game.client.battle.decision import Decision
from game.client.battle.effects import Effects
from game.client.battle.finisher import Finisher
from game.client.battle.guide import Lesson
from game.client.battle.log import Log
from game.client.battle.prompt import Prompt, standing_order_button
from game.client.battle.repeats import RepeatGuard
from game.client.battle.role import Role
from game.client.battle.speeds import SPEEDS, speed_names
from game.client.battle.spots import Spots
from game.client.battle.strip import Phase, strip
from game.client.battle.talk import Talk
from game.client.battle.talk_input import TalkInput
from game.client.battle.timeline import LANDS, Animation, Timeline
from game.client.theme import Colour
from game.client.ui.canvas import Canvas
from game.client.ui.controls import Button
from game.client.ui.scene import Scene
from game.client.ui.widget import Widget
from game.engine.battle import AnyBattle
from game.engine.corrections import GmEnded, GmRewound
from game.engine.dice import Die
from game.engine.events import Action, BattleEnded, Event, Side
from game.engine.language import _
from game.engine.story.events import Said, TriggerFired
from game.engine.story.reports import GoalReport
from game.rulesets import RULESETS
from game.table.connection import AskBot, Choose, Command, Connection, Undo, Update
from game.table.connection import Talk as TableTalk
from game.table.entries import Choice
from game.table.local_connection import LocalConnection
from game.table.talk import Line, Speech

BOARD = "board"
"""The key of the board's widget."""
# These leave an animation running. Any other command skips it.
_NOT_SKIPPING = ("back", "help", "full-screen", "speed", "table", "chat", "ping")
_TALK_RATE = 10


class Display(Protocol):
    """What the screen displays, which trails the view while events are animated."""

    state: Any

    def use_setup_of(self, battle: Any) -> None:
        """Takes the level of a new view, which may have units that were hidden before."""

    def reset_to(self, state: Any) -> None:
        """Shows `state`, with nothing left over from earlier animations."""


class BattleScene(Scene):
    lessons: ClassVar[Sequence[Lesson]] = ()
    prompts: ClassVar[Mapping[str, Prompt]] = {}
    """By the kind of step that asks each."""
    shown: Display
    decision: Decision[Any]
    spots: Spots

    def __init__(self, app: App, connection: Connection, role: Callable[[Any], Role]) -> None:
        """`role` is given this scene, and makes the controls for playing or for watching."""
        super().__init__(app)
        # The last battle's pictures are held in cycles, and count for little with the collector.
        gc.unfreeze()
        gc.collect()
        # A full collection would otherwise walk all that is loaded, in the middle of a frame.
        gc.freeze()
        self.connection = connection
        (self.latest,) = connection.poll()
        self.battle: AnyBattle = self.latest.view
        """The latest view. It holds no secret, and not the real dice."""
        self.ruleset = RULESETS[self.battle.ruleset]
        self.timeline = Timeline()
        self.talk = Talk(self.refresh)
        self._talk_layer: talk_box.TalkLayer | None = None
        self.effects = Effects(app.settings, app.audio)
        self.entries: list[Choice] = []
        """The battle's log, as far as the connection has sent it."""
        self.seen: list[Event] = []
        """The events worth logging that have been shown so far."""
        self._seen_before: list[int] = []
        """For each entry, how many of those came before it."""
        self.clock = self.last_input = 0.0
        self.settled = self._advanced = self._awaiting = False
        self._repeats = RepeatGuard()
        self.in_one_window = isinstance(connection, LocalConnection)
        self._table_talk = connection if isinstance(connection, TableTalk) else None
        self.chat = chat.Chat()
        self.die_asked_at = 0
        """The revision at which the person was last asked for a real die."""
        self.role = role(self)
        self._talk_input = TalkInput(self.talk, self.timeline, self._repeats, self.role)
        self.prepare()
        self._take(self.latest)
        self._listen(earlier=True)

    def prepare(self) -> None:
        """Makes `shown`, `decision`, `spots` and the rest of the game's own screen."""
        raise NotImplementedError

    def animate(self, event: Event) -> Animation:
        raise NotImplementedError

    def settle(self) -> None:
        """Displays the battle as it stands at this stop, once every event has been shown."""
        raise NotImplementedError

    def figures(self) -> list[tuple[str, str]]:
        """The names and values that the result dialog lists."""
        raise NotImplementedError

    def bonus_goals(self) -> Sequence[GoalReport]:
        """The optional goals, which the result scene lists."""
        return ()

    def finishers(self, side: Side) -> list[Finisher]:
        """The side's machines, for the result scene."""
        raise NotImplementedError

    def colour_of(self, event: Event) -> Colour:
        raise NotImplementedError

    def can_animate_corrections(self) -> bool:
        """Whether every unit that the GM may have touched has a place on the screen."""
        return True

    def come_to_rest(self) -> None:
        """Finishes at once what would take some more frames, for a still picture."""

    def clear_effects(self) -> None:
        self.effects.clear()
        self.talk.clear_passing()

    def advance_effects(self, seconds: float) -> None:
        self.effects.update(seconds)

    def moving(self) -> bool:
        """Whether anything on the board is still in motion."""
        return self.effects.busy or bool(self.chat.pings)

    def standing_answer(self, order: str) -> Action | AskBot | None:
        """What one of the game's own standing orders chooses at this stop. None asks the player."""
        return None

    def prompt(self) -> Prompt | None:
        pending = self.battle.pending
        return self.prompts.get(pending.kind) if pending else None

    def automatic_answer(self) -> Action | AskBot | None:
        """The answer that is given here without asking, if there is one."""
        prompt = self.prompt()
        if prompt is None or self.role.always_asks:
            return None
        order = prompt.order(self.app.settings)
        if order not in self._answers:
            own = self.standing_answer(order) if order in prompt.own_orders else None
            self._answers[order] = AskBot() if order == "bot" else own
        return self._answers[order]

    @property
    def to_move(self) -> bool:
        return self.settled and self.latest.yours and not self._awaiting

    @property
    def deciding(self) -> bool:
        """Whether the screen waits for a choice from the person at this window."""
        return self.to_move and self.automatic_answer() is None

    @property
    def die_wanted(self) -> Die | None:
        """The real die that the table waits for from this window."""
        need = self.latest.need_dice
        return need.die if need and self.settled and not self._awaiting else None

    @property
    def stop(self) -> str | None:
        """The kind of step that the person is deciding."""
        return pending.kind if self.deciding and (pending := self.battle.pending) else None

    def act(self, *actions: Action) -> None:
        """Sends actions to the table as one choice, which is undone as one."""
        if reason := self.role.why_not(actions):
            self.app.refuse(reason)
        else:
            self._talk_input.pressed_for_battle()
            self.send(Choose(tuple(map(str, actions))))

    def undo(self) -> None:
        self.send(Undo())

    def send(self, command: Command) -> None:
        self._awaiting = True
        self.connection.send(command)
        self.receive()

    def receive(self) -> None:
        for update in self.connection.poll():
            self._take(update)

    def say(self, speech: Speech) -> bool:
        """Returns False if it is refused at once."""
        assert self._table_talk is not None
        self._table_talk.say(speech)
        return all(line.kind != "refusal" for line in self._listen())

    def _listen(self, earlier: bool = False) -> list[Line]:
        """Shows the new lines. `earlier` ones were said before this screen opened."""
        lines = self._table_talk.listen() if self._table_talk else []
        for line in lines:
            if line.kind == "refusal":
                self.app.refuse(line.text)
            elif line.kind != "ping":
                entries = len(self._seen_before)
                if earlier:
                    entries = min(entries, line.after + 1)
                self.chat.heard.append(chat.Heard(entries, line))
                if line.kind == "narration" and not earlier:
                    self.talk.narrate(Said("", _("GM"), None, line.text, repeat=True))
                self.refresh()
            elif not earlier and (spot := self.spots.named(line.text)):
                self.chat.pings.append((spot, 0))
                self.app.audio.play("ping")
                if line.name:
                    form = _("{name} points at {place}")
                    self.app.notify(form.format(name=line.name, place=spot.words))
        return lines

    def _jumps(self, update: Update) -> bool:
        """Whether a correction has left a position that nothing on the screen leads to."""
        return update.agrees and any(
            each.changes_units
            or isinstance(each.correction, GmRewound)
            or (each.correction and not self.can_animate_corrections())
            for each in update.entries
        )

    def _take(self, update: Update) -> None:
        """Brings the log up to date, and queues the animations of what is new."""
        rewound = update.kept < len(self.entries)
        if self._jumps(update):
            update = update._replace(news=0, before=update.view.state)
            self.decision.cursor = None
        if rewound or update.before or not update.news:
            self.skip()
        if rewound:
            if self._table_talk:
                self.chat.cut_back(update.kept)
            del self.seen[min(self._seen_before[update.kept :], default=len(self.seen)) :]
            del self.entries[update.kept :], self._seen_before[update.kept :]
        if rewound or update.before:
            self.clear_effects()
        self.latest, self.battle = update, update.view
        self.settled = self._awaiting = False
        self._answers: dict[str, Action | AskBot | None] = {}
        self.shown.use_setup_of(update.view)
        if update.before:
            self.shown.reset_to(update.before)
        if update.notice:
            self.app.notify(update.notice, 8)
        self.entries += update.entries
        for entry in update.entries[: len(update.entries) - update.news]:
            self._seen_before.append(len(self.seen))
            self.seen += (each for each in entry.events if each.worth_logging())
        for entry in update.entries[len(update.entries) - update.news :]:
            self.timeline.add(self._show(entry))
        self._advanced = bool(update.news)
        self.scroll_to_top("log")
        if not update.news:
            self.settle_now()
        self.refresh()

    def _show(self, entry: Choice) -> Animation:
        self._seen_before.append(len(self.seen))
        for event in entry.events:
            after = self.ruleset.project(self.shown.state, event)
            if narration := self.battle.narration(event):
                self.talk.narrate(Said("", narration[0], None, narration[1], repeat=True))
            for beat in self.animate(event):
                if beat is LANDS:
                    self.shown.state = after
                self.refresh()
                yield beat
            yield from self._tell(event)
            self.shown.state = after
            if event.worth_logging():
                self.seen.append(event)
            self.scroll_to_top("log")
            self.refresh()

    def _tell(self, event: Event) -> Animation:
        """Shows an event's talk, if it has any."""
        if isinstance(event, TriggerFired):
            self.talk.begin_anew()
        elif isinstance(event, Said):
            self.effects.sound("talk")
            yield from self.talk.say(event)

    def skip(self) -> None:
        """Goes to the end of all that is queued, talk included."""
        with self.talk.muted():
            self.skip_animation()

    def skip_animation(self) -> None:
        """Goes to the end of all that is queued, or to a line of talk that has yet to be read."""
        self.effects.muted = True
        self.timeline.finish()
        self.effects.uncover()
        self.effects.muted = False

    def settle_now(self) -> None:
        """Skips any animation, and shows the stop."""
        self.skip()
        if not self.settled:
            self.settled = True
            if self.latest.agrees and self.battle.opened:
                self.settle()
            self.role.settled(self._advanced)
            self.refresh()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._repeats.advance(seconds)
        with self.role.guarded():
            if self.role.start_frame(seconds):
                self.advance(seconds)
                if not self.timeline.busy:
                    self.go_on()

    def advance(self, seconds: float) -> None:
        """Runs the animations and the talk on."""
        self.clock += seconds
        speed = self.app.settings.speed
        self.chat.advance(seconds)
        self._listen()
        self.talk.advance(seconds, self._talk_waits_for_press)
        if speed == "instant":
            self.skip_animation()
        self.timeline.advance(seconds * SPEEDS[speed])
        self.advance_effects(seconds * SPEEDS[speed])

    def go_on(self) -> None:
        self.settle_now()
        self.role.at_rest()
        if self.settled:
            self.receive()

    def closed(self) -> None:
        super().closed()
        self.role.closed()
        self.connection.close()
        gc.unfreeze()

    def rescue(self) -> str | None:
        return self.role.rescue()

    def holds_work(self) -> bool:
        return self.role.holds_work()

    def may_quit(self) -> bool:
        return self.role.may_quit()

    def frame_rate(self) -> int:
        if (self.talk.held or not self.timeline.busy) and self.moving():
            return FULL_RATE
        if self.talk.held and self._talk_waits_for_press:
            return max(super().frame_rate(), _TALK_RATE * (not self.talk.noticed))
        return max(super().frame_rate(), self.role.frame_rate(), _TALK_RATE * bool(self.talk.line))

    @property
    def _talk_waits_for_press(self) -> bool:
        """Whether a held line stays until dismissed. In a replay or among bots it does not."""
        return self.role.input_skips and bool(self.latest.sides)

    def held_talk_rect(self, box: Widget) -> pygame.Rect:
        """Where the box goes while the battle waits on it."""
        board = next(each for each in self._controls if each.key == BOARD)
        return talk_box.over_board(self.app.canvas, box, board)

    @property
    def root(self) -> Widget:
        screen, talk, canvas = super().root, self.talk, self.app.canvas
        if talk.line is None:
            self._talk_layer = None
            return screen
        if self._talk_layer is None or self._talk_layer.screen is not screen:
            if talk.held:
                box = talk_box.held_box(talk, self.battle.level, self.app.keymap)
                rect = self.held_talk_rect(box)
            else:
                box = talk_box.passing_box(talk, self.battle.level)
                log = next(each for each in self._controls if isinstance(each, Log))
                rect = talk_box.over_log(canvas, box, log.rect)
                log.start_below(rect.bottom + canvas.px(3))
            box.place(canvas, rect.clip(canvas.rect))
            self._talk_layer = talk_box.TalkLayer(screen, box)
            self._talk_layer.place(canvas, screen.rect)
        return self._talk_layer

    def _skip_by_hand(self) -> None:
        self.skip_animation()
        if self.talk.held:
            self._talk_input.pressed_for_battle()

    def handle(self, event: pygame.Event) -> None:
        self.last_input = self.clock
        with self.role.guarded():
            super().handle(event)

    def draw(self, canvas: Canvas) -> None:
        with self.role.guarded():
            super().draw(canvas)
            self.role.draw_over(canvas)
            if self.chat.pings and (board := self.control(BOARD)):
                self.chat.draw_pings(canvas, self.spots, board.rect)

    def highlighted(self, key: str | None) -> None:
        self.decision.highlighted(key)

    def click(self, position: tuple[int, int]) -> None:
        on_strip = any(each.key in _NOT_SKIPPING for each in self.root.under(position))
        if self._talk_layer and self._talk_input.click(self._talk_layer.box, position, on_strip):
            return
        repeated = self.role.input_skips and self._repeats.repeats(position)
        if self.timeline.busy and self.role.input_skips and not on_strip:
            self._skip_by_hand()
        elif not repeated:
            super().click(position)

    def command(self, name: str) -> None:
        if self.talk.held:
            if not (self._talk_input.command(name, self.focus) or self.role.command(name)):
                super().command(name)
            return
        repeated = self.role.input_skips and name != "undo" and self._repeats.repeats(name)
        if self.timeline.busy and self.role.input_skips and name not in _NOT_SKIPPING:
            self._skip_by_hand()
        elif repeated and name not in _NOT_SKIPPING:
            return
        elif name == "back" and self.deciding and self.decision.cancel():
            self.app.audio.play("back")
            self.refresh()
        elif not self.role.command(name):
            super().command(name)

    def strip(self, phases: Sequence[Phase]) -> Widget:
        def build() -> Widget:
            speed_name = speed_names()[self.app.settings.speed]
            speed = self.hotkey_button(speed_name, self._next_speed, "speed", size=13)
            help_ = self.hotkey_button(_("Help"), self.app.show_help, "help", size=13)
            title = _(self.ruleset.round_title).format(number=self.shown.state.round)
            buttons = self.role.strip_buttons(speed, help_)
            return strip(title, phases, buttons, self.role.table_buttons())

        return self.kept("strip", build)

    def _next_speed(self) -> None:
        settings, speeds = self.app.settings, list(speed_names())
        settings.speed = speeds[(speeds.index(settings.speed) + 1) % len(speeds)]
        self.app.save_settings()
        self.refresh()

    def describe(self, event: Event) -> str:
        """The log's line. The rules' reason for an ending is untrue if the GM ordered it."""
        if isinstance(event, BattleEnded) and any(
            isinstance(each.correction, GmEnded) for each in self.entries
        ):
            return _("The battle is over, by the GM's ruling")
        return self.battle.describe(event)

    def log(self) -> Log[Event | Line]:
        def words(item: Event | Line) -> str:
            return item.words() if isinstance(item, Line) else self.describe(item)

        def colour(item: Event | Line) -> Colour:
            return chat.colour_of(item) if isinstance(item, Line) else self.colour_of(item)

        # In the players' view, a GM's secret rolls are left to the chat's own list.
        secrets = self.latest.looking or not self.latest.gm
        items = self.chat.among(self.seen, self._seen_before, secrets)
        return Log(items, words, colour, self.scroll_positions["log"], key="log", grow=1)

    def undo_button(self, stacked: bool = False) -> Button:
        can = self.deciding and self.latest.can_undo
        why_not = None if can else _("Nothing to undo since the last dice")
        return self.hotkey_button(
            _("Undo"), self.undo, "undo", why_not=why_not, stacked=stacked, grow=1
        )

    def standing_order_button(self) -> Button:
        prompt = self.prompt()
        assert prompt is not None
        return standing_order_button(self, prompt)
