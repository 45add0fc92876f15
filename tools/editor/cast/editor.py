"""The lane's outline and its tools."""

from functools import partial
from typing import TYPE_CHECKING, Literal

from game.client import theme
from game.client.cast.cursor import Cursor
from game.client.cast.display_state import DisplayState
from game.client.cast.landscape import Landscape
from game.client.keys import CHOICES
from game.client.picture_cache import release_pictures
from game.client.ui.chooser import Chooser, Option
from game.client.ui.controls import Button
from game.client.ui.label import Label
from game.client.ui.widget import Row, Widget
from game.content.catalogues import cast_catalogue
from game.engine.errors import FieldPath
from game.engine.events import Side
from game.engine.language import N_, _
from game.rulesets.cast.lane import Place
from game.rulesets.cast.level import CastLevel, Machine, Unit, field_of
from game.rulesets.cast.names import term
from tools.editor import entries
from tools.editor.cast import edits
from tools.editor.cast.board import LaneCanvas, drawable
from tools.editor.cast.pages import PAGES, field_page
from tools.editor.cast.parts import about
from tools.editor.ruleset_editor import Heading, RulesetEditor

if TYPE_CHECKING:
    from tools.editor.scene import Editor

Tool = Literal["move", "terrain", "player", "enemy"]
_FIELD = ("ground",)


