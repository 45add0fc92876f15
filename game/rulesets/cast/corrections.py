"""What a GM may change in a CAST battle."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from game.engine.corrections import (
    Correction,
    Corrector,
    GmAdded,
    GmFired,
    GmRemoved,
    GmSet,
    Setting,
    Value,
)
from game.engine.errors import IllegalAction
from game.engine.events import Event, Side
from game.engine.language import _, pgettext
from game.rulesets.cast import damage
from game.rulesets.cast import events as happened
from game.rulesets.cast.level import MOST_UNITS, CastLevel, Catalogue, Machine, Unit
from game.rulesets.cast.missiles import break_locks
from game.rulesets.cast.names import term, weapon_label
from game.rulesets.cast.setup import Setup, setup_of
from game.rulesets.cast.state import CastState, UnitState
from game.rulesets.cast.story import CastStory
from game.rulesets.cast.weapons import fresh_unit


class CastCorrector(Corrector):
    unit_type = Unit
    stock_type = Machine
    sides = ("player", "enemy")

    def names(self, level: CastLevel) -> dict[str, str]:
        return {unit.id: unit.label for unit in level.units}

    def settings(self, level: CastLevel, unit: str) -> list[Setting]:
        kit = setup_of(level).kits[unit]
        found = [
            Setting(f"hp.{part}", _("HP ({part})").format(part=term(part)), 0, most)
            for part, most in kit.hp.items()
        ]
        if kit.capacity:
            found.append(Setting("energy", _("EN"), 0, kit.capacity))
        for slot, weapon in kit.weapons.items():
            if weapon.magazine:
                named = {"weapon": weapon_label(weapon), "slot": term(slot)}
                rounds = _("ammunition ({weapon}, {slot})").format(**named)
                magazines = _("magazines ({weapon}, {slot})").format(**named)
                found.append(Setting(f"rounds.{slot}", rounds, 0, weapon.magazine))
                found.append(Setting(f"magazines.{slot}", magazines, 0, weapon.magazines))
        return [*found, self.place(level), Setting("altitude", _("altitude"), 0, level.ceiling)]

    def value(self, level: CastLevel, state: CastState, unit: str, key: str) -> Value:
        name, within = _parts_of(key)
        held = state.units[unit]
        if name == "hp":
            return held.hp[within]
        number: int = getattr(held.weapons[within] if within else held, name)
        return number

    def removable(self, level: CastLevel, state: CastState) -> list[str]:
        return [who for who, unit in state.units.items() if unit.status in ("active", "waiting")]

    def triggers(self, level: CastLevel) -> dict[str, str]:
        return {each.id: each.label for each in level.triggers}

    def stock(self, catalogue: Catalogue) -> Sequence[Machine]:
        return catalogue.machines

    def place(self, level: CastLevel) -> Setting:
        return Setting("cell", pgettext("cast", "cell"), 1, level.width, is_place=True)

    def new_unit(self, entry: Machine, unit: str, side: Side, place: Value) -> Unit:
        return Unit(id=unit, name=entry.name, side=side, cell=int(place), machine=entry)

    def with_unit(self, level: CastLevel, unit: Unit) -> CastLevel:
        if len(level.units) >= MOST_UNITS:
            raise IllegalAction(_("The battle has no room for another unit"))
        return replace(level, units=(*level.units, unit))

    def without_unit(self, level: CastLevel, state: CastState, unit: str) -> CastLevel:
        if state.units[unit].status != "waiting":
            return level
        return replace(level, units=tuple(each for each in level.units if each.id != unit))

    def carry_out(
        self, level: CastLevel, state: CastState, change: Correction, events: list[Event]
    ) -> None:
        setup, fighting = setup_of(level), state.active(state.units)
        story = CastStory(setup, state, events)
        match change:
            case GmAdded():
                state.units[change.unit] = fresh_unit(setup.lane, setup.kits[change.unit])
            case GmRemoved() if change.unit not in setup.kits:
                del state.units[change.unit]
            case GmRemoved():
                unit = state.units[change.unit]
                unit.hp = dict.fromkeys(unit.hp, 0)
                _follow_hp(setup, state, change.unit, events)
            case GmSet():
                _set(setup, state, change, events)
            case GmFired():
                trigger = next(each for each in level.triggers if each.id == change.trigger)
                story.fire(trigger)
                story.carry_out_all(trigger)
        if state.outcome is None:
            break_locks(setup, state, events)
            story.check()
        gone = set(fighting).difference(state.active(fighting))
        state.declared = [it for it in state.declared if gone.isdisjoint((it.who, it.target))]
        state.agenda = [it for it in state.agenda if gone.isdisjoint((it.who, it.target))]

    def pilots(self, level: CastLevel) -> list[str]:
        side = [it for it in level.units if it.side == "player" and not (it.late or it.ally)]
        return [unit.id for unit in side if unit.machine.core] or [side[0].id]

    def with_brought(self, level: CastLevel, unit: str, entry: Machine) -> CastLevel:
        units = (replace(each, machine=entry) if each.id == unit else each for each in level.units)
        return replace(level, units=tuple(units))


def _parts_of(key: str) -> tuple[str, Any]:
    """The field that a key names, and the part or slot that it belongs to, if any."""
    name, _dot, within = key.partition(".")
    return name, within


def _set(setup: Setup, state: CastState, change: GmSet, events: list[Event]) -> None:
    (name, within), value = _parts_of(change.key), int(change.value)
    unit, ground = state.units[change.unit], setup.lane.ground
    if name == "hp":
        unit.hp[within] = value
        _follow_hp(setup, state, change.unit, events)
    elif name == "cell":
        flying = setup.lane.airborne(unit.place)
        unit.cell, unit.altitude = value, max(unit.altitude if flying else 0, ground[value])
    elif within:
        _set_ammunition(state, unit, name, within, value)
    else:
        setattr(unit, name, value)


def _set_ammunition(state: CastState, unit: UnitState, name: str, slot: Any, value: int) -> None:
    held = unit.weapons[slot]
    if name == "rounds":
        rounds, magazines = value, max(held.magazines, min(value, 1))
    else:
        rounds, magazines = held.rounds if value else 0, value
    # An empty weapon that has a magazine left is loaded as the next turn begins.
    reloaded = 0 if rounds or not magazines else held.reloaded or state.round + 1
    locks = min(held.locks, rounds)
    unit.weapons[slot] = replace(
        held,
        rounds=rounds,
        magazines=magazines,
        reloaded=reloaded,
        locks=locks,
        locked_on=held.locked_on if locks else "",
    )


def _follow_hp(setup: Setup, state: CastState, who: str, events: list[Event]) -> None:
    """Destroys a unit or brings it back, as its parts now say."""
    unit = state.units[who]
    unit.energy = min(unit.energy, damage.generator(setup.kits[who], unit)[1])
    if not damage.wrecked(unit.hp):
        unit.status = "active" if unit.status == "destroyed" else unit.status
    elif unit.status not in ("active", "destroyed"):
        raise IllegalAction(_("A unit that is not on the field cannot be destroyed"))
    elif unit.status == "active":
        unit.status = "destroyed"
        events.append(happened.Destroyed(who))


CORRECTOR = CastCorrector()
