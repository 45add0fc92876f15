"""Figures and findings of made-up matches, whose right answers are worked out by hand."""

import json
import pickle
import random
from collections import Counter

import pytest
from msgspec.structs import replace

from game.cli.match_map import map_lines
from game.engine.language import set_language
from game.engine.statistics import Fall, Tally
from game.rulesets import ruleset_of
from tests.avandner import drill as ring
from tests.cast.drill import BLADE, RIFLE, cast, drill, sov
from tests.tools.match_help import RANDOM
from tools.matches import wording
from tools.matches.batch import Batch, Result
from tools.matches.findings import findings_of, summary_of
from tools.matches.report import Report

LANE = drill(
    cast("a", 2, left_hand=BLADE), cast("b", 3), sov("x", 10, RIFLE), sov("y", 11, BLADE), ceiling=4
)
A, BLADE_OF_A, B = ("a", "right-hand"), ("a", "left-hand"), ("b", "right-hand")
X, Y = ("x", "right-hand"), ("y", "right-hand")
ALL = dict.fromkeys((A, BLADE_OF_A, B, X, Y), 2)


def result(outcome="player", rounds=10, falls=(), **fields):
    """Unless it is told otherwise, every weapon fires twice, hits twice and does damage."""
    plain = {"damage": Counter(ALL), "attacks": ALL, "hits": fields.get("attacks", ALL)}
    fallen = frozenset(each.who for each in falls)
    return Result(0, outcome, rounds, Tally(fallen, falls=tuple(falls), **plain | fields))


def even(count, **fields):
    return [result(("player", "enemy")[n % 2], **fields) for n in range(count)]


def first(side, wins, losses):
    return [result("player", first=side)] * wins + [result("enemy", first=side)] * losses


def report_of(results, level=LANE):
    report = Report("drill", Batch(level, RANDOM, len(results), 1))
    for each in results:
        report.add(each)
    return report


def texts(results, level=LANE):
    return [each.text for each in findings_of(report_of(results, level))]


def without(*sources):
    return {source: n for source, n in ALL.items() if source not in sources}


def test_the_figures_of_four_matches():
    results = [
        result("player", 4, [Fall("x", A, 4, (9, 0))], first="player", quiet_rounds=1),
        result("enemy", 6, [Fall("a", X, 2, (5, 1)), Fall("x", B, 1, (9, 0))], first="player"),
        result("enemy", 10, [Fall("a", Y, 9, (4, 0))], first="enemy", hits={A: 1}),
        result("draw", 20, [Fall("a", Y, 4, (4, 0))], first="player", quiet_rounds=9),
    ]
    found = json.loads(json.dumps(report_of(results).as_json()))
    assert (found["mean_rounds"], found["mean_quiet_rounds"]) == (10, 2.5)
    assert (found["quiet_share"], found["timeouts"], found["findings"]) == (0.25, 1, [])
    counts = "id", "matches", "player_wins", "enemy_wins", "draws", "win_rate"
    assert [[each[key] for key in counts] for each in found["first"]] == [
        ["player", 3, 1, 1, 1, 1 / 3],
        ["enemy", 1, 0, 1, 0, 0],
    ]
    # With no win in n matches, Wilson's interval ends at z² / (n + z²).
    assert found["first"][1]["win_rate_ci95"] == pytest.approx([0, 3.8415 / 4.8415], abs=1e-4)
    a, b, *_enemies = found["units"]
    assert (a["falls"], a["fall_rounds"], a["mean_fall_round"]) == (3, {"2": 1, "4": 1, "9": 1}, 5)
    assert a["fell_to"] == [
        {"unit": "y", "source": "right-hand", "falls": 2},
        {"unit": "x", "source": "right-hand", "falls": 1},
    ]
    assert (b["falls"], b["mean_fall_round"], b["fell_to"]) == (0, None, [])
    (gun,) = (each for each in a["sources"] if each["id"] == "right-hand")
    assert (gun["attacks"], gun["hits"], gun["hit_rate"], gun["kills"]) == (8, 7, 7 / 8, 1)
    assert found["fall_map"] == [
        {"side": "player", "cell": 4, "altitude": 0, "falls": 2},
        {"side": "player", "cell": 5, "altitude": 1, "falls": 1},
        {"side": "enemy", "cell": 9, "altitude": 0, "falls": 2},
    ]
    assert wording.when_it_falls(report_of(results).units()[0]) == "4 (2-9)"


