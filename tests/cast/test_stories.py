"""Triggers, talk, goals with a place, bonus goals, allies and orders on the lane."""

import msgspec
import pytest

import game
from game.bots import new_bot
from game.content import pictures
from game.content.levels import check_level
from game.engine.dice import SeededDice
from game.engine.story.events import Said, TriggerFired
from game.engine.story.story import music_of
from game.rulesets import ruleset_of
from game.rulesets.cast import events as happened
from game.rulesets.cast import forecast, goal_reports, mission
from game.rulesets.cast.lane import Place
from game.rulesets.cast.level import Reward
from game.table.connection import Choose
from game.table.snapshots import require_state
from game.table.sortie import Sortie
from game.table.transcript import transcript
from tests.cast.drill import BLADE, LOSE, RIFLE, WIN, Drill, body, cast, drill, duel, sov
from tests.generic.story_levels import condition, effect, talk, trigger

START = condition("start")
PASS = ("a end action", "x end action")
FRAIL = {"hp": 100}
SHOOT = "a attack x with right-hand"


def flag(name):
    return condition("flag", flag=name)


def turns_fired(when, **fields):
    play = duel(triggers=[trigger("t", when, talk("Hi"), **fields)])
    fired = [1] * len(play.seen(TriggerFired, "trigger"))
    for turn in range(2, 8):
        fired += [turn] * len(play.play(*PASS).seen(TriggerFired, "trigger"))
    return fired


@pytest.mark.parametrize(
    ("when", "turns"),
    [
        (START, [1]),
        (condition("round", round=3), [3]),
        (condition("every", rounds_apart=1), [1, 2, 3, 4, 5, 6, 7]),
        (condition("every", rounds_apart=3), [3, 6]),
        (condition("every", rounds_apart=3, first=1), [1, 4, 7]),
        ([condition("every", rounds_apart=2), condition("round", round=3, onward=True)], [4, 6]),
        (condition("in-area", first=5, last=5), [1]),
        (flag("unset"), []),
    ],
)
def test_when_a_repeating_trigger_fires(when, turns):
    assert turns_fired(when, repeats=True) == turns
    assert turns_fired(when) == turns[:1]


def test_a_trigger_fires_again_on_coming_back_and_its_talk_is_then_a_repeat():
    gate = trigger("gate", condition("in-area", first=7, last=8), talk("Halt"), repeats=True)
    play = duel(triggers=[gate])
    said = [play.play(f"a walk {cell}", *PASS).seen(Said, "repeat") for cell in (7, 8, 6, 7)]
    assert said == [[False], [], [], [True]]


def test_triggers_that_set_each_other_off_end():
    on = trigger("on", flag("f") | {"negated": True}, effect("set-flag", flag="f"), repeats=True)
    off = trigger("off", flag("f"), effect("set-flag", flag="f", clear=True), repeats=True)
    play = duel(triggers=[on, off])
    assert play.seen(TriggerFired, "trigger") == ["on", "off"]
    assert play.play(*PASS).state.round == 2


def test_flags_are_carried_in_and_read_out():
    chain = trigger("t", flag("spared"), effect("win"), effect("set-flag", flag="repaid"))
    level = drill(cast("a", 5), sov("x", 10), triggers=[chain])
    assert game.start_battle(level, 1).outcome is None
    battle = game.start_battle(level.with_flags(["spared"]), 1)
    assert (battle.outcome, battle.state.flags) == ("player", ("repaid", "spared"))


@pytest.mark.parametrize(("mark", "fires"), [(75, False), (76, True)])
def test_a_mark_is_a_share_of_what_the_unit_started_with(mark, fires):
    hurt = condition("health", unit="x", at_most=mark, percent=True)
    louder = trigger("t", hurt, effect("change-music", music="boss"))
    play = duel(other=sov("x", 10), triggers=[louder], music="battle").play(SHOOT, dice=WIN)
    assert music_of(play.battle.level, play.state) == ("boss" if fires else "battle")


