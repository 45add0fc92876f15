"""Questions about a battle that change nothing, for the client and the bots."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import islice
from typing import NamedTuple

from game.engine.events import Action
from game.engine.language import _
from game.engine.memo import remembered
from game.engine.odds import Odds
from game.rulesets.avandner import attacks, doctrines, enemy_attacks
from game.rulesets.avandner.actions import Attack, Boost, Thrust
from game.rulesets.avandner.attacks import Conditions, Modifiers
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.board import Cell
from game.rulesets.avandner.check import Check, damage_odds
from game.rulesets.avandner.effects import (
    AreaAttack,
    Effect,
    EnemyAttack,
    LayHazard,
    Shift,
    TargetAttack,
)
from game.rulesets.avandner.jig_thrust import overdraws
from game.rulesets.avandner.level import Doctrine, Trigger
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import ENEMY, AvandnerState
from game.rulesets.avandner.targets import named_by

_UNHARMED = Odds.certain(0)


class Forecast(NamedTuple):
    """The checks, modifiers and damage of one attack on one victim, before any microsphere."""

    checks: tuple[Check, ...]
    modifiers: Modifiers
    damage: Odds


@lru_cache(maxsize=1024)
def provisional_odds(checks: tuple[Check, ...]) -> Odds:
    return _total(tuple(map(damage_odds, checks)))


@lru_cache(maxsize=256)
def _total(each: tuple[Odds, ...]) -> Odds:
    return sum(each[1:], each[0])


def _forecast(checks: tuple[Check, ...], on_check: Modifiers, on_damage: Modifiers) -> Forecast:
    damage = provisional_odds(checks)
    if on_damage:
        damage = damage.map(lambda value: attacks.final_damage(value, on_damage))
    return Forecast(checks, on_check + on_damage, damage)


@remembered
def attack_from(
    setup: Setup, who: str, weapons: tuple[str, ...], ring: str, moved: bool, barrier: int
) -> Forecast:
    conditions = Conditions(ring, moved, len(weapons) == 2)
    modifiers = attacks.check_modifiers(setup, who, conditions)
    fired = setup.options[who].attacks[weapons].weapons
    checks = tuple(attacks.check_under(setup.rules, weapon, modifiers) for weapon in fired)
    return _forecast(checks, modifiers, attacks.dealt_modifiers(setup, who, conditions, barrier))


@remembered
def hit_on(
    setup: Setup, who: str, attack: EnemyAttack, conditions: Conditions, steps: int
) -> Forecast:
    """Forecasts an enemy attack that reaches a character who has thrust `steps` steps."""
    modifiers = attacks.thrust_modifiers(setup, attack, steps)
    check = attacks.check_under(setup.rules, attack, modifiers)
    return _forecast((check,), modifiers, attacks.taken_modifiers(setup, who, conditions))


def attack(
    battle: AvandnerBattle, who: str, weapons: tuple[str, ...], foe: str = ENEMY
) -> Forecast:
    """Forecasts a character's Attack on a foe, from where it stands."""
    conditions = attacks.conditions_of(battle.setup, battle.state, who)
    barrier = attacks.barrier_of(battle.state, foe)
    return attack_from(battle.setup, who, weapons, conditions.ring, conditions.moved, barrier)


def cost(battle: AvandnerBattle, action: Action) -> int:
    """The energy that a legal action takes."""
    if isinstance(action, Attack):
        return battle.setup.options[action.who].attacks[action.weapons].cost
    if not isinstance(action, Boost | Thrust):
        return 0
    options = battle.setup.options[action.who]
    by_start = options.boosts if isinstance(action, Boost) else options.thrusts
    return by_start[battle.state.characters[action.who].cell][action.cell].cost


