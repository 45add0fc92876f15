"""The editor's File menu, and the question that guards unsaved changes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.client import theme
from game.client.app import App
from game.client.ui.chooser import Chooser, Option
from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.label import note
from game.client.ui.widget import Row, Widget
from game.content.storage import user_folder
from game.engine.errors import LevelError
from game.engine.language import _
from tools.editor import documents
from tools.editor.draft import Draft
from tools.editor.file_dialog import FileDialog
from tools.editor.file_versions import same_file, version_of
from tools.editor.questions import Overwrite

if TYPE_CHECKING:
    from tools.editor.scene import Editor

Then = Callable[[], object]


def opened(app: App, source: str | Path) -> Draft | None:
    try:
        return documents.open_draft(source)
    except LevelError as error:
        app.notify(str(error), 10)
        return None


def templates(take: Callable[[Draft], object]) -> list[Option]:
    def new(ruleset: str) -> None:
        take(documents.from_template(ruleset))

    return [
        Option("cast", _("New CAST lane"), partial(new, "cast"), _("A flat lane and two machines")),
        Option(
            "avandner",
            _("New Avandner boss"),
            partial(new, "avandner"),
            _("A party of two and one doctrine"),
        ),
    ]


class FileMenu:
    def __init__(self, editor: "Editor") -> None:
        self._editor, self._app = editor, editor.app

    def menu(self) -> None:
        options = [
            Option("save", _("Save"), self.save),
            Option("save-as", _("Save as…"), self.save_as),
            Option(
                "export", _("Export as TOML…"), self.export, _("Writes a copy to read or type in")
            ),
            Option("open", _("Open…"), self.browse),
            *templates(self._replace),
            *(
                Option(f"recent-{n}", path.name, partial(self.open, path), str(path.parent))
                for n, path in enumerate(documents.recent_files()[:4])
            ),
            Option("leave", _("Leave the editor"), self.close),
        ]
        self._app.push(Chooser(self._app, _("File"), options))

    def _folder(self) -> Path:
        path = self._editor.draft.path
        return path.parent if path else user_folder("levels")

    def browse(self) -> None:
        self._app.push(FileDialog(self._app, self._folder(), None, self.open))

    def open(self, path: Path) -> None:
        if draft := opened(self._app, path):
            # It is read again afterwards, since the answer may be to save over that very file.
            self.leave(lambda: self._swap(opened(self._app, path) or draft))

    def _replace(self, draft: Draft) -> None:
        self.leave(partial(self._swap, draft))

    def _swap(self, draft: Draft) -> None:
        self._app.close(self._editor)
        self._app.push(type(self._editor)(self._app, draft))

    def save(self, then: Then | None = None) -> None:
        if path := self._editor.draft.path:
            self._write(path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None) -> None:
        self._ask_for_name(".msgpack", then)

    def export(self) -> None:
        self._ask_for_name(".toml", None)

    def _ask_for_name(self, ending: str, then: Then | None) -> None:
        def take(path: Path) -> None:
            self._write(path, then, dialog)

        dialog = FileDialog(self._app, self._folder(), self._editor.draft.stem + ending, take)
        self._app.push(dialog)

    def _write(
        self, path: Path, then: Then | None, dialog: Dialog | None = None, agreed: str = ""
    ) -> None:
        """Every save and export comes here. `agreed` is the digest of what may be replaced."""
        app, draft = self._app, self._editor.draft
        own = draft.path is not None and same_file(path, draft.path)
        if own and draft.path:
            path = draft.path
        found, seen = version_of(path), draft.seen if own else None
        if found and found.digest not in (agreed, seen and seen.digest):
            go = partial(self._write, path, then, dialog, found.digest)
            elsewhere = None if dialog else partial(self.save_as, then)
            app.push(Overwrite(app, path, found, seen, draft.changed, go, elsewhere))
            return
        try:
            if own or not documents.is_typed(path):
                documents.save_draft(draft, path)
                app.notify(_("Saved as {file}").format(file=path))
            else:
                documents.export_draft(draft, path)
                app.notify(_("Exported a copy to {file}").format(file=path), 5)
        except LevelError as error:
            app.audio.play("refuse")
            app.notify(str(error), 12)
            return
        if dialog:
            app.close(dialog)
        self._editor.refresh()
        if then:
            # The editor is being left, and an export holds the work as well as a save does.
            draft.saved = draft.level
            then()

    def close(self) -> None:
        self.leave(partial(self._app.close, self._editor))

    def leave(self, then: Then) -> None:
        """Goes on with `then` once the draft is saved or given up."""
        draft = self._editor.draft

        def give_up() -> None:
            draft.saved = draft.level
            then()

        if not draft.unsaved:
            then()
        elif not isinstance(self._app.scene, Unsaved):
            self._app.push(Unsaved(self._app, partial(self.save, then), give_up))


class Unsaved(Dialog):
    def __init__(self, app: App, save: Then, give_up: Then) -> None:
        super().__init__(app)
        self._save, self._give_up = save, give_up

    def _answer(self, then: Then) -> None:
        self.app.close(self)
        then()

    def build(self) -> Widget:
        give_up = partial(self._answer, self._give_up)
        answers = [
            Button(_("Save"), partial(self._answer, self._save), selected=True, key="save", grow=1),
            Button(_("Discard"), give_up, accent=theme.ENEMY, key="discard", grow=1),
            Button(_("Cancel"), self.back, hotkey=self.hotkey("back"), key="cancel", grow=1),
        ]
        body = [
            note(_("This level has changes that are not saved."), size=15),
            Row(answers, height=40),
        ]
        return self.framed(_("Save the changes?"), body, 500, colour=theme.AMBER)
