"""The screens of the campaign, the party choice, saves and replays, for the layout walk."""

from unittest.mock import patch

import pygame

from game.bots import new_bot
from game.bots.chances import Chances
from game.client.saves import crash
from game.client.ui.leaving import ConfirmLeaving
from game.content import storage
from game.content.storage import user_folder
from game.engine.errors import Crashed, LevelError
from game.table import folders
from tests.campaign.branching import fork, hunt
from tests.campaign.sample import written


def keys_like(hands, start):
    return [each.key for each in hands.scene.controls() if each.key.startswith(start)]


def fight(hands, stops=5000):
    """The normal bot makes the person's choices."""
    scene = hands.wait(step=60)
    bot = new_bot("greedy", scene.battle.ruleset, 1)
    for _stop in range(stops):
        if scene.battle.outcome is None:
            scene.act(bot.choose(scene.battle))
            hands.wait(step=60)
    return scene


def _visit(hands, *keys):
    for key in keys:
        hands.click_on(key)
        yield key
        hands.press("escape")


def _skip_talk(hands):
    if keys_like(hands, "skip"):
        hands.click_on("skip")


def campaign(hands):
    hands.click_on("campaign")
    yield "campaigns"
    hands.click_on("start")
    hub = hands.app.scenes[1]
    _skip_talk(hands)
    yield "hub"
    hands.click_on("garage")
    for socket in ("core", "generator", "right-hand", "left-back", "auxiliary-1"):
        hands.click_on(f"socket-{socket}")
        hands.click_on(keys_like(hands, "ware-")[:3][-1])
        yield f"garage {socket}"
    yield from _visit(hands, "designs", "save-machine", "partner")
    hands.press("escape")
    yield from _visit(hands, "training", "save")
    hands.click_on("launch")
    hands.wait()
    hands.click_on("back")
    yield "mission menu"
    yield from _visit(hands, "leave")
    hands.press("escape")
    scene = fight(hands)
    yield "mission result"
    hands.click_on("continue")
    yield "debriefing"
    hands.click_on("continue")
    _skip_talk(hands)
    while not hub.career.over:
        yield f"mission {len(hub.career.history) + 1}"
        career = hub.career.pick(hub.career.junction.offered[-1])
        if len(career.history) == 2:
            hub.debrief(career.settled(career.supposed(won=False)))
            yield "debriefing with a retry"
            hands.click_on("retry")
            career = hub.career
        hub.debrief(career.settled(career.supposed(won=True)))
        hands.click_on("continue")
        _skip_talk(hands)
    assert scene not in hands.app.scenes
    yield "ending"
    hands.click_on("leave")
    yield "title, with a game to continue"


def opened(hands, body):
    """Begins a typed campaign from the player's own folder."""
    written(user_folder("campaigns"), body, "own.toml")
    for key in ("campaign", "own-own", "start"):
        hands.click_on(key)
    return hands.app.scenes[1]


def branching_campaigns(hands):
    hub = opened(hands, fork(pilots=4))
    yield "talk"
    hands.click_on("next")
    yield "narration"
    hands.click_on("skip")
    hands.click_on("pilot-4")
    yield "hub of four pilots"
    for won in (True, False):
        hub.debrief(hub.career.settled(hub.career.supposed(won)))
        yield "debriefing of four pilots"
        hands.click_on("continue")
        hands.click_on("skip")
        yield "contracts" if won else "ending for losing"
    hands.click_on("leave")
    hub = opened(hands, hunt(full=True))
    yield "Avandner hub"
    yield from _visit(hands, "character-aurora", "offer-1")
    hub.debrief(hub.career.settled(hub.career.supposed(won=True)))
    yield "Avandner debriefing"
    hands.click_on("continue")
    yield "rewards"
    hands.click_on("take")
    hub.debrief(hub.career.settled(hub.career.supposed(won=True)))
    hands.click_on("continue")
    yield "Avandner ending"
    hands.click_on("leave")
    hands.click_on("campaign")
    hands.click_on("own-own")
    yield "an Avandner campaign in the list"
    hands.press("escape")
    hands.click_on("load")
    yield "careers in the saves"


def skirmish(hands):
    hands.click_on("battle")
    hands.click_on("level-squad")
    hands.click_on("machines")
    yield "machines"
    yield from _visit(hands, keys_like(hands, "unit-")[0])
    hands.press("escape")
    hands.click_on("level-fortress")
    hands.click_on("party")
    yield "party"
    yield from _visit(hands, "swap", "frame", "weapon-1", "ability-1")


def unsaved_work(hands):
    for key in ("campaign", "free-garage", "socket-right-hand"):
        hands.click_on(key)
    hands.click_on(keys_like(hands, "ware-")[-1])
    hands.click_on("fit")
    hands.post(pygame.QUIT)
    assert isinstance(hands.scene, ConfirmLeaving)
    yield "leaving the garage"
    hands.app.close(hands.app.scenes[1])
    with patch.object(storage, "write_bytes", side_effect=LevelError("disk", "it is full")):
        hands.begin_battle("fortress")
        fight(hands, 2)
        hands.post(pygame.QUIT)
        assert isinstance(hands.scene, ConfirmLeaving)
        yield "quitting with no autosave"
        hands.app.close(hands.app.scenes[1])


def saves_and_replays(hands):
    yield from _visit(hands, "load", "replays")
    for level in ("duel", "fortress"):
        hands.begin_battle(level)
        fight(hands, 3)
        hands.click_on("back")
        hands.click_on("save")
        yield "save"
        hands.press("return")
        hands.click_on("resume")
        fight(hands)
        with patch.object(Chances, "poll"):
            hands.click_on("replay")
            hands.scene.role.playback.scrub(9)
            hands.frame()
            yield f"replay of {level}"
        hands.app.close(hands.app.scenes[1])
    (folders.saves_folder() / "damaged.msgpack").write_bytes(b"\x81")
    for listing in ("load", "replays"):
        hands.click_on(listing)
        for key in keys_like(hands, "file-")[::-1]:
            hands.click_on(key)
            yield f"{listing} {key[:12]}"
        yield from _visit(hands, "delete")
        hands.press("escape")
    title = hands.scene
    try:
        crash.report(hands.app, ValueError("for the tour"))
    except Crashed:
        hands.app.push(title)
    crash.tell_of_last_crash(hands.app)
    yield "after a crash"
