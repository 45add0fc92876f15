"""`python -m tools.benchmarks.limits` times the refusal of files that are past a limit (Linux).

Each is as costly as the other limits allow, and is opened by a new process, start-up included.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgpack
import typer

import game
from game.campaign.files import CAMPAIGN, MOST_TOML_BYTES, campaign_body, load_campaign
from game.campaign.machine_files import MACHINE, load_machine
from game.campaign.records.store import RECORD, replay_in
from game.content.levels import LEVEL, level_body
from game.content.packs import PACK
from game.content.picture_files import import_picture
from game.content.settings import SETTINGS
from game.content.size_limits import MOST_PACKED_VALUES, MOST_TYPED_VALUES
from game.content.storage import MEGABYTE, Fields
from game.packs.library import load_pack
from game.packs.workbook_survey import MOST_TAGS
from game.table.replays import REPLAY
from game.table.snapshots import MOST_CHOICES, MOST_EVENTS
from tools.benchmarks import loaders
from tools.benchmarks import pack_excesses as packs
from tools.benchmarks import table_excesses as tables
from tools.editor.autosave import DRAFT, recover
from tools.editor.documents import RECENT

LOADERS: dict[str, Callable[[Path], object]] = {
    "level": game.load_level,
    "campaign": load_campaign,
    "save": loaders.load_save,
    "replay": game.load_replay,
    "pack": load_pack,
    "sheet": packs.load_sheet,
    "picture": import_picture,
    "record": replay_in,
    "machine": load_machine,
    "draft": recover,
    "settings": loaders.load_settings,
    "party": loaders.load_party,
    "recent": loaders.load_recent,
    "pack.toml": loaders.load_source,
    "parts.toml": loaders.load_source,
    "hello": loaders.load_hello,
    "request": loaders.load_request,
    "frame": loaders.load_frame,
}
_OPEN = """
import resource, sys, game
from pathlib import Path
from pkgutil import resolve_name
try:
    resolve_name(sys.argv[1])(Path(sys.argv[2]))
except game.BoostlineError:
    status = dict(line.split(":", 1) for line in open("/proc/self/status", encoding="ascii"))
    print(sum(resource.getrusage(resource.RUSAGE_SELF)[:2]), status["VmHWM"].split()[0])
"""


class Excess(NamedTuple):
    """A file that is past one limit."""

    file: str
    """Its place in a user's folder. Its name, or else its stem, is a key of `LOADERS`."""
    content: Callable[[], bytes | str | Fields]
    named: str
    """What the refusal must say."""

    @property
    def loader(self) -> Callable[[Path], object]:
        return LOADERS.get(Path(self.file).name) or LOADERS[Path(self.file).stem]


def _duel(**fields: object) -> Fields:
    return LEVEL.stamp(level_body(game.load_level("duel"))) | fields


def _crowd(count: int, **last: object) -> Fields:
    units = _duel()["units"]
    crowd = [units[n % 2] | {"id": f"unit-{n}"} for n in range(count)]
    return _duel(units=[*crowd[:-1], crowd[-1] | last])


def _fortress(effects: int = 1, **fields: object) -> Fields:
    level = LEVEL.stamp(level_body(game.load_level("fortress")))
    doctrine = level["enemy"]["loops"][0]["doctrines"][0]
    doctrine["effects"] = [doctrine["effects"][0] | fields] * effects
    return level


def _campaign(missions: int, units: int, **last: object) -> Fields:
    body = CAMPAIGN.stamp(campaign_body(load_campaign("contracts")))
    mission = {"level": LEVEL.unstamp("", _crowd(units))}
    return body | {"missions": [mission] * (missions - 1) + [mission | last]}


def _stored(write: Callable[[Any, Path], None], what: object) -> Fields:
    with tempfile.TemporaryDirectory() as folder:
        write(what, path := Path(folder) / "stored")
        stored: Fields = msgpack.unpackb(path.read_bytes())
    return stored


def _replay(**fields: object) -> Fields:
    return _stored(game.save_replay, game.record_battle(game.load_level("fortress"), 1)) | fields


def _save(**enemy: object) -> Fields:
    save = _stored(game.save_battle, game.start_battle(game.load_level("fortress"), 1))
    save["state"]["enemy"] |= enemy
    return save


def _boss(**fields: object) -> Fields:
    level = _fortress()
    return level | {"enemy": level["enemy"] | fields}


