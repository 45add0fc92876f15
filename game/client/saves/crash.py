"""What is done when a fault or Ctrl+C ends the window, and what the next one says of it."""

import platform
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

import pygame

from game.client import theme
from game.client.app import App
from game.client.ui.dialog import Dialog
from game.client.ui.label import Label, note
from game.client.ui.widget import Widget
from game.content import storage
from game.engine.errors import Crashed, LevelError
from game.engine.language import N_, _

MOST_LOGS = 20
_STOPPED = N_("Boostline was stopped by a fault of its own.")


class Rescued(NamedTuple):
    kept: list[str]
    """Where to find each piece of work that was open, untranslated."""
    faults: list[Exception]


def rescue(app: App) -> Rescued:
    """Has every scene keep its work, then closes them. One's failure stops no other."""
    kept, faults = list[str](), list[Exception]()
    steps: list[Callable[[], str | None]] = [scene.rescue for scene in reversed(app.scenes)]
    steps += [scene.closed for scene in reversed(app.scenes)]
    # A second Ctrl+C must not cut a save short.
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    for step in steps:
        try:
            if (where := step()) and where not in kept:
                kept.append(where)
        except Exception as error:
            faults.append(error)
    app.scenes.clear()
    signal.signal(signal.SIGINT, before)
    return Rescued(kept, faults)


def _notice_file() -> Path:
    """The file with the notice for the next window, a sentence a line, until that is shown."""
    return storage.user_folder("logs") / ".unread"


def _logs() -> list[Path]:
    return sorted(storage.user_folder("logs").glob("crash-*.txt"))


def report(app: App, error: Exception) -> None:
    open_scenes = ", ".join(type(scene).__name__ for scene in app.scenes)
    kept, faults = rescue(app)
    notice = [_STOPPED, *kept, *([N_("Not everything could be kept.")] if faults else [])]
    lines = [
        f"Boostline {version('boostline')}, Python {platform.python_version()}, "
        f"pygame-ce {pygame.version.ver}, {platform.platform()}\n",
        f"Screens: {open_scenes}\n\n",
        *traceback.format_exception(error),
    ]
    for fault in faults:
        lines += ["\nWhile keeping what was open:\n", *traceback.format_exception(fault)]
    name = f"crash-{datetime.now():%Y%m%d-%H%M%S}-{token_hex(2)}.txt"
    path, log = storage.user_folder("logs") / name, "".join(lines)
    try:
        storage.write_bytes(path, log.encode(errors="backslashreplace"))
        storage.write_bytes(_notice_file(), "\n".join(notice).encode())
    except LevelError as failure:
        # The next window will find no log to tell of, so it is told now.
        print(ascii(log)[1:-1].replace("\\n", "\n"), file=sys.stderr)
        with suppress(pygame.error):
            pygame.display.message_box("Boostline", f"{_(_STOPPED)}\n{failure}", "error")
        raise Crashed(f"{_(_STOPPED)} {failure}") from None
    with suppress(OSError):
        for old in _logs()[:-MOST_LOGS]:
            old.unlink()
    raise Crashed(" ".join((*map(_, notice), _("The log is {path}").format(path=path))))


def tell_of_last_crash(app: App) -> None:
    with suppress(OSError):
        notice = _notice_file().read_text(encoding="utf-8", errors="replace").splitlines()
        _notice_file().unlink()
        if logs := _logs():
            app.push(_Notice(app, notice, logs[-1]))


class _Notice(Dialog):
    def __init__(self, app: App, sentences: list[str], log: Path) -> None:
        super().__init__(app)
        self._sentences, self._log = sentences, log

    def build(self) -> Widget:
        body = [
            note(" ".join(map(_, self._sentences)), theme.TEXT, 15),
            note(_("If you report the fault, please send this log with it:"), size=14),
            Label(str(self._log), 13, theme.AMBER, lines=5),
            self.back_button(_("Done"), key="done", height=40),
        ]
        return self.framed(_("The last run ended badly"), body, 640, colour=theme.AMBER)
