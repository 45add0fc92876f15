"""Runs one of the project's commands in its own environment, given only Python and pip.

    python3 tools/run.py boostline [ARGUMENTS]
    python3 tools/run.py pytest [ARGUMENTS]

It is `uv run`, for a machine that may not have uv. It imports only the standard library.
"""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OWN_UV = ROOT / ".uv"


def find_uv() -> str | None:
    return shutil.which("uv") or shutil.which("uv", path=OWN_UV / "bin")


def install_uv() -> str:
    """Puts uv in a folder of the project's, which a system's own Python allows (PEP 668)."""
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--target"]
    subprocess.run([*pip, str(OWN_UV), "uv"], stdout=sys.stderr, check=False)
    return find_uv() or sys.exit("tools/run.py: pip could not install uv; the cause is above")


def main(command: list[str]) -> None:
    if not command:
        sys.exit("tools/run.py: name a command, such as boostline or pytest")
    groups = ["--no-dev"] if command[0] == "boostline" else []
    line = [find_uv() or install_uv(), "run", "--project", str(ROOT), *groups, *command]
    if sys.platform == "win32":
        # Windows cannot replace a process, so this one waits, and leaves Ctrl+C to the command.
        signal.signal(signal.SIGINT, lambda *_signal: None)
        sys.exit(subprocess.call(line))
    os.execv(line[0], line)


if __name__ == "__main__":
    main(sys.argv[1:])
