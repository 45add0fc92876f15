import time
from contextlib import closing
from unittest.mock import Mock

import pytest

from game import load_level
from game.client import theme
from game.rulesets.cast.goal import Goal
from tests.editor.gestures import pick
from tools.editor import meter
from tools.editor.documents import open_draft
from tools.editor.home import open_editor
from tools.editor.meter import Reading
from tools.editor.paths import leaves, put
from tools.editor.play_digest import play_digest
from tools.editor.tuning import Tuning
from tools.matches.batch import Batch, play_batch

SPHERE = ("enemy", "sphere")


def until(hands, done):
    for _frame in range(9000):
        hands.frame(0.01)
        if done():
            return
        time.sleep(0.01)
    raise AssertionError("the meter never got there")


def test_the_meter_shows_only_figures_of_the_latest_edit_and_then_tunes_it(window, monkeypatch):
    monkeypatch.setattr(meter, "MATCHES", 12)
    monkeypatch.setattr("tools.editor.tuning._MOST_TRIES", 4)
    hands = window()
    open_editor(hands.app, open_draft("fortress"))
    editor = hands.scene

    def shown():
        return [words for words in hands.words() if "%  (" in words]

    hands.click_on("outline-enemy")
    hands.fill("enemy.sphere", 1)
    until(hands, shown)
    assert shown()[0].startswith("100%")
    hands.fill("enemy.sphere", 9000)
    until(hands, lambda: shown() and (shown()[0].startswith("0%") or pytest.fail(shown()[0])))
    hands.fill("enemy.sphere", 130)
    until(hands, lambda: not editor.meter.busy)
    results = list(play_batch(Batch(editor.draft.level, {"player": "greedy"}, 12, 1)))
    wins, rounds = sum(r.outcome == "player" for r in results), sum(r.rounds for r in results)
    assert editor.meter.reading(editor.draft.level)[1:5] == (12, wins, 0, rounds)
    hands.click_on("report")
    assert "Drawn at the time limit: 0 of 12." in hands.words()

    hands.click_on("tune")
    hands.fill("target", 92)
    hands.click_on("search")
    until(hands, lambda: not hands.scene.control("use").why_not)
    hands.click_on("use")
    assert editor.draft.level.enemy.sphere < 130
    hands.press("ctrl+z")
    assert editor.draft.level.enemy.sphere == 130


def by_formula(rate):
    def measure(level):
        for matches in range(1, 401):
            yield Reading(level, matches, round(matches * min(1, max(0, rate(level)))))

    return measure


@pytest.mark.parametrize(
    ("rate", "wanted"),
    [(lambda sphere: 1 - sphere / 1000, 600), (lambda sphere: sphere / 100, 40)],
    ids=["falling", "rising"],
)
def test_tuning_finds_the_number_whichever_way_it_works(rate, wanted):
    tuning = Tuning(load_level("fortress"), SPHERE, 0.4)
    tuning(by_formula(lambda level: rate(level.enemy.sphere)))
    assert tuning.best[0] == pytest.approx(wanted, rel=0.05)
    assert tuning.best[1].matches == 400 and len(tuning.tried) < 16


def test_a_number_that_makes_no_difference_is_left_as_it_is():
    tuning = Tuning(load_level("fortress"), SPHERE, 0.4)
    tuning(by_formula(lambda level: 1))
    assert (tuning.best[0], tuning.best[1].win_rate) == (120, 1)


def test_tuning_never_offers_a_level_with_problems():
    level = load_level("duel")
    level = put(level, ("units", 0, "cell"), 4)
    tuning = Tuning(level, ("units", 0, "cell"), 0.9)
    tuning(by_formula(lambda level: level.units[0].cell / 100))
    assert 4 < tuning.best[0] <= level.width


def holding_out(turns):
    return put(load_level("duel"), ("goal",), Goal(kind="survive", turns=turns))


