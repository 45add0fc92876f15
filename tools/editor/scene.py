"""The editor's screen: the outline, the board, the page of what is selected, and the meter."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from game.client import theme
from game.client.app import FULL_RATE, App
from game.client.music import Cue
from game.client.ui.canvas import Canvas
from game.client.ui.controls import Button
from game.client.ui.label import Label, note
from game.client.ui.scene import Scene
from game.client.ui.scroll import Position, Scroll
from game.client.ui.widget import Column, Panel, Row, Widget
from game.engine.errors import FieldPath
from game.engine.language import _
from game.packs.library import kind_of_file
from tools.editor import entries
from tools.editor.autosave import Autosave
from tools.editor.balance import METER_RATE
from tools.editor.campaign.editor import CampaignEditor
from tools.editor.campaign.levels import MissionLevel, in_a_level
from tools.editor.campaign.registry import CAMPAIGN_EDITORS
from tools.editor.campaign.trials import CampaignTrials
from tools.editor.context import Context
from tools.editor.documents import editor_class, new_draft
from tools.editor.draft import Draft
from tools.editor.file_menu import FileMenu
from tools.editor.meter import Meter
from tools.editor.names import Namer
from tools.editor.outline import outline_row
from tools.editor.part_rows import part_rows
from tools.editor.paths import key_of, within
from tools.editor.picture_choice import adjust, uses_at
from tools.editor.picture_dialog import PictureDialog
from tools.editor.problems import Problems, problems_panel
from tools.editor.registry import EDITORS
from tools.editor.report import ReportPage
from tools.editor.trials import LevelTrials, Trials

_TYPING_PAUSE = 0.35


class Editor(Scene):
    def __init__(self, app: App, draft: Draft, recovered_from: Path | None = None) -> None:
        super().__init__(app)
        kind = editor_class(draft.level)
        stock_names = (
            name
            for each in (*EDITORS.values(), *CAMPAIGN_EDITORS.values())
            for name in each.stock_names
        )
        self.draft = draft
        self.context = Context(
            app,
            draft,
            Namer(stock_names, kind.shared_ids),
            kind.with_value,
            gesture=lambda: self.gesture,
            on_edit=self._edited,
            refresh=self.refresh,
            show=self.show,
            focus_board=self._focus_board,
            open_level=self._open_level,
            problems=Problems([], []),
        )
        self.ruleset_editor = kind(self.context)
        self.meter = Meter()
        trials: Any = CampaignTrials if issubclass(kind, CampaignEditor) else LevelTrials
        self.trials: Trials[Any] = trials(self.ruleset_editor, self.meter, self._go_to)
        self.autosave, self._files = self._keepers(recovered_from)
        self._outline_at, self._page_at, self._problems_at = Position(), Position(), Position()
        self._meter_shown: object = None
        self._board_moving = False
        self._check_in: float | None = None
        """The seconds until a check that is waiting for a pause in typing."""
        self._check_draft()

    def _keepers(self, recovered_from: Path | None) -> tuple[Autosave, FileMenu]:
        """Returns what keeps the work safe."""
        files = FileMenu(self.context, partial(self.app.close, self), partial(Editor, self.app))
        return Autosave(self.draft, recovered_from), files

    def music(self) -> Cue:
        return Cue("garage")

    def put(self, path: FieldPath, value: object) -> None:
        """Sets a field as its control would. It is for scripts, such as the benchmarks."""
        self.context.put(path, value)

    def _edited(self) -> None:
        if self.trials.slow and self.keyboard.typing:
            self._check_in = _TYPING_PAUSE
            self.refresh()
        else:
            self._check_draft()

    def _check_draft(self) -> None:
        """Brings the problems, the page, the meter and the screen into line with the draft."""
        self._check_in = None
        if problems := self.trials.problems():
            self.context.problems = Problems(problems, [])
            self.trials.stop()
        else:
            self.context.problems = Problems([], self.trials.start())
        self._turn_to(self.ruleset_editor.page_of(self.draft.page))

    def _go_on_checking(self) -> None:
        warnings = self.trials.work()
        if not self.trials.busy:
            self.context.problems = Problems([], [*self.context.problems.warnings, *warnings])
            self.refresh()

    def _turn_to(self, page: FieldPath) -> None:
        self.draft.page, shared = page, self.context.shared
        if shared and not within(self.draft.identities.stable(page), shared.part):
            self.context.shared = None
        self.refresh()

    def _undo_or_redo(self, step: Callable[[], None]) -> None:
        step()
        self._check_draft()

    def _focus_board(self) -> None:
        self.focus = "board"

    def show(self, path: FieldPath) -> None:
        """Turns to the page that has this field, which takes the place of the report."""
        if report := self._open_report():
            report.toggle()
        if (page := self.ruleset_editor.page_of(path)) != self.draft.page:
            self._page_at = Position()
            self._turn_to(page)
            self.ruleset_editor.page_turned()
            self.reveal(f"outline-{key_of(page)}")
            self.reveal(f"map-{key_of(page)}")

    def _open_report(self) -> ReportPage | None:
        report = self.trials.report
        return report if report and report.is_open else None

    def _go_to(self, path: FieldPath) -> None:
        """Turns to a field's page, and gives its control the focus."""
        self.show(path)
        if in_a_level(path):
            self._open_level(path)
            return
        keys = (each.key for each in self.controls())
        if found := next((key for key in keys if f"{key}.".startswith(f"{key_of(path)}.")), None):
            self.focus = found
            self.reveal(found)

    def _open_level(self, path: FieldPath) -> None:
        self.gesture += 1
        self.meter.run(None)
        self.app.push(inner := _MissionEditor(self, MissionLevel(self.context, path[:3])))
        inner._go_to(path[3:])

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._check_in is not None:
            self._check_in -= seconds
            if self._check_in <= 0 or not self.keyboard.typing:
                self._check_draft()
        if self.trials.busy and self._check_in is None:
            self._go_on_checking()
        self.meter.update()
        self._board_moving = self.ruleset_editor.animate(seconds)
        if (now := self._meter_state()) != self._meter_shown:
            self._meter_shown = now
            self.quick_refresh()

    def frame_rate(self) -> int:
        waiting = self.meter.busy or self._check_in is not None
        waiting |= self._meter_shown != self._meter_state()
        if self._board_moving or self.trials.busy:
            return FULL_RATE
        return max(super().frame_rate(), METER_RATE * waiting)

    def _meter_state(self) -> object:
        """Returns a value that changes whenever the meter's panel must be built again."""
        return self.trials.state(), self.meter.busy, str(self.autosave.fault)

    def dropped(self, path: Path) -> bool:
        kind = kind_of_file(path)
        if kind == "picture":
            self._take_picture(path)
        elif kind not in ("pack", "sheet"):
            self._files.open(path)
        return kind not in ("pack", "sheet")

    def _take_picture(self, path: Path) -> None:
        if isinstance(self.app.scene, PictureDialog):
            self.app.pop()
        if self.app.scene is not self:
            self.app.refuse(_("Go back to the level to drop a picture on it"))
            return
        self.gesture += 1
        adjust(self.context, self._thing_at(self.place_of_drop()), path)

    def _thing_at(self, position: tuple[int, int] | None) -> FieldPath:
        """Returns the path of what the board, the outline or the page shows at a position."""
        editor, page = self.ruleset_editor, self.draft.page
        under = self.root.under(position) if position else []
        control = next((each for each in under if each.key), None)
        if position and control and control.key == "board":
            control.point(position)
            return editor.pointed_at()
        paths = {f"outline-{key_of(each.path)}": each.path for each in editor.outline()}
        paths |= {key_of(each.path): each.path for each in uses_at(self.draft.level, page)}
        return paths.get(control.key, page) if control else page

    def holds_work(self) -> bool:
        return self.draft.unsaved

    def command(self, name: str) -> None:
        if name == "undo" and pygame.key.get_mods() & pygame.KMOD_SHIFT:
            name = "redo"
        if name == "open":
            self._files.browse()
        else:
            super().command(name)

    def back(self) -> None:
        if report := self._open_report():
            report.toggle()
        elif (above := self.ruleset_editor.page_above(self.draft.page)) is not None:
            self.show(above)
        else:
            self._back_from_the_top()

    def _back_from_the_top(self) -> None:
        self._files.show()

    def may_quit(self) -> bool:
        if self.draft.unsaved:
            self._files.after_saving(self.app.ask_to_quit)
        return not self.draft.unsaved

    def rescue(self) -> str | None:
        self.autosave.close()
        if self.autosave.fault:
            raise self.autosave.fault
        return self.draft.kind.rescued if self.draft.unsaved else None

    def closed(self) -> None:
        super().closed()
        self.meter.close()
        self._let_go()

    def _let_go(self) -> None:
        self.autosave.close()

    def draw_behind(self, canvas: Canvas) -> None:
        self.ruleset_editor.draw_behind(canvas)

    def build(self) -> Widget:
        editor = self.ruleset_editor
        listing = (self.context.problems, editor.page_title, self._go_to, self._problems_at)
        panel = self.kept("problems", partial(problems_panel, *listing))
        meter = self.trials.panel(self.autosave.fault)
        board = self.kept(
            "board", lambda: Column(editor.board(), gap=6, grow=1), editor.board_state()
        )
        columns = [
            self.kept("outline", self._outline_panel),
            Column([board, Row([panel, meter], gap=6, height=132)], gap=6, grow=1),
            self.kept("page", report.build, report.state())
            if (report := self._open_report())
            else self.kept("page", self._page_panel),
        ]
        return Column([self.kept("bar", self._top_bar), Row(columns, gap=6, grow=1)], pad=(8, 6))

    def _top_bar(self) -> Widget:
        def button(title: str, key: str, press: Callable[[], object], why_not: str = "") -> Widget:
            hotkey = self.hotkey(key)
            return Button(title, press, hotkey=hotkey, why_not=why_not or None, size=13, key=key)

        draft, problems = self.draft, self.context.problems.problems
        undo, redo = (partial(self._undo_or_redo, step) for step in (draft.undo, draft.redo))
        filed = self._filed_draft()
        name = filed.path.name if filed.path else _("Not saved yet")
        if filed.unsaved and filed.path:
            name = _("{file}, with unsaved changes").format(file=name)
        row = [
            Button(_("File"), self._files.show, size=13, key="file", width=72),
            button(_("Save"), "save", self._files.save),
            button(_("Undo"), "undo", undo, "" if draft.past else _("Nothing to undo")),
            button(_("Redo"), "redo", redo, "" if draft.future else _("Nothing to redo")),
            Label(name, 14, theme.AMBER if filed.unsaved else theme.MUTED, align="centre", grow=1),
            button(
                _("Play it"), "try", self.trials.play, _("Mend the problems first") * bool(problems)
            ),
            button(_("Help"), "help", self.app.show_help),
            self._leave_button(),
        ]
        return Row(row, gap=5, height=34)

    def _filed_draft(self) -> Draft:
        """Returns the draft that Save writes."""
        return self.draft

    def _leave_button(self) -> Widget:
        return Button(_("Leave"), self._files.leave, size=13, key="leave", width=72)

    def _outline_panel(self) -> Widget:
        editor = self.ruleset_editor
        faulty = [editor.page_of(each.path) for each in self.context.problems.problems]
        rows = Column([outline_row(self.context, each, faulty) for each in editor.outline()], gap=3)
        return Panel([Scroll(rows, self._outline_at, grow=1)], pad=(6, 6), width=214)

    def _page_panel(self) -> Widget:
        editor, page = self.ruleset_editor, self.draft.page
        title: list[Widget] = [Label(editor.page_title(page), 15, bold=True, lines=2, grow=1)]
        if editor.page_above(page) is not None:
            up = Button(_("Up"), self.back, hotkey=self.hotkey("back"), size=13, key="back")
            title.append(up)
        notes = [note(each.message, theme.AMBER) for each in self.context.problems.at(page)]
        fields = [*notes, *part_rows(self.context, page), *editor.page_rows(page)]
        form = Scroll(Column(fields, gap=4), self._page_at, grow=1)
        rows = [Row(title, height=40), *entries.buttons(self.context, page), form]
        return Panel(rows, pad=(10, 6), width=372)


class _MissionEditor(Editor):
    """Edits a mission's level. Each edit goes at once to the campaign, whose editor keeps it."""

    def __init__(self, outer: Editor, mission: MissionLevel) -> None:
        self._outer, self._mission = outer, mission
        self._saved_shown = outer.draft.saved_level
        super().__init__(outer.app, new_draft(mission.opened))

    def _keepers(self, recovered_from: Path | None) -> tuple[Autosave, FileMenu]:
        return self._outer.autosave, self._outer._files

    def _check_draft(self) -> None:
        self._mission.store(self.draft)
        self.draft.saved_level = self.draft.level
        super()._check_draft()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._saved_shown is not self._outer.draft.saved_level:
            self._saved_shown = self._outer.draft.saved_level
            self.refresh()

    def _filed_draft(self) -> Draft:
        return self._outer.draft

    def _leave_button(self) -> Widget:
        return Button(_("To the campaign"), self._back_from_the_top, size=13, key="leave")

    def _back_from_the_top(self) -> None:
        self.app.close(self)

    def rescue(self) -> str | None:
        return None

    def _let_go(self) -> None:
        self._outer.gesture += 1
        self._outer._check_draft()
