"""The messages between a server and its guests. docs/protocol.md describes them."""

import re
from functools import cache
from importlib import metadata
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from game.content import size_limits
from game.engine.errors import LevelError
from game.engine.events import kebab
from game.online.failures import Cause, OnlineError
from game.online.invites import Role
from game.online.limits import MOST_PICTURES
from game.table.connection import (
    AddUnit,
    Choose,
    Correct,
    GiveUnit,
    Look,
    NeedDice,
    PassSeat,
    Rewind,
    Roll,
    Undo,
    UseRealDice,
)
from game.table.snapshots import StoredChoice, StoredSeat
from game.table.talk import MOST_LINES, Line, Narrate, Ping, Say

VERSION = 1

Word = Annotated[str, Meta(max_length=64)]
Words = Annotated[str, Meta(max_length=2000)]
Count = Annotated[int, Meta(ge=0, le=2**53)]
_FEW = Meta(max_length=100)


@cache
def greeting() -> str:
    """The first message in each direction. Its form will never change."""
    return f"boostline-protocol {VERSION} {metadata.version('boostline')}"


def check_greeting(message: str | bytes, address: str) -> None:
    pattern = r"boostline-protocol ([0-9]{1,9}) ([!-~]{1,40})"
    found = re.fullmatch(pattern, message) if isinstance(message, str) else None
    if found is None:
        raise OnlineError("not-boostline", address)
    if int(found[1]) != VERSION:
        ours = greeting().split()[-1]
        detail = f"{found[2]}, protocol {found[1]}; here {ours}, protocol {VERSION}"
        raise OnlineError("version", detail)


class Hello(Struct, frozen=True, forbid_unknown_fields=True):
    table: Word
    """Empty for the owner."""
    secret: Word
    token: Word = ""
    """The guest's own secret, by which the table knows who has come back."""
    name: Word = ""
    pictures: Annotated[tuple[bytes, ...], Meta(max_length=MOST_PICTURES)] = ()
    """The digests of those that it has already."""


class Request(Struct, frozen=True, tag_field="command", tag=kebab, forbid_unknown_fields=True):
    pass


class Play(Request, frozen=True):
    """A command that answers one revision of one battle. A GM's own needs no seat."""

    battle: Count
    seat: Word
    revision: Count
    move: Choose | Undo | Roll | Correct | AddUnit | Rewind


class Sit(Request, frozen=True):
    """Takes a free seat. With none named, a player takes the first and a GM the enemy's."""

    seat: Word = ""


class Assign(Request, frozen=True):
    """Hands a seat to a person, or with none frees it. For its holder, or the GM."""

    seat: Word
    person: Word = ""


class Ready(Request, frozen=True):
    on: bool = True


class Bring(Request, frozen=True):
    """Offers one's own machine or character, from `packed_unit`. With none, withdraws it."""

    seat: Word
    packed: bytes = b""
    pictures: bytes = b""
    """From `packed_pictures`."""


class Judge(Request, frozen=True):
    offer: Word
    accept: bool


class RemovePerson(Request, frozen=True):
    person: Word


class RenewInvite(Request, frozen=True):
    role: Role


class NextBattle(Request, frozen=True):
    """Goes back to the lobby with the same people and invites, for a battle from `packed_table`."""

    save: bytes


class ChangePilot(Request, frozen=True):
    """One step between a campaign's missions: a `Change`, with its fields in msgpack."""

    flown: Count
    """How many missions the sender's career has flown."""
    place: Annotated[int, Meta(ge=0, lt=100)] | None
    packed: bytes


class Launch(Request, frozen=True):
    """Picks a campaign's next mission, and makes the sender ready for it."""

    flown: Count
    mission: Count


class Debrief(Request, frozen=True):
    """Books a campaign's battle that is over, and goes back to the lobby."""

    battle: Count


class FetchSave(Request, frozen=True):
    pass


class NewTable(Request, frozen=True):
    save: bytes


class ListTables(Request, frozen=True):
    pass


class CloseTable(Request, frozen=True):
    """Only the owner names a table, here and in `FetchReplay`."""

    table: Word = ""


class FetchReplay(Request, frozen=True):
    table: Word = ""


