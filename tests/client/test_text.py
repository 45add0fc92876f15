import unicodedata
from functools import cache

import pygame
import pytest
from fontTools.ttLib import TTFont

from game.client.ui import line_breaks, text
from tests.client.inspection import missing_glyphs
from tests.shipped_text import shipped_text
from tools import fonts

FACE = text.Font(16)
JAPANESE = "ガレージでパーツを組み替えてから、「峠の向こう」の依頼にもう一度挑戦してください。"
SIMPLIFIED = "敌军已经越过山岭，请驾驶员们马上检查弹药（包括导弹），然后到“东边的桥”集合。别啰嗦！"
TRADITIONAL = "敵軍已經越過山嶺，請你們馬上檢查彈藥（包括飛彈），然後到「東邊的橋」集合。這裡夠嗎？"
KOREAN = "적군이 산을 넘었습니다. 조종사는 탄약을 확인하고 동쪽 다리에 모이세요. 똠얌꿍은 나중에!"
OTHERS = "Người lái, Łódź, București, 5 µs, ₹3 ₩4, Waſſer, 𠮷田 髙﨑 ①▲●×→"
ALPHABETS = "Крепость, Їжак і ґава, Ђорђе, Ελληνικό φρούριο"


@pytest.fixture(autouse=True)
def _fonts():
    pygame.font.init()


@cache
def characters_of(path):
    return {chr(code) for code in TTFont(path).getBestCmap()}


def pixels(words):
    return pygame.image.tobytes(text.render(words, FACE, (255, 255, 255)), "RGBA")


def decomposed(words):
    return unicodedata.normalize("NFD", words)


@pytest.mark.parametrize("words", [JAPANESE, SIMPLIFIED, TRADITIONAL, KOREAN, OTHERS, ALPHABETS])
def test_everyday_text_is_drawn(words):
    assert missing_glyphs(words) == []


def test_every_shipped_text_is_drawn():
    letters = {letter for each in shipped_text() for letter in each.english + each.japanese}
    assert missing_glyphs("".join(sorted(letters))) == []


@pytest.mark.parametrize(
    ("codec", "first", "last", "count"),
    [
        ("euc_jp", 0xB0, 0xF4, 6355),
        ("gb2312", 0xB0, 0xF7, 6763),
        ("euc_kr", 0xB0, 0xC8, 2350),
        ("euc_kr", 0xCA, 0xFD, 4888),
        ("big5", 0xA4, 0xC5, 34 * 157),
    ],
)
def test_the_font_has_the_national_sets(codec, first, last, count):
    pairs = [bytes([high, low]) for high in range(first, last + 1) for low in range(0x40, 0xFF)]
    letters = {each.decode(codec, "ignore") for each in pairs}
    letters = {each for each in letters if not each.isascii()}
    assert len(letters) == count
    assert letters <= characters_of(text.CJK_FONT)


def test_the_font_has_every_hangul_syllable_and_the_kanji_of_names():
    assert set(map(chr, range(0xAC00, 0xD7A4))) <= characters_of(text.CJK_FONT)
    assert set(fonts.OTHER_KANJI) <= characters_of(text.CJK_FONT)


@pytest.mark.parametrize("path", [text.CJK_FONT, text.ALPHABETS_FONT], ids=lambda path: path.stem)
def test_a_cut_font_has_a_name_of_its_own_and_keeps_its_licence(path):
    names = TTFont(path)["name"]
    assert not any("Noto" in names.getDebugName(number) for number in (1, 3, 4, 6))
    licence = path.with_name(path.stem.replace("Regular", "OFL.txt")).read_text(encoding="utf-8")
    assert names.getDebugName(0) in licence and "SIL OPEN FONT LICENSE" in licence


@pytest.mark.parametrize("bold", [False, True])
def test_a_character_goes_to_a_font_that_has_it(bold):
    face = text.Font(16, bold)
    paths = {"a": text.LATIN_FONTS[bold], "я": text.ALPHABETS_FONT, "山": text.CJK_FONT}
    held = {text.runs(letter, face)[0][1]: characters_of(path) for letter, path in paths.items()}
    thai = set(map(chr, range(0xE00, 0xE80)))
    for letter in set().union(*held.values()) - thai:
        if " " <= letter < "\u2300":
            for run, font in text.runs(letter, face):
                assert set(run) <= held[font], hex(ord(letter))


