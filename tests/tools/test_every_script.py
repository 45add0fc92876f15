from pathlib import Path

import pytest

TESTS = Path(__file__).parent.parent
SCRIPTS = sorted(TESTS.glob("**/scripts/*.toml"))


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.relative_to(TESTS).as_posix())
def test_script(path, boostline):
    ran = boostline("script", path)
    assert ran.status == 0, ran.out + ran.err
