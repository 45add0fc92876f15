"""Stories and set pieces, made by posted input alone."""

import pygame
import pytest

from game import load_level
from game.bots import new_bot
from game.client.avandner.orders import PROMPTS
from game.client.battle.result import Result
from game.engine.schema import Translations
from game.engine.story.conditions import Flag, Health, PartLost, UnitLost
from game.engine.story.effects import BringIn
from game.engine.talk import Line
from game.rulesets.avandner.areas import parse_area
from game.rulesets.cast.goal import Goal, Orders
from game.rulesets.cast.triggers import InArea
from tests.client.avandner.players import by_mouse
from tests.client.cast.players import Mouse
from tests.client.cast.test_cast_screen import play_out as play_cast
from tests.editor.gestures import click_through, on_dial, on_lane, pick, set_id
from tests.editor.test_meter import by_formula
from tools.editor.meter import Meter
from tools.editor.paths import put
from tools.editor.play_digest import play_digest

AMBUSH = """\
# The pass, by me.
ruleset = "cast"
name = "Pass"
music = "boss"  # loud

[[units]]
id = "me"
side = "player"
cell = 2
machine = "trooper"

[[units]]
id = "guard"
side = "enemy"
cell = 9
rank = "recruit"
machine = { base = "rifle-sov", hull.hp = 400 }
orders = { kind = "hunt", unit = "me" }  # a grudge

[[units]]
id = "hunter"
side = "enemy"
cell = 18
rank = "veteran"
waits = true
machine = { base = "gun-car", hull.hp = 250 }

# The trap.
[[triggers]]
id = "trap"
when = [{ condition = "health", unit = "guard", at_most = 100 }]  # nearly gone
effects = [
    { effect = "bring-in", units = ["hunter"] },  # from behind
    { effect = "talk", lines = [{ unit = "guard", words = "Now!" }] },  # shouted
]

# For the next mission.
[[triggers]]
id = "note"
when = [{ condition = "unit-lost", unit = "guard" }]
effects = [{ effect = "set-flag", flag = "killed" }]
"""
NEST = """\
ruleset = "avandner"
name = "Nest"
party = ["aurora"]

[enemy]
name = "Queen"
sphere = 200
parts = [{ id = "sting", sphere = 40 }]  # breaks first
triggers = [{ id = "hurt", sphere = 100, effects = [{ effect = "bring-in", escort = "drone" }] }]

[[enemy.loops]]
id = "main"

[[enemy.loops.doctrines]]
id = "stab"
part = "sting"
effects = [{ effect = "area-attack", area = "odd", shots = 8, target = 6, multiplier = 4 }]

# Comes late.
[[enemy.escorts]]
id = "drone"
cell = "3 in"
sphere = 30
present = false

[[enemy.escorts.doctrines]]
id = "mend"
effects = [
    { effect = "heal", foe = "sting", sphere = 10 },  # not the queen
    { effect = "lay-hazard", area = "1", damage = 6 },
]

[[triggers]]
id = "cry"
when = [{ condition = "part-lost", unit = "enemy", part = "sting" }]
effects = [{ effect = "talk", lines = [{ unit = "drone", words = "Bzz" }] }]
"""


def problems(hands):
    return [each.field for each in hands.scene.context.problems.problems]


def try_it(hands, monkeypatch):
    assert "No problems" in hands.words(), hands.scene.context.problems
    monkeypatch.setattr("secrets.randbelow", lambda limit: 1)
    hands.press("f5")


