"""The dial's marks and labels, the sheets, the standing orders and the moments."""

import pytest
from msgspec.structs import replace

from game import load_level
from game.bots import new_bot
from game.client.avandner import animation, looks, orders
from game.client.avandner.sheets import Sheets
from game.client.replay.watching import watch
from game.client.ui.dialog import Confirm
from game.engine.dice import ScriptedDice
from game.rulesets.avandner import places
from game.rulesets.avandner.actions import Attack, Thrust
from game.table.replays import replay_of
from tests.avandner.drill import Drill, area, character, doctrine, drill, effect, target
from tests.client.avandner.players import by_mouse, on_screen


def placed(hands, level, *cells):
    scene = hands.open_battle(level)
    for cell in cells:
        hands.click(on_screen(scene, cell))
        hands.wait()
    return scene


@pytest.mark.parametrize("name", ["maelstrom", "fortress"])
def test_the_board_shows_the_engines_grades_and_the_bots_answers(window, name):
    hands, bot, stops = window(), new_bot("greedy", "avandner", 0), set()
    scene = hands.open_battle(name, 2)
    while scene.battle.outcome is None:
        outlooks, choice = places.survey(scene.battle).outlooks, bot.choose(scene.battle)
        marks = scene.control("board").marks
        assert marks.grades == {cell: each.grade for cell, each in outlooks.items()}
        if isinstance(choice, Attack):
            assert scene.decision.attack() == choice
        elif scene.prompt():
            hands.press("return")
            assert str(choice) in [s for each in scene.entries[-3:] for s in [str(each.action)]]
        stops.add(type(choice))
        if scene.deciding:
            scene.act(choice)
        hands.wait(step=60)
    assert {Attack, Thrust} <= stops


def test_a_cost_is_a_number_only_under_the_pointer(window):
    hands = window()
    scene = placed(hands, drill(), "3 in")
    assert scene.control("board").marks.cost == ""
    hands.point(on_screen(scene, "5 in"))
    assert scene.control("board").marks.cost == "2 energy"


def test_ending_a_turn_with_an_attack_left_asks_first(window):
    hands = window()
    scene = placed(hands, drill(), "3 in")
    hands.press("space", "space")
    assert isinstance(hands.scene, Confirm) and scene.battle.round == 1
    hands.press("escape", "f")
    hands.wait()
    hands.press("space")
    assert hands.wait().battle.round == 2


@pytest.mark.parametrize(
    ("order", "answers"),
    [
        ("matters", ["keep", None, None]),
        ("decisive", ["keep", "keep", "spend"]),
        ("never", ["keep", "keep", "keep"]),
    ],
)
def test_the_orders_for_microspheres(order, answers):
    level = drill(party=[character("a", microspheres=1)], triggers=[doctrine("x", sphere=100)])
    for sphere, answer in zip((200, 125, 25), answers, strict=True):
        battle = Drill(level, {"sphere": sphere}, a="3 in").play("a attack gun", dice=[2, 2]).battle
        given = orders.standing_answer(battle, order)
        assert (given and str(given)) == (answer and f"a {answer} microsphere")


def test_the_orders_for_the_jig_thrust():
    def answer(attack, order):
        battle = Drill(drill(attack), a="3 in").play("a end turn").battle
        return str(orders.standing_answer(battle, order))

    deadly = area("3", multiplier=100)
    assert [answer(deadly, order) for order in ("matters", "lethal")] == ["None", "None"]
    assert answer(deadly, "never") == answer(area("1-12"), "matters") == "a hold"
    assert answer(area("3", multiplier=45), "lethal").startswith("a thrust")


def test_the_action_order_is_asked_only_when_another_is_safer():
    level = drill(area("3", multiplier=100), party="ab")
    assert (
        str(orders.standing_answer(Drill(level, a="3 in", b="6 in").battle, "matters"))
        == "order a, b"
    )
    exposed = Drill(level, a="6 in", b="3 in").battle
    assert orders.standing_answer(exposed, "matters") is None
    assert str(orders.standing_answer(exposed, "never")) == "order a, b"


@pytest.mark.parametrize("in_replay", [False, True])
def test_every_sheet_opens_by_mouse_and_by_keys(window, in_replay):
    hands, level = window(), load_level("eclipse")
    scene = placed(hands, level, "3 in")
    if in_replay:
        watch(hands.app, replay_of(scene.role.game.table.record, {}))
    for opening in (hands.click_on, hands.choose):
        for each in level.party:
            opening(f"character-{each.id}")
            assert {weapon.label for weapon in each.weapons} <= set(hands.words())
            hands.press("escape")
        opening("boss")
        words = " ".join(hands.words())
        assert all(each.label in words for each in level.enemy.doctrines().values())
        hands.press("escape")
    hands.press("i")
    assert isinstance(hands.scene, Sheets)


def test_kills_triggers_and_phases_have_their_moments(window, monkeypatch):
    hands, shown, banner, closest = window(), [], animation.banner, 0

    def noting(effects, title, colour, detail, *more):
        shown.append((title, detail))
        return banner(effects, title, colour, detail, *more)

    monkeypatch.setattr(animation, "banner", noting)
    effects = effect("set-sphere", sphere=5), effect("switch-loop", loop="rage")
    rage = {"id": "rage", "doctrines": [doctrine("end", target("all", multiplier=100))]}
    level = drill(
        sphere=10,
        loops=[rage],
        triggers=[doctrine("again", *effects, sphere=0)],
        party=[character("a", {"speed": 0, "thrust": 0})],
    )
    hands.app.autosaving = False
    scene = placed(hands, level, "3 out")
    scene.role.game.table.battle.dice = ScriptedDice([2] * 3)
    by_mouse(hands, Attack("a", ()))
    while hands.scene is scene:
        hands.frame(0.15, draw=True)
        closest = max(closest, scene.shown.close_up.closeness)
    assert [(title.lower(), detail) for title, detail in shown] == [
        ("boss", "Destroyed"),
        ("again", "Trigger doctrine"),
        ("boss", "It rises again"),
        ("rage", "The enemy changes its doctrines"),
        ("a", "Destroyed"),
    ]
    assert closest == 1


def test_a_character_without_art_of_its_own_goes_by_its_frame():
    aurora = load_level("fortress").party[0]
    other = replace(aurora, id="newcomer")
    assert (looks.machine_of(aurora), looks.portrait_of(aurora, 1)) == (
        "frames/aurora",
        "portraits/aurora",
    )
    assert (looks.machine_of(other), looks.portrait_of(other, 1)) == (
        "frames/light",
        "portraits/pilot-2",
    )


def test_the_keys_do_not_start_on_a_lethal_cell_at_placement(window):
    hands = window()
    scene = hands.open_battle("lighthouse")
    hands.press("right")
    for _character in range(2):
        assert scene.stop == "place"
        assert (
            scene.decision.survey.outlooks[scene.decision.pointed_cell()].grade.danger != "lethal"
        )
        hands.press("return")
        hands.wait()
