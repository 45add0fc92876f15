import json
import re
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

import game
from game.cli.matches import parse_band
from game.content.levels import save_level
from tests.cast.drill import BLADE, cast, drill
from tests.tools.match_help import (
    COMMAND,
    QUICK,
    go_wrong_in,
    is_running,
    own,
    rows_of,
    wait_until,
    workers_of,
)
from tools.matches.batch import match_seed
from tools.matches.sweep import parse_sweep, with_setting

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def match(boostline, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: boostline("match", *arguments, "--jobs", 1)


def objects(ran):
    return [json.loads(line) for line in ran.out.splitlines()]


def test_json_rows_and_replays_tell_one_story(match):
    ran = match("duel", "fortress", *QUICK, "-n", 6, "--json", "--csv", "a/b.csv", "--replays", "r")
    assert (ran.status, ran.err) == (0, "")
    assert [found["ruleset"] for found in objects(ran)] == ["cast", "avandner"]
    rows = rows_of(Path("a/b.csv"))
    for found in objects(ran):
        own_rows = [row for row in rows if row["level"] == found["level"]]
        outcomes = Counter(row["outcome"] for row in own_rows)
        assert found["matches"] == len(own_rows) == 6
        counts = [found[key] for key in ("player_wins", "enemy_wins", "draws")]
        assert counts == [outcomes[key] for key in ("player", "enemy", "draw")]
        assert found["mean_rounds"] == sum(int(row["rounds"]) for row in own_rows) / 6
        assert found["mean_quiet_rounds"] == sum(int(row["quiet_rounds"]) for row in own_rows) / 6
        firsts = {each["id"]: each["matches"] for each in found["first"]}
        assert firsts == Counter(row["first"] for row in own_rows)
        dealt = sum(unit["mean_damage"] for unit in found["units"] if unit["side"] == "enemy")
        assert dealt == pytest.approx(sum(int(row["enemy_damage"]) for row in own_rows) / 6)
    for row in rows:
        (file,) = Path("r").glob(f"{row['level']}_*_{row['seed']}.msgpack")
        replay = game.load_replay(file)
        assert (str(replay.seed), replay.outcome) == (row["seed"], row["outcome"])

    match("duel", *QUICK, "-n", 1, "--seed", rows[4]["seed"], "--csv", "one.csv")
    assert rows_of(Path("one.csv")) == [rows[4]]


@pytest.mark.parametrize(
    ("language", "wanted"),
    [
        (
            "en",
            [
                "1. 100% of the matches run out of time and are drawn.",
                "A match lasts 3.0 turns, and 100% of them pass without a shot.",
                "Drawn at the time limit: 40 of 40.",
                "Never fired: blade (a).",
            ],
        ),
        ("ja", ["1. 100%の対戦が時間切れで引き分けになります。"]),
    ],
)
def test_the_report_opens_with_why_nobody_wins(match, language, wanted):
    units = cast("a", 1, BLADE), cast("x", 400, None)
    save_level(drill(*units, width=400, rules={"turn_limit": 3}), "far.msgpack")
    lines = match("far.msgpack", *QUICK, "-n", 40, "--lang", language).out.splitlines()
    assert lines[3] == wanted[0]
    assert [each for each in lines if each in wanted] == wanted


def test_level_text_stays_text(match):
    name = "=[red]要塞[/x] :smile: \x1b[2J"
    level = game.load_level("fortress")
    enemy = replace(level.enemy, name="[/boss]\x1b]0;x\x07")
    files = ["a/..要塞 [b]&.msgpack", "b/..要塞 [b]&.msgpack"]
    for file in files:
        save_level(replace(level, name=name, enemy=enemy), file)
    ran = match(*files, *QUICK, "-n", 1, "--csv", "out.csv", "--replays", "r")
    assert "=[red]要塞[/x] :smile: \\x1b[2J" in ran.out
    assert "[/boss]\\x1b]0;x\\x07" in ran.out
    assert "\x1b" not in ran.out + ran.err
    for heading in ("Won", "Lost", "Drawn", "95% interval", "Rounds", "Survived", "Damage"):
        assert heading in ran.out
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert rows_of(Path("out.csv"))[0]["name"] == f"'{name}"
    names = {path.name for path in Path("r").iterdir()}
    assert names == {"要塞-b_random_1.msgpack", "要塞-b_random_2_1.msgpack"}


def test_a_sweep_plays_each_value_on_the_same_seeds_and_is_judged(match):
    sweep = "--sweep", "enemy.sphere=1,9999", "--expect-win-rate", "100%:100%"
    ran = match("fortress", "-n", 3, *sweep, "--csv", "out.csv")
    assert re.search(r"^1 +3 +0 +0 +100.0%", ran.out, re.M)
    assert re.search(r"^9999 +0 ", ran.out, re.M)
    assert ran.status == 1
    assert ran.err.splitlines() == [
        "boostline: fortress enemy.sphere=9999: the win rate 0.00% (0 of 3) is outside 100% to 100%"
    ]
    rows = rows_of(Path("out.csv"))
    assert [row["sweep_value"] for row in rows] == ["1"] * 3 + ["9999"] * 3
    assert [row["seed"] for row in rows[:3]] == [row["seed"] for row in rows[3:]]


def test_the_manuals_sweeps_are_sound():
    sweeps = re.findall(r"^\| `([a-z]+\.\S+=\S+)`", (DOCS / "matches.md").read_text("utf-8"), re.M)
    assert len(sweeps) == 7
    for sweep in sweeps:
        level = game.load_level("duel" if sweep.startswith("units") else "fortress")
        settings = parse_sweep(sweep)
        assert len({with_setting("", level, each) for each in settings}) == len(settings)


def test_the_manuals_bot_beats_random(match):
    (source,) = re.findall(r"```python\n(.*?)```", (DOCS / "bots.md").read_text("utf-8"), re.S)
    assert len(source.splitlines()) <= 20
    Path("gunner.py").write_text(source)
    bots = "--player", "gunner:Gunner", "--enemy", "random"
    ran = match("duel", "fortress", *bots, "-n", 20, "--json")
    assert (ran.status, ran.err) == (0, "")
    duel, fortress = objects(ran)
    assert duel["win_rate_ci95"][0] > 0.5
    assert fortress["complete"]


def test_a_failed_match_is_named_and_is_no_draw(match, monkeypatch):
    go_wrong_in(monkeypatch, seed := match_seed(1, 2))
    options = "--json", "--csv", "out.csv", "--expect-win-rate", "0:1"
    ran = match("fortress", "-n", 4, "--player", own("Raises"), *options)
    assert ran.status == 2
    assert f"the match with seed {seed} failed: the player's bot" in ran.err
    (found,) = objects(ran)
    assert (found["matches"], found["failed"], found["failures"][0]["seed"]) == (3, 1, seed)
    assert found["player_wins"] + found["enemy_wins"] + found["draws"] == 3
    assert rows_of(Path("out.csv"))[2]["outcome"] == "failed"


def test_a_bot_that_always_fails_ends_the_run(match):
    ran = match("duel", "-n", 10**6, "--enemy", own("Broken"), "--json", "--plot", "out.png")
    (found,) = objects(ran)
    assert (ran.status, found["failed"], found["draws"], found["win_rate"]) == (2, 10, 0, None)
    assert "the enemy's bot" in ran.err
    assert "\x1b" not in ran.err
    assert not Path("out.png").exists()


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("absent:Bot", "No module named 'absent'"),
        ("typo:Bot", "SyntaxError: '(' was never closed (typo.py, line 1)"),
        (own("Absent"), "has no Absent"),
        (own("NoBot"), "must subclass game.Bot"),
    ],
    ids=["module", "syntax", "class", "base"],
)
def test_a_bot_that_cannot_be_loaded_leaves_the_old_file(match, bot, cause):
    Path("typo.py").write_text("(")
    Path("out.csv").write_text("old")
    assert cause in match("duel", "--player", bot, "--csv", "out.csv").refusal()
    assert Path("out.csv").read_text() == "old"
    assert not list(Path().glob(".boostline*"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--player gredy", "did you mean 'greedy'?"),
        ("absent", "no such level"),
        ("--csv level.toml", "must end in .csv"),
        ("--plot out.jpg", "must end in .png"),
        ("--csv folder.csv", "cannot be written"),
        ("--plot file/out.png", "cannot be written"),
        ("--replays file", "cannot be written"),
        ("--timeout nan", "--timeout"),
        ("--cluster x", "no --jobs"),
        ("--sweep enemy.sphere", "write it like"),
        ("--sweep enemy.sphere=", "1 to 100 values"),
        ("--sweep enemy.sphere=1,,2", "none of them empty"),
        ("--sweep enemy.sphere=5,5", "given twice"),
        ("--sweep enemy.sphere=5 --sweep sectors=6 --sweep name=a", "one field or two"),
        ("--sweep enemy.sphere=5 --sweep enemy.sphere=6", "would undo the first"),
        ("--sweep party.1.microspheres=5 --sweep party.*.microspheres=6", "would undo the first"),
        ("--sweep party.*.microsphers=5", "did you mean 'microspheres'?"),
        ("--sweep enemy.*=5", "every entry of a list"),
        ("--sweep enemy.escorts.*.sphere=5", "no entries there"),
        ("--sweep enemy.spere=5", "did you mean 'sphere'?"),
        ("--sweep enemy.sphere=5,0", "with enemy.sphere=0: enemy.sphere: 0 is out of range"),
        ("--sweep party.9.microspheres=1", "'9' is unknown"),
        ("--expect-win-rate 0.5", "cannot be read"),
        ("--expect-win-rate nan:1", "cannot be read"),
        ("--expect-win-rate 0.6:0.4", "from low to high"),
        ("--expect-win-rate 40:160", "within 0% to 100%"),
        ("--expect-win-rate 0.4:60", "mixes a share and a percentage"),
    ],
)
def test_bad_input_is_refused_before_an_endless_batch(match, options, cause):
    Path("folder.csv").mkdir()
    Path("file").touch()
    assert cause in match("fortress", "-n", 10**9, *options.split()).refusal()


