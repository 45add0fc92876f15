"""Puts a known battle on the screen, for benchmarks and screenshots."""

from typing import NamedTuple

from game.bots import new_bot
from game.client.app import FULL_RATE, App
from game.client.battle.scene import BattleScene
from game.client.offscreen import at_first_stop
from game.engine.events import Action, Event
from game.engine.schema import Level
from game.rulesets import start_battle
from game.table.seats import PERSON
from game.table.sortie import Sortie

STEP = 1 / FULL_RATE


class Played(NamedTuple):
    choices: int
    action: Action
    events: list[Event]


def greedy_battle(level: Level, seed: int) -> list[Played]:
    battle, played = start_battle(level, seed), []
    bot = new_bot("greedy", battle.ruleset, seed)
    while battle.outcome is None:
        choices, action = len(battle.legal_actions()), bot.choose(battle)
        played.append(Played(choices, action, battle.apply(action)))
    return played


def stage(app: App, level: Level, seed: int) -> BattleScene:
    """With a person in every seat, so that it waits to be given each choice."""
    return at_first_stop(app, Sortie(level, {"player": PERSON, "enemy": PERSON}, seed))


def run_to_stop(scene: BattleScene) -> None:
    while scene.app.scene is scene and not scene.deciding:
        scene.skip()
        scene.app.frame(1, [], draw=False)
