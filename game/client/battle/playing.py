"""The battle screen's controls for a person who plays: hints, the guide, the menu, the result."""

from collections.abc import Sequence

from game.client import theme
from game.client.app import FULL_RATE
from game.client.battle.dialogs import Pause
from game.client.battle.game import Game
from game.client.battle.guide import Guide
from game.client.battle.hint import Adviser, Hint, own_choices
from game.client.battle.result import Result
from game.client.battle.role import Role
from game.client.battle.scene import BattleScene
from game.client.battle.table import controls
from game.client.battle.table.real_dice import die_name
from game.client.ui.canvas import Canvas
from game.client.ui.controls import Button
from game.client.ui.label import Label
from game.client.ui.widget import Widget
from game.engine.events import Action, BattleEnded
from game.engine.language import _
from game.table.connection import AskBot, Choose

_PULSE_RATE = 20
_PULSE_SECONDS = 30
"""Left alone for this long, the screen stops pulsing and the process sleeps."""


class Playing(Role):
    input_skips = True

    def __init__(self, game: Game, scene: BattleScene) -> None:
        self.game, self._scene, self._app = game, scene, scene.app
        game.scene = scene
        self.guide = Guide(scene.lessons if game.guided else ())
        self.always_asks = self.guided = game.guided
        self.adviser = Adviser(scene.app)
        self.hint: Hint | None = None
        self._hint_wanted = self._result_shown = False
        self._hinted_at = scene.latest

    def start_frame(self, seconds: float) -> bool:
        self._drop_stale_hint()
        return self.game.start_frame()

    def _drop_stale_hint(self) -> None:
        if self._hinted_at is not self._scene.latest:
            self.hint, self._hint_wanted, self._hinted_at = None, False, self._scene.latest
            self.adviser.cancel()

    def settled(self, advanced: bool) -> None:
        self._drop_stale_hint()
        self._scene.last_input = self._scene.clock
        # The GM may have rewound a battle that was over.
        self._result_shown &= self._scene.battle.outcome is not None
        self.guide.follow(self._scene.entries, self._scene.battle if self._scene.deciding else None)

    def why_not(self, actions: Sequence[Action]) -> str | None:
        return self.guide.why_not(actions, self._app.keymap)

    def at_rest(self) -> None:
        scene = self._scene
        self.game.at_rest()
        if scene.battle.outcome is not None:
            if not self._result_shown:
                self._result_shown = True
                if not self._app.music.volume:
                    lost = scene.latest.sides and scene.battle.outcome not in scene.latest.sides
                    self._app.audio.play("defeat" if lost else "victory")
                self._show_result()
        elif scene.die_wanted:
            controls.ask_for_new_die(scene)
        elif scene.to_move and (answer := scene.automatic_answer()):
            scene.send(answer if isinstance(answer, AskBot) else Choose((str(answer),), True))
        elif self._hint_wanted and (actions := self._advice()):
            self.hint = scene.decision.show_hint(own_choices(scene.latest, actions))
            if self.guide.choices:
                self.hint = self.hint._replace(reason=_("It is what the lesson asks for."))
            self._hint_wanted = False
            scene.refresh()

    def _advice(self) -> list[Action]:
        return self.guide.choices[:1] or self.adviser.advice(self._scene.battle)

    def _ask_for_hint(self) -> None:
        """Asks for a hint, or follows the one that is shown."""
        if self.hint:
            self._scene.act(*self.hint.actions)
        else:
            self._hint_wanted = True
            self._scene.refresh()

    def _show_result(self) -> None:
        self._scene.effects.clear()
        self._app.push(Result(self.game))

    def frame_rate(self) -> int:
        scene = self._scene
        if scene.settled and not scene.to_move and self.game.waiting_words():
            return 0
        if self._hint_wanted or not (scene.deciding or scene.die_wanted or self._result_shown):
            return FULL_RATE
        return _PULSE_RATE if scene.clock - scene.last_input < _PULSE_SECONDS else 0

    def strip_buttons(self, speed: Button, help_: Button) -> list[Button]:
        self._drop_stale_hint()
        speed.tooltip = _("Animation speed. A click or a key skips an animation.")
        hint = self._scene.hotkey_button(
            _("Follow") if self.hint else _("Hint"),
            self._ask_for_hint,
            "hint",
            why_not=None if self._scene.deciding else _("It is not your move"),
            selected=bool(self.hint),
            accent=theme.GOOD,
            size=13,
            tooltip=_("Shows what the hard bot would do, and why. Press again to do it."),
        )
        menu = self._scene.hotkey_button(_("Menu"), self._pause, "back", size=13)
        return [hint, speed, help_, menu]

    def table_buttons(self) -> list[Button]:
        return controls.table_buttons(self._scene) if self.game.has_table else []

    def command(self, name: str) -> bool:
        return self.game.has_table and controls.table_command(self._scene, name)

    def _pause(self) -> None:
        self._app.push(Pause(self.game))

    def instruction(self, words: str, lines: int) -> Label:
        self._drop_stale_hint()
        scene, height, colour = self._scene, 4 + 22 * lines, theme.TEXT
        if scene.talk.held:
            return Label(
                _("Click for the next line"), 13, theme.MUTED, align="centre", height=height
            )
        if scene.battle.outcome is not None and scene.settled:
            words = scene.describe(BattleEnded(scene.battle.outcome))
        elif die := scene.die_wanted:
            words, colour = die_name(scene.battle, die), theme.AMBER
        elif scene.settled and (waiting := self.game.waiting_words()):
            words, colour = waiting, theme.AMBER
        elif self.hint:
            words, colour = _("Hint: {steps}").format(steps=" → ".join(self.hint.steps)), theme.GOOD
        elif self._hint_wanted or not scene.deciding:
            words = _("Click to skip") if scene.timeline.busy else _("Thinking…")
            return Label(words, 13, theme.MUTED, align="centre", height=height)
        elif self.guide.lesson:
            words = _("Do what the guide asks in green")
        return Label(words, 15.5, colour, align="centre", lines=lines, height=height)

    def hint_reason(self, lines: int) -> list[Widget]:
        self._drop_stale_hint()
        if self.hint is None:
            return []
        return [Label(self.hint.reason, 14, theme.TEXT, align="centre", lines=lines, grow=1)]

    def guide_panel(self) -> list[Widget]:
        return self.guide.panel(self._app.keymap)

    def result_button(self) -> list[Widget]:
        """The button that opens the result again, or else the question of a real die."""
        if self._scene.battle.outcome is None or self._scene.timeline.busy:
            return [*controls.roll_button(self._scene)]
        return [self._scene.hotkey_button(_("Result"), self._show_result, "end", height=44)]

    def draw_over(self, canvas: Canvas) -> None:
        if self._scene.deciding and (control := self._scene.control(self.guide.pointing_at)):
            self.guide.draw_pointer(canvas, control.rect, self._scene.clock)

    def rescue(self) -> str | None:
        return self.game.rescue()

    def holds_work(self) -> bool:
        return self.game.holds_work()

    def may_quit(self) -> bool:
        return self.game.may_quit()

    def closed(self) -> None:
        self.adviser.close()
        self.game.closed()
