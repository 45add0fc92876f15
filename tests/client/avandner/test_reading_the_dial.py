"""What a newcomer must be able to read from the battle screen."""

import pytest

from game.client.avandner import orders, signs
from game.client.ui.dialog import Confirm
from game.engine.dice import ScriptedDice
from game.rulesets.avandner.actions import Attack, Boost, EndTurn, Order
from game.rulesets.avandner.rehearsal import fate
from tests.avandner.drill import Drill, area, character, doctrine, drill, effect, escort, target
from tests.client.avandner.players import on_screen
from tests.client.avandner.test_avandner_board import placed
from tests.client.avandner.test_set_pieces_on_screen import last_attack
from tests.client.inspection import faults

WHIRL, PUSH = effect("rotate", cells=2), effect("push-out")


def marks(scene):
    return scene.control("board").marks


def test_a_move_keeps_the_target_that_was_shown(window):
    hands = window()
    short = character("a")
    short["weapons"] = short["weapons"][1:2]
    level = drill(party=[short], escorts=[escort("e", "6 in", target("all", shots=4), sphere=5)])
    scene = placed(hands, level, "3 in")
    assert "Target: Boss" in hands.words()
    scene.act(Boost("a", "5 in"))
    hands.wait()
    assert orders.bots_attack(scene.battle).foe == "e"
    assert "Target: Boss" in hands.words()
    hands.press("f")
    assert last_attack(scene) == "a attack lance"


def test_a_shot_that_is_far_too_big_for_a_part_says_so(window):
    hands = window()
    placed(hands, drill(parts=[{"id": "jaws", "sphere": 2}]), "3 in").decision.aim("jaws")
    assert "Mostly wasted: it has only 2 left" in hands.words()


@pytest.mark.parametrize(
    ("effects", "hatched"),
    [((target("highest"), area("centre")), {"centre"}), ((WHIRL, area("5 in")), {"5 in"})],
)
def test_the_hatch_is_where_the_strike_lands(window, effects, hatched):
    hands = window()
    hands.app.settings.orders = {"order": "ask"}
    scene = placed(hands, drill(*effects, party="ab"), "3 in", "8 in")
    assert (scene.stop, marks(scene).danger) == ("order", hatched)
    assert "Strike lands" in hands.words()
    scene.act(Order(("a", "b")))
    assert marks(hands.wait()).displaced == (WHIRL in effects)


@pytest.mark.parametrize(
    ("effects", "verdict"),
    [
        ((WHIRL, area("3")), "Lands safe"),
        ((WHIRL, area("5")), "Hit on landing"),
        ((WHIRL, area("5 in"), PUSH), "Hit on the way"),
        ((area("3 in"), PUSH), "Moved here afterwards"),
    ],
)
def test_an_arrowhead_says_where_the_hit_comes(effects, verdict):
    assert signs.landing_verdict(fate(Drill(drill(*effects), a="3 in").battle, "a"))[0] == verdict


def test_a_declared_target_attack_has_a_reticle_and_no_hatch(window):
    hands = window()
    scene = placed(hands, drill(target("all")), "3 in")
    scene.act(EndTurn("a"))
    found = marks(hands.wait())
    assert (scene.stop, found.targets, found.danger) == ("thrust", ("a",), set())


def test_the_movers_arrowhead_follows_the_pointer(window):
    hands = window()
    scene = placed(hands, drill(WHIRL, area("5")), "3 in")
    hands.point(on_screen(scene, "4 in"))
    start, coming = marks(scene).arrows(scene.shown)["a"]
    assert (start, coming.carried[-1].cell, coming.damage) == ("4 in", "6 in", None)


@pytest.mark.parametrize("parts", [0, 2, 4])
def test_all_that_comes_before_the_next_turn_is_listed_and_drawn(window, parts):
    fire = effect("lay-hazard", area="9 in", damage=5)
    mains = [doctrine("one"), doctrine("two", area("5 in")), doctrine("three", fire)]
    mains += [doctrine("four"), doctrine("five", area("6"))]
    hands, limbs = window(), [{"id": f"limb-{n}", "sphere": 9} for n in range(parts)]
    scene = hands.open_battle(drill(mains=mains, party="abcd", parts=limbs))
    hands.point(on_screen(scene, "5 in"))
    words = " ".join(hands.words())
    assert [each["id"] in words for each in mains] == [True, True, True, True, False]
    assert (marks(scene).later, marks(scene).coming_hazards) == ({"5 in"}, {"9 in"})
    assert "Then hit by two before your next turn" in words
    assert not faults(hands)


