"""One sheet, however it is saved, gives the same parts or an error that says where and why."""

import csv
import datetime
import io
import zipfile

import pytest
from msgspec.structs import replace

import game
from game.content.catalogues import load_catalogue
from game.content.packs import About, Pack
from game.engine.language import set_language
from game.packs import sheet_writing
from game.packs.cells import key_of
from game.packs.kinds import every_kind, kind_of
from game.packs.source import with_file
from game.rulesets.cast.level import Weapon
from tests.packs.sample import put, read, workbook

GUN = Weapon(
    id="long-gun",
    name="Long gun",
    kind="rifle",
    damage=1200,
    accuracy=8,
    optimal=5,
    range=9,
    part_rate=40,
)
HEAD = "name,class,damage,accuracy,optimal,range,part_rate"
ROW = "Long gun,rifle,1200,8,5,9,40"
JAPANESE = "名前,種別,攻撃力,命中率,最適距離,射程,部位命中率,備考\r\n"
JAPANESE += 'Long gun,ライフル,"１，２００",８,5,9,４０％,"強い、""重い""\r\n二行目"\r\n'

SAVES = {
    "plain": f"{HEAD}\n{ROW}",
    "a mark and CR": f"\ufeff{HEAD}\r{ROW}\r",
    "Japanese Excel": JAPANESE.encode("cp932"),
    "Japanese, UTF-8": JAPANESE,
    "Unicode text": f"{HEAD}\r\n{ROW}\r\n".replace(",", "\t").encode("utf-16"),
    "European Excel": (
        f"{HEAD},notes\n".replace(",", ";") + "Long gun;Rifle;1.200;8,0;5;9;40 %;très bien, €\n"
    ).encode("cp1252"),
    "a separator line": f"sep=;\n{HEAD}\n{ROW}".replace(",", ";"),
    "a title and gaps": f"Our weapons, by class,,\n\n,{HEAD}\n,,,\n,{ROW}\n,# more soon\n\n",
    "the header again": f"{HEAD}\n{HEAD}\n{ROW}\n{HEAD}\n",
    "two rows of header": "名前,種別,性能,,,,部位命中率\n,,攻撃力,命中率,最適距離,射程,\n" + ROW,
    "any order, case and width": (
        "Part Rate (%), ＲＡＮＧＥ ,Weapon,TYPE,Damage,命中,optimal,No.,zones,weight\n"
        "40%, +9 , Long gun ,ﾗｲﾌﾙ,1 200,8.00,5,1,0,-"
    ),
}


@pytest.mark.parametrize("name", SAVES)
def test_every_save_of_a_csv_reads_alike(name, tmp_path):
    assert read(put(tmp_path / "cast-weapons.csv", SAVES[name])) == ([GUN], [])


