"""What a guest knows of a table. All that the server sends is checked as a stranger's file."""

from collections import deque
from itertools import islice

import msgspec

from game.campaign.career import Career
from game.campaign.files import CAMPAIGN
from game.campaign.known import require_known_campaign
from game.campaign.schema import Campaign
from game.campaign.stored import require_progress
from game.content.fields import require
from game.engine.battle import AnyBattle
from game.engine.dice import SeededDice
from game.engine.errors import LevelError
from game.engine.schema import Level
from game.online.failures import OnlineError
from game.online.group_career import unpacked_fields
from game.online.limits import LARGEST_BYTES, MOST_PICTURES
from game.online.packed_levels import (
    NO_CAMPAIGN,
    PackedLevel,
    picture_digest,
    unpack_fields,
    unpack_level,
)
from game.online.protocol import (
    Bye,
    CareerSent,
    Heard,
    LevelSent,
    Lobby,
    PictureSent,
    Position,
    Sent,
    Welcome,
)
from game.rulesets import ruleset_of
from game.table import snapshots
from game.table.connection import Update
from game.table.entries import Choice
from game.table.talk import MOST_LINES, Line, tidy

_SOURCE = "table"


class Inbox:
    def __init__(self) -> None:
        self.person = ""
        self.lobby: Lobby | None = None
        self.latest: Update | None = None
        """The battle as it stands, with the whole log as its entries."""
        self.career: Career | None = None
        self.lines: deque[Line] = deque(maxlen=2 * MOST_LINES)
        """Those that nobody has listened to yet."""
        self.pictures: dict[bytes, bytes] = {}
        self._level: Level | None = None
        self._packed: PackedLevel | None = None
        self._campaign: Campaign | None = None
        self._packed_campaign = NO_CAMPAIGN
        self._heard: dict[str, None] = {}

    def take(self, frame: list[Sent]) -> None:
        """Raises OnlineError at a goodbye, or at anything that is unsound."""
        try:
            for message in frame:
                self._take(message)
        except LevelError as error:
            raise OnlineError("bad-server", str(error.problems[0])) from None

    def _take(self, message: Sent) -> None:
        match message:
            case Bye():
                raise OnlineError(message.cause)
            case Welcome():
                self.person, self.career = message.person, None
            case Lobby():
                if self.lobby and self.lobby.battle != message.battle:
                    self.latest = None
                names = "".join(each.name for each in message.people)
                _expect(self.person in {each.id for each in message.people}, "people")
                _expect(tidy(names) == names, "names")
                _expect(set(message.holders.values()) <= {p.id for p in message.people}, "holders")
                self.lobby = message
            case PictureSent():
                self.pictures[picture_digest(message.packed)] = message.packed
                size = sum(map(len, self.pictures.values()))
                _expect(
                    size < 2 * LARGEST_BYTES and len(self.pictures) <= MOST_PICTURES, "pictures"
                )
            case LevelSent():
                # A guest who comes back is sent the same level, which has been checked already.
                if self._packed is None or message.packed != self._packed.body:
                    self._level, self._packed = unpack_level(message.packed, self.pictures)
                if message.fresh:
                    campaign = self._packed_campaign if self.career else NO_CAMPAIGN
                    self.pictures = {**self._packed.pictures, **campaign.pictures}
            case CareerSent():
                self._take_career(message)
            case Position():
                self._take_position(message)
            case Heard():
                self._take_lines(message.lines)

    def _take_career(self, sent: CareerSent) -> None:
        if sent.campaign and sent.campaign != self._packed_campaign.body:
            body, packed = unpack_fields(sent.campaign, self.pictures, CAMPAIGN.most_bytes)
            self._campaign, self._packed_campaign = require_known_campaign(_SOURCE, body), packed
        self.career = None
        if sent.progress:
            if self._campaign is None:
                raise OnlineError("bad-server", "campaign")
            self.career = require_progress(_SOURCE, unpacked_fields(sent.progress), self._campaign)

    def _take_position(self, position: Position) -> None:
        if self._level is None or self.lobby is None:
            raise OnlineError("bad-server", "level")
        view = _view(self._level, position)
        log: list[Choice] = list(self.latest.entries) if self.latest else []
        entries = snapshots.require_entries(_SOURCE, self._level, position.entries)
        _expect(position.kept <= len(log) and position.kept + len(entries) > 0, "log")
        _expect(position.kept + len(entries) <= snapshots.MOST_CHOICES, "log")
        log[position.kept :] = entries
        same_level = self.latest and self.latest.view.level is view.level
        _expect(not self.latest or self.latest.view.ruleset == view.ruleset, "ruleset")
        snapshots.require_words(_SOURCE, view, entries if same_level else log)
        stored = require(_SOURCE, msgspec.to_builtins(position.seats), snapshots.Seating)
        seats = {each.id: each.seat() for each in stored}
        need = position.need_dice
        named = {*position.mine, *position.waiting_for, *([need.seat] if need else [])}
        units = {*view.units_of("player"), *view.units_of("enemy")}
        _expect(named <= seats.keys() and all(s.units <= units for s in seats.values()), "seats")
        _expect(not need or (0 < need.die.faces <= 100 and len(need.die.purpose) < 100), "die")
        _expect(not position.yours or view.pending is not None, "yours")
        self.latest = Update(
            position.revision,
            view,
            0,
            log,
            0,
            sides=tuple(dict.fromkeys(seats[each].side for each in position.mine)),
            yours=position.yours,
            can_undo=position.undo_seat in position.mine,
            need_dice=need,
            looking=position.looking,
            seats=tuple(seats.values()),
            mine=position.mine,
            waiting_for=position.waiting_for,
            undo_seat=position.undo_seat,
            gm=any(p.id == self.person and p.role == "gm" for p in self.lobby.people),
        )

    def _take_lines(self, lines: tuple[Line, ...]) -> None:
        """A guest who comes back is sent all the talk again."""
        for line in lines:
            if line.id not in self._heard:
                require(_SOURCE, msgspec.to_builtins(line), Line)
                _expect(tidy(line.name + line.text) == line.name + line.text, "talk")
                self._heard[line.id] = None
                self.lines.append(line)
        for old in list(islice(self._heard, max(0, len(self._heard) - 10 * MOST_LINES))):
            del self._heard[old]


def _view(level: Level, position: Position) -> AnyBattle:
    ruleset = ruleset_of(level)
    if position.state is None:
        return ruleset.battle.unopened(level, SeededDice(0))
    state = require(_SOURCE, position.state, ruleset.state)
    for problem in ruleset.battle.view_problems(level, state):
        raise LevelError(_SOURCE, [problem])
    return ruleset.battle(level, state, SeededDice(0))


def _expect(sound: object, what: str) -> None:
    if not sound:
        raise OnlineError("bad-server", what)
