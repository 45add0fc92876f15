"""Saving, autosaving and continuing, through the screens."""

import os

import msgpack
import pytest

import game
from game.bots import new_bot
from game.client.battle.scene import BattleScene
from game.client.menus.file_list import PAGE
from game.client.menus.loading import load
from game.client.menus.title import Title
from game.client.offscreen import always_asking
from game.table import folders
from game.table.replays import replay_of
from game.table.saves import read_save
from tests.client.career_tour import fight, keys_like
from tests.generic.checks import snapshot

REACTIONS = [
    ("duel", "strike"),
    ("duel", "part"),
    ("duel", "counter"),
    ("fortress", "thrust"),
    ("fortress", "damage-character"),
]


def at_a(hands, level, stop, **seats):
    hands.app.settings.orders = always_asking()
    hands.app.save_settings()
    for seed in range(1, 20):
        scene = hands.open_battle(level, seed, **seats)
        bot = new_bot("greedy", scene.battle.ruleset, 1)
        while scene.stop not in (stop, None):
            scene.act(bot.choose(scene.battle))
            hands.wait(step=60)
        if scene.stop:
            return scene
        scene.role.game.leave()
    raise AssertionError(f"no {stop} came")


def save_as(hands, name):
    hands.click_on("back")
    hands.click_on("save")
    hands.press("ctrl+a")
    hands.type(name)
    hands.press("return")


def saved():
    return {each.path.name: each.path.read_bytes() for each in folders.saves()}


@pytest.mark.sweep(short=2)
@pytest.mark.parametrize(("level", "stop"), REACTIONS)
def test_a_battle_saved_in_mid_reaction_goes_on_with_the_same_dice(window, level, stop):
    hands = window()
    first = at_a(hands, level, stop, enemy="random")
    before = snapshot(first.role.game.table.battle)
    save_as(hands, "途中")
    hands.click_on("resume")
    fight(hands)
    hands.app.quit()

    hands = window()
    hands.click_on("load")
    hands.click_on("open")
    second = hands.wait()
    assert (second.stop, snapshot(second.role.game.table.battle)) == (stop, before)
    fight(hands)
    assert second.battle.outcome is not None
    assert list(second.role.game.table.record.events()) == list(
        first.role.game.table.record.events()
    )


@pytest.mark.parametrize(("level", "stop"), [REACTIONS[0], REACTIONS[3]])
def test_continue_takes_up_a_window_that_was_never_closed(window, level, stop):
    hands = window()
    assert hands.scene.control("continue") is None
    scene = at_a(hands, level, stop)
    scene.role.game.autosaver._slot.wait()
    hands = window()
    hands.click_on("continue")
    assert snapshot(hands.wait().role.game.table.battle) == snapshot(scene.role.game.table.battle)


def test_two_windows_never_overwrite_each_others_autosave(window):
    one = window()
    first = one.open_battle("fortress", 1)
    fight(one, 2)
    first.rescue()
    # The hardest case: the second goes on from the very file that the first is writing.
    two = window()
    two.click_on("continue")
    second = two.wait()
    for hands, stops in ((two, 3), (one, 1), (two, 1)):
        fight(hands, stops)
    one.app.quit()
    two.app.quit()
    kept = [read_save(each.path).battle.record.choices for each in folders.saves()]
    assert sorted(kept, key=len) == [
        first.role.game.table.record.choices,
        second.role.game.table.record.choices,
    ]


def test_no_autosave_makes_way_for_another(window):
    hands = window()
    for seed in range(13):
        spared = saved()
        scene = hands.open_battle("fortress", seed)
        fight(hands, 1)
        hands.app.close(scene)
        assert spared.items() < saved().items()


def test_no_recording_makes_way_for_another():
    level = game.load_level("fortress")
    for seed in range(105):
        folders.keep_recording(replay_of(game.record_battle(level, seed), {}))
    assert len(list(folders.replays())) == 105


