"""A career, the garage and a skirmish's choices, through the screens."""

from unittest.mock import patch

import msgpack
import pygame
import pytest
from msgspec.structs import replace

from game.campaign import machine_files
from game.campaign.files import load_campaign, save_campaign
from game.client.campaign.cast.garage import Garage
from game.client.campaign.hub import Hub
from game.client.menus.loading import load
from game.client.menus.title import Title
from game.client.saves import crash
from game.content import storage
from game.content.storage import user_folder
from game.engine.errors import LevelError
from game.table import folders
from game.table.saves import read_save
from tests.campaign.sample import DOOM, WHOLE_HP, border, typed, written
from tests.cast.drill import cast, sov
from tests.client.career_tour import fight
from tests.generic.checks import snapshot


@pytest.fixture
def hands(window, tmp_path):
    """At the first briefing of a campaign that the player has added."""
    save_campaign(border(tmp_path), user_folder("campaigns") / "border.msgpack")
    hands = window()
    clicks(hands, "campaign", "own-border", "start")
    return hands


def clicks(hands, *keys):
    for key in keys:
        hands.click_on(key)


def fly(hands):
    hands.click_on("launch")
    fight(hands)
    hands.click_on("continue")


def pixels(hands):
    """Of the stand, above its caption."""
    hands.frame(5, draw=True)
    bay = next(
        each for each in hands.scene.root.walk() if type(each).__name__ == "MachinePicture"
    ).rect
    return pygame.image.tobytes(hands.app.canvas.surface.subsurface(bay.scale_by(1, 0.6)), "RGB")


def test_a_career_is_bought_for_flown_fined_and_continued(hands, window):
    clicks(hands, "garage", "socket-left-hand", "ware-blade", "fit", "back")
    fly(hands)
    assert {"+10,000", "11,000", "+30"} <= set(hands.words())
    clicks(hands, "continue", "training", "skill-aim", "perception", "done")
    fly(hands)
    assert {"They tow you home.", f"-{WHOLE_HP * 100:,}"} <= set(hands.words())
    hands.app.quit()

    hands = window()
    hands.click_on("continue")
    pilot = hands.scene.pilot
    assert (pilot.money, pilot.perception) == (11_000 - WHOLE_HP * 100, 25)
    assert (pilot.machine.left_hand.id, pilot.skills[0].id) == ("blade", "aim")
    fly(hands)
    hands.click_on("continue")
    assert "2 / 3" in hands.words()


def test_a_mission_is_continued_in_mid_battle_and_still_pays(hands, window):
    hands.click_on("launch")
    scene = hands.wait()
    scene.act(scene.battle.legal_actions()[0])
    before = snapshot(hands.wait().role.game.table.battle)
    hands.app.quit()
    hands = window()
    hands.click_on("continue")
    assert snapshot(hands.wait().role.game.table.battle) == before
    fight(hands)
    clicks(hands, "continue", "continue")
    assert hands.scene.pilot.money == 13_000


def test_closing_the_window_on_a_defeat_does_not_escape_the_fine(hands, window):
    fly(hands)
    clicks(hands, "continue", "launch")
    fight(hands)
    hands.app.quit()
    hands = window()
    clicks(hands, "continue", "continue", "continue")
    assert hands.scene.pilot.money == 13_000 - WHOLE_HP * 100


def test_a_save_whose_battle_is_not_its_careers_mission_is_refused(hands, window):
    hands.click_on("launch")
    scene = hands.wait()
    scene.act(scene.battle.legal_actions()[0])
    hands.app.quit()
    path = folders.latest_save().path
    stored = msgpack.unpackb(path.read_bytes())
    stored["career"]["history"] = [{"mission": 0, "outcome": "draw", "shares": [{}]}]
    del stored["career"]["picked"]
    path.write_bytes(msgpack.packb(stored))
    hands = window()
    hands.click_on("continue")
    assert isinstance(hands.scene, Title) and "next mission" in hands.app.notice


def test_a_named_save_between_missions_is_loaded(hands, window):
    hands.click_on("save")
    hands.press("return")
    fly(hands)
    hands.app.quit()
    hands = window()
    (named,) = folders.saves("save-*")
    clicks(hands, "load", f"file-{named.path.stem}", "open")
    assert isinstance(hands.scene, Hub) and hands.scene.career.history == ()


def careers():
    """How many missions each autosaved career has flown, by its id."""
    found = [read_save(each.path).career for each in folders.saves("autosave-*")]
    return sorted((each["id"], len(each["history"])) for each in found)


def named_save(hands):
    hands.click_on("save")
    hands.press("return")
    return next(folders.saves("save-*")).path


