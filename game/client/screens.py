"""What the menus need to know about each ruleset's battle screen."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import pygame

from game.client.app import App
from game.client.battle.dialogs import Briefing
from game.client.battle.scene import BattleScene
from game.client.battle.sortie import Sortie
from game.client.lane import glossary as lane_glossary
from game.client.lane import poster as lane_poster
from game.client.lane.scene import LaneScene
from game.client.ring import glossary as ring_glossary
from game.client.ring import poster as ring_poster
from game.client.ring.scene import RingScene
from game.engine.language import N_
from game.engine.schema import localised
from game.rulesets import ruleset_of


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
        LaneScene,
        lane_poster.poster,
        lane_poster.summary,
        lane_glossary.PRIMER,
        lane_glossary.TERMS,
        first_battle="first-contact",
        first_seed=1,
    ),
    "avandner": Screen(
        N_("Avandner 2"),
        RingScene,
        ring_poster.poster,
        ring_poster.summary,
        ring_glossary.PRIMER,
        ring_glossary.TERMS,
        first_battle="first-sortie",
        first_seed=1,
    ),
}


def begin_battle(app: App, sortie: Sortie) -> BattleScene:
    app.push(scene := SCREENS[ruleset_of(sortie.level).name].scene(app, sortie))
    return scene


def brief_and_begin(app: App, sortie: Sortie) -> None:
    """Opens a battle whose briefing no menu has shown. Bots alone do not wait for it."""
    scene = begin_battle(app, sortie)
    if scene.people and localised(sortie.level.briefing).strip():
        app.push(Briefing(scene))
