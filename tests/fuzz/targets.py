"""Each kind of input from a stranger: sound samples, and all that is done with one that loads."""

import io
import random
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

import msgpack
import tomli_w

import game
from game.bots import new_bot
from game.campaign.campaign_warnings import campaign_warnings
from game.campaign.cast.assembly import SOCKETS
from game.campaign.cast.offers import offers
from game.campaign.cast.sheet import sheet_of
from game.campaign.cast.trial import free_pilot, sparring_partners, trial_level
from game.campaign.catalogue import cast_catalogue
from game.campaign.files import load_campaign
from game.campaign.machine_files import load_machine
from game.campaign.paths import paths, reference_careers
from game.campaign.records import store as records
from game.campaign.stored import career_table, require_career
from game.cli.matches import parse_band
from game.cli.options import parse_size
from game.cli.overwrites import write_derived
from game.client.avandner.party.parts import AvailableParts, last_party, last_party_path
from game.client.keys import COMMANDS, Keymap
from game.content import storage
from game.content.fields import plain, require
from game.content.levels import LEVEL, user_levels
from game.content.offered import on_offer
from game.content.packs import packed_pack
from game.content.picture_files import import_picture, pixels_of
from game.content.settings import load_settings, settings_path
from game.content.storage import user_folder, write_bytes
from game.engine.data import ASSETS
from game.engine.dice import SeededDice
from game.engine.errors import BoostlineError, IllegalAction
from game.online.certificate import own_certificate
from game.online.invites import parse_address, parse_invite
from game.online.room import new_table
from game.online.server import parse_public
from game.packs import library
from game.packs.kinds import kind_of
from game.packs.sheet_writing import workbook
from game.packs.source import build_pack
from game.rulesets import RULESETS
from game.rulesets.avandner.areas import describe_area, parse_area
from game.rulesets.avandner.check import parse_check, roll_check
from game.table import folders
from game.table.connection import Rewind
from game.table.dice_commands import parse_command
from game.table.gm_hand import hand_for
from game.table.replay_check import ReplayCheck
from game.table.replays import REPLAY
from game.table.saves import SAVE, packed_save, read_save, unpacked_save
from game.table.talk import Line, Say, Speaker, line_of
from game.table.transcript import transcript
from tests.campaign.branching import fork, hunt
from tests.campaign.sample import typed
from tests.fuzz import messages, samples
from tests.fuzz.stand_ins import never_refused
from tests.packs import sample
from tools.editor.autosave import recover
from tools.editor.documents import note_recent, open_draft, read_recent
from tools.matches.bot_loading import bot_files, bots_for
from tools.matches.script import run_script
from tools.matches.sweep import parse_sweep, with_setting

TESTS = Path(__file__).parent.parent
_STOPS = 40
_SHEET = "xl/worksheets/sheet1.xml"
_INVITE = f"boostline://127.0.0.1:47810/a/player-{'t' * 8}-{'s' * 26}-{'p' * 52}"
_MANIFEST = """id = "frontier"
name = {en = "Frontier", ja = "辺境"}
version = 1.5
hide_built_in = true
pictures = [{file = "pictures/Kite.png", scale = 1.5, facing = "left", crop = [0, 0, 3, 2]}]
"""
_PARTS = """[[cast.weapons]]
id = "longer"
base = "carbine"
damage = 130
[[cast.machines]]
id = "kite"
base = "trooper"
right_hand = "longer"
picture = "kite"
[[avandner.characters]]
id = "wren"
frame = "heron"
weapons = ["rail-lance"]
"""
_MACHINES = """名前,コア,ジェネレーター,ブースター,右手,左背部,画像
Kite,Wayfarer,hearth,breeze,Long gun + piercing,試作砲,Kite.png
"""
_CHARACTERS = "name,frame,weapon 1,ability 1\nWren,heron,rail-lance,plating\n"


class Target(NamedTuple):
    suffix: str
    samples: Callable[[], list[bytes]]
    use: Callable[[Path], object]
    in_a_test: int = 120
    """How many mutants the tests try."""
    refused: Callable[[], list[bytes]] = list
    """More to make mutants from, which are well formed but do not get through."""


def _kept(*names):
    """The tests' stored files of those names, in every version."""
    return lambda: [
        path.read_bytes()
        for name in names
        for path in sorted(TESTS.glob(f"files/version-*/{name}.msgpack"))
    ]


