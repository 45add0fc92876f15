"""A GM, several seats, real dice and talk, in one window with no network."""

import random

import pytest
from msgspec.structs import replace

import game
from game.engine.corrections import DiceTyped, GmEnded, GmFired, GmRemoved, GmSet
from game.table.autosaver import Autosaver
from game.table.connection import (
    AddUnit,
    AskBot,
    Choose,
    Correct,
    GiveUnit,
    Look,
    PassSeat,
    Rewind,
    Roll,
    Undo,
    UseRealDice,
)
from game.table.entries import before_opening
from game.table.folders import saves_folder
from game.table.gm_hand import hand_for
from game.table.local_connection import LocalConnection
from game.table.replay_check import ReplayCheck
from game.table.replays import replay_of
from game.table.saves import Save, read_save, saved_table, write_save
from game.table.seats import PERSON, seat_for_each_pilot
from game.table.sortie import Sortie, resuming
from game.table.talk import Narrate, Ping, Say
from tests.table.test_table import reachable, with_secret


class Window:
    """Holds what a screen would: the last update, and the log as it has been sent."""

    def __init__(self, level="fortress", gm=True, real_dice=(), sortie=None):
        if sortie is None:
            level = game.load_level(level) if isinstance(level, str) else level
            seats = seat_for_each_pilot(before_opening(level, 1), PERSON if gm else "greedy")
            seats = [each._replace(real_dice=each.id in real_dice) for each in seats]
            sortie = Sortie(level, seed=1, seating=seats, gm=gm)
        self.sortie, self.table, self.log = sortie, sortie.open_table(), []
        self.connection = LocalConnection(self.table)
        self.poll()

    def poll(self):
        for update in self.connection.poll():
            self.update = update
            self.log[self.update.kept :] = self.update.entries

    def send(self, *commands):
        """Returns why the last one was refused, if it was."""
        for command in commands:
            self.connection.send(Choose((command,)) if isinstance(command, str) else command)
            self.poll()
        return self.update.notice

    @property
    def state(self):
        return self.update.view.state

    def words(self):
        return [self.update.view.describe(event) for each in self.log for event in each.events]

    def verifies(self):
        return ReplayCheck(replay_of(self.table.record, {})).difference is None


OPENING = ("aurora place 2 in", "sakuya place 2 out", "order aurora, sakuya")


def fortress(**options):
    window = Window(**options)
    assert not window.send(*OPENING)
    return window


def test_a_correction_is_logged_and_undo_does_not_reach_it():
    window = fortress()
    assert not window.send("aurora boost 3 in", Correct(GmSet("aurora", "sphere", 7)))
    assert window.words()[-1] == "GM: Aurora's sphere is set to 7"
    assert window.send(Undo()) == "Nothing to undo since the last dice"
    aurora = window.state.characters["aurora"]
    assert (aurora.sphere, aurora.cell) == (7, "3 in")


@pytest.mark.parametrize(
    ("level", "command"),
    [
        ("fortress", Correct(GmSet("aurora", "sphere", 10_000))),
        ("fortress", Correct(GmSet("aurora", "sphere", "7"))),
        ("fortress", Correct(GmSet("aurora", "cell", "13 in"))),
        ("fortress", Correct(GmSet("aurora", "stalled", 1))),
        ("fortress", Correct(GmSet("nobody", "sphere", 1))),
        ("fortress", Correct(GmRemoved("enemy"))),
        ("fortress", Correct(GmFired("nothing"))),
        ("fortress", AddUnit("aurora", "enemy", "1 in")),
        ("fortress", Rewind(1)),
        ("fortress", Rewind(-1)),
        ("duel", AddUnit("nothing", "enemy", 3)),
        ("duel", PassSeat("enemy", "genius")),
        ("duel", GiveUnit("nobody", "enemy")),
    ],
)
def test_an_unsound_correction_changes_nothing(level, command):
    window = Window(level)
    before = window.state, window.update.revision
    assert window.send(command)
    assert (window.state, window.update.revision) == before


def test_a_window_with_no_gm_cannot_correct():
    window = Window("duel", gm=False)
    assert window.send(Correct(GmEnded("player"))) == "Only the GM may do that"
    assert not window.update.gm


