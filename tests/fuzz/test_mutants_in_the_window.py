"""Spoilt files and messages that load, shown in the window and then used."""

from collections import Counter

import pytest

from tests.fuzz.in_the_window import WAYS, show_one


@pytest.mark.sweep(short=1)
@pytest.mark.parametrize("name", WAYS)
def test_it_opens_or_the_window_says_why_not(name, tmp_path):
    clicks = Counter()
    for seed in range(3):
        show_one(name, seed, tmp_path / str(seed), clicks)
    assert clicks
