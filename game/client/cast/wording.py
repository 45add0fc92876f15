"""Weapons and units in words."""

from game.client.cast.options import Mode
from game.engine.language import N_, _
from game.engine.schema import localised
from game.rulesets.cast import damage
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.level import Arm, Weapon
from game.rulesets.cast.names import term, weapon_label
from game.rulesets.cast.state import UnitState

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
    if held and weapon.magazine:
        facts.append(f"{held.rounds}/{weapon.magazine} ×{held.magazines}")
    if held and held.locks:
        facts.append(_("locks {count}").format(count=held.locks))
    return " · ".join(facts)


def about_weapon(weapon: Weapon) -> str:
    """A weapon's class, numbers and description, for its tooltip."""
    if weapon.traits.blocks:
        facts = [_("durability {left}").format(left=weapon.durability)]
    else:
        forms = (
            (True, _("damage {damage}")),
            (True, _("accuracy {w.accuracy} at distance {w.optimal}")),
            (weapon.falloff, _("falloff {w.falloff}")),
            (True, _("range {w.range}")),
            (weapon.part_rate, _("part rate {w.part_rate}")),
            (weapon.magazine, _("{w.magazines} magazines of {w.magazine}, reload {w.reload}")),
            (weapon.energy, _("{w.energy} EN")),
            (weapon.scatter, _("scatter {w.scatter}, blast {w.blast}")),
            (weapon.zones > 1, _("{w.zones} zones")),
            (weapon.locks, _("{w.locks} locks a turn")),
            (weapon.piercing, _("piercing")),
            (weapon.drain, _("drains {w.drain} EN")),
            (weapon.impact, _("impact {w.impact}")),
        )
        facts = [form.format(w=weapon, damage=_damage(weapon)) for has, form in forms if has]
    lines = (term(weapon.kind), " · ".join(facts), localised(weapon.description))
    return "\n".join(filter(None, lines))


def about_unit(kit: Kit, unit: UnitState) -> str:
    output, _capacity = damage.generator(kit, unit)
    lines = [kit.unit.machine.label, _("Walks {cells} cells").format(cells=kit.move)]
    if kit.boost_cost:
        form = _("Regains {output} EN. {cost} EN boosts {cells} cells or climbs {levels}.")
        lines.append(
            form.format(
                output=output, cost=kit.boost_cost, cells=kit.boost_distance, levels=kit.climb
            )
        )
    for slot, held in unit.weapons.items():
        if held.status != "gone":
            weapon = kit.weapons[slot]
            reach = "" if weapon.traits.blocks else " · " + _("range {w.range}").format(w=weapon)
            lines.append(f"{weapon_label(weapon)}: {damage_and_ammunition(kit, unit, slot)}{reach}")
    return "\n".join(lines + [aid.label for aid in kit.aid_by_source.values()])
