"""Flying a lost mission again, and knowing beforehand what a defeat would do."""

import pytest
from msgspec.structs import replace

from game.campaign.career import Refused
from game.campaign.cast.assembly import WEAPONS, with_ware
from game.campaign.cast.career import Share
from game.campaign.files import campaign_body
from game.campaign.games import game_of
from game.campaign.known import known_campaign, known_progress, require_known_campaign
from game.campaign.stored import career_table, require_career, require_progress
from game.engine.errors import LevelError
from game.table.saves import read_save
from tests.campaign.branching import fork, hunt
from tests.campaign.sample import WHOLE_HP, flown, on_sale, typed
from tests.files.test_version_1 import kept
from tests.online.careers import career_of


def reloaded(career):
    return require_career("", career_table(career))


def as_a_guest(career):
    campaign = require_known_campaign("", campaign_body(known_campaign(career, launched=False)))
    return require_progress("", known_progress(career), campaign)


def won(career):
    return career.settled(career.supposed(won=True))


def lost(career, **account):
    return career.settled(replace(career.supposed(won=False), **account))


def test_each_try_is_fined_and_changes_nothing_else(career):
    career = before = won(career)
    for tries in (1, 2):
        defeat = reloaded(flown(career))
        assert (defeat.next, defeat.passed_by, defeat.retry_fine()) == (2, 1, 0)
        career = reloaded(defeat.retry())
        assert (career.junction.offered, career.passed_by) == ((1,), None)
        assert career.level() == before.level()
        assert career.pilots == (replace(before.pilots[0], money=13_000 - tries * WHOLE_HP * 100),)
    career = reloaded(won(career))
    assert (career.next, career.pilots[0].money) == (2, 63_000 - 2 * WHOLE_HP * 100)


def test_giving_up_is_fined_only_if_the_mission_is_flown_again(career):
    defeat = lost(career, shares=(Share(hp_lost=125),))
    assert (defeat.pilots[0].money, defeat.retry_fine()) == (3000, 12_000)
    again = defeat.pick(0)
    assert (again.next, again.pilots[0].money, again.history[0].shares[0].fine) == (
        0,
        -9000,
        12_000,
    )


def test_the_next_missions_stock_cannot_be_taken_back_to_a_retry():
    start = career_of(typed() | {"money": 20_000})
    defeat = lost(start)
    pilot, rifle = defeat.pilots[0], on_sale(defeat.pilots[0], "sniper-rifle")
    assert defeat.new_wares() == [rifle]
    armed = pilot.refit(with_ware(pilot.machine, WEAPONS["left-hand"], rifle))
    with pytest.raises(Refused, match=r"Sell .* first"):
        defeat.with_pilot(armed).retry()
    again = defeat.with_pilot(armed.refit(pilot.machine, trade_in=True)).retry()
    assert again.pilots == start.pilots and not again.new_wares()
    # Nor by a group's undo.
    rules, bought = game_of(start.campaign).group, defeat.with_pilot(armed)
    with pytest.raises(Refused, match="not on sale"):
        rules.changed(again, rules.change_between(defeat, bought), [bought, defeat])


def test_a_retry_forgets_the_defeats_route_flags_and_talk():
    body = fork()
    body["missions"][0]["routes"][1] = {"to": ["trap"], "sets": ["late"], "talk": [{"words": "Oh"}]}
    defeat = lost(career_of(body), flags=("loud",))
    assert defeat.junction.flags == ("late", "loud") and defeat.talk
    assert as_a_guest(defeat).passed_by == 0
    for again in (reloaded(defeat.retry()), as_a_guest(defeat.retry())):
        assert (again.junction.offered, again.junction.flags, again.talk) == ((0,), (), ())


def test_a_party_retries_too_and_on_any_difficulty():
    body = hunt()
    del body["missions"][0]["routes"]
    again = reloaded(lost(replace(career_of(body), difficulty="hard")).retry())
    assert (again.next, again.rewards) == (0, ())
    assert won(again).next == 1 and won(again).rewards


def test_no_retry_follows_a_win_an_ending_or_a_defeat_that_the_campaign_offers_again(career):
    for after in (career, won(career), lost(won(won(career))), lost(career_of(hunt()))):
        assert after.passed_by is None
        with pytest.raises(Refused):
            after.retry()
    table = career_table(won(career))
    table["history"][0]["retried"] = True
    with pytest.raises(LevelError, match="not flown again"):
        require_career("", table)


def test_a_version_1_career_goes_on_after_a_defeat_as_it_did():
    career = reloaded(lost(require_career("", read_save(kept("save-contracts")).career)))
    assert (career.next, career.passed_by) == (4, None)


@pytest.mark.parametrize(
    ("routes", "after"),
    [
        ([{"to": ["trap"]}], "goes-on"),
        ([{"to": ["gate", "trap"]}], "offered-again"),
        ([{"to": ["ruin"]}], "ends"),
        ([], "ends"),
        ([{"flags": ["loud"], "to": ["ruin"]}, {"to": ["trap"]}], "may-end"),
        ([{"unless": ["again"], "sets": ["again"], "to": ["gate"]}], "offered-again"),
    ],
)
def test_what_a_defeat_would_do_is_known_beforehand_even_to_a_guest(routes, after):
    body = fork()
    body["missions"][0]["routes"][1:] = routes
    career = career_of(body)
    assert career.after_defeat(0) == as_a_guest(career).after_defeat(0) == after
