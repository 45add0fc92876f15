"""The layout walk: on every screen, everything fits and can be read and reached."""

import importlib
import pkgutil
from itertools import cycle

import pytest

import game.client
import tools.editor
from game.client.ui.scene import Scene
from game.engine.language import LANGUAGES
from tests.client.inspection import faults, missing_glyphs, unreachable
from tests.client.tour import TOURS
from tools import translations

SIZES = [(1024, 640), (1920, 1080), (3840, 2160)]
ONLY_BASES = [
    "AsksBeforeLeaving",
    "BattleScene",
    "CampaignScene",
    "Debriefing",
    "Dialog",
    "EndingScene",
    "FileList",
    "Hub",
    "Menu",
    "TabbedDialog",
    "TableDialog",
    "_Question",
    "_Report",
]
"""The classes that are never shown as themselves."""


def walk(hands, tour):
    """Returns each fault with the visit that first showed it, and the classes of scene visited."""
    found, visited = {}, set()
    for name in tour(hands):
        visited.add(type(hands.scene))
        for fault in faults(hands):
            found.setdefault(fault, name)
        # What Tab reaches does not hang on the size, and the smallest scrolls the most.
        if hands.app.window.size == SIZES[0]:
            hands.frame(draw=True)
            found |= dict.fromkeys(unreachable(hands), name)
    return found, visited


def _below(kind):
    return {each for child in kind.__subclasses__() for each in (child, *_below(child))}


def scene_classes():
    for package in (game.client, tools.editor):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("__main__"):
                importlib.import_module(module.name)
    return {each for each in _below(Scene) if each.__module__.startswith(("game.", "tools."))}


@pytest.mark.timeout(900)
def test_the_tours_visit_every_class_of_scene_and_find_no_fault(window, monkeypatch, tmp_path):
    """Each tour once, with the sizes and the languages taking turns."""
    found, visited = {}, set()
    for tour, size, language in zip(TOURS, cycle(SIZES), cycle(LANGUAGES)):
        monkeypatch.setenv("BOOSTLINE_HOME", str(tmp_path / tour.__name__ / "home"))
        hands = window(size, language)
        in_tour, classes = walk(hands, tour)
        found |= {fault: (tour.__name__, size, language, at) for fault, at in in_tour.items()}
        visited |= classes
        hands.app.quit()
    assert found == {}
    missed = scene_classes() - visited
    assert sorted(each.__name__ for each in missed) == sorted(ONLY_BASES)
    assert all(_below(each) & visited for each in missed)


@pytest.mark.long
@pytest.mark.parametrize("tour", TOURS)
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_it_fits_and_can_be_read_and_reached(window, size, language, tour):
    found, _visited = walk(window(size, language), tour)
    assert found == {}


@pytest.mark.parametrize("language", translations.TRANSLATED)
def test_the_fonts_have_every_glyph_of_every_message(window, language):
    window()
    messages = [each for each in translations.read_catalogue(language) if each.id]
    letters = {letter for each in messages for letter in "".join([*each.id, *each.string])}
    assert missing_glyphs("".join(letters)) == []
    assert missing_glyphs("\u0e01\u05d0") == ["\u0e01", "\u05d0"]
