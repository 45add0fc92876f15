"""One table of a server: who holds which seat, and what each may ask for."""

import secrets
from collections.abc import Collection, Mapping
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from game.campaign.stored import require_career
from game.content.pictures import brought, with_pictures
from game.engine.battle import AnyBattle
from game.engine.dice import SeededDice
from game.engine.errors import IllegalAction
from game.engine.events import Viewer
from game.engine.language import _
from game.engine.schema import Level
from game.online import protocol as asked
from game.online.bot_pool import shared_level
from game.online.brought import require_room, unpacked_pictures
from game.online.company import Company, Member, require_gm
from game.online.failures import OnlineError
from game.online.group_career import GroupCareer, mission_of, refusing, seat_of, stored_career
from game.online.invites import digest, new_id, new_secret
from game.online.limits import PEOPLE
from game.online.protocol import Hello, Offer, Position
from game.table.connection import GM_COMMANDS, GiveUnit, Look, PassSeat, Rewind, Update, UseRealDice
from game.table.entries import before_opening, corrector_of, require_sound, unpacked_unit
from game.table.record import Record
from game.table.saves import SavedBattle, unpacked_save
from game.table.seats import PERSON, Seat, enemy_player, seat_for_each_pilot
from game.table.table import Table
from game.table.talk import LONGEST_NAME, Line, Speech, tidy

_REFUSALS_KEPT = 16
_REMOVED_KEPT = 200
_MOST_CHOICES = 20_000
_GM_ONLY = (asked.Judge, asked.RemovePerson, asked.RenewInvite, asked.NextBattle, GiveUnit, Look)


class Opened(NamedTuple):
    """What a table plays."""

    battle: SavedBattle
    group: GroupCareer | None = None


def opened_from(save: bytes) -> Opened:
    """Reads a stranger's save, of a battle, a career or both. Raises IllegalAction."""
    with refusing():
        _name, battle, table, _title = unpacked_save("table", save, share=shared_level)
        if table is None:
            assert battle is not None
            return Opened(battle)
        career = require_career("table", table)
    if career.over:
        raise IllegalAction(_("The campaign is over"))
    if battle and battle.record.first_level != career.level():
        raise IllegalAction(_("its battle is not its campaign's next mission"))
    return Opened(mission_of(career, battle.record if battle else None), GroupCareer(career))


def stored_table(save: bytes, parts: Mapping[str, bytes]) -> Opened:
    """Reads what the store holds. Raises IllegalAction."""
    with refusing():
        career = stored_career(parts)
    return Opened(opened_from(save).battle, GroupCareer(career, stored=True) if career else None)


def new_table(saved: SavedBattle, revision: int = 1) -> Table:
    battle = saved.record.battle
    seats = saved.seating or seat_for_each_pilot(battle, enemy_player(battle))
    return Table(saved.record, seats, online=True, revision=revision)


