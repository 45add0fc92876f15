from itertools import combinations
from typing import get_args

import pygame
import pytest

from game.client.cast.machines import Appearance, assemble, loose_part
from game.client.sprites import SPRITES
from game.rulesets.cast.goal import Backdrop
from game.rulesets.cast.level import SLOTS, Body, CoreKind, Part
from game.rulesets.cast.weapon_classes import WeaponClass

CORES = get_args(CoreKind)
HULLS = get_args(Body)
CLASSES = get_args(WeaponClass)
PARTS = [part for part in get_args(Part) if part != "hull"]
MOUNTS = [slot for slot in SLOTS if "hangar" not in slot]
EVERY_PART = [(core, part) for core in CORES for part in PARTS] + [(hull, "hull") for hull in HULLS]


def pixels(image):
    return pygame.image.tobytes(image, "RGBA")


def solid(image):
    return pygame.mask.from_surface(image).count()


def overlap(first, second):
    """The share of two outlines that is common to both, when they are centred on each other."""
    offset = pygame.Vector2(first.get_rect().center) - second.get_rect().center
    common = pygame.mask.from_surface(first).overlap_area(pygame.mask.from_surface(second), offset)
    return common / (solid(first) + solid(second) - common)


def touches(image, point):
    """Near the metal, not on it: a railgun's muzzle is the gap between its rails."""
    return solid(image.subsurface(pygame.Rect(point - (5, 5), (10, 10)).clip(image.get_rect()))) > 0


def standing(machine):
    return machine.image.height - machine.feet.y <= 2


@pytest.mark.parametrize("body", CORES + HULLS)
def test_every_weapon_shows_in_every_slot_with_its_points_in_the_picture(body):
    bare = assemble(Appearance(body, "player"), 60)
    for slot in MOUNTS:
        for kind in CLASSES:
            machine = assemble(Appearance(body, "player", weapons=((slot, kind),)), 60)
            assert pixels(machine.image) != pixels(bare.image), (slot, kind)
            assert machine.image.get_bounding_rect() == machine.image.get_rect()
            assert standing(machine), (slot, kind)
            points = [machine.feet, machine.chest, machine.nozzle, machine.muzzle(slot)]
            points += [machine.part_centre(part) for part in get_args(Part)]
            assert all(machine.image.get_rect().collidepoint(point) for point in points)


@pytest.mark.parametrize("body", CORES + HULLS)
def test_the_chest_and_the_nozzle_are_on_the_machine(body):
    machine = assemble(Appearance(body, "player"), 200)
    assert machine.image.get_at(machine.chest).a == 255
    assert machine.nozzle.x < machine.chest.x
    assert touches(machine.image, machine.nozzle)


@pytest.mark.parametrize("kind", [kind for kind in CLASSES if kind != "shield"])
def test_a_muzzle_is_at_the_tip_of_its_weapon(kind):
    machine = assemble(Appearance("sov", "player", weapons=(("left-hand", kind),)), 200)
    muzzle = machine.muzzle("left-hand")
    assert machine.image.width - muzzle.x < 10
    assert touches(machine.image, muzzle)


def test_an_empty_slot_fires_from_the_hand_or_the_chest():
    machine = assemble(Appearance("biped", "player"), 200)
    hand = machine.muzzle("left-hand")
    assert hand.x > machine.chest.x + 30
    assert machine.image.get_at(hand).a == 255
    assert machine.muzzle("left-back") == machine.muzzle("bare-hands") == machine.chest


@pytest.mark.parametrize("height", [45, 100, 400])
def test_a_biped_is_as_tall_as_asked_and_a_sov_is_smaller(height):
    biped, sov = (assemble(Appearance(body, "player"), height).image for body in ("biped", "sov"))
    assert biped.height == pytest.approx(height, abs=3)
    assert sov.height < 0.8 * height


def test_bodies_differ_in_outline():
    images = {body: assemble(Appearance(body, "player"), 100).image for body in CORES + HULLS}
    for first, second in combinations(images, 2):
        assert overlap(images[first], images[second]) < 0.75, (first, second)


