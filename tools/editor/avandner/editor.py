"""The editor of an Avandner level: its outline, and the dial on which areas are painted."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

import pygame
from msgspec.structs import replace

from game.client import theme
from game.client.avandner.board import RingBoard
from game.client.avandner.cells import cell_image
from game.client.avandner.dial import BOSS, Cursor
from game.client.avandner.display_state import DisplayState
from game.client.avandner.marks import Marks
from game.client.battle.effects import Camera, Effects
from game.client.picture_cache import cached_pictures
from game.client.ui.canvas import Canvas
from game.client.ui.label import Label
from game.client.ui.widget import Attention, Widget
from game.content.levels import load_level
from game.engine.data import ASSETS
from game.engine.errors import FieldPath, NotationError
from game.engine.language import N_, _
from game.engine.schema import Translations, localised
from game.rulesets import start_battle
from game.rulesets.avandner import level as spec
from game.rulesets.avandner.areas import describe_area, parse_area
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.board import Cell
from game.rulesets.avandner.effects import AreaAttack, ChangeLook, EnemyAttack, LayHazard, OnCells
from game.rulesets.avandner.statistics import cell_at
from game.rulesets.avandner.story_triggers import InArea, StoryTrigger
from tools.editor import entries
from tools.editor.avandner import boss, escorts, party, side_tuning, story
from tools.editor.avandner.story import ESCORTS, LOOPS, PARTS
from tools.editor.context import Context
from tools.editor.fall_map import FallMap
from tools.editor.form import entry_options
from tools.editor.outline import OutlineLine
from tools.editor.paths import get, leaves, put
from tools.editor.references import Reference
from tools.editor.ruleset_editor import RulesetEditor
from tools.editor.side_tuning import SideSetting
from tools.editor.story import SHOWN_ON, TRIGGER_NAME

_TRIGGERS = ("enemy", "triggers")
_DOCTRINE = spec.Doctrine(id="main-1", name=Translations(en="Main 1", ja="メイン1"), effects=())
_LOOP = spec.Loop(id="loop", name=Translations(en="Loop", ja="ループ"), doctrines=(_DOCTRINE,))
_TRIGGER = spec.Trigger(id="trigger", name=TRIGGER_NAME, effects=())


def _empty_dial(sectors: int, sprite: spec.BossSprite) -> DisplayState:
    """Returns what the board draws. It is made from the template, since the draft may not load."""
    level = load_level(ASSETS / "templates" / "avandner.toml")
    battle = start_battle(put(put(level, ("sectors",), sectors), ("enemy", "sprite"), sprite), 0)
    assert isinstance(battle, AvandnerBattle)
    return DisplayState(battle)


@cached_pictures(32)
def _filled_cell(
    sectors: int, cell: Cell, unit: int, colour: theme.Colour
) -> tuple[pygame.Surface, pygame.Vector2]:
    """A cell in one colour, and its corner from the dial's middle."""
    image, corner = cell_image(sectors, cell, "swept", unit)
    fill = image.copy()
    fill.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)
    fill.fill(colour, special_flags=pygame.BLEND_RGB_ADD)
    return fill, corner


@dataclass(eq=False)
class _Dial(RingBoard):
    editor: "AvandnerEditor" = field(kw_only=True)

    def drag(self, position: tuple[int, int]) -> None:
        self.point(position)
        self.editor.paint()
        self.editor.place_escort()

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        self.marks.cursor = self.editor.cursor if self.key in attention else None
        super().draw(canvas, attention)
        editor, dial = self.editor, self.shown.dial
        for cell, damage in editor.hazards.items():
            canvas.tag(f"−{damage}", 15, theme.WHITE, center=self.camera.at(dial.middle(cell)))
        escorts.draw_escorts(canvas, self.camera, dial, editor.draft.level, editor.escort())
        if editor.fall_map:
            self._draw_falls(canvas, editor.fall_map)

    def _draw_falls(self, canvas: Canvas, fall_map: FallMap) -> None:
        dial, camera = self.shown.dial, self.camera
        for square, alpha, number in fall_map.squares():
            cell = cell_at(dial.board, square)
            fill, corner = _filled_cell(dial.sectors, cell, int(camera.unit), fall_map.colour)
            fill.set_alpha(alpha)
            canvas.surface.blit(fill, corner + camera.origin)
            canvas.tag(number, 15, theme.WHITE, center=camera.at(dial.middle(cell)))


