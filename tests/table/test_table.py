"""The table decides who may choose, and what each viewer is told."""

import random

import pytest
from msgspec.structs import replace

import game
from game.bots import new_bot
from game.engine.dice import Die
from game.engine.errors import IllegalAction
from game.table.connection import AskBot, Choose, Look, NeedDice, Roll, Undo
from game.table.local_connection import LocalConnection
from game.table.replay_check import ReplayCheck
from game.table.seats import PERSON, Seat
from game.table.sortie import Sortie
from game.table.table import Table


def send(table, seat, revision, command):
    """Returns the update that the seat is sent once its command has been carried out."""
    table.obey(seat, revision, command)
    return table.update_for("player", [table.seats[seat]], revision)


def fortress(real_dice=False):
    """Aurora and Sakuya each have a seat, and the first turn is Aurora's."""
    seats = [
        Seat(who, "player", frozenset([who]), PERSON, real_dice and who == "aurora")
        for who in ("aurora", "sakuya")
    ]
    table = Table(game.record_battle(game.load_level("fortress"), 1), seats)
    for seat, text in (
        ("aurora", "aurora place 2 in"),
        ("sakuya", "sakuya place 2 out"),
        ("sakuya", "order aurora, sakuya"),
    ):
        table.obey(seat, table.revision, Choose((text,)))
    return table


def test_a_stale_repeated_foreign_or_illegal_command_changes_nothing():
    table = fortress()
    boost, revision = Choose(("aurora boost 3 in",)), table.revision
    for seat, answers, command in (
        ("aurora", revision - 1, boost),
        ("sakuya", revision, boost),
        ("sakuya", revision, AskBot()),
        ("nobody", revision, boost),
        ("aurora", revision, Choose(("aurora boost 9 out",))),
        ("aurora", revision, Choose(())),
        ("aurora", revision, Roll(3)),
        ("aurora", revision, Undo()),
    ):
        with pytest.raises(IllegalAction):
            table.obey(seat, answers, command)
    assert (table.revision, len(table.record.choices)) == (revision, 3)
    update = send(table, "aurora", revision, boost)
    assert [each.action for each in update.entries] == ["aurora boost 3 in"]
    with pytest.raises(IllegalAction):
        table.obey("aurora", revision, boost)


def test_undo_takes_back_only_ones_own_choice():
    table = fortress()
    seen = send(table, "aurora", table.revision, Choose(("aurora boost 3 in",))).revision
    with pytest.raises(IllegalAction):
        table.obey("sakuya", seen, Undo())
    update = send(table, "aurora", seen, Undo())
    assert (update.kept, update.entries) == (4, [])
    assert update.view.state.characters["aurora"].cell == "2 in"


def test_real_dice_are_asked_for_one_by_one_and_kept_by_the_replay(tmp_path):
    table = fortress(real_dice=True)
    weapon = table.battle.level.party[0].weapons[0]
    answer = send(table, "aurora", table.revision, Choose((f"aurora attack {weapon.id}",)))
    with pytest.raises(IllegalAction):
        table.obey("aurora", table.revision, Roll(11))
    with pytest.raises(IllegalAction):
        table.obey("sakuya", table.revision, Roll(1))
    asked = 0
    while answer.need_dice:
        assert answer.need_dice == NeedDice("aurora", Die(10, "attack check", "aurora"))
        assert len(table.record.choices) == 3
        answer, asked = send(table, "aurora", table.revision, Roll(1)), asked + 1
    typed, _attacked, checked = answer.entries[0].events[:3]
    assert typed.typed == tuple(range(asked))
    # A12: a 1 is two hits.
    assert (checked.dice, checked.hits) == ((1,) * asked, 2 * asked)
    assert not answer.can_undo
    game.save_replay(table.record, tmp_path / "typed.msgpack")
    assert ReplayCheck(game.load_replay(tmp_path / "typed.msgpack")).difference is None


def play(connection, choose):
    """Yields every update of a whole battle."""
    while True:
        for update in connection.poll():
            yield update
            if update.view.outcome:
                return
            if update.yours:
                connection.send(choose(update))


def test_two_tables_in_one_process_do_not_disturb_each_other():
    def battle(name, seed):
        table = Sortie(game.load_level(name), seed=seed).open_table()
        updates = play(LocalConnection(table), lambda _update: AskBot())
        return (entry for update in updates for entry in update.entries)

    games = [("duel", 1), ("duel", 2), ("fortress", 1)]
    running, logs, draw = [battle(*each) for each in games], [[], [], []], random.Random(0)
    for _turn in range(3000):
        n = draw.randrange(3)
        logs[n] += filter(None, [next(running[n], None)])
    assert logs == [list(battle(*each)) for each in games]


def with_secret():
    level = game.load_level("water-convoy")
    units = tuple(
        replace(each, id=f"ambush{n}", name="Ambusher") if each.arrives else each
        for n, each in enumerate(level.units)
    )
    return replace(level, units=units, prize=None)


@pytest.mark.parametrize("enemy", ["greedy", PERSON])
def test_nothing_given_to_the_players_tells_of_a_hidden_unit_or_the_dice(enemy):
    table = Sortie(with_secret(), {"player": PERSON, "enemy": enemy}, 1).open_table()
    searched = 0
    for update in play(LocalConnection(table), lambda _update: AskBot()):
        hidden = [who for who, unit in table.battle.state.units.items() if unit.status == "waiting"]
        everything = " ".join(reachable(update))
        assert not any(who in everything for who in hidden)
        assert update.view.dice.state == 0
        searched += bool(hidden)
    assert searched > 10
    assert "Ambusher" in everything


def reachable(value, seen=None):
    """The text of everything that can be reached from `value` through attributes and items."""
    seen = set() if seen is None else seen
    if id(value) in seen or callable(value):
        return []
    seen.add(id(value))
    if isinstance(value, str):
        return [value]
    parts = [*getattr(value, "__dict__", {}).values()]
    parts += [getattr(value, name) for name in getattr(value, "__struct_fields__", ())]
    if isinstance(value, dict):
        parts += [*value, *value.values()]
    elif isinstance(value, list | tuple | set | frozenset):
        parts += value
    return [text for part in parts for text in reachable(part, seen)]


@pytest.mark.parametrize(("enemy", "may_look"), [(PERSON, True), ("greedy", False)])
def test_the_gm_may_look_until_the_move_passes(enemy, may_look):
    table = Sortie(with_secret(), {"player": PERSON, "enemy": enemy}, 1).open_table()
    connection = LocalConnection(table)
    (first,) = connection.poll()
    connection.send(Look(True))
    (update,) = connection.poll()
    assert (len(update.view.level.units) > len(first.view.level.units)) == may_look
    side = update.view.seat
    while update.view.seat == side:
        if update.yours:
            connection.send(AskBot())
        (update,) = connection.poll()
    assert update.view.level == first.view.level


def test_a_bot_plays_its_own_units_and_leaves_the_sides_choice_to_a_person():
    record = game.record_battle(game.load_level("squad"), 1)
    mine, *allies = record.battle.units_of("player")
    seats = [
        Seat("me", "player", frozenset([mine]), PERSON),
        Seat("allies", "player", frozenset(allies), "greedy"),
        Seat("enemy", "enemy", frozenset(record.battle.units_of("enemy")), "random"),
    ]
    table, bot, asked = Table(record, seats), new_bot("greedy", "cast", 1), set()

    def choose(update):
        asked.add(update.view.pending.unit)
        return Choose((str(bot.choose(update.view)),))

    for update in play(LocalConnection(table), choose):
        if update.view.round == 3:
            break
    assert asked == {"", mine}
