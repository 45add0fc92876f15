"""What `boostline builds` prints."""

import json
import sys
from collections.abc import Sequence
from typing import Any

from game.cli.match_tables import new_table, plain_console
from game.cli.output import complain, escaped, say
from game.engine.schema import localised
from game.rulesets import ruleset_of
from tools.builds.search import Search
from tools.builds.study import FAR_ABOVE, AllRounder, Finding, Study
from tools.builds.trials import Trial
from tools.matches.batch import Failure

_MOST_FAILURES_SHOWN = 10


def print_study(study: Study) -> None:
    for finding in study.findings:
        _print_finding(finding)
    if len(study.findings) > 1:
        _print_all_rounders(study)
    _print_unused(study)


def _heading(words: str) -> None:
    plain_console().print(escaped(words), style="bold", soft_wrap=True)


def _bots(search: Search) -> dict[str, str]:
    return {side: search.batch.bots[side] for side in ruleset_of(search.batch.level).sides}


def _print_finding(finding: Finding) -> None:
    search, choices = finding.search, finding.search.choices
    _heading(f"{search.name}: {localised(choices.level.name)}")
    money = "" if choices.money is None else f", money {choices.money:,}"
    say(f"{' v '.join(_bots(search).values())}{money}, seed {search.batch.seed}")
    searched = f"{_builds_played(search):,} builds in {search.spent:,} matches"
    say(f"Searched {searched}. On {finding.own.asked:,} fresh seeds:")
    _print_rates("Build", [("Own", finding, finding.own), ("Best", finding, finding.best)])
    _print_build(finding.best)


def _builds_played(search: Search) -> int:
    return sum(each.asked > 0 for each in search.trials.values())


def _price(trial: Trial) -> int | None:
    return trial.choices.own_price if trial.build is None else trial.choices.price(trial.build)


def _print_rates(heading: str, rows: Sequence[tuple[str, Finding, Trial]]) -> None:
    priced, of_levels = _price(rows[0][2]) is not None, heading == "Level"
    numbers = ["Win rate", "95% interval", "Points over own", *["Top rate"] * of_levels]
    table = new_table([heading], numbers + ["Price"] * priced)
    for name, finding, trial in rows:
        gain = "{:+.0f} ({:+.0f} to {:+.0f})".format(*(100 * each for each in finding.gain(trial)))
        cells = [f"{trial.win_rate:.1%}", "{:.1%}-{:.1%}".format(*trial.interval)]
        cells += ["" if trial is finding.own else gain, *[f"{finding.top_rate:.1%}"] * of_levels]
        table.add_row(escaped(name), *cells, *([f"{_price(trial):,}"] if priced else []))
    say("")
    plain_console().print(table)
    say("")


def _print_build(trial: Trial) -> None:
    for line in (*trial.choices.toml(trial.build), ""):
        say(line)


def _print_all_rounders(study: Study) -> None:
    levels, near = len(study.findings), f"within {study.near * 100:.0f} points of the top rate"
    shown = [each for each in study.all_rounders if each.dominates]
    if not shown:
        _heading(f"No build was found {near} on more than half of the levels")
    for each in shown or study.all_rounders[:1]:
        verdict = "Dominates" if each.dominates else "The nearest"
        _heading(f"{verdict}: {near} on {len(each.near_best)} of {levels} levels")
        say(
            f"It beats their own by over {FAR_ABOVE * 100:.0f} points on {len(each.far_above_own)}."
        )
        _print_rates("Level", [(found.search.name, found, trial) for found, trial in each.played])
        _print_build(each.played[0][1])


def _print_unused(study: Study) -> None:
    good = f"{study.good_builds:,} good {'build' if study.good_builds == 1 else 'builds'}"
    if not study.unused:
        _heading(f"Every part on offer is used by one of the {good}")
        return
    _heading(f"Unused by the {good}, with how many builds tried each")
    table = new_table(["Section", "Parts"], [])
    for section in dict.fromkeys(each.part.section for each in study.unused):
        parts = [f"{part.id} ({tried})" for part, tried in study.unused if part.section == section]
        table.add_row(section, escaped(", ".join(parts)))
    plain_console().print(table)


def print_json(study: Study) -> None:
    """Prints one object. Its keys are documented, and must stay."""
    first = study.findings[0].search
    whole = {
        "ruleset": study.ruleset,
        "seed": first.batch.seed,
        **{side: _bots(first).get(side) for side in ("player", "enemy")},
        "levels": [_finding_json(each) for each in study.findings],
        "near": study.near,
        "all_rounders": [_all_rounder_json(each) for each in study.all_rounders],
        "good_builds": study.good_builds,
        "unused": [part._asdict() | {"tried": tried} for part, tried in study.unused],
        "failed": study.failed,
    }
    say(json.dumps(whole))


def _finding_json(finding: Finding) -> dict[str, Any]:
    search = finding.search
    return {
        "level": search.name,
        "money": search.choices.money,
        "searched_builds": _builds_played(search),
        "searched_matches": search.spent,
        "own": _rates_json(finding, finding.own),
        "best": _rates_json(finding, finding.best) | _build_json(finding.best),
        "top_rate": finding.top_rate,
    }


def _all_rounder_json(each: AllRounder) -> dict[str, Any]:
    return _build_json(each.played[0][1]) | {
        "dominates": each.dominates,
        "near_best": each.near_best,
        "far_above_own": each.far_above_own,
        "levels": {found.search.name: _rates_json(found, trial) for found, trial in each.played},
    }


def _rates_json(finding: Finding, trial: Trial) -> dict[str, Any]:
    gain, *interval = finding.gain(trial)
    return {
        "matches": trial.matches,
        "player_wins": trial.wins,
        "win_rate": trial.win_rate if trial.matches else None,
        "win_rate_ci95": trial.interval,
        "gain": gain,
        "gain_ci95": interval,
        "price": _price(trial),
    }


def _build_json(trial: Trial) -> dict[str, Any]:
    choices = trial.choices
    return {"build": choices.typed(trial.build), "toml": "\n".join(choices.toml(trial.build))}


def print_leaders(searches: Sequence[Search]) -> None:
    """Prints on stderr what a run that was cut short had found, so that its work is not lost."""
    for search in searches:
        if search.best and search.best.matches:
            complain(f"{search.name}: the leader after {search.spent:,} matches, not confirmed:")
            _print_aside(search.best)


def print_failures(failures: Sequence[tuple[str, Trial, Failure]]) -> None:
    for name, trial, failure in failures[:_MOST_FAILURES_SHOWN]:
        complain(f"{name}: {failure}")
        _print_aside(trial)
    if failures:
        complain(f"{len(failures):,} of the matches failed, and are left out of the win rates")


def _print_aside(trial: Trial) -> None:
    for line in [] if trial.build is None else trial.choices.toml(trial.build):
        print(escaped(line), file=sys.stderr)
