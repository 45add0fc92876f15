"""Every action that a CAST level could offer. Which are legal is the engine's to say."""

from collections.abc import Iterator
from itertools import product

from game.engine.events import Action
from game.rulesets.cast import actions
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.level import CastLevel
from game.rulesets.cast.setup import Setup, setup_of


def every_action(level: CastLevel) -> Iterator[Action]:
    setup = setup_of(level)
    for who, kit in setup.kits.items():
        yield from (kit.select, kit.end_action, *kit.purges)
        yield from _moves(level, kit)
        yield from _attacks(setup, kit)
        if kit.can_guard:
            yield actions.Guard(who)
        yield from (actions.Dodge(who), actions.NoDodge(who), actions.NoCounter(who))
        parts = (part for each in (who, *setup.foes[who]) for part in setup.kits[each].hp)
        yield from (actions.ChoosePart(who, part) for part in dict.fromkeys(parts))


def _moves(level: CastLevel, kit: Kit) -> Iterator[Action]:
    cells = range(1, level.width + 1)
    if kit.move:
        yield from (actions.Walk(kit.id, cell) for cell in cells)
    if kit.boost_cost:
        yield from (actions.Boost(kit.id, cell) for cell in cells)
        yield from (actions.Climb(kit.id, altitude + 1) for altitude in range(level.ceiling))
        yield actions.Hover(kit.id)


def _attacks(setup: Setup, kit: Kit) -> Iterator[Action]:
    who = kit.id
    for slot in kit.attacking:
        weapon = kit.weapons[slot]
        if weapon.traits.area:
            for last in range(weapon.scatter, setup.lane.width + 1):
                yield actions.Zone(who, slot, last - weapon.scatter + 1, last)
            continue
        for foe, alone in product(setup.foes[who], (False, True) if kit.has_linked else (False,)):
            yield actions.Attack(who, slot, foe, alone)
            yield actions.Counter(who, slot, foe, alone)
        if weapon.traits.locks:
            for foe, fire in product(setup.foes[who], (True, False)):
                yield actions.Lock(who, slot, foe, fire)
        if weapon.traits.sweeps:
            yield actions.Sweep(who, slot)
