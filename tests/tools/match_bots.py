"""Bots with the faults that a user's may have. Each goes wrong only in some matches."""

import os
import random
import re
import sys

import game


class Faulty(game.Bot):
    """Takes the first action. In the matches whose seeds are in FAULTY_SEEDS, it goes wrong."""

    def __init__(self, seed):
        super().__init__(seed)
        self.faulty = str(seed) in os.environ.get("FAULTY_SEEDS", "").split()

    def decide(self, view):
        return self.fault(view) if self.faulty else view.legal_actions()[0]


class Raises(Faulty):
    def fault(self, view):
        raise KeyError("legs")


class Exits(Faulty):
    def fault(self, view):
        sys.exit(0)


class Stale(Faulty):
    def fault(self, view):
        self.first = getattr(self, "first", view.legal_actions()[0])
        return self.first


class Wordy(Faulty):
    def fault(self, view):
        return str(view.legal_actions()[0])


class Hangs(Faulty):
    def fault(self, view):
        while True:
            pass


class HangsInC(Faulty):
    def fault(self, view):
        re.match("(a+)+b", "a" * 99)


class Dies(Faulty):
    def fault(self, view):
        os._exit(7)


class Broken(game.Bot):
    def decide(self, view):
        raise ValueError("\x1b[2J[bold]")


class Careless(game.Bot):
    """Prints, and leans on the global generator and on the order of a set."""

    def decide(self, view):
        print("thinking")
        return view.parse_action(random.choice(list({str(a) for a in view.legal_actions()})))


class NoBot:
    pass
