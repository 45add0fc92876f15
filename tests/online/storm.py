"""Battles through a bad network, on a server that is killed again and again.

python -m tests.online.storm [--battles 200] [--kills 20] [--delay 0.2] [--at-once 30]
"""

import argparse
import asyncio
import json
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from msgspec.structs import replace

import game
from game.online.guest import Guest, network
from game.online.invites import new_secret, parse_invite
from game.online.owner import Owner
from game.online.protocol import Ready, Sit
from game.online.remote_connection import RemoteConnection
from game.table.connection import Choose
from game.table.replay_check import ReplayCheck
from game.table.talk import Say
from tests.online.relay import Relay
from tools.benchmarks.server_process import ServerProcess

_KNOCKING = 60


class Player:
    """Chooses at random through a `RemoteConnection`, and keeps the log as a screen would."""

    def __init__(self, invite, seed, wake):
        self.invite, self.wake, self.token = invite, wake, new_secret()
        self.draw = random.Random(seed)
        self.knock()
        self.connection = self.update = None
        self.log, self.sent, self.said, self.heard = [], [], [], []

    def knock(self):
        self.guest, self.changes = Guest(self.invite, "", self.wake, self.token), -1
        self.knocked = time.monotonic()
        self.guest.ask(Sit()), self.guest.ask(Ready())

    def step(self):
        if self.guest.seen is None:
            # Only someone who has been at the table comes back unasked.
            if self.guest.status == "ended" and time.monotonic() > self.knocked + 1:
                self.knock()
            return
        assert self.guest.status != "ended", self.guest.failure
        if self.changes == self.guest.changes:
            return
        self.changes = self.guest.changes
        self.connection = self.connection or RemoteConnection(self.guest)
        for update in self.connection.poll():
            self.update = update
            assert self.update.kept <= len(self.log)
            self.log[self.update.kept :] = self.update.entries
            if self.update.yours:
                action = str(self.draw.choice(self.update.view.legal_actions()))
                self.connection.send(Choose((action,)))
                self.sent.append((len(self.log), action, self.connection._awaited[-1]))
                if self.draw.random() < 0.2:
                    # Talk names no revision, so only its number keeps it from being said twice.
                    text = new_secret()
                    self.said.append((text, self.guest.ask(Say(text))))
        self.heard += (line.text for line in self.connection.listen())

    @property
    def done(self):
        answered = all(each[-1].done() for each in (*self.sent[-1:], *self.said[-1:]))
        return self.update and self.update.view.outcome and answered


def _levels(rounds):
    duel, fortress = game.load_level("duel"), game.load_level("fortress")
    return (
        replace(duel, rules=replace(duel.rules, turn_limit=rounds)),
        replace(fortress, rules=replace(fortress.rules, round_limit=rounds)),
    )


def _check(replay, players, counts):
    """The stored log is exactly the acknowledged choices, and is what every client shows."""
    check = ReplayCheck(replay)
    assert replay.outcome is not None and check.difference is None
    sent = [each for player in players for each in player.sent]
    acknowledged = sorted((at, action) for at, action, answer in sent if not answer.exception())
    assert acknowledged == [(at, each.action) for at, each in enumerate(replay.choices, 1)]
    said = [text for player in players for text, answer in player.said if not answer.exception()]
    assert sorted(said) == sorted(line.text for line in replay.talk)
    for player in players:
        assert [each.events for each in player.log] == check.steps
        assert player.update.view.state == check.stop(check.last).state
        assert len(player.heard) == len(set(player.heard))
    counts.update(battles=1, choices=len(acknowledged), lines=len(said))


def storm(folder, battles, kills, delay, rounds, at_once=30, seed=1, trouble=0.01):
    def on_network(work):
        return asyncio.run_coroutine_threadsafe(work, network()).result()

    draw, news, counts = random.Random(seed), threading.Event(), Counter()
    server = ServerProcess(folder)
    port, owner, levels = server.link.address.port, Owner(server.link), _levels(rounds)
    relay, players = Relay(port, delay, seed, trouble, trouble), []
    try:
        address = server.link.address._replace(port=on_network(relay.start()))
        tables = [owner.new_table(levels[number % 2]) for number in range(battles)]
        playing = []
        # A battle has several choices a round, so all of these fall before the last one ends.
        due = sorted(draw.sample(range(1, 4 * rounds * battles), kills), reverse=True)
        with ThreadPoolExecutor(1) as restarter:
            restart, reported = None, time.monotonic()
            while playing or restart or len(players) < 2 * battles:
                # All the guests share one thread here, so their first handshakes are spread out.
                knocking = sum(each.guest.seen is None for each in playing)
                room = min(2 * at_once, len(playing) + _KNOCKING - knocking)
                while len(playing) < room - 1 and len(players) < 2 * battles:
                    table = tables[number := len(players) // 2]
                    for invite in (table.player, table.player if number % 2 else table.gm):
                        players.append(
                            Player(parse_invite(invite).at(address), draw.random(), news.set)
                        )
                        playing.append(players[-1])
                counts["most at once"] = max(counts["most at once"], len(playing) // 2)
                news.wait(0.1)
                news.clear()
                for player in playing:
                    player.step()
                for player in [each for each in playing if each.done]:
                    player.guest.close()
                    playing.remove(player)
                if restart and restart.done():
                    server, restart = restart.result(), None
                if due and not restart and sum(len(each.sent) for each in players) >= due[-1]:
                    time.sleep(draw.uniform(0, 2 * delay))
                    server.stop(kill=True)
                    counts["kills"] += bool(due.pop())
                    restart = restarter.submit(ServerProcess, folder, port)
                if time.monotonic() > reported + 15:
                    reported, guests = time.monotonic(), [each.guest for each in playing]
                    states = Counter(it.failure.cause if it.failure else it.status for it in guests)
                    sent = sum(len(each.sent) for each in players)
                    print(f"{sent} sent, {counts['kills']} kills, {dict(states)}", file=sys.stderr)
                time.sleep(delay / 4)
        for number, table in enumerate(tables):
            _check(owner.replay(table.table), players[2 * number : 2 * number + 2], counts)
    finally:
        for player in players:
            player.guest.close()
        on_network(relay.close())
        server.stop()
    return {**counts, **relay.counts}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (
        ("battles", 200),
        ("kills", 20),
        ("delay", 0.2),
        ("rounds", 3),
        ("at-once", 30),
        ("seed", 1),
    ):
        parser.add_argument(f"--{name}", type=type(default), default=default)
    with tempfile.TemporaryDirectory() as home:
        print(json.dumps(storm(Path(home), **vars(parser.parse_args()))))
