"""Packs in the window, by posted input."""

import pytest
from PIL import Image

from game import load_level
from game.campaign.machine_files import saved_machines, saved_pictures
from game.client.battle.result import Result
from game.client.own_pictures import own_picture
from game.content.levels import check_level, level_body
from game.content.packs import installed_files, installed_pack, read_pack
from game.content.picture_files import import_picture, pixels_of
from game.content.pictures import picture_named
from game.packs import library
from game.packs.own_packs import file_stem, own_pack
from tests.client.career_tour import fight, keys_like
from tests.editor.gestures import click_through, drop, on_lane, pick
from tests.packs.sample import BLUE, RED, WEAPONS, armoury, drawing, put, saved, source
from tools.editor.home import open_editor

pytestmark = pytest.mark.usefixtures("desk")


def shows(hands, words):
    return any(words in each for each in hands.words())


@pytest.fixture
def frontier(desk):
    library.install(library.load_pack(source(desk / "frontier")).pack)


def test_from_a_workbook_and_two_pictures_to_a_battle_in_another_users_folder(
    window, still_meter, desk, tmp_path, monkeypatch
):
    put(desk / "armoury.xlsx", armoury(15))
    put(desk / "kite.png", saved(drawing(size=(40, 30))))
    put(desk / "sky.jpg", saved(Image.new("RGB", (64, 36), "teal"), "JPEG"))
    hands = window()
    hands.app.open_editor = open_editor
    click_through(hands, "library", "install", "entry-armoury.xlsx")
    assert shows(hands, "Parts: 15")
    click_through(hands, "close", "back", "editor", "new-cast")
    for unit, gun in ((1, 15), (2, 3)):
        click_through(hands, f"outline-units.{unit}", f"open-units.{unit}.machine")
        pick(hands, f"units.{unit}.machine.right_hand", f"gun-{gun}")
    drop(hands, desk / "kite.png", on_lane(hands, hands.scene.draft.level.units[0].cell))
    click_through(hands, "use", "outline-ground", "backdrop_picture", "option-file")
    click_through(hands, "entry-sky.jpg", "use", "file", "option-to-pack", "option-armoury")
    assert shows(hands, "Pictures: 2")
    click_through(hands, "share", "finish")
    assert shows(hands, str(desk / "armoury.msgpack"))

    monkeypatch.setenv("BOOSTLINE_HOME", str(tmp_path / "friend"))
    hands = window()
    assert installed_files() == {}
    drop(hands, desk / "armoury.msgpack")
    click_through(hands, "close", "battle", "group-yours")
    assert shows(hands, "[armoury] CAST")
    click_through(hands, "start")
    level = hands.scene.battle.level
    assert [unit.machine.right_hand.damage for unit in level.units] == [115, 103]
    kite, sky = (
        picture_named(level.pictures, each)
        for each in (level.units[0].picture, level.backdrop_picture)
    )
    assert pixels_of(kite).rgba == drawing(size=(40, 30)).tobytes()
    assert pixels_of(sky).size == (64, 36)
    fight(hands, 2000)
    assert isinstance(hands.scene, Result)


def test_keys_alone_make_check_build_install_export_and_remove_a_pack(window, desk):
    hands = window()

    def choose(*keys):
        for key in keys:
            hands.choose(key)

    choose("library", "new", "finish", "close")
    assert (desk / "my-pack" / "parts.xlsx").is_file()
    choose("check", "entry-my-pack", "entry-pack.toml")
    assert shows(hands, "No problems") and installed_files() == {}
    choose("close", "build", "entry-pack.toml", "finish", "close")
    built = read_pack(desk / "my-pack.msgpack")
    choose("install", "entry-my-pack.msgpack", "close")
    assert installed_pack("my-pack") == built
    hands.press("shift+tab")
    click_through(hands, "export", "finish", "close")
    assert library.load_pack(desk / "my-pack-2").pack.parts == built.parts
    click_through(hands, "remove", "go")
    assert installed_files() == {} and shows(hands, "No packs yet")


def test_every_fault_of_a_sheet_is_shown_whole_and_it_can_be_tried_again(window, desk):
    hands, path = window(), desk / "cast-weapons.csv"
    drop(hands, put(path, WEAPONS.replace(",40,", ",401,").replace(",100,", ",lots,")))
    assert (
        "cast-weapons.csv, row 2, column G (part_rate): 401 is out of range; use 0 to 100"
        in hands.words()
    )
    assert shows(hands, "row 3, column G") and installed_files() == {}
    put(path, WEAPONS)
    hands.click_on("again")
    assert shows(hands, "Parts: 2")


def test_a_dropped_pack_replaces_the_users_own_only_when_told_to(window, desk):
    hands = window()
    drop(hands, put(desk / "frontier.csv", WEAPONS))
    for answer, levels in (("close", []), ("go", ["ridge"])):
        drop(hands, source(desk / "theirs"))
        hands.click_on(answer)
        assert list(installed_pack("frontier").levels) == levels


