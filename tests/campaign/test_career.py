"""C49 to C52, between missions."""

import pytest
from msgspec.structs import replace

from game.campaign.career import Refused
from game.campaign.cast.assembly import SOCKETS, with_ware
from game.campaign.cast.career import fine_for
from game.campaign.cast.pilot import perception_chance
from game.campaign.files import load_campaign
from game.campaign.games import begin_career
from game.campaign.paths import reference_careers
from game.campaign.stored import career_table, require_career
from game.engine.dice import ScriptedDice
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.events import PerceptionChecked
from game.table.saves import Save, read_save, write_save
from tests.campaign.sample import WHOLE_HP, flown, on_sale, typed, written
from tests.cast.drill import WHOLE, Drill, cast, drill, sov


def reloaded(career, path):
    write_save(Save("between missions", None, career_table(career)), path)
    return require_career(path, read_save(path).career)


def fitted(career, socket, name, **how):
    (pilot,) = career.pilots
    machine = with_ware(pilot.machine, SOCKETS[socket], on_sale(pilot, name))
    return career.with_pilot(pilot.refit(machine, **how))


def purse(career):
    return career.pilots[0].money, career.pilots[0].experience


def ended(career, outcome, status="active", **hp):
    table = Drill(career.level(), a=hp)
    table["a"].status, table.state.outcome = status, outcome
    return career.account(CastBattle(career.level(), table.state, ScriptedDice([])))


def test_example_19_destroyed_after_losing_1234_hp(career):
    lost = {"torso": 500, "head": 200, "legs": 400, "left-arm": 134}
    left = {part: WHOLE[part] - each for part, each in lost.items()}
    account = ended(career, "enemy", "destroyed", **left)
    assert (account.shares[0].hp_lost, account.shares[0].fine) == (1234, 123_000)
    assert career.settled(account).pilots[0].money == 3000 - 123_000


def test_example_20_a_roll_of_20_fails_and_30_experience_make_35(career, pilot):
    level = drill(cast("a", 5, perception=20), sov("x", 10), prize="bonus")
    assert Drill(level, dice=[20]).seen(PerceptionChecked, "prize") == [None]
    assert Drill(level, dice=[19]).seen(PerceptionChecked, "prize") == ["bonus"]
    trained = replace(pilot, experience=30).sharpen().sharpen().sharpen()
    assert (pilot.perception, trained.perception, trained.experience) == (20, 35, 0)
    assert career.with_pilot(trained).level().units[0].perception == 35
    assert perception_chance(35) == 0.34


@pytest.mark.parametrize(("lost", "fine"), [(0, 0), (9, 0), (10, 1000), (19, 1000), (20, 2000)])
def test_c50_the_fine_rounds_down(lost, fine):
    assert fine_for(lost) == fine


def test_c50_only_a_destroyed_pilot_is_fined_even_if_the_others_win(career):
    assert ended(career, "enemy", torso=0).shares[0].fine == 0
    (share,) = ended(career, "player", "destroyed", torso=0, head=0).shares
    assert (share.reward, share.fine, share.net) == (10_000, 70_000, -60_000)


def test_c49_a_draw_is_a_failure_without_reward(career):
    after = career.settled(ended(career, "draw"))
    assert (*purse(after), after.mission.level.name) == (3000, 0, "Ambush")


def test_c51_skills_cost_experience_and_fly_with_the_pilot(career, pilot):
    (aim,) = career.campaign.skills
    with pytest.raises(Refused, match="takes 20 experience, and you have 19"):
        replace(pilot, experience=19).learn(aim)
    learnt = replace(pilot, experience=45).learn(aim)
    assert (learnt.experience, career.with_pilot(learnt).level().units[0].skills) == (25, (aim,))
    with pytest.raises(Refused, match="Already learnt"):
        learnt.learn(aim)


def test_a_whole_campaign_with_purchases_a_fine_and_a_save_between_missions(career, tmp_path):
    save = tmp_path / "save.msgpack"
    career = flown(fitted(career, "left-hand", "blade"))
    assert purse(career) == (3000 - 2000 + 10_000, 30)

    career = fitted(career, "right-hand", "sniper-rifle", trade_in=True)
    career = career.with_pilot(career.pilots[0].learn(career.campaign.skills[0]).sharpen())
    assert purse(career) == (11_000 - 12_000 + 5000, 0)
    assert reloaded(career, save) == career

    career = flown(reloaded(career, save))
    fine = WHOLE_HP // 10 * 1000
    assert (career.history[-1].outcome, career.history[-1].shares[0].fine) == ("enemy", fine)
    assert purse(career) == (4000 - fine, 0)

    career = reloaded(career, save)
    with pytest.raises(Refused, match="costs 1,000"):
        fitted(career, "right-hand-prefix", "piercing")
    pilot = career.level().units[0]
    assert (pilot.name, pilot.machine.right_hand.id) == ("Kite", "sniper-rifle")

    career = flown(career)
    assert [each.won for each in career.history] == [True, False, True]
    assert (career.over, *purse(career)) == (True, 4000 - fine + 200_000, 10)
    assert reloaded(career, save) == career


def test_the_shipped_campaign_is_flown_to_its_end_through_a_save_after_each_mission(tmp_path):
    campaign = load_campaign("contracts")
    career, ledger = begin_career(campaign), campaign.money
    references = reference_careers(campaign)
    while not career.over:
        career = career.pick(number := career.junction.offered[0])
        machine = references[number].pilots[0].machine
        try:
            bought = career.with_pilot(career.pilots[0].refit(machine, trade_in=True))
        except Refused:
            bought = career
        ledger -= career.pilots[0].money - bought.pilots[0].money
        # The later ones are flown at random, so that the last is sure to be lost.
        career = flown(bought, len(career.history), "greedy" if number < 2 else "random")
        account, mission = career.history[-1], campaign.missions[number]
        (share,) = account.shares
        met = (each for each in mission.level.bonuses if each.id in account.bonuses)
        ledger += mission.pay.money * account.won + sum(each.reward.money for each in met)
        ledger -= share.hp_lost // 10 * 1000 * share.destroyed
        career = reloaded(career, tmp_path / "save.msgpack")
        assert career.pilots[0].money == ledger
    assert career.pilots[0].machine != campaign.machine
    assert career.junction.ending.result == "lost"
    assert {(True, False), (False, True)} <= {
        (each.won, each.shares[0].fine > 0) for each in career.history
    }


def test_a_pilot_takes_the_named_units_place_and_has_no_rank(tmp_path):
    body = typed()
    body["missions"][0]["level"]["units"].append(cast("b", 1, rank="trained"))
    body["missions"][0]["unit"] = "b"
    career = begin_career(load_campaign(written(tmp_path, body)))
    wingman, _enemy, pilot = career.level().units
    assert (pilot.machine, pilot.rank, pilot.cell) == (career.campaign.machine, None, 1)
    assert wingman.machine != career.campaign.machine
