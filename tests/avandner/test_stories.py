"""A level's triggers on the dial, and the narration of doctrines."""

import game
from game.engine.dice import SeededDice
from game.engine.story.events import Said, TriggerFired
from game.rulesets.avandner import events as happened
from game.rulesets.avandner import story
from tests.avandner.drill import Drill, area, doctrine, drill, escort
from tests.generic.story_levels import condition, effect, talk, trigger

START = condition("start")
FALLEN = condition("unit-lost", unit="enemy")


def end_turn(play):
    return play.play(str(play.battle.legal_actions()[0]))


def fire(play):
    """Two hits of the gun: 20 damage."""
    return play.play("a attack gun", dice=[5, 5])


def test_a_doctrines_description_is_narrated_as_it_begins():
    level = drill(mains=[doctrine("glare", description="Its eye opens.") | {"name": "Glare"}])
    play = end_turn(Drill(level, a="1 in"))
    assert "Main doctrine: Glare — Its eye opens." in map(play.battle.describe, play.events)


def test_opening_talk_comes_before_placing_and_an_opening_attack_after():
    triggers = [trigger("shell", START, area("all")), trigger("hello", START, talk("Hi"))]
    battle = game.start_battle(drill(story=triggers), 1)
    assert (battle.step.kind, battle.state.story.fired) == ("place", ("hello",))
    battle.apply(battle.legal_actions()[0])
    assert (battle.step.kind, battle.state.story.fired) == ("thrust", ("hello", "shell"))


def test_a_second_phase_comes_before_the_victory_with_its_effects_in_order():
    effects = talk("Not yet"), effect("set-sphere", sphere=15), talk("Again"), effect("stall")
    play = fire(Drill(drill(sphere=20, story=[trigger("phase", FALLEN, *effects)]), a="1 in"))
    kinds = Said, happened.SphereSet, happened.Stalled
    order = [type(each) for each in play.events if isinstance(each, kinds)]
    assert order == [Said, happened.SphereSet, Said, happened.Stalled]
    assert (play.battle.outcome, play.enemy.sphere) == (None, 15)


def test_a_trigger_and_a_trigger_doctrine_that_set_each_other_off_end():
    heal = doctrine("heal", effect("set-sphere", sphere=200), sphere=50)
    whole = condition("health", unit="enemy", at_most=50, negated=True)
    hurt = trigger("hurt", whole, effect("set-sphere", sphere=10), repeats=True)
    play = Drill(drill(triggers=[heal], story=[hurt]), a="1 in")
    assert play.seen(happened.SphereSet, "sphere") == [10, 200]
    assert play.seen(TriggerFired, "trigger") == ["hurt"]


def test_a_goal_of_lasting_out():
    level = drill(story=[trigger("t", START, effect("change-goal", survive=2))])
    play = end_turn(Drill(level, a="1 in"))
    (report,) = story.goals(play.battle.setup, play.state)
    assert report[::2][:2] == ("Survive to the end of round 2, or destroy Boss", 1)
    assert end_turn(play).battle.outcome == "player"
    assert play.battle.describe(play.events[-1]) == "The players win"


def test_the_board_is_told_of_an_open_trap_and_not_of_a_hidden_one():
    def marks(hidden):
        trap = trigger("trap", condition("in-area", area="2 in"), area("2"), hidden=hidden)
        view = Drill(drill(story=[trap]), a="1 in").battle.view_for("player", SeededDice(0))
        assert len(view.setup.effects) == (not hidden)
        return [(each.kind, set(each.cells)) for each in story.marks(view.setup, view.state)]

    assert marks(False) == [("trigger", {"2 in"}), ("danger", {"2 in", "2 out"})]
    assert marks(True) == []


def test_breaking_a_part_springs_an_escort_that_no_view_had():
    def known():
        view = play.battle.view_for("player", SeededDice(0))
        return [each.id for each in view.level.enemy.escorts], list(view.state.escorts)

    broken = condition("part-lost", unit="enemy", part="cannon")
    revenge = trigger("revenge", broken, effect("bring-in", escort="wasp"), hidden=True)
    mourn = trigger("mourn", condition("unit-lost", unit="wasp"), talk("No!"), hidden=True)
    foes = {
        "parts": [{"id": "cannon", "sphere": 20}],
        "escorts": [escort("wasp", "1 out", present=False)],
    }
    play = Drill(drill(story=[revenge, mourn], **foes), a="1 in")
    assert known() == ([], [])
    play.play(aimed_at(play, "cannon"), dice=[5, 5])
    assert known() == (["wasp"], ["wasp"])
    assert end_turn(play).play(aimed_at(play, "wasp"), dice=[5, 5]).seen(Said, "text") == ["No!"]


def aimed_at(play, foe):
    return next(each for each in map(str, play.battle.legal_actions()) if foe in each)


def test_a_triggers_random_effects_name_one_character():
    effects = effect("stall", who="random"), talk("You."), effect("drain", energy=1, who="random")
    play = Drill(drill(party="ab", story=[trigger("t", START, *effects)]), a="1 in", b="2 in")
    play.play("order a, b", dice=[2])
    assert play.seen(happened.Stalled, "who") == play.seen(happened.Drained, "who") == ["b"]
