"""Where the shipped assets and levels are, and how the game was installed."""

import sys
from pathlib import Path

PACKAGED: bool = getattr(sys, "frozen", False)
"""Whether this is a build made by `tools.package`."""

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel or a build carries the data inside the package; a checkout keeps it beside the package.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
LEVELS = _ROOT / "levels"


def lacking_extra(user: str, library: str, extra: str) -> str:
    """Says that `user` needs an optional library, and how to get it."""
    if PACKAGED:
        return f"{user} needs {library}, which the packaged game lacks; use Boostline's source"
    cause = f"{user} needs {library}, which is the extra '{extra}'"
    return f"{cause}; install it with: pip install '.[{extra}]'"
