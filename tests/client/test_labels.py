import random
from itertools import combinations, product
from math import dist

import pytest
from pygame import Rect

from game.client.battle.labels import arrange

ROOM = Rect(0, 0, 600, 300)


def test_a_label_with_room_stays_where_it_is_wanted():
    wanted = Rect(50, 50, 60, 20)
    assert arrange([wanted], [Rect(50, 80, 60, 60)], ROOM) == [wanted]


def test_forty_labels_wanted_on_one_machine_all_find_room():
    machine = Rect(280, 200, 60, 100)
    placed = arrange([Rect(280, 220, 60, 24)] * 40, [machine], ROOM)
    assert all(each and ROOM.contains(each) for each in placed)
    assert not any(a.colliderect(b) for a, b in combinations([machine, *placed], 2))


@pytest.mark.parametrize("seed", range(20))
def test_the_spot_is_the_nearest_that_trying_every_pixel_finds(seed):
    draw, room = random.Random(seed), Rect(0, 0, 60, 40)
    obstacles = [Rect(draw.randrange(55), draw.randrange(35), 12, 9) for _each in range(seed + 4)]
    wanted = Rect(25, 15, 10, 6)
    spots = [Rect(corner, wanted.size) for corner in product(range(51), range(35))]
    free = [dist(s.topleft, wanted.topleft) for s in spots if s.collidelist(obstacles) < 0]
    (spot,) = arrange([wanted], obstacles, room, gap=0)
    assert (spot and dist(spot.topleft, wanted.topleft)) == min(free, default=None)


def test_marks_are_kept_clear_only_at_the_cost_of_a_short_detour():
    wanted, marks = Rect(100, 100, 40, 20), [Rect(0, 90, 600, 210)]
    assert arrange([wanted], [], ROOM, marks=marks, detour=30) == [Rect(100, 70, 40, 20)]
    assert arrange([wanted], [], ROOM, marks=marks, detour=29) == [wanted]


def test_a_label_with_no_room_is_left_out():
    assert arrange([Rect(0, 0, 40, 20)], [ROOM], ROOM) == [None]
