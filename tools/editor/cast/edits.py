"""Changes to a CAST level that touch more than one field."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.campaign.catalogue import cast_catalogue
from game.engine.errors import FieldPath
from game.rulesets.cast.goal import MOST_CELLS, PLACE_GOALS, Goal
from game.rulesets.cast.lane import Place
from game.rulesets.cast.level import MOST_ALTITUDE, CastLevel, Unit, Weapon
from game.rulesets.cast.triggers import ChangeGoal, InArea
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


def _goal(level: CastLevel, goal: Goal, at_start: bool) -> Goal:
    """Returns a goal of the same kind, with the unit, the turns and the place that it needs."""
    kind = goal.kind
    side = {"destroy-marked": "enemy", "protect": "player"}.get(kind)
    units = [u.id for u in level.units if u.side == side and not (at_start and u.late)]
    usual = goal.turns or _USUAL_TURNS
    turns = {"survive": usual, "hold": usual, "protect": goal.turns}.get(kind)
    new = Goal(kind=kind, unit=units[-1] if units else None, turns=turns)
    if kind not in PLACE_GOALS:
        return new
    if goal.first:
        return replace(new, first=goal.first, last=goal.last)
    last = level.width // 2 + 1 if kind == "hold" else level.width
    return replace(new, first=last - 1, last=last)


def units_for_orders(level: CastLevel, path: FieldPath) -> list[Unit]:
    """Returns the units that the orders at `path` could guard, or could hunt."""
    owner, friendly = get(level, path[:-1]), get(level, path).kind == "guard"
    ids = (owner.id,) if isinstance(owner, Unit) else owner.units
    sides = {unit.side for unit in level.units if unit.id in ids}
    return [u for u in level.units if u.id not in ids and (u.side in sides) == friendly]


def place_on(level: CastLevel, page: FieldPath) -> FieldPath | None:
    """Returns the path of the goal or condition on a page whose cells can be picked, if any."""
    shown = get(level, page)
    if isinstance(shown, ChangeGoal):
        page, shown = (*page, "goal"), shown.goal
    has_cells = isinstance(shown, InArea) or (isinstance(shown, Goal) and shown.kind in PLACE_GOALS)
    return page if has_cells else None


def with_cells(level: CastLevel, path: FieldPath, one_end: int, other_end: int) -> CastLevel:
    first, last = sorted((one_end, other_end))
    after: CastLevel = put(level, path, replace(get(level, path), first=first, last=last))
    return after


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
        case (*_, "goal", "kind") if value != get(level, path):
            after = put(after, path[:-1], _goal(after, get(after, path[:-1]), path[0] == "goal"))
        case (*_, "orders", "kind") if value != get(level, path):
            units = tuple(units_for_orders(after, path[:-1])) if value in ("guard", "hunt") else ()
            after = put(after, (*path[:-1], "unit"), units[0].id if units else None)
        case ("units", _, "waits") if value:
            after = put(after, (*path[:-1], "arrives"), None)
        case ("units", _, "arrives") if value:
            after = put(after, (*path[:-1], "waits"), False)
        case (*_, "class") if get(after, path) != get(level, path):
            after = put(after, path[:-1], _fitted_to_class(get(after, path[:-1])))
    return after
