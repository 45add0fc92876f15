"""The bots, by name and ruleset."""

from game.bots.bot import Bot, RandomBot
from game.bots.lane_greedy import LaneGreedy
from game.bots.lane_search import LaneSearch
from game.bots.ring_greedy import RingGreedy
from game.bots.ring_search import RingSearch

BOTS: dict[str, dict[str, type[Bot]]] = {
    "random": {"avandner": RandomBot, "cast": RandomBot},
    "greedy": {"avandner": RingGreedy, "cast": LaneGreedy},
    "search": {"avandner": RingSearch, "cast": LaneSearch},
}


def new_bot(name: str, ruleset: str, seed: int) -> Bot:
    return BOTS[name][ruleset](seed)