def test_a_boss_in_two_phases_with_escorts_a_cannon_a_hazard_and_talk(editing, monkeypatch):
    hands = editing("avandner")
    draft = hands.scene.draft
    hands.click_on("add-enemy.parts")
    hands.fill("enemy.parts.1.id", "cannon")
    hands.fill("enemy.parts.1.sphere", 15)
    hands.click_on("needs-enemy.loops.1.doctrines.1")
    for cell in ("4 in", "10 out"):
        hands.click_on("add-enemy.escorts")
        hands.click(on_dial(hands, cell))
    hands.click_on("enemy.escorts.2.present")

    click_through(hands, "add-enemy.loops", "open-enemy.loops.2.doctrines.1")
    pick(hands, "enemy.loops.2.doctrines.1.effects", "lay-hazard")
    hands.drag(on_dial(hands, "2 in"), on_dial(hands, "3 in"))

    hands.click_on("add-triggers")
    pick(hands, "triggers.1.when", "health")
    hands.click_on("back")
    for effect in ("switch-loop", "bring-in", "change-look"):
        pick(hands, "triggers.1.effects", effect)
        hands.click_on("back")
    pick(hands, "triggers.1.effects", "talk")
    line = "triggers.1.effects.4.lines.1"
    hands.click_on(f"open-{line}")
    pick(hands, f"{line}.unit", "enemy")
    pick(hands, f"{line}.portrait", "machine")
    hands.fill(f"{line}.words.en", "Enough.")
    hands.fill(f"{line}.words.ja", "そこまでだ。")
    hands.click_on("outline-triggers.1")
    assert (
        "Once: Boss is down to 50% or less → Switches to Loop / Brings in Escort 2 / "
        "Changes its form / Talk: Enough."
    ) in hands.words()

    enemy, (trigger,) = draft.level.enemy, draft.level.triggers
    assert [(e.cell, e.present) for e in enemy.escorts] == [("4 in", True), ("10 out", False)]
    assert enemy.loops[0].doctrines[0].part == "cannon"
    hazard = enemy.loops[1].doctrines[0].effects[0]
    assert parse_area(hazard.area, 12) == {"1 in", "1 out", "2 in", "3 in"}
    assert trigger.when == (Health(unit="enemy", at_most=50, percent=True),)
    words = Translations(en="Enough.", ja="そこまでだ。")
    assert trigger.effects[3].lines == (Line(unit="enemy", portrait="machine", words=words),)

    hands.app.settings.orders = {each.name: "ask" for each in PROMPTS.values()}
    try_it(hands, monkeypatch)
    scene, bot = hands.wait(), new_bot("greedy", "avandner", 7)
    for _stop in range(500):
        if scene.battle.outcome:
            break
        # It fires the bot's weapons, but always at the boss.
        by_mouse(hands, bot.choose(scene.battle))
        hands.wait()
    state = scene.battle.state
    assert isinstance(hands.scene, Result)
    assert state.outcome == "player" and "trigger" in state.story.fired
    assert (state.enemy.loop, state.enemy.sprite) == ("loop", "eclipse")
    assert state.escorts["escort-2"].present


def test_an_escape_with_a_sleeping_guard_an_ambush_and_a_bonus_goal(editing, monkeypatch):
    hands = editing("cast")
    draft = hands.scene.draft
    hands.click_on("outline-units.2")
    hands.press("delete")
    for cell in (9, 1):
        pick(hands, "tool-enemy", "rifle-sov")
        hands.click(on_lane(hands, cell))
    hands.click_on("outline-units.2")
    pick(hands, "units.2.rank", "trained")
    pick(hands, "units.2.orders.kind", "hold")
    hands.fill("units.2.orders.wakes_within", 2)
    hands.click_on("outline-goal")
    pick(hands, "goal.kind", "escape")
    hands.drag(on_lane(hands, 20, 3), on_lane(hands, 18, 3))

    hands.click_on("add-bonuses")
    pick(hands, "bonuses.1.when", "unit-lost")
    hands.click_on("bonuses.1.when.1.negated")
    hands.click_on("back")
    hands.click_on("bonuses.1.at_end")
    hands.fill("bonuses.1.reward.money", 500)

    click_through(hands, "add-triggers", "triggers.1.hidden")
    pick(hands, "triggers.1.when", "in-area")
    hands.drag(on_lane(hands, 5, 3), on_lane(hands, 20, 3))
    hands.click_on("back")
    pick(hands, "triggers.1.effects", "bring-in")
    pick(hands, "triggers.1.effects.1.units", "rifle-sov-2")
    click_through(hands, "triggers.1.effects.1.units.1", "wait-0")

    level = draft.level
    assert level.goal == Goal(kind="escape", first=18, last=20)
    assert level.units[1].orders == Orders(kind="hold", wakes_within=2)
    assert [unit.waits for unit in level.units] == [False, False, True]
    assert level.bonuses[0].when == (UnitLost(unit="rifle-sov", negated=True),)
    assert (level.bonuses[0].at_end, level.bonuses[0].reward.money) == (True, 500)
    assert level.triggers[0].when == (InArea(first=5, last=20),)
    assert level.triggers[0].effects == (BringIn(units=("rifle-sov-2",)),)

    try_it(hands, monkeypatch)
    assert hands.wait().battle.state.units["rifle-sov"].asleep
    battle = play_cast(hands, Mouse)
    assert isinstance(hands.scene, Result)
    assert battle.outcome == "player" and "trigger" in battle.state.story.fired


