"""Standard output and error that survive a closed pipe or a full disk."""

import errno
import os
import sys
from contextlib import suppress
from typing import Any, TextIO


class Stream:
    """Passes text on until a write fails. It then keeps the error and discards the rest.

    So a command still writes its files, and no library can turn the error into exit status 1.
    """

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.error: OSError | None = None

    @property
    def reader_left(self) -> bool:
        """Whether the error is that of a pipe whose other end has been closed."""
        closed = (errno.EPIPE, errno.EINVAL if sys.platform == "win32" else errno.ECONNRESET)
        return self.error is not None and self.error.errno in closed

    def write(self, text: str) -> int:
        try:
            return self._stream.write(text)
        except OSError as error:
            self._give_up(error)
            return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self.error = self.error or error
        # Python flushes the stream again as it exits, and would report that failure itself.
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), self._stream.fileno())

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def open_missing_streams() -> None:
    """Gives the null device to any standard stream that the process was started without.

    Otherwise the next file to be opened would take its number, and receive what is printed.
    """
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, "w" if number else "r", encoding="utf-8"))
