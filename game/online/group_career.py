"""A table's career: the pilots' seats, the next mission's battle, and what guests are told."""

from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import msgpack

from game.campaign.career import Career, Refused
from game.campaign.files import campaign_body
from game.campaign.games import game_of
from game.campaign.group import Change
from game.campaign.known import known_campaign, known_progress
from game.campaign.stored import require_career
from game.content import size_limits
from game.content.storage import Fields
from game.engine.battle import AnyBattle
from game.engine.errors import IllegalAction, LevelError
from game.engine.language import _
from game.online.packed_levels import PackedLevel, pack_fields
from game.table.record import Record, unopened_record
from game.table.saves import SavedBattle
from game.table.seats import PERSON, Seat, covering, enemy_player, seat_for_each_pilot

_STEPS_KEPT = 200
NO_CAREER = {"campaign": b"", "progress": b""}
"""Stored in place of a career, it drops each of its parts."""


def seat_of(place: int) -> str:
    """The id of a pilot's seat, which is the same in every mission."""
    return f"player-{place + 1}"


@contextmanager
def refusing() -> Iterator[None]:
    """Turns what a career or a file's checks refuse into a request's refusal."""
    try:
        yield
    except Refused as error:
        raise IllegalAction(str(error)) from None
    except LevelError as error:
        raise IllegalAction(str(error.problems[0])) from None


def unpacked_fields(packed: bytes) -> Fields:
    """Raises LevelError."""
    size_limits.check_packed("career", packed)
    try:
        fields = msgpack.unpackb(packed)
    except (ValueError, TypeError):
        fields = None
    if not isinstance(fields, dict):
        raise LevelError("career", _("the file is cut short or damaged"))
    return fields


def stored_career(parts: Mapping[str, bytes]) -> Career | None:
    """Reads what `GroupCareer.unstored` gave."""
    if not parts:
        return None
    campaign, progress = (unpacked_fields(parts.get(it, b"")) for it in ("campaign", "progress"))
    return require_career("table", {**progress, "campaign": campaign})


def mission_of(career: Career, record: Record | None = None) -> SavedBattle:
    """The next mission, or the `record` of it so far, with a seat for every pilot."""
    record = record or unopened_record(career.level())
    battle, units = record.battle, game_of(career.campaign).group.pilot_units(career)
    pilots = [
        Seat(seat_of(n), "player", frozenset(units[n : n + 1]), PERSON)
        for n in range(len(career.campaign.speakers()))
    ]
    usual = seat_for_each_pilot(battle, enemy_player(battle))
    others = (each for each in usual if not each.id.startswith("player-"))
    return SavedBattle(record, {}, {}, seating=covering([*pilots, *others], battle))


class GroupCareer:
    def __init__(self, career: Career, stored: bool = False) -> None:
        self.career, self._rules = career, game_of(career.campaign).group
        self._earlier: deque[Career] = deque(maxlen=_STEPS_KEPT)
        self._stored = career if stored else None
        self._known: tuple[tuple[int, bool], PackedLevel] | None = None
        self._progress: tuple[Career, bytes] | None = None

    @property
    def may_launch(self) -> bool:
        return not (self.career.over or self._rules.choice_due(self.career))

    def change(self, place: int | None, packed: bytes) -> None:
        with refusing():
            change = Change(place, unpacked_fields(packed))
            after = self._rules.changed(self.career, change, self._earlier)
        self._earlier.appendleft(self.career)
        self.career = after

    def pick(self, mission: int) -> None:
        with refusing():
            self.career = self.career.pick(mission)

    def settle(self, battle: AnyBattle) -> None:
        with refusing():
            self.career = self.career.settled(self.career.account(battle))
        self._earlier.clear()

    def campaign_to_send(self, launched: bool) -> PackedLevel:
        """The same object, until the players know more."""
        stage = len(self.career.history), launched
        if self._known is None or self._known[0] != stage:
            self._known = stage, pack_fields(campaign_body(known_campaign(self.career, launched)))
        return self._known[1]

    def progress_to_send(self) -> bytes:
        if self._progress is None or self._progress[0] is not self.career:
            self._progress = self.career, msgpack.packb(known_progress(self.career))
        return self._progress[1]

    def unstored(self) -> dict[str, bytes]:
        """The parts that have changed since the last call, by name."""
        career, stored, self._stored = self.career, self._stored, self.career
        parts = {} if stored else {"campaign": msgpack.packb(campaign_body(career.campaign))}
        return parts if stored is career else parts | {"progress": msgpack.packb(career.table())}
