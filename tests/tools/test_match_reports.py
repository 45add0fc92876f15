from collections import Counter

import pytest

import game
from game.content.levels import shipped_levels
from game.engine.odds import wilson_interval
from game.engine.statistics import Tally
from game.rulesets import ruleset_of
from game.rulesets.avandner import events as ring
from game.rulesets.cast import events as lane
from game.rulesets.cast.battle import CastBattle
from tests.tools.match_help import RANDOM
from tools.benchmarks import engine
from tools.matches.batch import Batch, Failure, Result, play_batch
from tools.matches.outputs import as_text
from tools.matches.report import Report
from tools.matches.sweep import Setting, parse_sweep, with_setting

FORTRESS, DUEL = game.load_level("fortress"), game.load_level("duel")


@pytest.mark.parametrize(("wins", "matches"), [(81, 263), (1, 29), (0, 20), (20, 20)])
def test_the_interval_ends_where_the_score_test_rejects(wins, matches):
    low, high = wilson_interval(wins, matches)
    assert low <= wins / matches <= high
    assert (low == 0, high == 1) == (wins == 0, wins == matches)
    for end in {low, high} - {0, 1}:
        deviations = abs(wins / matches - end) / (end * (1 - end) / matches) ** 0.5
        assert deviations == pytest.approx(1.959964)


def combatants(level):
    return list(ruleset_of(level).combatants(level))


def tally(level, events):
    return ruleset_of(level).tally(level, events)


def checked(who, victim, source, damage):
    return ring.Checked(who, victim, source, (), 0, 0, (), (), 0, 0, damage)


def test_a_double_trigger_is_shared_and_excess_is_not_counted():
    who, whole = FORTRESS.party[0], FORTRESS.scaled(FORTRESS.enemy)
    events = [
        checked(who.id, "enemy", "first", 30),
        checked(who.id, "enemy", "second", 10),
        ring.Damaged("enemy", 40, (), 20, whole - 20),
        checked("enemy", who.id, beam := FORTRESS.enemy.triggers[0].id, 9999),
        ring.Damaged(who.id, 9999, (), 9999, 0),
    ]
    damage = {(who.id, "first"): 15, (who.id, "second"): 5, ("enemy", beam): who.frame.sphere}
    assert tally(FORTRESS, events)[:2] == ({who.id}, damage)


def test_a_boss_that_revives_has_survived():
    who, whole = FORTRESS.party[0].id, FORTRESS.scaled(FORTRESS.enemy)
    events = [
        checked(who, "enemy", "gun", whole),
        ring.Damaged("enemy", whole, (), whole, 0),
        ring.Destroyed("enemy"),
        ring.SphereSet(50, revived=True),
        checked(who, "enemy", "gun", 7),
        ring.Damaged("enemy", 7, (), 7, 43),
    ]
    assert tally(FORTRESS, events)[:2] == (set(), {(who, "gun"): whole + 7})


def test_a_shield_counts_for_the_durability_it_lost():
    who, by = (unit.id for unit in DUEL.units)
    shield = {"id": "plate", "class": "shield", "durability": 100, "weight": 0, "damage": 0}
    level = with_setting("duel", DUEL, Setting("units.1.machine.left_hand", shield))
    events = [
        lane.ShieldHit(who, "left-hand", 70, 30, by, "right-hand"),
        lane.ShieldHit(who, "left-hand", 70, 0, by, "left-hand"),
    ]
    assert tally(level, events).damage == {(by, "right-hand"): 70, (by, "left-hand"): 30}


def losses(level, state):
    """What each unit of a CAST battle, or each character of an Avandner battle, has lost."""
    if level.__class__ is FORTRESS.__class__:
        left = {who: each.sphere for who, each in state.characters.items()}
        return {each.id: each.frame.sphere - left[each.id] for each in level.party}

    def health(unit):
        return sum(unit.hp.values()) + sum(each.durability for each in unit.weapons.values())

    whole = CastBattle.new_state(level).units
    return {who: health(whole[who]) - health(unit) for who, unit in state.units.items()}


