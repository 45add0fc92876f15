"""A pack is built, shared, installed, played, changed and removed, and loses no one's work."""

import msgpack
import pytest
from msgspec.structs import replace

import game
from game.campaign.cast.trial import free_pilot, sparring_partners, trial_level
from game.campaign.catalogue import cast_catalogue
from game.campaign.files import load_campaign
from game.campaign.games import begin_career
from game.content import packs
from game.content.levels import check_level, level_body, save_level, user_levels
from game.content.offered import on_offer
from game.packs import library, own_packs
from game.packs.export import export_source
from game.packs.source import build_pack
from game.rulesets import avandner, cast
from tests.generic.checks import random_match
from tests.packs.sample import RIDGE, WEAPONS, put, source

HEAD = "id,class,damage\n"


@pytest.fixture
def pack(tmp_path):
    return build_pack(source(tmp_path / "source")).pack


def weapons():
    return {each.id: each for each in on_offer(cast.RULESET).catalogue.weapons}


def level_with(tmp_path, machine, *names):
    units = [RIDGE["units"][1], {"id": "a", "side": "player", "cell": 1, "machine": machine}]
    body = {"ruleset": "cast", "name": "x", "packs": list(names), "units": units}
    return game.load_level(put(tmp_path / "x.toml", body))


def install(tmp_path, name, sheet, **about):
    put(tmp_path / name / "pack.toml", {"id": name, "name": name.title(), **about})
    put(tmp_path / name / "cast-weapons.csv", sheet)
    library.install(build_pack(tmp_path / name).pack)


def test_a_second_user_installs_one_file_and_plays_it(boostline, tmp_path, monkeypatch):
    shared = tmp_path / "frontier.msgpack"
    assert boostline("pack", "build", source(tmp_path / "source"), shared).status == 0
    assert str(tmp_path).encode() not in shared.read_bytes() and b".png" not in shared.read_bytes()
    monkeypatch.setenv("BOOSTLINE_HOME", str(tmp_path / "second"))
    assert boostline("pack", "install", shared).status == 0
    listed = "frontier  Frontier  5 parts, 2 pictures, 1 level, 1 campaign\n"
    assert boostline("pack", "list").out == listed
    assert "frontier.ridge" in boostline("level", "list").out
    assert "frontier.tour" in boostline("campaign", "list").out
    level = game.load_level("ridge")
    gun = level.units[0].machine.right_hand
    assert (gun.damage, gun.price, gun.prefix.id) == (120, 1200, "piercing")
    assert {each.id: each.scale for each in level.pictures} == {"sky": 1, "kite": 1.5, "face": 1}
    assert all(shared.read_bytes().count(e.content) == 1 for e in level.pictures if e.id != "face")
    assert random_match(level, 1).battle.outcome
    assert "long-gun" in [
        each.id for each in begin_career(load_campaign("tour")).pilots[0].on_sale()
    ]
    save_level(level, tmp_path / "kept.msgpack")
    assert boostline("pack", "remove", "frontier").status == 0
    assert game.load_level(tmp_path / "kept.msgpack") == level
    assert user_levels() == [] and "long-gun" not in weapons()


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_template_builds_with_examples_of_every_kind(language, boostline, tmp_path):
    assert boostline("pack", "new", tmp_path / "My pack", "--lang", language).status == 0
    pack, notes = build_pack(tmp_path / "My pack")
    assert (pack.about.id, notes) == ("my-pack", [])
    for ruleset in (cast.RULESET, avandner.RULESET):
        assert tuple(pack.parts[ruleset.name]) == packs.sections_of(ruleset)


def test_an_export_builds_to_the_same_bytes(pack, tmp_path):
    export_source(pack, tmp_path / "again")
    assert packs.packed_pack("", build_pack(tmp_path / "again").pack) == packs.packed_pack("", pack)
    assert not (tmp_path / "again/parts.toml").exists()


@pytest.mark.parametrize("name", ["Odd", " spaces ", "<r><t>x</r>", "a\r\nb_x0041_"])
def test_what_a_sheet_cannot_say_is_still_exported(name, tmp_path):
    trooper = cast_catalogue().machines[0]
    odd = replace(trooper, id="odd", right_hand=replace(trooper.right_hand, damage=1))
    own_packs.save_part(about := own_packs.own_pack("Mine"), odd)
    pack = own_packs.save_part(about, replace(trooper.right_hand, id="gun", name=name))
    export_source(pack, tmp_path / "again")
    assert build_pack(tmp_path / "again").pack == pack


