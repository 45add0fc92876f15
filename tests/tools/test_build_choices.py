"""The builds that the search may try are those that the screens allow, and levels accept them."""

import tomllib
from random import Random

import pytest
from msgspec.structs import replace

import game
from game.campaign.cast.assembly import price_of, wares_of
from game.campaign.files import load_campaign
from game.campaign.paths import reference_careers
from game.content.levels import level_body, require_typed_level
from game.engine.errors import BoostlineError
from game.packs import library
from tests.packs.sample import source
from tools.builds.choices import Limits, PartId, inline
from tools.builds.games import choices_for

DUEL, ECLIPSE, SQUAD = map(game.load_level, ("duel", "eclipse", "squad"))


def wander(choices, steps=300):
    random, builds = Random(1), choices.starts()[:1]
    for _step in range(steps):
        builds.append(choices.changed(builds[-1], random) or builds[-1])
    return list(dict.fromkeys(builds))


def pasted(choices, build):
    """The level with the printed lines in place of its own loadout, through the validator."""
    body, typed = level_body(choices.level), tomllib.loads("\n".join(choices.toml(build)))
    if "party" in typed:
        return require_typed_level("", body | typed).party
    units = [body["units"][0] | typed, *body["units"][1:]]
    return require_typed_level("", body | {"units": units}).units[0].machine


@pytest.fixture
def pack(tmp_path):
    library.install(library.load_pack(source(tmp_path / "frontier")).pack)


@pytest.mark.parametrize("money", [None, 480_000, 3_000_000])
def test_every_machine_is_within_the_money_and_can_be_pasted(pack, money):
    choices = choices_for("duel", DUEL, Limits(money), None)
    builds = wander(choices)
    assert len(builds) > 20
    for build in builds:
        machine = choices.level_with(build).units[0].machine
        assert price_of(machine) <= (money or price_of(DUEL.units[0].machine))
    for build in builds[::8]:
        assert wares_of(pasted(choices, build)) == wares_of(
            choices.level_with(build).units[0].machine
        )
    assert PartId("weapons", "long-gun") in {p for build in builds for p in choices.parts(build)}


def test_every_party_fits_the_screens_slots_and_can_be_pasted(pack):
    choices = choices_for("eclipse", ECLIPSE, Limits(), None)
    builds = wander(choices, 600)
    parties = [choices.level_with(build).party for build in builds]
    assert {len(party) for party in parties} == {1, 2, 3, 4}
    members = [each for party in parties for each in party]
    assert all(1 <= len(each.weapons) <= 3 and len(each.abilities) <= 2 for each in members)
    assert "wren" in {each.id for each in members}
    assert "dart" in {weapon.id for each in members for weapon in each.weapons}
    for build, party in list(zip(builds, parties, strict=True))[::10]:
        assert pasted(choices, build) == party


def test_a_levels_own_numbers_are_kept_in_what_is_printed():
    first = ECLIPSE.party[0]
    odd = replace(first, name="Odd", weapons=(replace(first.weapons[0], shots=9),), microspheres=7)
    other = replace(ECLIPSE.party[1], microspheres=0)
    choices = choices_for("", replace(ECLIPSE, party=(odd, other)), Limits(), None)
    assert pasted(choices, choices.starts()[0]) == (odd, other)


def test_any_name_survives_as_toml():
    value = {"name": 'a "b" \\ \n \x7f \u202e 𠮷', "list": [1, 0.5, True]}
    assert tomllib.loads(f"x = {inline(value)}") == {"x": value}


def test_only_the_chosen_unit_is_refitted():
    second = [each for each in SQUAD.units if each.side == "player"][1]
    choices = choices_for("squad", SQUAD, Limits(2_000_000, second.id), None)
    units = choices.level_with(wander(choices, 20)[-1]).units
    assert [new.id for old, new in zip(SQUAD.units, units, strict=True) if old != new] == [
        second.id
    ]


def test_a_campaigns_builds_are_those_that_its_pilot_could_buy():
    career = reference_careers(load_campaign("contracts"))[1]
    choices = choices_for("", career.level(), Limits(), career)
    pilot, who = career.pilots[0], career.mission.pilot_units[0]
    builds = wander(choices, 100)
    assert len(builds) > 20
    for build in builds:
        machine = next(u.machine for u in choices.level_with(build).units if u.id == who)
        assert pilot.refit(machine, trade_in=True).money >= 0


def test_a_weapon_that_dealt_nothing_is_not_used():
    choices = choices_for("", ECLIPSE, Limits(), None)
    first = ECLIPSE.party[0]
    used = choices.parts(choices.starts()[0], {(first.id, first.weapons[1].id)})
    assert [part.id for part in used if part.section == "weapons"] == [first.weapons[1].id]


def test_too_little_money_is_refused():
    with pytest.raises(BoostlineError, match="duel: no CAST can be built for 1,000"):
        choices_for("duel", DUEL, Limits(1000), None)


@pytest.mark.parametrize(("level", "size"), [("eclipse", 2), ("fortress", 4)])
def test_a_party_keeps_the_size_that_was_asked_for(level, size):
    choices = choices_for("", game.load_level(level), Limits(party=size), None)
    assert {len(build) for build in wander(choices)} == {size}


def test_a_parts_rivals_cost_no_more_and_take_whichever_mount_suits_them():
    choices = choices_for("duel", DUEL, Limits(3_000_000), None)
    build = choices.refitted({"right-hand": "light-railgun", "left-back": ""})
    swaps = choices.swaps(build, PartId("weapons", "light-railgun"))
    machines = {rival: choices.level_with(each).units[0].machine for rival, each in swaps.items()}
    assert machines[""].right_hand is None
    assert machines["carbine"].right_hand.id == "carbine"
    cannon = machines["field-cannon"]
    assert (cannon.right_hand, cannon.right_back.id) == (None, "field-cannon")
    assert not {"light-railgun", "heavy-railgun", "shoulder-gun"} & set(swaps)
    own = price_of(choices.level_with(build).units[0].machine)
    assert all(price_of(each) <= own for each in machines.values())


def test_the_cheapest_generator_meets_the_next_in_price():
    choices = choices_for("duel", DUEL, Limits(), None)
    build = choices.refitted({"generator": "ember"})
    assert list(choices.swaps(build, PartId("generators", "ember"))) == ["cistern"]


def test_a_rival_takes_a_parts_place_with_everyone_who_has_it():
    choices = choices_for("eclipse", ECLIPSE, Limits(), None)
    build = choices.refitted({"weapons": "nova-beam needle-gun"})
    swaps = choices.swaps(build, PartId("weapons", "nova-beam"))
    assert {pick.weapons for pick in swaps["chain-gun"]} == {("chain-gun", "needle-gun")}
    assert {pick.weapons for pick in swaps["needle-gun"]} == {("needle-gun",)}
    assert "nova-beam" not in swaps


@pytest.mark.parametrize("level", [DUEL, ECLIPSE])
def test_a_refit_names_a_slot_that_is_unknown(level):
    with pytest.raises(BoostlineError, match="tail"):
        choices_for("", level, Limits(), None).refitted({"tail": "carbine"})
