import pytest

from game import load_level
from game.campaign.catalogue import cast_catalogue
from game.content.levels import check_level, level_body, shipped_levels
from game.rulesets.avandner.effects import SetSphere
from game.rulesets.avandner.level import Loop
from game.rulesets.avandner.level_warnings import unintended as avandner_warnings
from game.rulesets.cast.level_warnings import unintended as cast_warnings
from tools.editor.documents import from_template
from tools.editor.paths import put


def warned(level, changes=()):
    for path, value in dict(changes).items():
        level = put(level, path, value)
    assert check_level(level_body(level))[1] == []
    found = avandner_warnings(level) if hasattr(level, "party") else cast_warnings(level)
    return {each.field: each.message for each in found}


@pytest.mark.parametrize("name", shipped_levels())
def test_no_shipped_level_has_any(name):
    assert warned(load_level(name)) == {}


def test_a_unit_that_nothing_can_hit():
    core = ("units", 1, "machine", "core")
    level = from_template("cast").level
    found = warned(level, {(*core, "evasion"): 30, (*core, "evasion_cap"): 30})
    assert list(found) == ["units.2.machine"] and "nothing can hit" in found["units.2.machine"]
    assert warned(level, {(*core, "evasion"): 30}) == {}, "the cap holds it down"


@pytest.mark.parametrize(("wall", "warnings"), [(1, []), (4, ["ground"])])
def test_walkers_with_rifles_on_either_side_of_a_wall(wall, warnings):
    sov = next(each for each in cast_catalogue().machines if each.id == "rifle-sov")
    ground = tuple(wall * (cell in (10, 11)) for cell in range(1, 21))
    changes = {("units", 0, "machine"): sov, ("units", 1, "machine"): sov, ("ground",): ground}
    assert list(warned(from_template("cast").level, changes)) == warnings


GRIND, REBOOT = ("enemy", "triggers", 0), ("enemy", "triggers", 1)


@pytest.mark.parametrize(
    ("changes", "field", "words"),
    [
        ({(*GRIND, "sphere"): 120}, "enemy.triggers.1.sphere", "never above"),
        ({(*GRIND, "sphere"): 0}, "enemy.triggers.1.sphere", "at sphere 0"),
        (
            {(*GRIND, "sphere"): None, (*GRIND, "round"): 31},
            "enemy.triggers.1.round",
            "ends before",
        ),
        ({(*REBOOT, "uses"): None}, "enemy.triggers.2.uses", "every time"),
        ({("party", 0, "weapons", 0, "energy"): 30}, "party.1.weapons.1.energy", "more energy"),
    ],
)
def test_what_cannot_work_in_a_ring(changes, field, words):
    found = warned(load_level("fortress"), changes)
    assert list(found) == [field] and words in found[field]


def test_a_threshold_above_the_start_can_fire_once_the_boss_has_healed_past_it():
    changes = {(*GRIND, "sphere"): 120, (*REBOOT, "effects"): (SetSphere(sphere=500),)}
    assert warned(load_level("fortress"), changes) == {}


def test_a_loop_that_is_never_entered():
    level = load_level("fortress")
    spare = Loop(id="spare", doctrines=(put(level.enemy.loops[0].doctrines[0], ("id",), "other"),))
    assert list(warned(level, {("enemy", "loops"): (*level.enemy.loops, spare)})) == [
        "enemy.loops.2"
    ]
