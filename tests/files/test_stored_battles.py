"""Saves and replays."""

from pathlib import Path

import msgpack
import pytest

import game
from tests.avandner.drill import Drill, drill
from tests.generic import checks

VERSION_1 = Path(__file__).parent / "version-1"


def test_the_fortress_is_stored_at_every_kind_of_stop(tmp_path):
    level, seed = game.load_level("fortress"), 1
    kinds = {battle.step.kind for battle, rest in checks.stops(level, seed) if rest}
    assert kinds == {"place", "order", "turn", "thrust", "land", "damage-enemy", "damage-character"}
    checks.check_store_and_load(level, seed, tmp_path, most=None)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda s: s["characters"]["aurora"].update(energy=99), "characters.aurora.energy: 99"),
        (lambda s: s["characters"]["aurora"].update(cell="13 in"), "characters.aurora.cell"),
        (lambda s: s["characters"].pop("sakuya"), "must each hold exactly"),
        (lambda s: s["enemy"].update(due=["ghost"]), "state.enemy.due: 'ghost' is unknown"),
        (lambda s: s["enemy"].update(next_doctrine=3), "state.enemy.next_doctrine"),
        (lambda s: s["agenda"].clear(), "state.agenda"),
    ],
)
def test_an_impossible_save_is_refused(change, problem, tmp_path):
    stored = msgpack.unpackb((VERSION_1 / "save.msgpack").read_bytes())
    change(stored["state"])
    (tmp_path / "save").write_bytes(msgpack.packb(stored))
    with pytest.raises(game.LevelError, match=problem):
        game.load_battle(tmp_path / "save")


def test_scripted_dice_cannot_be_stored(tmp_path):
    with pytest.raises(game.LevelError, match="scripted dice"):
        game.save_battle(Drill(drill()).battle, tmp_path / "save")


@pytest.mark.parametrize("seed", [0, -5, 10**30])
def test_an_unfinished_replay_keeps_any_seed(seed, tmp_path):
    record = game.record_battle(game.load_level("fortress"), seed)
    record.apply(record.battle.legal_actions()[0])
    game.save_replay(record, tmp_path / "new folder" / "replay")
    replay = game.load_replay(tmp_path / "new folder" / "replay")
    assert (replay.seed, replay.outcome, list(replay.choices)) == (seed, None, record.choices)


def test_a_replay_opens_though_the_rules_no_longer_allow_it(tmp_path):
    stored = msgpack.unpackb((VERSION_1 / "replay.msgpack").read_bytes())
    stored["choices"][0]["action"] = "aurora place centre"
    (tmp_path / "replay").write_bytes(msgpack.packb(stored))
    assert game.load_replay(tmp_path / "replay").choices[0].action == "aurora place centre"
