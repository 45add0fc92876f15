"""`python -m tools.benchmarks.machines` measures the balance of CAST's catalogue."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cache
from itertools import combinations
from typing import Annotated

import typer
from msgspec.structs import replace

from game.bots.bot import Bot, RandomBot
from game.bots.greedy import Greedy
from game.bots.playout import final_outcome
from game.campaign.catalogue import cast_catalogue
from game.content.levels import load_level
from game.engine.dice import derive_seed
from game.rulesets import start_battle
from game.rulesets.cast.level import CastLevel, Machine, Weapon, field_of
from game.rulesets.cast.validation import slots_for
from tools.benchmarks.habits import Climber, Stander

HABITS: dict[str, type[Bot]] = {"stands": Stander, "climbs": Climber, "random": RandomBot}

Score = Counter[str]
"""Counts the matches `won`, `lost` and `drawn`."""


def ready_machines() -> list[Machine]:
    return [machine for machine in cast_catalogue().machines if machine.core]


@cache
def _duel() -> CastLevel:
    duel = load_level("duel")
    assert isinstance(duel, CastLevel)
    return duel


def duel_between(player: Machine, enemy: Machine) -> CastLevel:
    duel = _duel()
    first, second = duel.units
    return replace(duel, units=(replace(first, machine=player), replace(second, machine=enemy)))


def play_pairing(own: Machine, other: Machine, matches: int, bot: type[Bot] = Greedy) -> Score:
    """Plays `bot` in `own` against greedy in `other`, `matches` times from each seat."""
    score: Score = Counter()
    for seat, level in (("player", duel_between(own, other)), ("enemy", duel_between(other, own))):
        for index in range(matches):
            seed = derive_seed(index, f"{own.id} {other.id} {seat}")
            mine, theirs = bot(derive_seed(seed, "own")), Greedy(derive_seed(seed, "other"))
            player, enemy = (mine, theirs) if seat == "player" else (theirs, mine)
            battle = start_battle(level, seed)
            outcome = final_outcome(battle, {"player": player.choose, "enemy": enemy.choose})
            score[{seat: "won", "draw": "drawn"}.get(outcome, "lost")] += 1
    return score


def league(matches: int) -> dict[str, dict[str, Score]]:
    """Plays every ready machine against every other."""
    table: dict[str, dict[str, Score]] = {machine.id: {} for machine in ready_machines()}
    for own, other in combinations(ready_machines(), 2):
        score = table[own.id][other.id] = play_pairing(own, other, matches)
        table[other.id][own.id] = Counter(
            won=score["lost"], lost=score["won"], drawn=score["drawn"]
        )
    return table


def mirrors(bot: type[Bot], matches: int) -> dict[str, Score]:
    """Plays `bot` against greedy, both in the same machine."""
    return {each.id: play_pairing(each, each, matches, bot) for each in ready_machines()}


def armed_with(weapon: Weapon, matches: int) -> Score:
    """Plays the Trooper's frame, with that weapon alone, against every ready machine."""
    trooper = next(each for each in ready_machines() if each.id == "trooper")
    fitted = {field_of(slot): None for slot in trooper.weapons()}
    machine = replace(trooper, **fitted | {field_of(slots_for(weapon.kind)[0]): weapon})
    return summed(play_pairing(machine, other, matches) for other in ready_machines())


def summed(scores: Iterable[Score]) -> Score:
    return sum(scores, Counter())


def share(score: Score, result: str) -> float:
    return score[result] / score.total()


def _row(name: str, *shares: float | None) -> str:
    return f"{name:14}" + "".join(f"{'-':>10}" if s is None else f"{s:10.1%}" for s in shares)


def _heading(*names: str) -> str:
    return f"{names[0]:14}" + "".join(f"{name:>10}" for name in names[1:])


def _league(matches: int) -> Iterator[str]:
    table = league(matches)
    yield _heading("wins against", *table, "all", "drawn")
    for name, row in table.items():
        each = (share(row[other], "won") if other in row else None for other in table)
        overall = summed(row.values())
        yield _row(name, *each, share(overall, "won"), share(overall, "drawn"))


def _habits(matches: int) -> Iterator[str]:
    yield _heading("loses in", *(each.id for each in ready_machines()), "all", "drawn")
    for name, bot in HABITS.items():
        row = mirrors(bot, matches).values()
        each = (share(score, "lost") for score in row)
        yield _row(name, *each, share(summed(row), "lost"), share(summed(row), "drawn"))
    player, enemy = (unit.machine for unit in _duel().units)
    yield _heading("loses in duel", player.id, enemy.id)
    for name, bot in HABITS.items():
        sides = (
            play_pairing(player, enemy, matches, bot),
            play_pairing(enemy, player, matches, bot),
        )
        yield _row(name, *(share(score, "lost") for score in sides))


def _weapons(matches: int) -> Iterator[str]:
    yield _heading("alone", "wins", "drawn")
    for weapon in cast_catalogue().weapons:
        if not weapon.traits.passive:
            score = armed_with(weapon, max(matches // 10, 1))
            yield f"{_row(weapon.id, share(score, 'won'), share(score, 'drawn'))}  {weapon.kind}"


TABLES = {"league": _league, "habits": _habits, "weapons": _weapons}
TableName = StrEnum("TableName", "league habits weapons")


def main(
    table: Annotated[list[TableName] | None, typer.Option(help="[default: all]")] = None,
    count: Annotated[int, typer.Option("-n", min=1, help="Matches a seat of a pairing.")] = 100,
) -> None:
    """Measure the ready machines, fixed habits and single weapons against greedy."""
    for name in table or TABLES:
        for line in TABLES[name](count):
            print(line, flush=True)
        print()


if __name__ == "__main__":
    typer.run(main)
