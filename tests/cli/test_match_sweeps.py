"""Sweeps of two fields, and of every entry of a list."""

import csv
import io
import json

import pytest
from PIL import Image

import game
from game.client import theme
from game.engine.errors import BoostlineError
from tools.matches.sweep import Setting, parse_sweeps, with_setting

FORTRESS, DUEL = game.load_level("fortress"), game.load_level("duel")


def test_a_star_reaches_every_entry():
    level = with_setting("", FORTRESS, Setting("party.*.weapons.*.shots", 9))
    assert {weapon.shots for each in level.party for weapon in each.weapons} == {9}
    assert [
        unit.rank for unit in with_setting("", DUEL, Setting("units.*.rank", "veteran")).units
    ] == ["veteran"] * 2


def test_a_star_passes_over_entries_without_the_field():
    armed = with_setting(
        "",
        FORTRESS,
        Setting("party.1.weapons", ["nova-beam"]),
        Setting("party.2.weapons", ["chain-gun"]),
    )
    level = with_setting("", armed, Setting("party.*.weapons.nova-beam.shots", 1))
    assert level.party[0].weapons[0].shots == 1
    assert level.party[1] == armed.party[1]


def test_the_second_field_changes_what_the_first_has_set():
    hand = "units.1.machine.right_hand"
    level = with_setting("", DUEL, Setting(hand, "sidearm"), Setting(f"{hand}.damage", 7))
    weapon = level.units[0].machine.right_hand
    assert (weapon.id, weapon.damage) == ("sidearm", 7)


def test_two_fields_need_be_sound_only_together():
    level = with_setting(
        "", DUEL, Setting("units.2.cell", 50), Setting("ground", []), Setting("width", 60)
    )
    assert (level.units[1].cell, level.width) == (50, 60)


def test_there_is_a_limit_to_the_pairs():
    values = ",".join(map(str, range(21)))
    with pytest.raises(BoostlineError, match="441 pairs"):
        parse_sweeps([f"a={values}", f"b={values}"])


def test_two_fields_are_played_at_each_pair_and_written_in_every_form(boostline, tmp_path):
    sweeps = "--sweep", "enemy.sphere=1,9999", "--sweep", "party.*.microspheres=0,1,2"
    command = "match", "fortress", "-n", 2, "--jobs", 1, *sweeps
    files = "--csv", tmp_path / "o.csv", "--plot", tmp_path / "o.png", "--replays", tmp_path / "r"
    pairs = [(sphere, charges) for sphere in (1, 9999) for charges in (0, 1, 2)]

    reports = list(map(json.loads, boostline(*command, "--json", *files).out.splitlines()))
    assert [(r["sweep"]["value"], r["second_sweep"]["value"]) for r in reports] == pairs
    assert [r["win_rate"] for r in reports] == [1] * 3 + [0] * 3
    rows = list(csv.DictReader(io.StringIO((tmp_path / "o.csv").read_text("utf-8-sig"))))
    assert [(int(r["sweep_value"]), int(r["second_sweep_value"])) for r in rows[::2]] == pairs
    assert len(list((tmp_path / "r").glob("*sphere-9999_microspheres-2_*"))) == 2
    with Image.open(tmp_path / "o.png") as image:
        shown = [image.convert("RGB").getpixel((300, y)) for y in (160, 560)]
    assert shown == [tuple(theme.PLAYER), tuple(theme.ENEMY)]

    grid = [line.split() for line in boostline(*command).out.splitlines()[-3:]]
    assert grid == [["Win", "rate", "0", "1", "2"], ["1", *["100.0%"] * 3], ["9999", *["0.0%"] * 3]]


def test_a_value_in_another_encoding_is_refused(boostline):
    ran = boostline("match", "duel", "--sweep", "backdrop=\udc90\udce1")
    assert "--sweep: cannot read" in ran.refusal()
