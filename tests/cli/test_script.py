import pytest

import game
from game.content.levels import export_level, save_level

# Two of the pulse rifle's dice hit at 8 each, which leaves the fortress 224 of its 240.
SHOT = """\
level = "fortress"
choices = ["order aurora, sakuya", "aurora attack pulse-rifle"]
dice = [2, 6, 7, 10]
start.characters.aurora = { cell = "2 out", microspheres = 0 }
start.characters.sakuya.cell = "2 in"
"""
PASSES = SHOT + "expect.state.enemy.sphere = 224\n"


@pytest.fixture
def script(tmp_path):
    def write(content, name="question.toml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def miss(ran):
    """The field, the expected and the actual of the first miss."""
    assert (ran.status, ran.err) == (1, "")
    title, field, expected, actual = (line.strip() for line in ran.out.splitlines()[:4])
    assert title.endswith(": MISSED")
    return field, expected.removeprefix("expected: "), actual.removeprefix("actual:   ")


def test_a_pass_is_one_line_unless_the_log_is_asked_for(boostline, script):
    path = script(PASSES)
    assert boostline("script", path) == (0, f"{path}: ok\n", "")
    assert "Fortress takes 16 damage: sphere 224" in boostline("script", path, "--log").out


def test_a_miss_prints_expected_against_actual_and_the_log(boostline, script):
    ran = boostline("script", script(SHOT + "expect.state.enemy.sphere = 200"))
    assert miss(ran) == ("expect.state.enemy.sphere", "200", "224")
    assert "[2 6 7 10] 2 hits" in ran.out


@pytest.mark.parametrize(
    ("key", "true", "false", "field", "actual"),
    [
        ("outcome", '"none"', '"player"', "outcome", '"none"'),
        ("seat", '"player"', '"enemy"', "seat", '"player"'),
        ("state.order", '["aurora", "sakuya"]', '["aurora"]', "state.order", '"sakuya"]'),
        ("state.order.2", '"sakuya"', '"aurora"', "state.order.2", '"sakuya"'),
        ("state.enemy.used.main-1", '"none"', "1", "state.enemy.used.main-1", '"none"'),
        ("log", '["SPHERE  224"]', '["sphere 22"]', "log.1", "no such line"),
        ("log", '["fires", "takes"]', '["takes", "fires"]', "log.2", "no such line after"),
        ("not_in_log", '["Main 1"]', '["takes"]', "not_in_log.1", "Fortress takes 16"),
        ("legal", '["aurora boost 3 out"]', '["sakuya hold"]', "legal.1", "The choices are"),
        ("illegal", '["sakuya hold"]', '["aurora end turn"]', "illegal.1", "it is legal"),
        (
            "events",
            '[{ event = "checked", hits = 2 }]',
            '[{ event = "checked", hits = 3 }]',
            "events.1",
            "hits=2",
        ),
    ],
)
def test_each_expectation_can_hold_and_miss(boostline, script, key, true, false, field, actual):
    assert boostline("script", script(f"{SHOT}expect.{key} = {true}")).status == 0
    found = miss(boostline("script", script(f"{SHOT}expect.{key} = {false}")))
    assert found[0] == f"expect.{field}" and actual in found[2]


@pytest.mark.parametrize(
    ("old", "new", "field", "actual"),
    [
        ("pulse-rifle", "arc-blade", "choices.2", "The choices are: aurora end turn"),
        (", 10]", "]", "dice", "die 4 (1D10) has no face given"),
        (", 10]", ", 10, 3]", "dice", "4 rolled, leaving [3]"),
        (", 10]", ", 11]", "dice", "cannot show 11"),
    ],
)
def test_choices_and_dice_that_do_not_fit_are_misses(boostline, script, old, new, field, actual):
    found = miss(boostline("script", script(PASSES.replace(old, new))))
    assert found[0] == field and actual in found[2]


def test_a_step_sees_only_its_own_log(boostline, script):
    step = '[[step]]\nchoices = ["aurora end turn"]\nexpect.log = ["{}"]'
    assert boostline("script", script(PASSES + step.format("Main 1"))).status == 0
    found = miss(boostline("script", script(PASSES + step.format("Pulse rifle"))))
    assert found[0] == "step.1.expect.log.1"


@pytest.mark.parametrize(("name", "write"), [("a.toml", export_level), ("a.msgpack", save_level)])
def test_a_level_is_found_beside_the_script(boostline, script, tmp_path, name, write):
    write(game.load_level("fortress"), tmp_path / "levels" / name)
    assert boostline("script", script(PASSES.replace("fortress", f"levels/{name}"))).status == 0


@pytest.mark.parametrize("content", [PASSES.encode("utf-8-sig"), PASSES.replace("\n", "\r\n")])
def test_a_file_as_windows_saves_it_plays_the_same(boostline, script, content):
    assert boostline("script", script(content)).status == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (PASSES[:50], "not valid TOML"),
        (SHOT, "it expects nothing"),
        (b"\x89PNG\r\n\x1a\n", "not UTF-8"),
        ('[project]\nname = "other"', "project: there is no such field"),
        (PASSES.replace("fortress", "fortres"), "did you mean 'fortress'?"),
        (PASSES.replace("fortress", "gone.toml"), "gone.toml: there is no such file"),
        (PASSES.replace("enemy.sphere", "enemy.spere"), "did you mean 'sphere'?"),
        (SHOT + "expect.state.characters.arora.energy = 3", "did you mean 'aurora'?"),
        (SHOT + 'expect.events = [{ event = "check" }]', "did you mean 'checked'?"),
        (SHOT + 'expect.events = [{ event = "checked", hit = 2 }]', "did you mean 'hits'?"),
        (PASSES.replace("2 in", "13 in"), "start.characters.sakuya.cell: '13 in' is unknown"),
        (PASSES + "start.characters.sakuya.energy = 8", "8 is out of range; use 0 to 7"),
        (PASSES + "change.party.arora.frame.speed = 1", "did you mean 'aurora'?"),
        (PASSES + "change.sectors = 7", "change.sectors: 7 is unknown"),
    ],
    ids=lambda value: repr(value)[-24:],
)
def test_a_bad_script_is_named_with_its_cause(boostline, script, content, cause):
    path = script(content)
    message = boostline("script", path).refusal()
    assert message.startswith(f"boostline: {path}: ") and cause in message


def test_a_missing_script_is_named(boostline, tmp_path):
    assert (
        "gone.toml: there is no such file" in boostline("script", tmp_path / "gone.toml").refusal()
    )


def test_every_file_is_run_and_the_worst_status_stands(boostline, script):
    good, bad = script(PASSES, "good.toml"), script("", "bad.toml")
    wrong = script(PASSES.replace("224", "1"), "wrong.toml")
    assert boostline("script", wrong, good).status == 1
    ran = boostline("script", bad, wrong, good)
    assert ran.status == 2 and f"{wrong}: MISSED" in ran.out and f"{good}: ok" in ran.out
