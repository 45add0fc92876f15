"""Boostline's Python API. The names in `__all__` are the public ones; see docs/api.md."""

from game.bots import make_bot
from game.bots.bot import Bot
from game.content.levels import load_level
from game.engine.battle import Battle
from game.engine.errors import BoostlineError, IllegalAction, LevelError
from game.environment import env
from game.rulesets import start_battle
from game.table.record import record_battle
from game.table.replays import load_replay, save_replay
from game.table.saves import load_battle, save_battle

__all__ = [
    "Battle",
    "BoostlineError",
    "Bot",
    "IllegalAction",
    "LevelError",
    "env",
    "load_battle",
    "load_level",
    "load_replay",
    "make_bot",
    "record_battle",
    "save_battle",
    "save_replay",
    "start_battle",
]
