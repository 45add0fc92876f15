from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from game import load_level
from game.bots import new_bot
from game.client.battle.dialogs import Pause
from game.client.battle.result import Result
from game.client.cast.cursor import Cursor, on_unit
from game.client.menus.levels import LevelChoice
from game.client.offscreen import always_asking
from game.rulesets.cast.lane import Place
from tests.client.cast.players import Keys, Mouse, give, on_screen

ANZU_FIRST = 2
RANGE = Path(__file__).with_name("range.toml")


def play_out(hands, device, bot="greedy", stops=2000):
    """Plays on a bot's advice, checking that each gesture gives the action that was meant."""
    scene = hands.wait()
    for seed in range(stops):
        if scene.battle.outcome is not None:
            assert isinstance(hands.scene, Result)
            break
        before = len(scene.role.game.table.record.choices)
        meant = give(device(hands), new_bot(bot, "cast", seed).choose(scene.battle))
        assert [
            each.action for each in scene.role.game.table.record.choices[before : before + 1]
        ] == [str(meant)]
        hands.wait()
    hands.frame(draw=True)
    return scene.battle


def test_duel_from_the_title_by_mouse_alone(window):
    hands = window()
    for key in ("battle", "level-duel"):
        hands.click_on(key)
    if isinstance(hands.scene, LevelChoice):
        hands.click_on("start")
    battle = play_out(hands, Mouse)
    assert {"player": "Victory", "enemy": "Defeat", "draw": "Draw"}[battle.outcome] in hands.words()
    hands.click_on("leave")
    assert isinstance(hands.scene, LevelChoice)
    assert pygame.KEYDOWN not in hands.sent


def test_duel_from_the_title_by_keys_alone(window):
    hands = window()
    hands.choose("battle")
    hands.choose("level-duel")
    hands.choose("start")
    assert play_out(hands, Keys).outcome
    hands.choose("leave")
    assert isinstance(hands.scene, LevelChoice)
    assert hands.sent == {pygame.KEYDOWN}


@pytest.mark.sweep(short=1)
@pytest.mark.parametrize("device", [Mouse, Keys])
@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_two_people_can_give_whatever_a_squad_may_do(window, device, bot):
    hands = window()
    scene = hands.open_battle("squad", 3, enemy="person")
    play_out(hands, device, bot, stops=70)
    movers = {each.action.split()[0] for each in scene.role.game.table.record.choices}
    assert all(movers & set(units) for units in scene.battle.setup.sides.values())


def duel(hands, anzu=4, goblin=17, **changes):
    """Anzu's first action in the duel, with both machines placed as given."""
    level = load_level(RANGE)
    units = tuple(replace(u, cell=c) for u, c in zip(level.units, (anzu, goblin), strict=True))
    scene = hands.open_battle(replace(level, units=units, **changes), ANZU_FIRST, enemy="person")
    assert (scene.decision.options.who, scene.battle.round, scene.battle.state.first) == (
        "anzu",
        1,
        "player",
    )
    return scene


def place(scene, cell, altitude=0):
    return on_screen(scene, Cursor(Place(cell, altitude)))


def goblin(scene):
    return on_screen(scene, on_unit(scene.shown, "goblin"))


def marks(scene):
    return scene.control("board").marks


def test_pointing_at_a_place_previews_its_path_cost_evasion_and_danger(window):
    hands = window()
    scene = duel(hands)
    hands.point(place(scene, 8))
    # Four cells are one stretch of a booster that costs 3.
    assert [step.cell for step in marks(scene).route.path] == [5, 6, 7, 8]
    words = hands.words()
    assert {"Boost to cell 8, altitude 0", "3 EN", "Evasion: movement +4"} <= set(words)
    assert "Danger next round, without a dodge" in words
    assert scene.role.game.table.record.choices == []


def test_a_near_place_is_walked_to_unless_boosting_is_switched_on(window):
    hands = window()
    scene = duel(hands)
    hands.point(place(scene, 6))
    assert "Walk to cell 6, altitude 0" in hands.words()
    hands.press("b")
    assert "Boost to cell 6, altitude 0" in hands.words()


def test_moving_and_attacking_take_two_clicks(window):
    hands = window()
    scene = duel(hands, goblin=13)
    hands.click(place(scene, 8, 1))
    hands.wait()
    hands.click(goblin(scene))
    actions = [each.action for each in scene.role.game.table.record.choices]
    assert set(actions[:2]) == {"anzu boost 8", "anzu climb 1"}
    assert " goblin with " in actions[2]


