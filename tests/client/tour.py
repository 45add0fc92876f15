"""Visits every screen and dialog. Each visit yields its name while that screen is up."""

from msgspec.structs import replace

from game import load_level
from game.bots import new_bot
from game.client.battle.result import Result
from game.client.screens import SCREENS, brief_and_begin
from game.table.sortie import Sortie
from tests.client.avandner.tour import dials
from tests.client.career_tour import (
    branching_campaigns,
    campaign,
    saves_and_replays,
    skirmish,
    unsaved_work,
)
from tests.client.online_tour import friends, group_campaign
from tests.client.records_tour import records
from tests.client.story_tour import stories
from tests.client.table_tour import tables
from tests.editor.campaign_tour import campaign_editor
from tests.editor.tour import editor
from tests.packs.tour import packs


def _each(hands, keys):
    for key in keys:
        hands.click_on(key)
        yield key


def menus(hands):
    yield "title"
    for button in ("battle", "learn"):
        hands.click_on(button)
        levels = [each.key for each in hands.scene.controls() if each.key.startswith("level-")]
        yield from _each(hands, levels[::-1])
        hands.press("escape")
    for button, pages in (
        ("settings", ("general", "reactions", "keys")),
        ("help", ("controls", *SCREENS)),
    ):
        hands.click_on(button)
        for page in pages:
            hands.click_on(page)
            yield f"{button} {page}"
        hands.press("escape")


def _battle(hands, level, seed, **how):
    """Each kind of stop twice, with the cursor on the board, and each lesson."""
    scene, seen = hands.open_battle(level, seed, **how), []
    bot = new_bot("greedy", scene.battle.ruleset, seed)
    while scene.battle.outcome is None:
        lesson = scene.role.guide.lesson
        kind = scene.stop, lesson and lesson.title, scene.battle.round > 2
        if kind not in seen:
            seen.append(kind)
            yield f"{scene.battle.ruleset} {' '.join(map(str, filter(None, kind)))}"
            board = scene.control("board").rect
            hands.point(board.move(-board.width // 7, board.height // 5).center)
            yield f"{scene.battle.ruleset} {scene.stop} pointing"
        scene.act(scene.role.guide.choices[0] if lesson else bot.choose(scene.battle))
        hands.wait(step=60)
    assert isinstance(hands.scene, Result)
    yield "result"
    hands.click_on("board")
    yield "after the result"
    scene.role.game.leave()


def full_party():
    level = load_level("fortress")
    more = [replace(each, id=f"{each.id}-2") for each in level.party]
    return replace(level, party=(*level.party, *more))


def _sheets(hands):
    scene = hands.open_battle("squad", 2)
    hands.click_on("card-enemy")
    yield from _each(hands, [f"sheet-{who}" for who in scene.battle.setup.kits])
    hands.click_on("done")
    hands.click_on("unit-anzu")
    hands.wait().decision.end_action()
    yield "end without attacking"
    hands.click_on("stay")
    scene.role.game.leave()


def battles(hands):
    hands.app.settings.orders |= dict.fromkeys(("boost-dodge", "part", "counter"), "ask")
    hands.app.settings.orders |= dict.fromkeys(("order", "jig-thrust", "microsphere"), "ask")
    yield from _sheets(hands)
    yield from _battle(hands, "squad", 1)
    yield from _battle(hands, "fortress", 1)
    yield from _battle(hands, full_party(), 2)
    for screen in SCREENS.values():
        yield from _battle(hands, screen.levels[0], screen.guided_seed, guided=True)
    scene = hands.open_battle("fortress")
    scene.act(scene.battle.legal_actions()[0])
    hands.wait()
    hands.click_on("back")
    yield "pause"
    hands.click_on("leave")
    yield "confirm"
    hands.click_on("go")
    brief_and_begin(hands.app, Sortie(load_level("water-convoy"), seed=1))
    yield "briefing"
    hands.click_on("start")
    hands.scene.role.game.leave()


TOURS = [
    menus,
    battles,
    dials,
    stories,
    tables,
    campaign,
    branching_campaigns,
    records,
    skirmish,
    saves_and_replays,
    editor,
    campaign_editor,
    packs,
    friends,
    group_campaign,
    unsaved_work,
]
