"""A batch of bot matches, and playing one of them. `pool.py` spreads a batch over processes."""

from collections.abc import Iterator, Mapping
from time import process_time
from typing import NamedTuple

from game.bots.bot import Bot
from game.bots.playout import play_out
from game.engine.battle import AnyBattle
from game.engine.dice import derive_seed
from game.engine.errors import BoostlineError
from game.engine.events import Action, Outcome, Side
from game.engine.schema import Level
from game.engine.statistics import Tally
from game.rulesets import ruleset_of, start_battle
from tools.matches.bot_loading import bot_class, describe_error, imports_of

# Spreadsheets show a longer number with an exponent, and it could not be typed again.
_SEEDS = 10**11


class Batch(NamedTuple):
    level: Level
    bots: Mapping[Side, str]
    matches: int
    seed: int
    timeout: float = 30.0
    """Seconds for one decision, after which a pool takes the match to have hung."""
    keep_actions: bool = False
    timed: Side | None = None
    """The side whose decisions are timed, for a benchmark."""


class Result(NamedTuple):
    seed: int
    outcome: Outcome
    rounds: int
    tally: Tally
    actions: tuple[Action, ...] = ()
    """Every choice made, if the batch keeps them."""
    seconds: tuple[float, ...] = ()
    """The CPU time of each decision of the side that the batch times."""


class Failure(NamedTuple):
    """A match that could not be played to its end. It is never counted as a result."""

    seed: int
    cause: str

    def __str__(self) -> str:
        return f"the match with seed {self.seed} failed: {self.cause}"


Played = Result | Failure


def match_seed(batch_seed: int, index: int) -> int:
    """The seed of a batch's match. It is the same however the work is divided.

    The first match takes the batch's own seed, so that a batch of one replays any match.
    """
    return derive_seed(batch_seed, f"match {index}") % _SEEDS if index else batch_seed


class _IllegalChoice(Exception):
    pass


class Match:
    """One match. Another thread may read `actions` and call `running` to follow its progress."""

    def __init__(self, batch: Batch, seed: int) -> None:
        self.batch, self.seed = batch, seed
        ruleset = ruleset_of(batch.level)
        self._kinds = {side: bot_class(batch.bots[side], ruleset.name) for side in ruleset.sides}
        self._imports = {side: imports_of(batch.bots[side]) for side in ruleset.sides}
        self.actions: list[Action] = []
        self._bots: dict[Side, Bot] = {}
        self._seconds: list[float] = []
        self._thinking: Side | None = None

    def running(self) -> tuple[str, str]:
        """Says whose code is running, a bot's or the engine's, and names the bot's module."""
        side = self._thinking
        if side is None:
            return "the engine", ""
        return f"the {side}'s bot {self.batch.bots[side]}", self._kinds[side].__module__

    def play(self) -> Played:
        try:
            return self._play()
        except _IllegalChoice as choice:
            cause = f"chose {choice}, which is illegal: it is not one of view.legal_actions()"
            return Failure(self.seed, f"{self.running()[0]} {cause}")
        except (Exception, SystemExit) as error:
            who, module = self.running()
            return Failure(self.seed, f"{who} raised {describe_error(error, module)}")

    def _play(self) -> Result:
        level = self.batch.level
        battle = start_battle(level, self.seed)
        for side, kind in self._kinds.items():
            self._thinking = side
            with self._imports[side]:
                self._bots[side] = kind(derive_seed(self.seed, side))
        events = list(battle.opening)
        for action, caused in play_out(battle, dict.fromkeys(self._bots, self._choose)):
            self.actions.append(action)
            events += caused
        assert battle.outcome
        tally = ruleset_of(level).tally(level, events)
        kept = tuple(self.actions) if self.batch.keep_actions else ()
        return Result(self.seed, battle.outcome, battle.round, tally, kept, tuple(self._seconds))

    def _choose(self, battle: AnyBattle) -> Action:
        """Asks the bot of the side to move, and checks its answer."""
        self._thinking = side = battle.seat
        began = process_time() if side == self.batch.timed else None
        with self._imports[side]:
            action = self._bots[side].choose(battle)
        if began is not None:
            self._seconds.append(process_time() - began)
        if not isinstance(action, Action) or action not in battle.legal_actions():
            raise _IllegalChoice(f"'{action}'" if isinstance(action, Action) else f"{action!r:.80}")
        self._thinking = None
        return action


def result_of(played: Played) -> Result:
    """Raises BoostlineError if the match failed."""
    if isinstance(played, Failure):
        raise BoostlineError(played)
    return played


def play_batch(batch: Batch) -> Iterator[Result]:
    """Plays in this process, with no time limit, and raises at the first match that fails."""
    for index in range(batch.matches):
        yield result_of(Match(batch, match_seed(batch.seed, index)).play())


def play_match(level: Level, bots: Mapping[Side, str], seed: int) -> Result:
    return next(play_batch(Batch(level, bots, 1, seed)))