class AvandnerEditor(RulesetEditor):
    template = N_("New Avandner boss"), N_("A party of two and one doctrine")
    length_text = N_("{length} rounds, {draws} draws")
    pages = {**boss.PAGES, **party.PAGES}  # noqa: RUF012
    shown_on = {"sectors": "rules", "backdrop_picture": "rules", **SHOWN_ON}  # noqa: RUF012
    cosmetic_fields = ("sprite",)
    shared_ids = spec.Loop, spec.Doctrine, spec.Character, spec.Part, spec.Escort
    stock_names = tuple(
        each.name
        for each in (_DOCTRINE, _LOOP, _TRIGGER, escorts.PART, escorts.ESCORT, escorts.SHOT)
    )

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.cursor: Cursor | None = None
        self._adding: bool | None = None
        """Whether the drag under way adds cells or takes them away. None if it paints nothing."""
        self._placing = False
        """Whether the drag under way moves an escort."""
        self.hazards: dict[Cell, int] = {}
        """The damage on each cell of the hazards that the page in view lays."""
        self._camera, self._effects = Camera(), Effects(context.app.settings, context.app.audio)
        self._empty_dial = lru_cache(maxsize=1)(_empty_dial)

    @staticmethod
    def references(level: spec.AvandnerLevel) -> Iterator[Reference]:
        return story.references(level)

    @staticmethod
    def normalised(level: spec.AvandnerLevel) -> Any:
        for path in story.effects_of(level, OnCells):
            with suppress(NotationError):
                cells = parse_area(get(level, path).area, level.sectors)
                level = put(level, (*path, "area"), sorted(cells))
        return level

    def outline(self) -> list[OutlineLine]:
        level: spec.AvandnerLevel = self.draft.level
        enemy = level.enemy

        def adder(path: FieldPath, title: str, depth: int, new: object) -> OutlineLine:
            add = partial(entries.add, self.context, path, new)
            return OutlineLine(path, title, depth, adds=add)

        def each_of(path: FieldPath, depth: int, colour: theme.Colour) -> list[OutlineLine]:
            listed = enumerate(get(level, path))
            return [OutlineLine((*path, n), each.label, depth, colour) for n, each in listed]

        lines = [
            OutlineLine((), _("Name and briefing")),
            OutlineLine(("rules",), _("Dial and rules")),
            *each_of(("party",), 1, theme.PLAYER),
            OutlineLine(("party",), _("Character"), 1, adds=self._add_character),
            OutlineLine(("enemy",), localised(enemy.name) or _("Boss"), 0, theme.ENEMY),
        ]
        for loop in each_of(LOOPS, 1, theme.ENEMY):
            at = (*loop.path, "doctrines")
            lines += [loop, *each_of(at, 2, theme.ENEMY), adder(at, _("Doctrine"), 2, _DOCTRINE)]
        lines += [adder(LOOPS, _("Loop"), 1, _LOOP), *each_of(_TRIGGERS, 1, theme.AMBER)]
        halfway = replace(_TRIGGER, sphere=max(1, enemy.sphere // 2), per_player=enemy.per_player)
        lines.append(adder(_TRIGGERS, _("Trigger doctrine"), 1, halfway))
        lines += [*each_of(PARTS, 1, theme.ENEMY), adder(PARTS, _("Part"), 1, escorts.PART)]
        for escort in each_of(ESCORTS, 1, theme.ENEMY):
            at = (*escort.path, "doctrines")
            lines += [escort, *each_of(at, 2, theme.ENEMY)]
            lines.append(adder(at, _("Doctrine"), 2, escorts.SHOT))
        lines.append(adder(ESCORTS, _("Escort"), 1, escorts.new_escort(level)))
        return [*lines, *story.STORY.outline(self.context)]

    def _add_character(self) -> None:
        add = partial(entries.add, self.context, ("party",))
        options = entry_options(self.context.supply.parts("characters"), party.summary, add)
        self.context.choose(_("Character"), options)

    def _areas(self) -> list[FieldPath]:
        """Returns the paths of the areas on the page in view. Painting changes the first."""
        shown = get(self.draft.level, self.draft.page)
        if self.fall_map or not isinstance(shown, spec.Doctrine | OnCells | StoryTrigger | InArea):
            return []
        return [path for path, _text in leaves(shown, self.draft.page) if path[-1] == "area"]

    def _cells(self, path: FieldPath) -> frozenset[Cell]:
        with suppress(NotationError):
            return parse_area(get(self.draft.level, path), self.draft.level.sectors)
        return frozenset()

    def board(self) -> list[Widget]:
        level, areas = self.draft.level, self._areas()
        if self.cursor and self.cursor.sector > level.sectors:
            self.cursor = None
        shown = get(level, self.draft.page)
        self.hazards = {
            cell: hazard.damage
            for path in areas
            if isinstance(hazard := get(level, path[:-1]), LayHazard)
            for cell in self._cells(path)
        }
        look = shown.sprite if isinstance(shown, ChangeLook) else level.enemy.sprite
        self._dial = _Dial(
            self._empty_dial(level.sectors, look),
            Marks(frozenset().union(*map(self._cells, areas)), cursor=self.cursor),
            self._effects,
            self._camera,
            lambda: 0,
            self._move_cursor,
            self._press,
            editor=self,
            key="board",
            grow=1,
        )
        hint = _("Pick a doctrine with an area attack to paint its cells")
        if self.fall_map:
            hint = _("Close the report to paint cells")
        elif areas and isinstance(get(level, areas[0][:-1]), AreaAttack):
            hint = _("Click or drag over the cells that it attacks")
        elif areas:
            hint = _("Click or drag over its cells")
        elif isinstance(shown, spec.Escort):
            hint = _("Click the cell where it should stand")
        return [Label(hint, 13, theme.TEXT if areas else theme.MUTED, align="centre"), self._dial]

    def draw_behind(self, canvas: Canvas) -> None:
        self._dial.draw_ground(canvas)

    def _move_cursor(self, cursor: Cursor | None) -> None:
        self.cursor = self._dial.marks.cursor = cursor

    def _cursor_cell(self) -> Cell | None:
        return self._dial.shown.dial.cell_of(self.cursor) if self.cursor else None

    def escort(self) -> int | None:
        """Returns the index of the escort that the page in view belongs to."""
        page = self.draft.page
        return int(page[2]) if page[:2] == ESCORTS and page[2:] else None

    def pointed_at(self) -> FieldPath:
        cell, listed = self._cursor_cell(), enumerate(self.draft.level.enemy.escorts)
        here = ((*ESCORTS, n) for n, each in listed if each.cell == cell)
        return ("enemy",) if cell == BOSS else next(here, ())

    def _press(self) -> None:
        self.context.focus_board()
        self._adding, self._placing, cell = None, False, self._cursor_cell()
        if cell == BOSS:
            self.context.show(("enemy",))
        elif cell and (areas := self._areas()):
            self._adding = cell not in self._cells(areas[0])
            self.paint()
        elif cell:
            if there := self.pointed_at():
                self.context.show(there)
            shown = get(self.draft.level, self.draft.page)
            self._placing = isinstance(shown, spec.Escort) and not self.fall_map
            self.place_escort()

    def place_escort(self) -> None:
        """Moves the escort whose page is in view to the cell under the cursor, if that is free."""
        cell, page = self._cursor_cell(), self.draft.page
        free = cell in self._dial.shown.dial.board.rim and not self.pointed_at()
        if self._placing and free and isinstance(get(self.draft.level, page), spec.Escort):
            self.context.edit(lambda level: put(level, (*page, "cell"), cell))

    def paint(self) -> None:
        """Adds the cell under the cursor to the area, or takes it away, as the drag began to."""
        cell, areas = self._cursor_cell(), self._areas()
        if self._adding is None or not areas or not cell or cell == BOSS:
            return
        if (cell in (cells := self._cells(areas[0]))) != self._adding:
            text = describe_area(cells ^ {cell}, self.draft.level.sectors)
            self.context.edit(lambda level: put(level, areas[0], text))

    def tunable(self) -> dict[FieldPath, str]:
        level = self.draft.level
        numbers: dict[FieldPath, str] = {("enemy", "sphere"): _("The boss's sphere")}
        for path in story.effects_of(level, EnemyAttack):
            doctrine = get(level, path[:-2]).label
            numbers[*path, "shots"] = f"{doctrine}: {_('Shots')}"
            numbers[*path, "multiplier"] = f"{doctrine}: {_('Damage for each hit')}"
        return numbers

    def side_settings(self) -> dict[str, SideSetting | None]:
        return side_tuning.side_settings(self.draft.level)
