import pygame
import pytest

from game import start_battle
from game.bots import new_bot
from game.client.avandner.board import RingBoard
from game.client.avandner.orders import PROMPTS
from game.client.battle.dialogs import Pause
from game.client.battle.result import Result
from game.client.menus.levels import LevelChoice
from game.engine.dice import ScriptedDice
from game.rulesets.avandner.actions import Attack
from tests.client.avandner.players import by_keys, by_mouse, on_screen


@pytest.fixture
def window(window):
    """A window in which every question is asked."""

    def asking(*how):
        hands = window(*how)
        hands.app.settings.orders = {each.name: "ask" for each in PROMPTS.values()}
        return hands

    return asking


def play_out(hands, give, bot="greedy"):
    """Plays to the result, checking every stop against the same battle played without a window."""
    scene = hands.wait()
    twin = start_battle(scene.role.game.sortie.level, scene.role.game.table.record.seed)
    bot = new_bot(bot, "avandner", 7)
    while twin.outcome is None:
        action = bot.choose(twin)
        give(hands, action)
        twin.apply(action)
        hands.wait()
        assert scene.battle.state == twin.state, action
    assert isinstance(hands.scene, Result)
    hands.frame(draw=True)
    return twin


def test_fortress_from_the_title_by_mouse_alone(window):
    hands = window()
    for key in ("battle", "level-fortress"):
        hands.click_on(key)
    if isinstance(hands.scene, LevelChoice):
        hands.click_on("start")
    twin = play_out(hands, by_mouse)
    assert {"player": "Victory", "enemy": "Defeat", "draw": "Draw"}[twin.outcome] in hands.words()
    hands.click_on("leave")
    assert isinstance(hands.scene, LevelChoice)
    assert pygame.KEYDOWN not in hands.sent


def test_fortress_from_the_title_by_keys_alone(window):
    hands = window()
    hands.choose("battle")
    hands.choose("level-fortress")
    hands.choose("start")
    play_out(hands, by_keys)
    hands.choose("leave")
    assert isinstance(hands.scene, LevelChoice)
    assert hands.sent == {pygame.KEYDOWN}


@pytest.mark.sweep(short=2)
@pytest.mark.parametrize("give", [by_mouse, by_keys])
@pytest.mark.parametrize("seed", range(3))
def test_whatever_random_play_chooses_can_be_given(window, give, seed):
    hands = window()
    hands.open_battle("fortress", seed)
    assert play_out(hands, give, "random").outcome


def first_turn(hands, aurora="8 in", sakuya="3 out"):
    scene = hands.open_battle("fortress")
    for cell in (aurora, sakuya):
        hands.click(on_screen(scene, cell))
        hands.wait()
    hands.press("1", "space")
    return hands.wait()


def marks(scene):
    return next(each for each in scene.root.walk() if isinstance(each, RingBoard)).marks


def test_the_coming_doctrine_is_marked_on_the_dial(window):
    hands = window()
    scene = first_turn(hands)
    assert marks(scene).danger == {f"{n} {ring}" for n in range(1, 13, 2) for ring in ("in", "out")}
    assert [who for who, each in marks(scene).fates.items() if each.damage] == ["sakuya"]
    assert "Next: Main 1" in hands.words()


def test_the_forecast_of_a_double_trigger(window):
    hands = window()
    first_turn(hands)
    hands.press("1", "2")
    # 4 shots at 4 (×8) and 2 at 3 (×20), a 1 counting twice: 4 × 0.5 × 8 + 2 × 0.4 × 20.
    assert "Mean damage 32" in hands.words()
    assert "Double Trigger -2 target" in hands.words()


def test_pointing_at_a_cell_previews_its_path_cost_and_danger(window):
    hands = window()
    scene = first_turn(hands)
    hands.point(on_screen(scene, "5 in"))
    assert marks(scene).path == ("7 in", "6 in", "5 in")
    assert {"Boost to 5 in", "3 energy", "Exposed to Main 1", "Mean damage 40"} <= set(
        hands.words()
    )


def test_a_disabled_weapon_says_why_and_does_nothing(window):
    hands = window()
    scene = first_turn(hands)
    hands.press("3")
    assert scene.decision.picked == ()
    assert "Needs the centre" in hands.words()


def test_a_cell_out_of_reach_changes_nothing(window):
    hands = window()
    scene = first_turn(hands)
    before = scene.battle.state.clone()
    hands.click(on_screen(scene, "2 out"))
    assert scene.deciding and scene.battle.state == before


def test_undo_goes_back_to_the_last_dice_and_no_further(window):
    hands = window()
    scene = first_turn(hands)
    before, log = scene.battle.state.clone(), list(scene.seen)
    hands.click(on_screen(scene, "6 in"))
    hands.wait()
    hands.press("ctrl+z")
    assert (scene.battle.state, scene.shown.state, scene.seen) == (before, before, log)
    by_keys(hands, Attack("aurora", ("pulse-rifle",)))
    hands.wait()
    rolled = scene.battle.state.clone()
    hands.press("ctrl+z")
    assert scene.control("undo").why_not and scene.battle.state == rolled


def test_backing_out_drops_the_weapons_before_it_opens_the_menu(window):
    hands = window()
    scene = first_turn(hands)
    hands.press("2")
    hands.click(scene.camera.origin, pygame.BUTTON_RIGHT)
    assert hands.scene is scene and scene.decision.picked == ()
    hands.press("escape")
    assert isinstance(hands.scene, Pause)


def test_the_sphere_falls_when_the_blow_lands_and_a_click_skips_to_it(window):
    hands = window()
    hands.app.autosaving = False
    scene = first_turn(hands)
    scene.role.game.table.battle.dice = ScriptedDice([2] * 6)
    hands.press("1", "2", "f")
    if scene.battle.step.kind == "damage-enemy":
        scene.settle_now()
        scene.act(scene.battle.legal_actions()[0])
    assert scene.battle.state.enemy.sphere < scene.shown.state.enemy.sphere == 240
    hands.click((500, 300))
    assert scene.shown.state.enemy.sphere == scene.battle.state.enemy.sphere


def test_always_decide_for_me_is_not_asked_again(window):
    hands = window()
    scene = hands.open_battle("fortress")
    stops = []
    while scene.battle.outcome is None:
        stops.append(scene.stop)
        if scene.prompt():
            hands.click_on("automatic")
            hands.click_on("option-bot")
        else:
            by_mouse(hands, scene.battle.legal_actions()[0])
        hands.wait()
    assert (stops.count("order"), stops.count("thrust")) == (1, 1)
    assert scene.battle.round > 1


@pytest.mark.sweep(short=2)
@pytest.mark.parametrize("seed", range(4))
def test_events_alone_keep_the_display_true(window, seed):
    hands = window()
    scene = hands.open_battle("fortress", seed)
    bot = new_bot("random" if seed % 2 else "greedy", "avandner", seed)

    def displayed(state):
        numbers = [(c.sphere, c.energy, c.microspheres, c.cell) for c in state.characters.values()]
        return state.round, state.enemy.sphere, state.enemy.barrier, state.survivors(), numbers

    while scene.battle.outcome is None:
        scene.act(bot.choose(scene.battle))
        scene.skip()
        assert displayed(scene.shown.state) == displayed(scene.battle.state)
        hands.wait()
