"""The ring's outline, and the dial on which areas are painted."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.client import theme
from game.client.avandner.board import Marks, RingBoard
from game.client.avandner.dial import BOSS, Cursor
from game.client.avandner.display_state import DisplayState
from game.client.battle.effects import Camera, Effects
from game.client.picture_cache import release_pictures
from game.client.ui.canvas import Canvas
from game.client.ui.chooser import Chooser, Option
from game.client.ui.label import Label
from game.client.ui.widget import Attention, Widget
from game.engine.errors import FieldPath, NotationError
from game.engine.language import N_, _
from game.engine.schema import localised
from game.rulesets import start_battle
from game.rulesets.avandner import level as spec
from game.rulesets.avandner.areas import describe_area, parse_area
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.board import Cell
from game.rulesets.avandner.effects import (
    AreaAttack,
)
from tools.editor import entries, names
from tools.editor.avandner import boss, party
from tools.editor.documents import from_template
from tools.editor.paths import get, leaves, put
from tools.editor.ruleset_editor import Heading, RulesetEditor

if TYPE_CHECKING:
    from tools.editor.scene import Editor


@lru_cache(maxsize=1)
def _display(sectors: int, sprite: spec.BossSprite) -> DisplayState:
    """The dial needs no more of a draft than this, so it can be drawn whatever is wrong."""
    level = put(
        put(from_template("avandner").level, ("sectors",), sectors), ("enemy", "sprite"), sprite
    )
    battle = start_battle(level, 0)
    assert isinstance(battle, AvandnerBattle)
    return DisplayState(battle)


@dataclass(eq=False)
class _Dial(RingBoard):
    ruleset: "AvandnerEditor" = field(kw_only=True)

    def drag(self, position: tuple[int, int]) -> None:
        self.point(position)
        self.ruleset.paint()

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        self.marks.cursor = self.ruleset.cursor if self.key in attention else None
        super().draw(canvas, attention)


class AvandnerEditor(RulesetEditor):
    pages = {**boss.PAGES, **party.PAGES}  # noqa: RUF012
    lodgers = {"sectors": "rules"}  # noqa: RUF012
    length_form = N_("{length} rounds, {draws} draws")

    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor)
        self.cursor: Cursor | None = None
        self._stroke: bool | None = None
        """Whether the drag under way adds cells or takes them away."""
        self._camera, self._effects = Camera(), Effects(editor.app.settings, editor.app.audio)

    @property
    def level(self) -> spec.AvandnerLevel:
        level: spec.AvandnerLevel = self.editor.draft.level
        return level

    def outline(self) -> list[Heading]:
        enemy = self.level.enemy

        def adder(path: FieldPath, title: str, depth: int, entry: object) -> Heading:
            return Heading(path, title, depth, adds=partial(entries.add, self.editor, path, entry))

        lines = [Heading((), _("Name and briefing")), Heading(("rules",), _("Dial and rules"))]
        lines += [Heading(("party", n), each.label, 1) for n, each in enumerate(self.level.party)]
        lines.append(Heading(("party",), _("Character"), 1, adds=self._recruit))
        lines.append(Heading(("enemy",), localised(enemy.name) or _("Boss"), 0, theme.ENEMY))
        for n, loop in enumerate(enemy.loops):
            path: FieldPath = ("enemy", "loops", n, "doctrines")
            lines.append(Heading(path[:-1], loop.label, 1, theme.ENEMY))
            lines += [
                Heading((*path, m), d.label, 2, theme.ENEMY) for m, d in enumerate(loop.doctrines)
            ]
            lines.append(adder(path, _("Doctrine"), 2, _DOCTRINE))
        lines.append(adder(("enemy", "loops"), _("Loop"), 1, _LOOP))
        path = ("enemy", "triggers")
        lines += [
            Heading((*path, n), each.label, 1, theme.AMBER) for n, each in enumerate(enemy.triggers)
        ]
        halfway = replace(_TRIGGER, sphere=max(1, enemy.sphere // 2), per_player=enemy.per_player)
        return [*lines, adder(path, _("Trigger"), 1, halfway)]

    def _recruit(self) -> None:
        options = [
            Option(key, title, partial(entries.add, self.editor, ("party",), value), detail)
            for key, title, detail, value in party.offers("characters")
        ]
        self.editor.app.push(Chooser(self.editor.app, _("Character"), options))

    def _areas(self) -> list[FieldPath]:
        """Of the area attacks in view. The first is the one that is painted."""
        section = self.editor.draft.section
        shown = get(self.level, section)
        if not isinstance(shown, spec.Doctrine | AreaAttack):
            return []
        return [path for path, _text in leaves(shown, section) if path[-1] == "area"]

    def _cells(self, path: FieldPath) -> frozenset[Cell]:
        with suppress(NotationError):
            return parse_area(get(self.level, path), self.level.sectors)
        return frozenset()

    def stage(self) -> list[Widget]:
        shown, areas = _display(self.level.sectors, self.level.enemy.sprite), self._areas()
        if self.cursor and self.cursor.sector > self.level.sectors:
            self.cursor = None
        marks = Marks(frozenset().union(*map(self._cells, areas)), cursor=self.cursor)
        self._dial = _Dial(
            shown,
            marks,
            self._effects,
            self._camera,
            lambda: 0,
            self._point,
            self._press,
            ruleset=self,
            key="board",
            grow=1,
        )
        hint = _("Pick a doctrine with an area attack to paint its cells")
        if areas:
            hint = _("Click or drag over the cells that it attacks")
        return [Label(hint, 13, theme.TEXT if areas else theme.MUTED, align="centre"), self._dial]

    def draw_behind(self, canvas: Canvas) -> None:
        self._dial.draw_ground(canvas)

    def _point(self, cursor: Cursor | None) -> None:
        self.cursor = self._dial.marks.cursor = cursor

    def _pointed(self) -> Cell | None:
        return self._dial.shown.dial.cell_of(self.cursor) if self.cursor else None

    def _press(self) -> None:
        self.editor.focus, self._stroke, cell = "board", None, self._pointed()
        if cell == BOSS:
            self.editor.show(("enemy",))
        elif cell and (areas := self._areas()):
            self._stroke = cell not in self._cells(areas[0])
            self.paint()

    def paint(self) -> None:
        cell, areas = self._pointed(), self._areas()
        if self._stroke is None or not areas or not cell or cell == BOSS:
            return
        if (cell in (cells := self._cells(areas[0]))) != self._stroke:
            text = describe_area(cells ^ {cell}, self.level.sectors)
            self.editor.edit(lambda level: put(level, areas[0], text))

    def tunable(self) -> dict[FieldPath, str]:
        numbers: dict[FieldPath, str] = {("enemy", "sphere"): _("The boss's sphere")}
        labels = {"shots": _("Shots"), "multiplier": _("Damage for each hit")}
        for path, _value in leaves(self.level.enemy, ("enemy",)):
            if path[-1] in labels:
                numbers[path] = f"{get(self.level, path[:-3]).label}: {labels[str(path[-1])]}"
        return numbers

    def close(self) -> None:
        release_pictures()


_DOCTRINE = spec.Doctrine(id="main-1", name=names.DOCTRINE, effects=())
_LOOP = spec.Loop(id="loop", name=names.LOOP, doctrines=(_DOCTRINE,))
_TRIGGER = spec.Trigger(id="trigger", name=names.TRIGGER, effects=())