def fell(who, cause, count, number=5, spread=True):
    """Half of them are won. Unless it is not to `spread`, the falls are in many cells."""
    return [
        result(
            ("player", "enemy")[n % 2], falls=[Fall(who, cause, number, (1 + n % 9 * spread, 0))]
        )
        for n in range(count)
    ]


def both_fell(count, **how):
    return fell("a", X, count // 2, **how) + fell("b", Y, count // 2, **how)


SUPPORTED = {
    "The players win 42% when they go first, but 15% when they go second.": (
        first("player", 84, 116) + first("enemy", 30, 170)
    ),
    "The players win 70% when they go second, but 30% when they go first.": (
        first("player", 30, 70) + first("enemy", 70, 30)
    ),
    "20% of the matches run out of time and are drawn.": even(80) + [result("draw")] * 20,
    "It is one-sided: the players win 99% of the matches.": (
        [result("player")] * 999 + [result("enemy")]
    ),
    "It is one-sided: the players lose 100% of the matches.": [result("enemy")] * 50,
    "No player is hurt in 50% of the matches.": even(50) + even(50, damage=Counter({A: 5, X: 0})),
    "The players deal no damage in 100% of the matches.": even(40, damage=Counter({X: 5})),
    "60% of the turns pass without a shot.": even(50, quiet_rounds=6),
    "a falls by the end of Turn 2 in 40% of the matches.": (
        fell("a", X, 40, 2) + fell("b", Y, 40) + even(20)
    ),
    "b falls in 60% of the matches (allies: 20% at most), most often to rifle (x).": (
        fell("b", X, 40) + fell("b", Y, 20) + fell("a", Y, 20) + even(20)
    ),
    "blade (y) causes 100% of the players' falls.": fell("a", Y, 20) + fell("b", Y, 20),
    "100% of the players' falls are in one place: cell 1, altitude 0.": both_fell(40, spread=False),
    "rifle (x) attacks, but never hits.": even(40, hits=without(X)),
    "rifle (x) hits with only 10% of its attacks.": even(90, hits=without(X)) + even(10),
    "Never fired: blade (a).": even(40, attacks=without(BLADE_OF_A)),
    "Armed units that never fire: b, y. "
    "Check their range, their line of fire and their orders.": even(40, attacks=without(B, Y)),
}


@pytest.mark.parametrize("text", SUPPORTED)
def test_what_the_matches_support_is_found_and_nothing_else(text):
    assert texts(SUPPORTED[text]) == [text]
    set_language("ja")
    (japanese,) = texts(SUPPORTED[text])
    assert japanese.endswith("。")


UNSUPPORTED = {
    "even": even(400),
    "42% against 17% in 24 matches": first("player", 5, 7) + first("enemy", 2, 10),
    "a sure gap of 4 points": first("player", 5200, 4800) + first("enemy", 4800, 5200),
    "two draws": even(20) + [result("draw")] * 2,
    "18 wins of 20": [result("player")] * 18 + [result("enemy")] * 2,
    "four falls": even(96) + fell("a", X, 4, spread=False),
    "unfired in 20": even(20, attacks=without(BLADE_OF_A)),
    "many misses in one match": [
        *even(99, attacks=without(X)),
        result(attacks=ALL | {X: 500}, hits=without(X)),
    ],
}


@pytest.mark.parametrize("case", UNSUPPORTED)
def test_what_chance_could_explain_is_not_claimed(case):
    assert summary_of(report_of(UNSUPPORTED[case])) == ["Nothing stands out in these matches."]


def test_a_few_matches_give_no_findings():
    assert summary_of(report_of([result("draw")] * 19)) == ["Findings need at least 20 matches."]


def test_chance_alone_seldom_makes_going_first_matter():
    dice, claims = random.Random(1), 0
    for _batch in range(200):
        wins = [sum(dice.random() < 0.5 for _match in range(50)) for _side in range(2)]
        results = first("player", wins[0], 50 - wins[0]) + first("enemy", wins[1], 50 - wins[1])
        claims += bool(texts(results))
    assert claims <= 5


def test_the_three_weightiest_come_first():
    fields = {"attacks": without(BLADE_OF_A), "quiet_rounds": 4}
    results = [result("draw", first="enemy", **fields)] * 160
    results += [result("player", first="player", **fields)] * 60
    results += [result("enemy", first="player", **fields)] * 140
    results += [result("player", first="enemy", **fields)] * 40
    assert summary_of(report_of(results)) == [
        "1. 40% of the matches run out of time and are drawn.",
        "2. 40% of the turns pass without a shot.",
        "3. Never fired: blade (a).",
    ]
    results[-40:] = [result("enemy", first="enemy", **fields)] * 40
    kinds = [each.kind for each in findings_of(report_of(results))]
    assert kinds == ["going-first", "timeouts", "quiet", "never-fired"]


def test_on_the_dial_it_is_a_character_that_goes_first():
    level = ring.drill(ring.target("all"), party="ab")
    used = {(who, w): 1 for who in "ab" for w in ("gun", "lance", "blade")} | {("enemy", "main"): 1}
    fields = {"attacks": used, "damage": Counter(used)}
    results = [result("player", first="b", **fields)] * 30
    results += [result("enemy", first="a", **fields)] * 30
    assert texts(results, level) == ["The players win 100% when b goes first, but 0% when a does."]


def test_neither_the_order_nor_the_number_of_matches_shows():
    results = both_fell(40) + fell("a", Y, 20) + first("enemy", 3, 4) + first("player", 2, 2)
    printed = {
        json.dumps(report_of(random.Random(seed).sample(results, len(results))).as_json())
        for seed in range(5)
    }
    assert len(printed) == 1

    def size(report):
        return len(
            pickle.dumps([v for v in vars(report).values() if isinstance(v, Counter | list)])
        )

    assert size(report_of(results * 50)) < 1.2 * size(report_of(results))


def test_a_copy_stays_as_it_was_and_takes_new_names():
    report = report_of(fell("a", X, 2))
    before = report.copy()
    report.add(result(falls=[Fall("a", Y, 1, (7, 0))]))
    renamed = [replace(each, id=f"new-{each.id}", name=each.id.upper()) for each in LANE.units]
    after = before.named_as(replace(LANE, units=tuple(renamed)))
    assert (after.matches, after.fall_map("player")) == (2, {(1, 0): 1, (2, 0): 1})
    assert wording.what_it_falls_to(after, after.units()[0]) == ["rifle (X) 100%"]


def grid_of(level):
    return ruleset_of(level).report.grid(level)


def test_the_text_map_of_a_lane_shows_its_ground():
    grid = grid_of(drill(cast("a", 2), cast("x", 10), heights={5: 1, 6: 2}))
    assert map_lines(grid, {(4, 0): 299, (6, 2): 100, (7, 1): 1}) == [
        "2 |  .  . 25  .",
        "1 |  .  . ## <1",
        "0 | 75 ## ##  .",
        "  |  4  5  6  7",
    ]


def test_the_text_map_of_a_wide_lane_joins_cells():
    grid = grid_of(drill(cast("a", 2), cast("x", 10), width=400))
    marks, cells = map_lines(grid, {(1, 0): 1, (23, 0): 1, (24, 0): 1, (400, 0): 1})
    assert len(marks) <= 80
    assert marks.split()[2:] == ["50", "25", *"." * 15, "25"]
    assert cells.split()[1:3] == ["1", "24"]


def test_the_text_map_of_the_dial_has_every_sector():
    assert map_lines(grid_of(ring.drill(sectors=6)), {(1, 0): 1, (2, 1): 1, (6, 2): 2}) == [
        "       |  1  2  3  4  5  6",
        "   out |  .  .  .  .  . 50",
        "    in |  . 25  .  .  .  .",
        "centre | 25",
    ]
