"""One screen or dialog: its widget tree, its focus, and where input goes."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

import pygame

from game.client import display, theme
from game.client.keys import Hotkey
from game.client.music import Cue
from game.client.ui import tooltip
from game.client.ui.canvas import Canvas
from game.client.ui.controls import Button
from game.client.ui.fields import TextField
from game.client.ui.keyboard import Keyboard
from game.client.ui.label import Label
from game.client.ui.scroll import Position, Scroll
from game.client.ui.widget import Attention, Kept, Panel, Widget
from game.engine.language import _

if TYPE_CHECKING:
    import game.client.app

App: TypeAlias = "game.client.app.App"
"""The app imports the kit, so the kit's files take its type from here, and never import it."""

DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_TOOLTIP_DELAY = 0.55
_BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT)


class Scene:
    is_dialog = False
    terms: ClassVar[Mapping[str, str]] = {}
    """The rules terms that get a tooltip wherever this scene shows them, untranslated."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.focus: str | None = None
        self.keyboard = Keyboard(self)
        self.gesture = 0
        """Numbers the player's gestures. One drag or one spell of typing keeps one number."""
        self.scroll_positions: defaultdict[str, Position] = defaultdict(Position)
        self._held: str | None = None
        self._root: Widget | None = None
        self._controls: list[Widget] = []
        self._scrolls: list[Scroll] = []
        self._kept: dict[str, Kept] = {}
        self._mouse: tuple[int, int] | None = None
        self._hovered: str | None = None
        self._focus_just_moved = False
        """Whether the last key moved the focus, which is how the keyboard asks for a tooltip."""
        self._idle_seconds = 0.0
        self._tip: list[Panel | None] = []
        """The tooltip or None, in a list that is empty until it has been worked out."""

    def build(self) -> Widget:
        raise NotImplementedError

    def glossary(self) -> Mapping[str, str]:
        """The `terms` and their meanings, in the player's language."""
        return {_(term): _(meaning) for term, meaning in self.terms.items()}

    def music(self) -> Cue | None:
        """What plays while it is on top. With None, that of the scene below goes on."""
        return None

    def closed(self) -> None:
        """Called once the scene has left the stack for good."""
        if self.keyboard.typing:
            pygame.key.stop_text_input()

    def may_quit(self) -> bool:
        """Whether the window may close. A scene that says no shows why."""
        return True

    def holds_work(self) -> bool:
        """Whether closing it would lose something. Loading a save leaves such a scene open."""
        return False

    def dropped(self, path: Path) -> bool:
        """Offers the scene a file dropped on the window, and returns whether it took it."""
        return False

    def place_of_drop(self) -> tuple[int, int] | None:
        """Where a file has just been dropped, as nearly as the system tells."""
        # These send no motion while a file is dragged, and SDL 2 gives a drop no position.
        if pygame.display.get_driver() in ("x11", "windows"):
            (x, y), (left, top) = pygame.mouse.get_pos(desktop=True), self.app.window.position
            motion = pygame.Event(pygame.MOUSEMOTION, pos=(x - left, y - top))
            return tuple(display.in_pixels(motion, self.app.density).pos)
        return self._mouse

    def rescue(self) -> str | None:
        """Keeps its work on disk, asking nothing, as a fault or a signal ends the window.

        Returns an untranslated sentence on where the work is found, if it had any.
        """
        return None

    def refresh(self) -> None:
        """Has the widgets built again before they are next used."""
        self._kept.clear()
        self.quick_refresh()

    def quick_refresh(self) -> None:
        """A refresh that reuses what is `kept`, for changes as frequent as the cursor's."""
        self._root = None
        self._tip = []

    def kept(self, name: str, build: Callable[[], Widget], made_for: object = None) -> Widget:
        """A widget that is reused until the next full refresh, or until `made_for` differs."""
        if name not in self._kept or self._kept[name].made_for != made_for:
            self._kept[name] = Kept(build(), made_for)
        return self._kept[name]

    def restyle(self) -> None:
        """Called when the window's size, the scale or the language has changed."""
        self.refresh()

    @property
    def root(self) -> Widget:
        if self._root is None:
            self._root = self.build()
            widgets = list(self._root.walk())
            self._controls = [widget for widget in widgets if widget.key]
            self._scrolls = [widget for widget in widgets if isinstance(widget, Scroll)]
            for control in self._controls:
                if isinstance(control, TextField) and (typing := self.keyboard.typing):
                    control.typing = typing if typing.key == control.key else None
            self._root.place(self.app.canvas, self.app.canvas.rect.copy())
            keys = [control.key for control in self._controls]
            if self.focus not in keys:
                self.focus = next(iter(keys), None)
        return self._root

    def controls(self) -> list[Widget]:
        return self._controls if self.root else []

    def control(self, key: str | None) -> Widget | None:
        return next((each for each in self.controls() if each.key == key), None)

    def focused(self) -> Widget | None:
        controls = self.controls()
        return next((each for each in controls if each.key == self.focus), None)

    def hotkey(self, command: str) -> Hotkey:
        return self.app.keymap.hotkey(command)

    def hotkey_button(
        self, title: str, press: Callable[[], object], command: str, **fields: Any
    ) -> Button:
        """A button that a command's key presses. Its own `key` is that command, unless given."""
        fields.setdefault("key", command)
        return Button(title, press, hotkey=self.hotkey(command), **fields)

    def back_button(self, title: str, **fields: Any) -> Button:
        return self.hotkey_button(title, self.back, "back", **fields)

    def main_button(self, title: str, press: Callable[[], object], **fields: Any) -> Button:
        """The large button that goes on from this screen."""
        return self.hotkey_button(title, press, "end", selected=True, size=18, **fields)

    def scrolling(self, name: str, content: Widget, focusable: bool = False) -> Scroll:
        """`content` in the room left over. If it holds no controls, make it `focusable`."""
        return Scroll(content, self.scroll_positions[name], key=name if focusable else "", grow=1)

    def scroll_to_top(self, name: str) -> None:
        self.scroll_positions[name].offset = 0

    def frame_rate(self) -> int:
        """Frames a second that it needs without any input; 0 when it is still."""
        return 20 if self._idle_seconds <= _TOOLTIP_DELAY else 0

    def update(self, seconds: float) -> None:
        self._idle_seconds += seconds

    def draw(self, canvas: Canvas) -> None:
        root = self.root
        self.draw_behind(canvas)
        by_keys = self.app.by_keyboard
        root.draw(canvas, Attention(None, self.focus) if by_keys else Attention(self._hovered))
        if self._idle_seconds > _TOOLTIP_DELAY and self is self.app.scene:
            self._tip = self._tip or [self._tooltip(canvas)]
            if tip := self._tip[0]:
                tip.draw(canvas, Attention())

    def draw_behind(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.GROUND)

    def _tooltip(self, canvas: Canvas) -> Panel | None:
        if self.app.by_keyboard and (focused := self.focused()):
            if not self._focus_just_moved:
                return None
            widgets, subject = [focused], focused.rect
            words = " ".join(w.words for w in focused.walk() if isinstance(w, Label))
        elif self._mouse and (widgets := self.root.under(self._mouse)):
            framed = (each for each in widgets if isinstance(each, Panel | Button))
            subject, words = next(framed, widgets[0]).rect, widgets[0].words_at(self._mouse)
        else:
            return None
        tip = tooltip.explanation(widgets, words, self.glossary())
        if tip:
            self.place_tooltip(tip, subject)
        return tip

    def place_tooltip(self, tip: Panel, subject: pygame.Rect) -> None:
        """Beside its subject, or beside the whole row if it would cover a neighbouring button."""
        tooltip.place_beside(self.app.canvas, tip, subject)
        buttons = (each.rect for each in self.controls() if isinstance(each, Button))
        row = [each for each in buttons if (each.top, each.bottom) == (subject.top, subject.bottom)]
        if tip.rect.collidelist(row) >= 0:
            tooltip.place_beside(self.app.canvas, tip, subject.unionall(row))

    def handle(self, event: pygame.Event) -> None:
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button in _BUTTONS
        if self.keyboard.take(event):
            self._focus_just_moved = False
        elif clicked and self.keyboard.asks_to_finish():
            self._held = None
        elif event.type == pygame.MOUSEMOTION:
            self._point(event.pos)
            if getattr(event, "buttons", (0,))[0]:
                self._drag(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._point(event.pos)
            self._press(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.keyboard.end()
            self.command("back")
        elif event.type == pygame.MOUSEWHEEL and self._mouse:
            any(widget.wheel(event.y) for widget in self.root.under(self._mouse))
        elif event.type == pygame.KEYDOWN:
            name = self.app.keymap.command(self.app.keymap.pressed(event))
            if name == "next" and event.mod & pygame.KMOD_SHIFT:
                name = "previous"
            self._focus_just_moved, self._held = False, None
            self.gesture += 1
            if name:
                self.command(name)
        else:
            return
        self._idle_seconds, self._tip = 0.0, []

    def _point(self, position: tuple[int, int]) -> None:
        self._mouse = position
        control = next((each for each in self.root.under(position) if each.key), None)
        key = control.key if control else None
        if key != self._hovered:
            self._hovered = key
            if isinstance(control, Button) and not control.why_not:
                self.app.audio.play("hover")
            self.highlighted(key)
        if control:
            control.point(position)

    def _press(self, position: tuple[int, int]) -> None:
        control = next((each for each in self.root.under(position) if each.key), None)
        self._held, typing = control.key if control else None, self.keyboard.typing
        if not isinstance(control, TextField) or control.is_on_stepper(position):
            self.keyboard.end()
            self.gesture += 1
            self.click(position)
        elif typing and typing.key == control.key:
            self.keyboard.point(position, bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))
        else:
            self.keyboard.begin(control)
            if control.lines > 1:
                self.keyboard.point(position, selecting=False)
            else:
                self._held = None

    def _drag(self, position: tuple[int, int]) -> None:
        if isinstance(held := self.control(self._held), TextField):
            self.keyboard.point(position, selecting=True)
        elif held:
            held.drag(position)

    def type_in(self, key: str) -> None:
        """Starts the typing in a field."""
        if isinstance(field := self.control(key), TextField):
            self.keyboard.begin(field)

    def submitted(self, key: str) -> None:
        """Called when Enter has ended the typing in a field."""

    def highlighted(self, key: str | None) -> None:
        """Called when the mouse or the focus comes to a control."""

    def click(self, position: tuple[int, int]) -> None:
        for widget in self.root.under(position):
            if widget.key or isinstance(widget, Scroll):
                self._sound_press(widget)
                widget.click(position)
                return

    def _sound_press(self, widget: Widget) -> None:
        if isinstance(widget, Button):
            if widget.why_not:
                self.app.refuse(widget.why_not)
            else:
                self.app.audio.play("click")

    def command(self, name: str) -> None:
        if focused := self.focused():
            if name == "confirm" and isinstance(focused, TextField):
                self.keyboard.begin(focused)
                return
            if name == "confirm":
                self._sound_press(focused)
            if focused.command(name):
                return
        for control in self.controls():
            if isinstance(control, Button) and control.hotkey and control.hotkey.command == name:
                self._sound_press(control)
                control.command("confirm")
                return
        if name in ("next", "previous"):
            self._cycle(1 if name == "next" else -1)
        elif name in DIRECTIONS and focused:
            self._step_from(focused, pygame.Vector2(DIRECTIONS[name]))
            row = self.focused() if name in ("up", "down") else None
            if isinstance(row, Button) and row.preview and not (row.selected or row.why_not):
                row.preview()
        elif name == "back":
            self.back()
        elif name == "help":
            self.app.show_help()
        elif name == "full-screen":
            self.app.toggle_full_screen()

    def back(self) -> None:
        self.app.audio.play("back")
        self.app.pop()

    def _cycle(self, by: int) -> None:
        if controls := self.controls():
            index = [each.key for each in controls].index(self.focus or "")
            self._focus_on(controls[(index + by) % len(controls)])

    def _step_from(self, start: Widget, direction: pygame.Vector2) -> None:
        """Moves the focus to the nearest control that lies that way, preferring those in line."""

        def remoteness(control: Widget) -> float:
            here, there = start.rect, control.rect
            across = max(0, there.left - here.right + 1, here.left - there.right + 1)
            down = max(0, there.top - here.bottom + 1, here.top - there.bottom + 1)
            ahead, aside = (across, down) if direction.x else (down, across)
            offset = pygame.Vector2(there.center) - here.center
            if not ahead or offset.dot(direction) <= 0:
                return float("inf")
            return ahead + 4 * aside + 1000 * bool(aside) + offset.length() / 100

        nearest = min(self.controls(), key=remoteness)
        if remoteness(nearest) < float("inf"):
            self._focus_on(nearest)

    def _focus_on(self, control: Widget) -> None:
        self.focus, self._focus_just_moved = control.key, True
        self.app.audio.play("hover")
        self.reveal(control.key)
        self.highlighted(control.key)
        # A field would take any other key as an edit, so then it waits for Confirm.
        if isinstance(control, TextField) and self.app.keymap.has_usual_form_keys():
            self.keyboard.begin(control)

    def reveal(self, key: str) -> None:
        """Scrolls a control into sight."""
        control = self.control(key)
        for scroll in self._scrolls:
            if control and control in scroll.content.walk():
                scroll.reveal(control.rect)
