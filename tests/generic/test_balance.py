"""Each shipped level stays near the figure that the manual gives it, in a small seeded sample."""

import re
from collections import Counter
from pathlib import Path

import pytest

import game
from game.campaign.files import load_campaign
from game.campaign.paths import paths
from game.client.avandner.screen import SORTIES
from game.client.cast.screen import MISSIONS
from game.content.levels import shipped_levels
from tools.matches.batch import Batch, play_batch

PAGE = Path(__file__).parent.parent.parent / "docs" / "missions.md"
ROW = re.compile(r"^\| `([a-z-]+)` \|[^|]+\|[^|]+\| ([\d.]+)%", re.MULTILINE)
GREEDY = {name: float(rate) / 100 for name, rate in ROW.findall(PAGE.read_text(encoding="utf-8"))}
SLOW = ("squad", "last-toll", *SORTIES[1:])


def test_the_manual_has_a_figure_for_each_of_sixteen_levels_or_more():
    assert set(GREEDY) == set(shipped_levels())
    assert len(GREEDY) >= 16


def test_every_path_of_the_career_grows_harder():
    """Neighbours are closer than the manual's intervals, so each is set against three later."""
    for path in paths(load_campaign("contracts")):
        rates = [GREEDY[MISSIONS[step.mission]] for step in path.steps]
        assert all(early > late for early, late in zip(rates, rates[3:], strict=False))
        assert (rates[0], rates[-1]) == pytest.approx((0.9, 0.35), abs=0.08)


def test_the_sorties_come_in_order_of_difficulty():
    rates = [GREEDY[name] for name in SORTIES[1:]]
    assert rates == sorted(rates, reverse=True)
    assert (rates[0], rates[-1]) == pytest.approx((0.9, 0.3), abs=0.05)


@pytest.mark.sweep(short=2)
@pytest.mark.parametrize("name", shipped_levels())
def test_greedy_wins_about_as_often_as_the_manual_says(name):
    matches = 16 if name in SLOW else 24 if name in MISSIONS else 50
    batch = Batch(game.load_level(name), {"player": "greedy", "enemy": "greedy"}, matches, seed=2)
    outcomes = Counter(each.outcome for each in play_batch(batch))
    # The widest 99% interval of a sample of this size.
    band = 1.29 / matches**0.5
    assert outcomes["player"] / matches == pytest.approx(GREEDY[name], abs=band)
    assert outcomes["draw"] / matches < 0.15


@pytest.mark.parametrize("name", shipped_levels())
def test_it_is_named_and_briefed_in_both_languages(name):
    level = game.load_level(name)
    for text in (level.name, level.briefing):
        assert text.en and not text.ja.isascii()