@pytest.mark.parametrize(
    ("rates", "wanted"),
    [({26: 0.88, 27: 0.7, 28: 0.5, 29: 0.37, 30: 0.2}, 29), ({1: 0.35}, 1), ({17: 0.36}, 17)],
    ids=["by the turn limit", "at the far end", "in a dip"],
)
def test_tuning_searches_all_that_the_level_allows(rates, wanted):
    tuning = Tuning(holding_out(10), ("goal", "turns"), 0.35)
    tuning(by_formula(lambda level: rates.get(level.goal.turns, 1)))
    assert tuning.best[0] == wanted and tuning.meets(tuning.best[1])


def test_tuning_goes_on_where_the_rate_first_leads_away():
    tuning = Tuning(load_level("fortress"), SPHERE, 0.4)
    tuning(by_formula(lambda level: 0.3 - (s := level.enemy.sphere) / 1000 + max(0, s - 900) / 500))
    assert tuning.best[0] == pytest.approx(1900, rel=0.02)


def test_tuning_a_width_takes_the_ground_along(editing):
    editor = editing("squad").scene
    tuning = Tuning(editor.draft.level, ("width",), 0.5, editor.context.with_value)
    tuning(by_formula(lambda level: level.width / 200))
    assert tuning.best[0] == pytest.approx(100, abs=2)


@pytest.mark.parametrize(
    ("wins", "draws", "unhurt", "met", "told"),
    [
        (240, 0, 0, True, "At 120 the players win 60%"),
        (240, 160, 400, False, "No player was hurt; the rest were draws."),
        (240, 160, 0, False, "The players never lose; the rest are draws."),
        (240, 120, 0, False, "30% of the matches run out of time."),
        (256, 0, 0, False, "does not get there"),
    ],
)
def test_only_a_target_that_is_truly_met_is_green(
    window, monkeypatch, wins, draws, unhurt, met, told
):
    def at_once(_meter, job):
        if job:
            job(lambda level: [Reading(level, 400, wins, draws, 4000, unhurt)])

    monkeypatch.setattr(meter.Meter, "run", at_once)
    hands = window()
    open_editor(hands.app, open_draft("fortress"))
    assert (told in hands.words()) == bool(draws)
    hands.click_on("tune")
    hands.click_on("search")
    [verdict] = (each for each in hands.scene.root.walk() if told in getattr(each, "words", ""))
    assert (verdict.colour == theme.GOOD) == hands.scene.control("use").selected == met


def test_the_meter_sees_from_the_battles_whether_a_player_is_hurt(monkeypatch):
    monkeypatch.setattr(meter, "MATCHES", 3)
    fierce = tame = put(load_level("fortress"), ("rules", "round_limit"), 4)
    for path, _value in leaves(fierce.enemy, ("enemy",)):
        if path[-1] == "multiplier":
            tame = put(tame, path, 0)
    with closing(meter.Meter()) as running:
        for level in (fierce, tame):
            running.measure(level)
            while running.busy:
                time.sleep(0.01)
            assert running.reading(level).nobody_hurt == (level is tame)


def test_only_a_change_that_affects_play_restarts_the_meter(window, monkeypatch):
    started = []
    monkeypatch.setattr(meter, "SimpleQueue", lambda: Mock(get=lambda: None, put=started.append))
    hands = window()
    open_editor(hands.app, open_draft("duel"))
    hands.fill("briefing.en", "Go.")
    hands.click_on("outline-goal")
    hands.fill("reward.money", 5)
    hands.click_on("outline-ground")
    pick(hands, "backdrop", "snow")
    hands.click_on("outline-units.1")
    hands.fill("units.1.name.ja", "私")
    hands.fill("units.1.id", "my unit")
    hands.press("ctrl+z")
    assert len(started) == 1
    hands.scene.put(("units", 0, "cell"), 1)
    assert len(started) == 2


def test_an_area_counts_by_its_cells_and_not_by_how_it_is_written():
    level = load_level("fortress")
    area = ("enemy", "loops", 0, "doctrines", 0, "effects", 0, "area")
    odd, listed, even = (put(level, area, each) for each in ("odd", "11, 9, 7, 5, 3, 1", "even"))
    assert play_digest(odd) == play_digest(listed) != play_digest(even)