def why_not_attack(
    battle: AvandnerBattle, who: str, weapons: tuple[str, ...], foe: str = ENEMY
) -> str | None:
    """What stops a character from firing these weapons at a foe in its turn, if anything."""
    character, option = battle.state.characters[who], battle.setup.options[who].attacks[weapons]
    if character.attacked:
        return _("Has attacked this turn")
    if foe != ENEMY and foe not in battle.state.foes():
        return _("Nothing is there to attack")
    if option.range < battle.setup.range_needed(character.cell, foe):
        if foe in battle.setup.escorts:
            return _("Needs to be within a step of it") if option.range else _("Needs its cell")
        return _("Needs an in cell") if option.range else _("Needs the centre")
    if option.cost > character.energy:
        return _("Needs {cost} energy").format(cost=option.cost)
    return None


def armed_triggers(battle: AvandnerBattle) -> list[Trigger]:
    """The triggers that can still fire, as things stand."""
    enemy = battle.state.enemy
    return [
        trigger
        for trigger in battle.level.enemy.triggers
        if doctrines.may_fire(enemy, trigger)
        and trigger.id not in enemy.met
        and (trigger.round is None or trigger.round >= battle.round)
    ]


def damage_to_trigger(battle: AvandnerBattle) -> list[tuple[Trigger, int]]:
    """The least damage that sets off each armed threshold, nearest first."""
    sphere, level = battle.state.enemy.sphere, battle.level
    needed = [(t, sphere - level.scaled(t)) for t in armed_triggers(battle) if t.round is None]
    return sorted(needed, key=lambda pair: pair[1])


def coming_doctrines(battle: AvandnerBattle, count: int) -> list[Doctrine]:
    """The next main doctrines, unless a trigger changes the loop. Silenced ones have no effects."""
    setup, enemy = battle.setup, battle.state.clone().enemy
    # A doctrine that is under way may still switch the loop.
    pending = (setup.effect_of(step) for step in battle.state.agenda[::-1] if step.kind == "effect")
    doctrines.follow_loop_switches(enemy, pending)
    return list(islice(doctrines.coming_mains(setup, enemy), count))


def threat(
    setup: Setup, state: AvandnerState, doctrine: Doctrine
) -> tuple[frozenset[Cell], tuple[str, ...]]:
    """The cells that `doctrine` would attack, and the characters that it could name now."""
    cells: frozenset[Cell] = frozenset()
    named: list[str] = []
    for effect in doctrine.effects:
        if isinstance(effect, AreaAttack):
            cells |= setup.area(effect)
        elif isinstance(effect, TargetAttack) and state.survivors():
            named += effect.victims(setup, state)
    return cells, tuple(named)


def cells_struck(setup: Setup, effect: Effect) -> frozenset[Cell]:
    """Where an effect attacks whoever is there: its area, or the ring that it names."""
    if isinstance(effect, AreaAttack):
        return setup.area(effect)
    if isinstance(effect, TargetAttack):
        return frozenset(cell for cell, ring in setup.board.ring.items() if ring == effect.who)
    return frozenset()


def strike_of(setup: Setup, doctrine: Doctrine) -> frozenset[Cell]:
    """The cells on which a doctrine's attacks land."""
    return frozenset(cell for each in doctrine.effects for cell in cells_struck(setup, each))


def hazards_of(setup: Setup, doctrine: Doctrine) -> frozenset[Cell]:
    """The cells on which a doctrine lays a hazard."""
    laid = (each for each in doctrine.effects if isinstance(each, LayHazard))
    return frozenset(cell for each in laid for cell in setup.area(each))


def declared(battle: AvandnerBattle) -> tuple[frozenset[Cell], tuple[str, ...]]:
    """At a stop within an enemy attack: its cells, or else the targets still to be resolved."""
    attack = enemy_attacks.attack_in(battle.setup, battle.step)
    if isinstance(attack, AreaAttack):
        return battle.setup.area(attack), ()
    waiting = ("enemy-check", "damage-character")
    return frozenset(), tuple(s.who for s in battle.state.agenda[::-1] if s.kind in waiting)


