"""Who fell and what dealt the damage, read from a battle's events.

Damage is what the victim really lost: any excess over what it had left is not counted.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.engine.events import Event, Side
from game.engine.schema import Level, localised
from game.rulesets.avandner import events as ring
from game.rulesets.avandner.level import AvandnerLevel, EnemyAttack
from game.rulesets.avandner.state import ENEMY
from game.rulesets.cast import events as lane
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.level import CastLevel
from game.rulesets.cast.names import term, weapon_label


class Combatant(NamedTuple):
    id: str
    name: str
    side: Side
    sources: dict[str, str]
    """The names of its weapons or attacking doctrines, by id. In CAST the id is the slot."""


class Tally(NamedTuple):
    destroyed: frozenset[str]
    damage: Counter[tuple[str, str]]
    """By the ids of the combatant that dealt it and of the source."""


def combatants(level: Level) -> list[Combatant]:
    if isinstance(level, AvandnerLevel):
        return list(_ring_combatants(level))
    assert isinstance(level, CastLevel)
    return list(_lane_combatants(level))


def tally(level: Level, events: Iterable[Event]) -> Tally:
    if isinstance(level, AvandnerLevel):
        return _ring_tally(level, events)
    assert isinstance(level, CastLevel)
    return _lane_tally(level, events)


def _ring_combatants(level: AvandnerLevel) -> Iterator[Combatant]:
    for each in level.party:
        yield Combatant(each.id, each.label, "player", {w.id: w.label for w in each.weapons})
    mains = [doctrine for loop in level.enemy.loops for doctrine in loop.doctrines]
    attacking = {
        doctrine.id: doctrine.label
        for doctrine in (*mains, *level.enemy.triggers)
        if any(isinstance(effect, EnemyAttack) for effect in doctrine.effects)
    }
    yield Combatant(ENEMY, localised(level.enemy.name) or ENEMY, "enemy", attacking)


def _ring_tally(level: AvandnerLevel, events: Iterable[Event]) -> Tally:
    spheres = {each.id: each.frame.sphere for each in level.party}
    spheres[ENEMY] = level.scaled(level.enemy)
    damage: Counter[tuple[str, str]] = Counter()
    checks: list[ring.Checked] = []
    for event in events:
        if isinstance(event, ring.Attacked | ring.DoctrineBegan):
            checks = []
        elif isinstance(event, ring.Checked):
            checks.append(event)
        elif isinstance(event, ring.SphereSet):
            spheres[ENEMY] = event.sphere
        elif isinstance(event, ring.Damaged):
            lost, spheres[event.who] = spheres[event.who] - event.sphere, event.sphere
            # A Double Trigger lands as one sum, which its weapons share by what each rolled.
            rolled = sum(check.damage for check in checks)
            for check in checks:
                share = lost * check.damage // rolled if rolled else lost
                damage[check.who, check.source] += share
                lost, rolled = lost - share, rolled - check.damage
            checks = []
    return Tally(frozenset(who for who, sphere in spheres.items() if not sphere), damage)


def _lane_combatants(level: CastLevel) -> Iterator[Combatant]:
    for unit in level.units:
        fitted = unit.machine.weapons().items()
        weapons: dict[str, str] = {s: weapon_label(w) for s, w in fitted if w.kind != "shield"}
        weapons["bare-hands"] = term("bare-hands")
        yield Combatant(unit.id, unit.label, unit.side, weapons)


def _lane_tally(level: CastLevel, events: Iterable[Event]) -> Tally:
    units = CastBattle.new_state(level).units
    shields: dict[tuple[str, str], int] = {}
    damage: Counter[tuple[str, str]] = Counter()
    destroyed = set()
    for event in events:
        if isinstance(event, lane.Damaged):
            hp = units[event.who].hp
            damage[event.by, event.slot] += hp[event.part] - event.hp
            hp[event.part] = event.hp
        elif isinstance(event, lane.ShieldHit):
            whole = units[event.who].weapons[event.shield].durability
            before = shields.get((event.who, event.shield), whole)
            damage[event.by, event.slot] += before - event.durability
            shields[event.who, event.shield] = event.durability
        elif isinstance(event, lane.Destroyed):
            destroyed.add(event.who)
    return Tally(frozenset(destroyed), damage)
