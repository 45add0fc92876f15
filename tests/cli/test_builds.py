import json
import tomllib

import pytest

from tests.tools.match_help import QUICK, go_wrong_in, own, workers_of
from tools.builds import study

SMALL = ("-n", 50, "--confirm", 6)


def test_the_results_do_not_depend_on_the_jobs_and_own_is_what_match_gives(boostline):
    command = "builds", "fortress", "duel", "hive", *SMALL, *QUICK, "--json"
    one, two = (boostline(*command, "--jobs", jobs) for jobs in (1, 2))
    assert one == two and (one.status, one.err) == (0, "")
    avandner, cast = map(json.loads, one.out.splitlines())
    assert [each["level"] for each in avandner["levels"]] == ["fortress", "hive"]
    assert list(avandner["all_rounders"][0]["levels"]) == ["fortress", "hive"]
    (duel,) = cast["levels"]
    assert tomllib.loads(duel["best"]["toml"]) == duel["best"]["build"]
    assert duel["best"]["price"] <= duel["own"]["price"] == duel["money"]
    matched = json.loads(boostline("match", "duel", "-n", 6, *QUICK, "--json", "--jobs", 1).out)
    assert duel["own"]["player_wins"] == matched["player_wins"]


def test_a_failed_match_is_left_out_and_named(boostline, monkeypatch):
    go_wrong_in(monkeypatch, 1)
    ran = boostline("builds", "fortress", "hive", *SMALL, "--player", own("Raises"), "--jobs", 1)
    assert ran.status == 2
    assert "fortress: the match with seed 1 failed" in ran.err
    assert all(words in ran.out for words in ("Own", "Best", "party = [", "top rate", "Unused"))


def test_a_broken_bot_ends_the_run(boostline):
    ran = boostline("builds", "fortress", "--player", own("Broken"), "--jobs", 1)
    assert "10 in a row failed" in ran.refusal()


def test_an_interrupted_run_gives_its_leaders(boostline, monkeypatch):
    def interrupt(*_arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(study, "_confirmed", interrupt)
    ran = boostline("builds", "fortress", *SMALL, *QUICK, "--jobs", 1)
    assert (ran.status, ran.out, workers_of()) == (130, "", [])
    assert "not confirmed" in ran.err and "party = [" in ran.err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "one or more levels"),
        ("duel --campaign contracts", "one or more levels"),
        ("duel duel", "given twice"),
        ("dule", "did you mean 'duel'?"),
        ("duel --unit goblin", "--unit: 'goblin' is unknown"),
        ("duel --money 5", "give more --money"),
        ("fortress --money 5", "--money is for another game"),
        ("duel --party 2", "--party is for another game"),
        ("fortress --party 5", "out of range"),
        ("duel -n 3", "-n"),
        ("duel --jobs 2 --cluster x", "no --jobs"),
    ],
)
def test_bad_input_is_refused(boostline, options, cause):
    assert cause in boostline("builds", *options.split()).refusal()