def test_weapon_classes_differ_in_outline():
    looks = {
        kind: Appearance("biped", "player", weapons=(("right-hand", kind),)) for kind in CLASSES
    }
    images = {kind: loose_part(appearance, "right-hand", 200) for kind, appearance in looks.items()}
    for first, second in combinations(images, 2):
        assert overlap(images[first], images[second]) < 0.75, (first, second)


@pytest.mark.parametrize(("body", "part"), EVERY_PART)
def test_a_lost_part_is_gone_and_the_machine_still_stands(body, part):
    appearance = Appearance(body, "player")
    broken = appearance._replace(lost=frozenset({part}))
    assert solid(assemble(broken, 100).image) < solid(assemble(appearance, 100).image)
    assert standing(assemble(broken, 100))
    assert pixels(loose_part(broken, part, 100)) == pixels(loose_part(appearance, part, 100))


@pytest.mark.parametrize(("body", "part"), EVERY_PART)
def test_a_damaged_part_is_darker(body, part):
    appearance = Appearance(body, "player")
    whole, damaged = (
        pygame.transform.average_color(loose_part(each, part, 100), consider_alpha=True)
        for each in (appearance, appearance._replace(damaged=frozenset({part})))
    )
    assert sum(damaged[:3]) < sum(whole[:3])


@pytest.mark.parametrize(("body", "part"), EVERY_PART)
def test_nothing_floats_free_of_the_machine(body, part):
    for slot in MOUNTS:
        for lost in (frozenset(), frozenset({part})):
            appearance = Appearance(body, "enemy", weapons=((slot, "handgun"),), lost=lost)
            mask = pygame.mask.from_surface(assemble(appearance, 120).image)
            assert len(mask.connected_components(minimum=12)) == 1, (slot, lost)


def test_a_weapon_goes_with_the_arm_that_held_it():
    appearance = Appearance("biped", "player", lost=frozenset({"right-arm"}))
    armed = assemble(appearance._replace(weapons=(("right-hand", "cannon"),)), 100)
    assert pixels(armed.image) == pixels(assemble(appearance, 100).image)
    assert armed.muzzle("right-hand") == armed.chest


@pytest.mark.parametrize("core", ["biped", "reverse-joint", "multi-leg"])
def test_legs_trail_in_flight_and_the_chest_keeps_its_place(core):
    stood, flown = (assemble(Appearance(core, "player", flying=up), 100) for up in (False, True))
    assert overlap(stood.image, flown.image) < 0.8
    assert (stood.chest - stood.feet).distance_to(flown.chest - flown.feet) < 3


@pytest.mark.parametrize("body", CORES + HULLS)
def test_teams_differ_in_colour_and_in_outline(body):
    player, enemy = (assemble(Appearance(body, team), 100).image for team in ("player", "enemy"))
    red, _, blue, _ = pygame.transform.average_color(player, consider_alpha=True)
    assert blue > red
    red, _, blue, _ = pygame.transform.average_color(enemy, consider_alpha=True)
    assert red > blue
    assert solid(enemy) > solid(player)


def test_facing_left_mirrors_the_picture_and_its_points():
    appearance = Appearance("tank", "enemy", weapons=(("right-back", "cannon"),))
    right, left = assemble(appearance, 100), assemble(appearance._replace(facing=-1), 100)
    assert pixels(left.image) == pixels(pygame.transform.flip(right.image, True, False))
    x, y = right.muzzle("right-back")
    assert left.muzzle("right-back") == (right.image.width - 1 - x, y)
    assert left.nozzle.x > left.chest.x


@pytest.mark.parametrize("backdrop", get_args(Backdrop))
@pytest.mark.parametrize("layer", ["sky", "far", "near", "ground", "top"])
def test_a_backdrop_has_no_seam(backdrop, layer):
    image = pygame.image.load_sized_svg(SPRITES / f"backdrops/{backdrop}/{layer}.svg", (960, 960))
    flat = pygame.Surface(image.size)
    flat.blit(image)
    rows = range(flat.height)
    steps = [abs(flat.get_at((0, y)).g - flat.get_at((flat.width - 1, y)).g) for y in rows]
    assert sum(steps) / len(steps) < 3
