"""Weapons and units in words."""

from collections.abc import Collection
from typing import get_args

from game.client.cast.options import Mode
from game.engine.language import N_, _, listed
from game.engine.schema import localised
from game.rulesets.cast import damage, forecast, goal_reports, hit, mission
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.level import Arm, Part, Weapon
from game.rulesets.cast.names import term, weapon_label
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, UnitState

MODES: dict[Mode, str] = {
    "designate": N_("Designate"),
    "alone": N_("Fire alone"),
    "lock-and-fire": N_("Lock and fire"),
    "lock-and-hold": N_("Lock and hold"),
    "sweep": N_("Sweep"),
    "zone": N_("Zone"),
}


def energy(cost: int) -> str:
    return _("{cost} EN").format(cost=cost) if cost else ""


def _damage(weapon: Weapon) -> str:
    table = weapon.damage_table
    return f"{min(table)}-{max(table)}" if table else str(weapon.damage)


def damage_and_ammunition(kit: Kit, unit: UnitState, slot: Arm) -> str:
    """A weapon's damage and its ammunition left, or a shield's durability."""
    weapon, held = kit.weapons[slot], unit.weapons.get(slot)
    if held and weapon.traits.blocks:
        return _("durability {left}").format(left=held.durability)
    facts = [_("{damage} dmg").format(damage=_damage(weapon))]
    if held and weapon.magazine and not held.rounds:
        waiting = _("Reloads on turn {turn}").format(turn=held.reloaded)
        return waiting if held.magazines else _("Out of ammunition")
    if held and weapon.magazine:
        facts.append(f"{held.rounds}/{weapon.magazine} ×{held.magazines}")
    if held and held.locks:
        facts.append(_("locks {count}").format(count=held.locks))
    return " · ".join(facts)


def weapon_facts(weapon: Weapon) -> str:
    """A weapon's own numbers, before its bearer's rank and skills."""
    if weapon.traits.blocks:
        facts = [_("durability {left}").format(left=weapon.durability)]
    else:
        several = _("{w.magazines} magazines of {w.magazine}, reload {w.reload}")
        forms = (
            (True, _("damage {damage}")),
            (weapon.traits.unerring, _("cannot be evaded")),
            (not weapon.traits.unerring, _("base accuracy {w.accuracy} at distance {w.optimal}")),
            (weapon.falloff, _("falloff {w.falloff}")),
            (True, _("range {w.range}")),
            (weapon.part_rate, _("part rate {w.part_rate}")),
            (weapon.magazine, several if weapon.magazines > 1 else _("1 magazine of {w.magazine}")),
            (weapon.energy, _("{w.energy} EN")),
            (weapon.scatter, _("scatter {w.scatter}, blast {w.blast}")),
            (weapon.zones > 1, _("{w.zones} zones")),
            (weapon.locks, _("{w.locks} locks a turn")),
            (weapon.piercing, _("piercing")),
            (weapon.drain, _("drains {w.drain} EN")),
            (weapon.impact, _("impact {w.impact}")),
        )
        facts = [form.format(w=weapon, damage=_damage(weapon)) for has, form in forms if has]
    return " · ".join(facts)


def about_weapon(weapon: Weapon) -> str:
    """A weapon's class, numbers and description, for its tooltip."""
    lines = (term(weapon.kind), weapon_facts(weapon), localised(weapon.description))
    return "\n".join(filter(None, lines))


def reach(kit: Kit, unit: UnitState, slot: Arm) -> str:
    """A weapon's best accuracy in this unit's hands, the distance that gives it, and its range."""
    weapon = kit.weapons[slot]
    if weapon.traits.blocks:
        return ""
    facts = [_("range {w.range}").format(w=weapon)]
    best = hit.aim(kit, slot, min(weapon.optimal, weapon.range), 0, unit.lost("head"))
    if best and not weapon.traits.joins:
        form = _("accuracy {accuracy} at distance {distance}")
        facts.insert(
            0, form.format(accuracy=best.total, distance=min(weapon.optimal, weapon.range))
        )
    return " · ".join(facts)


def weapon_line(kit: Kit, unit: UnitState, slot: Arm) -> str:
    facts = filter(None, (damage_and_ammunition(kit, unit, slot), reach(kit, unit, slot)))
    return f"{weapon_label(kit.weapons[slot])}: {' · '.join(facts)}"


def mobility(kit: Kit, unit: UnitState) -> list[str]:
    lines = [_("Walks {cells} cells").format(cells=kit.move)]
    if kit.boost_cost:
        output, _capacity = damage.generator(kit, unit)
        form = _("Regains {output} EN. {cost} EN boosts {cells} cells or climbs {levels}.")
        lines.append(
            form.format(
                output=output, cost=kit.boost_cost, cells=kit.boost_distance, levels=kit.climb
            )
        )
    return lines


def about_unit(kit: Kit, unit: UnitState) -> str:
    """A unit's weapons, for its card's tooltip."""
    held = (slot for slot, each in unit.weapons.items() if each.status != "gone")
    lines = [kit.unit.machine.label, *(weapon_line(kit, unit, slot) for slot in held)]
    return "\n".join([*lines, _("Click for the full sheet")])


def parts(among: Collection[Part]) -> str:
    """Names parts from the head down, and both arms as one."""
    names = {part: term(part) for part in get_args(Part) if part in among}
    if "left-arm" in names and "right-arm" in names:
        names["left-arm"] = _("Arms")
        del names["right-arm"]
    return listed(list(names.values()))


def progress(setup: Setup, state: CastState) -> str:
    """How the goal stands, and the turns that are left."""
    goal = mission.goal_of(setup.level, state)
    cells = [state.units[who].cell for who in state.active(mission.runners(setup, goal))]
    if goal.kind == "escape" or (goal.kind == "hold" and mission.contested(setup, state, goal)):
        standing = goal_reports.goals(setup, state)[0].progress
    elif goal.kind == "hold":
        standing = _("Held: {held}/{turns}").format(held=state.held, turns=goal.turns)
    elif goal.cells and cells:
        gap = min(mission.gap_to(goal.cells, cell) for cell in cells)
        standing = _("Cells to go: {count}").format(count=gap)
    elif (who := goal.unit) in state.units:
        unit = state.units[who]
        left = 0 if unit.status == "destroyed" else sum(unit.hp.values())
        standing = _("HP {left}/{whole}").format(left=left, whole=sum(setup.kits[who].hp.values()))
    else:
        standing = _("Enemies: {count}").format(count=len(state.active(setup.sides["enemy"])))
    turns = forecast.turns_left(setup, state)
    time = _("Last turn") if turns == 1 else _("Turns left: {count}").format(count=turns)
    return f"{standing} · {time}"
