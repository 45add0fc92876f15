import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.errors import NotationError
from game.engine.language import LANGUAGES, set_language
from game.rulesets.avandner.areas import describe_area, parse_area
from game.rulesets.avandner.board import board_of
from tests.avandner.drill import Drill, character, drill

SECTORS = (6, 8, 10, 12)


def cells(numbers, rings=("in", "out")):
    return {f"{number} {ring}" for number in numbers for ring in rings}


@pytest.mark.parametrize("sectors", SECTORS)
def test_a1_each_sector_has_two_cells_around_one_centre(sectors):
    assert set(board_of(sectors).cells) == cells(range(1, sectors + 1)) | {"centre"}


def test_a1_characters_may_share_a_cell():
    table = Drill(drill(party="ab")).play("a place 3 in", "b place 3 in")
    assert table["a"].cell == table["b"].cell == "3 in"


@pytest.mark.parametrize("sectors", SECTORS)
def test_a2_a_step_goes_round_across_or_into_the_centre(sectors):
    level = drill(party=[character("a", {"speed": 1})], sectors=sectors)
    assert Drill(level, a="1 in").choices("a boost") == {"2 in", f"{sectors} in", "1 out", "centre"}
    assert Drill(level, a="1 out").choices("a boost") == {"2 out", f"{sectors} out", "1 in"}


@pytest.mark.parametrize("sectors", SECTORS)
def test_a2_ways_are_the_shortest_round_the_rim(sectors):
    paths = board_of(sectors).paths["1 in"]
    for number in range(2, sectors + 1):
        around = min(number - 1, sectors - number + 1)
        assert (len(paths[f"{number} in"]), len(paths[f"{number} out"])) == (around, around + 1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5-6 in", {"5 in", "6 in"}),
        ("1,2 in out", cells([1, 2])),
        ("odd", cells([1, 3, 5, 7, 9, 11])),
        ("even", cells([2, 4, 6, 8, 10, 12])),
        ("4", cells([4])),
        ("out", cells(range(1, 13), ["out"])),
        ("all", cells(range(1, 13))),
        ("11-2", cells([11, 12, 1, 2])),
        ("centre", {"centre"}),
        ("1 in; 7-8 out; Center", {"1 in", "7 out", "8 out", "centre"}),
        ("1 in, 2 out", {"1 in", "2 out"}),
        ("5 in, all out", {"5 in"} | cells(range(1, 13), ["out"])),
        ("5 – 6 IN", {"5 in", "6 in"}),
        ("５～６のｉｎ", {"5 in", "6 in"}),
        ("１，２のｉｎとｏｕｔ", cells([1, 2])),
        ("奇数", cells([1, 3, 5, 7, 9, 11])),
        ("１１〜２　ＯＵＴ；中央", cells([11, 12, 1, 2], ["out"]) | {"centre"}),
        ("奇数の全セル", cells([1, 3, 5, 7, 9, 11])),
    ],
)
def test_a3_area_notation(text, expected):
    assert parse_area(text, 12) == expected


def test_a3_a_range_wraps_at_the_levels_last_sector():
    assert parse_area("5-1 in", 6) == {"5 in", "6 in", "1 in"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9 in", "no sector 9; use 1 to 8"),
        ("0-2", "no sector 0"),
        ("in 5", "numbers before their ring"),
        ("north", "cannot read 'north'"),
        (" , ", "names no cell"),
    ],
)
def test_a3_a_faulty_area_names_its_cause(text, cause):
    with pytest.raises(NotationError, match=cause):
        parse_area(text, 8)


@given(st.sampled_from(SECTORS), st.sampled_from(LANGUAGES), st.data())
def test_a3_a_described_area_reads_back(sectors, language, data):
    area = data.draw(st.frozensets(st.sampled_from(board_of(sectors).cells), min_size=1))
    set_language(language)
    assert parse_area(describe_area(area, sectors), sectors) == area
