"""The bots, by name and ruleset."""

from game.bots.avandner.greedy import AvandnerGreedy
from game.bots.avandner.search import AvandnerSearch
from game.bots.bot import Bot, RandomBot
from game.bots.cast.greedy import CastGreedy
from game.bots.cast.search import CastSearch
from game.engine.errors import BoostlineError
from game.engine.language import _, listed
from game.rulesets import RULESETS

BOTS: dict[str, dict[str, type[Bot]]] = {
    "random": dict.fromkeys(RULESETS, RandomBot),
    "greedy": {"avandner": AvandnerGreedy, "cast": CastGreedy},
    "search": {"avandner": AvandnerSearch, "cast": CastSearch},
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
