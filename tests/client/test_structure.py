"""What the client loads, what it lets go of, and what it knows of each game."""

import gc
import subprocess
import sys
import weakref

import grimp
import pygame
import pytest

from game import load_level
from game.bots import new_bot
from game.client.audio import SOUNDS
from game.client.battle import shots
from game.client.battle.effects import Camera, Effects
from game.client.offscreen import always_asking
from game.client.screens import SCREENS, brief_and_begin
from game.client.sprites import backdrop, sprite
from game.rulesets import RULESETS
from game.rulesets.cast.weapon_classes import CLASSES
from game.table.sortie import Sortie
from tests.client.career_tour import fight, keys_like


@pytest.fixture
def only_new_objects_are_collected():
    """Takes the place of the usual fixture, since these tests look through every object."""


def test_the_title_screen_imports_no_battle_screen_physics_or_campaign():
    script = (
        "import os, sys; os.environ.update(SDL_VIDEODRIVER='dummy', SDL_AUDIODRIVER='dummy');"
        "from game.client.launch import title_screen; title_screen().draw(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60).split()
    late = ("battle", "campaign", *RULESETS)
    assert "game.client.menus.title" in loaded
    assert {"pymunk", "game.campaign", *(f"game.client.{each}" for each in late)}.isdisjoint(loaded)


@pytest.mark.parametrize("game", RULESETS)
def test_only_the_registry_imports_a_game_from_outside_its_own_screens(game):
    graph = grimp.build_graph("game", cache_dir=None)
    own = (f"game.client.{game}", f"game.client.campaign.{game}")
    importers = {
        importer
        for package in (f"game.rulesets.{game}", f"game.client.{game}")
        for module in (package, *graph.find_descendants(package))
        for importer in graph.find_modules_that_directly_import(module)
        if importer.startswith("game.client") and not importer.startswith(own)
    }
    assert importers == {"game.client.screens"}


def pictures():
    """Every image that something holds. The collector does not track surfaces themselves."""
    gc.unfreeze()
    held = gc.get_referents(*gc.get_objects())
    found = {}
    for each in held:
        for part in each if type(each) is tuple else [each]:
            # Not `isinstance`, which fails on a dead proxy, as a closed connection may leave.
            if issubclass(type(part), pygame.Surface):
                found[id(part)] = weakref.ref(part)
    return found


@pytest.mark.sweep(short=1)
@pytest.mark.parametrize("level", ["squad", "fortress"])
def test_a_closed_battle_leaves_no_setup_scene_or_picture_behind(window, level):
    hands = window()
    backdrop("ring", hands.app.canvas.rect.size)  # The menus' own, which stays.
    before = pictures()
    # Twelve stops then come before a random player can lose, whatever the usual orders skip.
    hands.app.settings.orders = always_asking()
    scene = hands.open_battle(level, enemy="random")
    bot = new_bot("random", scene.battle.ruleset, 1)
    for _stop in range(12):
        scene.act(bot.choose(scene.battle))
        hands.wait(draw=True)
        hands.point(scene.control("board").rect.move(-90, 60).center)
        hands.frame(draw=True)
    drawn = [ref for key, ref in pictures().items() if key not in before or not before[key]()]
    setups = scene.battle.setup, scene.role.game.table.battle.setup
    watched = [weakref.ref(each) for each in (scene, *setups)]
    assert len(drawn) > 50 and all(ref() for ref in watched)
    scene.role.game.leave()
    del scene, setups, bot
    gc.collect()
    assert [ref() for ref in watched + drawn if ref()] == []


def test_closing_a_dialog_keeps_the_pictures_and_closing_a_screen_does_not(window):
    hands = window()
    picture = sprite("icon", (40, 40))
    for button, kept in (("settings", True), ("learn", False)):
        hands.click_on(button)
        hands.press("escape")
        assert (sprite("icon", (40, 40)) is picture) == kept


def test_a_ruleset_without_a_screen_is_named_wherever_its_level_turns_up(window, monkeypatch):
    hands, message = window(), "Avandner 2 has no battle screen"
    hands.begin_battle("fortress")
    fight(hands, 3)
    hands.click_on("back")
    hands.click_on("suspend")
    monkeypatch.delitem(SCREENS, "avandner")
    title = hands.scene

    for listing in ("load", "replays"):
        hands.app.notice = ""
        hands.click_on(listing)
        hands.frame(draw=True)
        hands.click_on(keys_like(hands, "file-")[0])
        assert message in hands.app.notice
        hands.press("escape")

    hands.click_on("battle")
    hands.click_on("level-fortress")
    assert any(message in words for words in hands.words())
    hands.click_on("level-fortress")
    hands.press("escape")

    hands.app.notice = ""
    brief_and_begin(hands.app, Sortie(load_level("fortress")))
    assert message in hands.app.notice and hands.app.scenes == [title]


def test_every_weapon_class_that_fires_has_a_shot_and_every_shot_a_sound():
    assert {name for name, traits in CLASSES.items() if not traits.blocks} <= set(shots.SHOTS)
    assert all((SOUNDS / f"{name}.wav").is_file() for name in shots.SHOTS)


def test_a_weapon_class_with_no_row_still_shows_and_sounds(window):
    app = window().app
    effects = Effects(app.settings, app.audio)
    seconds = shots.fire(effects, "harpoon", pygame.Vector2(1, 1), pygame.Vector2(5, 1), (9, 9, 9))
    effects.update(seconds / 2)
    app.canvas.surface.fill("black")
    effects.draw(app.canvas, Camera(unit=50))
    assert pygame.transform.average_color(app.canvas.surface, (50, 25, 200, 50))[:3] != (0, 0, 0)
