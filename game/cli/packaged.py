"""The start of a packaged build, which may have no terminal to print a fault on."""

import sys
import traceback
from contextlib import redirect_stderr, suppress
from typing import NoReturn, TextIO

from game import cli
from game.cli.output import BAD_INPUT, CRASHED
from game.content.streams import Stream, open_missing_streams

_MOST_CHARACTERS = 1500


class _Remembering(Stream):
    """Also keeps the end of what is written."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__(stream)
        self.text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-_MOST_CHARACTERS:]
        return super().write(text)


def main(*, windowed: bool = False) -> NoReturn:
    """Runs the command. After a double click, what stops it is also shown in a message box."""
    open_missing_streams()
    if not windowed and (sys.argv[1:] or sys.stderr.isatty()):
        cli.main()
    with redirect_stderr(_Remembering(sys.stderr)) as errors:
        try:
            cli.main()
        except SystemExit as stop:
            status = stop.code
        except Exception:
            traceback.print_exc()
            status = CRASHED
    if status in (BAD_INPUT, CRASHED):
        import pygame

        with suppress(pygame.error):
            pygame.display.message_box("Boostline", errors.text.strip(), "error")
    sys.exit(status)
