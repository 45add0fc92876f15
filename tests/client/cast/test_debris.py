import pytest
from pygame import Vector2

from game.client.battle.effects import Effects
from game.client.cast.debris import LIFE, MOST_PIECES, Debris
from game.client.cast.view import LEVEL
from game.content.settings import Settings
from game.rulesets.cast.lane import Lane


@pytest.fixture
def debris():
    plateau = Lane(20, 6, (0,) * 10 + (2,) * 10)
    return Debris(plateau, Effects(Settings(), audio=None))


@pytest.mark.parametrize(("cell", "height"), [(5, 0), (16, 2)])
def test_a_piece_bounces_and_comes_to_rest_on_the_ground_under_it(debris, cell, height):
    debris.throw((1, 1, 1), Vector2(0.2, 0.2), Vector2(cell, -4), Vector2())
    heights = []
    for _frame in range(240):
        debris.update(1 / 60)
        heights.append(-debris.pieces[0].body.position.y)
    landing = next(n for n, above in enumerate(heights) if above < height * LEVEL + 0.2)
    assert max(heights[landing:]) > height * LEVEL + 0.25
    assert heights[-1] == pytest.approx(height * LEVEL + 0.1, abs=0.03)


def test_pieces_are_bounded_in_number_and_in_time(debris):
    debris.shards(Vector2(5, -1), 500, 5)
    assert len(debris.pieces) == MOST_PIECES
    debris.update(LIFE + 0.1)
    assert debris.pieces == []
