"""Questions about a battle, for the screen. None of them changes it.

To ask about a place that the acting unit has not reached yet, ask of
`battle.preview(route.actions)`.
"""

from itertools import takewhile
from typing import Literal, NamedTuple

from game.engine.events import Action
from game.engine.language import N_, _
from game.rulesets.cast import attack_odds, destruction, hit, movement, unit_action, weapons
from game.rulesets.cast.actions import (
    Attack,
    ChoosePart,
    Counter,
    Dodge,
    EndAction,
    Lock,
    NoDodge,
    Sweep,
    UnitAction,
    Zone,
)
from game.rulesets.cast.attack_odds import AttackOdds, Result, StrikeOdds, ZoneOdds
from game.rulesets.cast.attacks import zones
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.danger import Threat, threats
from game.rulesets.cast.kit import Rating
from game.rulesets.cast.lane import Place, distance
from game.rulesets.cast.level import Arm, Part
from game.rulesets.cast.mission import goal_of
from game.rulesets.cast.names import weapon_name
from game.rulesets.cast.routes import Route, routes_of
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, Declared
from game.rulesets.cast.story import wakes_for

_HINDRANCES = {
    "gone": N_("It is gone"),
    "arm-lost": N_("Its arm is lost"),
    "stowed": N_("In the hangar: purge that hand to draw it"),
    "spent": N_("Out of ammunition"),
    "reloading": N_("Reloading until turn {turn}"),
    "energy": N_("It needs {energy} EN"),
    "locking": N_("No other weapon attacks while {launcher} locks"),
}


class DodgeAnswer(NamedTuple):
    cost: int
    result: Result
    strike: StrikeOdds


class PartAnswer(NamedTuple):
    target: str
    part: Part
    damage: int
    hp: int
    """What would be left of the part."""
    destroys: bool
    """Whether the whole unit would be destroyed."""
    chance_to_destroy: float
    """By this blow or the attack's later ones, if each side chooses the parts that suit it."""


Answer = DodgeAnswer | PartAnswer | StrikeOdds | None


def acting(battle: CastBattle) -> str | None:
    """The unit that may still move and declare an attack at this stop."""
    return battle.step.who if battle.outcome is None and battle.step.kind == "action" else None


def routes(battle: CastBattle, gait: Literal["walk", "boost"] | None = None) -> dict[Place, Route]:
    """The cheapest route to each place where the acting unit can end its action.

    With `gait`, the other way of moving sideways is left out: `"boost"` shows how to earn
    evasion on the way to a place that could be walked to.
    """
    who, setup = acting(battle), battle.setup
    every = routes_of(setup.lane, setup.kits[who], battle.state.units[who]) if who else ()
    found: dict[Place, Route] = {}
    for route in sorted(every, key=lambda r: (r.cost, -r.evasion, len(r.actions))):
        if not ((gait == "boost" and route.walked) or (gait == "walk" and route.boosted)):
            found.setdefault(route.end, route)
    return found


def resting_place(battle: CastBattle, who: str) -> Place:
    """Where the acting unit would be if its action ended now."""
    return movement.resting_place(battle.setup.lane, battle.state.units[who])


def firing_place(battle: CastBattle, who: str) -> Place:
    """Where a unit's attacks are judged from."""
    return resting_place(battle, who) if who == acting(battle) else battle.state.units[who].place


def danger(
    battle: CastBattle, route: Route | None = None, *, moving: bool = True, exposed: bool = False
) -> list[Threat]:
    """What each enemy could do to the acting unit, at the end of `route` or where it is.

    Without `moving`, only from the cells where the enemies are now. With `exposed`, as if it
    had fired a heavy weapon on the move.
    """
    who = acting(battle)
    if who is None:
        return []
    state = _declared(battle.preview(route.actions if route else ()), EndAction(who))
    state.units[who].exposed |= exposed
    return threats(battle.setup, state, who, moving=moving)


