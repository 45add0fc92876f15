"""The editor's screen: the outline, the board, the page of what is selected, and the meter."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from game.client import theme
from game.client.app import FULL_RATE, App
from game.client.screens import brief_and_begin
from game.client.ui.canvas import Canvas
from game.client.ui.controls import Button
from game.client.ui.label import Label, note
from game.client.ui.scene import Scene
from game.client.ui.scroll import Position, Scroll
from game.client.ui.widget import Column, Panel, Row, Widget
from game.engine.errors import FieldPath
from game.engine.language import N_, _
from game.engine.schema import Level, Named
from game.rulesets import ruleset_of
from game.table.sortie import Sortie
from tools.editor import entries
from tools.editor.autosave import Autosave
from tools.editor.avandner.editor import AvandnerEditor
from tools.editor.balance import meter_panel
from tools.editor.cast.editor import CastEditor
from tools.editor.draft import Draft, Track
from tools.editor.file_menu import FileMenu
from tools.editor.findings import Findings, findings_panel
from tools.editor.identities import Trail
from tools.editor.meter import Meter
from tools.editor.names import Renamer
from tools.editor.paths import get, key_of, within
from tools.editor.ruleset_editor import Heading, RulesetEditor

_BENCHES: dict[str, type[RulesetEditor]] = {"cast": CastEditor, "avandner": AvandnerEditor}
_METER_RATE = 8


class Editor(Scene):
    def __init__(self, app: App, draft: Draft, recovered_from: Path | None = None) -> None:
        super().__init__(app)
        self.draft = draft
        self.ruleset = _BENCHES[ruleset_of(draft.level).name](self)
        self.meter = Meter()
        self.autosave = Autosave(draft, recovered_from)
        self.file_menu = FileMenu(self)
        self.renamer = Renamer()
        self.last_number: tuple[Trail, str] | None = None
        """The number that was last changed, and its label."""
        self._outline, self._page, self._findings = Position(), Position(), Position()
        self._metered: object = None
        self._moving = False
        self._review()

    def edit(
        self, change: Callable[[Any], Level], afresh: bool = False, track: Track | None = None
    ) -> None:
        before = self.draft.state
        self.draft.edit(change, self.gesture, afresh, track)
        if self.draft.state is not before:
            self._review()

    def put(self, path: FieldPath, value: object, track: Track | None = None) -> None:
        self.edit(lambda level: self.ruleset.changed(level, path, value), True, track)

    def _review(self) -> None:
        problems = self.draft.problems()
        warn = ruleset_of(self.draft.level).level_warnings
        self.findings = Findings(problems, [] if problems else list(warn(self.draft.level)))
        self.draft.section = self.ruleset.section_of(self.draft.section)
        self.weigh()
        self.refresh()

    def weigh(self) -> None:
        if self.findings.problems:
            self.meter.rest(self.draft.level)
        else:
            self.meter.weigh(self.draft.level)

    def _travel(self, step: Callable[[], None]) -> None:
        step()
        self._review()

    def show(self, path: FieldPath) -> None:
        section = self.ruleset.section_of(path)
        if section != self.draft.section:
            self.draft.section, self._page = section, Position()
            self.ruleset.shows()
            self.refresh()
            self.reveal(f"outline-{key_of(section)}")

    def go_to(self, path: FieldPath) -> None:
        self.show(path)
        key = key_of(path)
        keys = (each.key for each in self.controls())
        if found := next((each for each in keys if f"{each}.".startswith(f"{key}.")), None):
            self.focus = found
            self.reveal(found)

    def whereabouts(self, path: FieldPath) -> str:
        """The pages that lead to a field."""
        section, titles = self.ruleset.section_of(path), []
        outline = {each.path: each.title for each in self.ruleset.outline() if not each.adds}
        for outer in (section[:n] for n in range(bool(section), len(section) + 1)):
            value = get(self.draft.level, outer)
            titles.append(outline.get(outer) or (value.label if isinstance(value, Named) else ""))
        return " › ".join(filter(None, titles))

    def play(self) -> None:
        brief_and_begin(self.app, Sortie(self.draft.level, trial=True))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.meter.tick()
        self._moving = self.ruleset.advance(seconds)
        if (now := self._meter_state()) != self._metered:
            self._metered = now
            self.quick_refresh()

    def frame_rate(self) -> int:
        waiting = self.meter.busy or self._metered != self._meter_state()
        return FULL_RATE if self._moving else max(super().frame_rate(), _METER_RATE * waiting)

    def _meter_state(self) -> object:
        reading = self.meter.reading(self.draft.level)
        return reading and reading[1:], self.meter.busy, str(self.autosave.fault)

    def dropped(self, path: Path) -> bool:
        self.file_menu.open(path)
        return True

    def holds_work(self) -> bool:
        return self.draft.unsaved

    def command(self, name: str) -> None:
        if name == "undo" and pygame.key.get_mods() & pygame.KMOD_SHIFT:
            name = "redo"
        if name == "open":
            self.file_menu.browse()
        else:
            super().command(name)

    def back(self) -> None:
        if len(self.draft.section) > 2:
            self.show(self.draft.section[:-1])
        else:
            self.file_menu.menu()

    def may_quit(self) -> bool:
        if self.draft.unsaved:
            self.file_menu.leave(self.app.ask_to_quit)
        return not self.draft.unsaved

    def rescue(self) -> str | None:
        self.autosave.close()
        if self.autosave.fault:
            raise self.autosave.fault
        return N_("The editor will offer your unsaved level.") if self.draft.unsaved else None

    def closed(self) -> None:
        super().closed()
        self.meter.close()
        self.autosave.close()
        self.ruleset.close()

    def draw_behind(self, canvas: Canvas) -> None:
        self.ruleset.draw_behind(canvas)

    def build(self) -> Widget:
        findings = self.kept("findings", partial(findings_panel, self, self._findings))
        under = Row([findings, meter_panel(self)], gap=6, height=132)
        columns = [
            self.kept("outline", self._outline_panel),
            Column([*self.ruleset.stage(), under], gap=6, grow=1),
            self.kept("page", self._page_panel),
        ]
        return Column([self.kept("bar", self._bar), Row(columns, gap=6, grow=1)], pad=(8, 6))

    def _bar(self) -> Widget:
        draft = self.draft

        def button(
            title: str, command: str, press: Callable[[], object], why_not: str = ""
        ) -> Widget:
            hotkey = self.hotkey(command)
            return Button(
                title, press, hotkey=hotkey, why_not=why_not or None, size=13, key=command
            )

        name = draft.path.name if draft.path else _("Not saved yet")
        if draft.unsaved and draft.path:
            name = _("{file}, with unsaved changes").format(file=name)
        unplayable = _("Mend the problems first") * bool(self.findings.problems)
        return Row(
            [
                Button(_("File"), self.file_menu.menu, size=13, key="file", width=72),
                button(_("Save"), "save", self.file_menu.save),
                button(
                    _("Undo"),
                    "undo",
                    partial(self._travel, draft.undo),
                    _("Nothing to undo") * (not draft.can_undo),
                ),
                button(
                    _("Redo"),
                    "redo",
                    partial(self._travel, draft.redo),
                    _("Nothing to redo") * (not draft.can_redo),
                ),
                Label(
                    name, 14, theme.AMBER if draft.unsaved else theme.MUTED, align="centre", grow=1
                ),
                button(_("Play it"), "try", self.play, unplayable),
                button(_("Help"), "help", self.app.show_help),
                Button(_("Leave"), self.file_menu.close, size=13, key="leave", width=72),
            ],
            gap=5,
            height=34,
        )

    def _outline_panel(self) -> Widget:
        lines = Column([self._heading(each) for each in self.ruleset.outline()], gap=3)
        return Panel([Scroll(lines, self._outline, grow=1)], pad=(6, 6), width=214)

    def _heading(self, line: Heading) -> Widget:
        key, section = key_of(line.path), self.draft.section
        if line.adds:
            why_not = entries.why_full(self.draft.level, line.path)
            button = Button(
                f"+ {line.title}", line.adds, why_not=why_not, size=12.5, key=f"add-{key}"
            )
        else:
            sections = (self.ruleset.section_of(each.path) for each in self.findings.problems)
            faulty = any(within(each, line.path) if line.path else not each for each in sections)
            here = section == line.path or (len(line.path) > 1 and within(section, line.path))
            button = Button(
                f"! {line.title}" if faulty else line.title,
                partial(self.show, line.path),
                selected=here,
                accent=line.colour,
                size=13,
                key=f"outline-{key}",
            )
        button.grow = 1
        sign = "●" if line.colour == theme.PLAYER else "◆"
        mark = Label(sign * (not line.adds), 10, line.colour, align="right", width=12 * line.depth)
        return Row([mark, button] if line.depth else [button], gap=3, height=28)

    def _page_panel(self) -> Widget:
        section = self.draft.section
        title: list[Widget] = [Label(self.whereabouts(section), 15, bold=True, lines=2, grow=1)]
        if len(section) > 2:
            title.append(
                Button(_("Up"), self.back, hotkey=self.hotkey("back"), size=13, key="back")
            )
        own = [note(each.message, theme.AMBER) for each in self.findings.at(section)]
        page = Scroll(Column([*own, *self.ruleset.page(section)], gap=4), self._page, grow=1)
        rows = [Row(title, height=40), *entries.buttons(self, section), page]
        return Panel(rows, pad=(10, 6), width=372)