class Room:
    def __init__(self, company: Company, opened: Opened) -> None:
        self.company, self.group = company, opened.group
        self.table = new_table(opened.battle, company.revision)
        self.present: Collection[str] = ()
        """The members who are connected."""
        self.lobby_changes = 0
        self.last_sent: dict[Viewer, tuple[tuple[int, int], tuple[Update, Position, Level]]] = {}
        """The feeds' own, by the revisions that it lies between."""
        if company.held:
            self.table.open(company.held)
            # It asks for the same die as before, so a face that is on its way still fits.
            self.table.revision = company.revision

    def stored_company(self) -> Company:
        self.company.revision, self.company.held = self.table.revision, self.table.held
        return self.company

    def admit(self, hello: Hello, present: set[str]) -> Member:
        company = self.company
        if not isinstance(role := company.identify(hello), str):
            return role
        alike = [each.id for each in company.members.values() if each.role == role]
        if len(alike) >= PEOPLE[role]:
            staying = present.union(company.holders.values())
            if (gone := next((each for each in alike if each not in staying), None)) is None:
                raise OnlineError("full")
            del company.members[gone]
        member = Member(new_id(), self._free_name(hello.name), role, digest(hello.token.encode()))
        company.members[member.id] = member
        return member

    def _free_name(self, wanted: str) -> str:
        name = tidy(wanted)[: LONGEST_NAME - 4].strip() or _("Guest")
        taken = {each.name.casefold() for each in self.company.members.values()}
        names = (name if number == 1 else f"{name} {number}" for number in count(1))
        return next(each for each in names if each.casefold() not in taken)

    def seats_of(self, member: Member) -> list[Seat]:
        """The seats that the member holds and has not passed to a bot."""
        holders, seats = self.company.holders, self.table.seats.values()
        return [s for s in seats if holders.get(s.id) == member.id and s.player == PERSON]

    def settle(self, member: Member, number: int, refusal: str) -> None:
        """Notes that a request has been answered."""
        member.handled = number
        if refusal:
            member.refusals = dict([*member.refusals.items(), (number, refusal)][-_REFUSALS_KEPT:])

    def obey(self, member: Member, request: object) -> Line | None:
        """Carries out a request, or raises IllegalAction. Returns what was said, if anything."""
        if isinstance(request, asked.Play):
            self._play(member, request)
            return None
        if isinstance(request, Speech):
            return self.table.hear(member.speaker, request)
        if isinstance(request, _GM_ONLY):
            require_gm(member)
        self._arrange(member, request)
        self.lobby_changes += 1
        self._start_if_ready()
        return None

    def _play(self, member: Member, play: asked.Play) -> None:
        mine = [each.id for each in self.seats_of(member)]
        if isinstance(play.move, GM_COMMANDS):
            require_gm(member)
        elif play.seat not in mine:
            raise IllegalAction(_("That is not your seat"))
        if not self.company.started:
            raise IllegalAction(_("The battle has not begun"))
        if play.battle != self.company.battle:
            raise IllegalAction(_("The battle has moved on"))
        if not isinstance(play.move, GM_COMMANDS):
            self.table.obey(play.seat, play.revision, play.move, mine)
        elif len(self.table.record.choices) < _MOST_CHOICES or type(play.move) is Rewind:
            self.table.obey_gm(play.revision, play.move, member.viewer)
        else:
            raise IllegalAction(_("That cannot be done now"))

    def _arrange(self, member: Member, request: object) -> None:
        match request:
            case Look():
                member.looking = request.on
            case PassSeat() | UseRealDice() | GiveUnit():
                self._require_holder(member, request.seat)
                self.table.obey_gm(self.table.revision, request)
            case asked.Sit():
                self._sit(member, request.seat)
            case asked.Assign():
                self._assign(member, request)
            case asked.Ready():
                member.ready = request.on
            case asked.Bring():
                self._bring(member, request)
            case asked.ChangePilot():
                self._change_pilot(member, request)
            case asked.Launch():
                self._launch(member, request)
            case asked.Judge():
                self._judge(request)
            case asked.RemovePerson():
                self._remove(member, request.person)
            case asked.RenewInvite():
                self.company.secrets[request.role] = new_secret()
            case _:
                raise IllegalAction(_("That cannot be done now"))

    def _require_holder(self, member: Member, seat: str) -> None:
        if seat not in self.table.seats:
            raise IllegalAction(_("There is no such seat"))
        if member.role != "gm" and self.company.holders.get(seat) != member.id:
            raise IllegalAction(_("That is not your seat"))

    def _sit(self, member: Member, wanted: str) -> None:
        holders, seats = self.company.holders, self.table.seats.values()
        if not wanted and member.id in holders.values():
            return
        if member.role == "gm":
            allowed = [each for each in seats if wanted or each.side == "enemy"]
        elif member.role == "player":
            allowed = [each for each in seats if each.side == "player" and each.player == PERSON]
        else:
            raise IllegalAction(_("A spectator's invite gives no seat"))
        for seat in allowed:
            if seat.id not in holders and wanted in ("", seat.id):
                self._hand(seat.id, member.id)
                return
        raise IllegalAction(_("That seat is not free") if wanted else _("No seat is free"))

    def _assign(self, member: Member, request: asked.Assign) -> None:
        self._require_holder(member, request.seat)
        taker = self.company.members.get(request.person)
        if request.person and taker is None:
            raise IllegalAction(_("There is no such person at the table"))
        if taker and taker.role == "spectator":
            require_gm(member)
        self._hand(request.seat, request.person)

    def _hand(self, seat: str, person: str) -> None:
        self.company.holders.pop(seat, None)
        self.company.offers.pop(seat, None)
        if person:
            self.company.holders[seat] = person
        self.table.set_seats([self.table.seats[seat]._replace(player=PERSON)])

    def _remove(self, gm: Member, person: str) -> None:
        company = self.company
        if person == gm.id or person not in company.members:
            raise IllegalAction(_("There is no such person at the table"))
        company.removed = [*company.removed, company.members.pop(person).token][-_REMOVED_KEPT:]
        for seat in [seat for seat, holder in company.holders.items() if holder == person]:
            self._hand(seat, "")

    def _bring(self, member: Member, request: asked.Bring) -> None:
        self._require_holder(member, request.seat)
        if request.packed:
            offer = Offer(new_id(), request.seat, member.id, request.packed, request.pictures)
            self._level_with(offer)
            self.company.offers[request.seat] = offer
        else:
            self.company.offers.pop(request.seat, None)

    def _level_with(self, offer: Offer) -> Level:
        level, seat = self.table.battle.level, self.table.seats[offer.seat]
        corrector = corrector_of(level)
        unit = next((each for each in corrector.pilots(level) if each in seat.units), None)
        if unit is None or self.group or self.company.started or self.table.record.opened:
            raise IllegalAction(_("That cannot be done now"))
        entry = unpacked_unit(offer.packed, corrector.stock_type)
        pictures, entry = brought(level.pictures, entry, unpacked_pictures(offer.pictures))
        require_room(level := with_pictures(corrector.with_brought(level, unit, entry), pictures))
        return require_sound(level)

    def _judge(self, request: asked.Judge) -> None:
        offers, record = self.company.offers, self.table.record
        offer = next((each for each in offers.values() if each.id == request.offer), None)
        if offer is None:
            raise IllegalAction(_("That offer has been withdrawn"))
        if request.accept:
            record.first_level = self._level_with(offer)
            record.battle = before_opening(record.first_level, record.seed)
            self.table.set_seats([])
        del offers[offer.seat]

    def _start_if_ready(self) -> None:
        company = self.company
        ready = {each.id for each in company.members.values() if each.ready}
        seats = [each.id for each in self.table.seats.values() if each.player == PERSON]
        waiting = company.offers or any(company.holders.get(each) not in ready for each in seats)
        due = self.group and not self.group.may_launch
        if ready and not (waiting or due or company.started):
            company.started = True
            self.table.open()

    def _between_missions(self, member: Member, flown: int) -> GroupCareer:
        if self.group is None:
            raise IllegalAction(_("That cannot be done now"))
        if member.role != "gm" and member.id not in self.company.holders.values():
            raise IllegalAction(_("That is not your pilot"))
        if self.group.career.over:
            raise IllegalAction(_("The campaign is over"))
        if self.company.started or self.record.opened or flown != len(self.group.career.history):
            raise IllegalAction(_("The mission has begun"))
        return self.group

    def _change_pilot(self, member: Member, request: asked.ChangePilot) -> None:
        group, place = self._between_missions(member, request.flown), request.place
        own = place is None or self.company.holders.get(seat_of(place)) == member.id
        if not own and member.role != "gm":
            raise IllegalAction(_("That is not your pilot"))
        group.change(place, request.packed)
        self._set_up_mission(group, self.record.talk)

    def _launch(self, member: Member, request: asked.Launch) -> None:
        group = self._between_missions(member, request.flown)
        before = group.career.next
        group.pick(request.mission)
        if request.mission != before:
            self._set_up_mission(group, self.record.talk)
            self._to_lobby()
        member.ready = True

    def debrief(self, member: Member, battle: int) -> None:
        """Settles an ended mission. While a GM, who may want to rewind, is here, no player may."""
        company, members = self.company, self.company.members.values()
        gm_here = any(each.role == "gm" and each.id in self.present for each in members)
        if gm_here or member.id not in company.holders.values():
            require_gm(member)
        if battle != company.battle:
            raise IllegalAction(_("The battle has moved on"))
        if self.group is None or not company.started or self.table.battle.outcome is None:
            raise IllegalAction(_("That cannot be done now"))
        self.group.settle(self.table.battle)
        if not self.group.career.over:
            self._set_up_mission(self.group, [])
        self._to_lobby()

    def _set_up_mission(self, group: GroupCareer, talk: list[Line]) -> None:
        """Puts the career's next mission on the table. Each seat keeps its bot and its dice."""
        saved, old = mission_of(group.career), self.table.seats
        seats = [
            old[each.id]._replace(units=each.units) if each.id in old else each
            for each in saved.seating
        ]
        saved.record.talk = [replace(line, after=0) for line in talk]
        self.table = new_table(saved._replace(seating=seats), self.table.revision + 1)

    def next_battle(self, opened: Opened) -> None:
        self.table, self.group = new_table(opened.battle, self.table.revision + 1), opened.group
        self._to_lobby()

    def _to_lobby(self) -> None:
        """Whoever held a seat keeps the one of the same id."""
        company = self.company
        company.battle, company.started, company.offers = company.battle + 1, False, {}
        company.holders = {s: who for s, who in company.holders.items() if s in self.table.seats}
        for member in company.members.values():
            member.ready = False
        self.lobby_changes += 1

    def bot_task(self) -> tuple[Seat, AnyBattle, int] | None:
        """The bot's seat that is to move, with its view and a seed."""
        seat = self.table.bot_to_move() if self.company.started else None
        if seat is None:
            return None
        return seat, self.table.battle.view_for(seat.side, SeededDice(0)), secrets.randbits(62)

    @property
    def record(self) -> Record:
        return self.table.record
