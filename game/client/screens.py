"""What the menus need to know about each ruleset's battle screen."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import pygame

from game.client.app import App
from game.client.avandner import glossary as avandner_glossary
from game.client.avandner import poster as avandner_poster
from game.client.avandner.scene import AvandnerScene
from game.client.battle.dialogs import Briefing
from game.client.battle.local_game import LocalGame
from game.client.battle.playing import Playing
from game.client.battle.scene import BattleScene
from game.client.cast import glossary as cast_glossary
from game.client.cast import poster as cast_poster
from game.client.cast.scene import CastScene
from game.engine.language import N_
from game.engine.schema import localised
from game.rulesets import ruleset_of
from game.table.local_connection import LocalConnection
from game.table.sortie import Sortie


class Screen(NamedTuple):
    title: str
    scene: type[BattleScene]
    poster: Callable[[Any, tuple[int, int]], pygame.Surface]
    summary: Callable[[Any], str]
    primer: Sequence[str]
    terms: Mapping[str, str]
    first_battle: str
    """The shipped level that is played with the guide."""
    first_seed: int


SCREENS = {
    "cast": Screen(
        N_("CAST"),
        CastScene,
        cast_poster.poster,
        cast_poster.summary,
        cast_glossary.PRIMER,
        cast_glossary.TERMS,
        first_battle="first-contact",
        first_seed=1,
    ),
    "avandner": Screen(
        N_("Avandner 2"),
        AvandnerScene,
        avandner_poster.poster,
        avandner_poster.summary,
        avandner_glossary.PRIMER,
        avandner_glossary.TERMS,
        first_battle="first-sortie",
        first_seed=1,
    ),
}


def begin_battle(app: App, sortie: Sortie) -> BattleScene:
    game = LocalGame(app, sortie, begin_battle)
    connection = LocalConnection(game.table, from_the_start=sortie.resumed is None)
    scene = SCREENS[ruleset_of(sortie.level).name].scene(app, connection, partial(Playing, game))
    app.push(scene)
    return scene


def brief_and_begin(app: App, sortie: Sortie) -> None:
    """Opens a battle whose briefing no menu has shown. Bots alone do not wait for it."""
    scene = begin_battle(app, sortie)
    if scene.latest.sides and localised(sortie.level.briefing).strip():
        app.push(Briefing(scene))
