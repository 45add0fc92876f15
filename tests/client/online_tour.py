"""The layout walk's visit to the screens for playing with friends. It uses loopback alone."""

import time
from contextlib import closing

import pygame

from game.client.battle.result import Result
from game.client.battle.scene import BattleScene
from game.client.online.lobby import Lobby
from game.content.catalogues import load_catalogue
from game.content.storage import user_folder
from game.engine.corrections import GmEnded
from game.online.guest import Guest
from game.online.invites import new_secret
from game.online.protocol import Bring, Ready, Sit
from game.rulesets import RULESETS
from game.table.connection import Correct
from game.table.entries import packed_unit
from tests.campaign.branching import fork
from tests.campaign.sample import written
from tests.online.club import PATIENCE, ask


def until(holds, *windows):
    """Runs frames in each window, and skips talk, until something holds."""
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, [each.words() for each in windows]
        pygame.event.wait(10)
        for hands in windows:
            if isinstance(hands.scene, BattleScene):
                hands.scene.skip()
            hands.frame(1)


def visit_of(hands):
    return next(each for each in hands.app.scenes if isinstance(each, Lobby)).visit


def click(hands, *keys):
    """Clicks each control, once the network has brought it."""
    for key in keys:
        until(lambda key=key: hands.scene.control(key), hands)
        hands.click_on(key)


def _aside(hands, *keys):
    for key in keys:
        click(hands, key)
        yield key
        hands.press("escape")


def friends(hands):
    click(hands, "friends")
    yield "friends"
    hands.fill("public", "?")
    click(hands, "invite")
    hands.type("?")
    yield "friends, with bad addresses"
    hands.fill("public", "")
    yield from _aside(hands, "host-save", "host-campaign")
    click(hands, "host", "level-duel")
    yield "a level for the table"
    click(hands, "start", "copy-player")
    visit = visit_of(hands)
    invite = visit.server.local(visit.seen.lobby.invites["player"])
    with closing(Guest(invite, "W" * 32, token=new_secret())) as guest:
        machine = load_catalogue(RULESETS["cast"]).machines[0]
        for request in (Sit(), Bring("player-1", packed_unit(machine)), Ready()):
            assert not ask(guest, request)
        until(lambda: hands.scene.control("accept-player-1"), hands)
        yield "lobby"
        yield from _aside(hands, "seat-player-1", "remove-1", "renew-gm", "next-battle", "leave")
        click(hands, "accept-player-1", "ready")
        until(lambda: isinstance(hands.scene, BattleScene) and hands.scene.settled, hands)
        yield "online battle"
        click(hands, "back")
        yield "online pause"
        yield from _aside(hands, "people")
        hands.press("escape")
        hands.scene.send(Correct(GmEnded("draw")))
        until(lambda: isinstance(hands.scene, Result), hands)
        yield "online result"
        click(hands, "leave", "go")
    yield from _aside(hands, "take-up")
    hands.fill("invite", "")
    click(hands, "invite")
    hands.post(pygame.TEXTINPUT, text=str(invite))
    click(hands, "join")
    until(lambda: hands.scene.control("again"), hands)
    yield "no server"
    hands.press("escape", "escape")


def host_campaign(hands, body):
    """Returns once the lobby, or the talk over it, is shown."""
    written(user_folder("campaigns"), body, "night.toml")
    click(hands, "friends", "host-campaign", "own-night", "start")
    until(lambda: visit_of(hands).guest.seen and visit_of(hands).seen.career, hands)


def group_campaign(hands):
    host_campaign(hands, fork(pilots=3))
    click(hands, "skip", "line")
    hands.type("2D6 before we go")
    hands.press("return")
    until(lambda: visit_of(hands).heard, hands)
    yield "a campaign's lobby"
    for seat in ("player-1", "player-2", "player-3"):
        click(hands, f"seat-{seat}", "option-sit")
    click(hands, "hub")
    yield "a group's hub"
    click(hands, "launch")
    until(lambda: isinstance(hands.scene, BattleScene) and hands.scene.settled, hands)
    hands.scene.send(Correct(GmEnded("player")))
    until(lambda: isinstance(hands.scene, Result), hands)
    yield "a group's result"
    click(hands, "debrief", "continue", "skip", "mission-3")
    yield "a group's contracts"
    click(hands, "back", "leave", "go")
    hands.press("escape")