@pytest.mark.parametrize(
    "text", ["0.4:0.6", ".4 : .60", "40:60", "40%:60%", "40:60%", "４０：６０％"]
)
def test_a_band_is_read_as_people_type_it(text):
    assert parse_band(text) == (0.4, 0.6)


@pytest.mark.sweep(short=1)
@pytest.mark.skipif(sys.platform == "win32", reason="it signals single processes")
@pytest.mark.parametrize("how", ["SIGINT", "SIGHUP", "SIGKILL"])
def test_a_stopped_run_leaves_no_worker_and_no_half_file(tmp_path, how):
    out = tmp_path / "out.csv"
    out.write_text("old")
    options = *QUICK, "-n", "100000000", "--jobs", "2", "--json", "--csv", out
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # The tests may be running under nohup, whose setting a child inherits.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)
    with subprocess.Popen([*COMMAND, "fortress", *options], **pipes) as run:
        try:
            wait_until(lambda: any(f.stat().st_size > 999 for f in tmp_path.glob(".boostline*")))
            workers = workers_of(run.pid)
            assert (len(workers), out.read_text()) == (2, "old")
            # A terminal sends Ctrl+C to the workers too.
            for process in [*workers, run] if how == "SIGINT" else [run]:
                process.send_signal(getattr(signal, how))
            stdout, stderr = run.communicate(timeout=60)
        finally:
            run.kill()
    if how == "SIGKILL":
        wait_until(lambda: not any(map(is_running, workers)))
        assert out.read_text() == "old"
        return
    found = json.loads(stdout)
    assert not any(map(is_running, workers))
    assert (run.returncode, found["complete"], found["failed"]) == (130, False, 0)
    assert found["matches"] == len(rows_of(out)) > 0
    assert stderr == f"boostline: interrupted after {found['matches']:,} of 100,000,000 matches\n"
