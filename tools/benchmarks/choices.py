"""`python -m tools.benchmarks.choices` times a choice early and late in one long battle.

A choice is taken by the table and autosaved. Times are by the wall clock, and include the write.
"""

from statistics import mean
from time import perf_counter

from msgspec.structs import replace

from game.client.menus.replay_list import ReplayList
from game.client.offscreen import offscreen_app
from game.rulesets.cast.actions import EndAction, Select
from game.rulesets.cast.level import Rules
from game.table.autosaver import Autosaver
from game.table.connection import Choose
from game.table.seats import PERSON
from game.table.sortie import Sortie
from tools.benchmarks.frames import SIZE
from tools.benchmarks.scale import long_lane
from tools.staging import temporary_home

_AROUND = (100, 10_000)
_EACH_WAY = 100


def choice_times(count: int) -> list[float]:
    """Plays a battle in which nobody attacks, keeps its replay, and returns each choice's time."""
    level = replace(long_lane(10), rules=Rules(turn_limit=200))
    sortie = Sortie(level, {"player": PERSON, "enemy": PERSON}, seed=1)
    table, times = sortie.open_table(), []
    autosaver = Autosaver(sortie, table, print)
    for _choice in range(count):
        seat, legal = table.to_move()[0], table.battle.legal_actions()
        action = next(each for each in legal if isinstance(each, Select | EndAction))
        began = perf_counter()
        table.obey(seat.id, seen := table.revision, Choose((str(action),)))
        update = table.update_for(seat.side, [seat], seen)
        autosaver.at_stop(began, deciding=True)
        fault = autosaver._slot and autosaver._slot.wait()
        times.append(perf_counter() - began)
        assert update.entries and not fault
    autosaver.close()
    return times


def main() -> None:
    times = choice_times(_AROUND[-1] + _EACH_WAY)
    for middle in _AROUND:
        near = [1000 * each for each in times[middle - _EACH_WAY : middle + _EACH_WAY]]
        print(f"around choice {middle:<7,} mean {mean(near):.2f} ms, longest {max(near):.1f} ms")
    app = offscreen_app(SIZE)
    began = perf_counter()
    app.push(ReplayList(app))
    app.draw()
    print(f"the list of replays opens in {1000 * (perf_counter() - began):.0f} ms")


if __name__ == "__main__":
    with temporary_home():
        main()
