"""The stories, careers, journals and messages past a limit that `tools.benchmarks.limits` opens."""

import msgpack
from msgspec.structs import replace

import game
from game.campaign.career import MOST_FLOWN
from game.campaign.files import load_campaign
from game.campaign.games import begin_career
from game.content.storage import Fields
from game.online import protocol
from game.online.packed_levels import packed_table
from game.table import journal
from game.table.connection import AddUnit
from game.table.gm_hand import addition, hand_for
from game.table.saves import Save, SavedBattle, packed_save
from game.table.snapshots import MOST_ADDITIONS


def triggers(count: int, **last: object) -> list[Fields]:
    """Each has as many conditions and effects as it may."""
    when = [{"condition": "round", "round": 2}] * 8
    talk = {"effect": "talk", "lines": [{"words": "x" * 100}] * 12}
    made = [{"id": f"t{n}", "when": when, "effects": [talk] * 16} for n in range(count)]
    return [*made[:-1], made[-1] | last]


def career(name: str, flown: int, **last: object) -> Fields:
    """A save of a shipped campaign whose first mission has been lost again and again."""
    begun = begin_career(load_campaign(name))
    lost = replace(begun, history=(begun.supposed(won=False),))
    save: Fields = msgpack.unpackb(packed_table(lost))
    table, first = save["career"], save["career"]["campaign"]["missions"][0]
    first["routes"] = [{"after": "lost", "to": [first["id"]]}, *first["routes"]]
    table["history"] = table["history"] * (flown - 1) + [table["history"][0] | last]
    return save


def longest_career(name: str, **last: object) -> Fields:
    return career(name, MOST_FLOWN, **last)


def _save(journalled: bool = False) -> bytes:
    record = game.record_battle(game.load_level("duel"), 1)
    return packed_save(Save("", SavedBattle(record, {}, {})), "", journalled)


def with_history(**fields: object) -> Fields:
    save: Fields = msgpack.unpackb(_save())
    return save | {"history": save["history"] | fields}


def talk(count: int, last: str = "") -> Fields:
    roll = {"kind": "chat", "text": "長" * 1000, "id": "a", "name": "Mio"}
    return with_history(talk=[roll] * (count - 1) + [roll | {"text": last}])


def additions(count: int = MOST_ADDITIONS) -> Fields:
    """The GM adds units until the lane has no room for another."""
    battle = game.start_battle(game.load_level("duel"), 1)
    added = addition(battle.level, AddUnit(hand_for(battle).stock[0].id, "enemy", 2))
    unit = msgpack.unpackb(added.packed)

    def choice(name: str) -> Fields:
        event = {"event": "gm-added", "unit": name, "place": 2}
        return {"action": "gm", "events": [event | {"packed": msgpack.packb(unit | {"id": name})}]}

    return with_history(choices=[choice(f"added-{n}") for n in range(count)])


def full_journal() -> bytes:
    """As many stops as are read, the last of which gives a name past the limit."""
    save = _save(journalled=True)

    def stop(changes: list[tuple[list[str], object]]) -> bytes:
        return protocol.encode(journal.Stop(0, [], 1, changes, msgpack.unpackb(save)["dice"], {}))

    return (
        save + stop([]) * (journal.MOST_BYTES // len(stop([])) - 2) + stop([(["name"], "x" * 61)])
    )


def play(stages: int) -> Fields:
    move = {"command": "choose", "stages": [""] * stages}
    request = {"command": "play", "battle": 1, "seat": "", "revision": 1, "move": move}
    return {"number": 1, "request": request}


def frame(level: Fields, *more: Fields) -> bytes:
    me = protocol.Person("me", "Mio", "gm", False, True)
    body = {key: value for key, value in level.items() if key not in ("format", "version")}
    sent = [protocol.Welcome("me", 0), protocol.Lobby(1, True, (me,), {}, (), {})]
    return protocol.encode([*sent, protocol.LevelSent(msgpack.packb(body), True), *more])


def position(entries: list[Fields]) -> Fields:
    fields = {"revision": 1, "state": None, "kept": 0, "entries": entries, "seats": []}
    return {"message": "position", **fields}
