import json

import pytest

import game
from game.rulesets.avandner.areas import parse_area


def rolled(boostline, *arguments):
    ran = boostline("roll", *arguments, "--json")
    assert (ran.status, ran.err) == (0, "")
    return json.loads(ran.out)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["5AV7*5", "--dice", "1,3,7,8,10"], (4, 1, 20)),
        (["3av0x5", "--dice", "1 1 2"], (4, 2, 20)),
        (["８ＡＶ７＊５", "--dice", "1,2,3,7,8,9,10,10"], (5, 1, 25)),
        (["５ＡＶ７＊５", "--dice", "１、３、７、８、１０"], (4, 1, 20)),
        (["4AV3*5+10", "--first-edition", "--dice", "1,3,6,9,1,7"], (3, 2, 35)),
        (["1AV1*5+10C9", "--first-edition", "--dice", "2,3"], (0, 1, 10)),
        (["1AV5*5+10C0", "--first-edition", "--dice", "1"], (1, 0, 5)),
        (["2AV6*5 2", "--dice", "2,3"], (2, 0, 10)),
        (["2 AV 6 * 5　砲撃 x2", "--dice", "2,3"], (2, 0, 10)),
        (["2AV1 0", "--dice", "2,3"], (0, 0, None)),
        (["2AV5", "--dice", "5,6"], (1, 0, None)),
    ],
)
def test_given_faces_count_as_the_rules_say(boostline, arguments, expected):
    result = rolled(boostline, *arguments)
    assert (result["hits"], result["criticals"], result["damage"]) == expected


def test_a_free_roll_counts_its_own_dice_and_gives_the_odds(boostline):
    result = rolled(boostline, "10AV7*5")
    hits = sum(face <= 7 for face in result["dice"]) + result["dice"].count(1)
    assert (len(result["dice"]), result["hits"], result["damage"]) == (10, hits, 5 * hits)
    heavy = sum(chance for damage, chance in result["odds"].items() if int(damage) >= 50)
    assert (result["mean"], heavy) == pytest.approx((40, 0.212218543))


def test_the_text_form_shows_the_roll_then_the_odds(boostline):
    lines = [line.split() for line in boostline("roll", "1AV6*5", "--dice", "1").out.splitlines()]
    assert lines[:4] == [["Dice:", "1"], ["Hits:", "2"], ["Criticals:", "1"], ["Damage:", "10"]]
    assert ["Mean", "damage:", "3.50"] in lines
    assert lines[-3:] == [
        ["0", "40.0%", "100.0%"],
        ["5", "50.0%", "60.0%"],
        ["10", "10.0%", "10.0%"],
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["2b6"], "cannot read '2b6'"),
        (["2d6+"], "cannot read '2d6+'"),
        (["2D6 +3"], "no spaces"),
        (["x21 2D6"], "1 to 20 times"),
        (["101D6"], "1 to 100 dice"),
        (["1D0"], "1 to 1000 faces"),
        (["1D6/0"], "cannot read"),
        (["2D6", "--dice", "7,1"], "cannot show 7"),
        (["3 4AV6*5"], "cannot read"),
        (["4AV6 *5"], "part of the check or a comment"),
        (["4AV1 0*5"], "part of the check or a comment"),
        (["4AV6*5 +10", "--first-edition"], "part of the check or a comment"),
        (["4AV6 3AV5"], "part of the check or a comment"),
        (["1AV5", "--dice", "1 0"], "2 faces are given"),
        (["0AV5"], "use 1 to 100"),
        (["101AV5"], "use 1 to 100"),
        (["4AV3*5+10"], "--first-edition"),
        (["2AV5", "--dice", "3"], "die 2 (1D10) has no face"),
        (["2AV5", "--dice", "3,4,5"], "3 faces are given, but it rolls 2"),
        (["2AV5", "--dice", "3,11"], "cannot show 11"),
        (["2AV5", "--dice", "three"], "cannot read 'three'"),
        ([], "EXPR"),
    ],
)
def test_bad_input_is_refused_in_one_line(boostline, arguments, cause):
    assert cause in boostline("roll", *arguments).refusal()


def test_a_comment_is_shown_as_typed(boostline):
    assert boostline("roll", "４AV6*5　Aurora の砲撃").out.startswith("Comment: Aurora の砲撃\n")


@pytest.mark.parametrize(("shots", "multiplier"), [(40, 5), (100, 1)])
def test_the_table_of_odds_leaves_out_no_result(boostline, shots, multiplier):
    table = boostline("roll", f"{shots}AV7*{multiplier}").out.partition("At least\n")[2]
    covered = []
    for row in table.splitlines():
        ends = [int(end) for end in row.split()[0].split("-")]
        covered += range(ends[0], ends[-1] + 1, multiplier)
    assert covered == [hits * multiplier for hits in range(2 * shots + 1)]


def test_two_numbers_are_not_joined_in_an_action_or_an_area():
    battle = game.start_battle(game.load_level("fortress"), 1)
    assert str(battle.parse_action(" Aurora  place １２in")) == "aurora place 12 in"
    with pytest.raises(game.IllegalAction):
        battle.parse_action("aurora place 1 2 in")
    assert parse_area("1 2 in", 12) == parse_area("①② in", 12) == {"1 in", "2 in"}


@pytest.mark.parametrize(
    ("text", "faces", "results", "comment", "secret"),
    [
        ("2D6+3", "4,5", [(12, None)], "", False),
        ("1D100<=40 Spot Hidden", "40", [(40, True)], "Spot Hidden", False),
        ("Ｓ１ｄ１００＜＝４０　目星", "41", [(41, False)], "目星", True),
        ("x3 1D6*2-1>=5", "1,3,6", [(1, False), (5, True), (11, True)], "", False),
        ("rep2 S(1D6+1D4)/2 Half", "6,1,1,1", [(3, None), (1, None)], "Half", True),
        ("Sx2 2AV7*5 Fire", "1,8,7,7", [(10, None), (10, None)], "Fire", True),
        ("S2AV7*5", "2,9", [(5, None)], "", True),
    ],
)
def test_the_notation_of_talk_is_taken_too(boostline, text, faces, results, comment, secret):
    result = rolled(boostline, text, "--dice", faces)
    assert [(each["total"], each["success"]) for each in result["rolls"]] == results
    assert (result["comment"], result["secret"]) == (comment, secret)


def test_a_sum_is_shown_with_its_dice(boostline):
    assert boostline("roll", "2D6+3>=9", "--dice", "4,2").out == "[4 2] → 9, success\n"
