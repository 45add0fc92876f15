"""What holds for the battle screen of either game."""

import time
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from game import load_level, start_battle
from game.bots import new_bot
from game.client.battle.result import Result
from game.client.menus.settings import SettingsDialog
from game.engine.dice import derive_seed
from tests.cast.drill import cast, drill, sov
from tests.client.career_tour import fight
from tests.client.inspection import faults
from tests.generic.story_levels import STORIES
from tests.tools.match_help import workers_of
from tools.editor.documents import open_draft
from tools.editor.home import open_editor
from tools.editor.meter import Meter

LEVELS = ["duel", "fortress"]


def headless(scene):
    """The same battle with greedy in every seat, played without a window."""
    seed = scene.role.game.table.record.seed
    battle = start_battle(scene.role.game.sortie.level, seed)
    bots = {s: new_bot("greedy", battle.ruleset, derive_seed(seed, s)) for s in ("player", "enemy")}
    while battle.outcome is None:
        battle.apply(bots[battle.seat].choose(battle))
    return battle


def watch(hands, level):
    hands.begin_battle(level, 4, player="greedy")
    return hands.scene


@pytest.mark.sweep(short=4)
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("speed", ["1x", "2x", "4x", "instant"])
def test_animation_speed_never_changes_a_result(window, level, speed):
    hands = window()
    hands.app.settings.speed = speed
    scene = watch(hands, level)
    hands.wait(step=0.21)
    assert scene.battle.state == headless(scene).state


@pytest.mark.sweep(short=1)
@pytest.mark.parametrize("level", LEVELS)
def test_resizing_and_changing_language_in_mid_animation_is_harmless(window, level):
    hands = window()
    scene = watch(hands, level)
    for size in [(1500, 640), (1024, 900), (1280, 720)] * 2:
        for _frame in range(9):
            hands.frame(0.17, draw=True)
        assert scene.timeline.busy
        hands.resize(size)
        hands.click_on("back")
        hands.click_on("settings")
        hands.click_on("language")
        hands.resize((size[0] + 31, size[1] + 17))
        assert isinstance(hands.scene, SettingsDialog) and faults(hands) == []
        hands.press("escape", "escape")
    hands.wait()
    assert scene.battle.state == headless(scene).state


def until(hands, done):
    for _frame in range(12_000):
        if done():
            return
        hands.frame(60)
        time.sleep(0.005)
    raise AssertionError("no answer came")


@pytest.mark.sweep(short=1)
@pytest.mark.parametrize("level", LEVELS)
def test_a_hint_changes_nothing_until_it_is_followed(window, level):
    hands = window()
    scene = hands.open_battle(level, 2)
    before = scene.battle.clone()
    for _hint in range(4):
        made = len(scene.role.game.table.record.choices)
        hands.press("t")
        until(hands, lambda: scene.role.hint)
        assert (scene.battle.state, scene.battle.dice.state) == (before.state, before.dice.state)
        assert any(words.startswith("Hint: ") for words in hands.words())
        assert faults(hands) == []
        advised = [str(each) for each in scene.role.hint.actions]
        hands.press("t")
        hands.wait()
        assert [each.action for each in scene.role.game.table.record.choices[made:]][
            : len(advised)
        ] == advised
        before = scene.battle.clone()
    scene.role.game.leave()
    assert workers_of() == []


def test_the_hard_bot_plays_in_its_own_process_as_it_would_in_this_one(window):
    hands = window()
    hands.begin_battle("duel", 1, player="search", enemy="random")
    scene = hands.scene
    assert len(workers_of()) == 1
    until(hands, lambda: len(scene.role.game.table.record.choices) >= 12 or scene.battle.outcome)
    twin = start_battle(scene.role.game.sortie.level, 1)
    bots = {
        side: new_bot(name, "cast", derive_seed(1, side))
        for side, name in scene.role.game.sortie.seats.items()
    }
    for choice in scene.role.game.table.record.choices:
        action = bots[twin.seat].choose(twin)
        assert str(action) == choice.action
        twin.apply(action)
    hands.app.quit()
    assert workers_of() == []


