"""Grades, difficulties, parts that are won, resale, and rewards that are drawn."""

import pytest
from msgspec.structs import replace

import game
from game.bots import BOTS
from game.campaign.avandner.rewards import Pick
from game.campaign.career import Refused
from game.campaign.cast.assembly import SOCKETS, with_ware
from game.campaign.cast.offers import offers
from game.campaign.difficulty import DIFFICULTIES
from game.campaign.files import load_campaign, shipped_campaigns
from game.campaign.games import GAMES, begin_career
from game.campaign.grades import par_of
from game.campaign.paths import paths, reference_problems
from game.campaign.stored import career_table, require_career
from game.rulesets import ruleset_of
from game.rulesets.cast.level import Paint
from tests.campaign.branching import KILLED, hunt
from tests.campaign.sample import KNIFE, flown, on_sale, typed, written

TROPHY = KNIFE | {"id": "trophy", "price": 9000}
MEDAL = {"id": "medal", "accuracy": 1, "price": 500}


@pytest.fixture
def begin(tmp_path):
    return lambda body, *how: begin_career(load_campaign(written(tmp_path, body)), *how)


def reloaded(career):
    return require_career("", career_table(career))


def won(career):
    return career.settled(career.supposed(won=True))


def with_salvage(bonus_when=KILLED):
    body = typed() | {"resale": 50}
    first = body["missions"][0]
    first["level"]["bonuses"] = [{"id": "quick", "when": bonus_when, "reward": {"money": 1000}}]
    first["salvage"] = [{"weapons": [TROPHY]}, {"bonus": "quick", "auxiliaries": [MEDAL]}]
    return body


def armed(pilot, ware, slot="left-hand", **how):
    return pilot.refit(with_ware(pilot.machine, SOCKETS[slot], ware), **how)


def ended(career, turn):
    battle = game.start_battle(career.level(), 1)
    battle.state.outcome, battle.state.round = "player", turn
    return battle


@pytest.mark.parametrize(
    ("turn", "hp", "missed", "grade"),
    [
        (4, {}, (), "S"),
        (5, {}, ("par",), "A"),
        (4, {"head": 0}, ("losses",), "A"),
        # Of 1,700 HP, 850 and then 849 are left.
        (4, {"torso": 1, "legs": 49}, (), "S"),
        (4, {"torso": 1, "legs": 48}, ("health",), "A"),
        (5, {"head": 0}, ("par", "losses"), "B"),
        (5, {"torso": 1, "legs": 0}, ("par", "losses", "health"), "C"),
    ],
)
def test_a_cast_win_drops_a_grade_for_each_mark_missed(begin, turn, hp, missed, grade):
    body = typed()
    body["missions"][0]["level"]["par"] = 4
    battle = ended(career := begin(body), turn)
    battle.state.units["a"].hp.update(hp)
    account = reloaded(career.settled(career.account(battle))).history[0]
    assert (account.missed, account.grade) == (missed, grade)


def test_bonus_goals_take_the_place_of_health_and_a_loss_has_no_grade(begin):
    battle = ended(career := begin(with_salvage()), 1)
    battle.state.units["a"].hp.update(torso=1, legs=1)
    assert career.account(battle).missed == ("bonuses",)
    battle.state.outcome = "draw"
    assert career.account(battle).grade is None


def test_an_avandner_win_is_graded_by_rounds_and_the_fallen(begin):
    career = begin(hunt())
    assert career.account(ended(career, 10)).grade == "S"
    first, second = (battle := ended(career, 11)).state.characters.values()
    first.sphere, second.sphere = 0, 1
    assert career.account(battle).missed == ("par", "losses", "early-or-whole")


@pytest.mark.parametrize(
    ("rounds", "fallen", "grade"),
    [(6, 0, "S"), (5, 1, "S"), (6, 1, "A"), (7, 0, "A"), (5, 2, "A"), (7, 1, "B"), (7, 2, "C")],
)
def test_a_party_of_three_makes_up_for_a_loss_by_a_round_to_spare(rounds, fallen, grade):
    career = begin_career(load_campaign("ferries"))
    battle = ended(career, rounds)
    assert par_of(battle.level) == 6
    for n, each in enumerate(battle.state.characters.values()):
        each.sphere = int(n >= fallen)
    assert career.account(battle).grade == grade


