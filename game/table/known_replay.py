"""A battle's replay for someone who is not the GM, without whatever is still secret."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.engine.dice import SeededDice
from game.engine.errors import IllegalAction
from game.engine.events import Side
from game.engine.language import _
from game.table.entries import before_opening
from game.table.record import Record
from game.table.replays import Replay, replay_of
from game.table.talk import Speaker
from game.table.unfired_lines import without_unfired_lines


def known_replay(record: Record, seats: Mapping[Side, str], listener: Speaker) -> Replay:
    """Raises IllegalAction if it cannot be told without a secret."""
    whole, battle, dice = replay_of(record, seats), record.battle, SeededDice(0)
    at_start = before_opening(whole.level, 0).view_for("player", dice).level
    level = _known(whole.level, at_start, battle.view_for("player", dice).level)
    if whole.start and level != whole.level:
        raise IllegalAction(_("Its recording holds secrets, so only the GM has it"))
    entries = [each.public for each in whole.choices]
    return whole._replace(
        level=without_unfired_lines(level, battle),
        opening=battle.events_for("player", whole.opening),
        choices=tuple(
            each._replace(events=battle.events_for("player", each.events))
            for each in entries
            if each
        ),
        talk=record.public_talk(filter(listener.may_hear, whole.talk)),
    )


def _known(first: Any, at_start: Any, at_end: Any) -> Any:
    """A part of the first level, less all that neither the first view nor the last one holds."""
    if first in (at_start, at_end):
        return first
    if isinstance(first, tuple) and all(hasattr(each, "id") for each in first):
        early, late = ({each.id: each for each in it or ()} for it in (at_start, at_end))
        seen = (each for each in first if each.id in early or each.id in late)
        return tuple(_known(each, early.get(each.id), late.get(each.id)) for each in seen)
    if isinstance(first, Struct) and type(first) is type(at_start) is type(at_end):
        parts = (first, at_start, at_end)
        names = first.__struct_fields__
        return replace(first, **{n: _known(*(getattr(it, n) for it in parts)) for n in names})
    return at_start if at_end is None else at_end
