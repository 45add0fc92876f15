"""Online tables for the monkey, on loopback, with a friend at each who does things meanwhile."""

from contextlib import closing

from game import load_level
from game.campaign.avandner.rewards import Pick
from game.client.battle.scene import BattleScene
from game.client.online import hosting
from game.content.storage import user_folder
from game.engine.corrections import GmEnded, GmFired, GmRemoved, GmSet
from game.online import protocol as p
from game.online.guest import Guest
from game.online.hosted import HostedServer
from game.online.invites import Address, new_secret
from game.online.packed_levels import packed_table
from game.table import connection as c
from game.table.entries import packed_unit
from game.table.gm_hand import hand_for
from game.table.talk import Narrate, Ping, Say
from tests.client.online_tour import until, visit_of
from tests.generic.wild_text import WILD
from tests.online.careers import request_for
from tests.online.club import PATIENCE, ask


class Friend:
    """The GM if the monkey is not, and otherwise a player. Much that it asks for is refused."""

    def __init__(self, guest, draw):
        self.guest, self._draw = guest, draw

    def act(self):
        if self.guest.status != "connected":
            return
        seen, draw = self.guest.seen, self._draw
        requests = self._due(seen) if draw.random() < 0.6 else []
        if not requests:
            gms = seen.me.role == "gm" and draw.random() < 0.6
            requests = self._gms(seen) if gms else self._anyones(seen)
        self.guest.ask(draw.choice(requests)).exception(PATIENCE)

    def _due(self, seen):
        """What the table waits for."""
        lobby, _me, update, career = seen
        if not lobby.started:
            if rewards := list(getattr(career, "on_offer", ())):
                return [request_for(career, career.take(Pick(reward=rewards[0], character=1)))]
            return [p.Ready(), *(p.Judge(it.id, True) for it in lobby.offers)]
        if update.view.outcome:
            return [p.Debrief(lobby.battle)] if career else []
        moves = [c.Roll(None)] if update.need_dice else []
        if update.yours:
            moves = [c.Choose((str(each),)) for each in update.view.legal_actions()]
        seats = [each for each in update.mine if each in update.waiting_for]
        return [p.Play(lobby.battle, seats[0], update.revision, each) for each in moves]

    def _anyones(self, seen):
        draw, (lobby, me, update, career) = self._draw, seen
        seat, text = draw.choice(update.seats).id, draw.choice([*WILD, "2D6 x", "S3AV7*5"])[:900]
        requests = [
            Say(text),
            Ping(draw.choice(["3 in", "7,2", "centre", "999,-1", text[:30]])),
            p.Sit(seat),
            p.Ready(draw.random() < 0.8),
            p.Assign(seat, draw.choice([me, *lobby.people]).id),
            c.UseRealDice(seat, draw.random() < 0.4),
            p.Bring(seat, packed_unit(draw.choice(hand_for(update.view).stock))),
            p.Play(lobby.battle, update.undo_seat, update.revision, c.Undo()),
        ]
        if career and not career.over:
            requests.append(p.Launch(len(career.history), draw.choice(career.junction.offered)))
        return requests

    def _gms(self, seen):
        draw, (lobby, _me, update, _career) = self._draw, seen
        hand, seat = hand_for(update.view), draw.choice(update.seats)
        unit = draw.choice(list(hand.units))
        changes = [GmRemoved(unit), *map(GmFired, list(hand.triggers)[:1])]
        for setting, _value in draw.sample(hand.units[unit].settings, 1):
            changes += [GmSet(unit, setting.key, _any_value(setting, draw))] * 3
        moves = [
            *map(c.Correct, changes),
            c.AddUnit(
                draw.choice(hand.stock).id, draw.choice(hand.sides), _any_value(hand.place, draw)
            ),
            c.Rewind(draw.randrange(len(update.entries))),
        ]
        requests = [p.Play(lobby.battle, "", update.revision, each) for each in moves]
        requests += [Narrate(draw.choice(WILD)[:900]), c.GiveUnit(unit, seat.id)]
        if draw.random() < 0.3:
            ending = c.Correct(GmEnded(draw.choice(["player", "enemy", "draw"])))
            requests += [
                p.Play(lobby.battle, "", update.revision, ending),
                p.NextBattle(packed_table(load_level(draw.choice(["duel", "hive"])))),
                c.PassSeat(seat.id, "random"),
                draw.choice([p.RemovePerson(lobby.people[-1].id), p.CloseTable(), c.Look(False)]),
            ]
        return requests


def _any_value(setting, draw):
    if setting.options is None:
        return draw.randint(setting.low, setting.high)
    return draw.choice(list(setting.options) or [""])


def sit_down(hands, draw, hosted, role, begin):
    """Takes the monkey to a new table in that role. With `begin`, the battle starts."""
    server = HostedServer(Address("127.0.0.1", 0), folder=user_folder("monkeys-server"))
    table = hands.exits.enter_context(closing(server)).owner.new_table(hosted)
    invite = server.local(table.player if role == "gm" else table.gm)
    friend = hands.exits.enter_context(closing(Guest(invite, "Friend", token=new_secret())))
    ask(friend, p.Sit())
    hands.friend = Friend(friend, draw)
    if role == "gm":
        hosting.host(hands.app, server, lambda _server: table)
    else:
        hosting.join(hands.app, server.local(getattr(table, role)), draw.choice(WILD[:9]))
    own = visit_of(hands).guest
    until(lambda: own.seen, hands)
    if role != "spectator":
        ask(own, p.Sit())
    gm = own if role == "gm" else friend
    for seat in gm.seen.update.seats:
        if seat.player == "person":
            ask(gm, p.Sit(seat.id))
    if begin:
        for each in (friend, own):
            ask(each, p.Ready())
        until(lambda: any(isinstance(each, BattleScene) for each in hands.app.scenes), hands)