def test_talk_takes_a_units_name_and_portrait_and_is_in_a_replays_log(tmp_path):
    effects = talk("Go.", unit="a"), effect("change-portrait", unit="a", portrait="rival")
    opening = trigger("t", START, *effects, talk("Go!", unit="a"), talk("Rain."))
    pilot = cast("a", 5, portrait="pilot-1") | {"name": "Anzu"}
    level, problems = check_level(body(pilot, sov("x", 10), triggers=[opening]), typed=True)
    assert not problems
    assert pictures.with_pictures(level) == level
    record = game.record_battle(level, 1)
    assert [e.portrait for e in record.opening if isinstance(e, Said)] == ["pilot-1", "rival", None]
    game.save_replay(record, tmp_path / "r.msgpack")
    lines = list(transcript(game.load_replay(tmp_path / "r.msgpack")))
    assert lines[lines.index("- Anzu: “Go.”") :][:3] == [
        "- Anzu: “Go.”",
        "- Anzu: “Go!”",
        "- Rain.",
    ]


def ambush(**fields):
    spring = [talk("Gotcha", unit="y"), effect("bring-in", units=["y"])]
    trap = trigger("trap", condition("unit-lost", unit="x"), *spring, **fields)
    lurker = sov("y", 6, BLADE, waits=True) | {"name": "Lurker"}
    watcher = sov("x", 10, hull=FRAIL, orders={"kind": "guard", "unit": "y"})
    scalp = {"id": "scalp", "when": [condition("unit-lost", unit="y")]}
    return Drill(drill(cast("a", 5), watcher, lurker, triggers=[trap], bonuses=[scalp]))


@pytest.mark.parametrize("viewer", ["player", "enemy"])
def test_an_ambush_is_in_no_view_until_it_springs_which_is_before_the_victory(viewer):
    def known():
        view = play.battle.view_for(viewer, SeededDice(0))
        stored = msgspec.json.encode((view.level, view.state))
        return [word in stored for word in (b"trap", b"Gotcha", b"Lurker", b'"y"', b"scalp")]

    play = ambush(hidden=True)
    play.state.forewarned = True
    assert known() == [False] * 5
    play.play(SHOOT, dice=WIN)
    assert known() == [True] * 5
    assert (play.battle.outcome, play["y"].status) == (None, "active")


def test_what_an_open_trigger_brings_is_known():
    assert "y" in ambush().battle.view_for("player", SeededDice(0)).state.units


def test_enemies_that_never_came_or_withdrew_need_not_be_destroyed():
    flee = trigger("t", condition("health", unit="x", at_most=400), effect("withdraw", units=["x"]))
    level = drill(cast("a", 5), sov("x", 10), sov("y", 12, waits=True), triggers=[flee])
    play = Drill(level).play(SHOOT, dice=WIN)
    assert (play.battle.outcome, play["x"].status) == ("player", "withdrawn")


def test_a_new_goal_replaces_the_old_in_the_rules_and_in_views():
    last_out = effect("change-goal", goal={"kind": "survive", "turns": 2})
    play = duel(triggers=[trigger("t", condition("round", round=2), last_out)]).play(*PASS)
    view = play.battle.view_for("player", SeededDice(0))
    assert goal_reports.goals(view.setup, view.state)[0][::2][:2] == ("Survive for 2 turns", 1)
    assert view.level.goal.kind == "survive"
    assert play.play(*PASS).battle.outcome == "player"


def test_a_place_must_be_reached_even_with_no_enemy_left():
    play = duel(other=sov("x", 10, hull=FRAIL), goal={"kind": "reach", "first": 8, "last": 9})
    assert play.play(SHOOT, dice=WIN).battle.outcome is None
    setup = play.battle.setup
    assert goal_reports.goals(setup, play.state)[0][:3] == ("Reach cells 8-9", "Cells to go: 3", 29)
    assert [each[:2] for each in goal_reports.marks(setup, play.state)] == [("goal", (8, 9))]
    assert play.play("a walk 8", "a end action").battle.outcome == "player"


def test_an_escape_is_won_when_the_last_player_is_out():
    units = cast("a", 2), cast("b", 7), sov("c", 9, ally=True), sov("x", 20)
    play = Drill(drill(*units, goal={"kind": "escape", "first": 1}))
    play.play("a walk 1", "a end action", "b walk 4", "b end action", "c end action")
    assert (play.seen(happened.Escaped, "who"), play.battle.outcome) == (["a"], None)
    play.play("x end action", "b walk 1", "b end action", "c end action")
    assert play.battle.outcome == "player"


def test_ground_counts_as_held_only_with_no_enemy_on_it():
    play = duel(goal={"kind": "hold", "first": 5, "last": 7, "turns": 2})
    assert play.play(*PASS).state.held == 1
    assert play.play("a end action", "x walk 7", "x end action").state.held == 1
    assert play.play("a end action", "x walk 8", "x end action").battle.outcome == "player"


