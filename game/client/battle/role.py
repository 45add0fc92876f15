"""What differs between playing a battle and watching a replay, on the same battle screen."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

from game.client.ui.canvas import Canvas
from game.client.ui.controls import Button
from game.client.ui.label import Label
from game.client.ui.widget import Widget
from game.engine.events import Action


class WorkKeeper(ABC):
    """Answers for the battle screen when it closes. `Scene` describes each method."""

    def rescue(self) -> str | None:
        return None

    def holds_work(self) -> bool:
        return False

    def may_quit(self) -> bool:
        return True

    @abstractmethod
    def closed(self) -> None: ...


class Role(WorkKeeper):
    """The battle screen calls these. `Playing` and `Watching` are the two roles."""

    input_skips = False
    """Whether a click or a key skips an animation."""

    always_asks = False
    """Whether standing orders are set aside."""

    guided = False
    """Whether the battle is a guided one."""

    def why_not(self, actions: Sequence[Action]) -> str | None:
        """Why a legal choice is not let through to the table."""
        return None

    def start_frame(self, seconds: float) -> bool:
        """Returns whether animations run in this frame."""
        return True

    @abstractmethod
    def settled(self, advanced: bool) -> None:
        """The screen now shows a stop. `advanced` is false if nothing was animated on the way."""

    @abstractmethod
    def at_rest(self) -> None:
        """Called in every frame that has nothing left to animate."""

    @abstractmethod
    def frame_rate(self) -> int: ...

    @abstractmethod
    def strip_buttons(self, speed: Button, help_: Button) -> list[Button]: ...

    @abstractmethod
    def instruction(self, words: str, lines: int) -> Label:
        """The line above the board. `words` say what a player would do next."""

    def hint_reason(self, lines: int) -> list[Widget]:
        """The line that says why, while a hint is shown."""
        return []

    def table_buttons(self) -> list[Button]:
        """The buttons for the table's menu and chat, which stand beside the strip's title."""
        return []

    def guide_panel(self) -> list[Widget]:
        return []

    def result_button(self) -> list[Widget]:
        return []

    def panel(self) -> Widget | None:
        """The role's own controls, which take the place of the game's commands."""
        return None

    def command(self, name: str) -> bool:
        """Offers the role a key's command, and returns whether it took it."""
        return False

    def draw_over(self, canvas: Canvas) -> None:
        return None

    def guarded(self) -> AbstractContextManager[None]:
        """Surrounds each update, input and drawing of the screen."""
        return nullcontext()
