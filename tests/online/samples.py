"""Sound messages for the fuzzer to spoil, and all that each end does with one that it can read."""

from contextlib import suppress
from functools import cache

from msgspec.structs import replace

import game
from game.campaign.avandner.rewards import Pick
from game.engine.corrections import GmSet
from game.engine.errors import IllegalAction
from game.online import protocol as p
from game.online.company import Company
from game.online.feed import Feed
from game.online.group_career import GroupCareer, mission_of
from game.online.inbox import Inbox
from game.online.room import Opened, Room
from game.table.connection import AddUnit, Choose, Correct, PassSeat, Rewind
from game.table.entries import packed_unit
from game.table.gm_hand import hand_for
from game.table.record import record_battle, unopened_record
from game.table.saves import SavedBattle
from game.table.talk import Say
from tests.campaign.branching import fork, hunt
from tests.campaign.sample import on_sale
from tests.online.careers import career_of, request_for

_level = cache(game.load_level)


def _room(record):
    return _seated(Opened(SavedBattle(record, {}, {})))


def _seated(opened):
    room = Room(Company.new(), opened)
    gm = room.admit(p.Hello("t", room.company.secrets["gm"], "t" * 26, "Mio"), set())
    for seat in list(room.table.seats):
        room.obey(gm, p.Sit(seat))
    return room, gm


def _started(name):
    room, gm = _room(record_battle(_level(name), 1))
    room.obey(gm, p.Ready())
    return room, gm


def requests():
    revision = _started("fortress")[0].table.revision
    moves = (
        Choose(("aurora place 2 in",)),
        Correct(GmSet("aurora", "cell", "3 in")),
        AddUnit("aurora", "player", "1 out"),
        Rewind(0),
    )
    asked = [p.Play(1, "player-1", revision, move) for move in moves]
    asked += [Say("x2 2D6+1 hi"), PassSeat("player-1", "greedy"), p.Assign("enemy", "")]
    asked += [p.Bring("player-1", packed_unit(_level("fortress").party[1]))]
    return [p.encode(p.Numbered(1, each)) for each in asked]


def hellos():
    return [p.encode(p.Hello("table", "s" * 26, "t" * 26, "Anzu", (bytes(32),)))]


def admit(path):
    room, _gm = _room(unopened_record(_level("fortress"), 1))
    room.company.secrets["player"] = "s" * 26
    hello = p.decode_hello(path.read_bytes())
    Inbox().take(p.decode_frame(_frame(room, room.admit(hello, set()))))


def obey(path):
    _obey(path, (_started("fortress"), _room(unopened_record(_level("fortress"), 1))))


def _obey(path, rooms):
    request = p.decode_request(path.read_bytes()).request
    for room, gm in rooms:
        with suppress(IllegalAction):
            room.obey(gm, request)
        Inbox().take(p.decode_frame(_frame(room, gm)))


def _frame(room, gm):
    return Feed(room, gm, (), (), lambda role, _secret: role).frames()[-1]


@cache
def _careers():
    """One of each game, after a win."""
    careers = (replace(career_of(each()), id="sample") for each in (fork, hunt))
    return [each.settled(each.supposed(won=True)) for each in careers]


def _campaign_rooms():
    return [_seated(Opened(mission_of(it), GroupCareer(it))) for it in _careers()]


def career_requests():
    cast, avandner = _careers()
    pilot = cast.pilots[0]
    armed = replace(pilot.machine, left_hand=on_sale(pilot, "blade"))
    steps = (pilot.refit(armed), pilot.sharpen(), pilot.learn(cast.campaign.skills[0]))
    asked = [request_for(cast, cast.with_pilot(each)) for each in steps]
    asked += [request_for(avandner, avandner.take(Pick(reward=1, character=1))), p.Launch(1, 2)]
    return [p.encode(p.Numbered(1, each)) for each in asked]


def obey_between_missions(path):
    _obey(path, _campaign_rooms())


def career_frames():
    return [_frame(*each) for each in _campaign_rooms()]


def frames():
    found = []
    for name in ("fortress", "duel"):
        room, gm = _started(name)
        for _stop in range(4):
            room.record.apply(room.table.battle.legal_actions()[-1])
        room.obey(gm, Say("2D1"))
        found.append(_frame(room, gm))
    return found


def show(path):
    inbox = Inbox()
    inbox.take(p.decode_frame(path.read_bytes()))
    assert all(line.words() is not None for line in inbox.lines)
    if (career := inbox.career) and not career.over:
        assert career.level() and career.budget()
    if inbox.latest:
        view = inbox.latest.view
        assert hand_for(view).units
        for action in view.legal_actions()[:2]:
            assert all(view.describe(event) for event in view.clone().apply(action))
