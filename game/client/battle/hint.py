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
from game.table.connection import Update

_MOST_STAGES = 6


class Hint(NamedTuple):
    steps: Sequence[str]
    """The suggested choices, in words."""
    actions: Sequence[Action]
    reason: str
    """Why, in a line. It comes from the engine's forecasts, and not from the bot."""


def own_choices(update: Update, actions: Sequence[Action]) -> Sequence[Action]:
    """Cuts a side's choices off at the first that falls to a seat which this window lacks."""
    battle, seats = update.view.clone(), [each for each in update.seats if each.id in update.mine]
    for count, action in enumerate(actions[:-1], 1):
        battle.apply(action)
        if not ((pending := battle.pending) and any(each.may_answer(pending) for each in seats)):
            return actions[:count]
    return actions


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
