"""Parts, escorts, hazards and story triggers on the battle screen."""

import pygame
import pytest

from game.bots import new_bot
from game.client.avandner.orders import PROMPTS
from game.client.battle.result import Result
from game.client.replay.watching import watch
from game.engine.dice import ScriptedDice
from game.rulesets.avandner import places
from game.rulesets.avandner.actions import Attack, EndTurn
from game.table.replays import replay_of
from tests.avandner.drill import area, doctrine, drill, effect, escort, target
from tests.client.avandner.players import by_keys, by_mouse, on_screen
from tests.client.avandner.test_avandner_board import placed
from tests.client.inspection import faults
from tests.generic.avandner_levels import avandner_level

CANNON = [{"id": "cannon", "sphere": 1}]


def in_round(number, *effects, **fields):
    when = [{"condition": "round", "round": number}]
    return {"id": f"round-{number}", "when": when, "effects": list(effects), **fields}


def all_words(hands):
    tips = (each.tooltip for each in hands.scene.root.walk() if isinstance(each.tooltip, str))
    return " ".join([*hands.words(), *tips])


def last_attack(scene):
    return next(str(e.action) for e in reversed(scene.entries) if "attack" in str(e.action))


@pytest.mark.sweep(short=1)
@pytest.mark.parametrize(
    ("seed", "give"), [(25, by_mouse), (26, by_keys), (28, by_mouse), (29, by_keys)]
)
def test_any_choice_can_be_given_and_the_board_is_true_at_every_stop(window, seed, give):
    hands, bot = window(), new_bot("random", "avandner", seed)
    hands.app.settings.orders = {each.name: "ask" for each in PROMPTS.values()}
    scene = hands.open_battle(avandner_level(seed, set_pieces=True), seed)
    while scene.battle.outcome is None:
        marks, state = scene.control("board").marks, scene.battle.state
        outlooks = places.survey(scene.battle, kept=scene.decision.kept).outlooks
        assert marks.grades == {cell: each.grade for cell, each in outlooks.items()}
        assert marks.hazards == {cell for each in state.hazards for cell in each.cells}
        assert not [each for each in faults(hands) if each.startswith("label")]
        action, before = bot.choose(scene.battle), len(scene.entries)
        give(hands, action)
        assert str(scene.entries[before].action) == str(action)
        hands.wait()
    assert isinstance(hands.scene, Result)


def test_a_target_is_chosen_by_mouse_alone(window):
    hands = window()
    scene = placed(hands, drill(parts=CANNON, escorts=[escort("e", "4 in", sphere=900)]), "3 in")
    hands.click_on("foe-e")
    assert "Target: e" in hands.words()
    hands.click(on_screen(scene, "4 in"))
    hands.wait()
    assert scene.battle.state.characters["a"].cell == "4 in"
    hands.click_on("fire")
    assert last_attack(scene).endswith("at e")
    assert pygame.KEYDOWN not in hands.sent


def test_the_first_click_on_a_part_only_aims(window):
    hands = window()
    scene = placed(hands, drill(parts=CANNON), "3 in")
    scene.decision.aim("enemy")
    marker, before = scene.camera.at(scene.shown.position("cannon")), len(scene.entries)
    hands.click(marker)
    assert (scene.decision.target(), len(scene.entries)) == ("cannon", before)
    hands.click(marker)
    assert last_attack(scene).endswith("at cannon")


def test_fire_takes_the_bots_target_until_another_is_chosen(window):
    hands = window()
    level = drill(escorts=[escort("e", "9 in", target("all", shots=4), sphere=5)])
    scene = placed(hands, level, "3 in")
    advised = new_bot("greedy", "avandner", 0).choose(scene.battle)
    assert isinstance(advised, Attack) and advised.foe == "e"
    hands.press("n")
    assert scene.decision.attack().foe == "enemy"
    hands.press("escape", "f")
    assert last_attack(scene) == str(advised)


def test_a_broken_part_shows_what_it_silences(window):
    hands = window()
    hands.app.autosaving = False
    scene = placed(
        hands, drill(mains=[doctrine("beam", area("3"), part="cannon")], parts=CANNON), "3 in"
    )
    assert "Breaking it silences beam" in hands.words()
    scene.role.game.table.battle.dice = ScriptedDice([2, 2])
    by_mouse(hands, Attack("a", ("gun",), "cannon"))
    hands.wait()
    assert {"Silenced: beam", "Silenced: cannon is broken"} <= set(hands.words())
    assert not scene.control("board").marks.danger


