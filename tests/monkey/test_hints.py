"""Hints and the hard bot at every kind of stop, and hints that name every kind of action."""

from functools import cache
from unittest.mock import patch

import pytest

import game
from game.bots.greedy import TACTICS
from game.client.screens import begin_battle
from game.table.connection import PassSeat
from game.table.record import History, Record
from game.table.sortie import Resumed, Sortie
from tests.avandner import drill as ring
from tests.cast import drill as lane
from tests.client.conftest import window  # noqa: F401
from tests.client.inspection import faults
from tests.client.table_tour import open_table
from tests.monkey import thinking
from tests.monkey.thinking import ACTIONS, STOPS, Met

LEVELS = {
    "cast": lane.drill(
        lane.cast("a", 5, lane.MACHINE_GUN, right_back=lane.ROCKET, linked=lane.LINKED),
        lane.cast("b", 6, left_back=lane.MISSILE, linked=lane.LINKED),
        lane.sov("x", 9, lane.RIFLE, rank="veteran"),
        lane.cast("y", 10, linked=lane.LINKED),
    ),
    "avandner": ring.drill(
        ring.target("all"), party=[ring.character(who, microspheres=3) for who in "ab"]
    ),
}


def variety(action):
    flags = ("alone", "fire", "spend")
    return type(action).__name__, *(getattr(action, flag, None) for flag in flags)


class Whimsical(game.Bot):
    """Takes each kind of action as often as the next, however many there are of it."""

    def decide(self, view):
        kinds = {}
        for action in view.legal_actions():
            kinds.setdefault(variety(action), []).append(action)
        actions = list(kinds.values())[self.dice.roll(len(kinds)) - 1]
        return actions[self.dice.roll(len(actions)) - 1]


@cache
def stops(ruleset):
    """Every stop of a few battles, with the action that was taken there."""
    found = []
    for seed in range(6):
        battle, bot = game.start_battle(LEVELS[ruleset], seed), Whimsical(seed)
        while battle.outcome is None and battle.round < 8:
            found.append((battle.clone(), bot.choose(battle)))
            battle.apply(found[-1][1])
    return found


@pytest.fixture
def hands(request, monkeypatch):
    # How well it thinks is not in question here.
    for tactics in TACTICS.values():
        monkeypatch.setattr(tactics, "budget", lambda _view: 1)
    with thinking.in_this_process():
        hands = request.getfixturevalue("window")()
        thinking.ask_at_every_stop(hands)
        yield hands


def resume(hands, battle, seat="person"):
    seats = {"player": "person", "enemy": "person", battle.seat: seat}
    record = Record(battle.clone(), 1, History((), (), battle.clone()))
    begin_battle(hands.app, Sortie(battle.level, seats, 1, trial=True, resumed=Resumed(record, {})))
    return hands.wait() if seat == "person" else hands.scene


def advise(hands, battle, *texts):
    """Returns the actions of the hint that comes of a bot's making those choices."""
    resume(hands, battle)
    return advise_here(hands, *texts)


def advise_here(hands, *texts):
    scene, ahead, actions = hands.scene, hands.scene.battle.clone(), []
    for text in texts:
        actions.append(ahead.parse_action(text))
        ahead.apply(actions[-1])
    with patch.object(scene.role.adviser, "advice", return_value=actions):
        thinking.ask_for_hint(hands)
    return [str(each) for each in scene.role.hint.actions]


@pytest.mark.parametrize("ruleset", STOPS)
def test_the_hard_bot_hints_and_plays_at_every_kind_of_stop(hands, ruleset):
    by_kind = {battle.step.kind: battle for battle, _action in reversed(stops(ruleset))}
    assert set(by_kind) == set(STOPS[ruleset])
    for kind, battle in by_kind.items():
        scene = resume(hands, battle)
        assert Met("hint at", ruleset, kind) in thinking.ask_for_hint(hands)
        hands.frame(draw=True)
        assert faults(hands) == []
        thinking.follow_hint(hands)
        hands.app.close(scene)
        scene = resume(hands, battle, "search")
        assert thinking.let_bots_play(hands, 1) == [Met("hard bot at", ruleset, kind)]
        hands.app.close(scene)


@pytest.mark.parametrize("ruleset", STOPS)
def test_a_hint_can_name_every_kind_of_action_in_words_of_its_own(hands, ruleset):
    by_kind = {variety(action): (battle, action) for battle, action in reversed(stops(ruleset))}
    assert {name for name, *_flags in by_kind} == ACTIONS[ruleset]
    plain_endings = []
    for battle, action in by_kind.values():
        assert advise(hands, battle, str(action)) == [str(action)]
        scene = hands.scene
        assert ("alone" in scene.role.hint.steps[0]) == getattr(action, "alone", False)
        if scene.role.hint.steps[0].startswith("End "):
            plain_endings.append(type(action).__name__)
        thinking.follow_hint(hands)
    assert plain_endings in (["EndAction"], ["EndTurn"])


def first_round(level):
    battles = (game.start_battle(level, seed) for seed in range(20))
    return next(each for each in battles if each.seat == "player")


def test_a_hint_at_the_choice_of_unit_goes_on_to_that_units_move_and_attack(hands):
    plan = ["select b", "b boost 4", "b attack x with right-hand"]
    assert advise(hands, first_round(LEVELS["cast"]), *plan, "a walk 4") == plan
    assert hands.scene.role.hint.steps[:2] == ["b", "Boost to cell 4, altitude 0"]


def test_a_hint_stops_where_the_battle_ends_the_units_action_for_it(hands):
    level = lane.drill(lane.sov("a", 1), lane.sov("b", 2), lane.sov("x", 20))
    plan = ["select a", "a walk 3"]
    assert advise(hands, first_round(level), *plan, "b walk 5") == plan


def test_a_hint_names_the_place_that_a_unit_drops_to(hands):
    level = lane.drill(lane.cast("a", 5, altitude=3), lane.sov("x", 20))
    advise(hands, first_round(level), "a boost 8", "a end action")
    assert hands.scene.role.hint.steps == ["Boost to cell 8, altitude 1", "End action"]


def test_a_hint_stops_at_a_boost_that_ends_the_turn(hands):
    level = ring.drill(
        ring.area("12"), party=[ring.character(w, weapons=[ring.BLADE]) for w in "ab"]
    )
    battle = game.start_battle(level, 1)
    for text in ("a place 3 out", "b place 6 out", "order a, b"):
        battle.apply(battle.parse_action(text))
    assert advise(hands, battle, "a boost 4 out", "b boost 5 out") == ["a boost 4 out"]


def test_a_hint_that_is_followed_with_real_dice_waits_for_them(hands):
    level = ring.drill(ring.area("12"))
    scene = open_table(hands, level, real_dice=True)
    scene.act(scene.battle.parse_action("a place 3 out"))
    hands.wait()
    advise_here(hands, "a boost 3 in", "a attack lance")
    thinking.follow_hint(hands)
    table = scene.role.game.table
    assert (table.record.choices[-1].action, table.held.action) == (
        "a boost 3 in",
        "a attack lance",
    )


def test_a_hint_only_selects_a_unit_that_a_bot_plays(hands):
    level = LEVELS["cast"]
    seed = next(each for each in range(20) if game.start_battle(level, each).seat == "player")
    scene = open_table(hands, level, seed)
    scene.send(PassSeat("player-2", "greedy"))
    hands.wait()
    assert advise_here(hands, "select b", "b boost 4", "b attack x with right-hand") == ["select b"]
    thinking.follow_hint(hands)
