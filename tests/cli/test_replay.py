import msgpack
import pytest

import game
from game.engine.events import BattleEnded
from tests.generic.checks import random_match


@pytest.fixture(params=["duel", "fortress"])
def recorded(request, tmp_path):
    record = random_match(game.load_level(request.param), 2)
    game.save_replay(record, tmp_path / "replay.msgpack")
    return record, tmp_path / "replay.msgpack"


def edited(path, change):
    stored = msgpack.unpackb(path.read_bytes())
    change(stored)
    path.write_bytes(msgpack.packb(stored))
    return path


def test_log_prints_the_battle_in_order(boostline, recorded):
    record, path = recorded
    ran, describe = boostline("replay", path, "--log"), record.battle.describe
    title, seed, *lines = (line.removeprefix("- ") for line in ran.out.splitlines() if line)
    assert (ran.status, title, seed) == (0, f"Boostline: {record.battle.level.name.en}", "Seed: 2")
    told = iter(map(describe, record.events()))
    assert all(line in told for line in lines) and len(lines) > len(record.choices)
    assert lines[-1] == describe(BattleEnded(record.battle.outcome))


def test_log_speaks_japanese(boostline, recorded):
    record, path = recorded
    lines = boostline("replay", path, "--log", "--lang", "ja").out.splitlines()
    assert record.battle.level.name.ja in lines[0]
    assert not any(line.isascii() for line in lines if line)


def test_verify_passes_a_true_record(boostline, recorded):
    record, path = recorded
    ran = boostline("replay", path, "--verify")
    assert (ran.status, f"to step {len(record.choices)}" in ran.out) == (0, True)


def test_verify_names_the_first_event_that_differs(boostline, recorded):
    record, path = recorded
    steps = [n for n, choice in enumerate(record.choices) if len(choice.events) > 1][1:3]
    edited(path, lambda stored: [stored["choices"][n]["events"].pop(0) for n in steps])
    ran, choice = boostline("replay", path, "--verify"), record.choices[steps[0]]
    assert (ran.status, f"first differs at step {steps[0] + 1} " in ran.out) == (1, True)
    assert ran.out.splitlines()[1:] == [
        f"  Choice: {choice.action}",
        f"  Recorded: {record.battle.describe(choice.events[1])}",
        f"  Present rules: {record.battle.describe(choice.events[0])}",
    ]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda stored: stored["choices"][4].update(action="dance"), "step 5 "),
        (lambda stored: stored.update(outcome="draw", round=99), "the outcome draw, in round 99"),
    ],
)
def test_verify_names_a_choice_or_a_result_that_cannot_be(boostline, recorded, change, words):
    ran = boostline("replay", edited(recorded[1], change), "--verify")
    assert (ran.status, words in ran.out) == (1, True)
