"""Warnings about a valid CAST level: things that its author cannot have meant."""

from collections.abc import Iterator

from game.engine.errors import Problem
from game.engine.language import _
from game.engine.memo import remembered
from game.engine.story.checks import Prospects, story_warnings
from game.rulesets.cast import hit
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.lane import Lane, Place
from game.rulesets.cast.level import Arm, CastLevel
from game.rulesets.cast.mission import runners
from game.rulesets.cast.setup import Setup, setup_of
from game.rulesets.cast.weapons import in_range


def unintended(level: CastLevel) -> Iterator[Problem]:
    setup = setup_of(level)
    attacks = {who: list(_attacks_on(setup, who)) for who in setup.kits}
    reached = {
        who: any(_reaches(setup.lane, foe, slot, kit) for foe, slot in attacks[who])
        for who, kit in setup.kits.items()
    }
    if not any(reached.values()):
        yield Problem(("ground",), _("the sides cannot reach each other"))
    for n, (who, kit) in enumerate(setup.kits.items()):
        if not reached[who] and any(reached.values()):
            yield Problem(("units", n, "cell"), _("no enemy can get a shot at this unit"))
        elif not any(_can_hit(setup.lane, foe, slot, kit) for foe, slot in attacks[who]):
            message = _("nothing can hit this unit: it can keep its evasion above every accuracy")
            yield Problem(("units", n, "machine"), message)
        if (kit.unit.arrives or 0) > (level.goal.won_after or level.rules.turn_limit):
            yield Problem(("units", n, "arrives"), _("the battle is over before it arrives"))
    if level.prize == "reinforcements" and not any(
        u.side == "enemy" and u.arrives for u in level.units
    ):
        yield Problem(("prize",), _("the enemy has no reinforcements to show"))
    yield from _story_warnings(setup)


def _story_warnings(setup: Setup) -> Iterator[Problem]:
    level, prospects = setup.level, Prospects(setup.level)
    yield from story_warnings(prospects)
    for n, unit in enumerate(level.units):
        if unit.id not in prospects.units:
            yield Problem(("units", n, "waits"), _("no trigger brings this unit in"))
    for n, bonus in enumerate(level.bonuses):
        form = _("it cannot be met: {obstacle}")
        yield from prospects.warnings(("bonuses", n, "when"), bonus.when, form)
    kits = (setup.kits[who] for who in runners(setup, level.goal))
    places = (_reachable(setup.lane, kit).keys() for kit in kits)
    if level.goal.cells and all(each.isdisjoint(level.goal.cells) for each in places):
        yield Problem(("goal", "first"), _("no unit that counts can get there"))


def _flies(kit: Kit) -> bool:
    return 0 < kit.boost_cost <= kit.capacity


def _attacks_on(setup: Setup, who: str) -> Iterator[tuple[Kit, Arm]]:
    """Yields each enemy of `who` with each weapon that the enemy can pay for."""
    for foe in (setup.kits[each] for each in setup.foes[who]):
        yield from ((foe, s) for s in foe.attacking if foe.weapons[s].energy <= foe.capacity)


@remembered
def _reachable(lane: Lane, kit: Kit) -> dict[int, Place]:
    """The highest place that a unit can reach in each cell, taking a booster to clear anything."""
    if _flies(kit):
        return {cell: Place(cell, lane.ceiling) for cell in range(1, lane.width + 1)}
    cells = [kit.unit.cell]
    places = {cell: Place(cell, lane.ground[cell]) for cell in cells}
    for cell in cells:
        for step in (each for way in (-1, 1) for each in lane.stretch(places[cell], way, kit.move)):
            if step.cell not in places:
                places[step.cell] = Place(step.cell, lane.ground[step.cell])
                cells.append(step.cell)
    return places


def _reaches(lane: Lane, kit: Kit, slot: Arm, target: Kit) -> bool:
    weapon, starts, ends = kit.weapons[slot], _reachable(lane, kit), _reachable(lane, target)
    if not starts.keys().isdisjoint(ends):
        return True
    return any(
        in_range(lane, weapon, starts[cell], end)
        for end in ends.values()
        for cell in range(end.cell - weapon.range, end.cell + weapon.range + 1)
        if cell in starts
    )


def _can_hit(lane: Lane, kit: Kit, slot: Arm, target: Kit) -> bool:
    """Whether a weapon at its best can hit a target that earns all the evasion it can sustain."""
    weapon = kit.weapons[slot]
    above = max(each.altitude for each in _reachable(lane, kit).values()) - min(lane.ground[1:])
    movement = target.move
    if target.boost_cost:
        movement = min(target.output, target.capacity) // target.boost_cost * target.boost_distance
    accuracy = hit.aim(kit, slot, weapon.optimal, above, False)
    return hit.hits(accuracy, hit.evasion(target, movement, 0, False))
