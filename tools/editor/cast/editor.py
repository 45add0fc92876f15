"""The editor of a CAST level: its outline, and its lane with the row of tools."""

from collections.abc import Iterator
from functools import partial

from game.client import theme
from game.client.cast.landscape import Landscape
from game.client.keys import CHOICES
from game.client.ui.controls import Button
from game.client.ui.label import Label
from game.client.ui.widget import Row, Widget
from game.engine.errors import FieldPath
from game.engine.language import N_, _
from game.engine.schema import localised
from game.rulesets.cast.level import CastLevel, field_of
from game.rulesets.cast.names import term
from tools.editor import entries
from tools.editor.cast import edits, side_tuning, story
from tools.editor.cast.board import LaneCanvas
from tools.editor.cast.lane_tools import LaneTools, Tool
from tools.editor.cast.pages import PAGES
from tools.editor.context import Context
from tools.editor.outline import OutlineLine
from tools.editor.paths import get
from tools.editor.references import Reference
from tools.editor.ruleset_editor import RulesetEditor
from tools.editor.side_tuning import SideSetting
from tools.editor.story import SHOWN_ON, TRIGGER_NAME

_TOOLS: dict[Tool, tuple[str, str]] = {
    "move": (N_("Move"), N_("Click a unit to edit it, and drag it to move it")),
    "terrain": (N_("Terrain"), N_("Drag along the height that the ground should have")),
    "player": (N_("Place a player"), N_("Click where {machine} should stand")),
    "enemy": (N_("Place an enemy"), N_("Click where {machine} should stand")),
}


class CastEditor(RulesetEditor):
    template = N_("New CAST lane"), N_("A flat lane and two machines")
    length_text = N_("{length} turns, {draws} draws")
    pages = PAGES
    shown_on = {  # noqa: RUF012
        **dict.fromkeys(("width", "ceiling", "backdrop", "backdrop_picture"), "ground"),
        **dict.fromkeys(("prize", "reward"), "goal"),
        **SHOWN_ON,
    }
    cosmetic_fields = "backdrop", "reward", "price", "experience", "bonuses", "paint"
    stock_names = (TRIGGER_NAME,)
    with_value = staticmethod(edits.with_value)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.tools, self._landscape = LaneTools(context), Landscape()

    @staticmethod
    def references(level: CastLevel) -> Iterator[Reference]:
        return story.references(level)

    def outline(self) -> list[OutlineLine]:
        units, bonuses = enumerate(self.draft.level.units), enumerate(self.draft.level.bonuses)
        bonus = _("Bonus goal")
        add_bonus = partial(entries.add, self.context, ("bonuses",), story.NEW_BONUS)
        return [
            OutlineLine((), _("Name and briefing")),
            OutlineLine(("ground",), _("Lane")),
            OutlineLine(("goal",), _("Mission")),
            *(
                OutlineLine(("bonuses", n), localised(each.name) or f"{bonus} {n + 1}", 1)
                for n, each in bonuses
            ),
            OutlineLine(("bonuses",), bonus, 1, adds=add_bonus),
            OutlineLine(("rules",), _("House rules")),
            *(OutlineLine(("units", n), u.label, 1, theme.side_colour(u.side)) for n, u in units),
            OutlineLine(("units",), _("Unit"), 1, adds=partial(self.tools.choose, "enemy")),
            *story.STORY.outline(self.context),
        ]

    def board(self) -> list[Widget]:
        tools = self.tools
        buttons = [
            Button(
                _(title),
                partial(tools.choose, tool),
                hotkey=self.context.app.keymap.hotkey(command),
                selected=tool == tools.tool,
                accent=theme.ENEMY if tool == "enemy" else theme.PLAYER,
                size=13,
                key=f"tool-{tool}",
                grow=1 if tool in ("move", "terrain") else 1.4,
            )
            for command, (tool, (title, _hint)) in zip(CHOICES, _TOOLS.items(), strict=False)
        ]
        hint = _(_TOOLS[tools.tool][1]).format(machine=tools.machine.label)
        if tools.tool == "move" and tools.place():
            hint = _("Drag over its cells, or press Enter on each end")
        return [
            Row(buttons, gap=4, height=32),
            Label(hint, 13, theme.MUTED, align="centre"),
            LaneCanvas(
                tools, tools.shown, self._landscape, lambda: self.fall_map, key="board", grow=1
            ),
        ]

    def pointed_at(self) -> FieldPath:
        _place, unit = self.tools.cursor
        return ("units", int(unit)) if unit else ()

    def animate(self, seconds: float) -> bool:
        self.tools.shown.view.glide(seconds)
        return self.tools.shown.view.gliding

    def page_turned(self) -> None:
        self.tools.first_end = None
        if (path := self.tools.place()) and (first := get(self.draft.level, path).first):
            self.tools.shown.view.reveal(first)
        if (index := self.tools.selected()) is not None:
            self.tools.shown.view.reveal(self.tools.shown.state.units[str(index)].cell)

    def tunable(self) -> dict[FieldPath, str]:
        level: CastLevel = self.draft.level
        numbers: dict[FieldPath, str] = {("goal", "turns"): _("Turns")} if level.goal.turns else {}
        for n, unit in sorted(enumerate(level.units), key=lambda u: u[1].side != "enemy"):
            machine: FieldPath = ("units", n, "machine")
            for slot, weapon in unit.machine.weapons().items():
                if weapon.damage:
                    words = f"{unit.label} › {weapon.label}: {_('Damage')}"
                    numbers[*machine, field_of(slot), "damage"] = words
            if unit.machine.core:
                numbers[*machine, "core", "torso"] = f"{unit.label}: {term('torso')}"
            else:
                numbers[*machine, "hull", "hp"] = f"{unit.label}: {term('hull')}"
        return numbers

    def side_settings(self) -> dict[str, SideSetting | None]:
        return side_tuning.side_settings(self.draft.level)
