"""Pictures, sheets and a source folder for the tests of packs."""

import io

import tomli_w
import xlsxwriter
from PIL import Image

from game.content.packs import About, Pack
from game.packs.source import with_file

RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
WEAPONS = """name,class,damage,accuracy,optimal,range,part_rate,weight,price
Long gun,rifle,120,8,5,9,40,150,1200
試作砲,cannon,300,6,8,14,100,400,90000
"""
RIDGE = {
    "ruleset": "cast",
    "name": "Ridge",
    "backdrop_picture": "sky",
    "units": [
        {"id": "a", "side": "player", "cell": 2, "machine": "kite", "portrait": "face.png"},
        {"id": "b", "side": "enemy", "cell": 9, "machine": "rifle-sov"},
    ],
}


def drawing(colour=RED, size=(4, 2)):
    """Its top left pixel is blue, and its bottom right one clear."""
    image = Image.new("RGBA", size, colour)
    image.putpixel((0, 0), BLUE)
    image.putpixel((size[0] - 1, size[1] - 1), CLEAR)
    return image


def saved(image, form="PNG", **options):
    image.save(out := io.BytesIO(), form, **options)
    return out.getvalue()


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    content = tomli_w.dumps(content) if isinstance(content, dict) else content
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def workbook(fill, name="cast-weapons"):
    """`fill` is given the book and its one sheet."""
    with xlsxwriter.Workbook(out := io.BytesIO(), {"in_memory": True}) as book:
        fill(book, book.add_worksheet(name))
    return out.getvalue()


def read(path):
    """The parts in a sheet, and the notes on it."""
    pack, notes = with_file(Pack(About(id="test")), path)
    return [part for _place, part in pack.every_part()], notes


def source(folder, **about):
    """Both games' parts, a machine with a picture, a level and a campaign."""
    pictures = [{"file": "pictures/Kite.png", "scale": 1.5, "facing": "left"}]
    put(folder / "pack.toml", {"id": "frontier", "name": "Frontier", "pictures": pictures, **about})
    put(folder / "pictures/Kite.png", saved(drawing()))
    put(folder / "pictures/sky.jpg", saved(Image.new("RGB", (64, 32), "teal"), "JPEG"))
    put(folder / "cast-weapons.csv", WEAPONS)
    put(
        folder / "sheets/機体.csv",
        "名前,コア,ジェネレーター,ブースター,右手,左背部,画像\n"
        "Kite,Wayfarer,hearth,breeze,Long gun + piercing,試作砲,Kite.png\n",
    )
    put(
        folder / "avandner-weapons.csv",
        "名前,連射数,目標値,ダメージ倍率,消費エネルギー,射程\nDart,3,6,9,2,1\n",
    )
    put(folder / "characters.csv", "name,frame,weapon 1,weapon 2\nWren,heron,Dart,rail-lance\n")
    put(folder / "levels/face.png", saved(drawing(size=(3, 3))))
    put(folder / "levels/ridge.toml", RIDGE)
    missions = [{"level": "ridge"}, {"level": "ridge"}]
    put(folder / "campaigns/tour.toml", {"name": "Tour", "machine": "kite", "missions": missions})
    return folder


def armoury(count):
    """A workbook of rifles. Gun N does 100 + N damage."""

    def fill(_book, sheet):
        sheet.write_row(0, 0, WEAPONS.splitlines()[0].split(","))
        for n in range(1, count + 1):
            sheet.write_row(n, 0, [f"Gun {n}", "rifle", 100 + n, 8, 5, 9, 40, 50, 1200])

    return workbook(fill)
