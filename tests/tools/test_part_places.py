"""Every part has a place to be measured in. `tools.benchmarks.parts` has the figures."""

import pytest
import typer

from game.campaign.cast.defaults import every_ware
from game.content.catalogues import load_catalogue
from game.engine.errors import BoostlineError
from game.rulesets import avandner
from tools.benchmarks import parts

PLACES = {each.name: each for each in parts.places()}


def test_every_part_of_both_catalogues_has_a_place():
    ring = load_catalogue(avandner.RULESET)
    expected = {f"cast/{each.id}" for each in every_ware().each()}
    expected |= {f"avandner/{each.id}" for each in (*ring.frames, *ring.weapons, *ring.abilities)}
    assert set(PLACES) == expected


def test_each_build_can_be_had_there_with_its_part_and_with_its_rival():
    assert [name for name, each in PLACES.items() if each.rival not in each.builds()[1]] == []


def test_a_part_that_is_not_yet_on_sale_is_refused():
    with pytest.raises(BoostlineError, match="cast/kiln: stray-sov does not allow"):
        PLACES["cast/kiln"]._replace(level="stray-sov").builds()


def test_the_race_finds_that_a_gun_is_a_stronger_rival_than_an_empty_hand(capsys):
    parts.main(["cast/service-rifle"], count=2, race=2)
    part, level, *_rates, rival = capsys.readouterr().out.splitlines()[1].split()[:6]
    assert (part, level) == ("cast/service-rifle", "stray-sov")
    assert rival in ("carbine", "sidearm", "pin-laser")


def test_an_unknown_part_is_named():
    with pytest.raises(typer.BadParameter, match="cast/spoon"):
        parts.main(["cast/spoon"])