@pytest.mark.parametrize(("limit", "turns", "par"), [(30, None, 10), (9, None, 5), (30, 14, 14)])
def test_the_usual_par_is_half_the_limit_but_allows_for_the_goal(career, limit, turns, par):
    level = career.level()
    rules, goal = replace(level.rules, turn_limit=limit), replace(level.goal, turns=turns)
    assert par_of(replace(level, rules=rules, goal=goal)) == par


@pytest.mark.parametrize(
    ("difficulty", "bot", "hp", "pay"),
    [
        ("easy", "easy", 80, 13_750),
        ("normal", "greedy", 100, 11_000),
        ("hard", "search", 110, 9900),
    ],
)
def test_a_cast_difficulty_sets_the_bot_the_enemys_hp_and_the_pay(begin, difficulty, bot, hp, pay):
    career = reloaded(begin(with_salvage(), difficulty))
    own, enemy = career.level().units
    assert career.seats == {"player": "person", "enemy": bot if bot in BOTS else "greedy"}
    assert (own.machine.core.torso, enemy.machine.hull.hp) == (500, hp)
    assert flown(career).pilots[0].money == 3000 + pay


def test_a_bosss_phases_come_at_the_same_shares_of_its_sphere(begin):
    body = hunt() | {"hard": {"enemy_health": 150}}
    level = body["missions"][0]["level"]
    revive = {"id": "again", "sphere": 40, "effects": [{"effect": "set-sphere", "sphere": 60}]}
    level["enemy"] |= {"sphere": 100, "triggers": [revive], "parts": [{"id": "arm", "sphere": 9}]}
    low = [{"condition": "health", "unit": who, "at_most": 20} for who in ("enemy", "sakuya")]
    level["triggers"] = [{"id": "t", "when": low, "effects": [{"effect": "set-flag", "flag": "f"}]}]
    hard = begin(body, "hard").level()
    (trigger,), (part,) = hard.enemy.triggers, hard.enemy.parts
    spheres = hard.enemy.sphere, trigger.sphere, trigger.effects[0].sphere, part.sphere
    assert spheres == (150, 60, 90, 14)
    assert [each.at_most for each in hard.triggers[0].when] == [30, 20]
    assert hard.party == begin(body).level().party


@pytest.mark.parametrize("name", shipped_campaigns())
def test_every_shipped_mission_is_sound_on_every_difficulty(name):
    campaign = load_campaign(name)
    for career in (begin_career(campaign, each) for each in DIFFICULTIES):
        for level in map(career.crewed, range(len(campaign.missions))):
            assert list(ruleset_of(level).battle.level_problems(level)) == []
            assert len(GAMES[ruleset_of(level).name].marks(level)) == 3


def test_a_win_brings_its_parts_and_a_bonus_goal_its_own(begin):
    def spares(body):
        return [each.id for each in reloaded(flown(begin(body))).pilots[0].spares]

    assert spares(with_salvage()) == ["medal", "trophy"]
    assert spares(with_salvage([{"condition": "unit-lost", "unit": "a"}])) == ["trophy"]
    career = begin(with_salvage())
    assert career.settled(career.supposed(won=False)).pilots[0].spares == ()


def test_a_part_that_is_won_is_neither_bought_nor_sold(begin):
    pilot = won(begin(with_salvage())).pilots[0]
    (trophy,) = pilot.spares
    assert trophy in [each.ware for each in offers(pilot, SOCKETS["left-hand"])]
    with pytest.raises(Refused, match="cannot be sold"):
        pilot.sell(trophy)
    fitted = armed(pilot, trophy)
    with pytest.raises(Refused, match="not on sale"):
        armed(fitted, trophy, "right-hand")
    assert armed(fitted, None, trade_in=True) == pilot


def test_the_default_shop_leaves_out_what_is_won(begin):
    body = {key: value for key, value in typed().items() if key != "shop"}
    body["missions"][2]["salvage"] = [{"auxiliaries": ["rangefinder"]}]
    del body["missions"][1]["stock"]
    body["machine"] = "trooper"
    auxiliaries = [each.id for each in begin(body).campaign.shop.auxiliaries]
    assert auxiliaries
    assert "rangefinder" not in auxiliaries


