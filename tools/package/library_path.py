"""Runs first in each of a build's programs, to undo PyInstaller's change to LD_LIBRARY_PATH.

This process has already read it. Any other program that it starts needs the system's libraries.
"""

import os
import sys

if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
