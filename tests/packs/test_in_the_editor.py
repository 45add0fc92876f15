"""Parts that are made in the editor, and pictures that are given there."""

import pytest
from PIL import Image
from pygame import Vector2

from game import load_level
from game.campaign.catalogue import cast_catalogue
from game.campaign.machine_files import save_machine
from game.content.packs import installed_pack
from game.content.picture_files import pixels_of
from game.content.storage import user_folder
from game.packs import library
from tests.editor.gestures import click_through, drop, on_lane, pick, save_as
from tests.packs.sample import BLUE, RED, drawing, put, saved, source
from tools.editor.autosave import recover
from tools.editor.play_digest import play_digest

pytestmark = pytest.mark.usefixtures("desk")
FIRST, SECOND = (f"units.{n}.machine.right_hand" for n in (1, 2))


def open_machine(hands, unit):
    click_through(hands, f"outline-units.{unit}", f"open-units.{unit}.machine")


def damages(hands):
    return [unit.machine.right_hand.damage for unit in hands.scene.draft.level.units]


@pytest.fixture
def made(editing):
    """The first unit's weapon has been given a damage of its own, and its page is open."""
    hands = editing("cast")
    open_machine(hands, 1)
    hands.click_on(f"open-{FIRST}")
    hands.fill(f"{FIRST}.damage", 777)
    return hands


@pytest.fixture
def halves(desk):
    image = Image.new("RGBA", (80, 40), RED)
    image.paste(BLUE, (40, 0, 80, 40))
    return put(desk / "halves.png", saved(image))


def test_a_part_made_once_is_offered_to_others_and_changed_for_all_or_for_one(made):
    open_machine(made, 2)
    pick(made, SECOND, "-own-0")
    assert damages(made) == [777, 777]
    click_through(made, f"open-{SECOND}", "change-all")
    made.fill(f"{SECOND}.damage", 555)
    assert damages(made) == [555, 555]
    made.press("ctrl+z")
    assert damages(made) == [777, 777]
    made.click_on("change-all")
    made.fill(f"{SECOND}.damage", 9)
    assert damages(made) == [777, 9]


def test_a_part_that_is_taken_off_its_only_user_is_still_offered(made):
    made.press("escape")
    pick(made, FIRST, "none")
    pick(made, FIRST, "-own-0")
    assert damages(made)[0] == 777


def test_deleting_a_shared_weapon_leaves_its_other_users_alone(editing):
    hands = editing("avandner")
    party = hands.scene.draft.level.party
    hands.scene.put(("party", 1, "weapons"), party[0].weapons)
    click_through(hands, "outline-party.1", "open-party.1.weapons.1", "change-all", "delete")
    held = [each.weapons for each in hands.scene.draft.level.party]
    assert held == [party[0].weapons[1:], party[0].weapons]


@pytest.mark.parametrize(("answer", "kept"), [("close", [777]), ("go", [5]), ("both", [777, 5])])
def test_a_part_saved_to_a_pack_replaces_another_only_when_told_to(made, answer, kept):
    click_through(made, "to-pack", "option--new", "save", "close")
    made.fill(f"{FIRST}.damage", 5)
    click_through(made, "to-pack", "option-my-pack", answer)
    assert [each.damage for each in installed_pack("my-pack").section("cast", "weapons")] == kept


def test_machines_from_the_garage_and_from_packs_are_offered_with_pictures(editing, desk):
    library.install(library.load_pack(source(desk / "frontier")).pack)
    mine = save_machine(cast_catalogue().machines[1], "Mine")
    hands = editing("cast")
    draft = hands.scene.draft
    hands.click_on("outline-units.1")
    pick(hands, "units.1.machine", "kite")
    assert [each.id for each in draft.level.pictures] == ["kite"] and not draft.problems()
    pick(hands, "units.1.machine", "-saved-0")
    assert draft.level.units[0].machine == mine and draft.level.pictures == ()


