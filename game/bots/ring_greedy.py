from game.bots.bot import RandomBot


class RingGreedy(RandomBot):
    pass
