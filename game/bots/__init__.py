"""The built-in bots, by name."""

from game.bots.bot import Bot, RandomBot
from game.bots.greedy import TACTICS, Easy, Greedy
from game.bots.search import Search
from game.engine.dice import new_seed
from game.engine.errors import BoostlineError
from game.engine.language import _

BOTS: dict[str, type[Bot]] = {"random": RandomBot, "easy": Easy, "greedy": Greedy, "search": Search}


def make_bot(name: str, seed: int | None = None) -> Bot:
    """Returns a built-in bot, which plays either game. The same seed gives the same choices."""
    if name not in BOTS:
        raise BoostlineError(f"there is no bot '{name}'; use one of: {', '.join(BOTS)}")
    return BOTS[name](new_seed() if seed is None else seed)


def built_in_bot(name: str, ruleset: str) -> type[Bot]:
    """Returns the class of one of `BOTS`. Raises BoostlineError if it cannot play that ruleset."""
    if name != "random" and ruleset not in TACTICS:
        message = _("{ruleset} has no bot '{name}'; use one of: {names}")
        raise BoostlineError(message.format(ruleset=ruleset, name=name, names="random"))
    return BOTS[name]


def new_bot(name: str, ruleset: str, seed: int) -> Bot:
    return built_in_bot(name, ruleset)(seed)
