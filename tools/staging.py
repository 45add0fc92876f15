"""Puts a known battle on the screen, for benchmarks and screenshots."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from game.bots import new_bot
from game.bots.playout import play_out
from game.client.app import FULL_RATE, App
from game.client.battle.scene import BattleScene
from game.client.offscreen import at_first_stop
from game.engine.events import Action, Event
from game.engine.schema import Level
from game.rulesets import ruleset_of, start_battle
from game.table.seats import PERSON
from game.table.sortie import Sortie

FRAME_SECONDS = 1 / FULL_RATE


class Move(NamedTuple):
    action: Action
    events: list[Event]
    offered: int
    """How many legal actions it was chosen from."""


@contextmanager
def temporary_home() -> Iterator[None]:
    """Keeps the rest of this program away from the user's own settings, saves and replays."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["BOOSTLINE_HOME"] = home
        yield


def greedy_battle(level: Level, seed: int) -> list[Move]:
    """Plays a battle with `greedy` on every side, and returns its moves."""
    battle, moves = start_battle(level, seed), []
    bot, offered = new_bot("greedy", battle.ruleset, seed), len(battle.legal_actions())
    for action, events in play_out(battle, dict.fromkeys(ruleset_of(level).sides, bot.choose)):
        moves.append(Move(action, events, offered))
        offered = len(battle.legal_actions())
    return moves


def open_battle(app: App, level: Level, seed: int) -> BattleScene:
    """Opens a battle with a person in every seat, so that it waits to be given each choice."""
    return at_first_stop(app, Sortie(level, {"player": PERSON, "enemy": PERSON}, seed))


def run_to_stop(scene: BattleScene) -> None:
    """Skips the animations until the scene waits for a choice, or the battle is over."""
    while scene.app.scene is scene and not scene.deciding:
        scene.skip()
        scene.app.frame(1, [], draw=False)
