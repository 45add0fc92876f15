"""Checks that a stored or scripted CAST state can be played on."""

from collections.abc import Iterator

from game.engine.errors import Problem
from game.engine.language import _
from game.engine.schema import not_among, out_of_bounds
from game.engine.story.checks import progress_problems
from game.rulesets.cast import attacks, damage, mission
from game.rulesets.cast.goal import MOST_TURNS
from game.rulesets.cast.goal_checks import goal_problems, orders_problems
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.level import Arm, CastLevel
from game.rulesets.cast.setup import Setup, setup_of
from game.rulesets.cast.state import CastState, Declared, Step, UnitState

_MOST_COUNTED = 100_000


def state_problems(level: CastLevel, state: CastState, whole: bool = True) -> Iterator[Problem]:
    """A state that is not `whole` may lack the hidden units that keep its battle going."""
    setup = setup_of(level)
    if sorted(state.units) != sorted(setup.kits):
        message = _("it must hold exactly: {names}")
        yield Problem(("units",), message.format(names=", ".join(setup.kits)))
        return
    problems = list(out_of_bounds(("round",), state.round, 1, level.rules.turn_limit))
    for who, kit in setup.kits.items():
        problems += (each.under("units", who) for each in _unit_problems(setup, state, kit))
    problems += _story_problems(level, state)
    yield from problems
    if problems or state.outcome is not None:
        return
    if whole and attacks.JUDGE not in state.agenda and _nothing_to_fight_for(setup, state):
        yield Problem(("units",), _("the battle is already decided; leave each side a chance"))
    if not all(_can_resolve(setup, each) for each in state.declared):
        yield Problem(("declared",), _("it holds attacks that these units cannot make"))
    elif not _can_go_on(setup, state):
        yield Problem(("agenda",), _("it holds steps that this battle cannot take"))


def _nothing_to_fight_for(setup: Setup, state: CastState) -> bool:
    """Whether the goal's unit or a whole side is destroyed.

    A side that has units but no players passes, since version-1 saves hold such positions. It
    loses at the next attack, or as the turn ends.
    """
    goal = mission.goal_of(setup.level, state)
    if goal.unit and state.units[goal.unit].status == "destroyed":
        return True
    sides = [setup.sides["player"]] if goal.cells else setup.sides.values()
    return any(mission.wiped_out(setup, state, each) for each in sides)


def _story_problems(level: CastLevel, state: CastState) -> Iterator[Problem]:
    yield from progress_problems(level, state)
    if state.goal:
        yield from (each.under("goal") for each in goal_problems(level, state.goal))
    yield from out_of_bounds(("held",), state.held, 0, state.round)
    for bonus in state.bonuses:
        yield from not_among(("bonuses",), bonus, [each.id for each in level.bonuses])


def _unit_problems(setup: Setup, state: CastState, kit: Kit) -> Iterator[Problem]:
    unit, lane = state.units[kit.id], setup.lane
    fitted = [slot for slot in kit.weapons if slot != "bare-hands"]
    for name, held, wanted in (("hp", unit.hp, kit.hp), ("weapons", unit.weapons, fitted)):
        if set(held) != set(wanted):
            message = _("it must hold exactly: {names}")
            yield Problem((name,), message.format(names=", ".join(wanted)))
            return
    yield from out_of_bounds(("cell",), unit.cell, 1, lane.width)
    if 1 <= unit.cell <= lane.width:
        yield from out_of_bounds(("altitude",), unit.altitude, lane.ground[unit.cell], lane.ceiling)
    yield from out_of_bounds(("energy",), unit.energy, 0, damage.generator(kit, unit)[1])
    yield from out_of_bounds(("bonus",), unit.bonus, 0, _MOST_COUNTED)
    yield from out_of_bounds(("movement",), unit.movement, 0, _MOST_COUNTED)
    yield from out_of_bounds(("dodge",), unit.dodge, 0, kit.dodge * kit.rules.dodge_lasts_round)
    for part, hp in unit.hp.items():
        yield from out_of_bounds(("hp", part), hp, 0, kit.hp[part])
    if damage.wrecked(unit.hp) != (unit.status == "destroyed"):
        yield Problem(("status",), _("a unit is destroyed exactly when its parts say so"))
    if unit.status == "waiting" and not kit.unit.late:
        yield Problem(("status",), _("only a reinforcement can be waiting"))
    yield from (p.under("orders") for p in orders_problems(setup.level, kit.id, unit.orders))
    for slot in fitted:
        problems = _weapon_problems(setup, state, kit, unit, slot)
        yield from (each.under("weapons", slot) for each in problems)


