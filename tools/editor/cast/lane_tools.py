"""The tools that paint the ground, and place and move units, on a lane."""

from typing import Literal, assert_never

from msgspec.structs import replace

from game.campaign.catalogue import cast_catalogue
from game.client.cast.cursor import Cursor
from game.client.cast.display_state import DisplayState
from game.engine.errors import FieldPath
from game.engine.events import Side
from game.rulesets.cast.goal import Goal, Orders
from game.rulesets.cast.lane import Place
from game.rulesets.cast.level import MOST_ALTITUDE, CastLevel, Machine, Unit
from game.rulesets.cast.names import term
from tools.editor import entries
from tools.editor.cast.edits import clamped, heights, moved, painted, place_on, with_cells
from tools.editor.cast.parts import machine_options
from tools.editor.context import Context

Tool = Literal["move", "terrain", "player", "enemy"]


def _drawable(level: CastLevel) -> CastLevel:
    """Returns the nearest level that the game's board can draw. Each unit's id is its index."""
    ceiling = clamped(level.ceiling, 0, MOST_ALTITUDE)
    ground = [clamped(height, 0, ceiling) for height in heights(level)]
    core, hull = cast_catalogue().cores[0], cast_catalogue().hulls[0]

    def drawable(index: int, unit: Unit) -> Unit:
        cell, machine = clamped(unit.cell, 1, len(ground)), unit.machine
        looks = replace(
            machine,
            core=machine.core and replace(core, kind=machine.core.kind),
            hull=None if machine.core else replace(hull, body=(machine.hull or hull).body),
            booster=None,
            auxiliaries=(),
        )
        altitude = clamped(unit.altitude or 0, ground[cell - 1], ceiling)
        unit = replace(unit, orders=Orders(wakes_within=unit.orders.wakes_within))
        return replace(
            unit, id=str(index), name=unit.label, cell=cell, altitude=altitude, machine=looks
        )

    marked = next((str(n) for n, u in enumerate(level.units) if u.id == level.goal.unit), None)
    return replace(
        level,
        width=len(ground),
        ceiling=ceiling,
        ground=tuple(ground),
        goal=Goal(kind=level.goal.kind, unit=marked),
        bonuses=(),
        triggers=(),
        units=tuple(drawable(*each) for each in enumerate(level.units)),
    )


class LaneTools:
    """The chosen tool, the cursor and the view, which outlast the widget that shows them."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.tool: Tool = "move"
        self.machine = cast_catalogue().machines[0]
        self.cursor = Cursor(Place(1, 0))
        self.dragged_from: tuple[Place, Place] | None = None
        """Where the drag under way is measured from, and where the dragged unit stood then."""
        self.first_end: int | None = None
        """The cell of the first Enter, while cells are being picked by keys."""
        self._shown_level = context.draft.level
        self._shown = DisplayState(_drawable(self._shown_level))

    @property
    def shown(self) -> DisplayState:
        """The draft as the board draws it. The view keeps its place through edits."""
        if self._shown_level is not self.context.draft.level:
            view, self._shown_level = self._shown.view, self.context.draft.level
            self._shown = DisplayState(_drawable(self._shown_level))
            view.lane, self._shown.view = self._shown.setup.lane, view
        return self._shown

    def selected(self) -> int | None:
        """Returns the index of the unit that the page in view belongs to."""
        page = self.context.draft.page
        return int(page[1]) if len(page) > 1 and page[0] == "units" else None

    def choose(self, tool: Tool) -> None:
        """Changes the tool. One that places a unit first asks for its machine."""

        def take(machine: Machine) -> None:
            self.tool, self.machine = tool, machine
            self.context.focus_board()
            self.context.refresh()

        if tool in ("move", "terrain"):
            take(self.machine)
        else:
            self.context.choose(term(tool), machine_options(self.context, self.machine, take))

    def press(self, cursor: Cursor, by_keys: bool = False) -> None:
        """Uses the tool. Keys cannot drag, so with them Move brings the selected unit here."""
        place, unit = cursor
        standing = self.shown.view.above_ground(place.cell, place.altitude)
        match self.tool:
            case "terrain":
                self._paint(place, place)
            case "player" | "enemy":
                self._add_unit(self.tool, standing)
            case "move":
                if self.place() and (by_keys or not unit):
                    self._begin_or_end_cells(place, by_keys)
                elif unit:
                    self.context.show(("units", int(unit)))
                    self.dragged_from = place, self.shown.state.units[unit].place
                elif by_keys and (index := self.selected()) is not None:
                    self.context.edit(lambda level: moved(level, index, standing))
            case _:
                assert_never(self.tool)

    def drag(self, place: Place) -> None:
        if self.dragged_from is None:
            return
        start, stood = self.dragged_from
        if self.tool == "terrain":
            self._paint(start, place)
        elif self.place():
            self._pick_cells(start.cell, place.cell)
        elif (index := self.selected()) is not None:
            lane, lift = self.shown.setup.lane, place.altitude - start.altitude
            altitude = stood.altitude + lift if lift or lane.airborne(stood) else 0
            to = self.shown.view.above_ground(stood.cell + place.cell - start.cell, altitude)
            if to != self.shown.state.units[str(index)].place:
                self.context.edit(lambda level: moved(level, index, to))

    def place(self) -> FieldPath | None:
        """Returns the path of the goal or condition whose cells the Move tool now picks."""
        return place_on(self.context.draft.level, self.context.draft.page)

    def _begin_or_end_cells(self, place: Place, by_keys: bool) -> None:
        start = self.first_end if by_keys else None
        self.first_end = place.cell if by_keys and not start else None
        self.dragged_from = None if by_keys else (place, place)
        self._pick_cells(start or place.cell, place.cell)

    def _pick_cells(self, one_end: int, other_end: int) -> None:
        if path := self.place():
            self.context.edit(lambda level: with_cells(level, path, one_end, other_end))

    def _paint(self, start: Place, end: Place) -> None:
        """Sets the ground along a straight line, since a quick stroke skips cells."""
        span, rise = end.cell - start.cell, end.altitude - start.altitude
        steps = range(0, span, 1 if span > 0 else -1)
        columns = {start.cell + n: start.altitude + round(rise * n / span) for n in steps}
        self.dragged_from = end, end
        self.context.edit(lambda level: painted(level, columns | {end.cell: end.altitude}))

    def _add_unit(self, side: Side, place: Place) -> None:
        unit = Unit(
            id=self.machine.id,
            name=self.machine.name,
            side=side,
            cell=place.cell,
            altitude=place.altitude if self.shown.setup.lane.airborne(place) else None,
            machine=self.machine,
        )
        self.tool = "move"
        entries.add(self.context, ("units",), unit)
