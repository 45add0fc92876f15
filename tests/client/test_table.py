"""The GM's hand, real dice and talk on the battle screen, by posted input."""

import random
from unittest.mock import patch

import pytest

from game import load_level
from game.client.battle.result import Result
from game.client.battle.scene import BattleScene
from game.client.battle.table.menu import TableMenu
from game.client.battle.table.real_dice import DieQuestion, typed_face
from game.client.screens import SCREENS, begin_battle
from game.engine.corrections import DiceTyped, GmEnded, GmFired, GmRemoved, GmSet
from game.table.connection import AddUnit, Correct, Rewind
from game.table.gm_hand import hand_for
from game.table.sortie import Sortie
from game.table.talk import Ping
from tests.client.story_tour import boss, breakout, until
from tests.client.table_tour import clicks, first_option, open_table, play
from tests.generic.story_levels import condition, effect, trigger
from tests.monkey.starts import any_level

LEVELS = ("duel", "fortress")


def log_of(scene):
    log = scene.control("log")
    return [log.describe(each) for each in log.events]


def click_unit(hands, scene, unit):
    spot = next(each for each in scene.spots.of_units() if each.unit == unit)
    hands.click(scene.spots.on_screen(spot))


@pytest.mark.parametrize("level", LEVELS)
def test_the_level_choice_sets_up_a_table(window, level):
    hands = window()
    clicks(hands, "battle", "level-fortress", "gm", "real-dice")
    if level == "duel":
        hands.click_on("level-duel")
    hands.click_on("start")
    latest = next(each for each in hands.app.scenes if isinstance(each, BattleScene)).latest
    pilots = 1 if level == "duel" else len(latest.view.level.party)
    assert latest.gm and [each.real_dice for each in latest.seats] == [True] * pilots + [False]


def test_a_solo_battle_has_seats_but_no_gm_and_a_guided_one_has_neither(window):
    hands = window()
    assert not hands.open_battle("duel").control("table")
    clicks(hands, "back", "table")
    assert hands.scene.control("dice-player") and not hands.scene.control("rewind")
    screen = SCREENS["cast"]
    guided = Sortie(load_level(screen.levels[0]), seed=screen.guided_seed, guided=True, gm=True)
    begin_battle(hands.app, guided)
    scene = hands.wait()
    hands.press("d", "y", "v")
    assert hands.scene is scene and not scene.control("table")
    hands.click_on("back")
    assert not hands.scene.control("table")


@pytest.mark.parametrize(("level", "key"), [("duel", "energy"), ("fortress", "sphere")])
def test_the_gm_sets_a_number_and_a_place_by_mouse(window, level, key):
    hands = window()
    scene = open_table(hands, level)
    play(hands, scene, 4)
    who = scene.battle.units_of("player")[0]

    def value(name):
        return {it.key: now for it, now in hand_for(scene.battle).units[who].settings}[name]

    before = value(key)
    clicks(hands, "table", "point")
    click_unit(hands, scene, who)
    field = hands.scene.control(key).rect
    for _step in range(2):
        hands.click((field.left + 4, field.centery))
    hands.click_on(f"set-{key}")
    assert value(key) == before - 2
    hands.click_on("point")
    name, place = ("9,0", 9) if level == "duel" else ("centre", "centre")
    spot = scene.spots.named(name) or scene.spots.named("9,1")
    hands.click(scene.spots.on_screen(spot))
    hands.wait(draw=True)
    assert value("cell") == place and sum(each.startswith("GM:") for each in log_of(scene)) == 2


def test_the_gm_sets_a_number_and_the_next_doctrine_by_keys(window):
    hands = window()
    scene = open_table(hands, "fortress")
    hands.press("d")
    hands.choose("point")
    hands.press("return", "return")
    hands.type("7")
    hands.press("return", "escape", "d")
    assert scene.battle.state.enemy.sphere == 7
    last = scene.battle.level.enemy.loops[0].doctrines[-1]
    hands.choose("doctrine")
    hands.choose(f"option-{last.id}")
    hands.frame(5)
    assert scene.shown.coming[0] == last


@pytest.mark.parametrize("level", ["duel", boss()], ids=["cast", "avandner"])
def test_a_unit_is_added_removed_and_rewound_away(window, level):
    hands = window()
    scene = open_table(hands, level)
    units, entries = scene.battle.units_of("player"), len(scene.entries)
    clicks(hands, "table", "add")
    if level == "duel":
        hands.click_on("option-player")
    hands.click_on(first_option(hands))
    hands.press("up", "up", "right", "return")
    hands.wait(draw=True)
    assert scene.battle.units_of("player") == (*units, "added-1")
    clicks(hands, "table", "units", "option-added-1", "remove")
    hands.wait(draw=True)
    assert not hand_for(scene.battle).units["added-1"].removable
    clicks(hands, "table", "rewind", f"option-{entries - 1}", "go")
    hands.frame(draw=True)
    assert scene.battle.units_of("player") == units and hands.wait().deciding


@pytest.mark.parametrize("make", [breakout, boss])
def test_a_battle_is_ended_rewound_and_won_by_a_trigger(window, make):
    hands = window()
    scene = open_table(hands, make(trigger("relief", condition("round", round=9), effect("win"))))
    while scene.stop == "place":
        play(hands, scene, 1)
    stop = len(scene.entries) - 1
    clicks(hands, "table", "end-battle", "option-enemy")
    until(hands, lambda: isinstance(hands.scene, Result))
    assert scene.battle.outcome == "enemy"
    hands.app.pop()
    clicks(hands, "table", "rewind", f"option-{stop}", "go")
    assert hands.wait().deciding
    clicks(hands, "table", "trigger", "option-relief")
    until(hands, lambda: isinstance(hands.scene, Result))
    assert scene.battle.outcome == "player"


