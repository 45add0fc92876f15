"""The bots, by name and ruleset."""

from game.bots.avandner.greedy import AvandnerGreedy
from game.bots.avandner.search import AvandnerSearch
from game.bots.bot import Bot, RandomBot
from game.bots.cast.greedy import CastGreedy
from game.bots.cast.search import CastSearch

BOTS: dict[str, dict[str, type[Bot]]] = {
    "random": {"avandner": RandomBot, "cast": RandomBot},
    "greedy": {"avandner": AvandnerGreedy, "cast": CastGreedy},
    "search": {"avandner": AvandnerSearch, "cast": CastSearch},
}


def new_bot(name: str, ruleset: str, seed: int) -> Bot:
    return BOTS[name][ruleset](seed)
