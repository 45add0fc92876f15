"""Ten times the usual size. `tools.benchmarks.scale` has what it costs."""

import pytest

import game
from game.bots import new_bot
from game.bots.cast.vicinity import nearby_foes, vicinity
from tests.cast.drill import MISSILE, Drill, cast, drill, sov
from tests.client.conftest import window  # noqa: F401
from tests.generic import checks
from tools.benchmarks.scale import long_lane


def test_it_is_stored_played_to_an_end_and_replayed(tmp_path):
    level = long_lane(10)
    assert (level.width, len(level.units)) == (200, 40)
    checks.check_toml_round_trip(level, tmp_path)
    checks.check_replay(level, 1, tmp_path)


@pytest.mark.sweep(short=1)
@pytest.mark.parametrize(("bot", "stops"), [("greedy", 150), ("search", 6)])
def test_the_bots_play_on_it(bot, stops):
    battle, player = game.start_battle(long_lane(10), 1), new_bot(bot, "cast", 1)
    events = [str(each) for _stop in range(stops) for each in battle.apply(player.choose(battle))]
    assert any(each.startswith("designated") for each in events)


def test_a_bot_minds_the_nearest_the_marked_and_the_locked():
    crowd = [sov("x", 20 + n) | {"id": f"x{n}"} for n in range(14)]
    goal = {"kind": "destroy-marked", "unit": "x13"}
    level = drill(cast("a", 19, MISSILE | {"range": 30}), *crowd, width=40, goal=goal)
    battle = Drill(level, a={"right-hand": {"locks": 1, "locked_on": "x11"}}).battle
    assert nearby_foes(battle.setup, battle.state, "a", 2) == ["x0", "x1", "x11", "x13"]
    before, near = battle.state.clone(), vicinity(battle, "x6")
    assert set(near.state.units) == {"a", "x0", "x1", "x2", "x3", "x6", "x11", "x13"}
    assert set(near.legal_actions()) < set(battle.legal_actions())
    assert battle.state == before


def test_the_window_scrolls_from_end_to_end(window):  # noqa: F811
    hands = window()
    scene = hands.open_battle(long_lane(10), enemy="person")
    board, view = scene.control("board"), scene.shown.view
    hands.point(board.rect.center)
    for key, end in (("ctrl+right", 200), ("ctrl+left", 1)):
        for _press in range(60):
            hands.press(key)
            hands.frame(5)
        hands.frame(5, draw=True)
        assert end in view.cells() and len(view.cells()) < 60
    hands.click(board.camera.overview.center)
    hands.frame(5, draw=True)
    assert 100 in view.cells()