def test_a_seat_goes_to_a_bot_which_waits_for_the_menu_to_close(window):
    hands = window()
    scene = open_table(hands, "duel")
    seat = scene.latest.waiting_for[0]
    clicks(hands, "table", f"seat-{seat}", "option-greedy", "look")
    hands.frame(5)
    assert isinstance(hands.scene, TableMenu) and len(scene.entries) == 1 and scene.latest.looking
    hands.click_on("done")
    hands.wait()
    assert len(scene.entries) > 1 and seat not in scene.latest.mine


def test_the_openings_dice_are_asked_for_and_marked_in_the_log(window):
    hands = window()
    scene = open_table(hands, "duel", real_dice=True)
    assert not scene.battle.opened
    hands.frame(draw=True)
    hands.type("999")
    hands.press("return")
    assert not scene.role.game.table.held.faces
    clicks(hands, "later", "end")
    hands.type("1")
    hands.press("return")
    while isinstance(hands.scene, DieQuestion):
        hands.click_on("face-2")
    first = scene.entries[0].events[0]
    assert isinstance(first, DiceTyped) and first.faces[0] == 1 and set(first.faces[1:]) <= {2}
    assert hands.wait().deciding and log_of(scene)[0].startswith("Real dice: 1")


@pytest.mark.parametrize(
    ("words", "faces", "face"),
    [
        ("0", 10, 10),
        ("00", 100, 100),
        ("0", 6, None),
        ("７", 10, 7),
        ("11", 10, None),
        ("-1", 6, None),
    ],
)
def test_a_typed_face(words, faces, face):
    assert typed_face(words, faces) == face


@pytest.mark.parametrize("level", LEVELS)
def test_talk_is_in_the_log_outlasts_a_rewind_and_is_replayed(window, level):
    hands = window()
    scene = open_table(hands, level)
    play(hands, scene, 2)
    hands.press("y")
    for words in ("hello", "3D1+2", "S1D1+40"):
        hands.type(words)
        hands.press("return")
    hands.press("return")
    hello, roll = log_of(scene)[-2:]
    assert hands.scene is scene and hello == "hello" and roll.endswith("5")
    clicks(hands, "table", "narrate")
    hands.type("Rain")
    clicks(hands, "send", "done")
    assert scene.talk.line.text == "Rain"
    clicks(hands, "table", "rewind", "option-0", "go")
    assert "hello" in log_of(scene)
    hands.app.links.replay(hands.app, scene.role.game.autosaver.replay())
    hands.press("end")
    hands.frame(5)
    assert {"hello", "Rain"} <= set(log_of(hands.scene))


@pytest.mark.parametrize("level", LEVELS)
def test_a_ping_sounds_and_fades_and_one_off_the_board_is_dropped(window, level):
    hands = window()
    scene = open_table(hands, level)
    with patch.object(hands.app.audio, "play") as sound:
        hands.press("v", "right", "return")
        scene.say(Ping("9999,9999"))
    hands.frame(draw=True)
    assert (
        len(scene.chat.pings) == [each.args for each in sound.call_args_list].count(("ping",)) == 1
    )
    hands.frame(3)
    assert not scene.chat.pings


def any_correction(draw, scene):
    hand = hand_for(scene.battle)
    unit = draw.choice(list(hand.units))

    def value(it):
        return draw.choice([*(it.options or (it.low, it.high, draw.randint(it.low, it.high)))])

    setting = draw.choice(hand.units[unit].settings)[0]
    return draw.choice(
        [
            *[Correct(GmSet(unit, setting.key, value(setting)))] * 4,
            Correct(GmRemoved(unit)),
            Correct(GmFired(draw.choice([*hand.triggers] or [""]))),
            Correct(GmEnded("draw")),
            *[AddUnit(draw.choice(hand.stock).id, draw.choice(hand.sides), value(hand.place))] * 2,
            Rewind(draw.randrange(len(scene.entries))),
        ]
    )


@pytest.mark.sweep(short=1)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("ruleset", ["cast", "avandner"])
def test_the_screen_and_the_replay_follow_any_corrections(window, ruleset, seed):
    hands, draw = window(), random.Random(seed)
    scene = open_table(hands, any_level(draw, ruleset), seed, real_dice=seed % 3 == 2)
    for _step in range(40):
        if scene.die_wanted and isinstance(hands.scene, DieQuestion):
            hands.click_on("roll")
        elif scene.battle.outcome:
            while hands.scene is not scene:
                hands.app.pop()
            scene.send(Rewind(draw.randrange(max(1, len(scene.entries) - 1))))
        elif scene.deciding and draw.random() < 0.6:
            scene.act(draw.choice(scene.battle.legal_actions()))
        else:
            scene.send(any_correction(draw, scene))
        hands.frame(0.3, draw=True)
        scene.settle_now()
        hands.frame()
        assert not scene.settled or scene.shown.state == scene.battle.state
    with patch("game.bots.chances.Chances.poll"):
        hands.app.links.replay(hands.app, scene.role.game.autosaver.replay())
        playback = hands.scene.role.playback
        for step in [*range(playback.last + 1), *draw.choices(range(playback.last + 1), k=5)]:
            playback.scrub(step)
            hands.frame()
            playback.step_on()
            hands.frame(0.3, draw=True)


def test_a_table_that_is_left_before_the_openings_die_asks_for_it_again(window):
    hands = window()
    open_table(hands, "duel", real_dice=True)
    clicks(hands, "later", "back", "suspend", "continue")
    until(hands, lambda: isinstance(hands.scene, DieQuestion))
    hands.click_on("face-1")
    scene = hands.wait()
    assert scene.latest.gm and scene.entries[0].events[0] == DiceTyped((1,), (0,))