class CastEditor(RulesetEditor):
    pages = PAGES
    lodgers = {  # noqa: RUF012
        **dict.fromkeys(("width", "ceiling", "backdrop", "ground"), "ground"),
        **dict.fromkeys(("prize", "reward"), "goal"),
    }
    length_form = N_("{length} turns, {draws} draws")

    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor)
        self.tool: Tool = "move"
        self.cursor = Cursor(Place(1, 0))
        self.grip: tuple[Place, Place] | None = None
        """Where the mouse last was in a drag, and where what it holds then stood."""
        self._machine = cast_catalogue().machines[0]
        self._landscape = Landscape()
        self._shown = DisplayState(drawable(self.level))
        self._shown_for = self.level

    @property
    def level(self) -> CastLevel:
        level: CastLevel = self.editor.draft.level
        return level

    @property
    def shown(self) -> DisplayState:
        if self._shown_for is not self.level:
            view, self._shown_for = self._shown.view, self.level
            self._shown = DisplayState(drawable(self.level))
            view.lane, self._shown.view = self._shown.setup.lane, view
        return self._shown

    def selected(self) -> int | None:
        match self.editor.draft.section:
            case ("units", int(index), *_):
                return index
        return None

    def page(self, section: FieldPath) -> list[Widget]:
        return field_page(self.editor) if section == _FIELD else super().page(section)

    def outline(self) -> list[Heading]:
        lines = [
            Heading((), _("Name and briefing")),
            Heading(_FIELD, _("Lane")),
            Heading(("goal",), _("Mission")),
            Heading(("rules",), _("House rules")),
        ]
        lines += [
            Heading(("units", n), unit.label, 1, theme.side_colour(unit.side))
            for n, unit in enumerate(self.level.units)
        ]
        return [*lines, Heading(("units",), _("Unit"), 1, adds=partial(self._arm, "enemy"))]

    def stage(self) -> list[Widget]:
        tools: dict[Tool, tuple[str, str]] = {
            "move": (_("Move"), _("Click a unit to edit it, and drag it to move it")),
            "terrain": (_("Terrain"), _("Drag along the height that the ground should have")),
            "player": (_("Place a player"), _("Click where {machine} should stand")),
            "enemy": (_("Place an enemy"), _("Click where {machine} should stand")),
        }

        def buttons() -> Widget:
            row = [
                Button(
                    title,
                    partial(self._arm, tool),
                    hotkey=self.editor.hotkey(command),
                    selected=tool == self.tool,
                    accent=theme.ENEMY if tool == "enemy" else theme.PLAYER,
                    size=13,
                    key=f"tool-{tool}",
                    grow=1 if tool in ("move", "terrain") else 1.4,
                )
                for command, (tool, (title, _hint)) in zip(CHOICES, tools.items(), strict=False)
            ]
            return Row(row, gap=4, height=32)

        hint = tools[self.tool][1].format(machine=self._machine.label)
        return [
            self.editor.kept("tools", buttons),
            Label(hint, 13, theme.MUTED, align="centre"),
            LaneCanvas(self, self.shown, self._landscape, key="board", grow=1),
        ]

    def _arm(self, tool: Tool) -> None:
        def take(machine: Machine) -> None:
            self.tool, self._machine, self.editor.focus = tool, machine, "board"
            self.editor.refresh()

        if tool in ("move", "terrain"):
            take(self._machine)
            return
        options = [
            Option(each.id, each.label, partial(take, each), about(each), each == self._machine)
            for each in cast_catalogue().machines
        ]
        self.editor.app.push(Chooser(self.editor.app, term(tool), options))

    def press(self, cursor: Cursor, by_keys: bool = False) -> None:
        """The keys cannot drag, so with them an empty place takes the selected unit."""
        editor, place = self.editor, cursor.place
        standing = self.shown.view.above_ground(place.cell, place.altitude)
        if self.tool == "terrain":
            self.grip = place, place
            self.drag(place)
        elif self.tool != "move":
            self._add(self.tool, standing)
        elif cursor.unit:
            editor.show(("units", int(cursor.unit)))
            self.grip = place, self.shown.state.units[cursor.unit].place
        elif by_keys and (index := self.selected()) is not None:
            editor.edit(lambda level: edits.moved(level, index, standing))

    def _add(self, side: Side, place: Place) -> None:
        machine, aloft = self._machine, self.shown.setup.lane.airborne(place)
        unit = Unit(
            id=machine.id,
            name=machine.name,
            side=side,
            cell=place.cell,
            altitude=place.altitude if aloft else None,
            machine=machine,
        )
        self.tool = "move"
        entries.add(self.editor, ("units",), unit)

    def drag(self, place: Place) -> None:
        if self.grip is None:
            return
        start, stood = self.grip
        if self.tool == "terrain":
            # A quick stroke skips cells, which are filled in along its line.
            span = place.cell - start.cell
            steps = range(0, span + (way := 1 if span >= 0 else -1), way)
            rise = place.altitude - start.altitude
            columns = {
                start.cell + n: start.altitude + round(rise * n / span) for n in steps if span
            }
            self.grip = place, place
            self.editor.edit(
                lambda lane: edits.painted(lane, columns | {place.cell: place.altitude})
            )
        elif (index := self.selected()) is not None:
            lane, lift = self.shown.setup.lane, place.altitude - start.altitude
            altitude = stood.altitude + lift if lift or lane.airborne(stood) else 0
            to = self.shown.view.above_ground(stood.cell + place.cell - start.cell, altitude)
            if to != self.shown.state.units[str(index)].place:
                self.editor.edit(lambda level: edits.moved(level, index, to))

    def advance(self, seconds: float) -> bool:
        self.shown.view.glide(seconds)
        return self.shown.view.gliding

    def shows(self) -> None:
        if (index := self.selected()) is not None:
            self.shown.view.reveal(self.shown.state.units[str(index)].cell)

    def changed(self, level: CastLevel, path: FieldPath, value: object) -> CastLevel:
        return edits.mended(level, super().changed(level, path, value), path)

    def tunable(self) -> dict[FieldPath, str]:
        numbers: dict[FieldPath, str] = {}
        if self.level.goal.turns:
            numbers["goal", "turns"] = _("Turns")
        for n, unit in sorted(enumerate(self.level.units), key=lambda u: u[1].side != "enemy"):
            machine: FieldPath = ("units", n, "machine")
            for slot, weapon in unit.machine.weapons().items():
                if weapon.damage:
                    words = f"{unit.label} › {weapon.label}: {_('Damage')}"
                    numbers[*machine, field_of(slot), "damage"] = words
            part = ("core", "torso") if unit.machine.core else ("hull", "hp")
            numbers[*machine, *part] = (
                f"{unit.label}: {term('torso' if unit.machine.core else 'hull')}"
            )
        return numbers

    def close(self) -> None:
        release_pictures()
