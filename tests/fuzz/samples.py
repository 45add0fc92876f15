"""Sound files in today's forms, for the fuzzer to spoil."""

import random
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import msgpack
from msgspec.structs import replace

from game.content.fields import plain
from game.content.levels import LEVEL, level_body
from game.content.picture_files import import_picture
from game.engine.corrections import GmFired, GmRemoved, GmSet
from game.online.packed_levels import save_of
from game.table.connection import AddUnit, Choose, Correct, PassSeat, Rewind, Roll, UseRealDice
from game.table.gm_hand import hand_for
from game.table.journal import Journal
from game.table.record import record_battle
from game.table.replays import packed_replay, replay_of
from game.table.saves import Save, SavedBattle, packed_save, saved_table
from game.table.seats import seat_for_each_pilot
from game.table.table import Table
from game.table.talk import Narrate, Say, Speaker
from tests.avandner import drill as ring
from tests.campaign.branching import fork, hunt
from tests.cast import drill as lane
from tests.generic.story_levels import STORIES, condition, effect, talk, trigger
from tests.online.careers import career_of
from tests.packs import sample


@cache
def picture():
    with TemporaryDirectory() as folder:
        return import_picture(sample.put(Path(folder) / "face.png", sample.saved(sample.drawing())))


@cache
def levels():
    """A small one of each game, with a story, a picture, and something hidden."""
    said = talk("Now!", unit="a")
    story = [trigger("t", condition("round", round=2), said, effect("set-flag", flag="red"))]
    pictures = [plain(picture())]
    units = (
        lane.cast("a", 5, right_back=lane.MISSILE, portrait="face"),
        lane.cast("b", 4),
        lane.sov("x", 9, lane.RIFLE),
        lane.sov("y", 12, lane.RIFLE, waits=True),
    )
    arrival = trigger("more", condition("round", round=3), effect("bring-in", units=["y"]))
    escorts = [ring.escort("drone", "6 out", ring.target("all"))]
    party = [ring.character(who, microspheres=2, portrait="face") for who in "ab"]
    return (
        lane.drill(*units, triggers=[*story, arrival], pictures=pictures),
        ring.drill(ring.area("1-6"), party=party, story=story, escorts=escorts, pictures=pictures),
    )


def stories():
    made = [STORIES[ruleset](seed) for ruleset in STORIES for seed in (1, 2)]
    return [msgpack.packb(LEVEL.stamp(level_body(each))) for each in (*levels(), *made)]


def _play(table, choices):
    """The people's dice all show their highest face."""
    draw = random.Random(table.revision)
    for _choice in range(choices):
        action = draw.choice(table.battle.legal_actions())
        table.obey(table.to_move()[0].id, table.revision, Choose((str(action),)))
        while table.held:
            need = table.update_for("gm", table.to_move(), 0).need_dice
            table.obey(need.seat, table.revision, Roll(need.die.faces))


def _talk(table):
    for speech in (Say("Hello"), Say("Sx2 2D1+1>=3 a look"), Narrate("Dusk falls")):
        table.hear(Speaker("gm", "Mio", True), speech)
    table.record.talk = [replace(it, id=f"line-{n}") for n, it in enumerate(table.record.talk)]


def gm_table(level):
    """A battle under way, with every kind of correction but the ending, real dice and talk."""
    record = record_battle(level, 1)
    table = Table(record, seat_for_each_pilot(record.battle), gm=True)
    hand = hand_for(table.battle)
    setting, value = hand.units["a"].settings[0]
    place = next(iter(hand.place.options or [2]))
    _play(table, 3)
    for command in (
        Rewind(2),
        Correct(GmSet("a", setting.key, value)),
        AddUnit(hand.stock[0].id, "player", place),
        Correct(GmRemoved("added-1")),
        Correct(GmFired("t")),
        UseRealDice("player-1", True),
    ):
        table.obey_gm(table.revision, command)
    _talk(table)
    _play(table, 8)
    return table


@cache
def tables():
    return [gm_table(each) for each in levels()]


def table_saves():
    return [packed_save(Save("Tonight", saved_table(each)), "") for each in tables()]


def table_replays():
    return [packed_replay(replay_of(each.record, {"player": "person"}), "") for each in tables()]


@cache
def journals():
    found = []
    for level in levels():
        table = gm_table(level)
        content, journal = packed_save(Save("", saved_table(table)), "", True), Journal(table)
        for step in (lambda it: _play(it, 2), _talk, lambda it: _play(it, 1)):
            step(table)
            content += journal.next_stop()
        table.obey_gm(table.revision, PassSeat("player-2", "easy"))
        found.append(content + journal.next_stop())
    return found


@cache
def careers():
    """One of each game, after a win."""
    begun = (replace(career_of(each()), id="sample") for each in (fork, hunt))
    return [each.settled(each.supposed(won=True)) for each in begun]


def career_saves():
    """Between missions, and in one."""
    saves = [save_of(each) for each in careers()]
    for career in (each.as_reference()[0] for each in careers()):
        saves.append(save_of(career, SavedBattle(record_battle(career.level(), 1), {}, {})))
    return [packed_save(each, "") for each in saves]
