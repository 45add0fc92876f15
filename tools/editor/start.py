"""Opening the editor."""

from pathlib import Path

from game.client.app import App


def open_editor(app: App, path: Path | None = None) -> None:
    app.open("tools.editor.home:Home", path=path)