def _weapon_problems(
    setup: Setup, state: CastState, kit: Kit, unit: UnitState, slot: Arm
) -> Iterator[Problem]:
    held, weapon = unit.weapons[slot], kit.weapons[slot]
    for name, most in (
        ("rounds", weapon.magazine),
        ("magazines", weapon.magazines),
        ("reloaded", 2 * MOST_TURNS),
        ("durability", weapon.durability),
        ("locks", held.rounds if weapon.traits.locks else 0),
    ):
        yield from out_of_bounds((name,), getattr(held, name), 0, most)
    if held.rounds and not held.magazines:
        yield from out_of_bounds(("magazines",), held.magazines, 1, weapon.magazines)
    if held.locks:
        yield from not_among(("locked_on",), held.locked_on, state.active(setup.foes[kit.id]))


def _armed(setup: Setup, who: str, slot: Arm) -> bool:
    return who in setup.kits and slot in setup.kits[who].weapons


def _can_resolve(setup: Setup, declared: Declared) -> bool:
    if not _armed(setup, declared.who, declared.slot):
        return False
    weapon = setup.kits[declared.who].weapons[declared.slot]
    if declared.target:
        return declared.target in setup.foes[declared.who] and not weapon.traits.passive
    if declared.zones:
        on_lane = all(1 <= first <= setup.lane.width for first in declared.zones)
        return weapon.traits.area and len(declared.zones) <= weapon.zones and on_lane
    return weapon.traits.sweeps


def _can_go_on(setup: Setup, state: CastState) -> bool:
    """Whether the agenda is one that real play could have left."""
    agenda = state.agenda
    if agenda == [Step("begin")]:
        return True
    # At any stop, the end of the round is still to come, and so is the rest of its combat.
    if state.first is None or agenda[:2] != [Step("end-round"), Step("combat")]:
        return False
    rest = agenda[2:]
    if rest[:1] == [Step("select")]:
        return len(rest) == 1 or (len(rest) == 2 and _can_act(setup, state, rest[1]))
    if any(step.kind == "part" for step in rest[:-1]):
        return False
    return all(_can_fight(setup, state, step) for step in rest)


def _can_act(setup: Setup, state: CastState, step: Step) -> bool:
    if step.who not in state.active(setup.sides[state.side]):
        return False
    if step.kind != "zone" or not state.declared:
        return step.kind == "action"
    last, kit = state.declared[-1], setup.kits[step.who]
    return (
        (last.who, last.slot) == (step.who, step.slot)
        and 0 < len(last.zones) < kit.weapons[step.slot].zones
        and bool(attacks.zones(setup.lane, kit, step.slot, state.units[step.who].cell))
    )


def _can_fight(setup: Setup, state: CastState, step: Step) -> bool:
    if step.kind == "judge":
        return True
    if not (_armed(setup, step.who, step.slot) and _armed(setup, step.who, step.aimed_by)):
        return False
    foes = setup.foes[step.who]
    if step.kind == "counter":
        return set(step.beaten) <= set(foes)
    if step.target not in foes or state.units[step.target].status == "waiting":
        return False
    if step.kind == "part":
        alive = state.units[step.target].status == "active"
        if not alive or step.chooser not in (step.who, step.target):
            return False
    return (
        step.kind in ("attack", "strike", "blow", "part", "effects")
        and 1 <= step.shots <= 99
        and 0 <= (step.damage or 0) <= _MOST_COUNTED
        and (not step.linked or _armed(setup, step.who, "linked"))
    )