def _both(*sources):
    return lambda: [each for source in sources for each in source()]


def _play_on(battle):
    draw, greedy = random.Random(1), new_bot("greedy", battle.ruleset, 1)
    for stop in range(_STOPS):
        if battle.outcome is None:
            action = greedy.choose(battle) if stop < 2 else draw.choice(battle.legal_actions())
            assert all(battle.describe(event) is not None for event in battle.apply(action))


def _level(path):
    _play_on(game.start_battle(game.load_level(path), 1))


def _fly(career):
    for pilot in getattr(career, "pilots", ()):
        sheet_of(pilot.machine, pilot.skills)
        offers(pilot, SOCKETS["right-hand"])
    if not career.over:
        _play_on(game.start_battle(career.level(), 1))


def _fly_on(career):
    """Whatever comes of the next mission can be saved, and read again."""
    _fly(career)
    for won in () if career.over else (True, False):
        ready = career.as_reference()[0]
        after = career_table(ready.settled(ready.supposed(won)))
        with never_refused():
            require_career("the next save", after)


def _campaign(path):
    campaign = load_campaign(path)
    list(campaign_warnings(campaign))
    paths(campaign)
    for career in reference_careers(campaign):
        _fly(career)


def _save(path):
    folders.summary(path, SAVE)
    save = read_save(path)
    if save.career is not None:
        _fly_on(require_career(path, save.career))
    if save.battle:
        table = new_table(save.battle)
        for viewer in ("gm", "player"):
            update = table.update_for(viewer, table.to_move(), 0)
            assert hand_for(update.view).units
        assert all(each.words() is not None for each in table.record.talk)
        with never_refused():
            unpacked_save(path, packed_save(save, path))
        _play_on(save.battle.record.battle.clone())
        with suppress(IllegalAction):
            table.obey_gm(table.revision, Rewind(len(table.record.choices) // 2))


def _replay(path):
    folders.summary(path, REPLAY)
    replay = game.load_replay(path)
    assert list(transcript(replay))
    course = ReplayCheck(replay)
    _play_on(course.stop(max(course.agreed, 0)))


def _put(path, place):
    place.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(path, place)


def _settings(path):
    _put(path, settings_path())
    keymap = Keymap(load_settings().keys)
    assert all(keymap.command(keymap.chord(name)) and keymap.hotkey(name) for name in COMMANDS)


def _party(path):
    _put(path, last_party_path())
    AvailableParts(game.load_level("fortress")).party_of(last_party())


def _words(path):
    return path.read_bytes().decode(errors="surrogateescape")


def _area(path):
    cells = parse_area(_words(path), 12)
    assert parse_area(describe_area(cells, 12), 12) == cells


def _check(path):
    check, _deals_damage = parse_check(_words(path), first_edition=True)
    assert len(roll_check(check, SeededDice(1)).dice) >= check.shots


def _dice(path):
    if command := parse_command(_words(path)):
        assert all(each.words() for each in command.roll(SeededDice(1)))


def _chat(path):
    with suppress(IllegalAction):
        line = line_of(Speaker("a", "Mio", False), Say(_words(path)), 0, False)
        with never_refused():
            assert require("the save", plain(line), Line).words()
        return
    raise BoostlineError("refused")


def _action(path):
    for table in samples.tables():
        with suppress(IllegalAction):
            battle = table.battle.clone()
            return battle.apply(battle.parse_action(_words(path)))
    raise BoostlineError("refused")


def _actions():
    every = (each.battle.legal_actions() for each in samples.tables())
    return [str(action).encode() for actions in every for action in actions[::5]]


def _invite(path):
    invite = parse_invite(_words(path))
    with never_refused():
        assert parse_invite(str(invite)) == invite


def _address(path):
    """An invite that gives the address must be one that guests can read."""
    address = parse_public(_words(path)).address
    with never_refused():
        assert parse_address(str(address)) == address
        assert parse_invite(str(parse_invite(_INVITE).at(address))).address == address


def _sweep(path):
    level = samples.levels()[1]
    for setting in parse_sweep(_words(path))[:3]:
        game.start_battle(with_setting("level", level, setting), 1)


def _bot_name(path):
    """Only the name is checked. What is in a bot's folder is the user's own program."""
    bot_files(bots_for(samples.levels()[0], {"player": _words(path)})["player"])


def _draft(path):
    draft = recover(path)
    draft.problems()
    list(draft.references(draft.level))


def _recent(path):
    _put(path, user_folder("editor") / "recent.msgpack")
    for each in read_recent():
        # Only what is beside the file is opened.
        with suppress(BoostlineError):
            open_draft(path.parent / "recent" / each.name)
    note_recent(path)


def _written(path):
    _put(path, user_folder("settings") / "written.msgpack")
    (file := path.with_name("derived")).unlink(missing_ok=True)
    assert write_derived("origin", [b"new"], lambda n: [file.with_name("derived" * n)], ())
    assert file.read_bytes() == b"new"
    # A spoilt one is passed over, with no message.
    storage.read_packed(path, storage.Format("boostline-written", 1, storage.MEGABYTE))


def _certificates():
    with TemporaryDirectory() as folder:
        own_certificate(path := Path(folder) / "certificate.pem")
        return [path.read_bytes()]


def _in_a_source(name):
    """The file takes that place in a pack's source folder."""

    def use(path):
        folder = path.parent / "source"
        shutil.rmtree(folder, ignore_errors=True)
        sample.put(folder / "pack.toml", {"id": "frontier", "name": "Frontier"})
        sample.put(folder / "pictures/Kite.png", sample.saved(sample.drawing()))
        sample.put(folder / "cast-weapons.csv", sample.WEAPONS)
        _put(path, folder / name)
        _use_pack(build_pack(folder).pack)

    return use


def _record(path):
    write_bytes(kept := records.records_folder() / path.name, path.read_bytes())
    if fault := records.read_records().faults.get(kept):
        raise fault
    records.replay_in(kept)


def _typed_levels():
    exported = tomli_w.dumps(msgpack.unpackb(_kept("level")()[0])).encode()
    return [exported, *(each.read_bytes() for each in sorted(ASSETS.glob("templates/*.toml")))]


def _scripts():
    """Those that need no other file."""
    every = (each.read_bytes() for each in sorted(TESTS.glob("*/scripts/*.toml")))
    return [each for each in every if b".toml" not in each]


def _typed(*texts):
    return lambda: [text.encode() for text in texts]


@cache
def _sample_pack():
    with TemporaryDirectory() as folder:
        return build_pack(sample.source(Path(folder))).pack


def _pictured_levels():
    pack = _sample_pack()
    return [msgpack.packb(LEVEL.stamp(pack.whole(pack.levels["ridge"])))]


def _pictured_level(path):
    for picture in game.load_level(path).pictures:
        pixels_of(picture)


def _pack(path):
    _use_pack(library.load_pack(path).pack)


def _use_pack(pack):
    library.install(pack, force=True)
    try:
        assert not any(on_offer(ruleset).faults for ruleset in RULESETS.values())
        trial_level(free_pilot(), sparring_partners()[-1])
        for level in user_levels():
            game.start_battle(game.load_level(level), 1)
    finally:
        library.remove(pack.about.id)


@cache
def _sheet_xml():
    book = workbook([(kind_of(cast_catalogue().weapons[0]), cast_catalogue().weapons[:2])])
    return book, ZipFile(io.BytesIO(book)).read(_SHEET)


def _sheet_in_a_workbook(path):
    """A change to a zip file only fails its checksum, so this one spoils the XML inside."""
    book = path.with_suffix(".xlsx")
    with ZipFile(io.BytesIO(_sheet_xml()[0])) as model, ZipFile(book, "w") as spoilt:
        for name in model.namelist():
            spoilt.writestr(name, path.read_bytes() if name == _SHEET else model.read(name))
    sample.read(book)


def _picture_files():
    return [sample.saved(sample.drawing().convert("RGB"), form) for form in ("PNG", "JPEG", "WEBP")]


TARGETS = {
    "level": Target(".msgpack", _kept("*level"), _level),
    "story": Target(".msgpack", samples.stories, _level),
    "campaign": Target(".msgpack", _kept("*campaign"), _campaign),
    "save": Target(
        ".msgpack", _kept("save", "save-skirmish", "save-mission", "save-career"), _save
    ),
    "career": Target(".msgpack", _both(_kept("*-career"), samples.career_saves), _save),
    "table-save": Target(".msgpack", _both(_kept("*-save"), samples.table_saves), _save),
    "journal": Target(".msgpack", samples.journals, _save),
    "table-replay": Target(".msgpack", samples.table_replays, _replay, 60),
    "replay": Target(".msgpack", _kept("*replay"), _replay, 30),
    "record": Target(".msgpack", _kept("record"), _record, 30),
    "settings": Target(".msgpack", _kept("settings"), _settings),
    "machine": Target(
        ".msgpack",
        _kept("machine"),
        lambda path: sheet_of(load_machine(path)),
    ),
    "party": Target(".msgpack", _kept("party"), _party),
    "draft": Target(".msgpack", _kept("*draft"), _draft),
    "recent": Target(".msgpack", _kept("recent"), _recent),
    "written": Target(".msgpack", _kept("written"), _written),
    "typed-level": Target(".toml", _typed_levels, _level),
    "typed-campaign": Target(
        ".toml", lambda: [tomli_w.dumps(each()).encode() for each in (typed, fork, hunt)], _campaign
    ),
    "pictured-level": Target(".msgpack", _pictured_levels, _pictured_level),
    "pack": Target(".msgpack", lambda: [packed_pack("", _sample_pack())], _pack, 60),
    "pack-manifest": Target(".toml", _typed(_MANIFEST), _in_a_source("pack.toml"), 60),
    "pack-parts": Target(".toml", _typed(_PARTS), _in_a_source("parts.toml"), 60),
    "csv": Target(".csv", _typed(sample.WEAPONS), sample.read),
    "csv-of-units": Target(".csv", _typed(_MACHINES, _CHARACTERS), _in_a_source("ours.csv"), 60),
    "workbook": Target(".xlsx", lambda: [_sheet_xml()[0]], sample.read, 60),
    "workbook-xml": Target(".xml", lambda: [_sheet_xml()[1]], _sheet_in_a_workbook, 60),
    "picture": Target(".png", _picture_files, lambda path: pixels_of(import_picture(path))),
    "script": Target(".toml", _scripts, run_script),
    "area": Target(
        ".txt", _typed("11-2 out; odd in; centre", "１，２のｉｎとｏｕｔ", "奇数"), _area
    ),
    "check": Target(".txt", _typed("4AV3*5+10C2", "８ＡＶ７＊５"), _check),
    "dice": Target(".txt", _typed("x3 S(2D6+3)*2>=1D20 attack", "Ｓ８ＡＶ７＊５"), _dice),
    "chat": Target(".txt", _typed("Ready when you are", "rep3 1D100<=40 目星", "S2D6/2"), _chat),
    "action": Target(".txt", _actions, _action),
    "invite": Target(
        ".txt", _typed(f"<{_INVITE}>", f"boostline://[::1]/owner-{'s' * 26}-public"), _invite
    ),
    "address": Target(".txt", _typed("[::1]:5", "https://play.example/a/b", "１.２"), _address),
    "sweep": Target(".txt", _typed("enemy.sphere=40,50", "party.*.frame=heron、condor"), _sweep),
    "win-rate": Target(".txt", _typed("0.4:0.6", "40%:60%"), lambda path: parse_band(_words(path))),
    "size": Target(".txt", _typed("1280x720"), lambda path: parse_size(_words(path))),
    "bot-name": Target(".txt", _typed("greedy", "bots/gunner.py:Gunner"), _bot_name),
    "certificate": Target(".pem", _certificates, own_certificate, 400),
    "stored-table": Target(".msgpack", messages.stored_tables, messages.take_up, 60),
    "database": Target(".sqlite", messages.databases, messages.take_up_database, 60),
    "greeting": Target(".txt", _typed("boostline-protocol 1 0.1.0"), messages.greet, 60),
    "hello": Target(".msgpack", messages.hellos, messages.admit, 60),
    "request": Target(
        ".msgpack", messages.requests, messages.obey, refused=messages.refused_requests
    ),
    "career-request": Target(".msgpack", messages.career_requests, messages.obey),
    "owner-request": Target(".msgpack", messages.owners_requests, messages.obey_owner, 60),
    "frame": Target(".msgpack", messages.frames, messages.show, refused=messages.refused_frames),
    "career-frame": Target(".msgpack", messages.career_frames, messages.show),
    "owner-frame": Target(".msgpack", messages.owners_frames, messages.list_tables),
}


def survives(target, content, folder):
    """True if it loaded and False if it was refused. Anything else is raised."""
    path = Path(folder) / f"stranger{target.suffix}"
    path.write_bytes(content)
    try:
        target.use(path)
    except BoostlineError as error:
        assert not isinstance(error, game.IllegalAction)
        assert 0 < len(str(error)) < 3000
        return False
    return True
