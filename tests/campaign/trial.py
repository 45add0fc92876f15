"""The tests' own campaign: a sure win, a sure loss, and a sure win beside an ally."""

from functools import cache
from pathlib import Path

from game import start_battle
from game.bots import new_bot
from game.campaign.assembly import SOCKETS, fitted
from game.campaign.career import Account, Career
from game.campaign.files import load_campaign

TOML = Path(__file__).with_name("trial.toml")


@cache
def campaign():
    return load_campaign(TOML)


def begin():
    return Career.begin(campaign())


def ware(name):
    everything = begin().settled(Account(outcome="draw")).on_sale()
    return next(each for each in everything if each.id == name)


def fit(career, socket, name, trade_in=False):
    machine = fitted(career.machine, SOCKETS[socket], name and ware(name))
    return career.refit(machine, trade_in=trade_in)


def fought(level, seed=1):
    battle, bot = start_battle(level, seed), new_bot("greedy", "cast", seed)
    for _stop in range(2000):
        if battle.outcome is not None:
            return battle
        battle.apply(bot.choose(battle))
    raise AssertionError("the battle never ended")
