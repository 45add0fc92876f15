"""Each limit is named when it is passed. `tools.benchmarks.limits` times the same files."""

import tomllib

import pytest

import game
from game.content import size_limits
from game.content.toml_files import read_toml, write_toml
from game.table import snapshots
from game.table.saves import Save, SavedBattle, read_save, write_save
from tests.generic.checks import random_match, snapshot
from tools.benchmarks.limits import EXCESSES, LOADERS, written


@pytest.mark.sweep(short=11)
@pytest.mark.parametrize("name", EXCESSES)
def test_a_file_past_a_limit_is_refused_naming_it(name, tmp_path):
    path = written(EXCESSES[name], tmp_path)
    with pytest.raises(game.LevelError, match=EXCESSES[name].named) as refused:
        LOADERS[path.stem](path)
    assert max(len(str(problem)) for problem in refused.value.problems) < 300


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_text_and_comments_count_for_no_depth(quotes, tmp_path):
    words = "[{a." * 30 + ("\\\\" if '"' in quotes else "\\")
    typed = f"# {words} '\na = [{quotes}{words}{quotes}, {'1.5, ' * 30}]\n" + "[[b.c]]\n" * 30
    (tmp_path / "x.toml").write_text(typed, encoding="utf-8")
    assert read_toml(tmp_path / "x.toml") == tomllib.loads(typed)


def test_what_could_not_be_read_back_is_not_written(tmp_path):
    with pytest.raises(game.LevelError, match="limit of 100,000 values"):
        write_toml(tmp_path / "x.toml", {"a": [0] * size_limits.MOST_TYPED_VALUES}, 10**7)
    assert not (tmp_path / "x.toml").exists()


@pytest.mark.parametrize(
    ("module", "limit", "value"),
    [
        (snapshots, "MOST_CHOICES", 5),
        (snapshots, "MOST_EVENTS", 5),
        (size_limits, "MOST_PACKED_VALUES", 1500),
    ],
)
def test_a_battle_too_long_to_record_is_still_saved(module, limit, value, monkeypatch, tmp_path):
    record = random_match(game.load_level("duel"), 1)
    monkeypatch.setattr(module, limit, value)
    with pytest.raises(game.LevelError, match="limit of"):
        game.save_replay(record, tmp_path / "replay")
    write_save(Save("long", SavedBattle(record, {}, {})), tmp_path / "save")
    assert snapshot(read_save(tmp_path / "save").battle.record.battle) == snapshot(record.battle)
