"""`python -m tools.package` makes a folder that plays with no Python; see docs/packaging.md."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
COMMAND = "boostline.exe" if sys.platform == "win32" else "boostline"
WINDOWED = "Play Boostline.exe" if sys.platform == "win32" else COMMAND
"""What a player double-clicks. Only Windows needs a second program to open no console."""