def test_a_save_cannot_hold_a_part_that_was_not_won(begin):
    career = begin(with_salvage())
    early = career.with_pilot(replace(career.pilots[0], spares=won(career).pilots[0].spares))
    with pytest.raises(game.LevelError, match="has not offered 'trophy'"):
        reloaded(early)


def test_a_reference_may_use_what_its_path_has_won(begin):
    def problems(mission, assumed, **parts):
        body = with_salvage()
        body["missions"][0]["assumed_bonuses"] = assumed
        body["missions"][mission]["reference"] = {"machine": body["machine"] | parts}
        return len(reference_problems(begin(body).campaign))

    assert [problems(n, [], left_hand=TROPHY) for n in (0, 1)] == [1, 0]
    assert [problems(1, each, auxiliaries=[MEDAL]) for each in ([], ["quick"])] == [1, 0]


def test_salvage_names_a_bonus_goal_of_its_level(begin):
    body = with_salvage()
    body["missions"][0]["salvage"][1]["bonus"] = "quik"
    with pytest.raises(game.LevelError, match=r"salvage\.2\.bonus: .*did you mean 'quick'"):
        begin(body)


def test_a_part_goes_back_at_its_price_until_it_has_flown(begin):
    career = begin(typed() | {"resale": 60, "money": 4000})
    blade = on_sale(pilot := career.pilots[0], "blade")
    assert armed(pilot, None, "right-hand", trade_in=True).money == 4000 + 3000
    # One blade is flown, and one stays on the shelf.
    two = armed(armed(armed(pilot, blade), blade, "left-hangar"), None, "left-hangar")
    career = reloaded(career.with_pilot(two))
    assert armed(career.pilots[0], None, trade_in=True).sell(blade).money == 4000
    back = reloaded(won(career)).pilots[0]
    assert armed(back, None, trade_in=True).sell(blade).money == 10_000 + 2000 + 1200


def test_names_portrait_and_paint_are_kept_and_flown(career, pilot):
    paint = Paint(armour="red", trim="black")
    own = (
        pilot.named(" 隼\n二 ").with_portrait("pilot-3").with_machine_named("Ember").painted(paint)
    )
    career = reloaded(career.with_pilot(armed(own, on_sale(own, "blade"))))
    unit = career.level().units[0]
    assert (unit.name, unit.portrait) == career.speakers()["pilot-1"] == ("隼 二", "pilot-3")
    assert (unit.machine.name, unit.machine.paint) == ("Ember", paint)
    assert own.named(" ").name == "Kite"
    with pytest.raises(Refused, match="up to 24"):
        pilot.named("x" * 25)
    with pytest.raises(Refused, match="not on offer"):
        pilot.with_portrait("nobody")


def pooled():
    body = hunt()
    pool = [{"id": f"plate-{n}", "sphere": n} for n in range(1, 8)]
    first = body["missions"][0] | {"rewards": pool, "draw": 3, "routes": []}
    first["reference"] = {"reward": "plate-7", "character": "aurora"}
    return body | {"missions": [first | {"id": f"boss-{n}"} for n in range(3)]}


def test_each_career_draws_its_own_rewards_and_keeps_them(begin):
    start, draws = begin(pooled()), set()
    for career in (replace(start, id=f"run-{n}") for n in range(20)):
        after = won(career)
        assert len(after.on_offer) == 3
        assert after.on_offer == career.drawn(0) == reloaded(after).on_offer
        draws.add(tuple(after.on_offer))
        with pytest.raises(Refused, match="not on offer"):
            after.take(Pick(reward=min(set(range(7)) - set(after.on_offer)), character=0))
        taken = max(after.on_offer)
        after = after.take(Pick(reward=taken, character=0))
        assert after.party[0].frame.sphere == start.party[0].frame.sphere + taken + 1
        assert taken not in won(after).on_offer
    assert len(draws) > 10
    assert set().union(*draws) == set(range(7))


def test_paths_take_the_reference_reward_whatever_is_drawn(begin):
    career = begin(pooled())
    last = paths(career.campaign)[0].steps[-1].career
    assert last.party[1].frame.sphere == career.party[1].frame.sphere + 2 * 7
