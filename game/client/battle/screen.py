"""What the menus need of each ruleset. Each game fills in one, and `SCREENS` lists them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import pygame

from game.client.app import App
from game.client.battle.scene import BattleScene
from game.client.ui.canvas import Canvas
from game.client.ui.widget import Widget
from game.engine.schema import Level, Named, Picture
from game.table.sortie import Sortie


class Skirmish(NamedTuple):
    """A battle that is being set up in the level choice."""

    original: Level
    """The level as its file has it."""
    sortie: Sortie
    change_level: Callable[[Level], object]
    begin: Callable[[App, Sortie], object]


class Screen(NamedTuple):
    """One game's battle scene, and how the menus show its levels. The texts are untranslated."""

    scene: type[BattleScene]
    poster: Callable[[Any, tuple[int, int]], pygame.Surface]
    """Draws a level at a size."""
    summary: Callable[[Any], str]
    """Says in a line who fights whom in a level."""
    draw_battle: Callable[[App, Canvas, Any], None]
    """Draws a battle as it stands, for the lists of saves and replays."""
    units_button: Callable[[App, Skirmish], Widget]
    """Makes the button that changes a skirmish's units."""
    saved_units: Callable[[Any], Sequence[Named]]
    """The player's own machines or characters, to bring to a table that plays a level."""
    primer: Sequence[str]
    """The game in a few paragraphs, for the help."""
    levels: Sequence[str]
    """The shipped levels, in the order of the list. The first is played with the guide."""
    guided_seed: int
    tab: str
    """The game's short name, on its tab in the level choice."""
    heading: str
    """Stands over its levels there."""
    saved_pictures: Callable[[Any], Sequence[Picture]] = lambda _unit: ()
    """Those that were saved with one of `saved_units`."""
    scenery: Callable[[Any, tuple[int, int]], pygame.Surface] | None = None
    """Draws a level's place, to go behind talk. With none, the menus' backdrop serves."""