def test_if_the_hard_bot_dies_the_normal_one_finishes_the_battle(window):
    hands = window()
    hands.begin_battle("fortress", 1, player="search")
    workers_of()[0].kill()
    until(hands, lambda: isinstance(hands.scene, Result))
    assert "The hard bot has stopped" in hands.app.notice


@pytest.mark.sweep(short=2)
@pytest.mark.parametrize("winner", ["player", "enemy"])
@pytest.mark.parametrize("seat", ["player", "enemy"])
def test_the_result_gives_one_verdict_from_the_persons_seat(window, seat, winner):
    level = load_level("duel")
    units = [u if u.side == winner else replace(u, machine=unarmed(u.machine)) for u in level.units]
    hands = window()
    seats = {"player": "random", "enemy": "random", winner: "greedy", seat: "person"}
    hands.begin_battle(replace(level, units=tuple(units)), **seats)
    assert fight(hands).battle.outcome == winner
    words = " ".join(hands.words())
    assert ("Victory" in words, "Defeat" in words) == (seat == winner, seat != winner)


def unarmed(machine):
    return replace(machine, **{slot.replace("-", "_"): None for slot in machine.weapons()})


def test_the_editors_trial_opens_with_the_briefing(window):
    hands = window()
    with patch.object(Meter, "measure"):
        open_editor(hands.app, open_draft("water-convoy"))
        hands.press("f5")
    assert load_level("water-convoy").briefing.en in hands.words()
    hands.click_on("start")
    assert hands.wait().deciding


def test_a_shared_screen_hides_reinforcements_until_the_gm_looks(window):
    hands, level = window(), replace(load_level("water-convoy"), prize=None)
    scene = hands.open_battle(level, enemy="person")
    at_first = [unit.id for unit in level.units if not unit.arrives]
    assert list(scene.shown.state.units) == at_first
    hands.click_on("back")
    hands.click_on("look")
    hands.frame(draw=True)
    assert len(scene.shown.state.units) == len(level.units)
    side = scene.battle.seat
    while scene.battle.seat == side:
        fight(hands, 1)
    hands.frame(draw=True)
    assert list(scene.shown.state.units) == at_first


@pytest.mark.parametrize("by", ["key", "mouse"])
def test_a_repeated_press_never_answers_the_next_question(window, by):
    hands = window()
    hands.app.settings.speed = "instant"
    # So far apart that no move offers a shot, and ending an action asks nothing.
    scene = hands.open_battle(drill(cast("a", 5), sov("x", 190), width=200), enemy="person")
    end = scene.control("end").rect.center
    hands.hurried, made = True, len(scene.entries)
    for _press in range(6):
        hands.press("space") if by == "key" else hands.click(end)
        hands.frame(0.2)
    assert len(scene.entries) == made + 1
    hands.frame(0.3)
    hands.press("space") if by == "key" else hands.click(end)
    assert len(scene.entries) == made + 2


def test_a_victory_leads_to_the_next_level_and_a_defeat_to_another_try(window):
    hands, level = window(), load_level("duel")
    for unarmed_side, key, then in (("enemy", "next-level", "squad"), ("player", "again", "duel")):
        units = [
            replace(u, machine=unarmed(u.machine)) if u.side == unarmed_side else u
            for u in level.units
        ]
        hands.begin_battle(replace(level, units=tuple(units)))
        fight(hands)
        hands.frame(1, draw=True)
        assert hands.scene.focused().key == key
        hands.press("return")
        (battle,) = (each for each in hands.app.scenes if hasattr(each, "battle"))
        assert battle.battle.level.name == load_level(then).name
        hands.app.close(battle)


@pytest.mark.sweep(short=1)
@pytest.mark.parametrize("ruleset", STORIES)
def test_the_screen_follows_a_story_to_its_end(window, ruleset):
    hands = window()
    for seed in range(4):
        scene = watch(hands, STORIES[ruleset](seed))
        hands.wait(step=2, draw=True)
        assert scene.battle.outcome == headless(scene).outcome