@pytest.mark.parametrize(("wait", "money"), [(0, 700), (1, 200)])
def test_bonus_goals_pay_if_they_are_met_in_time(wait, money):
    quick = {"id": "quick", "when": [condition("unit-lost", unit="x")], "by_turn": 1}
    whole = {"id": "whole", "when": [condition("part-lost", unit="a", part="head", negated=True)]}
    bonuses = [
        quick | {"reward": {"money": 500}},
        whole | {"at_end": True, "reward": {"money": 200}},
    ]
    play = duel(other=sov("x", 10, hull=FRAIL), bonuses=bonuses).play(*PASS * wait)
    reports = goal_reports.goals(play.battle.setup, play.state)[1:]
    assert [each.status for each in reports] == ["failed" if wait else "open", "open"]
    play.play(SHOOT, dice=WIN)
    assert mission.bonus_reward(play.battle.level, play.state) == Reward(money=money)


@pytest.mark.parametrize(
    ("spared", "hp", "repairs", "status"),
    [
        (condition("health", unit="a", at_most=80, percent=True), {"torso": 161}, False, "open"),
        (condition("health", unit="a", at_most=80, percent=True), {"torso": 160}, False, "failed"),
        (condition("health", unit="a", at_most=80, percent=True), {"torso": 160}, True, "open"),
        (condition("part-lost", unit="a", part="head"), {"head": 0}, True, "failed"),
    ],
)
def test_a_bonus_goal_fails_as_soon_as_it_cannot_be_met(spared, hp, repairs, status):
    # 80% of 1,700 HP is 340 short of whole.
    bonus = {"id": "whole", "when": [spared | {"negated": True}], "at_end": True}
    mend = {"id": "mend", "when": [condition("round", round=5)]}
    mend["effects"] = [effect("repair", units=["a"], hp=100)]
    play = duel(a=hp, bonuses=[bonus], triggers=[mend] * repairs)
    assert goal_reports.goals(play.battle.setup, play.state)[1].status == status


def test_a_sleeper_is_no_danger_until_it_is_approached_or_fired_at():
    def guarded():
        return duel(other=sov("x", 10, RIFLE, orders={"wakes_within": 3}))

    play = guarded()
    routes = forecast.routes(play.battle, "walk")
    assert [len(forecast.danger(play.battle, routes[Place(c, 0)])) for c in (6, 7)] == [0, 1]
    assert play.play("a walk 6", "a end action").state.round == 2
    assert play.play(SHOOT, dice=LOSE).state.round == 3
    assert play.play("a walk 7", "a end action").battle.chooser == "x"
    assert guarded().play(SHOOT, dice=WIN).seen(happened.Woke, "who") == ["x"]


def test_allies_have_a_seat_of_their_own_and_do_not_keep_a_mission_alive():
    friends = sov("b", 1, ally=True), sov("c", 1, ally=True)
    level = drill(*friends, sov("a", 5, hull=FRAIL), sov("x", 10, RIFLE))
    table, asked = Sortie(level, {"player": "person", "enemy": "person"}, 1).open_table(), []
    while table.battle.round == 1:
        (seat,) = table.to_move()
        asked.append((seat.id, table.battle.chooser))
        if seat.player == "person":
            table.obey(seat.id, table.revision, Choose((f"{asked[-1][1]} end action",)))
        else:
            table.let_bot_choose()
    own = [each for each in dict.fromkeys(asked) if each[0] != "enemy"]
    assert own == [("player", "a"), ("allies", "b"), ("allies", "c")]
    shot = Drill(level, "enemy").play("x attack a with right-hand", dice=WIN)
    assert shot.battle.outcome == "enemy"


def enemy_plays(name, level, turns=3):
    """The events of a battle in which the players do nothing."""
    battle, bot, events = game.start_battle(level, 1), new_bot(name, "cast", 1), []
    while battle.outcome is None and battle.round <= turns:
        idle = battle.legal_actions()[-1]
        events += battle.apply(bot.choose(battle) if battle.seat == "enemy" else idle)
    return battle.state, events


@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_bots_obey_orders(bot):
    def under(**orders):
        units = sov("a", 8), sov("b", 1), cast("x", 14, orders=orders)
        return enemy_plays(bot, drill(*units, sov("y", 20, hull={"move": 0})))

    state, events = under(kind="hold")
    assert not any(isinstance(each, happened.Moved) for each in events)
    assert state.units["a"].hp["hull"] < 500
    assert under(kind="guard", unit="y")[0].units["x"].cell >= 18
    _state, events = under(kind="hunt", unit="b")
    assert {each.target for each in events if isinstance(each, happened.Designated)} == {"b"}


