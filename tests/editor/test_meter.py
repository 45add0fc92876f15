import time

import pytest

from game import load_level
from tools.editor import meter
from tools.editor.documents import open_draft
from tools.editor.home import open_editor
from tools.editor.meter import Reading
from tools.editor.paths import put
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
    assert editor.meter.reading(editor.draft.level)[1:] == (12, wins, 0, rounds)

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
