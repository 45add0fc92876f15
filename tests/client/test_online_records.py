"""The records that a window keeps of battles at a real server on loopback."""

import pytest
from msgspec.structs import replace

import game
from game.bots import new_bot
from game.campaign import files
from game.campaign.games import begin_career
from game.campaign.known import known_campaign, known_progress
from game.campaign.records import store
from game.campaign.records.guests import keep_group_results
from game.campaign.records.results import career_results
from game.campaign.stored import require_progress
from game.client.battle.result import Result
from game.content import levels
from game.engine.corrections import GmEnded, GmSet
from game.online.protocol import Assign, Bring, Debrief, Judge, Launch, Ready, Sit
from game.table.connection import Correct, PassSeat
from game.table.entries import packed_unit
from game.table.replay_check import ReplayCheck
from game.table.replays import replay_of
from tests.campaign.branching import KILLED, fork, hunt
from tests.campaign.sample import written
from tests.client.online_tour import until, visit_of
from tests.client.test_online import join
from tests.online.careers import career_of
from tests.online.club import ask, in_step, play
from tests.online.conftest import club as club

NEVER = [{"condition": "flag", "flag": "never"}]
SECRET = {
    "id": "secret",
    "hidden": True,
    "when": NEVER,
    "effects": [{"effect": "set-flag", "flag": "never"}],
}


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """An empty folder in place of the shipped levels and campaigns."""
    (folder := tmp_path / "shipped" / "campaigns").mkdir(parents=True)
    for module in (levels, files):
        monkeypatch.setattr(module, "LEVELS", folder.parent)
    return folder.parent


def level_of(folder, ruleset, **changes):
    """One that cannot be lost, with a secret. In CAST that is a bonus goal which is missed."""
    secret = SECRET
    if ruleset == "cast":
        secret = SECRET | {"effects": [{"effect": "bring-in", "units": ["late"]}]}
        goals = [
            {"id": "kill", "when": KILLED},
            {"id": "secret", "when": [{"condition": "unit-lost", "unit": "late"}]},
        ]
        body = fork()["missions"][0]["level"] | {"bonuses": goals}
        body["units"].append(body["units"][-1] | {"id": "late", "waits": True})
    else:
        body = hunt()["missions"][0]["level"] | {"party": hunt()["party"]}
    body |= {"ruleset": ruleset, "triggers": [secret], "par": 30, **changes}
    return game.load_level(written(folder, body, "level.toml"))


class Night:
    """A window in the first seat, a friend in the second, and a GM."""

    def __init__(self, window, club, hosted, enemy="greedy", invite="player"):
        table = club.table(hosted)
        self.gm, self.friend = club.join(table.gm), club.join(table.player, "Ren")
        assert not ask(self.friend, Sit("player-2"))
        assert not ask(self.gm, PassSeat("enemy", enemy) if enemy else Sit())
        self.hands = join(window(), getattr(table, invite))
        self.until(lambda: visit_of(self.hands).guest.seen)
        self.visit = visit_of(self.hands)
        self.guests = self.gm, self.friend, self.visit.guest
        if invite == "player":
            self.until(lambda: self.visit.seen.update.mine)
        else:
            holder = self.visit if invite == "gm" else self.friend
            assert not ask(self.gm, Assign("player-1", holder.seen.me.id))

    def until(self, holds):
        until(holds, self.hands)

    def clear_talk(self):
        while self.hands.scene.control("skip"):
            self.hands.click_on("skip")

    def begin(self):
        for guest in self.guests:
            assert not ask(guest, Ready())
        self.until(lambda: self.clear_talk() or hasattr(self.hands.scene, "latest"))

    def win(self):
        """Returns the words of the window's result."""

        def move():
            for guest in self.guests:
                if (update := guest.seen.update).yours:
                    play(guest, str(new_bot("greedy", update.view.ruleset, 1).choose(update.view)))
            return isinstance(self.hands.scene, Result) and self.visit.replay

        self.until(move)
        self.hands.frame()
        assert self.visit.seen.update.view.outcome == "player"
        return self.hands.words()

    def debrief(self):
        in_step(self.gm)
        assert not ask(self.gm, Debrief(self.gm.seen.lobby.battle))
        self.until(lambda: self.hands.scene.control("continue"))
        self.hands.click_on("continue")
        self.clear_talk()


def kept():
    return sorted(
        (it.subject.kind, it.subject.origin, it.subject.part, it.difficulty)
        for it in store.read_records().bests.values()
    )


@pytest.mark.parametrize(
    ("ruleset", "invite", "grade"),
    [("avandner", "player", "S"), ("cast", "player", "A"), ("cast", "gm", "A")],
)
def test_a_shipped_level_counts_as_itself_with_a_replay_that_verifies(
    window, club, shipped, tmp_path, ruleset, invite, grade
):
    levels.save_level(level := level_of(tmp_path, ruleset), shipped / "gate.msgpack")
    night = Night(window, club, level, invite=invite)
    night.begin()
    assert {"A new record", grade} <= set(night.win())
    assert (night.visit.replay.level == level) == (invite == "gm")
    ((path, best),) = store.read_records().bests.items()
    assert (best.subject.origin, best.subject.source) == ("shipped", "gate")
    assert (best.difficulty, best.grade) == ("normal", grade)
    replay = store.replay_in(path)
    assert (replay.level, replay.round, ReplayCheck(replay).difference) == (level, best.turns, None)