def test_every_save_can_be_reached_however_many_there_are(window):
    battle = game.start_battle(game.load_level("fortress"), 1)
    for number in range(PAGE + 1):
        game.save_battle(battle, path := folders.saves_folder() / f"{number}.msgpack")
        os.utime(path, (number, number))
    hands = window()
    hands.click_on("load")
    assert len(keys_like(hands, "file-")) == PAGE
    hands.click_on("page")
    assert keys_like(hands, "file-") == ["file-0"]


@pytest.mark.parametrize("choices", [0, 2])
def test_save_and_quit_goes_to_the_title_and_continue_resumes(window, choices):
    hands = window()
    hands.open_battle("fortress")
    before = snapshot(fight(hands, choices).role.game.table.battle)
    hands.press("escape")
    hands.choose("suspend")
    assert isinstance(hands.scene, Title)
    hands.click_on("continue")
    assert snapshot(hands.wait().role.game.table.battle) == before


def test_loading_the_autosave_of_the_open_battle_loses_no_choice(window):
    hands = window()
    scene = hands.open_battle("fortress")
    fight(hands, 1).rescue()
    scene.act(scene.battle.legal_actions()[0])
    load(hands.app, folders.latest_save().path)
    assert hands.scene.role.game.table.record.choices == scene.role.game.table.record.choices


def test_a_battle_that_is_over_is_recorded_and_leaves_nothing_to_continue(window):
    hands = window()
    hands.begin_battle("fortress")
    outcome = fight(hands).battle.outcome
    hands.click_on("leave")
    assert hands.scene.control("continue") is None
    assert [each.about.outcome for each in folders.replays()] == [outcome]


def test_a_name_that_is_taken_is_replaced_only_when_confirmed(window):
    hands = window()
    hands.open_battle("fortress")
    save_as(hands, "same")
    hands.click_on("resume")
    scene, before = fight(hands, 2), saved()
    (named,) = (each.path for each in folders.saves("save-*"))
    save_as(hands, "same")
    hands.click_on("stay")
    assert named.read_bytes() == before[named.name]
    hands.click_on("save")
    hands.click_on("go")
    assert read_save(named).battle.record.choices == scene.role.game.table.record.choices


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda save: msgpack.packb(save)[:-9], "cut short"),
        (lambda save: msgpack.packb(save | {"version": 9}), "version 9"),
        (lambda save: msgpack.packb(save | {"state": {"round": 1}}), "state."),
    ],
)
def test_a_save_that_cannot_be_read_is_named_and_left_and_play_goes_on(window, spoil, cause):
    hands = window()
    hands.open_battle("fortress")
    fight(hands, 1)
    hands.app.quit()
    (path,) = (each.path for each in folders.saves())
    path.write_bytes(spoilt := spoil(msgpack.unpackb(path.read_bytes())))

    hands = window()
    if hands.scene.control("continue"):
        hands.click_on("continue")
        assert cause in hands.app.notice
    assert isinstance(hands.scene, Title)
    hands.click_on("load")
    assert keys_like(hands, "file-") == [f"file-{path.stem}"]
    assert any(cause in words and path.name in words for words in hands.words())
    hands.press("escape")
    for seed in range(2):
        scene = hands.open_battle("fortress", seed)
        fight(hands, 1)
        hands.app.close(scene)
    assert path.read_bytes() == spoilt


def test_closing_on_a_battle_that_cannot_be_autosaved_asks_first(window):
    hands = window()
    folders.saves_folder().parent.mkdir(exist_ok=True)
    folders.saves_folder().write_text("a file, where the folder should be", encoding="utf-8")
    hands.open_battle("fortress")
    fight(hands, 1)
    hands.app.ask_to_quit()
    hands.app.ask_to_quit()
    assert "Quit and lose the battle?" in hands.words()
    hands.click_on("stay")
    assert isinstance(hands.scene, BattleScene)
