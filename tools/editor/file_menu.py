"""The editor's File menu: saving, opening, and leaving without losing work."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.client.app import App
from game.client.menus.pack_saving import add_to_pack
from game.client.ui.chooser import Option
from game.client.ui.dialog import Dialog
from game.client.ui.file_dialog import FileDialog, Wanted
from game.client.ui.scene import Scene
from game.content.kinds import is_typed
from game.content.names import SUFFIXES
from game.content.packs import pack_of_file
from game.content.storage import user_folder
from game.engine.data import LEVELS
from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.schema import localised
from game.packs.own_packs import save_playable
from tools.editor import documents
from tools.editor.campaign.registry import CAMPAIGN_EDITORS
from tools.editor.context import Context
from tools.editor.draft import Draft
from tools.editor.file_versions import same_file, version_of
from tools.editor.kinds import CAMPAIGN_KIND, KINDS, LEVEL_KIND, Kind
from tools.editor.questions import Overwrite, Then, Unsaved
from tools.editor.registry import EDITORS


def open_or_notify(app: App, path: Path) -> Draft | None:
    try:
        return documents.open_draft(path)
    except LevelError as error:
        app.notify(str(error), 10)
        return None


def _own_folders(*kinds: Kind) -> dict[str, tuple[str, Path]]:
    return {
        "own" if kind is LEVEL_KIND else kind.folder: (
            _(kind.folder_title),
            user_folder(kind.folder),
        )
        for kind in kinds
    }


def open_dialog(app: App, folder: Path, take: Callable[[Path], object]) -> FileDialog:
    places = {**_own_folders(*KINDS), "shipped": (_("Shipped levels"), LEVELS)}
    return FileDialog(app, Wanted(_("Open"), SUFFIXES, places), folder, None, take)


def template_options(take: Callable[[Draft], object]) -> list[Option]:
    """Returns an option for each ruleset, which passes a new draft to `take`."""

    def option(ruleset: str, title: str, detail: str) -> Option:
        return Option(ruleset, _(title), lambda: take(documents.from_template(ruleset)), _(detail))

    return [option(ruleset, *editor.template) for ruleset, editor in EDITORS.items()]


def campaign_options(take: Callable[[Draft], object]) -> list[Option]:
    """Like `template_options`, for campaigns."""

    def start(ruleset: str) -> None:
        take(documents.new_campaign(ruleset))

    detail = _("Missions, branches and endings")
    return [
        Option(f"{ruleset}-campaign", _(editor.template), partial(start, ruleset), detail)
        for ruleset, editor in CAMPAIGN_EDITORS.items()
    ]


class FileMenu:
    def __init__(
        self, context: Context, close_editor: Then, new_editor: Callable[[Draft], Scene]
    ) -> None:
        self._context, self._app, self._draft = context, context.app, context.draft
        self._close_editor, self._new_editor = close_editor, new_editor

    def show(self) -> None:
        export = partial(self.save_as, suffix=".toml")
        faulty = _("Mend the problems first") if self._context.problems.problems else None
        options = [
            Option("save", _("Save"), self.save),
            Option("save-as", _("Save as…"), self.save_as),
            Option("export", _("Export as TOML…"), export, _("Writes a copy to read or type in")),
            Option(
                "to-pack",
                _("Add to a pack…"),
                self._add_to_pack,
                _("To share it as one file"),
                why_not=faulty,
            ),
            Option("open", _("Open…"), self.browse),
            *template_options(self._start),
            *campaign_options(self._start),
            *(
                Option(f"recent-{n}", path.name, partial(self.open, path), str(path.parent))
                for n, path in enumerate(documents.recent_files()[:4])
            ),
            Option("leave", _("Leave the editor"), self.leave),
        ]
        self._context.choose(_("File"), options)

    def _start(self, new: Draft) -> None:
        self.after_saving(partial(self._switch_to, new))

    def _add_to_pack(self) -> None:
        level, stem = self._draft.level, self._draft.stem
        name = localised(level.name)
        save = partial(save_playable, name if stem == self._draft.kind.stem else stem, level)
        add_to_pack(self._app, name, save)

    def _folder(self) -> Path:
        return self._draft.path.parent if self._draft.path else user_folder(self._draft.kind.folder)

    def browse(self) -> None:
        self._app.push(open_dialog(self._app, self._folder(), self.open))

    def open(self, path: Path) -> None:
        if draft := open_or_notify(self._app, path):
            # It is read again afterwards, since the answer may be to save over that very file.
            self.after_saving(lambda: self._switch_to(open_or_notify(self._app, path) or draft))

    def _switch_to(self, draft: Draft) -> None:
        self._close_editor()
        self._app.push(self._new_editor(draft))

    def save(self, then: Then | None = None) -> None:
        if self._draft.path:
            self._write(self._draft.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None, suffix: str = ".msgpack") -> None:
        def take(path: Path) -> None:
            if documents.is_shipped(path):
                self._app.refuse(_(self._draft.kind.shipped))
            elif pack_of_file(path):
                self._app.refuse(_(self._draft.kind.in_a_pack))
            else:
                self._write(path, then, dialog)

        wanted = Wanted(_("Save"), SUFFIXES, _own_folders(self._draft.kind))
        dialog = FileDialog(self._app, wanted, self._folder(), self._draft.stem + suffix, take)
        self._app.push(dialog)

    def _write(
        self, path: Path, then: Then | None, dialog: Dialog | None = None, agreed: str = ""
    ) -> None:
        """Saves or exports. `agreed` is the digest of a file that the user agreed to replace."""
        app, draft = self._app, self._draft
        own = draft.path if draft.path and same_file(path, draft.path) else None
        path, known = (own, draft.file_version) if own else (path, None)
        found = version_of(path)
        if found and found.digest not in (agreed, known and known.digest):
            replace = partial(self._write, path, then, dialog, found.digest)
            elsewhere = None if dialog else partial(self.save_as, then)
            plain = is_typed(path) and draft.kind is CAMPAIGN_KIND
            app.push(Overwrite(app, path, found, known, draft.edited_at, replace, elsewhere, plain))
            return
        try:
            if own or not is_typed(path):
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
        self._context.refresh()
        if then:
            # The editor is being left, and an export holds the work as well as a save does.
            self._go_on_as_if_saved(then)

    def _go_on_as_if_saved(self, then: Then) -> None:
        self._draft.saved_level = self._draft.level
        then()

    def leave(self) -> None:
        self.after_saving(self._close_editor)

    def after_saving(self, then: Then) -> None:
        """Goes on with `then` once any changes are saved, or the user has discarded them."""
        if not self._draft.unsaved:
            then()
        elif not isinstance(self._app.scene, Unsaved):
            discard = partial(self._go_on_as_if_saved, then)
            self._app.push(
                Unsaved(self._app, self._draft.kind.unsaved, partial(self.save, then), discard)
            )