Asked = (
    (Play | Look | PassSeat | UseRealDice | GiveUnit | Say | Narrate | Ping)
    | (Sit | Assign | Ready | Bring | Judge | RemovePerson | RenewInvite | NextBattle)
    | (ChangePilot | Launch | Debrief | FetchSave)
    | (NewTable | ListTables | CloseTable | FetchReplay)
)


class Numbered(Struct, frozen=True, forbid_unknown_fields=True):
    number: Count
    """Rises with each of a person's requests, so that one sent twice is carried out once."""
    request: Asked


class Message(Struct, frozen=True, tag_field="message", tag=kebab, omit_defaults=True):
    """What a server sends. A frame is a list of them, which take effect together."""


class Welcome(Message, frozen=True):
    person: Word
    handled: Count
    """The number of this person's last request."""


class Bye(Message, frozen=True):
    cause: Cause


class Answer(Message, frozen=True):
    """With no `refusal`, the request has been carried out and stored."""

    number: Count
    refusal: Words = ""
    result: bytes = b""


class Person(Struct, frozen=True):
    id: Word
    name: Word
    role: Role
    ready: bool
    present: bool


class Offer(Struct, frozen=True):
    id: Word
    seat: Word
    person: Word
    packed: bytes
    """For `unpacked_unit`. Only the GM and whoever brought it are sent it."""
    pictures: bytes = b""


class Lobby(Message, frozen=True):
    battle: Count
    """Counts the battles at this table."""
    started: bool
    people: Annotated[tuple[Person, ...], _FEW]
    holders: Annotated[dict[Word, Word], _FEW]
    """The person who holds each seat, even while a bot plays it."""
    offers: Annotated[tuple[Offer, ...], _FEW]
    invites: dict[Role, Words]
    """Empty for anyone but a GM."""


class PictureSent(Message, frozen=True):
    """A picture's content, in msgpack. The level names it by its digest."""

    packed: bytes


class LevelSent(Message, frozen=True):
    packed: bytes
    fresh: bool
    """Whether it begins a battle or a connection, so that other pictures can be dropped."""


class CareerSent(Message, frozen=True):
    """The table's career as the players know it. With no `progress`, it has none any more."""

    progress: bytes = b""
    campaign: bytes = b""
    """Packed like a level. It is left out unless it has changed."""


class Position(Message, frozen=True):
    """An `Update`, with the state of its view."""

    revision: Count
    state: dict[str, Any] | None
    """None before the opening."""
    kept: Count
    entries: list[StoredChoice]
    seats: Annotated[tuple[StoredSeat, ...], _FEW]
    mine: Annotated[tuple[Word, ...], _FEW] = ()
    waiting_for: Annotated[tuple[Word, ...], _FEW] = ()
    undo_seat: Word = ""
    yours: bool = False
    need_dice: NeedDice | None = None
    looking: bool = False


class Heard(Message, frozen=True):
    lines: Annotated[tuple[Line, ...], Meta(max_length=2 * MOST_LINES)]


class TableSummary(Struct, frozen=True):
    """What the owner is told of a table."""

    table: Word
    level: Words
    status: Word
    round: Count
    people: Count
    gm: Words
    player: Words
    spectator: Words


Sent = Welcome | Bye | Answer | Lobby | PictureSent | LevelSent | CareerSent | Position | Heard

encode = msgspec.msgpack.Encoder().encode
_HELLO = msgspec.msgpack.Decoder(Hello)
_NUMBERED = msgspec.msgpack.Decoder(Numbered)
_FRAME = msgspec.msgpack.Decoder(Annotated[list[Sent], Meta(max_length=2000)])


def _from_guest(decoder: msgspec.msgpack.Decoder[Any], data: str | bytes) -> Any:
    try:
        return decoder.decode(data if isinstance(data, bytes) else b"")
    except (ValueError, RecursionError):
        raise OnlineError("malformed") from None


def decode_hello(data: str | bytes) -> Hello:
    hello: Hello = _from_guest(_HELLO, data)
    return hello


def decode_request(data: str | bytes) -> Numbered:
    numbered: Numbered = _from_guest(_NUMBERED, data)
    return numbered


def decode_frame(data: str | bytes) -> list[Sent]:
    content = data if isinstance(data, bytes) else b""
    try:
        size_limits.check_packed("message", content)
        frame: list[Sent] = _FRAME.decode(content)
    except (LevelError, ValueError, TypeError, OverflowError, RecursionError) as error:
        raise OnlineError("bad-server", str(error)) from None
    return frame