def danger(
    battle: AvandnerBattle, doctrine: Doctrine, who: str, cell: Cell, *, boosting: bool = False
) -> Odds | None:
    """The damage from `doctrine` to a character that goes to `cell` and does not thrust.

    None if no attack could reach it. Targets are named by the spheres as they are now, and a
    random one counts by its chance.
    """
    setup, state = battle.setup, battle.state.clone()
    character, ways = state.characters[who], []
    character.moved |= boosting
    others = [name for name in state.survivors() if name != who]
    # To this character, a draw matters only in whether it is the one.
    draws = [(who, 1 / (len(others) + 1))]
    draws += [(name, len(others) / (len(others) + 1)) for name in others[:1]]
    for drawn, share in draws if doctrine.id in setup.drawing else [("", 1.0)]:
        character.cell = cell
        ways.append(_Way(share, tuple(_hits(setup, state, doctrine, who, drawn))))
    hits = reduce(_either, ways).hits
    return _total(hits) if hits else None


def escort_doctrines(battle: AvandnerBattle) -> dict[str, Doctrine]:
    """Each fighting escort's next doctrine. Those on standby carry it out as this round ends."""
    state = battle.state.clone()
    fighting = [name for name in battle.setup.escorts if state.escorts[name].fighting]
    taken = {name: doctrines.take_escorts(battle.setup, state, name) for name in fighting}
    return {name: doctrine for name, doctrine in taken.items() if doctrine}


def hazard_damage(state: AvandnerState) -> dict[Cell, int]:
    """What ending a turn costs on each cell that has a hazard."""
    mildest_first = sorted(state.hazards, key=lambda hazard: hazard.damage)
    return {cell: hazard.damage for hazard in mildest_first for cell in hazard.cells}


class _Way(NamedTuple):
    """One way that the draws can fall, with the damage of each hit that it brings."""

    chance: float
    hits: tuple[Odds, ...]


def _either(one: _Way, other: _Way) -> _Way:
    chance = one.chance + other.chance
    if one.hits == other.hits:
        return _Way(chance, one.hits)
    mixed = Odds(
        (damage, share * way.chance / chance)
        for way in (one, other)
        for damage, share in _total(way.hits or (_UNHARMED,)).items()
    )
    return _Way(chance, (mixed,))


def _hits(
    setup: Setup, state: AvandnerState, doctrine: Doctrine, who: str, drawn: str
) -> Iterator[Odds]:
    """Yields the damage of each attack that reaches a character, and moves it as effects do."""
    character = state.characters[who]
    for effect in doctrine.effects:
        if isinstance(effect, EnemyAttack) and who in effect.victims(setup, state, drawn):
            conditions = attacks.conditions_of(setup, state, who)
            yield hit_on(setup, who, effect, conditions, 0).damage
        elif isinstance(effect, Shift) and who in named_by(setup.board, state, effect.who, drawn):
            character.cell = effect.destination(setup.board, character.cell)


class Reaction(NamedTuple):
    cost: int
    stalls: bool
    hit: Forecast | None
    """None if the character gets out of the area."""


def reaction(battle: AvandnerBattle, cell: Cell | None) -> Reaction:
    """At a Jig Thrust stop: what comes of thrusting to `cell`, or of holding."""
    setup, step = battle.setup, battle.step
    character, declared = battle.state.characters[step.who], enemy_attacks.attack_in(setup, step)
    steps = cost = 0
    if cell is None:
        cell = character.cell
    else:
        option = setup.options[step.who].thrusts[character.cell][cell]
        steps, cost = len(option.path), option.cost
    hit = None
    if not enemy_attacks.escapes(setup, declared, cell):
        conditions = Conditions(setup.board.ring[cell], character.moved, character.doubled)
        hit = hit_on(setup, step.who, declared, conditions, steps)
    return Reaction(cost, overdraws(character.energy, cost), hit)


def pending_damage(battle: AvandnerBattle, spend: bool) -> int:
    """At a microsphere stop: the final damage with or without one."""
    modifiers = attacks.pending_modifiers(battle.setup, battle.state, battle.step, spend)
    return attacks.final_damage(battle.step.provisional, modifiers)