def test_no_command_writes_over_work(boostline, pack, tmp_path):
    folder = tmp_path / "source"
    library.install(pack)
    save_level(game.load_level("duel"), level := tmp_path / "level.msgpack")
    library.write_pack(pack._replace(about=packs.About(id="other")), tmp_path / "other.msgpack")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    for arguments in (
        ("new", folder),
        ("export", "frontier", folder),
        ("export", "frontier", level),
        ("build", folder, level),
        ("build", folder, tmp_path / "other.msgpack"),
        ("build", folder, packs.installed_files()["frontier"]),
    ):
        boostline("pack", *arguments).refusal()
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before
    with pytest.raises(game.LevelError, match="read-only"):
        save_level(game.load_level("duel"), user_levels()[0])


def test_the_only_copy_is_not_lost_unasked(boostline, pack, tmp_path):
    assert boostline("pack", "install", put(tmp_path / "Frontier.csv", WEAPONS)).status == 0
    assert "only copy" in boostline("pack", "remove", "frontier").refusal()
    assert "your own pack" in boostline("pack", "install", tmp_path / "source").refusal()
    assert boostline("pack", "export", "frontier", tmp_path / "copy.msgpack").status == 0
    assert boostline("pack", "remove", "frontier", "--force").status == 0
    assert library.installed() == []
    assert len(packs.read_pack(tmp_path / "copy.msgpack").section("cast", "weapons")) == 2
    library.install(pack)
    with pytest.raises(library.WouldLoseWork, match="another pack"):
        library.install(pack._replace(about=replace(pack.about, author="Someone else")))
    library.install(pack._replace(levels={}))
    assert user_levels() == []


def test_check_lists_the_problems_of_every_file(boostline, tmp_path):
    put(tmp_path / "p/pack.toml", {"id": "p", "name": "P", "version": 1.5})
    put(tmp_path / "p/cast-weapons.csv", HEAD + "a,rifle,x\nb,bow,1\n")
    put(tmp_path / "p/cores.ods", "x")
    put(tmp_path / "p/pictures/x.png", "x")
    put(tmp_path / "p/~$open.xlsx", "x")
    ran = boostline("pack", "check", tmp_path / "p")
    places = [line.split(": ")[2] for line in ran.err.splitlines()]
    assert ran.status == 2
    assert places == [
        "pictures/x.png",
        "cores.ods",
        "cast-weapons.csv, row 2, column C (damage)",
        "cast-weapons.csv, row 3, column B (class)",
    ]


@pytest.mark.parametrize("name", ["../x", "/x", "a\\b", "C:x", "nul", ".", "", "RIDGE", "x" * 41])
def test_a_strangers_pack_names_no_path(name, boostline, pack, tmp_path):
    stored = msgpack.unpackb(packs.packed_pack("", pack))
    stored["levels"][name] = stored["levels"]["ridge"]
    path = put(tmp_path / "x.msgpack", msgpack.packb(stored))
    assert "cannot be its name" in boostline("pack", "install", path).refusal()
    assert not list(packs.packs_folder().rglob("*.msgpack"))


@pytest.mark.parametrize(
    "change", [{"pictures": [{"id": "sky", "file": "sky.png"}]}, {"packs": ["other"]}]
)
def test_a_stored_level_in_a_pack_names_nothing_outside(change, pack):
    with pytest.raises(game.LevelError, match="no such field"):
        library.install(pack._replace(levels={"ridge": pack.levels["ridge"] | change}))


def test_the_users_own_level_keeps_its_name(pack):
    library.install(pack)
    save_level(game.load_level("duel"), packs.packs_folder().parent / "levels/ridge.msgpack")
    assert game.load_level("ridge") == game.load_level("duel")
    assert game.load_level("frontier.ridge").name == "Ridge"


