import os

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.content.levels import check_level, level_body, save_level
from game.content.storage import MEGABYTE
from game.engine.errors import Problem
from tests.generic.checks import random_match

LOADERS = {"level": game.load_level, "save": game.load_battle, "replay": game.load_replay}


def write(kind, path):
    level = game.load_level("fortress")
    if kind == "level":
        save_level(level, path)
    elif kind == "save":
        game.save_battle(game.start_battle(level, 1), path)
    else:
        game.save_replay(random_match(level, 1), path)


def repacked(content, **fields):
    return msgpack.packb(msgpack.unpackb(content) | fields)


DAMAGE = {
    "missing": (None, "no such file"),
    "empty": (lambda _: b"", "is empty"),
    "first-byte": (lambda content: content[:1], "cut short"),
    "half": (lambda content: content[: len(content) // 2], "cut short"),
    "last-byte": (lambda content: content[:-1], "cut short"),
    "picture": (lambda _: b"\x89PNG\r\n\x1a\n" + bytes(64), "not a boostline-"),
    "word": (lambda _: b"hello", "not a boostline-"),
    "other-msgpack": (lambda _: msgpack.packb([1, 2]), "not a boostline-"),
    "deep": (lambda _: b"\x91" * 100_000, "nested deeper than the limit"),
    "boastful": (lambda _: b"\xdd\xff\xff\xff\xff" + bytes(9), "not a boostline-"),
    "other-kind": (lambda c: repacked(c, format="boostline-settings"), "'boostline-settings'"),
    "newer": (lambda content: repacked(content, version=9), "version 9 .* update"),
    "unversioned": (lambda content: repacked(content, version="1"), "not a whole number"),
    "huge": (lambda _: bytes(33 * MEGABYTE + 1), "larger than the limit"),
}


@pytest.fixture(params=DAMAGE)
def damaged(request, tmp_path):
    def make(kind):
        (change, cause), path = DAMAGE[request.param], tmp_path / "file.msgpack"
        if change:
            write(kind, path)
            path.write_bytes(change(path.read_bytes()))
        return path, cause

    return make


@pytest.mark.parametrize("kind", LOADERS)
def test_a_bad_file_is_named_with_its_cause(damaged, kind):
    path, cause = damaged(kind)
    with pytest.raises(game.LevelError, match=cause) as refused:
        LOADERS[kind](path)
    assert str(refused.value).startswith(f"{path}: ")


def test_the_commands_refuse_it_in_one_line(damaged, boostline):
    path, _cause = damaged("level")
    for command in (["level", "check"], ["play"], ["match"]):
        assert str(path) in boostline(*command, path).refusal()


def test_a_folder_is_not_a_level(tmp_path):
    with pytest.raises(game.LevelError, match="cannot be read"):
        game.load_level(tmp_path)


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(game.LevelError, match="did you mean 'fortress'"):
        game.load_level("fortres")


@pytest.mark.parametrize("failing", ["fsync", "replace"])
@pytest.mark.parametrize("kind", LOADERS)
def test_a_failed_write_leaves_the_old_file_and_no_litter(kind, failing, tmp_path, monkeypatch):
    def full_disk(*_arguments):
        raise OSError(28, "No space left on device")

    path = tmp_path / "file.msgpack"
    path.write_bytes(b"the old one")
    monkeypatch.setattr(os, failing, full_disk)
    with pytest.raises(game.LevelError, match="cannot be written: No space"):
        write(kind, path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"the old one", [path])


def test_a_draft_decodes_and_lists_all_its_problems():
    body = level_body(game.load_level("fortress"))
    body["party"][1]["frame"]["speed"] = 99
    body["enemy"]["loops"][0]["doctrines"][0]["effects"][0]["area"] = "13"
    draft, problems = check_level(body)
    assert draft.party[1].frame.speed == 99
    assert problems[0] == Problem(("party", 1, "frame", "speed"), "99 is out of range; use 0 to 12")
    assert [each.field for each in problems[1:]] == ["enemy.loops.1.doctrines.1.effects.1.area"]


def slots(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from slots(value)


JUNK = [None, True, -1, 0, 2**63, 1.5, float("nan"), "", "x", "centre", b"x", [], [[]], {}]


@pytest.mark.parametrize("kind", LOADERS)
def test_any_one_wrong_value_is_refused_or_playable(kind, tmp_path):
    path = tmp_path / "file.msgpack"
    write(kind, path)
    sound = path.read_bytes()

    @given(st.data())
    def check(data):
        stored = msgpack.unpackb(sound)
        ours = list(slots(stored.get("state", stored)))
        holder, key = ours[data.draw(st.integers(0, len(ours) - 1))]
        holder[key] = data.draw(st.sampled_from(JUNK))
        path.write_bytes(msgpack.packb(stored))
        try:
            loaded = LOADERS[kind](path)
        except game.LevelError as error:
            assert str(error).startswith(f"{path}: ") and "\n" not in str(error)
            return
        level = getattr(loaded, "level", loaded)
        battle = loaded if kind == "save" else game.start_battle(level, 1)
        while battle.outcome is None:
            assert all(map(battle.describe, battle.apply(battle.legal_actions()[-1])))

    check()