def test_a_vietnamese_word_keeps_to_one_font():
    assert len(text.runs("Người điều khiển", FACE)) == 1


@pytest.mark.parametrize("words", ["パイロット が", "조종사 똠", "Người é Й"])
def test_decomposed_text_is_drawn_as_composed_text_is(words):
    assert decomposed(words) != words
    assert pixels(decomposed(words)) == pixels(words)


def test_dice_are_drawn_with_a_small_d_and_other_words_as_they_are():
    assert pixels("(1D10 = 4) S2D6+3 1D100で") == pixels("(1d10 = 4) S2d6+3 1d100で")
    assert all(pixels(each) != pixels(each.replace("D", "d")) for each in ("A1D10", "1D10F", "3D"))


def test_a_variant_kanji_keeps_its_form():
    assert pixels("\ufa19") != pixels("\u795e")


@pytest.mark.parametrize("words", [JAPANESE, SIMPLIFIED, TRADITIONAL, KOREAN, "가나다라" * 9])
@pytest.mark.parametrize("room", range(90, 260, 17))
def test_lines_fit_and_keep_punctuation_with_its_word(words, room):
    lines = text.wrap(words, FACE, room)
    assert "".join(lines).replace(" ", "") == words.replace(" ", "")
    assert all(text.width(line, FACE) <= room for line in lines)
    assert not any(line[0] in "，。、）」”！？.!" or line[-1] in "（「“" for line in lines)
    assert text.wrap(decomposed(words), FACE, room) == tuple(map(decomposed, lines))


@pytest.mark.parametrize("words", [SIMPLIFIED, TRADITIONAL])
def test_chinese_fills_its_lines(words):
    room = 10 * text.width("山", FACE)
    assert all(len(line) >= 8 for line in text.wrap(words, FACE, room)[:-1])


def test_korean_breaks_between_words():
    lines = text.wrap(KOREAN, FACE, 130)
    assert len(lines) > 3 and " ".join(lines) == KOREAN


def test_a_japanese_label_without_kana_keeps_its_words_whole():
    assert line_breaks.phrases("最適距離 部位命中率") == ["最適距離 ", "部位命中率"]


@pytest.mark.parametrize(
    "words", ["。" * 60, "（" * 60, "W" * 60, "这a(b)（c" * 9, "x\u3000这" * 30]
)
def test_what_cannot_break_well_still_fits_and_loses_nothing(words):
    lines = text.wrap(words, FACE, 70)
    assert "".join("".join(lines).split()) == "".join(words.split())
    assert all(text.width(line, FACE) <= 70 for line in lines)


def test_an_ellipsis_never_cuts_a_syllable():
    for room in range(30, 90, 7):
        assert text.elide(decomposed(KOREAN), FACE, room) == text.elide(KOREAN, FACE, room)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (text.LATIN_FONTS[False], "does not hold NotoSansCJKjp-Regular"),
        (text.CJK_FONT.with_name("ChakraPetch-OFL.txt"), "Not a TrueType or OpenType font"),
        (text.CJK_FONT.with_name("absent.ttc"), "absent.ttc"),
    ],
)
def test_the_cutter_refuses_another_source(source, cause, capsys):
    with pytest.raises(SystemExit):
        fonts.main([str(source)])
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("number", ["5.2", "1,8", "1.0", "7.4"])
def test_a_point_or_a_comma_stands_clear_of_its_digits(number, bold):
    for size in range(9, 20):
        line = text.render(number, text.Font(size, bold), (255, 255, 255))
        columns = (line.subsurface(x, 0, 1, line.height) for x in range(line.width))
        inked = "".join("#" if each.get_bounding_rect(40).height else " " for each in columns)
        assert len(inked.split()) == 3, size