def test_the_forecast_names_every_modifier_and_the_ruler_shows_the_range(window):
    hands = window()
    scene = duel(hands, goblin=11)
    hands.click_on("weapon-right-hand")
    hands.point(goblin(scene))
    # The rifle has accuracy 8 at distance 5, falloff 1 and range 9.
    assert "Accuracy: weapon +8, off optimal distance -2" in hands.words()
    ruler = marks(scene).ruler.accuracy
    assert [ruler.get(cell) for cell in (1, 2, 4, 6, 10, 16)] == [None, 4, 6, 8, 4, 8]


def test_a_wall_is_shown_to_block_the_rifle(window):
    hands = window()
    scene = duel(hands, goblin=9, ground=tuple(2 * (cell == 6) for cell in range(1, 21)))
    hands.point(scene.control("weapon-right-hand").rect.center)
    assert marks(scene).blocked == {"goblin": 6}
    assert scene.control("weapon-right-hand").why_not


def test_an_enemy_out_of_range_says_so_and_nothing_changes(window):
    hands = window()
    scene = duel(hands, goblin=20)
    hands.click(goblin(scene))
    assert scene.role.game.table.record.choices == []
    assert "Out of range: distance 16, range 9" in hands.words()


def test_a_move_of_several_stages_is_undone_as_one(window):
    hands = window()
    scene = duel(hands)
    before = scene.battle.state.clone()
    hands.click(place(scene, 10, 1))
    hands.wait()
    assert len(scene.role.game.table.record.choices) == 3
    hands.press("ctrl+z")
    assert scene.battle.state == scene.shown.state == before


def test_backing_out_drops_the_weapon_before_it_opens_the_menu(window):
    hands = window()
    scene = duel(hands, goblin=9)
    hands.press("2", "escape")
    assert hands.scene is scene and scene.decision.slot is None
    hands.press("escape")
    assert isinstance(hands.scene, Pause)


def test_another_unit_can_be_selected_until_this_one_does_something(window):
    hands = window()
    scene = hands.open_battle("squad", ANZU_FIRST)
    first, second, third = scene.decision.options.selectable
    for who in (first, second):
        Mouse(hands).choose(on_unit(scene.shown, who))
        hands.wait()
        assert scene.decision.options.who == who
    give(Mouse(hands), scene.battle.legal_actions()[0])
    hands.wait()
    Mouse(hands).choose(on_unit(scene.shown, third))
    hands.wait()
    assert scene.decision.options.who == second


def test_reinforcements_are_drawn_only_while_the_gm_looks(window):
    level = load_level(RANGE)
    late = replace(level.units[1], id="late", arrives=5)
    hands = window()
    scene = hands.open_battle(
        replace(level, units=(*level.units, late)), ANZU_FIRST, enemy="person"
    )
    assert marks(scene).coming == []
    hands.press("space", "right", "return")
    hands.wait()
    assert marks(scene).coming == []
    hands.click_on("back")
    hands.click_on("look")
    assert marks(scene).coming == ["late"]


def test_a_lane_ten_times_as_wide_scrolls_to_the_unit_that_acts(window):
    hands = window()
    scene = duel(hands, anzu=5, goblin=190, width=200)
    hands.frame(2)
    assert 5 in scene.shown.view.cells() and 190 not in scene.shown.view.cells()
    hands.press("space")
    hands.wait()
    hands.frame(2, draw=True)
    assert 190 in scene.shown.view.cells()


def test_always_decide_for_me_is_not_asked_again(window):
    hands = window()
    hands.app.settings.orders = always_asking()
    scene = hands.open_battle("duel", 2)
    asked = []
    while scene.battle.outcome is None:
        if scene.prompt():
            asked.append(scene.prompt().name)
            hands.click_on("automatic")
            hands.click_on("option-bot")
        else:
            scene.act(new_bot("greedy", "cast", 0).choose(scene.battle))
        hands.wait()
    assert asked and len(asked) == len(set(asked))


@pytest.mark.parametrize(("level", "seed"), [("duel", 0), ("duel", 1), ("squad", 2)])
def test_events_alone_keep_the_display_true(window, level, seed):
    hands = window()
    scene = hands.open_battle(level, seed, enemy="person")
    bot = new_bot("greedy", "cast", seed)

    def displayed(state):
        return (
            state.round,
            state.side,
            [
                (u.status, u.cell, u.energy, u.hp, u.bonus, u.movement, u.exposed, u.guarding)
                + tuple(
                    (w.status, w.rounds, w.magazines, w.durability, w.locks)
                    for w in u.weapons.values()
                )
                + (u.altitude if u.status == "active" else 0,)
                for u in state.units.values()
            ],
        )

    while scene.battle.outcome is None:
        scene.act(bot.choose(scene.battle))
        scene.skip()
        assert displayed(scene.shown.state) == displayed(scene.battle.state)