def test_a_typed_level_names_a_packs_parts(pack, tmp_path):
    with pytest.raises(game.LevelError, match=r"packs\.1: 'frontier' is unknown; no pack is"):
        level_with(tmp_path, "kite", "frontier")
    library.install(pack)
    with pytest.raises(game.LevelError, match="'kite' is unknown"):
        level_with(tmp_path, "kite")
    own = {"id": "own", "class": "rifle"}
    changed = {"base": "kite", "left_back.damage": 1, "right_hand": own, "right_back": "試作砲"}
    changed["left_back"] = {"damage": changed.pop("left_back.damage")}
    level = level_with(tmp_path, changed, "frontier")
    machine = level.units[1].machine
    assert (machine.left_back.damage, machine.right_back.damage) == (1, 300)
    assert (machine.right_hand.damage, machine.right_hand.prefix) == (0, None)
    assert level.pictures == pack.pictures[:1]


def test_parts_with_the_same_id_are_all_offered_and_can_all_be_named(tmp_path):
    install(tmp_path, "one", HEAD + "sidearm,handgun,1\n")
    install(tmp_path, "two", HEAD + "sidearm,handgun,2\n")
    offered, built_in = on_offer(cast.RULESET), cast_catalogue().machines[0].right_hangar
    found = offered.matching(offered.catalogue.weapons, "ＳＩＤＥＡＲＭ")
    assert [(e.id, e.damage, (p := offered.pack_of(e)) and p.name) for e in found] == [
        ("sidearm", built_in.damage, None),
        ("one-sidearm", 1, "One"),
        ("two-sidearm", 2, "Two"),
    ]
    for name, damage in (("sidearm", 2), ("one:sidearm", 1), ("built-in:sidearm", built_in.damage)):
        level = level_with(tmp_path, {"base": "trooper", "left_hand": name}, "one", "two")
        machine = level.units[1].machine
        assert (machine.left_hand.damage, machine.right_hangar) == (damage, built_in)


def test_a_pack_hides_only_the_built_in_kinds_that_it_has(tmp_path):
    install(tmp_path, "one", HEAD + "sidearm,handgun,1\n", hide_built_in=True)
    assert list(weapons()) == ["sidearm"] and weapons()["sidearm"].damage == 1
    assert on_offer(cast.RULESET).catalogue.cores == cast_catalogue().cores


def test_the_free_garage_builds_and_tries_a_packs_machine(pack):
    library.install(pack)
    kite = next(each for each in sparring_partners() if each.id == "kite")
    career = replace(free_pilot(), money=10**9).refit(kite)
    level = trial_level(career, kite)
    assert level.pictures == pack.pictures[:1] and check_level(level_body(level))[1] == []
    assert on_offer(avandner.RULESET).catalogue.characters[-1].weapons[0].multiplier == 9


def test_a_damaged_pack_does_not_hide_the_others(pack):
    library.install(pack)
    put(packs.packs_folder() / "broken.msgpack", b"\x81\xa6format")
    assert "long-gun" in weapons() and len(on_offer(cast.RULESET).faults) == 1
    with pytest.raises(library.WouldLoseWork):
        library.remove("broken")


def test_a_sheet_dropped_again_updates_its_parts_and_keeps_the_rest(tmp_path):
    path = put(tmp_path / "Our guns.csv", WEAPONS)
    about = own_packs.import_sheet(path).pack.about
    trooper = cast_catalogue().machines[0]
    knife = replace(trooper.left_hand, id="knife")
    mine = replace(trooper, id="mine", right_hand=weapons()["long-gun"], left_hand=knife)
    own_packs.save_part(about, mine)
    pack = own_packs.import_sheet(put(path, WEAPONS.replace(",120,", ",77,"))).pack
    assert [each.damage for each in pack.section("cast", "weapons")] == [77, 300, knife.damage]
    assert pack.section("cast", "machines")[0].right_hand.damage == 77
    with pytest.raises(game.LevelError, match="row 2"):
        own_packs.import_sheet(put(path, WEAPONS.replace(",120,", ",x,")))
    assert library.installed() == [("our-guns", pack, True)]
    own_packs.remove_part(about.id, knife)
    assert "knife" not in weapons()


def test_a_dropped_sheet_leaves_a_strangers_pack_of_its_name_alone(pack, tmp_path):
    library.install(pack)
    assert (
        own_packs.import_sheet(put(tmp_path / "frontier.csv", WEAPONS)).pack.about.id
        == "frontier-2"
    )
    assert packs.installed_pack("frontier") == pack
    names = ["pack.toml", ".", "levels/ridge.toml", "campaigns/tour.toml", "characters.csv", "x"]
    kinds = [library.kind_of_file(tmp_path / "source" / name) for name in names]
    assert kinds == ["pack", "pack", "level", "campaign", "sheet", None]