def test_no_career_is_pushed_out_by_another_and_the_list_tells_them_apart(hands):
    fly(hands)
    first = hands.app.scenes[1].career.id
    clicks(hands, "continue", "back", "campaign", "own-border", "start")
    second, named = hands.scene.career.id, named_save(hands)
    for _launch in range(11):
        load(hands.app, named)
        hands.click_on("launch")
    hands.app.close(hands.app.scenes[1])
    assert careers() == sorted([(first, 1), (second, 0)])
    hands.click_on("load")
    listed = " ".join(hands.words())
    for shown in ("Autosave: Border work · Kite", "1 of 3 missions", "0 of 3 missions"):
        assert shown in listed


def test_an_earlier_save_of_a_career_leaves_its_later_autosave(hands):
    career, named = hands.scene.career.id, named_save(hands)
    fly(hands)
    load(hands.app, named)
    hands.click_on("launch")
    hands.app.quit()
    assert careers() == [(career, 0), (career, 1)]


def test_a_mission_saved_and_quit_is_continued_with_the_dice_of_its_launch(hands):
    hands.click_on("launch")
    before = snapshot(hands.wait().role.game.table.battle)
    clicks(hands, "back", "suspend", "continue")
    assert snapshot(hands.wait().role.game.table.battle) == before


def test_closing_the_window_on_a_fresh_mission_gives_no_new_dice(hands, window):
    hands.click_on("launch")
    seed = hands.scene.role.game.table.record.seed
    hands.app.quit()
    hands = window()
    hands.click_on("continue")
    assert hands.scene.role.game.table.record.seed == seed


def test_giving_up_a_mission_fails_it_after_a_warning(hands):
    clicks(hands, "launch", "back")
    assert hands.scene.control("again").why_not
    clicks(hands, "leave", "stay", "leave", "go", "continue")
    (account,) = hands.scene.career.history
    assert (account.won, account.shares[0].fine, hands.scene.pilot.money) == (False, 0, 3000)


def test_giving_up_after_the_pilot_has_fallen_is_fined(window, tmp_path):
    foe = sov("x", 5, DOOM | {"range": 5}, hull={"hp": 99_999, "speed": 30, "move": 0})
    level = {"name": "Doomed", "units": [cast("a", 3), cast("b", 20), foe]}
    campaign = load_campaign(written(tmp_path, typed() | {"missions": [{"level": level}]}))
    save_campaign(campaign, user_folder("campaigns") / "doomed.msgpack")
    hands = window()
    clicks(hands, "campaign", "own-doomed", "start", "launch")
    scene = hands.wait(step=60)
    while scene.battle.state.units["a"].status != "destroyed":
        legal = scene.battle.legal_actions()
        scene.act(next((each for each in legal if str(each).endswith(" end")), legal[-1]))
        hands.wait(step=60)
    clicks(hands, "back", "leave")
    assert f"{WHOLE_HP * 100:,}" in " ".join(hands.words())
    hands.click_on("go")
    hands.app.quit()
    assert (
        read_save(folders.latest_save().path).career["pilots"][0]["money"] == 3000 - WHOLE_HP * 100
    )


@pytest.mark.sweep(short=2)
@pytest.mark.parametrize(
    "way_on", [(), ("continue",), ("continue", "garage"), ("continue", "launch")]
)
def test_a_career_that_cannot_be_autosaved_is_not_closed_unasked(hands, way_on):
    named = named_save(hands)
    with patch.object(storage, "write_bytes", side_effect=LevelError("disk", "it is full")):
        fly(hands)
        clicks(hands, *way_on)
        hands.app.ask_to_quit()
        hands.app.ask_to_quit()
        assert "it is full" in " ".join(hands.words())
        hands.click_on("stay")
        load(hands.app, named)
        assert len(hands.app.scenes[1].career.history) == 1
    # Once the disk takes it, it is saved and nothing is asked.
    hands.app.ask_to_quit()
    assert not hands.app.scenes and [flown for _id, flown in careers()] == [1]


def test_a_machine_in_the_free_garage_outlasts_a_load_and_a_crash(hands):
    named = named_save(hands)
    clicks(hands, "back", "campaign", "free-garage", "socket-left-hand", "ware-buckler", "fit")
    load(hands.app, named)
    assert crash.rescue(hands.app).faults == []
    assert [each.left_hand.id for each in machine_files.saved_machines()] == ["buckler"]


def test_a_party_that_has_not_set_out_is_not_closed_unasked(window):
    hands = window()
    clicks(hands, "battle", "level-fortress", "party", "remove")
    hands.app.ask_to_quit()
    hands.click_on("go")
    assert not hands.app.scenes