def test_the_boss_obeys_the_gm():
    window = fortress()
    enemy = window.update.view.level.enemy
    last, trigger = enemy.loops[0].doctrines[-1], enemy.triggers[0]
    window.send(Correct(GmSet("enemy", "doctrine", last.id)), "aurora end turn")
    assert f"Main doctrine: {last.label}" in " ".join(window.words())
    window.send(Rewind(3), Correct(GmFired(trigger.id)))
    assert f"Main doctrine: {last.label}" not in " ".join(window.words())
    assert f"Trigger doctrine: {trigger.label}" in " ".join(window.words())
    window.send(Rewind(3), Correct(GmEnded("draw")))
    assert window.update.view.outcome == "draw"
    assert window.verifies()


def test_removing_the_last_enemy_wins_and_a_rewind_brings_it_back():
    window = Window("duel")
    first = window.state
    window.send(Correct(GmRemoved(*window.update.view.units_of("enemy"))))
    assert window.update.view.outcome == "player"
    window.send(Rewind(0))
    assert window.state == first
    assert window.words()[-1] == "GM: the battle is rewound to here"


def meddling(view, draw, entries):
    """Any command that the GM's hand offers."""
    hand = hand_for(view)

    def value(setting):
        ends = [setting.low, setting.high, draw.randint(setting.low, setting.high)]
        return draw.choice(list(setting.options or ends))

    unit = draw.choice(list(hand.units))
    setting, _now = draw.choice(hand.units[unit].settings)
    return draw.choice(
        [
            *[Correct(GmSet(unit, setting.key, value(setting)))] * 8,
            Correct(GmRemoved(unit)),
            Correct(GmFired(draw.choice([*hand.triggers, "none"]))),
            AddUnit(draw.choice(hand.stock).id, draw.choice(hand.sides), value(hand.place)),
            Rewind(draw.randrange(entries)),
        ]
    )


def meddle(level, seed, stops):
    window, draw, made = Window(level), random.Random(seed), 0
    for _stop in range(stops):
        view = window.table.battle
        if view.outcome:
            window.send(Rewind(draw.randrange(len(window.log))))
        elif draw.random() < 0.3:
            made += not window.send(meddling(view, draw, len(window.log)))
        else:
            assert not window.send(str(draw.choice(view.legal_actions())))
        battle = window.table.battle
        assert list(battle.state_problems(battle.level, battle.state)) == []
    return window, made


@pytest.mark.parametrize("level", ["squad", "until-dawn", "fortress", "hive"])
def test_a_meddling_gm_leaves_a_battle_that_saves_replays_and_verifies(level, tmp_path, boostline):
    window, made = meddle(level, 1, 150)
    assert made > 15
    assert window.log == window.table.update_for("player", [], 0).entries
    write_save(Save("", saved_table(window.table)), tmp_path / "save")
    again = Window(sortie=resuming(read_save(tmp_path / "save").battle, None))
    assert (again.state, again.log, again.update.seats) == (
        window.state,
        window.log,
        window.update.seats,
    )
    game.save_replay(again.table.record, tmp_path / "replay")
    ran = boostline("replay", tmp_path / "replay", "--verify", "--log")
    assert (ran.status, "- GM: " in ran.out) == (0, True)


def test_a_forged_correction_does_not_verify():
    window = fortress()
    window.send(Correct(GmSet("aurora", "sphere", 7)))
    choices = window.table.record.choices
    choices[-1] = choices[-1]._replace(events=(GmSet("aurora", "sphere", 7000),))
    assert not window.verifies()


def test_the_autosave_keeps_corrections_seats_and_talk_without_being_closed():
    window = fortress()
    autosaver = Autosaver(window.sortie, window.table, print)
    for command in (
        Correct(GmSet("aurora", "energy", 1)),
        AddUnit("aurora", "player", "7 out"),
        Correct(GmSet("added-1", "sphere", 3)),
        GiveUnit("added-1", "player-2"),
        UseRealDice("player-2", True),
        Narrate("The ground shakes."),
        Rewind(5),
    ):
        (window.connection.say if isinstance(command, Narrate) else window.send)(command)
        autosaver.at_stop(0, deciding=True)
        autosaver._slot.wait()
        (path,) = saves_folder().glob("*.msgpack")
        again = Window(sortie=resuming(read_save(path).battle, None))
        assert (again.state, again.log) == (window.state, window.log)
        assert again.update.seats == window.update.seats
        assert again.table.record.talk == window.table.record.talk
    assert again.update.gm
    assert again.update.seats[1].units == {"sakuya", "added-1"}
    autosaver.close()