def _draft(**fields: object) -> Fields:
    body = LEVEL.unstamp("", _duel())
    return DRAFT.stamp({"path": "", "stem": "", "level": body, **fields})


def _typed_parts(count: int) -> str:
    return "".join(f'[[cast.weapons]]\nid = "w{n}"\nbase = "carbine"\n' for n in range(count))


def _choices(count: int, last: str = "") -> list[Fields]:
    return [{"action": "", "events": []}] * (count - 1) + [{"action": last, "events": []}]


_TYPED = 'name = "x"\nmachine = "trooper"\n'
_NAMED_UNITS = ",".join(['{id="a",side="enemy",cell=1,machine="breacher"}'] * 80)
_EVENT = {"event": "held", "who": "aurora"}
_FULL_ROWS = ("<row>" + '<c t="s"><v>0</v></c>' * 99 + "</row>") * (MOST_TAGS // 400 - 5)
_UNREAD = "could not read what was sent"
_VALUES, _DEPTH = "limit of [0-9,]+ values", "limit of 24 levels"

EXCESSES = {
    "size": Excess("replay.msgpack", lambda: bytes(REPLAY.most_bytes + 1), "limit of 24 MB"),
    "size, typed": Excess("level.toml", lambda: "#" * MEGABYTE + "\n", "limit of 1 MB"),
    "nesting": Excess("save.msgpack", lambda: b"\x91" * 15 * MEGABYTE, _DEPTH),
    "nesting, by brackets": Excess("level.toml", lambda: "a = " + "[" * 99_000, _DEPTH),
    "nesting, by one key": Excess("level.toml", lambda: "a" + ".a" * 99_000 + "=1", _DEPTH),
    "nesting, by quoted keys": Excess("level.toml", lambda: "[a" + ' . "."' * 900 + "]", _DEPTH),
    "empty tables": Excess("save.msgpack", lambda: {"a": [[{}] * 1000] * 15_000}, _VALUES),
    "empty tables, and a long seed": Excess(
        "replay.msgpack",
        lambda: _replay(opening=[{}] * (MOST_PACKED_VALUES - 2000), seed="1" * 14 * MEGABYTE),
        "seed: .* use 1 to 4000",
    ),
    "empty tables, typed": Excess("level.toml", lambda: "a = [" + "{}," * 300_000, _VALUES),
    "typed keys, and a long name": Excess(
        "campaign.toml",
        lambda: (
            f'name = "{"x" * (MOST_TOML_BYTES // 2)}"\n'
            + "".join(f"a{n}{'.a' * 22}=1\n" for n in range(MOST_TYPED_VALUES // 24))
        ),
        "name: .* use 0 to 2000",
    ),
    "catalogue names": Excess(
        "campaign.toml",
        lambda: _TYPED + f'[[missions]]\nlevel = {{name="x",units=[{_NAMED_UNITS}]}}\n' * 40,
        _VALUES,
    ),
    "width": Excess("level.msgpack", lambda: _duel(width=10**9), "width: .* use 2 to 400"),
    "ground": Excess("level.msgpack", lambda: _duel(ground=[0] * 990_000), "ground: .* 0 to 400"),
    "units": Excess("level.msgpack", lambda: _crowd(380), "units: .* use 2 to 80"),
    "turns": Excess("level.msgpack", lambda: _duel(rules={"turn_limit": 201}), "use 1 to 200"),
    "rounds": Excess(
        "level.msgpack", lambda: _fortress() | {"rules": {"round_limit": 201}}, "to 200"
    ),
    "dice": Excess("level.msgpack", lambda: _fortress(shots=2**62), "shots: .* use 1 to 50"),
    "effects": Excess("level.msgpack", lambda: _fortress(10_000), "effects: .* use 0 to 8"),
    "area": Excess("level.msgpack", lambda: _fortress(area="1-12;" * 200_000), "area: .* 1 to 200"),
    "text": Excess("level.msgpack", lambda: _crowd(80, name="長" * 250_000), "use 0 to 2000"),
    "missions": Excess("campaign.msgpack", lambda: _campaign(41, 8), "missions: .* use 1 to 40"),
    "text, in the last mission": Excess(
        "campaign.msgpack", lambda: _campaign(40, 8, success="x" * 2001), "success: .* 0 to 2000"
    ),
    "choices": Excess(
        "replay.msgpack", lambda: _replay(choices=_choices(190_000)), "choices: .* 0 to 50000"
    ),
    "text, in the last choice": Excess(
        "replay.msgpack", lambda: _replay(choices=_choices(MOST_CHOICES, "x" * 1001)), "0 to 1000"
    ),
    "events": Excess(
        "replay.msgpack", lambda: _replay(opening=[_EVENT] * (MOST_EVENTS + 1)), "100,000 events"
    ),
    "a list in the state": Excess("save.msgpack", lambda: _save(met=["x"] * 990_000), _VALUES),
    "a stored picture's side": Excess(
        "level.msgpack", lambda: _duel(pictures=packs.pictures(1, 16_000)), "2,048 a side"
    ),
    "a level's pixels": Excess(
        "level.msgpack", lambda: _duel(pictures=packs.pictures(100, 2048)), "32,000,000 pixels"
    ),
    "a level's picture bytes": Excess(
        "level.msgpack", lambda: _duel(pictures=packs.pictures(9, 8, 1_000_000)), "limit of 8 MB"
    ),
    "a picture file's pixels": Excess("picture.png", lambda: packs.png(8008), "64,000,000 pixels"),
    "a picture file, far larger": Excess(
        "picture.png", lambda: packs.png(16_000), "64,000,000 pixels"
    ),
    "a WebP file's pixels": Excess("picture.webp", lambda: packs.webp(16_000), "64,000,000 pixels"),
    "a picture file's size": Excess("picture.png", lambda: bytes(33 * MEGABYTE), "limit of 32 MB"),
    "a pack's size": Excess("pack.msgpack", lambda: bytes(PACK.most_bytes + 1), "limit of 48 MB"),
    "a pack's parts": Excess("pack.msgpack", lambda: packs.pack(20_000), _VALUES),
    "a full pack's last picture": Excess(
        "pack.msgpack",
        lambda: packs.pack(
            5500,
            pictures=[
                *packs.pictures(46, 8, MEGABYTE),
                {"id": "last", "content": packs.webp(16_000)},
            ],
        ),
        "2,048 a side",
    ),
    "a pack's unpacked levels": Excess(
        "pack.msgpack",
        lambda: packs.pack(
            pictures=packs.pictures(1, 8, MEGABYTE),
            levels={f"l{n}": {"pictures": ["p0"] * 8} for n in range(100)},
        ),
        "limit of 128 MB",
    ),
    "CSV rows": Excess("sheet.csv", lambda: "\n" * 2_000_000 + "x", "5,000 rows"),
    "CSV columns": Excess("sheet.csv", lambda: "a," * 1_000_000, "100 columns"),
    "a zip bomb": Excess("sheet.xlsx", lambda: packs.xlsx(" " * 64 * MEGABYTE), "limit of 16 MB"),
    "a workbook's tags": Excess("sheet.xlsx", lambda: packs.xlsx("<row/>" * MOST_TAGS), "tags"),
    "a far cell, after many": Excess(
        "sheet.xlsx",
        lambda: packs.xlsx(_FULL_ROWS + '<row><c r="XFD1048576"><v>1</v></c></row>'),
        "5,000 rows",
    ),
    "one text in every cell": Excess(
        "sheet.xlsx",
        lambda: packs.xlsx(_FULL_ROWS, f"<si><t>{'x' * MEGABYTE}</t></si>"),
        "limit of 16 MB",
    ),
    "a pack's listed pictures": Excess(
        "pack.toml", lambda: "pictures = [" + '{file="a.png"},' * 30_000 + "]", "0 to 400"
    ),
    "a pack's typed parts": Excess("parts.toml", lambda: _typed_parts(6000), _VALUES),
    "a pack's last typed part": Excess(
        "parts.toml", lambda: _typed_parts(5000) + "damage = 10000000", "damage: .* use"
    ),
    "triggers": Excess("level.msgpack", lambda: _duel(triggers=tables.triggers(65)), "0 to 64"),
    "effects, in the last trigger": Excess(
        "level.msgpack",
        lambda: _duel(triggers=tables.triggers(64, effects=[{"effect": "win"}] * 17)),
        "effects: .* to 16",
    ),
    "escorts": Excess("level.msgpack", lambda: _boss(escorts=[{}] * 990_000), "escorts: .* 0 to 6"),
    "routes, in the last mission": Excess(
        "campaign.msgpack", lambda: _campaign(40, 8, routes=[{}] * 13), "routes: .* 0 to 12"
    ),
    "missions flown": Excess("save.msgpack", lambda: tables.career("contracts", 1000), "0 to 999"),
    "a CAST career's last flag": Excess(
        "save.msgpack", lambda: tables.longest_career("contracts", flags=["x"]), "the flag 'x'"
    ),
    "an Avandner career's last flag": Excess(
        "save.msgpack", lambda: tables.longest_career("ferries", flags=["x"]), "the flag 'x'"
    ),
    "lines of talk": Excess("save.msgpack", lambda: tables.talk(9000), "talk: .* 0 to 1000"),
    "text, in the last line": Excess(
        "save.msgpack", lambda: tables.talk(1000, "x" * 1001), "text: .* 0 to 1000"
    ),
    "units that a GM adds": Excess("save.msgpack", tables.additions, "no room"),
    "a journal's last stop": Excess("save.msgpack", tables.full_journal, "name: .* 0 to 60"),
    "a record's replay": Excess(
        "record.msgpack",
        lambda: RECORD.stamp({"replay": msgpack.packb(_replay(choices=_choices(190_000)))}),
        "choices: .* 0 to 50000",
    ),
    "a machine's pictures": Excess(
        "machine.msgpack", lambda: MACHINE.stamp({"pictures": [{}] * 990_000}), "0 to 100"
    ),
    "a draft's references": Excess(
        "draft.msgpack",
        lambda: _draft(targets=[{"reference": [], "target": []}] * 190_000),
        _VALUES,
    ),
    "a draft's typed text": Excess(
        "draft.msgpack", lambda: _draft(typed=f'a = "{"x" * 15 * MEGABYTE}"'), "typed: .* use 0 to"
    ),
    "escapes, typed": Excess("campaign.toml", lambda: 'a = "' + "\\n" * 999_000 + '"', _VALUES),
    "settings' keys, and a long name": Excess(
        "settings/settings.msgpack",
        lambda: SETTINGS.stamp({"keys": {f"{n:x}": "" for n in range(150_000)}, "name": "x" * 201}),
        "length <= 200",
    ),
    "a party": Excess(
        "settings/party.msgpack",
        lambda: {"format": "boostline-party", "version": 1, "party": [{}] * 990_000},
        "party: .* 1 to 4",
    ),
    "recent files": Excess(
        "editor/recent.msgpack", lambda: RECENT.stamp({"files": [""] * 990_000}), _VALUES
    ),
    "a hello's pictures": Excess(
        "hello.msgpack", lambda: {"table": "", "secret": "", "pictures": [b""] * 30_000}, _UNREAD
    ),
    "a player's stages": Excess("request.msgpack", lambda: tables.play(60_000), _UNREAD),
    "a GM's stages": Excess("request.msgpack", lambda: tables.play(33 * MEGABYTE), _UNREAD),
    "a frame's values": Excess("frame.msgpack", lambda: {"a": [[{}] * 1000] * 33_000}, _VALUES),
    "a sent level's units": Excess("frame.msgpack", lambda: tables.frame(_crowd(380)), "2 to 80"),
    "a sent log": Excess(
        "frame.msgpack",
        lambda: tables.frame(_duel(), tables.position(_choices(190_000))),
        "50,000 choices",
    ),
}


def written(excess: Excess, folder: Path) -> Path:
    """Writes the file into a user's `folder`, and returns its path."""
    content = excess.content()
    if isinstance(content, dict):
        content = msgpack.packb(content)
    (path := folder / excess.file).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def main(only: Annotated[str, typer.Argument(help="Text in the names to try.")] = "") -> None:
    print(f"{'':32} {'file MB':>8} {'CPU s':>6} {'peak MB':>8}")
    for name in (each for each in EXCESSES if only in each):
        with tempfile.TemporaryDirectory() as folder:
            path, load = written(EXCESSES[name], Path(folder)), EXCESSES[name].loader
            command = [sys.executable, "-c", _OPEN, f"{load.__module__}:{load.__name__}", str(path)]
            output = subprocess.check_output(command, env=os.environ | {"BOOSTLINE_HOME": folder})
            size = path.stat().st_size / MEGABYTE
        if not output:
            raise SystemExit(f"{name}: it was not refused")
        seconds, peak = map(float, output.split())
        print(f"{name:32} {size:8.2f} {seconds:6.2f} {peak / 1024:8.0f}", flush=True)


if __name__ == "__main__":
    typer.run(main)
