import pytest

import game
from game.engine.events import Modifier
from game.table.record import Record
from tests.cast.drill import Drill, cast, drill, sov
from tests.generic.checks import random_match, snapshot


@pytest.fixture
def record():
    return game.record_battle(game.load_level("fortress"), seed=1)


def play(record, *choices, **how):
    for text in choices:
        record.apply(record.battle.parse_action(text), **how)


@pytest.mark.parametrize("text", ["Aurora  PLACE 2 in", "aurora place 2in", "aurora place ２ ｉｎ"])
def test_case_width_and_spacing_of_an_action_are_free(record, text):
    assert str(record.battle.parse_action(text)) == "aurora place 2 in"


def test_an_illegal_action_lists_the_choices(record):
    with pytest.raises(game.IllegalAction, match=r"not legal now.*aurora place 12 out"):
        record.battle.parse_action("aurora place centre")


def test_text_in_place_of_an_action_points_to_the_parser(record):
    with pytest.raises(game.IllegalAction, match="parse_action"):
        record.battle.apply("aurora place 2 in")


def test_nothing_is_legal_after_the_end(record):
    over = random_match(record.battle.level, 1).battle
    with pytest.raises(game.IllegalAction, match="the battle is over"):
        over.apply(record.battle.legal_actions()[0])


def test_the_list_of_actions_is_the_callers_own(record):
    record.battle.legal_actions().clear()
    assert len(record.battle.legal_actions()) == 24


def test_an_event_has_a_text_form_with_its_modifiers(record):
    play(record, "aurora place 2 in", "sakuya place 2 in", "order aurora, sakuya")
    play(record, "aurora attack pulse-rifle + rail-lance")
    attacked, checked, _second = record.choices[-1].events
    assert str(attacked).startswith('attacked who="aurora" weapons=["pulse-rifle","rail-lance"]')
    assert checked.modifiers == (Modifier("double-trigger", "target", -2),)


def test_undo_restores_the_stop_and_passes_over_automatic_choices(record):
    play(record, "aurora place 2 in")
    before = snapshot(record.battle), list(record.events())
    play(record, "sakuya place 2 in")
    play(record, "order aurora, sakuya", automatic=True)
    record.undo()
    assert (snapshot(record.battle), list(record.events())) == before
    record.undo()
    assert (record.can_undo, record.choices) == (False, [])


@pytest.mark.parametrize(("arrives", "can_undo"), [(1, False), (2, True)])
def test_undo_stops_where_a_reinforcement_is_revealed(arrives, can_undo):
    # The enemy has nothing to choose, so no die is rolled and the seat stays the same.
    enemy = sov("y", 20, hull={"move": 0}, arrives=arrives)
    level = drill(cast("a", 1), sov("x", 20), enemy)
    table = Drill(level, x={"hull": 0, "status": "destroyed"})
    record = Record(table.battle, 1)
    play(record, "a end action")
    assert (record.battle.seat, record.battle.round) == ("player", 2)
    assert record.can_undo == can_undo


def test_undo_stops_at_a_roll(record):
    play(record, "aurora place 2 in", "sakuya place 2 in", "order aurora, sakuya")
    assert record.can_undo
    play(record, "aurora attack pulse-rifle")
    assert not record.can_undo
