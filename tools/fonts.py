"""`python -m tools.fonts SOURCE` cuts a Noto font down to the one that the game ships.

SOURCE is Noto Sans CJK (NotoSansCJK-Regular.ttc) or Noto Sans (NotoSans-Regular.ttf). The same
source gives the same bytes. It needs fontTools, a development dependency.
"""

import argparse
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from fontTools import subset  # type: ignore[import-untyped]
from fontTools.ttLib import TTCollection, TTFont, TTLibError  # type: ignore[import-untyped]

from game.client.ui.text import ALPHABETS, ALPHABETS_FONT, CJK_FONT

# The codecs of JIS X 0208, 0212 and 0213; GB 2312 and GBK; Big5; KS X 1001 and all modern Hangul.
CODECS = ("cp932", "euc_jp", "euc_jis_2004", "gbk", "cp950", "cp949")
# The kanji of Noto Sans JP that those sets leave out. Many are used in names, such as 𠮷.
OTHER_KANJI = (
    "㐅㐧㒈㔾㗞㘔㢡㢭㦤㦸㩜㪅㫄㫋㫳㬵㯳㴱㵎㷌㹀㺊㻚㾱㿜䄃䊓䐌䕺䖾䘐䚮䜟䟦䠞䬸䭾䰸䳡龴龼龽龾龿"
    "鿀鿁鿂鿄鿆鿌𠂊𠂰𠃵𠅘𠔿𠖱𠘑𠛬𠟈𠤎𠦄𠩤𠮷𠵘𡨚𢘉𢹂𢿫𣏌𣏾𣟱𣲾𤁋𤋮𤏐𤣩𤸄𤿲𥙿𥡴𥧌𥫗𦈢𦉪𦦙𦲞𧢲𧦴"
    "𧰼𧵳𧺯𨓜𨳝𨸏𨸗𨻶𩠐𩵋𩿗𪊲𪧦𫝆𫝑𫝓𫝚𫝜𫝥𫝶𫝷𫝼𫞂𫞉𫞋𫞎𫞔𫞬𫞯𫞽𫟉𫟏𫟒𫟘𫟰𫠍𫠗𫠚𭕄𮉸𮕩𮛪𰻞𱁬"
)
# The features that join and space letters. Vertical forms and other regions' forms are left out.
FEATURES = ("ccmp", "liga", "kern", "mark")


def in_cjk_cut(letter: str) -> bool:
    """Keeps every character but the ideographs that are in none of the standard sets."""
    return (
        not unicodedata.name(letter, "CJK UNIFIED").startswith("CJK UNIFIED")
        or letter in OTHER_KANJI
        or any(letter.encode(codec, "ignore") for codec in CODECS)
    )


def in_alphabets_cut(letter: str) -> bool:
    return re.match(f"[{ALPHABETS}]", letter) is not None


class Cut(NamedTuple):
    family: str
    path: Path
    keeps: Callable[[str], bool]


# Keyed by the source's PostScript name. Of the regions in Noto Sans CJK, Japan's forms are taken.
CUTS = {
    "NotoSansCJKjp-Regular": Cut("Boostline CJK", CJK_FONT, in_cjk_cut),
    "NotoSans-Regular": Cut("Boostline Alphabets", ALPHABETS_FONT, in_alphabets_cut),
}


def open_source(source: Path) -> tuple[TTFont, Cut]:
    """Finds the font in `source` that there is a cut of."""
    fonts = TTCollection(source).fonts if source.suffix.lower() == ".ttc" else [TTFont(source)]
    for font in fonts:
        if cut := CUTS.get(font["name"].getDebugName(6)):
            font.recalcTimestamp = False
            return font, cut
    raise TTLibError(f"it does not hold {' or '.join(CUTS)}")


def remove_the_rest(font: TTFont, cut: Cut) -> None:
    """Keeps the cut's characters with their variants and hints, and the licence notice."""
    options = subset.Options(layout_features=FEATURES, notdef_outline=True, name_IDs=["*"])
    options.drop_tables += ["BASE", "VORG", "vhea", "vmtx"]
    codes = [code for code in font.getBestCmap() if cut.keeps(chr(code))]
    selectors = [code for each in font["cmap"].tables if each.format == 14 for code in each.uvsDict]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=codes + selectors)
    subsetter.subset(font)


def rename(font: TTFont, cut: Cut) -> None:
    """Gives the font a name of its own, so that it cannot pass for the original."""
    old, new = font["name"].getDebugName(6), cut.path.stem
    for number, name in {1: cut.family, 3: new, 4: cut.family, 6: new}.items():
        font["name"].removeNames(nameID=number)
        font["name"].setName(name, number, 3, 1, 0x409)
    if "CFF " in font:
        outlines = font["CFF "].cff
        outlines.fontNames = [new]
        outlines[0].FamilyName = outlines[0].FullName = cut.family
        for each in outlines[0].FDArray:
            each.FontName = each.FontName.replace(old, new)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m tools.fonts", description="Cut a shipped font.")
    parser.add_argument("source", type=Path, help="NotoSansCJK-Regular.ttc or NotoSans-Regular.ttf")
    source: Path = parser.parse_args(arguments).source
    try:
        font, cut = open_source(source)
        remove_the_rest(font, cut)
        rename(font, cut)
        font.save(cut.path)
    except TTLibError as error:
        parser.error(f"{source}: {error}")
    except OSError as error:
        parser.error(str(error))
    print(f"Wrote {len(font.getBestCmap()):,} characters to {cut.path}")


if __name__ == "__main__":
    main()
