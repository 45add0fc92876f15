"""Buying, selling and assembling (C30, C31)."""

import pytest
from msgspec.structs import replace

from game.campaign import machine_files
from game.campaign.career import Refused
from game.campaign.cast.assembly import SOCKETS, with_ware
from game.campaign.cast.offers import offers
from game.campaign.cast.sheet import sheet_of
from game.content.storage import user_folder
from tests.campaign.sample import flown, on_sale


def offered(pilot, socket):
    return {each.ware and each.ware.id: each for each in offers(pilot, SOCKETS[socket])}


def test_what_comes_off_is_a_spare_that_is_fitted_free_or_sold_for_its_price(pilot):
    rifle, armed = pilot.machine.right_hand, pilot.machine
    bare = pilot.refit(offered(pilot, "right-hand")[None].machine)
    assert (bare.money, bare.spares, bare.machine.right_hand) == (3000, (rifle,), None)
    assert bare.refit(armed) == pilot
    assert (bare.sell(rifle).money, bare.sell(rifle).spares) == (8000, ())
    with pytest.raises(Refused, match="no spare"):
        pilot.sell(rifle)


def test_stock_comes_with_its_mission(career, pilot):
    later = flown(career).pilots[0]
    assert "sniper-rifle" not in offered(pilot, "right-hand")
    with pytest.raises(Refused, match="not on sale"):
        replace(pilot, money=10**6).refit(offered(later, "right-hand")["sniper-rifle"].machine)


def test_no_deal_begins_a_debt_but_an_even_or_better_one_is_made_in_debt(pilot):
    knifed = offered(pilot, "right-hand")["blade"].machine
    with pytest.raises(Refused, match="It costs 2,000, and you have 1,999"):
        replace(pilot, money=1999).refit(knifed)
    assert replace(pilot, money=2000).refit(knifed).money == 0
    assert replace(pilot, money=-9000).refit(knifed, trade_in=True).money == -6000


def test_a_part_that_does_not_fit_says_why(career):
    pilot = flown(career).pilots[0]
    assert "200" in offered(pilot, "left-hangar")["sniper-rifle"].misfit
    assert offered(pilot, "left-hand-prefix")["piercing"].misfit == "Fit a weapon first"
    assert list(offered(pilot, "left-back")) == [None]
    pilot = pilot.refit(offered(pilot, "left-hand")["sniper-rifle"].machine)
    # 600 + 100 + 250, and 100 more.
    assert "1050" in offered(pilot, "right-hangar")["rifle"].misfit.replace(",", "")


def test_a_prefix_comes_off_with_its_weapon_as_a_spare_of_its_own(pilot):
    pilot = pilot.refit(offered(pilot, "right-hand-prefix")["piercing"].machine)
    pilot = pilot.refit(with_ware(pilot.machine, SOCKETS["right-hand"], None))
    assert set(pilot.spares) == {on_sale(pilot, "rifle"), on_sale(pilot, "piercing")}


def test_the_sheet_gives_load_energy_and_accuracy_by_distance(pilot):
    sheet = sheet_of(pilot.machine)
    assert (sheet.load, sheet.limit, sheet.light, sheet.heavy) == (700, 1000, 600, 900)
    assert (sheet.hp, sheet.load_bonus, sheet.dodge_cost) == (1700, 0, 6)
    assert sheet.accuracy("right-hand") == [4, 5, 6, 7, 8, 7, 6, 5, 4]
    assert sheet_of(pilot.machine, pilot.campaign.skills).accuracy("right-hand")[4] == 9


def test_a_saved_machine_replaces_only_its_namesake(pilot):
    other = offered(pilot, "left-hand")["blade"].machine
    machine_files.save_machine(pilot.machine, "../隼 one")
    machine_files.save_machine(pilot.machine, "two")
    machine_files.save_machine(other, " two ")
    saved = {each.name: each.left_hand for each in machine_files.saved_machines()}
    assert saved == {"../隼 one": None, "two": other.left_hand}
    assert len(list(user_folder("machines").iterdir())) == 2
