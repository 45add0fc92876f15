"""Exit statuses, and printing text that may come from a stranger's file."""

import sys
import unicodedata

MISSED = 1
BAD_INPUT = 2
CRASHED = 3
INTERRUPTED = 130
PIPE_CLOSED = 141
"""What a shell reports for any program whose reader has left: 128 and SIGPIPE."""

# Control codes, direction overrides, stray surrogates and line separators.
_ESCAPED = ("Cc", "Cf", "Cs", "Zl", "Zp")


def escaped(text: object) -> str:
    """Escapes every character that could control a terminal or break the line."""
    return "".join(
        ascii(each)[1:-1] if unicodedata.category(each) in _ESCAPED else each for each in str(text)
    )


def say(line: object) -> None:
    print(escaped(line), flush=True)


def complain(line: object) -> None:
    print(f"boostline: {escaped(line)}", file=sys.stderr)
