import time
from unittest.mock import patch

import pygame
import pytest

import game
from game.bots.chances import Chances
from game.client.replay.watching import Watching
from game.table import folders
from game.table.replays import replay_of, write_replay
from tests.client.career_tour import fight
from tests.generic.checks import random_match, snapshot
from tests.tools.match_help import workers_of

LEVELS = ["duel", "fortress"]


@pytest.fixture
def no_playouts():
    with patch.object(Chances, "poll"):
        yield


def watching(hands, level, change=lambda replay: replay):
    replay = replay_of(random_match(game.load_level(level), 3), {})
    write_replay(change(replay), folders.replays_folder() / "one.msgpack")
    hands.click_on("replays")
    hands.click_on("open")
    return hands.scene.role.playback, replay


def after(replay, steps):
    battle = game.start_battle(replay.level, replay.seed)
    for choice in replay.choices[:steps]:
        battle.apply(battle.parse_action(choice.action))
    return battle


@pytest.mark.usefixtures("no_playouts")
@pytest.mark.parametrize("level", LEVELS)
def test_it_plays_pauses_steps_and_scrubs_both_ways(window, level):
    hands = window()
    viewer, replay = watching(hands, level)
    last = len(replay.choices)

    def shows(step):
        hands.frame(60)
        return (viewer.step, hands.scene.shown.state) == (step, after(replay, step).state)

    while viewer.step < 3:
        hands.frame(0.2)
    hands.press("space")
    hands.frame(60)
    assert (viewer.step, viewer.playing) == (3, False)
    hands.press("home", "right", "right")
    assert shows(2)
    hands.press("left")
    assert shows(1)
    hands.press("end")
    assert shows(last)
    graph = hands.scene.control("timeline").rect
    hands.click(graph.center)
    middle = viewer.step
    assert 0.4 * last < middle < 0.6 * last and shows(middle)
    hands.point((0, graph.centery), held=True)
    assert shows(0)
    hands.press("down")
    assert after(replay, viewer.step - 1).round + 1 == after(replay, viewer.step).round == 2
    hands.press("space")
    while viewer.playing:
        hands.frame(60)
    assert shows(last)


@pytest.mark.usefixtures("no_playouts")
@pytest.mark.parametrize("level", LEVELS)
def test_taking_over_goes_on_from_that_stop_with_its_dice_and_its_past(window, level):
    hands = window()
    viewer, replay = watching(hands, level)
    viewer.scrub(9)
    hands.frame()
    hands.press("o")
    if level == "duel":
        hands.click_on("option-player-enemy")
    scene = hands.wait()
    assert not isinstance(getattr(scene, "role", None), Watching)
    assert snapshot(scene.role.game.table.battle) == snapshot(after(replay, 9))
    fight(hands)
    assert tuple(scene.role.game.table.record.choices[:9]) == replay.choices[:9]
    assert len(list(folders.replays())) == 2


@pytest.mark.usefixtures("no_playouts")
@pytest.mark.parametrize("level", LEVELS)
def test_a_replay_that_the_rules_now_differ_from_is_watched_but_not_taken_over(window, level):
    hands = window()
    viewer, replay = watching(hands, level, lambda replay: replay._replace(seed=4))
    hands.press("end")
    hands.frame(60, draw=True)
    assert viewer.step == len(replay.choices)
    assert any("the present rules differ" in words for words in hands.words())
    assert hands.scene.control("take-over").why_not


def test_the_graph_runs_from_the_levels_win_rate_to_the_result(window):
    hands = window()
    viewer, replay = watching(hands, "fortress")
    hands.press("space")
    while hands.scene.role.chances.played[0] < 30:
        hands.frame(1)
        time.sleep(0.005)
    assert replay.outcome == "enemy"
    # Greedy wins `fortress` about 62% of the time.
    assert 0.35 < hands.scene.role.plot.at(0).chance < 0.9
    assert hands.scene.role.plot.at(viewer.last).chance == 0
    hands.press("escape")
    assert workers_of() == []


@pytest.mark.usefixtures("no_playouts")
def test_a_replay_dropped_on_the_window_opens(window, tmp_path):
    game.save_replay(random_match(game.load_level("duel"), 1), tmp_path / "決闘.msgpack")
    hands = window()
    hands.post(pygame.DROPFILE, file=str(tmp_path / "決闘.msgpack"))
    assert isinstance(getattr(hands.scene, "role", None), Watching)
