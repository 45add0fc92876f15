"""What the battle screen, its pause menu and its result need of a battle, here or online."""

from abc import abstractmethod

from game.client.app import App
from game.client.battle.role import WorkKeeper
from game.client.battle.scene import BattleScene
from game.client.ui.controls import Button
from game.client.ui.widget import Widget


class Game(WorkKeeper):
    """`LocalGame` and `OnlineGame` are the two kinds."""

    app: App
    scene: BattleScene
    guided = False
    has_table = True
    """Whether the GM's hand, the seats, real dice and chat can be reached."""

    def start_frame(self) -> bool:
        """Takes note of what happened elsewhere. False if that has closed the battle's screen."""
        return True

    @abstractmethod
    def at_rest(self) -> None:
        """Called in every frame that has nothing left to animate."""

    def waiting_words(self) -> str | None:
        """What holds the battle up, if it is the network or someone at another window."""
        return None

    def seed_row(self) -> list[tuple[str, str]]:
        """The seed's row for a dialog, if the battle has one."""
        return []

    def grading(self) -> list[Widget]:
        """The grade of a battle that is over, for its result."""
        return []

    @abstractmethod
    def keeping_buttons(self) -> list[list[Button]]:
        """The rows of the pause menu that follow Resume."""

    @abstractmethod
    def leaving_buttons(self) -> list[Button]:
        """The last buttons of the pause menu."""

    @abstractmethod
    def result_buttons(self, won: bool, board: Button) -> list[Button]:
        """The result dialog's buttons, the main one first. `board` is the one that closes it."""