@pytest.mark.parametrize("name", ["cast-weapons", "CAST 武器", "Weapons (2)", "Sheet1"])
def test_a_workbook_tells_100_percent_from_1(name, tmp_path):
    def fill(book, sheet):
        sheet.merge_range("B1:H1", "Our weapons")
        sheet.write_row("B3", HEAD.split(","))
        sheet.merge_range("C4:C6", "ライフル")
        forms = [book.add_format({"num_format": each}) for each in (9, "0.0%", '0"%"')]
        for row, share, form in zip((3, 4, 5), (0.4, 1, 1), forms, strict=True):
            sheet.write(row, 1, "Long gun" + "+" * (row - 3))
            sheet.write_formula(row, 3, "=600*2", None, 1200)
            sheet.write_row(row, 4, ["8", 5, 9])
            sheet.write(row, 7, share, form)
        book.add_worksheet("Solver").write("XFD1048576", 1)

    parts, notes = read(put(tmp_path / "book.xlsx", workbook(fill, name)))
    assert parts[0] == GUN
    assert [(each.kind, each.part_rate) for each in parts[1:]] == [("rifle", 100), ("rifle", 1)]
    assert notes == ["book.xlsx, Solver: its name is no kind of part, so it is not read"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{HEAD}\n\n{ROW}1", "row 3, column G (part_rate): 401 is out of range; use 0 to 100"),
        (f"{HEAD}\n{ROW[:-2]}0.4", "column G (part_rate): '0.4' does not fit; write 40%"),
        (f"{HEAD}\n{ROW.replace(',8,', ',20%,')}", "(accuracy): '20%' is a percentage"),
        (f"{HEAD}\n{ROW.replace('1200', '1.000')}", "'1.000' could be 1 or 1000"),
        (f"{HEAD}\n{ROW.replace('1200', '12O')}", "'12O' does not fit; write a whole number"),
        (f"{HEAD}\n{ROW.replace('1200', '1,200')}", "row 2: it has more cells than the header"),
        (f"{HEAD}\n{ROW.replace('rifle', 'rilfe')}", "(class): 'rilfe' is unknown; did you mean"),
        (f"{HEAD}\n{ROW.replace('rifle', 'ライフリ')}", "did you mean 'ライフル'?"),
        (f"{HEAD}\n{ROW.replace('rifle', '')}", "row 2, column B (class): it is missing"),
        (f"{HEAD}\n{ROW.replace(',5,', ',10,')}", "(optimal): 10 is out of range; use 1 to 9"),
        (f"{HEAD}\n{ROW.replace('rifle', 'shield')}", "row 2: durability: a shield needs this"),
        (f"{HEAD},wieght\n{ROW},5", "row 1, column H: 'wieght' is no field; write 'weight'"),
        (f"{HEAD},減哀率\n{ROW},5", "'減哀率' is no field; write '減衰率'"),
        (f"{HEAD},射程\n{ROW},5", "'射程' means the same as 'range'"),
        (f"{HEAD}\n{ROW}\n{ROW}", "row 3: 'Long gun' is also at cast-weapons.csv, row 2"),
        (f'{HEAD},notes\n{ROW},"open\nOther,{ROW[9:]},', "row 2 has a quotation mark"),
        (f"{HEAD}\n{ROW}\nname,class,range,damage\nB,rifle,3,9", "row 3: this header differs"),
        ("name,damage\nx,1", "it has no column for class"),
        (ROW, "no header was found"),
    ],
)
def test_an_error_gives_its_place_and_mend(text, message, tmp_path):
    with pytest.raises(game.LevelError) as refused:
        read(put(tmp_path / "cast-weapons.csv", text))
    assert message in str(refused.value)


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda s, date: s.write_datetime("C2", datetime.date(2000, 1, 2), date), "a date"),
        (lambda s, _date: s.write_formula("C2", "=1/0", None, "#DIV/0!"), "gives #DIV/0!"),
        (lambda s, _date: s.write_formula("C2", "=1+1", None, ""), "no saved result"),
    ],
)
def test_a_cell_without_a_usable_value_is_not_taken_for_empty(write, message, tmp_path):
    def fill(book, sheet):
        sheet.write_row("A1", ["name", "class", "damage"])
        sheet.write_row("A2", ["x", "rifle"])
        write(sheet, book.add_format({"num_format": 14}))

    with pytest.raises(game.LevelError, match=rf"cast-weapons, row 2, column C .*{message}"):
        read(put(tmp_path / "x.xlsx", workbook(fill)))


def test_what_is_not_read_is_named(tmp_path):
    text = f"{HEAD},Maker,,notes\nRifles\n{ROW},Acme,7,fine"
    assert read(put(tmp_path / "w.csv", text)) == (
        [GUN],
        [
            "w.csv, row 1, column H: 'Maker' is no field, and is not read",
            "w.csv, row 1, column I: it has no header, and is not read",
            "w.csv, row 2: it has nothing but 'Rifles', and is not read",
        ],
    )


@pytest.mark.parametrize(
    "table", ["1:100 2:200 3:1,300", "100/200/1,300", "１００、２００、１３００"]
)
def test_a_machine_guns_table_may_stand_as_its_damage(table, tmp_path):
    csv.writer(text := io.StringIO()).writerows(
        [["名前", "種別", "攻撃力"], ["x", "マシンガン", table]]
    )
    ((gun,), _notes) = read(put(tmp_path / "武器.csv", text.getvalue()))
    assert (gun.damage, gun.damage_table) == (0, (100, 200, 1300))