def evasion(battle: CastBattle, who: str, attacker: str | None = None) -> Rating | None:
    """A unit's evasion against `attacker`, or one at its altitude. None if it cannot evade."""
    unit = battle.state.units[who]
    altitude = firing_place(battle, attacker).altitude if attacker else unit.altitude
    return hit.evasion_of(battle.setup.kits[who], unit, altitude)


def accuracy_from_cells(battle: CastBattle, who: str, slot: Arm, target: str) -> dict[int, Rating]:
    """The accuracy against `target` from each cell in which the weapon would reach it.

    The unit is taken to stand on the ground there, or to keep its altitude if it is in the air.
    """
    lane, kit, units = battle.setup.lane, battle.setup.kits[who], battle.state.units
    weapon, here, there = kit.weapons[slot], firing_place(battle, who), units[target].place
    altitude, found = here.altitude if lane.airborne(here) else 0, {}
    first, last = max(there.cell - weapon.range, 1), min(there.cell + weapon.range, lane.width)
    for cell in range(first, last + 1):
        start = Place(cell, max(altitude, lane.ground[cell]))
        if weapon.traits.area:
            cells = abs(cell - there.cell)
            reaches = any(z.first <= there.cell <= z.last for z in zones(lane, kit, slot, cell))
        else:
            cells, reaches = distance(start, there), weapons.in_range(lane, weapon, start, there)
        if reaches:
            above = start.altitude - there.altitude
            found[cell] = hit.accuracy(kit, slot, cells, above, units[who].lost("head"))
    return found


def accuracy_by_distance(battle: CastBattle, who: str, slot: Arm) -> dict[int, Rating]:
    """A weapon's accuracy at each distance in its range, with no difference in height."""
    kit, headless = battle.setup.kits[who], battle.state.units[who].lost("head")
    distances = range(1, kit.weapons[slot].range + 1)
    return {cells: hit.accuracy(kit, slot, cells, 0, headless) for cells in distances}


def blocked_at(battle: CastBattle, who: str, slot: Arm, target: Place) -> int | None:
    """The cell whose ground stops that weapon's fire, if any does."""
    if battle.setup.kits[who].weapons[slot].traits.arcs:
        return None
    return battle.setup.lane.blocker(firing_place(battle, who), target)


def why_not(battle: CastBattle, who: str, slot: Arm, target: str | None = None) -> str | None:
    """Says why a weapon cannot attack `target` now, or with no target anyone. None if it can."""
    setup, state = battle.setup, battle.state
    kit, unit = setup.kits[who], state.units[who]
    weapon = kit.weapons[slot]
    if hindrance := weapons.hindrance(kit, unit, slot):
        return _(_HINDRANCES[hindrance]).format(
            turn=unit.weapons[slot].reloaded if slot in unit.weapons else 0,
            energy=weapon.energy,
            launcher=weapon_name(setup, who, unit.locking or slot),
        )
    if weapon.traits.blocks:
        return _("A shield takes hits by itself")
    if weapon.traits.joins:
        return _("It fires along with another weapon, unless that one is set to fire alone")
    if weapon.traits.area:
        offered = zones(setup.lane, kit, slot, unit.cell)
        if target is None:
            return None if offered else _("There is no room for its zone")
        cell = state.units[target].cell
        if any(z.first - weapon.blast <= cell <= z.last + weapon.blast for z in offered):
            return None
        return _("No zone reaches it")
    if target is None:
        enemies = state.active(setup.foes[who])
        if any(why_not(battle, who, slot, enemy) is None for enemy in enemies):
            return None
        return _("No enemy is in range")
    place = state.units[target].place
    if (cells := distance(firing_place(battle, who), place)) > weapon.range:
        message = _("Out of range: distance {distance}, range {range}")
        return message.format(distance=cells, range=weapon.range)
    if wall := blocked_at(battle, who, slot, place):
        return _("The ground at cell {cell} blocks the line of fire").format(cell=wall)
    return None


