"""A part is the same part in every release, however its name and description are worded."""

import pytest
from msgspec.structs import replace

from game.campaign.assembly import SOCKETS
from game.campaign.career import Refused
from game.campaign.assembly import with_ware
from game.campaign.offers import offers


def reworded(ware):
    return replace(ware, name="Old name", description="Old words")


def test_a_design_with_other_wording_is_built_from_the_campaigns_own_wares(career):
    career = replace(career, money=10**6)
    prefix = next(each.ware for each in offers(career, SOCKETS["right-hand-prefix"]) if each.ware)
    wanted = with_ware(career.machine, SOCKETS["right-hand-prefix"], prefix)
    weapon = replace(reworded(wanted.right_hand), prefix=reworded(prefix))
    design = replace(wanted, core=reworded(wanted.core), right_hand=weapon)
    built = career.refit(design, trade_in=True)
    assert (built.machine, built.money, built.spares) == (wanted, 10**6 - prefix.price, ())


def test_a_ware_with_other_numbers_is_not_on_sale(career):
    weapon = replace(reworded(career.machine.right_hand), damage=999)
    with pytest.raises(Refused, match="not on sale"):
        career.refit(replace(career.machine, right_hand=weapon), trade_in=True)
