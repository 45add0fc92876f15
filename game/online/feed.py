"""What one guest has been sent, and so what is still to be sent. Secrets are left out here."""

from collections import deque
from collections.abc import Callable, Collection

import msgspec
from msgspec.structs import replace

from game.engine.events import Viewer
from game.engine.memo import remembered
from game.engine.schema import Level
from game.online import protocol
from game.online.company import Member
from game.online.invites import Role
from game.online.packed_levels import NO_CAMPAIGN, PackedLevel, pack_level
from game.online.protocol import (
    Answer,
    CareerSent,
    Heard,
    LevelSent,
    Lobby,
    Message,
    PictureSent,
    Position,
)
from game.online.room import Room
from game.table.connection import Update
from game.table.snapshots import StoredChoice, StoredSeat
from game.table.talk import Line
from game.table.unfired_lines import without_unfired_lines


@remembered
def packed_once(level: Level) -> PackedLevel:
    return pack_level(level)


def _shared(room: Room, viewer: Viewer, since: int) -> tuple[Update, Position, Level]:
    """What is the same for all who see alike and have kept up. The last is kept for the next."""
    asked = room.table.revision, since
    if (last := room.last_sent.get(viewer)) is None or last[0] != asked:
        update = room.table.update_for(viewer, (), since)
        view = update.view
        position = Position(
            update.revision,
            msgspec.to_builtins(view.state) if view.opened else None,
            update.kept,
            [StoredChoice(action=each.action, events=each.events) for each in update.entries],
            tuple(map(StoredSeat.of, update.seats)),
            undo_seat=update.undo_seat,
            looking=update.looking,
        )
        level = view.level if viewer == "gm" else without_unfired_lines(view.level, view)
        last = room.last_sent[viewer] = asked, (update, position, level)
    return last[1]


class Feed:
    """Builds what one guest is sent when it can take more, so a slow one has no backlog."""

    def __init__(
        self,
        room: Room,
        member: Member,
        pictures: Collection[bytes],
        present: Collection[str],
        invite: Callable[[Role, str], str],
    ) -> None:
        self._room, self.member, self._present, self._invite = room, member, present, invite
        self._pictures = set(pictures)
        self._lobby_changes = -1
        self._battle = self._revision = 0
        self._viewer: Viewer | None = None
        self._level: Level | None = None
        self._started = False
        self._campaign, self._progress = NO_CAMPAIGN, b""
        self._talk: list[Line] = []
        self.pings: deque[Line] = deque(maxlen=20)
        self.answers: list[Answer] = []
        self._welcome = [protocol.Welcome(member.id, member.handled)]

    def frames(self) -> list[bytes]:
        """Each picture has a frame to itself. The last frame holds all else that is new."""
        pictures: list[PictureSent] = []
        messages: list[Message] = [*self._welcome, *self._lobby(), *self._career(pictures)]
        messages += (*self._position(pictures), *self._heard(), *self.answers)
        self._welcome, self.answers = [], []
        frames = [*([each] for each in pictures), messages]
        return [protocol.encode(each) for each in frames if each]

    def _lobby(self) -> list[Lobby]:
        if self._lobby_changes == self._room.lobby_changes:
            return []
        self._lobby_changes = self._room.lobby_changes
        company, me = self._room.company, self.member
        people = tuple(
            protocol.Person(each.id, each.name, each.role, each.ready, each.id in self._present)
            for each in company.members.values()
        )
        offers = tuple(
            each
            if me.role == "gm" or each.person == me.id
            else replace(each, packed=b"", pictures=b"")
            for each in company.offers.values()
        )
        secrets = company.secrets if me.role == "gm" else {}
        invites = {role: self._invite(role, secret) for role, secret in secrets.items()}
        return [Lobby(company.battle, company.started, people, company.holders, offers, invites)]

    def _career(self, pictures: list[PictureSent]) -> list[CareerSent]:
        group, started = self._room.group, self._room.company.started
        campaign = group.campaign_to_send(started) if group else NO_CAMPAIGN
        progress = group.progress_to_send() if group else b""
        if campaign is self._campaign and progress == self._progress:
            return []
        body = b"" if campaign is self._campaign else campaign.body
        self._campaign, self._progress = campaign, progress
        pictures += self._unsent(campaign)
        return [CareerSent(progress, body)]

    def _unsent(self, packed: PackedLevel) -> list[PictureSent]:
        new = [PictureSent(p) for name, p in packed.pictures.items() if name not in self._pictures]
        self._pictures.update(packed.pictures)
        return new

    def _position(self, pictures: list[PictureSent]) -> list[Message]:
        room, viewer = self._room, self.member.viewer
        table, started, fresh = (
            room.table,
            room.company.started,
            self._battle != room.company.battle,
        )
        since = 0 if fresh or viewer != self._viewer else self._revision
        if since == table.revision and started == self._started:
            return []
        update, position, level = _shared(room, viewer, since)
        update = table.for_holder(update, room.seats_of(self.member))
        self._battle, self._revision = room.company.battle, table.revision
        self._viewer, self._started = viewer, started
        position = replace(
            position,
            mine=update.mine,
            waiting_for=update.waiting_for if started else (),
            yours=update.yours and started,
            need_dice=update.need_dice,
        )
        if not fresh and (level is self._level or level == self._level):
            return [position]
        self._level, packed = level, packed_once(level)
        pictures += self._unsent(packed)
        if fresh:
            self._pictures = {*packed.pictures, *self._campaign.pictures}
        return [LevelSent(packed.body, fresh), position]

    def _heard(self) -> list[Heard]:
        lines, talk, speaker = list(self.pings), self._room.record.talk, self.member.speaker
        self.pings.clear()
        if talk is not self._talk:
            known = {line.id for line in self._talk}
            lines[:0] = (line for line in talk if line.id not in known and speaker.may_hear(line))
            self._talk = talk
        if not lines:
            return []
        gm = self.member.viewer == "gm"
        return [Heard(tuple(lines) if gm else self._room.record.public_talk(lines))]