def test_the_board_shows_the_escorts_attacks_and_a_random_target(window):
    escorts = [escort("e", "9 in", area("4")), escort("f", "8 in", target("all"))]
    scene = placed(window(), drill(target("random"), party="ab", escorts=escorts), "3 in", "6 in")
    marks = scene.control("board").marks
    assert (marks.targets, set(marks.at_random)) == ((), {"a", "b"})
    assert [(each.kind, each.cells) for each in marks.notes] == [("escort", {"4 in", "4 out"})]
    assert set(marks.escort_targets) == {("f", "a"), ("f", "b")}


def test_the_goal_the_music_and_the_look_follow_the_story(window):
    changes = effect("change-goal", survive=4), effect("change-music", music="garage")
    hands = window()
    level = drill(story=[in_round(2, *changes, effect("change-look", sprite="hive"))])
    scene = placed(hands, level, "3 in")
    assert (scene.music()[0], scene.shown.boss.name) == ("boss", "fortress")
    scene.act(EndTurn("a"))
    hands.wait()
    assert (scene.music()[0], scene.shown.boss.name) == ("garage", "hive")
    assert {"Goal: Survive to the end of round 4, or destroy Boss", "3 rounds left"} <= set(
        hands.words()
    )


@pytest.mark.parametrize("hidden", [False, True])
def test_a_hidden_ambush_shows_nowhere_until_it_comes(window, hidden):
    near = [{"condition": "in-area", "area": "4"}]
    springs = [effect("bring-in", escort="lurker"), area("4")]
    ambush = {"id": "ambush", "name": "Ambush", "when": near, "effects": springs, "hidden": hidden}
    hands = window()
    scene = placed(
        hands, drill(escorts=[escort("lurker", "9 in", present=False)], story=[ambush]), "3 in"
    )
    hands.point(on_screen(scene, "4 in"))
    words, marks = all_words(hands), scene.control("board").marks
    hands.press("i", "right")
    words += all_words(hands)
    hands.press("escape")
    shows = [
        "Ambush" in words,
        "lurker" in words,
        bool(marks.notes),
        marks.grades["4 in"].danger != "safe",
    ]
    assert shows == [not hidden] * 4
    hands.click(on_screen(scene, "4 in"))
    hands.wait()
    scene.act(EndTurn("a"))
    hands.wait(step=0.2, draw=True)
    assert "lurker" in scene.shown.machines()


def test_every_event_of_a_set_piece_is_played_and_leaves_nothing_behind(window):
    effects = [
        effect("lay-hazard", area="3", damage=1),
        effect("heal", sphere=5),
        effect("bring-in", escort="late"),
        effect("withdraw", escort="late"),
        effect("drain", energy=1, who="random"),
    ]
    level = drill(
        mains=[doctrine("all", *effects, uses=1), doctrine("beam", area("1"), part="cannon")],
        party="ab",
        parts=CANNON,
        escorts=[
            escort("e", "3 in", sphere=1),
            escort("f", "7 in", area("9")),
            escort("late", "9 in", present=False),
        ],
    )
    hands = window()
    scene = placed(hands, level, "3 in", "3 out")
    while scene.battle.round < 3:
        legal = scene.battle.legal_actions()
        shots = [each for each in legal if getattr(each, "foe", "") in ("cannon", "e")]
        scene.act((shots or legal)[0])
        hands.wait(step=0.4, draw=True)
    assert {type(event).__name__ for each in scene.entries for event in each.events} >= {
        *("Aimed", "FoeDamaged", "PartBroken", "EscortDestroyed", "Silenced", "EscortTurnBegan"),
        *(
            "EscortArrived",
            "EscortWithdrew",
            "Healed",
            "HazardLaid",
            "HazardStruck",
            "HazardCleared",
            "Drawn",
        ),
    }
    assert not scene.shown.flying and scene.shown.machines() == ["e", "f", "a", "b"]
    watch(hands.app, replay_of(scene.role.game.table.record, {}))
    hands.press("end")
    assert not faults(hands)
