"""Each kind of input from a stranger: sound samples, and all that is done with one that loads."""

import io
import random
import shutil
from collections.abc import Callable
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
from game.campaign.stored import require_career
from game.client.avandner.party.parts import AvailableParts, last_party, last_party_path
from game.client.keys import COMMANDS, Keymap
from game.content.levels import LEVEL, user_levels
from game.content.offered import on_offer
from game.content.packs import packed_pack
from game.content.picture_files import import_picture, pixels_of
from game.content.settings import load_settings, settings_path
from game.content.storage import write_bytes
from game.engine.data import ASSETS
from game.engine.dice import SeededDice
from game.engine.errors import BoostlineError
from game.packs import library
from game.packs.kinds import kind_of
from game.packs.sheet_writing import workbook
from game.packs.source import build_pack
from game.rulesets import RULESETS
from game.rulesets.avandner.areas import describe_area, parse_area
from game.rulesets.avandner.check import parse_check, roll_check
from game.table import folders
from game.table.dice_commands import parse_command
from game.table.replay_check import ReplayCheck
from game.table.replays import REPLAY
from game.table.saves import SAVE, read_save
from game.table.transcript import transcript
from tests.campaign.branching import fork, hunt
from tests.campaign.sample import typed
from tests.online import samples
from tests.packs import sample
from tools.editor.autosave import recover
from tools.matches.script import run_script

TESTS = Path(__file__).parent.parent
_STOPS = 40
_SHEET = "xl/worksheets/sheet1.xml"


class Target(NamedTuple):
    suffix: str
    samples: Callable[[], list[bytes]]
    use: Callable[[Path], object]
    in_a_test: int = 120
    """How many mutants the quick run tries."""


def _kept(*names):
    return lambda: [(TESTS / "files" / "version-1" / f"{n}.msgpack").read_bytes() for n in names]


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
        _fly(require_career(path, save.career))
    if save.battle:
        _play_on(save.battle.record.battle)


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
    library.install(pack := library.load_pack(path).pack, force=True)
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
    "level": Target(".msgpack", _kept("level", "lane-level"), _level),
    "campaign": Target(".msgpack", _kept("campaign"), _campaign),
    "save": Target(
        ".msgpack", _kept("save", "save-skirmish", "save-mission", "save-career"), _save
    ),
    "replay": Target(".msgpack", _kept("replay", "lane-replay"), _replay, 30),
    "record": Target(".msgpack", _kept("record"), _record, 30),
    "settings": Target(".msgpack", _kept("settings"), _settings),
    "machine": Target(".msgpack", _kept("machine"), lambda path: sheet_of(load_machine(path))),
    "party": Target(".msgpack", _kept("party"), _party),
    "draft": Target(".msgpack", _kept("draft"), lambda path: recover(path).problems()),
    "typed-level": Target(".toml", _typed_levels, _level),
    "typed-campaign": Target(
        ".toml", lambda: [tomli_w.dumps(each()).encode() for each in (typed, fork, hunt)], _campaign
    ),
    "pictured-level": Target(".msgpack", _pictured_levels, _pictured_level),
    "pack": Target(".msgpack", lambda: [packed_pack("", _sample_pack())], _pack, 60),
    "csv": Target(".csv", _typed(sample.WEAPONS), sample.read),
    "workbook": Target(".xlsx", lambda: [_sheet_xml()[0]], sample.read, 60),
    "workbook-xml": Target(".xml", lambda: [_sheet_xml()[1]], _sheet_in_a_workbook, 60),
    "picture": Target(".png", _picture_files, lambda path: pixels_of(import_picture(path))),
    "script": Target(".toml", _scripts, run_script),
    "area": Target(
        ".txt", _typed("11-2 out; odd in; centre", "１，２のｉｎとｏｕｔ", "奇数"), _area
    ),
    "check": Target(".txt", _typed("4AV3*5+10C2", "８ＡＶ７＊５"), _check),
    "dice": Target(".txt", _typed("x3 S(2D6+3)*2>=1D20 attack", "Ｓ８ＡＶ７＊５"), _dice),
    "hello": Target(".msgpack", samples.hellos, samples.admit, 60),
    "request": Target(".msgpack", samples.requests, samples.obey),
    "frame": Target(".msgpack", samples.frames, samples.show),
    "career-request": Target(".msgpack", samples.career_requests, samples.obey_between_missions),
    "career-frame": Target(".msgpack", samples.career_frames, samples.show),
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
