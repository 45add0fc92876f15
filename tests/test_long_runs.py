"""Which tests each way of calling pytest runs."""

from itertools import product

import pytest

from tests.long_runs import spread

SAMPLE = """
import pytest

def test_plain(): pass

@pytest.mark.long
def test_slow(): pass

@pytest.mark.sweep(short=2)
@pytest.mark.parametrize("seed", range(4))
def test_seeds(seed): pass
"""
SHORT = {"test_plain", "test_seeds[0]", "test_seeds[2]"}
LONG = {"test_slow", "test_seeds[1]", "test_seeds[3]"}


@pytest.mark.parametrize(
    ("arguments", "wanted"),
    [
        ((), SHORT),
        ((".",), SHORT),
        (("-m", "long"), LONG),
        (("test_sample.py",), SHORT | LONG),
        (("test_sample.py::test_slow",), {"test_slow"}),
        (("test_sample.py", "-m", "not long"), SHORT),
    ],
)
def test_a_long_test_runs_only_by_its_marker_or_its_files_name(
    pytester, monkeypatch, arguments, wanted
):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    pytester.makeini("[pytest]\nmarkers =\n long\n sweep\n timeout")
    pytester.makepyfile(test_sample=SAMPLE)
    hooks = pytester.inline_run("--collect-only", "-p", "tests.long_runs", *arguments)
    items = hooks.getcall("pytest_collection_finish").session.items
    assert {each.name for each in items} == wanted


def test_the_short_cases_of_a_sweep_hold_every_value_if_there_are_enough():
    cases = list(product("abcdef", range(3), ("en", "ja")))
    held = {value for n in spread(cases, 6) for value in cases[n]}
    assert held == {*"abcdef", 0, 1, 2, "en", "ja"}
    assert sorted(spread(cases, 99)) == list(range(36))
