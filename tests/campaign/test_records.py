"""What counts as a record, and the files that keep them."""

from concurrent.futures import ThreadPoolExecutor

import msgpack
import pytest
from msgspec.structs import replace

import game
from game.campaign.files import load_campaign, shipped_campaigns
from game.campaign.games import begin_career
from game.campaign.records import store
from game.campaign.records.results import (
    career_grade,
    career_results,
    skirmish_result,
    why_unrecorded,
)
from game.campaign.records.schema import Best, Subject
from game.campaign.records.subjects import campaign_subject, level_subject
from game.engine.corrections import GmEnded
from game.table.replays import replay_of
from game.table.seats import seat_for_each_side
from tests.campaign.branching import fork
from tests.campaign.sample import written


def result(grade="B", turns=5, difficulty="normal", source="duel"):
    subject = Subject(kind="level", origin="shipped", source=source)
    facts = {"difficulty": difficulty, "grade": grade, "turns": turns}
    return Best(subject=subject, ruleset="cast", name="Duel", time=1_800_000_000, **facts)


def replay(seed=1):
    return replay_of(game.record_battle(game.load_level("duel"), seed), {})


def kept():
    bests = store.read_records().bests
    return {(b.difficulty, b.grade, b.turns, store.replay_in(p).seed) for p, b in bests.items()}


def test_the_best_of_each_difficulty_is_kept_with_its_own_replay():
    tries = [("B", 5), ("B", 5), ("C", 1), ("B", 4), ("A", 9), ("B", 1)]
    new = [store.keep(result(*each), replay(seed)) for seed, each in enumerate(tries)]
    assert new == [True, False, False, True, True, False]
    assert store.keep(result("C", 20, "hard"), replay(7))
    assert kept() == {("normal", "A", 9, 4), ("hard", "C", 20, 7)}


def test_of_many_writers_at_once_the_best_stays():
    replays = {turns: replay(turns) for turns in range(1, 9)}
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda turns: store.keep(result("A", turns), replays[turns]), replays))
    assert kept() == {("normal", "A", 1, 1)}


@pytest.mark.parametrize("length", [0, 1, 40, -1])
def test_a_damaged_record_costs_no_other_and_is_moved_aside_by_the_next_win(length):
    store.keep(result("S"), replay())
    store.keep(result("A", 3, "hard"), replay())
    path = store.path_of(result())
    path.write_bytes(damaged := path.read_bytes()[:length])
    assert (list(store.read_records().faults), kept()) == ([path], {("hard", "A", 3, 1)})
    assert store.keep(result("C"), replay())
    assert (store.read_records().faults, path.with_suffix(".damaged").read_bytes()) == ({}, damaged)


def test_a_newer_releases_record_is_left_untouched():
    store.keep(result("C"), replay())
    path = store.path_of(result())
    path.write_bytes(newer := msgpack.packb(msgpack.unpackb(path.read_bytes()) | {"version": 2}))
    with pytest.raises(game.LevelError, match="it is version 2"):
        store.keep(result("S"), replay())
    assert path.read_bytes() == newer


def test_a_changed_level_does_not_pass_as_the_shipped_one():
    def origin(level):
        subject = level_subject(level)
        return subject.origin, subject.source in ("duel", "fortress")

    duel, fortress = game.load_level("duel"), game.load_level("fortress")

    def disarmed(side):
        bare = dict.fromkeys(("left_hand", "right_hand"))
        units = [replace(u, machine=replace(u.machine, **bare)) for u in duel.units]
        mixed = (
            new if new.side == side else old for new, old in zip(units, duel.units, strict=True)
        )
        return replace(duel, units=tuple(mixed))

    assert origin(duel) == origin(fortress) == ("shipped", True)
    alone = replace(fortress, party=fortress.party[:1])
    assert origin(disarmed("player")) == origin(alone) == ("own-units", True)
    weak = replace(fortress, enemy=replace(fortress.enemy, sphere=1))
    assert origin(disarmed("enemy")) == origin(weak) == ("own", False)
    assert origin(replace(duel, par=99)) == origin(replace(weak, name=duel.name)) == ("own", False)
    assert level_subject(weak) != level_subject(replace(weak, par=3))


@pytest.mark.parametrize("name", shipped_campaigns())
def test_nor_does_a_changed_campaign(name):
    campaign = load_campaign(name)
    assert campaign_subject(campaign) == Subject(kind="mission", origin="shipped", source=name)
    assert campaign_subject(replace(campaign, missions=campaign.missions[:1])).origin == "own"


def test_a_skirmish_counts_only_if_a_person_beat_a_bot_unaided():
    record = game.record_battle(game.load_level("duel"), 1)

    def seats(player, *enemies):
        players = ({"player": player, "enemy": each} for each in enemies)
        return [seat for each in players for seat in seat_for_each_side(record.battle, each)]

    assert why_unrecorded(replay_of(record, {}), seats("person", "greedy")) is None
    assert "a bot played" in why_unrecorded(replay_of(record, {}), seats("search", "greedy"))
    assert "a person played" in why_unrecorded(
        replay_of(record, {}), seats("person", "person", "search")
    )
    faced = [["random"], ["greedy"], ["search"], ["search", "random"]]
    difficulties = [
        skirmish_result(result().subject, record.battle, seats("person", *each)).difficulty
        for each in faced
    ]
    assert difficulties == ["easy", "normal", "hard", "easy"]
    record.correct(GmEnded("player"))
    assert "the GM corrected" in why_unrecorded(replay_of(record, {}), seats("person", "greedy"))


def test_a_career_records_its_wins_and_its_ending(tmp_path):
    def after(career, missed):
        return career.settled(replace(career.supposed(missed is not None), missed=missed, turns=4))

    def results(career):
        return [(b.subject.kind, b.subject.part, b.grade, b.turns) for b in career_results(career)]

    gate = after(begin_career(load_campaign(written(tmp_path, fork())), "hard"), ())
    assert results(gate) == [("mission", "gate", "S", 4)]
    peace = after(gate, ("par", "losses"))
    assert results(peace) == [("mission", "depot", "B", 4), ("ending", "peace", "A", 8)]
    assert {each.difficulty for each in career_results(peace)} == {"hard"}
    assert results(after(gate, None)) == [("ending", "ruin", None, 8)]
    # An S and a loss, which is four steps below it.
    assert career_grade(after(gate, None)) == "B"
