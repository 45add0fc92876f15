"""A pytest plugin that keeps the long tests out of the usual run.

A test marked `long` runs under `-m long`, or when its file is named. `sweep(short=N)` marks all
but N of a parametrised test's cases as `long`.
"""

from collections import Counter, defaultdict

import pytest

LONG_TIMEOUT = 900


def spread(cases, count):
    """The indices of `count` cases, evenly spaced but each repeating as few values as it can."""
    used, chosen = Counter(), []
    for n in range(min(count, len(cases))):
        start = n * len(cases) // count
        left = [each for each in (*range(start, len(cases)), *range(start)) if each not in chosen]
        chosen.append(min(left, key=lambda each: sum(used[value] for value in cases[each])))
        used.update(cases[chosen[-1]])
    return chosen


def _mark_sweeps(items):
    sweeps = defaultdict(list)
    for item in items:
        if mark := item.get_closest_marker("sweep"):
            sweeps[item.path, item.originalname, mark.kwargs["short"]].append(item)
    for (*_test, count), cases in sweeps.items():
        # By identity, since a value may be a list or a table.
        values = [[(name, id(v)) for name, v in each.callspec.params.items()] for each in cases]
        short = spread(values, count)
        for n, item in enumerate(cases):
            if n not in short:
                item.add_marker("long")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    _mark_sweeps(items)
    long = [each for each in items if each.get_closest_marker("long")]
    for item in long:
        item.add_marker(pytest.mark.timeout(LONG_TIMEOUT))
    if not config.option.markexpr:
        here = config.invocation_params.dir
        named = {(here / each.partition("::")[0]).resolve() for each in config.args}
        left_out = {each for each in long if each.path.resolve() not in named}
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [each for each in items if each not in left_out]


def pytest_report_header(config):
    if not config.option.markexpr:
        return "long tests: left out unless their file is named; `-m long` runs them"
    return None
