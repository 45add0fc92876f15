"""A real `boostline serve` on loopback, with a folder of its own."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from game.online.invites import parse_invite

SERVE = ("-m", "game", "serve", "--json", "--listen")


class ServerProcess:
    def __init__(self, home: Path, port: int = 0, program: Sequence[str] = SERVE) -> None:
        """Returns once it is listening."""
        self.process = subprocess.Popen(
            [sys.executable, *program, f"127.0.0.1:{port}"],
            env=os.environ | {"BOOSTLINE_HOME": str(home)},
            stdout=subprocess.PIPE,
        )
        assert self.process.stdout is not None
        self.link = parse_invite(json.loads(self.process.stdout.readline())["owner"])

    def stop(self, kill: bool = False) -> int:
        (self.process.kill if kill else self.process.terminate)()
        assert self.process.stdout is not None
        self.process.stdout.close()
        return self.process.wait()
