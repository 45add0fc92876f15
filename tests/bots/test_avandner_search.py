import pytest

import game
from game.bots import BOTS
from game.bots.avandner.moves import equivalent_cells
from game.bots.greedy import TACTICS
from game.bots.search import Search
from game.engine.dice import ScriptedDice, SeededDice
from tests.avandner.drill import BLADE, GUN, Drill, area, character, doctrine, drill, effect, target
from tests.generic import checks
from tests.generic.avandner_levels import avandner_level

HEAVY = {"shots": 8, "multiplier": 10}
SURE = {"shots": 6, "target": 10}
"""Six hits at least, and so 60 damage from the drill's gun."""


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(TACTICS["avandner"], "budget", lambda _view: 1)


def choice(table):
    return str(Search(1).choose(table.battle))


def played(bot, level, seed):
    record = game.record_battle(level, seed)
    while record.battle.outcome is None:
        assert len(record.choices) < 2000
        record.apply(bot.choose(record.battle))
    return record


def test_it_dives_into_the_centre_to_strike_and_to_shelter():
    level = drill(area("all", **HEAVY), party=[character("a", weapons=[BLADE])])
    assert choice(Drill(level, a="1 in")) == "a boost centre"


def test_it_moves_first_when_that_wakes_an_ability():
    rush = {"id": "rush", "when": "moved", "shots": 4}
    level = drill(party=[character("a", weapons=[GUN], abilities=[rush])])
    assert choice(Drill(level, a="1 in")).startswith("a boost")


def test_it_holds_its_fire_while_a_friend_stands_where_the_trigger_strikes():
    grind = doctrine("grind", target("in", shots=12, target=9, multiplier=10), sphere=390)
    party = [character("a", weapons=[GUN | SURE]), character("b", weapons=[GUN | SURE])]
    level = drill(target("highest", multiplier=20), party=party, triggers=[grind], sphere=400)
    exposed = Drill(level, a="1 out", b={"cell": "1 in", "sphere": 50})
    assert choice(exposed) == "order b, a"
    assert not choice(exposed.play("order a, b")).startswith("a attack")
    assert choice(Drill(level, a="1 out", b="1 out").play("order a, b")) == "a attack gun"


def test_it_saves_its_energy_for_the_weapon_that_pays():
    weapons = [GUN | {"multiplier": 2, "energy": 3}, GUN | SURE | {"id": "beam", "energy": 6}]
    table = Drill(drill(party=[character("a", weapons=weapons)]), a={"cell": "1 in", "energy": 3})
    assert choice(table) == "a end turn"


def test_it_waits_out_a_barrier_with_its_one_shot():
    party = [character("a", {"output": 0}, weapons=[GUN | SURE | {"energy": 8}])]
    level = drill(party=party, sphere=60)
    assert choice(Drill(level, {"barrier": 50}, a="1 in")) == "a end turn"
    assert choice(Drill(level, a="1 in")) == "a attack gun"


def test_it_stalls_rather_than_die():
    table = Drill(drill(area("1", **HEAVY)), a={"cell": "1 in", "energy": 1, "sphere": 10})
    assert choice(table.play("a end turn")).startswith("a thrust")


def test_it_spends_a_microsphere_to_win_or_to_survive():
    party = [character("a", microspheres=1, microsphere_value=7)]
    winning = Drill(drill(party=party, sphere=15), a="1 in").play("a attack gun", dice=[2, 9])
    dying = Drill(drill(target("all"), party=party), a={"cell": "1 in", "sphere": 10})
    assert choice(winning) == "a spend microsphere"
    assert choice(dying.play("a end turn", "a hold", dice=[2])) == "a spend microsphere"


def test_it_keeps_a_microsphere_that_would_only_set_off_a_trigger():
    doom = doctrine("doom", area("all", **HEAVY), effect("set-sphere", sphere=200), sphere=45)
    party = [character("a", weapons=[GUN | SURE], microspheres=1, microsphere_value=7)]
    table = Drill(drill(party=party, triggers=[doom], sphere=110), a="1 in")
    assert choice(table.play("a attack gun", dice=[2] * 6)) == "a keep microsphere"


@pytest.mark.parametrize("name", BOTS)
def test_the_coming_rolls_never_change_a_bots_choice(name, hasty):
    kind = BOTS[name]
    for battle, remaining in checks.stops(game.load_level("fortress"), seed=1):
        if remaining:
            before, chosen = checks.snapshot(battle), kind(7).choose(battle)
            assert checks.snapshot(battle) == before
            for dice in (ScriptedDice([1] * 99), ScriptedDice([10] * 99), SeededDice(5)):
                assert kind(7).choose(battle.view_for(battle.seat, dice)) == chosen


def test_a_seed_repeats_whatever_is_cached(hasty):
    level = game.load_level("fortress")
    first = played(Search(3), level, 3)
    assert level.memo
    assert played(Search(3), level, 3).choices == first.choices


@pytest.mark.sweep(short=4)
@pytest.mark.parametrize("seed", range(16))
def test_it_plays_any_mix_of_effects_to_the_end(seed, hasty):
    level = avandner_level(seed, set_pieces=seed >= 8)
    assert played(Search(seed), level, seed).battle.outcome is not None


def test_cells_are_alike_only_where_every_area_repeats():
    def kinds(*areas):
        return len(set(equivalent_cells(Drill(drill(*map(area, areas))).battle.setup).values()))

    assert [kinds("in"), kinds("odd"), kinds("odd", "1,4,7,10"), kinds("1-5")] == [3, 5, 13, 25]
