"""A bot that thinks in another process, since a busy thread would stall the window's frames."""

from collections.abc import Iterator

from game.bots import new_bot
from game.bots.bot import Bot
from game.bots.playout import play_out
from game.engine.battle import AnyBattle, State
from game.engine.dice import SeededDice, derive_seed
from game.engine.errors import BoostlineError
from game.engine.events import Action
from game.engine.schema import Level
from game.rulesets import ruleset_of
from game.workers import Job, Worker, WorkerLost


class ThinkerLost(BoostlineError):
    """The bot's process has ended without answering."""


class Thinker:
    """One bot for one battle. It makes the choices that the same bot would in this process."""

    def __init__(self, bot: str, seed: int) -> None:
        self._worker = Worker(_Think(bot, seed))
        self.busy = False

    def consult(self, battle: AnyBattle, stages: int = 1) -> list[Action]:
        """Asks for up to `stages` choices, as far as the next die. Call again until they come."""
        if not self.busy:
            self._worker.send(battle.level, (battle.state, stages))
        try:
            actions: list[Action] = next(self._worker.poll(), [])
        except WorkerLost:
            raise ThinkerLost("the bot's process has stopped") from None
        self.busy = not actions
        return actions

    def close(self) -> None:
        self._worker.close()


class _Think(Job):
    def __init__(self, name: str, seed: int) -> None:
        self._name, self._seed = name, seed
        self._bot: Bot | None = None

    def answer(self, level: Level, request: tuple[State, int]) -> Iterator[list[Action]]:
        (state, stages), ruleset = request, ruleset_of(level)
        self._bot = self._bot or new_bot(self._name, ruleset.name, self._seed)
        # The battle's own dice never come here.
        battle = ruleset.battle(level, state, SeededDice(derive_seed(self._seed, "thinker")))
        side, actions = battle.seat, []
        for action, _events in play_out(battle, {side: self._bot.choose}):
            actions.append(action)
            if len(actions) == stages or battle.dice.rolled or battle.seat != side:
                break
        yield actions
