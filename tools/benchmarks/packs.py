"""`python -m tools.benchmarks.packs` times a usual pack and one ten times as large.

It also times autosaving a battle with no pictures, and with as many bytes of them as a level holds.
"""

import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

import game
from game.campaign.catalogue import cast_catalogue
from game.content import pictures
from game.content.offered import on_offer
from game.content.picture_files import import_picture
from game.engine.schema import Level
from game.packs import library
from game.packs.kinds import kind_of
from game.packs.sheet_writing import workbook
from game.packs.source import build_pack
from game.rulesets import cast
from game.table.autosaves import Slot
from game.table.journal import Journal
from game.table.saves import Save, SavedBattle
from game.table.table import Table


def _seconds(work: Callable[..., object], *arguments: object) -> float:
    """The CPU time of this thread, which in the game would be the one that draws."""
    start = time.thread_time()
    work(*arguments)
    return time.thread_time() - start


def _noise(side: int, seed: int) -> Image.Image:
    return Image.frombytes("RGB", (side, side), random.Random(seed).randbytes(3 * side**2))


def _source(folder: Path, parts: int, drawings: int) -> Path:
    (folder / "pictures").mkdir(parents=True)
    (folder / "pack.toml").write_text('id = "timed"\nname = "Timed"\n', encoding="utf-8")
    models = cast_catalogue().weapons
    weapons = [replace(models[n % len(models)], id=f"w{n}", name=f"Gun {n}") for n in range(parts)]
    (folder / "parts.xlsx").write_bytes(workbook([(kind_of(weapons[0]), weapons)]))
    for n in range(drawings):
        _noise(8, n).resize((256, 256)).save(folder / "pictures" / f"{n}.png")
    return folder


def _time_pack(folder: Path) -> list[float]:
    """Building, installing, the first look at what is on offer, and one search."""
    times = [_seconds(build_pack, folder), _seconds(library.install, build_pack(folder).pack)]
    times.append(_seconds(on_offer, cast.RULESET))
    offered = on_offer(cast.RULESET)
    return [*times, _seconds(offered.matching, offered.catalogue.weapons, "gun 19")]


def _time_autosave(level: Level) -> list[float]:
    """The medians of writing it whole, and of appending a stop."""
    record, slot = game.record_battle(level, 1), Slot("battle")
    save, whole, stops = Save("", SavedBattle(record, {}, {})), [], []
    journal = Journal(Table(record, []))
    for _n in range(15):
        whole.append(_seconds(slot.write, save, True))
        slot.wait()
        for _m in range(5):
            stops.append(_seconds(lambda: slot.append(journal.next_stop() or b"")))
            slot.wait()
    slot.close()
    return [statistics.median(whole), statistics.median(stops)]


def _show(name: str, times: list[float]) -> None:
    print(f"{name:28}" + "".join(f"{each * 1000:10.2f}" for each in times))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["BOOSTLINE_HOME"] = str(folder / "home")
        _time_pack(_source(folder / "warming", 5, 1))
        print(f"{'ms':28}{'build':>10}{'install':>10}{'offer':>10}{'search':>10}")
        for parts, drawings in ((200, 10), (2000, 100)):
            source = _source(folder / str(parts), parts, drawings)
            _show(f"{parts} parts, {drawings} pictures", _time_pack(source))
        _noise(500, 1).save(folder / "noise.png")
        picture, level = import_picture(folder / "noise.png"), game.load_level("squad")
        print(f"{'ms':28}{'whole':>10}{'a stop':>10}")
        for count in (0, 1, pictures.MOST_BYTES_IN_ALL // len(picture.content)):
            held = tuple(replace(picture, id=f"p{n}") for n in range(count))
            words = f"autosave, {count * len(picture.content) / 2**20:.1f} MB of pictures"
            _show(words, _time_autosave(replace(level, pictures=held)))


if __name__ == "__main__":
    main()