@pytest.mark.sweep(short=6)
@pytest.mark.parametrize("name", shipped_levels())
def test_the_tally_agrees_with_the_state_that_a_match_ends_in(name):
    level = game.load_level(name)
    known = {each.id: each for each in combatants(level)}
    for result in play_batch(Batch(level, RANDOM, 3, 1, keep_actions=True)):
        battle = game.start_battle(level, result.seed)
        events = [event for action in result.actions for event in battle.apply(action)]
        mended = sum(each.gained for each in events if isinstance(each, lane.Repaired))
        destroyed, damage = result.tally[:2]
        if battle.ruleset == "cast":
            units, dealt = battle.state.units, damage.total() - mended
            assert destroyed == {who for who in units if units[who].status == "destroyed"}
        else:
            units = {**battle.state.characters, "enemy": battle.state.enemy}
            dealt = sum(n for (who, _source), n in damage.items() if known[who].side == "enemy")
            # A part or an escort that fell may have been mended or brought back since.
            assert destroyed & set(units) == {who for who in units if not units[who].sphere}
        assert dealt == sum(losses(level, battle.state).values())
        assert all(source in known[who].sources for who, source in (*damage, *result.tally.attacks))
        assert all(n <= result.tally.attacks[source] for source, n in result.tally.hits.items())
        assert 0 <= result.tally.quiet_rounds <= battle.round
        assert sorted(fall.who for fall in result.tally.falls) == sorted(destroyed)
        grid = ruleset_of(level).report.grid(level)
        for fall in result.tally.falls:
            if fall.square and fall.who in units:
                place = grid.fields(fall.square)
                assert place == {field: getattr(units[fall.who], field) for field in place}


def test_a_report_leaves_failures_out_of_every_figure():
    report = Report("duel", Batch(DUEL, RANDOM, 20, 1))
    ours, theirs = (unit.id for unit in DUEL.units)
    for seed, (outcome, rounds, fallen, dealt) in enumerate(
        [("player", 4, {theirs}, 90), ("enemy", 6, {ours}, 10), *[("draw", 30, set(), 0)] * 2]
    ):
        damage = Counter({(ours, "right-hand"): dealt})
        report.add(Result(seed, outcome, rounds, Tally(frozenset(fallen), damage)))
    for seed in range(16):
        report.add(Failure(seed, "it hung"))
    found = report.as_json()
    wanted = {"matches": 4, "player_wins": 1, "enemy_wins": 1, "draws": 2, "win_rate": 0.25}
    wanted |= {"mean_rounds": 17.5, "rounds": {4: 1, 6: 1, 30: 2}, "failed": 16, "complete": False}
    assert {key: found[key] for key in wanted} == wanted
    assert len(found["failures"]) == 10
    unit = found["units"][0]
    assert (unit["survival_rate"], unit["mean_damage"]) == (0.75, 25)
    assert (unit["sources"][0]["id"], unit["sources"][0]["mean_damage"]) == ("right-hand", 25)


def test_only_names_that_a_spreadsheet_would_change_are_marked():
    for name in ["=1+1", "+A1", "-x", "@SUM(A1)", "\t=1", " =1", "＝1", "=a\nb", "#N/A", "'tis"]:
        assert as_text(name) == f"'{name}"
    for name in ["007", "1-2", "1E5", "50%", "TRUE", "Mar 1", "SEPT2", "3 pm", "１月２日", "1/2"]:
        assert as_text(name) == f"'{name}"
    for name in ["Duel", "決闘", "Marauder 2", "E2", "May", "2nd Wave", "./a.toml", "a=b", ""]:
        assert as_text(name) == name


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a.b=1,2.5,true", [1, 2.5, True]),
        (" A.B = 1, 2, ", [1, 2]),
        ("ａ．ｂ＝１，２、３", [1, 2, 3]),
        ("a.b=recruit, veteran", ["recruit", "veteran"]),
        ('a.b="x,y","要塞"', ["x,y", "要塞"]),
        ("a.b=[0,1],[1,0]", [[0, 1], [1, 0]]),
    ],
)
def test_a_sweep_is_read_as_people_type_it(text, values):
    assert parse_sweep(text) == [("a.b", value) for value in values]


def test_a_setting_reaches_an_entry_by_id_or_number():
    for key in (DUEL.units[1].id, "2"):
        level = with_setting("duel", DUEL, Setting(f"units.{key}.cell", 9))
        assert (level.units[0], level.units[1].cell) == (DUEL.units[0], 9)


def test_the_benchmark_counts_each_choice_of_a_match_once():
    stops = [len(battle.legal_actions()) for battle in engine.boostline("fortress").decisions(4)]
    assert min(stops) >= 2
    fixed = engine.Engine("fixed", lambda _seed: iter(stops), abs)
    sample = engine.measure(fixed, iter(range(10**9)), 0.01)
    assert sample.decisions == sample.matches * len(stops) > 0


def test_the_benchmark_leaves_out_catanatrons_forced_moves():
    catanatron = pytest.importorskip("catanatron")
    counted = sum(1 for _game in engine.catanatron().decisions(3))
    choices = []

    class Counting(catanatron.RandomPlayer):
        def decide(self, game, playable_actions):
            choices.append(len(playable_actions))
            return super().decide(game, playable_actions)

    catanatron.Game([Counting(catanatron.Color.RED), Counting(catanatron.Color.BLUE)], 3).play()
    assert counted == sum(count > 1 for count in choices) < len(choices)