def test_a_drawn_hit_shows_its_size_and_its_chance():
    level = drill(target("random", shots=4), party="abc")
    battle = Drill(level, a="1 in", b="1 in", c="1 in").play("order a, b, c").battle
    assert signs.damage_words(fate(battle, "a")) == "-28 (33%)"


def test_the_usual_order_asks_about_a_microsphere_before_it_may_be_lost():
    level = drill(target("all", multiplier=60), party=[character("a", microspheres=2)])
    battle = Drill(level, a="3 in").play("a end turn", "a hold", dice=[2]).battle
    assert orders.standing_answer(battle, "matters") is None


def test_the_last_energy_is_warned_of_and_the_log_says_why_there_was_no_dodge(window):
    hands = window()
    hands.app.autosaving = False
    scene = placed(hands, drill(area("3"), party=[character("a", {"energy": 2})]), "3 in")
    hands.click_on("weapon-gun")
    assert "Leaves no energy to dodge with" not in hands.words()
    hands.point(on_screen(scene, "5 in"))
    assert "Leaves no energy to dodge with" in hands.words()
    scene.role.game.table.battle.dice = ScriptedDice([9, 9])
    scene.act(Attack("a", ("lance",)))
    hands.wait()
    assert "a cannot Jig Thrust: no energy is left" in map(scene.describe, scene.seen)


def test_holding_by_choice_is_logged_as_that(window):
    hands = window()
    scene = placed(hands, drill(area("1-12")), "3 in")
    scene.act(EndTurn("a"))
    hands.wait()
    assert "a holds position" in map(scene.describe, scene.seen)


def test_an_order_that_is_not_asked_says_why_for_one_turn(window):
    hands = window()
    scene = placed(hands, drill(party="ab"), "3 in", "6 in")
    assert "as no other is safer" in " ".join(hands.words())
    scene.act(EndTurn("a"))
    hands.wait()
    assert "as no other is safer" not in " ".join(hands.words())


def test_the_strip_follows_the_order_being_set_which_names_its_dangers(window):
    hands = window()
    scene = placed(hands, drill(area("3", multiplier=100), party="ab"), "6 in", "3 in")

    def strip():
        return [each for each in hands.words() if each in ("a", "b")][:2]

    assert (scene.decision.order, strip()) == (("b", "a"), ["b", "a"])
    assert not scene.control("first-b").detail
    hands.click_on("first-a")
    assert strip() == ["a", "b"]
    assert scene.control("first-b").detail == "Hit before its turn: main"


def test_ending_a_turn_on_a_lethal_cell_gives_the_chance(window):
    hands = window()
    scene = placed(hands, drill(area("3", multiplier=100)), "3 in")
    scene.act(Attack("a", ("gun",)))
    hands.wait()
    hands.press("space")
    assert isinstance(hands.scene, Confirm)
    assert "a has a 60% chance to be destroyed.\na can still move" in " ".join(hands.words())


def test_a_passing_line_hides_none_of_the_newest_log(window):
    hands = window()
    scene = placed(hands, drill(mains=[doctrine("hum", description="It hums.")]), "3 in")
    scene.act(EndTurn("a"))
    hands.app.settings.speed = "instant"
    hands.wait(step=0.01)
    box, log = scene.root.box.rect, scene.control("log")
    rows = [(log.rect.left + 12, y) for y in range(log.rect.top, log.rect.bottom)]
    assert not any(log.words_at(each) for each in rows if box.collidepoint(each))
    assert scene.describe(scene.seen[-1]) in map(log.words_at, rows)


def test_a_tooltip_covers_no_button_of_its_row(window, monkeypatch):
    hands, tips = window(), []
    scene = placed(hands, drill(), "3 in")
    place = scene.place_tooltip
    monkeypatch.setattr(scene, "place_tooltip", lambda *it: (place(*it), tips.append(it[0])))
    scene.act(Attack("a", ("gun",)))
    hands.wait()
    hands.point(scene.control("fire").rect.center)
    hands.frame(1, draw=True)
    assert tips[-1].rect.collidelist([scene.control(key).rect for key in ("undo", "end")]) < 0