def test_a_dropped_picture_is_cropped_scaled_and_turned_in_one_step(editing, halves):
    hands = editing("cast")
    draft, before = hands.scene.draft, hands.scene.draft.level
    drop(hands, halves, on_lane(hands, before.units[1].cell))
    area = hands.scene.control("crop").rect
    hands.drag((area.centerx, area.top), area.bottomright)
    hands.fill("height", 10)
    hands.fill("scale", "1.5")
    hands.frame(draw=True)
    click_through(hands, "facing", "use")
    (picture,) = draft.level.pictures
    assert (draft.level.units[1].picture, picture.scale, picture.facing) == ("halves", 1.5, "left")
    assert pixels_of(picture) == ((40, 10), bytes(BLUE) * 400)
    assert play_digest(draft.level) == play_digest(before)
    pick(hands, "units.2.picture", "adjust")
    hands.fill("width", 7)
    hands.click_on("use")
    assert [pixels_of(each).size for each in draft.level.pictures] == [(7, 10)]
    hands.press("ctrl+z", "ctrl+z")
    assert draft.level == before


def test_a_drop_goes_to_the_thing_under_it_and_each_is_undone_alone(editing, halves):
    hands = editing("avandner")
    editor = hands.scene
    for place in (
        lambda: editor.control("board").camera.at(Vector2()),
        lambda: editor.control("enemy.portrait").rect.center,
        lambda: editor.control("outline-party.2").rect.center,
        lambda: editor.control("board").rect.move(2, 2).topleft,
    ):
        drop(hands, halves, place())
        hands.click_on("use")
    level = editor.draft.level
    names = (
        level.enemy.picture,
        level.enemy.portrait,
        level.party[1].picture,
        level.backdrop_picture,
    )
    assert names == ("halves",) * 4 and len(level.pictures) == 1 and len(editor.draft.past) == 4
    editor.autosave.close()
    assert recover(next(user_folder("drafts").glob("*.msgpack"))).level == level


def test_a_file_that_is_no_picture_is_refused_with_the_cause(editing, desk):
    hands = editing("cast")
    drop(hands, put(desk / "notes.png", "words"))
    assert "it is not a PNG, JPEG or WebP picture" in hands.words()


def test_a_typed_level_keeps_its_packs_and_picture_files_and_gains_new_ones(editing, desk, halves):
    library.install(library.load_pack(source(desk / "frontier")).pack)
    put(desk / "face.png", saved(drawing()))
    text = """ruleset = "cast"
name = "Raid"  # mine
packs = ["frontier"]
units = [
    { id = "a", side = "player", cell = 2, machine = "kite", portrait = "face.png" },
    { id = "b", side = "enemy", cell = 9, machine = "trooper" },
]
"""
    hands = editing(path := put(desk / "raid.toml", text))
    draft = hands.scene.draft
    hands.click_on("outline-units.2")
    pick(hands, "units.2.machine", "kite")
    hands.press("ctrl+s")
    assert path.read_text("utf-8") == text.replace('"trooper"', '"kite"')
    pick(hands, "units.2.portrait", "own-face")
    drop(hands, halves, hands.scene.control("units.2.picture").rect.center)
    hands.click_on("use")
    hands.press("ctrl+s")
    assert 'portrait = "face.png"' in path.read_text("utf-8") and "# mine" in path.read_text(
        "utf-8"
    )
    (desk / "elsewhere").mkdir()
    save_as(hands, desk / "elsewhere" / "copy.toml")
    for level in map(load_level, (path, desk / "elsewhere" / "copy.toml")):
        assert level.units == draft.level.units and set(level.pictures) == set(draft.level.pictures)


def test_a_new_level_with_a_picture_is_exported_as_toml(editing, desk, halves):
    hands = editing("cast")
    drop(hands, halves)
    hands.click_on("use")
    save_as(hands, desk / "new.toml")
    assert load_level(desk / "new.toml") == hands.scene.draft.level


def test_a_packs_level_opens_as_a_copy(editing, desk):
    library.install(library.load_pack(source(desk / "frontier")).pack)
    draft = editing(user_folder("packs") / "frontier/levels/frontier.ridge.msgpack").scene.draft
    assert (draft.path, draft.stem) == (None, "ridge")
