"""A part is the same part in every release, however its name and description are worded."""

import pytest
from msgspec.structs import replace

from game.campaign.career import Refused
from game.campaign.cast.assembly import SOCKETS, with_ware
from game.campaign.cast.offers import offers


def reworded(ware):
    return replace(ware, name="Old name", description="Old words")


def test_a_design_with_other_wording_is_built_from_the_campaigns_own_wares(pilot):
    pilot = replace(pilot, money=10**6)
    prefix = next(each.ware for each in offers(pilot, SOCKETS["right-hand-prefix"]) if each.ware)
    wanted = with_ware(pilot.machine, SOCKETS["right-hand-prefix"], prefix)
    weapon = replace(reworded(wanted.right_hand), prefix=reworded(prefix))
    design = replace(wanted, core=reworded(wanted.core), right_hand=weapon)
    built = pilot.refit(design, trade_in=True)
    assert (built.machine, built.money, built.spares) == (wanted, 10**6 - prefix.price, ())


def test_a_ware_with_other_numbers_is_not_on_sale(pilot):
    weapon = replace(reworded(pilot.machine.right_hand), damage=999)
    with pytest.raises(Refused, match="not on sale"):
        pilot.refit(replace(pilot.machine, right_hand=weapon), trade_in=True)
