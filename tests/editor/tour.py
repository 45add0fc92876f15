"""Every screen, page and dialog of the editor, for the layout walk."""

from pathlib import Path
from unittest.mock import patch

from tests.editor.gestures import pick
from tests.editor.samples import lopsided_reading, pages, with_everything
from tools.editor.documents import open_draft
from tools.editor.file_versions import FileVersion
from tools.editor.home import open_editor
from tools.editor.meter import Meter
from tools.editor.questions import Overwrite
from tools.editor.scene import Editor


def _at_once(meter, job):
    if job:
        job(lambda level: [lopsided_reading(level)])


def editor(hands):
    with patch.object(Meter, "run", _at_once):
        open_editor(hands.app)
        yield "editor home"
        hands.click_on("shipped")
        yield "open"
        hands.click_on("cancel")
        for source in ("squad", "fortress"):
            hands.app.push(scene := Editor(hands.app, open_draft(source)))
            hands.click_on("report")
            yield "report"
            hands.click_on("back")
            hands.click_on("tune")
            hands.click_on("search")
            yield "tuned"
            hands.click_on("number")
            yield "what to tune"
            hands.click_on("cancel")
            hands.click_on("cancel")
            scene.context.edit(lambda _level: with_everything(hands.scene))
            for page in pages(scene):
                scene.show(page)
                yield f"editor {page}"
            scene.show(("triggers", 0))
            for name in ("when", "effects"):
                hands.click_on(f"triggers.1.{name}")
                yield f"add to {name}"
                hands.click_on("cancel")
            scene.show(("triggers", 0, "effects", 0, "lines", 0))
            hands.click_on("triggers.1.effects.1.lines.1.portrait")
            yield "faces"
            hands.click_on("cancel")
            hands.click_on("add-units" if source == "squad" else "add-party")
            yield "chooser"
            hands.press("escape")
            hands.click_on("file")
            yield "file menu"
            hands.press("escape")
            pick(hands, "file", "save-as")
            yield "save as"
            hands.click_on("cancel")
            found, seen = FileVersion("new", 1_800_000_000), FileVersion("old", 1_700_000_000)
            hands.app.push(Overwrite(hands.app, Path("mine.toml"), found, seen, 0, str, str))
            yield "overwrite"
            hands.click_on("stay")
            hands.click_on("leave")
            yield "unsaved"
            hands.app.close(scene)
        open_editor(hands.app)
        yield "recovery"
