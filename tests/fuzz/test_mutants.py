"""A spoilt file loads and plays, or is refused with a message. Nothing else may come of it."""

import random
from collections import Counter

import pytest

from tests.fuzz.mutations import mutant
from tests.fuzz.targets import TARGETS, survives


@pytest.mark.sweep(short=5)
@pytest.mark.parametrize("name", TARGETS)
def test_it_loads_cleanly_or_is_refused_clearly(name, tmp_path):
    target, draw = TARGETS[name], random.Random(name)
    samples = target.samples()
    assert all(survives(target, sample, tmp_path) for sample in samples)
    mutants = (mutant(target, draw.choice(samples), draw) for _n in range(target.in_a_test))
    loaded = Counter(survives(target, each, tmp_path) for each in mutants)
    assert loaded[True] and loaded[False]
