"""An autosave grows by appending, and opens at its last whole stop."""

import msgpack
import pytest

import game
from game.table import folders, journal
from game.table.autosaver import Autosaver
from game.table.connection import AskBot, Choose, Undo
from game.table.saves import read_save
from game.table.sortie import Sortie
from tests.generic.checks import snapshot


class Game:
    def __init__(self):
        sortie = Sortie(game.load_level("fortress"), seed=1)
        self.table, self.notices = sortie.open_table(), []
        self.autosaver = Autosaver(sortie, self.table, self.notices.append)

    def send(self, command):
        self.table.obey("player", self.table.revision, command)
        self.rest()

    def rest(self):
        self.autosaver.at_stop(0, deciding=True)
        self.autosaver._slot.wait()

    @property
    def path(self):
        (entry,) = folders.saves()
        return entry.path

    def assert_saved(self):
        saved, record = read_save(self.path).battle, self.table.record
        assert snapshot(saved.record.battle) == snapshot(record.battle)
        assert (saved.record.choices, saved.streams) == (record.choices, self.table.bots.streams())
        assert folders.latest_save().about.reached == record.battle.round


@pytest.fixture
def played():
    played = Game()
    yield played
    played.autosaver.close()


@pytest.mark.parametrize("room", [journal.MOST_BYTES, 3000])
def test_every_stop_opens_and_the_file_is_plain_once_closed(played, monkeypatch, room):
    monkeypatch.setattr(journal, "MOST_BYTES", room)
    appended, before = 0, b"?"
    for _stop in range(20):
        played.send(AskBot())
        played.assert_saved()
        appended += played.path.read_bytes().startswith(before)
        before = played.path.read_bytes()
    assert appended == 19 if room > 3000 else 5 < appended < 19
    played.autosaver.secure()
    assert len(msgpack.unpackb(played.path.read_bytes())["history"]["choices"]) == 20


def test_an_undone_choice_is_undone_in_the_file(played):
    played.send(Choose(("aurora place 2 in",)))
    played.send(Choose(("sakuya place 2 out",)))
    played.send(Undo())
    played.send(Choose(("sakuya place 5 out",)))
    played.assert_saved()


@pytest.mark.parametrize("spoil", [lambda tail: tail[:-7], lambda tail: bytes(len(tail))])
def test_a_stop_that_a_crash_spoilt_is_left_out(played, spoil):
    for _stop in range(3):
        played.send(AskBot())
    whole, battle = played.path.read_bytes(), played.table.battle.clone()
    played.send(AskBot())
    played.path.write_bytes(whole + spoil(played.path.read_bytes()[len(whole) :]))
    assert snapshot(game.load_battle(played.path)) == snapshot(battle)


def test_an_autosave_that_was_deleted_meanwhile_is_written_whole(played):
    played.send(AskBot())
    played.path.unlink()
    played.send(AskBot())
    played.rest()
    played.assert_saved()
