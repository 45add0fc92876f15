"""The balance of the lane's catalogue: `python -m tools.benchmarks.machines`."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import permutations

from msgspec.structs import replace

from game.bots.bot import Bot, RandomBot
from game.bots.cast.greedy import CastGreedy
from game.bots.cast.habits import Climber, Stander
from game.campaign.catalogue import cast_catalogue
from game.content.levels import load_level
from game.engine.dice import derive_seed
from game.rulesets import start_battle
from game.rulesets.cast.level import CastLevel, Machine, Weapon, field_of
from game.rulesets.cast.validation import slots_for

HABITS: dict[str, type[Bot]] = {"stands": Stander, "climbs": Climber, "random": RandomBot}

Tally = Counter[str]
"""Matches `won`, `lost` and `drawn`."""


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


def face(own: Machine, other: Machine, matches: int, bot: type[Bot] = CastGreedy) -> Tally:
    """How `bot` in `own` does against greedy in `other`, in that many matches from each seat."""
    tally: Tally = Counter()
    for seat, level in (("player", duel_between(own, other)), ("enemy", duel_between(other, own))):
        for index in range(matches):
            seed = derive_seed(index, f"{own.id} {other.id} {seat}")
            mine, theirs = bot(derive_seed(seed, "own")), CastGreedy(derive_seed(seed, "other"))
            battle = start_battle(level, seed)
            while battle.outcome is None:
                battle.apply((mine if battle.seat == seat else theirs).choose(battle))
            tally[{seat: "won", "draw": "drawn"}.get(battle.outcome, "lost")] += 1
    return tally


def league(matches: int) -> dict[str, dict[str, Tally]]:
    """Every ready machine against every other."""
    table: dict[str, dict[str, Tally]] = {machine.id: {} for machine in ready_machines()}
    for own, other in permutations(ready_machines(), 2):
        if other.id not in table[own.id]:
            tally = table[own.id][other.id] = face(own, other, matches)
            turned = Counter(won=tally["lost"], lost=tally["won"], drawn=tally["drawn"])
            table[other.id][own.id] = turned
    return table


def mirrors(bot: type[Bot], matches: int) -> dict[str, Tally]:
    """`bot` against greedy, both in the same machine."""
    return {each.id: face(each, each, matches, bot) for each in ready_machines()}


def armed_with(weapon: Weapon, matches: int) -> Tally:
    """The Trooper's frame, with that weapon alone, against every ready machine."""
    trooper = next(each for each in ready_machines() if each.id == "trooper")
    fitted = {field_of(slot): None for slot in trooper.weapons()}
    machine = replace(trooper, **fitted | {field_of(slots_for(weapon.kind)[0]): weapon})
    return summed(face(machine, other, matches) for other in ready_machines())


def summed(tallies: Iterable[Tally]) -> Tally:
    return sum(tallies, Counter())


def share(tally: Tally, result: str) -> float:
    return tally[result] / tally.total()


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
        each = (share(tally, "lost") for tally in row)
        yield _row(name, *each, share(summed(row), "lost"), share(summed(row), "drawn"))
    player, enemy = (unit.machine for unit in _duel().units)
    yield _heading("loses in duel", player.id, enemy.id)
    for name, bot in HABITS.items():
        sides = (face(player, enemy, matches, bot), face(enemy, player, matches, bot))
        yield _row(name, *(share(tally, "lost") for tally in sides))


def _weapons(matches: int) -> Iterator[str]:
    yield _heading("alone", "wins", "drawn")
    for weapon in cast_catalogue().weapons:
        if not weapon.traits.passive:
            tally = armed_with(weapon, max(matches // 10, 1))
            yield f"{_row(weapon.id, share(tally, 'won'), share(tally, 'drawn'))}  {weapon.kind}"


TABLES = {"league": _league, "habits": _habits, "weapons": _weapons}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", action="append", choices=TABLES, help="default: all of them")
    parser.add_argument("-n", type=int, default=100, help="matches from each seat of a pairing")
    arguments = parser.parse_args()
    if arguments.n < 1:
        parser.error("-n must be at least 1")
    for name in arguments.table or TABLES:
        for line in TABLES[name](arguments.n):
            print(line, flush=True)
        print()


if __name__ == "__main__":
    main()