def test_the_garage_shows_a_part_before_it_is_bought_and_undoes_a_deal(hands):
    clicks(hands, "garage", "socket-left-hand")
    bare = pixels(hands)
    hands.click_on("ware-blade")
    assert pixels(hands) != bare
    assert "750 / 1000" in hands.words()
    assert hands.scene.pilot.money == 3000
    hands.click_on("fit")
    assert hands.scene.pilot.money == 1000
    hands.press("ctrl+z")
    hands.click_on("back")
    assert (hands.scene.pilot.money, hands.scene.pilot.machine.left_hand) == (3000, None)


def test_the_garage_gives_the_difference_from_the_fitted_part(hands):
    clicks(hands, "garage", "socket-right-hand", "ware-blade")
    # Damage 400 for 120, range 1 for 9, weight 50 for 100.
    assert {"+280", "-8", "-50"} <= set(hands.words())


def test_a_careers_autosave_that_is_damaged_deep_inside_is_never_reused(hands):
    hands.click_on("launch")
    hands.app.close(hands.app.scenes[1])
    path = folders.latest_save().path
    stored = msgpack.unpackb(path.read_bytes())
    stored["career"]["pilots"][0]["perception"] = 999
    path.write_bytes(spoilt := msgpack.packb(stored))
    for _career in range(2):
        clicks(hands, "campaign", "own-border", "start", "launch")
        hands.app.close(hands.app.scenes[1])
    assert path.read_bytes() == spoilt


def test_the_garage_says_why_a_part_does_not_fit(hands):
    fly(hands)
    clicks(hands, "continue", "garage", "socket-left-hangar", "ware-sniper-rifle")
    why_not = hands.scene.control("fit").why_not
    assert "200" in why_not and why_not in hands.words()


def test_one_key_tests_what_is_on_the_stand_and_nothing_comes_of_it(hands):
    clicks(hands, "garage", "socket-left-hand", "ware-blade")
    before = hands.scene.pilot
    hands.press("f5")
    assert fight(hands).battle.level.units[0].machine.left_hand.id == "blade"
    hands.click_on("leave")
    assert isinstance(hands.scene, Garage) and hands.scene.pilot == before
    assert list(folders.replays()) == []


def test_a_machine_from_the_free_garage_is_fielded_in_a_skirmish(window):
    hands = window()
    clicks(hands, "campaign", "free-garage", "socket-left-hand", "ware-buckler", "fit")
    hands.click_on("save-machine")
    hands.type("Mine")
    hands.press("return", "escape", "escape")
    (mine,) = machine_files.saved_machines()
    clicks(hands, "battle", "machines")
    hands.click_on(hands.scene.controls()[0].key)
    clicks(hands, "saved-1", "done")
    hands.choose("seat-player")
    hands.choose("seat-enemy")
    hands.click_on("start")
    sortie = hands.scene.role.game.sortie
    assert (sortie.level.units[0].machine, mine.left_hand.id) == (mine, "buckler")
    assert sortie.seats == {"player": "easy", "enemy": "search"}


def test_a_party_of_one_to_four_is_chosen_fitted_fielded_and_remembered(window):
    hands = window()
    clicks(hands, "battle", "level-fortress", "party", "remove")
    assert hands.scene.control("remove").why_not
    for who in ("lancer", "archer", "aurora"):
        clicks(hands, "add", f"option-{who}")
    assert hands.scene.control("add") is None
    clicks(hands, "frame", "option-condor", "weapon-1", "option-nova-beam")
    clicks(hands, "ability-2", "option-plating", "start")
    party = hands.wait().battle.level.party
    assert [each.id for each in party] == ["sakuya", "lancer", "archer", "aurora"]
    assert (party[3].frame.id, party[3].weapons[0].id) == ("condor", "nova-beam")
    assert [each.id for each in party[3].abilities] == ["slipstream", "plating"]
    assert hands.scene.battle.state.enemy.sphere == 4 * 120

    hands = window()
    clicks(hands, "battle", "level-fortress", "party", "last-party")
    assert hands.scene.level.party == party


def test_a_typed_campaign_does_not_hide_a_packed_one_of_the_same_name(window, tmp_path):
    folder, campaign = user_folder("campaigns"), border(tmp_path)
    save_campaign(replace(campaign, name="Packed"), folder / "border.msgpack")
    save_campaign(replace(campaign, name="Typed"), folder / "border.toml")
    hands = window()
    hands.click_on("campaign")
    assert {"Packed", "Typed"} <= set(hands.words())