def test_a_correction_of_a_hidden_unit_is_in_the_gms_log_alone():
    window = Window(with_secret())
    first, second, *_others = (each.id for each in window.table.battle.level.units if each.arrives)
    assert not window.send(Correct(GmSet(first, "cell", 9)))
    assert not window.send(Correct(GmRemoved(second)))
    assert len(window.log) == 1
    assert "ambush" not in " ".join(reachable(window.update)).lower()
    window.send(Look(True))
    assert window.words()[-2:] == ["GM: Ambusher's cell is set to 9", f"GM: {second} is removed"]
    assert window.verifies()


def test_the_opening_waits_for_real_dice(tmp_path):
    level = replace(game.load_level("duel"), prize="bonus")
    window = Window(level, real_dice=["player-1"])
    assert (window.update.need_dice.die.faces, window.update.view.pending) == (2, None)
    write_save(Save("", saved_table(window.table)), tmp_path / "save")
    window = Window(sortie=resuming(read_save(tmp_path / "save").battle, None))
    assert window.send(Roll(3)) == "1D2 cannot show 3"
    window.send(Roll(2))
    assert window.update.need_dice.die.purpose == "perception check"
    window.send(Roll(None))
    typed = window.log[0].events[0]
    assert (window.state.first, typed.typed) == ("enemy", (0,))
    assert window.words()[0] == f"Real dice: 2, {typed.faces[1]} (rolled by the game)"
    game.save_replay(window.table.record, tmp_path / "replay")
    assert ReplayCheck(game.load_replay(tmp_path / "replay")).difference is None


def test_the_enemys_seat_rolls_for_the_boss():
    window, asked = fortress(real_dice=["enemy"]), []
    while len(asked) < 3:
        if need := window.update.need_dice:
            asked.append((need.seat, need.die.who))
        window.send(Roll(10) if need else AskBot())
    assert set(asked) == {("enemy", "enemy")}
    # Giving up real dice in the middle of a roll lets the game finish it.
    window.send(UseRealDice("enemy", False))
    marks = [e for entry in window.log for e in entry.events if isinstance(e, DiceTyped)]
    assert [each.faces[index] for each in marks for index in each.typed] == [10, 10, 10]
    assert window.verifies()


def test_a_seat_passes_to_a_bot_and_back():
    window = Window()
    window.send(PassSeat("player-1", "greedy"))
    assert (window.update.yours, window.update.mine) == (False, ("player-2", "enemy"))
    window.poll()
    assert window.log[-1].action.startswith("aurora place")
    assert not window.send(PassSeat("player-1", PERSON), *OPENING[1:])
    assert (window.update.yours, window.update.waiting_for) == (True, ("player-1",))


def test_talk_is_kept_and_disturbs_no_choice(tmp_path, boostline):
    window = fortress()
    for speech in (
        Say("2 of us\n\x1bgo"),
        Narrate("Dusk."),
        Ping("3 in"),
        Say("S3D1+2 x"),
        Say("S1D6+"),
    ):
        window.connection.say(speech)
    lines = window.connection.listen()
    assert [each.kind for each in lines] == ["chat", "narration", "ping", "roll", "refusal"]
    assert (lines[0].text, lines[3].secret) == ("2 of us  go", True)
    assert window.connection.poll() == []
    game.save_replay(window.table.record, tmp_path / "replay")
    out = boostline("replay", tmp_path / "replay", "--log").out
    assert "> Dusk.\n> S3D1+2 x [1 1 1] → 5\n" in out


def test_play_opens_a_save(tmp_path, boostline, monkeypatch):
    opened, path = [], tmp_path / "night.msgpack"
    write_save(Save("", saved_table(fortress().table)), path)
    monkeypatch.setattr("game.cli.window.show", lambda first, *_options: first("app"))
    monkeypatch.setattr("game.client.menus.loading.load", lambda _app, path: opened.append(path))
    assert (boostline("play", path).status, opened) == (0, [path])
    assert "leave out --seed" in boostline("play", path, "--seed", 1).refusal()
