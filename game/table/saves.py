"""Save files, which hold a battle at a stop, a career, or both.

A save holds the state itself, so it opens after a rule is corrected.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import field, structs

from game.content import storage
from game.content.fields import require
from game.content.levels import level_body, require_level
from game.content.storage import Fields, Format, PathLike
from game.engine.battle import AnyBattle
from game.engine.dice import derive_seed
from game.engine.errors import LevelError
from game.engine.events import Side
from game.engine.language import _
from game.engine.schema import Data, Id, Level, between
from game.table import journal, snapshots
from game.table.record import History, Record, unopened_record
from game.table.seats import Seat, players_by_side, seat_for_each_side
from game.table.table import Table
from game.table.talk import newest

SAVE = Format("boostline-save", 2, most_bytes=32 * storage.MEGABYTE)
LONGEST_NAME = 60

_Name = Annotated[str, between(0, LONGEST_NAME)]


class SavedBattle(NamedTuple):
    record: Record
    seats: Mapping[Side, str]
    """Who plays each side, where that is known."""
    streams: Mapping[str, int]
    """The state of each bot's own dice."""
    guided: bool = False
    seating: Sequence[Seat] = ()
    """The seats, unless they are just one for each side."""
    gm: bool = False


def saved_table(table: Table, guided: bool = False) -> SavedBattle:
    seats = list(table.seats.values())
    players = players_by_side(seats, table.battle.ruleset)
    plain = not table.online and seats == seat_for_each_side(table.battle, players)
    seating = () if plain else seats
    return SavedBattle(table.record, players, table.bots.streams(), guided, seating, table.gm)


class Save(NamedTuple):
    name: str
    battle: SavedBattle | None = None
    career: Fields | None = None
    """A career as plain data, which `game.campaign` reads and checks."""
    campaign: str = ""
    """The title of the career's campaign."""


class _StoredHistory(Data, frozen=True, kw_only=True, omit_defaults=True):
    seed: snapshots.Seed
    start: snapshots.StoredStop | None = None
    opening: Any
    choices: snapshots.Choices
    level: Fields | None = None
    """As the battle began, if the GM has changed it since."""
    opened: bool = True
    opening_faces: snapshots.Faces = ()
    talk: snapshots.Lines = ()


class _StoredBattle(Data, frozen=True, kw_only=True):
    kind: Literal["battle"]
    level: Fields
    state: Fields
    dice: snapshots.StoredDice
    name: _Name = ""
    seats: snapshots.Players = field(default_factory=dict)
    streams: dict[Id, snapshots.Stream] = field(default_factory=dict)
    guided: bool = False
    seating: snapshots.Seating = ()
    gm: bool = False
    history: _StoredHistory | None = None
    campaign: _Name = ""
    career: Fields | None = None


class _StoredCareer(Data, frozen=True, kw_only=True):
    kind: Literal["career"]
    name: _Name = ""
    campaign: _Name = ""
    career: Fields


def save_battle(battle: AnyBattle, path: PathLike) -> None:
    storage.write_packed(path, SAVE, _bare(battle, path))


def load_battle(path: PathLike) -> AnyBattle:
    """Loads a battle at the stop where it was saved. It goes on with the same dice."""
    if (battle := read_save(path).battle) is None:
        raise LevelError(path, _("it holds a campaign between missions, and no battle"))
    return battle.record.battle


def _bare(battle: AnyBattle, path: PathLike) -> Fields:
    stop = structs.asdict(snapshots.stored_stop(path, battle))
    return {"kind": "battle", "level": level_body(battle.level), **stop}


def packed_save(save: Save, path: PathLike, journalled: bool = False) -> bytes:
    """Returns the content of the file. Stops may be appended to one that is `journalled`."""
    body = _bare(save.battle.record.battle, path) if save.battle else {"kind": "career"}
    body = journal.FLAG | body if journalled else body
    body["name"] = save.name[:LONGEST_NAME]
    career = {"campaign": save.campaign[:LONGEST_NAME], "career": save.career}
    career = career if save.career is not None else {}
    if save.battle:
        record, seats, streams, guided, seating, gm = save.battle
        body |= {"seats": dict(seats), "streams": dict(streams), "guided": guided}
        body |= {"seating": list(map(snapshots.StoredSeat.of, seating))} if seating else {}
        body |= {"gm": True} if gm else {}
        # A battle that has outgrown its recording is still saved, without it.
        with suppress(LevelError):
            return storage.packed(path, SAVE, body | {"history": _history(record, path)} | career)
    return storage.packed(path, SAVE, body | career)


def _history(record: Record, path: PathLike) -> _StoredHistory:
    return _StoredHistory(
        seed=str(record.seed),
        start=snapshots.stored_stop(path, record.start) if record.start else None,
        opening=record.opening,
        choices=snapshots.stored_choices(path, record.opening, record.choices),
        level=None if record.first_level == record.battle.level else level_body(record.first_level),
        opened=record.opened,
        opening_faces=record.opening_faces,
        talk=tuple(record.talk),
    )


def write_save(save: Save, path: PathLike) -> None:
    storage.write_bytes(path, packed_save(save, path))


def read_save(path: PathLike, history: bool = True) -> Save:
    """Reads a save. Without `history` that is quick, however long the battle has been."""
    return unpacked_save(path, storage.read_bytes(path, SAVE.most_bytes), history)


def unpacked_save(
    path: PathLike,
    content: bytes,
    history: bool = True,
    share: Callable[[Level], Level] | None = None,
) -> Save:
    """`share` may swap the level for an equal one that is in use already, with its caches."""
    content, stops = journal.split(path, content)
    content = content if history else storage.without_key(content, "history")
    body = journal.merged(storage.unpacked(path, content, SAVE), stops)
    if body.get("kind") == "career":
        between_missions = require(path, body, _StoredCareer)
        return Save(between_missions.name, None, between_missions.career, between_missions.campaign)
    stored = require(path, body, _StoredBattle)
    level = require_level(path, stored.level, "level")
    level = share(level) if share else level
    stop = snapshots.StoredStop(state=stored.state, dice=stored.dice)
    battle = snapshots.require_stop(path, level, stop, "state")
    if kept := stored.history:
        seed = snapshots.require_seed(path, kept.seed)
        first = require_level(path, kept.level, "history", "level") if kept.level else level
        if type(first) is not type(level):
            raise LevelError(path, _("the file is cut short or damaged"))
        earlier = snapshots.require_history(path, first, kept.opening, kept.choices, kept.start)
        talk = tuple(newest(list(kept.talk)))
        earlier = earlier._replace(opening_faces=kept.opening_faces, talk=talk)
        if not kept.opened:
            battle, earlier = unopened_record(level, seed).battle, History((), talk=talk)
    else:
        # `save_battle` keeps no history, so the recording begins here. The seed is for the bots.
        seed, earlier = derive_seed(stored.dice.state, "loaded"), History((), (), battle.clone())
    seating = snapshots.require_seating(path, stored.seating, battle)
    record = Record(battle, seed, earlier)
    saved = SavedBattle(record, stored.seats, stored.streams, stored.guided, seating, stored.gm)
    return Save(stored.name, saved, stored.career, stored.campaign)
