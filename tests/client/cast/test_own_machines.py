"""An author's own pictures on the lane, and in views."""

import io

import pygame
import pytest
from msgspec.structs import replace
from PIL import Image

import game
from game.client.cast.cut_in import standing_picture
from game.client.cast.display_state import DisplayState
from game.client.cast.machines import Appearance, assemble, loose_part
from game.client.cast.poster import poster
from game.engine.dice import SeededDice
from game.engine.schema import Picture
from game.rulesets.cast.events import Destroyed
from tests.avandner import drill as dial
from tests.cast.drill import cast, drill, sov
from tests.client.inspection import faults
from tests.generic.story_levels import condition, effect, talk, trigger

PINK, LIME = (255, 0, 255), (0, 255, 0)


def picture(name, back=PINK, front=LIME, **fields):
    """A square, with one colour in its left half and one in its right."""
    image, stored = Image.new("RGB", (64, 64), back), io.BytesIO()
    image.paste(front, (32, 0, 64, 64))
    image.save(stored, "WEBP", lossless=True)
    return Picture(id=name, content=stored.getvalue(), **fields)


def pictured(enemy=None, **fields):
    level = drill(cast("a", 5), enemy or cast("x", 10))
    a, x = level.units
    x = replace(x, machine=replace(x.machine, picture="mech"))
    blue, gold = (0, 0, 255), (255, 255, 0)
    pictures = picture("mech", **fields), picture("sky", blue, blue), picture("face", gold, gold)
    units = replace(a, picture="mech", portrait="face"), x
    return replace(level, units=units, pictures=pictures, backdrop_picture="sky")


def count(surface, colour):
    return pygame.mask.from_threshold(surface, colour, (12, 12, 12, 255)).count()


def own(**fields):
    return Appearance("biped", "player", picture=picture("mech", **fields))


@pytest.mark.parametrize(
    ("drawn", "facing", "left"), [("right", 1, PINK), ("right", -1, LIME), ("left", 1, LIME)]
)
def test_a_picture_is_mirrored_to_face_the_way_of_its_machine(window, drawn, facing, left):
    window()
    image = assemble(own(facing=drawn)._replace(facing=facing), 100).image
    assert image.get_at((5, 50))[:3] == pytest.approx(left, abs=4)


def test_scale_1_is_as_tall_as_ours_and_a_large_one_still_fits_the_cut_in(window):
    window()
    ours = assemble(Appearance("biped", "player"), 100).image.height
    assert [assemble(own(scale=n), 100).image.height for n in (1, 2)] == [ours, 2 * ours]
    assert standing_picture(own(scale=4), 1, 100).height <= 125


@pytest.mark.parametrize("part", ["head", "left-arm", "right-arm", "legs"])
def test_the_piece_that_flies_off_is_what_the_picture_then_lacks(window, part):
    window()
    whole, left = (assemble(own()._replace(lost=frozenset(p)), 100).image for p in ([], [part]))
    images = whole, left, loose_part(own(), part, 100)
    before, after, piece = (pygame.mask.from_surface(each).count() for each in images)
    assert before == after + piece and piece > before / 20


def test_a_damaged_picture_gives_way_to_ours(window):
    window()
    level = pictured()
    broken = tuple(replace(each, content=each.content[:24]) for each in level.pictures)
    level = replace(level, pictures=broken)
    assert DisplayState(level).appearance("a").picture is None
    assert count(poster(level, (320, 180)), PINK) == 0


@pytest.mark.parametrize("scale", [1, 2])
def test_they_show_on_the_board_the_card_the_sheet_and_the_poster(window, scale):
    hands, level = window(), pictured(scale=scale)
    scene = hands.open_battle(level, enemy="person")
    scene.come_to_rest()
    hands.frame(draw=True)
    surface = hands.app.canvas.surface
    for body in scene.control("board").machine_rects():
        assert count(surface.subsurface(body), PINK) > body.width * body.height / 4
    assert count(surface.subsurface(scene.control("card-player").rect), (255, 255, 0)) > 900
    assert count(surface, (0, 0, 184)) > 20_000 and faults(hands) == []
    hands.click_on("card-player")
    hands.frame(draw=True)
    assert count(surface, (255, 255, 0)) > 4000
    small = poster(level, (320, 180))
    assert count(small, PINK) > 200 and count(small, (0, 0, 184)) > 2000


def test_the_kill_throws_pieces_of_the_picture(window):
    scene = window().open_battle(pictured(sov("x", 10)), enemy="person")
    scene.timeline.add(scene.animate(Destroyed("x")))
    scene.timeline.finish()
    thrown = [each.picture(50) for each in scene.debris.pieces if callable(each.picture)]
    assert len(thrown) == 3 and all(count(each, PINK) + count(each, LIME) for each in thrown)


def pictures_in_view(level, viewer="player"):
    view = game.start_battle(level, 1).view_for(viewer, SeededDice(0))
    return {each.id for each in view.level.pictures}


def with_own_portraits(level):
    """Its talk's shipped portraits become pictures of its own."""
    return replace(level, pictures=(*level.pictures, picture("rival"), picture("client")))


LATER = trigger("later", condition("round", round=3), talk("Ha", portrait="rival"), hidden=True)
NOW = trigger("now", condition("start"), talk("Hi", portrait="client"), hidden=True)


def test_a_view_lacks_the_pictures_that_only_a_hidden_trigger_uses():
    lane = drill(cast("a", 5), cast("x", 10), triggers=[LATER, NOW])
    for level in map(with_own_portraits, (lane, dial.drill(story=[LATER, NOW]))):
        assert pictures_in_view(level) == {"client"}
        assert pictures_in_view(level, "gm") == {"client", "rival"}


def test_a_hidden_unit_that_has_spoken_gives_away_its_portrait_and_not_its_machine():
    triggers = [
        trigger("radio", condition("start"), talk("Soon", unit="y")),
        trigger("in", condition("round", round=3), effect("bring-in", units=["y"]), hidden=True),
    ]
    hidden = cast("y", 15, waits=True, portrait="rival")
    level = drill(cast("a", 5), cast("x", 10), hidden, triggers=triggers)
    units = *level.units[:2], replace(level.units[2], picture="mech")
    level = replace(level, units=units, pictures=(picture("rival"), picture("mech")))
    assert pictures_in_view(level) == {"rival"}
    assert pictures_in_view(replace(level, triggers=level.triggers[1:])) == set()
