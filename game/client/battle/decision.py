"""What the battle screen asks of each game's `decision.py`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, Protocol, TypeVar

from game.client.battle.hint import Hint
from game.engine.events import Action


class _Scene(Protocol):
    """The little that is needed here of `BattleScene`, which imports this file."""

    @property
    def stop(self) -> str | None: ...

    def quick_refresh(self) -> None: ...


S = TypeVar("S", bound=_Scene)


class Decision(ABC, Generic[S]):
    """The choice that the person is putting together at a stop, by mouse or by keys."""

    cursor: Any = None
    """What is pointed at on the board."""

    def __init__(self, scene: S) -> None:
        self.scene = scene

    @property
    def stop(self) -> str | None:
        return self.scene.stop

    def move_cursor(self, cursor: object) -> None:
        if cursor != self.cursor:
            self.cursor = cursor
            self.scene.quick_refresh()

    @abstractmethod
    def show_hint(self, actions: Sequence[Action]) -> Hint:
        """Points at a bot's next choices on the board, and puts them into words."""

    @abstractmethod
    def cancel(self) -> bool:
        """Backs out of a choice that is half made. False if there is none."""

    @abstractmethod
    def highlighted(self, key: str | None) -> None:
        """Called when the mouse or the focus comes to a control."""
