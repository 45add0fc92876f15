"""How a line of play is scored: what its attacks should come to, and where it leaves each side."""

from game.bots.lane_worth import condition, energy_price, harm, punch, spending, stake
from game.cast import attacks, damage, dice_battle, hit, missiles, strikes, unit_action, weapons
from game.cast.actions import UnitAction
from game.cast.level import Arm
from game.cast.setup import Setup
from game.cast.state import Declared, LaneState, Step
from game.engine.events import Side

SHIELD = 0.8
"""What a shield's durability is worth, beside HP."""
HELD_LOCK = 0.3
"""The share of a missile's damage that a lock is worth while it is held."""


def health(setup: Setup, state: LaneState, side: Side) -> float:
    total = 0.0
    for who in setup.sides[side]:
        unit = state.units[who]
        if unit.status != "destroyed":
            shields = sum(w.durability for w in unit.weapons.values() if w.status != "gone")
            whole = condition(setup.kits[who], tuple(unit.hp.values())) + SHIELD * shields
            total += stake(setup, who) * whole
    return total


def reserves(setup: Setup, state: LaneState, side: Side) -> float:
    """The locks that a side holds, and the EN that it will have to act with."""
    total, price = 0.0, energy_price(setup)
    for who in setup.sides[side]:
        kit, unit = setup.kits[who], state.units[who]
        energy = unit.energy
        if unit.acted or state.side != side:
            output, capacity = damage.generator(kit, unit)
            energy = min(energy + output, capacity)
        total += price * energy
    for who, slot in setup.launchers:
        if setup.kits[who].side == side:
            locks = state.units[who].weapons[slot].locks
            total += HELD_LOCK * locks * setup.kits[who].weapons[slot].damage
    return total


def blow(setup: Setup) -> float:
    """The size of an ordinary hit in this level."""
    best = [max(punch(kit, slot) for slot in kit.weapons) for kit in setup.kits.values()]
    return sum(best) / len(best)


def promise(setup: Setup, state: LaneState, action: UnitAction) -> tuple[float, float]:
    """The harm to expect from the attack that `action` declares, and from the counter to it."""
    before, state = len(state.declared), state.clone()
    unit_action.take(setup, state, action, [])
    if len(state.declared) == before:
        return 0.0, 0.0
    declared = state.declared[-1]
    if declared.target:
        return _designation(setup, state, declared)
    return (_bombardment if declared.zones else _sweep)(setup, state, declared), 0.0


def _designation(setup: Setup, state: LaneState, declared: Declared) -> tuple[float, float]:
    who, target = declared.who, declared.target
    own, other = (dice_battle.initiative(setup.kits[u], state.units[u]) for u in (who, target))
    wins = dice_battle.win_chance(own.total - other.total)
    counters = dice_battle.counters(setup, state, target, (who,))
    worst = max((_aimed(setup, state, target, each.slot, who) for each in counters), default=0.0)
    # The target counters only one of those that it beats.
    rivals = sum(each.target == target for each in state.declared)
    return wins * _aimed(setup, state, who, declared.slot, target), (1 - wins) * worst / rivals


def _aimed(setup: Setup, state: LaneState, who: str, slot: Arm, target: str) -> float:
    kit, unit = setup.kits[who], state.units[who]
    shots = missiles.locks_on(unit, slot, target) if kit.weapons[slot].kind == "missile" else 1
    linked = weapons.linked_joins(setup.lane, kit, unit, slot, state.units[target].place)
    return _struck(setup, state, Step("strike", who, slot, target, shots, linked))


def _sweep(setup: Setup, state: LaneState, declared: Declared) -> float:
    who, slot = declared.who, declared.slot
    victims = attacks.enemies_in_range(setup, state, who, slot, state.units[who].place)
    return sum(_struck(setup, state, Step("strike", who, slot, each), 0.5) for each in victims)


def _bombardment(setup: Setup, state: LaneState, declared: Declared) -> float:
    """As if a rocket's later zones were the same as its first."""
    who, slot, first = declared.who, declared.slot, declared.zones[0]
    weapon, total = setup.kits[who].weapons[slot], 0.0
    for enemy in state.active(setup.foes[who]):
        cells = range(first, first + weapon.scatter)
        for cell in attacks.impacts_on(state.units[enemy].cell, cells, weapon.blast):
            strike = Step("strike", who, slot, enemy, impacts=(cell,))
            total += _struck(setup, state, strike, weapon.zones)
    return total / weapon.scatter


def _struck(setup: Setup, state: LaneState, strike: Step, share: float = 1) -> float:
    """The harm of a strike on a target that dodges when that is worth the EN."""
    kit, unit = setup.kits[strike.target], state.units[strike.target]
    shots, evasion = strikes.contest(setup, state, strike)
    faces = kit.dodge if hit.can_dodge(kit, unit) else 0
    whole = saved = 0.0
    for slot, accuracy, blows in shots:
        if hit.hits(accuracy, evasion):
            worth = harm(setup, state, strike.who, slot, strike.target, share * blows)
            whole += worth
            if faces and accuracy and evasion:
                saved += worth * max(faces - accuracy.total + evasion.total, 0) / faces
    price = spending(energy_price(setup), kit, unit, unit.energy, hit.dodge_cost(kit))
    return whole - saved if saved > price else whole
