"""The guided battles teach every lesson before they can end, whatever the player does."""

import random
from functools import partial

import pytest

from game import load_level
from game.bots import new_bot
from game.client.battle.guide import Guide
from game.client.battle.result import Result
from game.client.keys import Keymap
from game.client.menus.levels import LevelChoice
from game.client.menus.loading import load
from game.client.screens import SCREENS
from game.engine.events import Modifier
from game.rulesets.avandner import events as ring
from game.rulesets.avandner.actions import Attack
from game.rulesets.cast import events as lane
from game.rulesets.cast.actions import Climb, EndAction
from game.rulesets.cast.lane import Place
from game.table.connection import Choose, Undo
from game.table.saves import Save, SavedBattle, write_save
from game.table.sortie import Sortie
from tests.client.avandner import players as avandner
from tests.client.cast import players as cast
from tests.client.inspection import faults

CARRIED = Modifier("carried", "speed", 2)


def has(events, kind, **fields):
    return any(
        isinstance(each, kind) and all(getattr(each, k) == v for k, v in fields.items())
        for each in events
    )


def own_roll(events):
    (roll,) = next(each for each in events if isinstance(each, lane.DiceBattle)).designators
    return roll


def unhurt(events, who):
    return not has(events, ring.Damaged, who=who)


# What each lesson's choice must bring about, which is also what the next lesson says has happened.
BRINGS = {
    # The drill machine stands on 13, and the rifle is best at distance 5.
    "Move": lambda e: has(e, lane.Moved, gait="boost") and e[0].path[-1] == Place(8, 0),
    "Designate": lambda e: has(e, lane.Designated) and own_roll(e).bonus == 2,
    "Boost dodge": lambda e: has(e, lane.Dodged) and has(e, lane.HitChecked, hit=False),
    "Take the high ground": lambda e: has(e, lane.Moved, gait="climb"),
    "The carried bonus": lambda e: own_roll(e).won and CARRIED in own_roll(e).modifiers,
    "Choose the part": lambda e: has(e, lane.Damaged, who="drill", part="torso"),
    "Counter": lambda e: has(e, lane.Fired, who="anzu", manner="counter", magazines=0),
    "Hover": lambda e: has(e, lane.Hovered, who="anzu"),
    "Purge": lambda e: has(e, lane.Purged, slot="right-hand", drawn="right-hangar"),
    "Pick your weapon": lambda e: has(e, lane.PartRolled, chooser="anzu"),
    "Take your place": lambda e: has(e, ring.Placed, who="aurora"),
    "Place your partner": lambda e: has(e, ring.Placed, who="sakuya"),
    "The action order": lambda e: has(e, ring.TurnBegan, who="sakuya"),
    "Open fire": lambda e: has(e, ring.Checked, who="sakuya"),
    "Microspheres": lambda e: has(e, ring.MicrosphereSpent),
    "End the turn": lambda e: has(e, ring.AreaDeclared, victims=()),
    "Double Trigger": lambda e: has(e, ring.Attacked, cost=5, energy=1),
    "Step out of danger": lambda e: has(e, ring.AreaDeclared, victims=("sakuya",)),
    "Jig Thrust": lambda e: has(e, ring.Escaped) and not has(e, ring.Stalled),
    "A new round": lambda e: has(e, ring.TurnBegan, who="sakuya"),
    "Triggers": lambda e: (
        has(e, ring.DoctrineBegan, trigger=True) and has(e, ring.Attacked, energy=1)
    ),
    "Stalling": lambda e: has(e, ring.Stalled) and unhurt(e, "sakuya"),
    "Target attacks": lambda e: has(e, ring.Damaged, who="aurora"),
    "The centre": lambda e: has(e, ring.Boosted, path=("centre",), cost=3),
    "Strike from the centre": lambda e: (
        has(e, ring.Checked, source="arc-blade") and unhurt(e, "aurora")
    ),
}


def guided_table(ruleset, seed=None):
    screen = SCREENS[ruleset]
    seed = screen.guided_seed if seed is None else seed
    return Sortie(load_level(screen.levels[0]), seed=seed, guided=True).open_table()


def to_next_stop(table, guide):
    while table.battle.outcome is None and table.battle.seat == "enemy":
        table.let_bot_choose()
    guide.follow(table.record.choices, None if table.battle.outcome else table.battle)


def submit(table, command):
    table.obey(table.to_move()[0].id, table.revision, command)


@pytest.mark.sweep(short=1)
@pytest.mark.parametrize("ruleset", SCREENS)
def test_random_players_do_every_lesson_before_the_battle_ends(ruleset):
    lessons, keymap, undone = SCREENS[ruleset].scene.lessons, Keymap({}), 0
    for seed in range(60):
        draw, table, guide = random.Random(seed), guided_table(ruleset), Guide(lessons)
        to_next_stop(table, guide)
        while (done := guide.done) < len(lessons):
            assert guide.lesson is lessons[done]
            if table.record.can_undo and draw.random() < 0.2:
                submit(table, Undo())
                to_next_stop(table, guide)
                assert guide.done == done - 1
                undone += 1
                continue
            tried = table.battle.legal_actions()
            draw.shuffle(tried)
            action = next(each for each in tried if not guide.why_not([each], keymap))
            submit(table, Choose((str(action),)))
            assert BRINGS[guide.lesson.title](table.record.choices[-1].events), guide.lesson.title
            to_next_stop(table, guide)
            assert guide.done == done + 1
        assert table.battle.outcome is None
        assert not any(guide.why_not([each], keymap) for each in table.battle.legal_actions())
    assert undone


