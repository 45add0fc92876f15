"""One attack reaching one enemy: the boost dodge, then each evasion check (C23, C24, C41, C42)."""

from typing import NamedTuple

from game.engine.dice import Dice
from game.engine.events import Event, Modifier
from game.engine.language import N_
from game.rulesets.cast import events as happened
from game.rulesets.cast import hit
from game.rulesets.cast.actions import Dodge, NoDodge, UnitAction
from game.rulesets.cast.kit import Kit, Rating
from game.rulesets.cast.lane import distance, halved
from game.rulesets.cast.level import Arm
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, Step, UnitState


class Shot(NamedTuple):
    """One weapon or blast that needs an evasion check, and the `blows` that it lands on a hit."""

    slot: Arm
    accuracy: Rating | None
    """None for a laser."""
    blows: int


def shots_of(kit: Kit, unit: UnitState, target: UnitState, strike: Step) -> list[Shot]:
    slot, above, headless = strike.slot, unit.altitude - target.altitude, unit.lost("head")
    if strike.impacts:
        return [
            Shot(slot, hit.aim(kit, slot, abs(cell - unit.cell), above, headless), 1)
            for cell in strike.impacts
        ]
    cells = distance(unit.place, target.place)
    shots = [Shot(slot, hit.aim(kit, slot, cells, above, headless), strike.shots)]
    if strike.linked:
        shots.append(Shot("linked", hit.accuracy(kit, slot, cells, above, headless), 1))
    return shots


def dodge_matters(kit: Kit, unit: UnitState, shots: list[Shot], evasion: Rating | None) -> bool:
    """Whether the unit can boost dodge, and some face of the die would turn a hit into a miss."""
    if hit.can_dodge(kit, unit):
        for _slot, accuracy, _blows in shots:
            if hit.hits(accuracy, evasion) and not hit.hits(accuracy, evasion, kit.dodge):
                return True
    return False


def shots_and_evasion(
    setup: Setup, state: CastState, step: Step
) -> tuple[list[Shot], Rating | None]:
    """Returns a strike's shots, and the target's evasion against them."""
    unit, target = state.units[step.who], state.units[step.target]
    shots = shots_of(setup.kits[step.who], unit, target, step)
    return shots, hit.evasion_of(setup.kits[step.target], target, unit.altitude)


def dodge_choices(setup: Setup, state: CastState, step: Step) -> list[UnitAction]:
    who = step.target
    kit, unit = setup.kits[who], state.units[who]
    # The first test only saves working out the shots.
    if hit.can_dodge(kit, unit) and dodge_matters(
        kit, unit, *shots_and_evasion(setup, state, step)
    ):
        return [Dodge(who), NoDodge(who)]
    return [NoDodge(who)]


def strike(
    setup: Setup, state: CastState, step: Step, dodge: bool, dice: Dice, events: list[Event]
) -> None:
    who, kit = step.who, setup.kits[step.who]
    shots, evasion = shots_and_evasion(setup, state, step)
    if dodge and evasion:
        roll = _boost_dodge(setup.kits[step.target], state.units[step.target], dice, events)
        evasion = hit.with_dodge(evasion, roll)
    blows: list[Step] = []
    effects: dict[Arm, Step] = {}
    for slot, accuracy, count in shots:
        landed = hit.hits(accuracy, evasion)
        ratings = (*_or_none(accuracy), *_or_none(evasion))
        events.append(happened.HitChecked(who, slot, step.target, *ratings, landed))
        if landed:
            damage = roll_damage(kit, slot, dice, events) if step.damage is None else step.damage
            blow = Step("blow", who, slot, step.target, damage=damage, aimed_by=step.slot)
            blows += [blow] * count
            if kit.weapons[slot].drain or kit.weapons[slot].impact:
                effects[slot] = Step("effects", who, slot, step.target)
    state.schedule(*blows, *effects.values())


def _or_none(rating: Rating | None) -> tuple[int | None, tuple[Modifier, ...]]:
    return rating or (None, ())


def _boost_dodge(kit: Kit, unit: UnitState, dice: Dice, events: list[Event]) -> int:
    roll, cost = dice.roll(kit.dodge, N_("boost dodge"), kit.id), hit.dodge_cost(kit)
    unit.energy -= cost
    events.append(happened.Dodged(kit.id, kit.dodge, roll, cost, unit.energy))
    if kit.rules.dodge_lasts_round:
        unit.dodge = roll
        events.append(happened.DodgeKept(kit.id, roll))
    return roll


def damage_faces(kit: Kit, slot: Arm, sweep: bool = False) -> tuple[int, ...]:
    """The damage on each face of a machine gun's die (C34), or any other weapon's one value."""
    weapon = kit.weapons[slot]
    faces = weapon.damage_table or (weapon.damage,)
    return tuple(map(halved, faces)) if sweep else faces


def roll_damage(kit: Kit, slot: Arm, dice: Dice, events: list[Event], sweep: bool = False) -> int:
    faces = damage_faces(kit, slot, sweep)
    if len(faces) == 1:
        return faces[0]
    roll = dice.roll(len(faces), N_("damage roll"), kit.id)
    events.append(happened.DamageRolled(kit.id, slot, len(faces), roll, faces[roll - 1]))
    return faces[roll - 1]
