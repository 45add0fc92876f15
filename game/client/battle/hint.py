"""What the hard bot would do in the player's place."""

from collections.abc import Sequence
from typing import NamedTuple

from game.bots import new_bot
from game.bots.thinker import Thinker, ThinkerLost
from game.client.app import App
from game.engine.battle import AnyBattle
from game.engine.events import Action
from game.engine.language import _
from game.table.bot_players import HARD_BOT_LOST

_MOST_STAGES = 6


class Hint(NamedTuple):
    steps: Sequence[str]
    """The suggested choices, in words."""
    actions: Sequence[Action]


class Adviser:
    """Asks the hard bot for hints. It is given the player's own view, so it gives nothing away."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._thinker: Thinker | None = None

    def advice(self, view: AnyBattle) -> list[Action]:
        """The hard bot's next few choices. Ask in each frame, until there are some."""
        self._thinker = self._thinker or Thinker("search", 0)
        try:
            return self._thinker.consult(view, _MOST_STAGES)
        except ThinkerLost:
            self.close()
            self._app.notify(_(HARD_BOT_LOST), 8)
            return [new_bot("greedy", view.ruleset, 0).choose(view)]

    def cancel(self) -> None:
        """Cancels a hint that is still being worked out."""
        if self._thinker and self._thinker.busy:
            self.close()

    def close(self) -> None:
        if self._thinker:
            self._thinker.close()
        self._thinker = None