@pytest.mark.parametrize("ruleset", SCREENS)
def test_with_other_dice_the_guide_still_lets_the_battle_end(ruleset):
    keymap = Keymap({})
    for seed in range(10):
        table, guide = guided_table(ruleset, seed), Guide(SCREENS[ruleset].scene.lessons)
        draw = random.Random(seed)
        to_next_stop(table, guide)
        while table.battle.outcome is None:
            let = [a for a in table.battle.legal_actions() if not guide.why_not([a], keymap)]
            submit(table, Choose((str(draw.choice(let)),)))
            to_next_stop(table, guide)
        assert guide.lesson is None


def open_guided(hands, ruleset):
    hands.click_on("learn")
    hands.click_on(f"level-{SCREENS[ruleset].levels[0]}")
    if isinstance(hands.scene, LevelChoice):
        hands.click_on("start")
    return hands.wait(step=0.1)


def follow_hints(hands, count):
    for _lesson in range(count):
        hands.press("t")
        hands.frame()
        hands.press("t")
        hands.wait(step=60)


GIVE = {
    ("cast", "mouse"): lambda hands, action: cast.give(cast.Mouse(hands), action),
    ("cast", "keys"): lambda hands, action: cast.give(cast.Keys(hands), action),
    ("avandner", "mouse"): avandner.by_mouse,
    ("avandner", "keys"): avandner.by_keys,
}


@pytest.mark.sweep(short=2)
@pytest.mark.parametrize(("ruleset", "device"), GIVE)
def test_it_is_played_by_real_input_and_won_in_about_five_minutes(window, ruleset, device):
    hands = window()
    scene, give = open_guided(hands, ruleset), partial(GIVE[ruleset, device], hands)
    guide, stops = scene.role.guide, len(scene.lessons)
    for lesson in scene.lessons:
        assert guide.lesson is lesson and lesson.title in hands.words()
        assert lesson.points_at is None or scene.control(lesson.points_at)
        give(guide.choices[-1])
        hands.wait(step=0.1)
    assert "All lessons done" in hands.words()
    bot = new_bot("greedy", ruleset, 0)
    while scene.battle.outcome is None:
        stops += 1
        scene.act(bot.choose(scene.battle))
        hands.wait(step=0.1)
    assert scene.battle.outcome == "player" and isinstance(hands.scene, Result)
    # Game time: the animations, 200 words a minute of reading, and 4 s for each choice.
    reading = sum(len(f"{each.words} {each.task}".split()) for each in scene.lessons) * 60 / 200
    assert scene.clock + reading + 4 * stops < 300


@pytest.mark.sweep(short=2)
@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("ruleset", SCREENS)
def test_following_the_hints_does_each_lesson_and_each_fits_its_panel(window, ruleset, language):
    hands = window(size=(1024, 640), language=language)
    scene = open_guided(hands, ruleset)
    for lesson in scene.lessons:
        assert scene.role.guide.lesson is lesson
        assert faults(hands) == [], lesson.title
        follow_hints(hands, 1)
    assert scene.role.guide.done == len(scene.lessons)


def test_another_choice_is_refused_with_what_to_do_instead(window):
    hands = window()
    scene = open_guided(hands, "cast")
    before = scene.battle.state.clone()
    for action in (Climb("anzu", 1), EndAction("anzu")):
        hands.app.notice = ""
        cast.give(cast.Mouse(hands), action)
        assert hands.app.notice.startswith("Not yet. Click the lowest tile above the ▲")
        assert (scene.battle.state, scene.role.guide.done) == (before, 0)


@pytest.mark.parametrize(("ruleset", "before"), [("cast", 9), ("avandner", 6)])
def test_a_lesson_on_picking_weapons_is_not_done_by_moving_on(window, ruleset, before):
    hands = window()
    scene = open_guided(hands, ruleset)
    follow_hints(hands, before)
    assert scene.role.guide.lesson.title in ("Pick your weapon", "Double Trigger")
    if ruleset == "cast":
        hands.press("f")
    else:
        avandner.by_keys(hands, Attack("aurora", ("pulse-rifle",)))
    assert hands.app.notice.startswith("Not yet. Pick the")
    assert scene.role.guide.done == before


@pytest.mark.parametrize("ruleset", SCREENS)
def test_undo_takes_a_lesson_back(window, ruleset):
    hands = window()
    scene = open_guided(hands, ruleset)
    follow_hints(hands, 1)
    assert scene.role.guide.lesson is scene.lessons[1]
    hands.press("ctrl+z")
    assert scene.role.guide.lesson is scene.lessons[0]


@pytest.mark.parametrize("ruleset", SCREENS)
def test_a_save_resumes_at_its_lesson_and_the_rest_follow(window, tmp_path, ruleset):
    hands = window()
    scene = open_guided(hands, ruleset)
    for lesson in scene.lessons[::4]:
        table, seats = scene.role.game.table, scene.role.game.sortie.seats
        saved = SavedBattle(table.record, seats, table.bots.streams(), True)
        write_save(Save("guided", saved), tmp_path / "guided.save")
        load(hands.app, tmp_path / "guided.save")
        assert hands.scene is not scene
        scene = hands.wait()
        assert scene.role.guide.lesson is lesson
        follow_hints(hands, min(4, len(scene.lessons) - scene.role.guide.done))
    assert scene.role.guide.done == len(scene.lessons)