def test_a_place_a_trigger_and_a_face_by_keys_alone(editing):
    hands = editing("cast")
    draft = hands.scene.draft
    for key in ("outline-goal", "goal.kind", "option-hold"):
        hands.choose(key)
    hands.tab_to("board")
    hands.press("right", "right", "return", "right", "right", "right", "return")
    line = "triggers.1.effects.1.lines.1"
    for key in ("add-triggers", "triggers.1.effects", "option-talk", f"open-{line}"):
        hands.choose(key)
    for key in (f"{line}.portrait", "option-operator", "next-line"):
        hands.choose(key)
    assert draft.level.goal == Goal(kind="hold", turns=6, first=3, last=6)
    assert [each.portrait for each in draft.level.triggers[0].effects[0].lines] == [
        "operator",
        None,
    ]
    assert [each.words for each in draft.level.triggers[0].effects[0].lines] == ["", ""]
    assert hands.sent == {pygame.KEYDOWN}


def test_an_escort_is_placed_by_keys_alone(editing):
    hands = editing("avandner")
    hands.choose("add-enemy.escorts")
    hands.tab_to("board")
    hands.press("down", "return")
    assert hands.scene.draft.level.enemy.escorts[0].cell == "12 in"


def test_triggers_and_orders_follow_their_units(opened):
    hands, draft = opened(AMBUSH)
    set_id(hands, "units.1", "ace")
    set_id(hands, "units.2", "hunter")
    hands.click_on("later")
    set_id(hands, "units.3", "sentry")
    set_id(hands, "units.2", "stalker")
    trap = draft.level.triggers[0]
    assert (trap.when[0].unit, trap.effects[1].lines[0].unit) == ("sentry", "sentry")
    assert (trap.effects[0].units, draft.level.units[2].orders.unit) == (("stalker",), "ace")
    hands.press("delete")
    set_id(hands, "units.2", "stalker")
    assert set(problems(hands)) == {"triggers.1.effects.1.units.1"}
    hands.click_on("finding-0")
    assert hands.scene.focus == "triggers.1.effects.1.units.1"


def test_doctrines_and_triggers_follow_their_parts_and_escorts(opened):
    hands, draft = opened(NEST)
    set_id(hands, "enemy.parts.1", "enemy")
    set_id(hands, "enemy.parts.1", "barb")
    set_id(hands, "enemy.escorts.1", "enemy")
    set_id(hands, "enemy.escorts.1", "wasp")
    enemy, (cry,) = draft.level.enemy, draft.level.triggers
    assert (
        enemy.loops[0].doctrines[0].part == enemy.escorts[0].doctrines[0].effects[0].foe == "barb"
    )
    assert cry.when == (PartLost(unit="enemy", part="barb"),)
    assert enemy.triggers[0].effects[0].escort == cry.effects[0].lines[0].unit == "wasp"
    hands.press("ctrl+d")
    assert problems(hands) == []
    click_through(hands, "outline-enemy.escorts.1", "delete")
    set_id(hands, "enemy.escorts.1", "wasp")
    assert set(problems(hands)) == {
        "enemy.triggers.1.effects.1.escort",
        "triggers.1.effects.1.lines.1.unit",
    }


def test_a_flag_is_picked_from_those_in_use_and_its_warnings_lead_to_it(opened):
    hands, draft = opened(AMBUSH)
    hands.click_on("outline-triggers.1")
    pick(hands, "triggers.1.when", "flag")
    assert draft.level.triggers[0].when[1] == Flag(flag="killed")
    pick(hands, "triggers.1.when.2.pick-flag", "flag-1")
    click_through(hands, "outline-goal", "finding-0")
    assert (draft.page, hands.scene.focus) == (("triggers", 0), "triggers.1.when")
    assert "it cannot fire: nothing sets the flag 'flag-1'" in hands.words()
    click_through(hands, "open-triggers.1.when.2", "triggers.1.when.2.negated")
    click_through(hands, "outline-goal", "finding-0")
    assert hands.scene.focus == "triggers.1.when.2.flag"
    click_through(hands, "outline-triggers", "flags.flag-1")
    assert draft.level.flags == ("flag-1",) and "No problems" in hands.words()


