"""A real server process: its commands, its end, and a short storm."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from game.online.bot_guest import play_to_the_end
from game.online.guest import Guest
from game.online.invites import parse_invite
from game.online.remote_connection import RemoteConnection
from game.online.server import parse_public
from game.table.connection import Choose
from game.table.talk import Ping
from tests.online.club import until
from tests.online.storm import storm
from tools.benchmarks.server_process import ServerProcess


def test_two_bots_play_a_table_to_the_end_with_no_pygame(boostline, tmp_path, monkeypatch):
    (tmp_path / "pygame.py").write_text("import os; os._exit(99)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    server = ServerProcess(tmp_path / "home")
    try:
        owner = ("--server", server.link)
        assert "Another server is using" in boostline("serve", "--listen", "127.0.0.1:0").refusal()
        table = json.loads(boostline("table", "new", "duel", *owner, "--json").out)
        with ThreadPoolExecutor(1) as pool, closing(Guest(parse_invite(table["gm"]), "")) as gm:
            enemy = pool.submit(play_to_the_end, gm, "greedy")
            result = json.loads(boostline("join", table["player"], "--bot", "greedy", "--json").out)
            assert result == {"outcome": enemy.result().outcome, "round": enemy.result().round}
        assert boostline("table", "list", *owner).out.split()[:2] == [table["table"], "over"]
        path = tmp_path / "night.msgpack"
        assert boostline("table", "replay", table["table"], path, *owner).status == 0
        assert boostline("replay", path, "--verify").status == 0
    finally:
        status = server.stop()
    assert status == 0 or sys.platform == "win32"


def test_a_short_storm_loses_nothing_and_does_nothing_twice(tmp_path):
    counts = storm(tmp_path, battles=4, kills=1, delay=0.004, rounds=2, trouble=0.03)
    assert (counts["battles"], counts["kills"]) == (4, 1)
    assert counts["cuts"] > 0


def test_with_the_server_gone_no_call_waits_and_the_view_still_forecasts(club):
    _table, _gm, anzu, _ren = club.fortress()
    connection = RemoteConnection(anzu)
    (update,) = connection.poll()
    club.server.close()
    connection.say(Ping("2 in"))
    connection.send(Choose(("aurora place 2 in",)))
    assert update.view.clone().apply(update.view.parse_action("aurora place 3 in"))
    assert not any(each.entries for each in connection.poll())
    club.start(port=club.server.address.port)
    assert until(anzu, lambda: anzu.seen.update.entries[1:])[0].action == "aurora place 2 in"


def test_only_an_https_address_is_a_proxys():
    assert parse_public("https://play.example/boost/") == (("play.example", 443, "/boost"), True)
    assert parse_public("203.0.113.7:9000") == (("203.0.113.7", 9000, ""), False)
