"""What bots cache belongs to the battle's level, and is bounded for the whole of it."""

import gc
import weakref
from itertools import combinations, islice

import pytest

import game
from game.bots import new_bot
from game.bots.playout import play_out
from game.rulesets.cast.hiding import Hidden, leave_out
from game.rulesets.cast.setup import setup_of
from game.table.sortie import Sortie
from tests.avandner import drill as avandner
from tests.cast.drill import cast, drill, sov


def cast_level():
    """Its reinforcement gives the player's view a setup of its own."""
    return drill(cast("a", 5), cast("x", 10), sov("y", 20, arrives=9), ceiling=2)


def avandner_level():
    return avandner.drill(avandner.target("highest"), avandner.area("odd"))


@pytest.mark.parametrize("bot", ["greedy", "search"])
@pytest.mark.parametrize(("make_level", "choices"), [(cast_level, 2), (avandner_level, 4)])
def test_a_closed_battles_setup_is_freed_though_its_level_is_kept(make_level, choices, bot):
    level = make_level()
    table = Sortie(level, seed=1).open_table()
    battle = table.battle
    choose = new_bot(bot, battle.ruleset, 1).choose
    played = list(islice(play_out(battle, {"player": choose, "enemy": choose}), choices))
    assert len(played) == choices
    assert any(each.__module__.startswith("game.bots") for each in battle.setup.memo)
    # Whatever holds a kit, the lane or a view's setup holds the shared memo too.
    watched = [weakref.ref(battle.setup), weakref.ref(battle.setup.memo)]
    table.close()
    del table, battle, choose
    gc.collect()
    assert [each() for each in watched] == [None, None]


def test_the_setups_made_from_one_level_do_not_pile_up():
    setup = setup_of(game.load_level("squad"))
    made = []
    for hidden in combinations(setup.kits, 4):
        # The search cuts down a view, which may itself have been cut down.
        state = game.start_battle(setup.level, 1).state
        view = leave_out(setup, state, Hidden(frozenset(hidden[:2])))
        made.append(weakref.ref(leave_out(view, state, Hidden(frozenset(hidden[2:])))))
    gc.collect()
    assert sum(each() is not None for each in made) <= 64 < len(made)