def test_a_character_that_is_brought_makes_it_a_record_with_your_own_units(
    window, club, shipped, tmp_path
):
    levels.save_level(level := level_of(tmp_path, "avandner"), shipped / "gate.msgpack")
    night = Night(window, club, level)
    assert not ask(night.friend, Bring("player-2", packed_unit(level.party[0])))
    in_step(night.gm)
    assert not ask(night.gm, Judge(night.gm.seen.lobby.offers[0].id, True))
    night.begin()
    night.win()
    assert kept() == [("level", "own-units", "", "normal")]


def test_a_changed_copy_of_a_shipped_level_is_not_as_shipped(window, club, shipped, tmp_path):
    levels.save_level(level_of(tmp_path, "cast"), shipped / "gate.msgpack")
    night = Night(window, club, level_of(tmp_path, "cast", par=29), enemy="easy")
    night.begin()
    night.win()
    assert kept() == [("level", "own", "", "easy")]
    (path,) = store.read_records().bests
    assert store.replay_in(path) == night.visit.replay


@pytest.mark.parametrize("aid", ["the GM corrected", "a bot played", "a person played", "watch"])
def test_an_aided_win_or_a_watched_one_sets_no_record(window, club, tmp_path, aid):
    enemy, invite = "" if "person" in aid else "greedy", "spectator" if aid == "watch" else "player"
    night = Night(window, club, level_of(tmp_path, "cast"), enemy, invite)
    night.begin()
    if "GM" in aid:
        in_step(night.gm)
        assert not play(night.gm, Correct(GmSet("a", "cell", 4)))
    elif "bot" in aid:
        for player in ("easy", "person"):
            assert not ask(night.friend, PassSeat("player-2", player))
            in_step(night.visit.guest)
            night.hands.frame()
    remarks = [each for each in night.win() if "record" in each]
    assert [aid in each for each in remarks] == [True] * (aid != "watch")
    assert kept() == []


def fly_the_fork(night, first_ended_by_gm=False):
    night.begin()
    if first_ended_by_gm:
        in_step(night.gm)
        assert not play(night.gm, Correct(GmEnded("player")))
    night.win()
    night.debrief()
    assert not ask(night.gm, Launch(1, 1))
    night.begin()
    words = night.win()
    night.debrief()
    return words


@pytest.mark.parametrize(
    ("origin", "parts"),
    [("shipped", ["peace", "depot", "gate"]), ("own", ["end", "mission-1", "mission-2"])],
)
def test_a_group_sets_the_records_of_its_missions_and_its_ending(
    window, club, shipped, origin, parts
):
    career = career_of(fork())
    if origin == "shipped":
        files.save_campaign(career.campaign, shipped / "campaigns" / "fork.msgpack")
    assert "It counts for your records at the debriefing" in fly_the_fork(
        Night(window, club, career)
    )
    kinds = ["ending", "mission", "mission"]
    assert kept() == [(k, origin, part, "normal") for k, part in zip(kinds, parts, strict=True)]
    replays = {it.name: store.replay_in(path) for path, it in store.read_records().bests.items()}
    assert {name: (it.level.name, it.outcome) for name, it in replays.items()} == {
        "Gate": ("Gate", "player"),
        "Depot": ("Depot", "player"),
        "Peace": ("Depot", "player"),
    }


def test_an_ending_does_not_count_after_a_mission_that_the_gm_decided(window, club):
    fly_the_fork(Night(window, club, career_of(fork())), first_ended_by_gm=True)
    assert kept() == [("mission", "own", "mission-2", "normal")]


def test_a_hard_mission_against_the_normal_bot_sets_no_record(window, club):
    night = Night(window, club, replace(career_of(fork()), difficulty="hard"))
    night.begin()
    assert "No record: the enemy's bot was too weak for this difficulty" in night.win()
    night.debrief()
    assert kept() == []


@pytest.mark.parametrize("name", files.shipped_campaigns())
def test_a_shipped_campaign_is_known_by_what_a_guest_is_sent(name):
    career = begin_career(files.load_campaign(name))
    replay = replay_of(game.record_battle(career.level(), 1), {})
    for won in (False, True, True, True):
        career = career.pick(career.junction.offered[-1])
        career = career.settled(career.supposed(won))
    sent = require_progress("", known_progress(career), known_campaign(career, launched=False))
    assert keep_group_results(sent, replay)
    (best,) = store.read_records().bests.values()
    assert best.subject == next(career_results(career)).subject
    assert best.subject.origin == "shipped"
