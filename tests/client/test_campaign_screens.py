"""A career, the garage and a skirmish's choices, through the screens."""

import msgpack
import pygame
import pytest

from game.campaign import hangar
from game.campaign.files import save_campaign
from game.client.campaign.garage import Garage
from game.client.campaign.hub import Hub
from game.client.menus.title import Title
from game.files import shelves
from game.files.autosaves import MOST_AUTOSAVES
from game.files.storage import user_folder
from tests.campaign.sample import WHOLE_HP, border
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
    bay = next(each for each in hands.scene.root.walk() if type(each).__name__ == "Bay").rect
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
    career = hands.scene.career
    assert (career.money, career.perception) == (11_000 - WHOLE_HP * 100, 25)
    assert (career.machine.left_hand.id, career.skills[0].id) == ("blade", "aim")
    fly(hands)
    hands.click_on("continue")
    assert "2 / 3" in hands.words()


def test_a_mission_is_continued_in_mid_battle_and_still_pays(hands, window):
    hands.click_on("launch")
    scene = hands.wait()
    scene.act(scene.battle.legal_actions()[0])
    before = snapshot(hands.wait().battle)
    hands.app.quit()
    hands = window()
    hands.click_on("continue")
    assert snapshot(hands.wait().battle) == before
    fight(hands)
    clicks(hands, "continue", "continue")
    assert hands.scene.career.money == 13_000


def test_closing_the_window_on_a_defeat_does_not_escape_the_fine(hands, window):
    fly(hands)
    clicks(hands, "continue", "launch")
    fight(hands)
    hands.app.quit()
    hands = window()
    clicks(hands, "continue", "continue", "continue")
    assert hands.scene.career.money == 13_000 - WHOLE_HP * 100


def test_a_save_whose_battle_is_not_its_careers_mission_is_refused(hands, window):
    hands.click_on("launch")
    scene = hands.wait()
    scene.act(scene.battle.legal_actions()[0])
    hands.app.quit()
    path = shelves.latest_save().path
    stored = msgpack.unpackb(path.read_bytes())
    stored["career"]["history"] = [{"outcome": "draw"}]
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
    (named,) = shelves.saves("save-*")
    clicks(hands, "load", f"file-{named.path.stem}", "open")
    assert isinstance(hands.scene, Hub) and hands.scene.career.history == ()


def test_the_garage_shows_a_part_before_it_is_bought_and_undoes_a_deal(hands):
    clicks(hands, "garage", "socket-left-hand")
    bare = pixels(hands)
    hands.click_on("ware-blade")
    assert pixels(hands) != bare
    assert "750 / 1000" in hands.words()
    assert hands.scene.career.money == 3000
    hands.click_on("fit")
    assert hands.scene.career.money == 1000
    hands.press("ctrl+z")
    hands.click_on("back")
    assert (hands.scene.career.money, hands.scene.career.machine.left_hand) == (3000, None)


def test_the_garage_gives_the_difference_from_the_fitted_part(hands):
    clicks(hands, "garage", "socket-right-hand", "ware-blade")
    # Damage 400 for 120, range 1 for 9, weight 50 for 100.
    assert {"+280", "-8", "-50"} <= set(hands.words())


def test_a_careers_autosave_that_is_damaged_deep_inside_is_never_reused(hands):
    hands.click_on("launch")
    hands.app.close(hands.app.scenes[1])
    path = shelves.latest_save().path
    stored = msgpack.unpackb(path.read_bytes())
    stored["career"]["perception"] = 999
    path.write_bytes(spoilt := msgpack.packb(stored))
    for _career in range(MOST_AUTOSAVES + 1):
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
    before = hands.scene.career
    hands.press("f5")
    assert fight(hands).battle.level.units[0].machine.left_hand.id == "blade"
    hands.click_on("leave")
    assert isinstance(hands.scene, Garage) and hands.scene.career == before
    assert list(shelves.replays()) == []


def test_a_machine_from_the_free_garage_is_fielded_in_a_skirmish(window):
    hands = window()
    clicks(hands, "campaign", "free-garage", "socket-left-hand", "ware-buckler", "fit")
    hands.click_on("save-machine")
    hands.type("Mine")
    hands.press("return", "escape", "escape")
    (mine,) = hangar.saved_machines()
    clicks(hands, "battle", "machines")
    hands.click_on(hands.scene.controls()[0].key)
    clicks(hands, "saved-1", "done")
    hands.choose("seat-player")
    hands.choose("seat-enemy")
    hands.click_on("start")
    sortie = hands.scene.sortie
    assert (sortie.level.units[0].machine, mine.left_hand.id) == (mine, "buckler")
    assert sortie.seats == {"player": "random", "enemy": "search"}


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
