"""Who fell and what dealt the damage, read from a battle's events."""

from collections import Counter
from collections.abc import Iterable, Iterator

from game.engine.events import Event
from game.engine.statistics import Combatant, Tally
from game.rulesets.cast import events as happened
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.level import CastLevel
from game.rulesets.cast.names import term, weapon_label
from game.rulesets.cast.state import WeaponState


def combatants(level: CastLevel) -> Iterator[Combatant]:
    for unit in level.units:
        fitted = unit.machine.weapons().items()
        weapons: dict[str, str] = {s: weapon_label(w) for s, w in fitted if not w.traits.blocks}
        weapons["bare-hands"] = term("bare-hands")
        yield Combatant(unit.id, unit.label, unit.side, weapons)


def tally(level: CastLevel, events: Iterable[Event]) -> Tally:
    units = CastBattle.new_state(level).units
    damage: Counter[tuple[str, str]] = Counter()
    destroyed = set()
    for event in events:
        if isinstance(event, happened.Damaged):
            hp = units[event.who].hp
            damage[event.by, event.slot] += hp[event.part] - event.hp
            hp[event.part] = event.hp
        elif isinstance(event, happened.Repaired):
            units[event.who].hp[event.part] = event.hp
        elif isinstance(event, happened.ShieldHit):
            held = units[event.who].weapons
            damage[event.by, event.slot] += held[event.shield].durability - event.durability
            held[event.shield] = WeaponState(durability=event.durability)
        elif isinstance(event, happened.Destroyed):
            destroyed.add(event.who)
    return Tally(frozenset(destroyed), damage)
