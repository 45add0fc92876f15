"""Printing text that may come from a stranger's file."""

import sys
import unicodedata

MISSED = 1
BAD_INPUT = 2
CRASHED = 3
PIPE_CLOSED = 141
"""What a shell reports for any program whose reader has left: 128 and SIGPIPE."""

# Control codes, direction overrides, stray surrogates and line separators.
_HARMFUL = ("Cc", "Cf", "Cs", "Zl", "Zp")


def harmless(text: object) -> str:
    """One line that cannot steer a terminal."""
    return "".join(
        ascii(each)[1:-1] if unicodedata.category(each) in _HARMFUL else each for each in str(text)
    )


def say(line: object) -> None:
    print(harmless(line), flush=True)


def complain(line: object) -> None:
    print(f"boostline: {harmless(line)}", file=sys.stderr)
