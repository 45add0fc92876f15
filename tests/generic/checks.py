"""What every ruleset must do on any level. Each check plays one seeded random match.

`check_all(level, seed, folder)` runs all of them but the one that needs another process.
"""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

import game
from game.content.levels import export_level, save_level
from game.engine.dice import SeededDice
from game.engine.events import Action, BattleEnded
from game.rulesets import ruleset_of
from game.table.snapshots import require_state

MOST_CHOICES = 50_000
ROOT = Path(__file__).parent.parent.parent


class NoSuchAction(Action, frozen=True):
    pass


def snapshot(battle):
    """All that can be seen of a battle, sharing nothing with it."""
    state = msgspec.json.encode(battle.state)
    return state, battle.dice.state, battle.dice.rolled, battle.legal_actions()


def random_match(level, seed):
    """The record of a whole match of random choices."""
    record, chooser = game.record_battle(level, seed), random.Random(seed)
    while record.battle.outcome is None:
        assert len(record.choices) < MOST_CHOICES, "the battle does not end"
        record.apply(chooser.choice(record.battle.legal_actions()))
    return record


def stops(level, seed, most=None):
    """The battle at each stop of that match and at its end, with the choices still to come.

    With `most`, only so many of the stops, drawn by the seed.
    """
    choices = random_match(level, seed).choices
    count = len(choices)
    wanted = set(random.Random(seed).sample(range(count), min(count, most or count)))
    battle = game.start_battle(level, seed)
    for index, choice in enumerate(choices):
        if index in wanted:
            yield battle, choices[index:]
        battle.apply(battle.parse_action(choice.action))
    yield battle, []


def assert_plays_out(battle, choices):
    for choice in choices:
        assert tuple(battle.apply(battle.parse_action(choice.action))) == choice.events
    assert battle.outcome is not None


def check_ends(level, seed):
    record = random_match(level, seed)
    events = list(record.events())
    assert record.battle.outcome in ("player", "enemy", "draw")
    assert record.battle.legal_actions() == []
    assert events[-1] == BattleEnded(record.battle.outcome)
    assert sum(isinstance(event, BattleEnded) for event in events) == 1


def check_stops_are_real_choices(level, seed):
    for battle, remaining in stops(level, seed):
        if remaining:
            actions = battle.legal_actions()
            assert battle.seat in ruleset_of(level).sides
            assert len({str(action) for action in actions}) == len(actions) >= 2


def check_every_action_applies(level, seed, most=25):
    for battle, _remaining in stops(level, seed, most):
        for action in battle.legal_actions():
            assert battle.parse_action(str(action)) == action
            copy = battle.clone()
            copy.apply(action)
            assert (copy.outcome is None) == bool(copy.legal_actions())
            assert list(copy.state_problems(level, copy.state)) == [], action


def check_illegal_changes_nothing(level, seed):
    earlier = [NoSuchAction(), None, "end"]
    for battle, _remaining in stops(level, seed):
        before, legal = snapshot(battle), battle.legal_actions()
        for action in earlier[:3] + earlier[-6:]:
            if action not in legal:
                with pytest.raises(game.IllegalAction):
                    battle.apply(action)
        assert snapshot(battle) == before
        earlier += legal[:1] + legal[-1:]


def check_clone_is_independent(level, seed, most=6):
    for battle, remaining in stops(level, seed, most):
        before, copy = snapshot(battle), battle.clone()
        assert snapshot(copy) == before
        assert_plays_out(copy, remaining)
        assert snapshot(battle) == before


def check_view_offers_the_same_choices(level, seed, most=10):
    for battle, remaining in stops(level, seed, most):
        before, view = snapshot(battle), battle.view_for(battle.seat, SeededDice(seed))
        assert view.legal_actions() == battle.legal_actions()
        if remaining:
            view.apply(view.legal_actions()[-1])
        assert snapshot(battle) == before


