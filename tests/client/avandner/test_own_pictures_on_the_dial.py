"""A level's own pictures, wherever the battle screen, the result and the poster draw ours."""

import pygame
import pytest
from msgspec.structs import replace

from game.client.avandner.board import frame_image
from game.client.avandner.poster import poster
from game.content.picture_files import import_picture
from tests.avandner.drill import drill
from tests.client.avandner.test_avandner_board import placed

GREEN, BLUE, RED, YELLOW, PINK = (0, 255, 0), (0, 0, 255), (255, 0, 0), (255, 255, 0), (255, 0, 255)


@pytest.fixture
def level(tmp_path):
    def picture(name, left, right=None, **how):
        image = pygame.Surface((64, 64))
        image.fill(left)
        image.fill(right or left, (32, 0, 32, 64))
        pygame.image.save(image, tmp_path / f"{name}.png")
        return import_picture(tmp_path / f"{name}.png", **how)

    plain = drill()
    return replace(
        plain,
        party=(replace(plain.party[0], picture="machine", portrait="face"),),
        enemy=replace(plain.enemy, picture="boss"),
        backdrop_picture="sky",
        pictures=(
            picture("machine", GREEN, BLUE, scale=0.5),
            picture("face", YELLOW),
            picture("boss", PINK),
            picture("sky", RED),
        ),
    )


def has(surface, colour):
    return pygame.mask.from_threshold(surface, colour, (40, 40, 40, 255)).count() > 50


def is_(pixel, colour):
    return pixel[:3] == pytest.approx(colour, abs=40)


@pytest.mark.parametrize(("cell", "on_its_right"), [("9 out", BLUE), ("3 out", GREEN)])
def test_a_machine_has_its_scale_and_looks_at_the_boss(window, level, cell, on_its_right):
    image = frame_image(placed(window(), level, cell).shown, "a", 100)
    assert image.size == (56, 56)
    assert is_(image.get_at((50, 28)), on_its_right)


def test_the_screen_the_result_and_the_poster_show_them(window, level):
    hands = window()
    scene = placed(hands, level, "9 out")
    screen = hands.app.canvas.surface
    hands.frame(2, draw=True)
    assert all(has(screen, each) for each in (BLUE, YELLOW, PINK))
    red, green, _blue, _alpha = screen.get_at((2, 320))
    assert 80 < red < 160 and green < 30
    assert has(scene.finishers("player")[0].picture(100), GREEN)
    assert all(has(poster(level, (400, 160)), each) for each in (GREEN, PINK))
    scene.shown.boss.wrecked = True
    hands.frame(draw=True)
    assert not has(screen, PINK)


def test_a_damaged_picture_gives_way_to_ours(window, level):
    damaged = tuple(replace(each, content=each.content[:30]) for each in level.pictures)
    window()
    drawn = (poster(each, (400, 160)) for each in (replace(level, pictures=damaged), drill()))
    assert len({pygame.image.tobytes(each, "RGB") for each in drawn}) == 1
