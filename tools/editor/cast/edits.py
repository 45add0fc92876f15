"""Changes to a CAST level that touch more than one field."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.campaign.catalogue import cast_catalogue
from game.engine.errors import FieldPath
from game.rulesets.cast.goal import MOST_CELLS, Goal
from game.rulesets.cast.lane import Place
from game.rulesets.cast.level import MOST_ALTITUDE, CastLevel, Unit, Weapon
from tools.editor.paths import get, put

_CLASS_FIELDS = ("damage_table", "durability", "scatter", "blast", "zones", "locks")
_USUAL_TURNS = 6


def clamped(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


def heights(level: CastLevel) -> list[int]:
    """Returns the ground's height in each cell, even if the draft lists too few or too many."""
    width = clamped(level.width, 2, MOST_CELLS)
    return [*level.ground, *[level.ground[-1] if level.ground else 0] * width][:width]


def _with_ground(level: CastLevel, ground: list[int]) -> CastLevel:
    """Sets the ground. A unit in the air that the ground has reached now stands on it."""

    def landed(unit: Unit) -> Unit:
        under = ground[clamped(unit.cell, 1, len(ground)) - 1]
        buried = unit.altitude is not None and unit.altitude <= under
        return replace(unit, altitude=None) if buried else unit

    units = tuple(map(landed, level.units))
    return replace(level, ground=tuple(ground) if any(ground) else (), units=units)


def painted(level: CastLevel, columns: Mapping[int, int]) -> CastLevel:
    ground = [columns.get(cell, height) for cell, height in enumerate(heights(level), 1)]
    return level if ground == heights(level) else _with_ground(level, ground)


def moved(level: CastLevel, index: int, place: Place) -> CastLevel:
    aloft = place.altitude > heights(level)[place.cell - 1]
    unit = replace(level.units[index], cell=place.cell, altitude=place.altitude if aloft else None)
    return replace(level, units=put(level.units, (index,), unit))


def _fitted_to_class(weapon: Weapon) -> Weapon:
    """Fills in what a weapon's new class needs, from the catalogue's first of that class."""
    model = next((each for each in cast_catalogue().weapons if each.kind == weapon.kind), weapon)
    own = {name: getattr(model, name) for name in _CLASS_FIELDS}
    shared = {
        name: getattr(model, name) and (getattr(weapon, name) or getattr(model, name))
        for name in ("damage", "magazine")
    }
    return replace(weapon, **own, **shared)


def _goal(level: CastLevel) -> Goal:
    """Returns a goal of the level's kind, with a unit and a number of turns if it needs them."""
    kind = level.goal.kind
    side = {"destroy-marked": "enemy", "protect": "player"}.get(kind)
    units = [unit.id for unit in level.units if unit.side == side and not unit.late]
    turns = {"survive": level.goal.turns or _USUAL_TURNS, "protect": level.goal.turns}.get(kind)
    return Goal(kind=kind, unit=units[-1] if units else None, turns=turns)


def with_value(level: CastLevel, path: FieldPath, value: object) -> CastLevel:
    """Sets a field, and changes the others that depend on it."""
    after: CastLevel = put(level, path, value)
    match path:
        case ("width",) if 2 <= after.width <= MOST_CELLS:
            units = tuple(replace(unit, cell=min(unit.cell, after.width)) for unit in after.units)
            return _with_ground(replace(after, units=units), heights(after))
        case ("ceiling",) if 0 <= after.ceiling <= MOST_ALTITUDE:
            top = after.ceiling
            units = tuple(
                replace(u, altitude=u.altitude and min(u.altitude, top)) for u in after.units
            )
            return _with_ground(replace(after, units=units), [min(h, top) for h in heights(after)])
        case ("goal", "kind") if after.goal != level.goal:
            return replace(after, goal=_goal(after))
        case (*_, "class") if get(after, path) != get(level, path):
            after = put(after, path[:-1], _fitted_to_class(get(after, path[:-1])))
    return after
