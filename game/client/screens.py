"""The one registry of the rulesets' screens, and opening a battle on the right one."""

from functools import partial

from game.client.app import App
from game.client.avandner import screen as avandner
from game.client.battle.dialogs import Briefing
from game.client.battle.local_game import LocalGame
from game.client.battle.playing import Playing
from game.client.battle.scene import BattleScene
from game.client.battle.screen import Screen
from game.client.cast import screen as cast
from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.schema import Level, localised
from game.rulesets import ruleset_of
from game.table.local_connection import LocalConnection
from game.table.sortie import Sortie

SCREENS = {"cast": cast.SCREEN, "avandner": avandner.SCREEN}


def screen_of(level: Level) -> Screen:
    """Raises LevelError if the level's ruleset has no screen."""
    ruleset = ruleset_of(level)
    if ruleset.name not in SCREENS:
        cause = _("{game} has no battle screen; play it with 'boostline match'")
        raise LevelError(localised(level.name), cause.format(game=_(ruleset.title)))
    return SCREENS[ruleset.name]


def begin_battle(app: App, sortie: Sortie) -> BattleScene:
    screen = screen_of(sortie.level)
    game = LocalGame(app, sortie, begin_battle)
    connection = LocalConnection(game.table, from_the_start=sortie.resumed is None)
    app.push(scene := screen.scene(app, connection, partial(Playing, game)))
    return scene


def brief_and_begin(app: App, sortie: Sortie) -> None:
    """Opens a battle whose briefing no menu has shown. Bots alone do not wait for it."""
    scene = app.or_notify(partial(begin_battle, app, sortie), None)
    if scene and scene.latest.sides and localised(sortie.level.briefing).strip():
        app.push(Briefing(scene))