def test_ids_are_distinct_and_do_not_depend_on_the_order(tmp_path):
    names = ["試作砲", "量産砲", "試作 Mk2", "量産 Mk2", "Gun", "Gun+", "Café"]
    ids = []
    for order in (names, names[::-1]):
        text = "name,class\n" + "".join(f"{name},rifle\n" for name in order)
        ids.append({each.name: each.id for each in read(put(tmp_path / "武器.csv", text))[0]})
    assert ids[0] == ids[1] and len(set(ids[0].values())) == 7
    assert (ids[0]["Gun"], ids[0]["Café"]) == ("gun", "cafe")


@pytest.mark.parametrize("kind", every_kind(), ids=lambda kind: kind.name)
def test_no_header_means_two_columns_and_every_field_has_its_japanese(kind):
    for column in kind.columns.values():
        assert all(kind.headers[key_of(word)] is column for word in column.words), column.field
        assert column.term.about != column.field and all(column.choices.values())


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_whole_catalogue_reads_back_from_a_workbook(language, tmp_path):
    set_language(language)
    sheets = [(k, getattr(load_catalogue(k.game.ruleset), k.section)) for k in every_kind()]
    path = put(tmp_path / "x.xlsx", sheet_writing.workbook(sheets))
    pack, notes = with_file(Pack(About(id="x")), path)
    assert [part for _at, part in pack.every_part()] == [p for _k, each in sheets for p in each]
    assert notes == []


def test_text_that_looks_like_a_formula_is_written_as_text(tmp_path):
    names = ["=1+1", "+cmd|' /C calc'!A0", "-2", "@SUM(A1)", "{=A1}", "https://example.com", "007"]
    parts = [replace(GUN, id=f"gun-{n}", name=x, description=x) for n, x in enumerate(names)]
    content = sheet_writing.workbook([(kind_of(GUN), parts)])
    sheet = zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet and b"hyperlink" not in sheet
    assert read(put(tmp_path / "x.xlsx", content))[0] == parts


@pytest.mark.parametrize(
    ("name", "encoding", "head"),
    [
        ("Seë Tüvî-Meçlötî", "utf-8", "name,class"),
        ("Café", "utf-8", "name,class"),
        *((name, "cp1252", "name;class") for name in ("Café", "Épée légère", "Größe", "Éclair")),
        *((name, "cp932", "名前,種別") for name in ("試作砲", "ﾗｲﾌﾙ", "零", "ソード改", "髙①")),
    ],
)
def test_a_name_survives_its_encoding(name, encoding, head, tmp_path):
    text = f"{head}\r\n{name}{';' if ';' in head else ','}rifle\r\n"
    (part,), notes = read(put(tmp_path / "cast-weapons.csv", text.encode(encoding)))
    assert (part.name, notes) == (name, [])


def test_an_encoding_that_had_to_be_guessed_is_named(tmp_path):
    path = put(tmp_path / "cast-weapons.csv", "name,class\n零,rifle".encode("cp932"))
    assert "if names look wrong, save it as CSV UTF-8" in read(path)[1][0]


def test_totals_and_units_are_no_parts(tmp_path):
    parts, notes = read(
        put(tmp_path / "w.csv", f"{HEAD}\n,,pts,,cells,,%\n{ROW}\n合計,,1200,8,5,9,40")
    )
    assert parts == [GUN]
    assert [note[:12] for note in notes] == ["w.csv, row 2", "w.csv, row 4"]


def test_a_picture_that_the_pack_lacks_is_named_and_a_shipped_portrait_is_taken(tmp_path):
    sheet = "name,frame,weapon 1,portrait\nWren,heron,rail-lance,{}\n"
    [wren], _notes = read(put(tmp_path / "characters.csv", sheet.format("operator")))
    assert wren.portrait == "operator"
    with pytest.raises(game.LevelError, match=r"row 2, column D .*'wern' is unknown"):
        read(put(tmp_path / "characters.csv", sheet.format("wern.png")))