def test_a_typed_story_keeps_its_comments(opened):
    hands, draft = opened(AMBUSH)
    set_id(hands, "units.3", "stalker")
    click_through(hands, "outline-triggers.1", "open-triggers.1.effects.2")
    hands.click_on("triggers.1.effects.2.lines")
    pick(hands, "triggers.1.effects.2.lines.2.portrait", "raider")
    hands.fill("triggers.1.effects.2.lines.2.words.ja", "今だ")
    click_through(hands, "outline-triggers.1", "later", "add-bonuses", "save")
    text = draft.path.read_text(encoding="utf-8")
    assert load_level(draft.path) == draft.level
    assert '{ effect = "bring-in", units = ["stalker"] },  # from behind' in text
    assert text.index("# For the next") < text.index('"note"') < text.index("# The trap.")
    assert text.count("#") == AMBUSH.count("#")


def test_typed_escorts_keep_their_comments(opened):
    hands, draft = opened(NEST)
    set_id(hands, "enemy.parts.1", "barb")
    click_through(hands, "add-enemy.escorts", "earlier", "save")
    text = draft.path.read_text(encoding="utf-8")
    assert load_level(draft.path) == draft.level
    assert '{ effect = "heal", foe = "barb", sphere = 10 },  # not the queen' in text
    assert '# Comes late.\n[[enemy.escorts]]\nid = "drone"' in text


def test_talk_and_music_leave_the_meter_alone(opened):
    hands, draft = opened(AMBUSH)
    before = play_digest(draft.level)
    click_through(hands, "outline-triggers.1", "open-triggers.1.effects.2")
    hands.click_on("triggers.1.effects.2.lines")
    pick(hands, "triggers.1.effects.2.lines.2.unit", "me")
    hands.click_on("add-triggers")
    pick(hands, "triggers.3.effects", "talk")
    hands.click_on("outline-triggers")
    pick(hands, "music", "finale")
    set_id(hands, "units.3", "stalker")
    assert play_digest(draft.level) == before
    assert play_digest(put(draft.level, ("triggers", 0, "when", 0, "at_most"), 99)) != before


def turned(hands, key, value):
    return hands.scene.ruleset_editor.side_settings()[key].change(hands.scene.draft.level, value)


def test_a_cast_side_is_turned_as_a_whole(opened):
    hands, draft = opened(AMBUSH)
    level = turned(hands, "hp", 150)
    assert [unit.machine.hull.hp for unit in level.units[1:]] == [600, 375]
    assert (level.units[0], level.triggers[0].when[0].at_most) == (draft.level.units[0], 150)
    for before, after in zip(draft.level.units, turned(hands, "damage", 200).units, strict=True):
        times = 2 if before.side == "enemy" else 1
        for slot, old in before.machine.weapons().items():
            new = after.machine.weapons()[slot]
            assert new.damage == times * old.damage
            assert new.damage_table == tuple(times * each for each in old.damage_table)
    assert [unit.rank for unit in turned(hands, "ranks", 1).units] == [None, "seasoned", "veteran"]


@pytest.mark.parametrize(
    ("key", "numbers"),
    [
        ("sphere", (100, 20, 50, 5, 15, 4, 6)),
        ("boss-sphere", (100, 20, 50, 5, 30, 4, 6)),
        ("escort-sphere", (200, 40, 100, 10, 15, 4, 6)),
        ("damage", (200, 40, 100, 10, 30, 2, 3)),
        ("boss-damage", (200, 40, 100, 10, 30, 2, 6)),
        ("escort-damage", (200, 40, 100, 10, 30, 4, 3)),
    ],
)
def test_a_boss_and_its_escorts_are_turned_together_or_apart(opened, key, numbers):
    enemy = turned(opened(NEST)[0], key, 50).enemy
    (drone,), stab = enemy.escorts, enemy.loops[0].doctrines[0].effects[0]
    heal, hazard = drone.doctrines[0].effects
    spheres = (each.sphere for each in (enemy, *enemy.parts, *enemy.triggers, heal, drone))
    assert (*spheres, stab.multiplier, hazard.damage) == numbers


def test_tuning_a_side_is_one_step(opened, monkeypatch):
    hands, draft = opened(AMBUSH)
    play = by_formula(lambda level: 1 - sum(u.machine.hull.hp for u in level.units[1:]) / 3250)
    monkeypatch.setattr(Meter, "run", lambda meter, job: job and job(play))
    hands.click_on("tune")
    pick(hands, "number", "side.hp")
    click_through(hands, "search", "use")
    # 60% is at 1,300 HP in all, which is twice the 400 and the 250.
    assert [u.machine.hull.hp for u in draft.level.units[1:]] == pytest.approx([800, 500], rel=0.03)
    hands.press("ctrl+z")
    assert not draft.unsaved
