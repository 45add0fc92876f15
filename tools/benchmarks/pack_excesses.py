"""The packs, sheets and pictures past a limit that `tools.benchmarks.limits` opens."""

import io
import struct
import zipfile
import zlib
from pathlib import Path

from game.content.fields import plain
from game.content.packs import PACK, About, Pack
from game.content.storage import Fields
from game.packs.kinds import every_kind
from game.packs.sheet_writing import workbook
from game.packs.source import with_file
from game.rulesets.cast.validation import BLANK_WEAPON


def load_sheet(path: Path) -> object:
    return with_file(Pack(About(id="sheet")), Path(path))


def xlsx(rows: str, shared: str = "") -> bytes:
    """A workbook of weapons with this XML as its rows, and as its shared texts."""
    kind = next(each for each in every_kind() if each.name == "cast-weapons")
    changed = {
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
        "xl/sharedStrings.xml": f"<sst>{shared}</sst>",
    }
    with (
        zipfile.ZipFile(io.BytesIO(workbook([(kind, [])]))) as model,
        zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as book,
    ):
        for name in model.namelist():
            book.writestr(name, changed.get(name) or model.read(name))
    return out.getvalue()


def png(side: int) -> bytes:
    """A real PNG, all black, of a few kilobytes however many pixels it has."""
    header = struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(bytes((side // 8 + 1) * side)), b"IEND")
    framed = (struct.pack(f">I{len(c)}sI", len(c) - 4, c, zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def webp(side: int, size: int = 30) -> bytes:
    """The headers of a lossless WebP of that many bytes, with nothing behind them."""
    bits = (side - 1) * (1 + 2**14)
    head = struct.pack("<4sI8sIBI", b"RIFF", size - 8, b"WEBPVP8L", size - 20, 0x2F, bits)
    return head.ljust(size, b"\0")


def pictures(count: int, side: int, size: int = 30) -> list[Fields]:
    return [{"id": f"p{n}", "content": webp(side, size)} for n in range(count)]


def pack(weapons: int = 0, **fields: object) -> Fields:
    parts = [plain(BLANK_WEAPON) | {"id": f"w{n}"} for n in range(weapons)]
    return PACK.stamp({"about": {"id": "x"}, "parts": {"cast": {"weapons": parts}}, **fields})
