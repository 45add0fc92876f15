"""Nothing that feeds a choice or a chance is worked out differently by another Python or system."""

import ast
import json
import os
import subprocess
import sys
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from game.engine.arithmetic import add_up, power

ROOT = Path(__file__).parent.parent.parent
SOURCES = [
    *(each for name in ("rulesets", "bots") for each in ROOT.glob(f"game/{name}/**/*.py")),
    *(ROOT / f"game/engine/{name}.py" for name in ("arithmetic", "dice", "odds")),
]
ROUNDED_ALIKE = {
    "ceil",
    "comb",
    "factorial",
    "floor",
    "fmean",
    "fsum",
    "inf",
    "ldexp",
    "prod",
    "sqrt",
}


def places(wanted):
    """The file and line of each node of the sources' syntax that is wanted."""
    return {
        f"{path.relative_to(ROOT).as_posix()}:{node.lineno}"
        for path in SOURCES
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if wanted(node)
    }


@cache
def played(hash_seed):
    """It has a process of its own, since what other tests have cached would not be summed again."""
    command = [sys.executable, "-m", "tests.generic.watched_sums"]
    environment = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    return json.loads(subprocess.check_output(command, cwd=ROOT, env=environment))


def test_the_sources_cover_both_games_rules_and_bots():
    folders = {path.parent.relative_to(ROOT / "game").as_posix() for path in SOURCES}
    assert folders >= {"rulesets/cast", "rulesets/avandner", "bots/cast", "bots/avandner"}


def test_bots_choose_alike_in_whatever_order_sets_go_round():
    assert played(1)["choices"] == played(2)["choices"] != []


def test_the_built_in_sum_never_meets_a_float():
    has_floats = played(1)["has_floats"]
    written = places(lambda node: isinstance(node, ast.Name) and node.id == "sum")
    assert [place for place in written if has_floats.get(place)] == [], "use add_up"
    assert written - has_floats.keys() == set(), "have watched_sums.py reach these"


def test_nothing_is_left_to_the_systems_maths_library():
    def differs(node):
        match node:
            case ast.ImportFrom(module="math" | "statistics" | "random"):
                return any(each.name not in ROUNDED_ALIKE for each in node.names)
            case ast.Import():
                return any(each.name in ("math", "statistics", "random") for each in node.names)
            case ast.BinOp(op=ast.Pow(), right=ast.Constant(value=float())) | ast.Name(id="pow"):
                return True
            case ast.BinOp(
                op=ast.Pow(), left=ast.Constant(value=int()) | ast.Call(ast.Name("len"))
            ):
                return False
        return isinstance(getattr(node, "op", None), ast.Pow)

    assert {each for each in places(differs) if "avandner/check.py" not in each} == set()


def test_floats_are_added_from_left_to_right():
    # The 1 is lost beside 1e16. The built-in keeps it from Python 3.12 on.
    assert add_up([1e16, 1.0, -1e16]) == 0.0
    assert add_up([1e16, -1e16, 1.0]) == 1.0


def test_powers_are_right_to_the_last_digits():
    for exponent in range(12):
        assert power(0.3, exponent) == pytest.approx(float(Fraction(0.3) ** exponent), rel=1e-14)