def attack(battle: CastBattle, action: Attack | Lock) -> AttackOdds:
    """The odds of a legal designation, if it is resolved first. Held locks count as fired."""
    state = _declared(battle, action)
    alone = isinstance(action, Attack) and action.alone
    return attack_odds.attack_odds(
        battle.setup, state, action.who, action.slot, action.target, alone
    )


def sweep(battle: CastBattle, action: Sweep) -> dict[str, StrikeOdds]:
    """The odds of a sweep against each enemy in range. One damage roll serves them all."""
    return attack_odds.sweep_odds(battle.setup, _declared(battle, action), action.who, action.slot)


def zone(battle: CastBattle, action: Zone, *more: Zone) -> ZoneOdds:
    """The odds of firing at a zone, with a rocket's earlier zones and any `more` to come."""
    firsts = tuple(each.first for each in (action, *more))
    if acting(battle):
        state = _declared(battle, action)
    else:
        state = battle.state
        firsts = (*state.declared[-1].zones, *firsts)
    return attack_odds.zone_odds(battle.setup, state, Declared(action.who, action.slot, "", firsts))


def answers(battle: CastBattle) -> dict[Action, Answer]:
    """What each choice would do at a boost dodge, a part or a counter. Empty at other stops."""
    if battle.outcome is not None or battle.step.kind not in ("strike", "part", "counter"):
        return {}
    return {action: _answer(battle, action) for action in battle.legal_actions()}


def _answer(battle: CastBattle, action: Action) -> Answer:
    setup, state, step = battle.setup, battle.state, battle.step
    if isinstance(action, Dodge | NoDodge):
        odds = attack_odds.strike_odds(setup, state, step)
        if isinstance(action, Dodge) and odds.dodge:
            return DodgeAnswer(odds.dodge.cost, odds.dodging, odds)
        return DodgeAnswer(0, odds.plain, odds)
    if isinstance(action, ChoosePart):
        return _part_answer(battle, action.part)
    if isinstance(action, Counter):
        return attack_odds.fired_odds(
            setup, state, action.who, action.slot, action.target, action.alone
        )
    return None


def _part_answer(battle: CastBattle, part: Part) -> PartAnswer:
    setup, state, step = battle.setup, battle.state, battle.step
    kit, victim_kit = setup.kits[step.who], setup.kits[step.target]
    unit = destruction.wounded(victim_kit, state.units[step.target], part, step)
    waiting = takewhile(lambda each: each.kind == "blow", reversed(state.agenda[:-1]))
    later = [destruction.Blow(kit.weapons[each.slot], each.damage or 0) for each in waiting]
    aimed = destruction.aimed_chance(kit, state.units[step.who], step.aimed_by)
    chance = destruction.by_blows(victim_kit, unit, later, aimed)
    destroys = unit.status == "destroyed"
    return PartAnswer(step.target, part, step.damage or 0, unit.hp[part], destroys, chance)


def turns_left(setup: Setup, state: CastState) -> int:
    """The turns until time decides the battle, counting this one."""
    limit = setup.level.rules.turn_limit
    return max(min(goal_of(setup.level, state).won_after or limit, limit) - state.round + 1, 0)


def _declared(battle: CastBattle, action: UnitAction) -> CastState:
    """The state once the acting unit has ended its action that way, before any combat."""
    if action not in battle.legal_actions():
        battle.parse_action(str(action))  # Raises the usual error, which lists the choices.
    state = battle.state.clone()
    unit_action.take(battle.setup, state, action, [])
    return state


def woken_by_approach(battle: CastBattle) -> list[str]:
    """The sleeping enemies that the acting unit would wake by ending its action where it is."""
    who, units = battle.chooser, battle.state.units
    sleepers = [foe for foe in battle.state.active(battle.setup.foes[who]) if units[foe].asleep]
    return [foe for foe in sleepers if wakes_for(units[foe], resting_place(battle, who))]