@pytest.mark.parametrize("bot", ["greedy", "search"])
@pytest.mark.parametrize(
    "goal", [{"kind": "reach"}, {"kind": "escape"}, {"kind": "hold", "turns": 2}]
)
def test_bots_cross_a_wall_for_the_goal(bot, goal):
    units = cast("a", 3), sov("x", 1, hull={"hp": 9999, "move": 0})
    level = drill(*units, heights={12: 6, 13: 6}, goal=goal | {"first": 19, "last": 20})
    battle, player = game.start_battle(level, 1), new_bot(bot, "cast", 1)
    while battle.outcome is None:
        battle.apply(player.choose(battle))
    assert battle.outcome == "player"


def paths(problems):
    return [each.field for each in problems]


@pytest.mark.parametrize(
    ("fields", "path"),
    [
        ({"goal": {"kind": "escape"}}, "goal.first"),
        ({"goal": {"kind": "hold", "first": 3}}, "goal.turns"),
        ({"goal": {"kind": "reach", "first": 5, "last": 4}}, "goal.last"),
        ({"goal": {"first": 3}}, "goal.first"),
        (
            {"bonuses": [{"id": "b", "when": [condition("unit-lost", unit="q")]}]},
            "bonuses.1.when.1.unit",
        ),
        ({"when": condition("part-lost", unit="a", part="tail")}, "triggers.1.when.1.part"),
        ({"when": condition("in-area", first=3, last=21)}, "triggers.1.when.1.last"),
        ({"when": condition("every", rounds_apart=0)}, "triggers.1.when.1.rounds_apart"),
        ({"do": talk("Hi", unit="q")}, "triggers.1.effects.1.lines.1.unit"),
        ({"do": talk("Hi", portrait="no-such")}, "triggers.1.effects.1.lines.1.portrait"),
        (
            {"do": effect("change-goal", goal={"kind": "protect", "unit": "x"})},
            "triggers.1.effects.1.goal.unit",
        ),
        (
            {"do": effect("give-orders", units=["x"], orders={"kind": "hunt"})},
            "triggers.1.effects.1.orders.unit",
        ),
        ({"do": effect("stall")}, "triggers.1.effects.1.effect"),
    ],
)
def test_a_fault_is_named_by_its_field(fields, path):
    fields = dict(fields)
    only = trigger("t", fields.pop("when", START), fields.pop("do", talk("Hi")))
    assert paths(check_level(body(cast("a", 5), sov("x", 9), triggers=[only], **fields))[1]) == [
        path
    ]


def test_warnings_of_what_can_never_happen():
    triggers = [
        trigger("late", condition("round", round=31), effect("set-flag", flag="late")),
        trigger("after", flag("late"), effect("bring-in", units=["y"])),
        trigger("both", [START, condition("round", round=2)], talk("Hi")),
        trigger("never", condition("unit-lost", unit="y"), talk("Hi")),
        trigger("idle", flag("typo") | {"negated": True}, effect("set-flag", flag="set")),
        trigger("fine", flag("set"), talk("Hi")),
    ]
    level = drill(cast("a", 5), cast("x", 9), cast("y", 9, waits=True), triggers=triggers)
    assert list(map(str, ruleset_of(level).level_warnings(level))) == [
        "triggers.1.when: it cannot fire: the battle ends before that round",
        "triggers.2.when: it cannot fire: nothing sets the flag 'late'",
        "triggers.3.when: it cannot fire: its conditions contradict each other",
        "triggers.4.when: it cannot fire: y never comes",
        "triggers.5.when.1.flag: nothing sets the flag 'typo'",
        "units.3.waits: no trigger brings this unit in",
    ]


@pytest.mark.parametrize(
    "change",
    [
        {"story": {"fired": ["ghost"]}},
        {"story": {"music": "polka"}},
        {"goal": {"kind": "destroy-marked", "unit": "ghost"}},
        {"bonuses": ["ghost"]},
        {"held": -1},
    ],
)
def test_a_stored_story_that_does_not_fit_its_level_is_refused(change):
    battle = ambush().battle
    with pytest.raises(game.LevelError, match=f"state.{next(iter(change))}"):
        require_state("save", battle.level, msgspec.to_builtins(battle.state) | change, "state")
