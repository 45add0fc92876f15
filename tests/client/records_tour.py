"""Records, names and paint, and parts that are won, for the layout walk."""

from msgspec.structs import replace

from game.campaign.records import store
from game.content.storage import write_bytes
from tests.campaign.branching import fork
from tests.campaign.test_records import replay, result
from tests.campaign.test_stakes import MEDAL, TROPHY
from tests.client.career_tour import fight, opened
from tests.client.table_tour import clicks


def furnish_records():
    for kind, origin in (("level", "shipped"), ("level", "own-units"), ("ending", "own")):
        for grade, difficulty in (("S", "easy"), (None if kind == "ending" else "B", "normal")):
            best = result(grade, 12, difficulty, "duel" if origin == "shipped" else "squad")
            subject = replace(best.subject, kind=kind, origin=origin)
            store.keep(replace(best, subject=subject), replay())
    write_bytes(store.records_folder() / "damaged.msgpack", b"\x81")


def records(hands):
    hands.click_on("records")
    yield "no records"
    hands.press("escape")
    furnish_records()
    hands.click_on("records")
    for key in ("tab-ending", "tab-level", "delete-easy"):
        hands.click_on(key)
        yield f"records {key}"
    hands.press("escape", "escape")
    clicks(hands, "battle", "level-squad")
    yield "marks"
    hands.press("escape")
    clicks(hands, "campaign", "free-garage", "paint")
    yield "paint"
    hands.press("escape", "escape", "escape")
    body = fork(4) | {"resale": 60, "machine": "trooper"}
    body["missions"][0]["salvage"] = [
        {"weapons": [TROPHY]},
        {"bonus": "kill", "auxiliaries": [MEDAL]},
    ]
    opened(hands, body)
    hands.click_on("skip")
    yield "parts to win"
    hands.click_on("launch")
    fight(hands)
    yield "a graded result"
    hands.click_on("continue")
    yield "parts won"
    clicks(hands, "continue", "skip", "garage", "socket-left-hand", "ware-trophy")
    yield "a part that was won"
    hands.press("escape", "escape")
    clicks(hands, "campaign", "own-own", "paint", "armour-red", "trim-black")
    yield "name and paint"