def check_store_and_load(level, seed, folder, most=6):
    path = Path(folder) / "battle.msgpack"
    for battle, remaining in stops(level, seed, most):
        game.save_battle(battle, path)
        loaded = game.load_battle(path)
        assert (loaded.level, loaded.opening) == (level, ())
        assert snapshot(loaded) == snapshot(battle)
        assert_plays_out(loaded, remaining)


def check_every_stop_is_stored_whole(level, seed):
    """Nothing outside the state and the dice decides what comes next, at any stop."""
    ruleset = ruleset_of(level)
    for battle, remaining in stops(level, seed):
        state = msgspec.msgpack.decode(msgspec.msgpack.encode(battle.state), type=ruleset.state)
        loaded = ruleset.battle(level, state, battle.dice.clone())
        assert snapshot(loaded) == snapshot(battle)
        for choice in remaining[:1]:
            assert tuple(loaded.apply(loaded.parse_action(choice.action))) == choice.events


def check_bounds(level, seed):
    for battle, _remaining in stops(level, seed):
        assert list(battle.state_problems(level, battle.state)) == []
    for battle, _remaining in stops(level, seed, most=20):
        stored = msgspec.to_builtins(battle.state)
        assert require_state("the battle", level, stored, "state") == battle.state


def check_events_read(level, seed):
    record = random_match(level, seed)
    for event in record.events():
        assert type(event) in ruleset_of(level).events
        assert record.battle.describe(event).strip()


def check_replay(level, seed, folder):
    record, path = random_match(level, seed), Path(folder) / "replay.msgpack"
    game.save_replay(record, path)
    replay = game.load_replay(path)
    assert (replay.level, replay.seed, replay.outcome) == (level, seed, record.battle.outcome)
    assert list(replay.choices) == record.choices
    battle = game.start_battle(replay.level, replay.seed)
    assert battle.opening == replay.opening
    assert_plays_out(battle, replay.choices)


def check_toml_round_trip(level, folder):
    first, typed, second = (Path(folder) / name for name in ("1.msgpack", "2.toml", "3.msgpack"))
    save_level(level, first)
    export_level(game.load_level(first), typed)
    save_level(game.load_level(typed), second)
    assert game.load_level(second) == level
    assert second.read_bytes() == first.read_bytes()


_PLAY_ELSEWHERE = """
import json, sys, game
for path, seed, choices in json.load(sys.stdin):
    record = game.record_battle(game.load_level(path), seed)
    for text in choices:
        record.apply(record.battle.parse_action(text))
    print(json.dumps([str(event) for event in record.events()]))
"""


def check_same_in_another_process(levels, seeds, folder):
    """Takes many levels, since starting a process is most of its cost."""
    jobs, expected = [], []
    for index, level in enumerate(levels):
        path = Path(folder) / f"{index}.msgpack"
        save_level(level, path)
        for seed in seeds:
            record = random_match(level, seed)
            jobs.append((str(path), seed, [choice.action for choice in record.choices]))
            expected.append([str(event) for event in record.events()])
    # Sets of strings go round in another order under another hash seed.
    for hash_seed in ("1", "2"):
        out = subprocess.check_output(
            [sys.executable, "-c", _PLAY_ELSEWHERE],
            input=json.dumps(jobs).encode(),
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            cwd=ROOT,
        )
        assert [json.loads(line) for line in out.splitlines()] == expected


IN_MEMORY = (
    check_ends,
    check_stops_are_real_choices,
    check_every_action_applies,
    check_illegal_changes_nothing,
    check_clone_is_independent,
    check_view_offers_the_same_choices,
    check_every_stop_is_stored_whole,
    check_bounds,
    check_events_read,
)
ON_DISK = (check_store_and_load, check_replay)


def check_all(level, seed, folder):
    for check in IN_MEMORY:
        check(level, seed)
    for check in ON_DISK:
        check(level, seed, folder)
    check_toml_round_trip(level, folder)
