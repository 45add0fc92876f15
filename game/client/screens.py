"""The one registry of the rulesets' screens, and opening a battle on the right one."""

from functools import partial

from game.client.app import App
from game.client.avandner import screen as avandner
from game.client.battle.dialogs import Briefing
from game.client.battle.local_game import LocalGame, NextStep
from game.client.battle.playing import Playing
from game.client.battle.scene import BattleScene
from game.client.battle.screen import Screen
from game.client.cast import screen as cast
from game.client.ui.leaving import close_to_title
from game.content.levels import load_level
from game.engine.errors import LevelError
from game.engine.language import N_, _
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
    game = LocalGame(app, sortie, begin_battle, partial(_next_steps, app, sortie))
    connection = LocalConnection(game.table, from_the_start=sortie.resumed is None)
    app.push(scene := screen.scene(app, connection, partial(Playing, game)))
    return scene


def brief_and_begin(app: App, sortie: Sortie) -> None:
    """Opens a battle whose briefing no menu has shown. Bots alone do not wait for it."""
    scene = app.or_notify(partial(begin_battle, app, sortie), None)
    if scene and scene.latest.sides and localised(sortie.level.briefing).strip():
        app.push(Briefing(scene))


def _next_steps(app: App, sortie: Sortie) -> list[NextStep]:
    """A shipped level leads to the next in its list, and any other to the choice of levels.

    A guided one leads to the other game's too.
    """
    if sortie.trial or sortie.mission:
        return []
    screen, steps = screen_of(sortie.level), []
    shipped = map(load_level, screen.levels)
    if any(each.name == sortie.level.name for each in shipped) and (level := next(shipped, None)):
        go = partial(brief_and_begin, app, Sortie(level, sortie.seats))
        steps.append(NextStep("next-level", N_("Next battle"), level.name, go))
    else:

        def levels() -> None:
            close_to_title(app)
            app.links.levels(app)

        steps.append(NextStep("levels", N_("Another battle"), "", levels))
    if sortie.guided:

        def campaigns() -> None:
            close_to_title(app)
            app.links.campaigns(app)

        steps.append(NextStep("campaign", N_("Begin a campaign"), "", campaigns))
        for other in (each for each in SCREENS.values() if each is not screen):
            guided = Sortie(load_level(other.levels[0]), seed=other.guided_seed, guided=True)
            go = partial(brief_and_begin, app, guided)
            steps.append(NextStep("learn", N_("Learn the other game"), "", go))
    return steps