def test_levels_campaigns_and_pictures_go_into_a_pack_and_out_of_it(window, desk, frontier):
    hands = window()
    hands.click_on("library")
    drop(hands, desk / "frontier/pictures/Kite.png")
    assert keys_like(hands, "option-") == ["option--new"]
    click_through(hands, "option--new", "save", "close")
    unpacked = installed_files()["frontier"].with_suffix("")
    for path in ("levels/frontier.ridge", "campaigns/frontier.tour"):
        drop(hands, unpacked / f"{path}.msgpack")
        click_through(hands, "option-add", "option-my-pack", "close")
    pack = installed_pack("my-pack")
    assert [len(each) for each in (pack.pictures, pack.levels, pack.campaigns)] == [1, 1, 1]
    click_through(hands, "delete-2", "go", "delete-1", "go")
    pack = installed_pack("my-pack")
    assert not pack.pictures and not pack.campaigns
    assert load_level("my-pack.frontier-ridge") == load_level("frontier.ridge")


def test_a_packs_machine_is_marked_in_the_line_up_and_brings_its_picture(window, frontier):
    hands = window()
    click_through(hands, "battle", "machines")
    hands.click_on(keys_like(hands, "unit-")[0])
    assert shows(hands, "[Frontier]")
    click_through(hands, "ready-kite", "done", "start")
    level = hands.scene.battle.level
    assert picture_named(level.pictures, level.units[0].machine.picture).scale == 1.5
    assert check_level(level_body(level))[1] == []


def test_the_free_garage_marks_a_packs_machine_and_saves_it_with_its_picture(window, frontier):
    hands = window()
    hands.click_on("campaign")
    assert "[Frontier] CAST" in hands.words()
    click_through(hands, "free-garage", "designs", "ready-kite", "socket-right-hand")
    assert shows(hands, "[Frontier]")
    hands.click_on("save-machine")
    hands.fill("name", "Mine")
    assert [each.facing for each in saved_pictures(saved_machines()[0])] == ["left"]


def test_a_packs_character_and_weapon_join_a_party(window, frontier):
    hands = window()
    click_through(hands, "battle", "level-fortress", "party", "weapon-1")
    assert hands.words().count("[Frontier]") == 1
    click_through(hands, "option-dart", "add", "option-wren", "start")
    party = hands.scene.battle.level.party
    assert (party[0].weapons[0].shots, party[-1].label) == (3, "Wren")


def test_a_long_list_is_paged_and_searched_in_the_garage_and_the_editor(editing, window, desk):
    hands = window()
    drop(hands, put(desk / "armoury.xlsx", armoury(200)))
    click_through(hands, "close", "campaign", "free-garage", "socket-right-hand")
    assert len(keys_like(hands, "ware-")) <= 48
    hands.fill("search", "ＧＵＮ 177")
    assert keys_like(hands, "ware-") == ["ware-gun-177"]
    hands.tab_to("socket-right-hand")
    hands.press("right")
    assert hands.scene.focus == "search"
    click_through(hands, "ware-gun-177", "ware-gun-177")
    assert hands.scene.pilot.machine.right_hand.damage == 277

    hands = editing("cast")
    click_through(hands, "outline-units.1", "open-units.1.machine", "units.1.machine.right_hand")
    assert len(keys_like(hands, "option-")) <= 48
    hands.fill("search", "armoury gun-177")
    assert shows(hands, "[armoury]")
    hands.press("return")
    assert hands.scene.draft.level.units[0].machine.right_hand.damage == 277


def test_a_picture_is_fitted_scaled_mirrored_and_cached(window, desk):
    window()
    wide = Image.new("RGBA", (40, 20), RED)
    wide.paste(BLUE, (0, 0, 20, 20))
    pictures = [import_picture(put(desk / "a.png", saved(wide)), scale=2, facing="left")]
    left, right = (own_picture(pictures, "a", (30, 30), way) for way in ("left", "right"))
    assert left.size == (60, 30) and left is own_picture(pictures, "a", (30, 30))
    assert left.get_at((5, 5)).b > 250 and right.get_at((5, 5)).r > 250
    assert own_picture(pictures, "a", (33, 50), cover=True).size == (33, 50)
    assert own_picture(pictures, "b", (30, 30)) is own_picture(pictures, None, (30, 30)) is None


@pytest.mark.parametrize(("row", "stem"), [(0, "ridge"), (1, "tour")])
def test_a_packs_level_and_campaign_open_in_the_editor(window, still_meter, frontier, row, stem):
    hands = window()
    hands.app.open_editor = open_editor
    click_through(hands, "library", f"edit-{row}")
    assert (hands.scene.draft.stem, hands.scene.draft.path) == (stem, None)


def test_the_editor_says_how_to_reach_the_levels_of_a_packs_file(window, frontier):
    hands = window()
    open_editor(hands.app, installed_files()["frontier"])
    assert "install it in the Library, and choose Edit" in hands.app.notice


def test_a_pack_is_shared_under_its_own_name(window, desk):
    hands = window()
    drop(hands, put(desk / "うちの武器.xlsx", armoury(1)))
    click_through(hands, "close", "library", "share", "finish")
    assert read_pack(desk / "うちの武器.msgpack").about.name == "うちの武器"
    assert file_stem(own_pack("../武器: 2?")) == "武器-2"
    for unfit in map(own_pack, ("CON", "???")):
        assert file_stem(unfit) == unfit.id


def test_sharing_starts_in_the_folder_last_used(window, desk):
    hands = window()
    put(desk / "club" / "armoury.xlsx", armoury(1))
    click_through(hands, "library", "install", "entry-club", "entry-armoury.xlsx", "close", "back")
    click_through(hands, "library", "share", "finish")
    assert (desk / "club" / "armoury.msgpack").is_file()
