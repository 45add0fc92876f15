"""The bots, by name and ruleset."""

from game.bots.bot import Bot, RandomBot
from game.bots.greedy import TACTICS, Easy, Greedy
from game.bots.search import Search
from game.engine.errors import BoostlineError
from game.engine.language import _, listed
from game.rulesets import RULESETS

BOTS: dict[str, dict[str, type[Bot]]] = {
    "random": dict.fromkeys(RULESETS, RandomBot),
    "easy": dict.fromkeys(TACTICS, Easy),
    "greedy": dict.fromkeys(TACTICS, Greedy),
    "search": dict.fromkeys(TACTICS, Search),
}


def built_in_bot(name: str, ruleset: str) -> type[Bot]:
    """Returns the class of one of `BOTS`. Raises BoostlineError if the ruleset lacks that bot."""
    if ruleset not in BOTS[name]:
        names = listed([each for each in BOTS if ruleset in BOTS[each]])
        message = _("{ruleset} has no bot '{name}'; use one of: {names}")
        raise BoostlineError(message.format(ruleset=ruleset, name=name, names=names))
    return BOTS[name][ruleset]


def new_bot(name: str, ruleset: str, seed: int) -> Bot:
    return built_in_bot(name, ruleset)(seed)
