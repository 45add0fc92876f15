"""Runs each command of a finished build once, and compares what it does with the source."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from game.engine.errors import BoostlineError
from tools.package import COMMAND, ROOT, WINDOWED

_BOT = """\
import csv, decimal, heapq, importlib, logging.handlers, pathlib, pkgutil, sqlite3, statistics
import game

class First(game.Bot):
    def decide(self, view):
        pathlib.Path("hash.txt").write_text(str(hash("boostline")))
        return view.legal_actions()[0]

class Importer(First):
    def decide(self, view):
        for name in ("game", "tools.builds", "tools.editor", "tools.matches"):
            for each in pkgutil.walk_packages(importlib.import_module(name).__path__, name + "."):
                if not each.name.startswith(("game.environment.", "game.__main__")):
                    importlib.import_module(each.name)
        return super().decide(view)
"""
_ENV_BOT = "import game\ngame.env('duel')\n"
_SCRIPT = """\
level = "duel"
start.first = "player"
choices = ["anzu end action"]
expect.seat = "enemy"
"""
_SHEET = "name,cost,distance,lift,dodge,weight\n試作ブースター,4,6,0.5,10,160\n"
_INPUTS = {
    "bot.py": _BOT.encode(),
    "script.toml": _SCRIPT.encode(),
    "sheet/pack.toml": b'id = "sheet"\nname = "A sheet in Shift JIS"\n',
    "sheet/cast-boosters.csv": _SHEET.encode("cp932"),
}
_COMPARED = (
    "--version",
    "--help",
    "roll 3AV7*5 --dice 2,7,9",
    "level list",
    "level export duel duel.toml",
    "level import duel.toml copy.msgpack",
    "level check copy.msgpack",
    "level picture fortress fortress.png --size 1024x640 --lang ja",
    "campaign list",
    "campaign export ferries ferries.toml",
    "campaign import ferries.toml ferries.msgpack",
    "campaign check ferries.msgpack",
    "campaign levels ferries missions",
    "pack new parts --lang ja",
    "pack build parts parts.msgpack",
    "pack install parts.msgpack",
    "pack list",
    "pack export parts.msgpack exported",
    "pack check exported sheet",
    "script script.toml --log",
    "match duel fortress -n 8 --jobs 2 --csv matches.csv --plot plot.png --lang ja",
    "match duel -n 1 --jobs 1 --player bot.py:Importer --replays replays --json",
    "builds duel -n 50 --confirm 2 --jobs 2",
)
_WINDOWS = ("", "play duel --player search", "edit duel", "host duel --listen 127.0.0.1:0")
_WINDOW_SECONDS = 6
_MOST_SECONDS = 300
# The rest hold the time at which they were written.
_REPEATABLE = (".csv", ".png", ".toml", ".txt")
_KEPT_VARIABLES = ("SYSTEMROOT", "USERPROFILE", "TEMP", "TMP", "HOME", "LANG")


class _Copy(NamedTuple):
    """A way to run Boostline, with a folder of its own to work in."""

    program: Sequence[str | Path]
    folder: Path
    variables: dict[str, str]

    @contextmanager
    def running(self, *arguments: str) -> Iterator["subprocess.Popen[str]"]:
        home = {"BOOSTLINE_HOME": str(self.folder / "home")}
        with subprocess.Popen(
            [*self.program, *arguments],
            cwd=self.folder,
            env={**self.variables, **home, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, *arguments: str, status: int = 0) -> str:
        """Returns what the command prints: its output, or its complaint if it is to fail."""
        with self.running(*arguments) as process:
            try:
                out, err = process.communicate(timeout=_MOST_SECONDS)
            except subprocess.TimeoutExpired:
                raise BoostlineError(f"'{' '.join(arguments)}' hung") from None
        _require(process.returncode == status, f"'{' '.join(arguments)}' went wrong: {out}{err}")
        return (err if status else out).replace(str(self.folder), "")

    def files(self) -> dict[Path, bytes | None]:
        return {
            each.relative_to(self.folder): each.read_bytes() if each.suffix in _REPEATABLE else None
            for each in self.folder.rglob("*.*")
            if each.is_file() and each.suffix != ".pyc"
        }


def check(folder: Path) -> None:
    """Prints each step that passes, and raises at the first that fails."""
    _require((folder / COMMAND).is_file(), f"{folder} has no {COMMAND}; make a build first")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        bare = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
        # It leads to no Python, but pygame needs the variable on Windows.
        bare["PATH"] = scratch
        build = _Copy([folder / COMMAND], Path(scratch, "ビルド 1").resolve(), bare)
        ours = {**os.environ, "PYTHONPATH": str(ROOT)}
        source = _Copy([sys.executable, "-m", "game"], Path(scratch, "source").resolve(), ours)
        windowed = build._replace(program=[folder / WINDOWED])
        for step in (_compare(build, source), _extras(build), _serve(build), _open(windowed)):
            for passed in step:
                print(f"ok  {passed}", flush=True)


def _compare(build: _Copy, source: _Copy) -> Iterator[str]:
    for copy in (build, source):
        for name, content in _INPUTS.items():
            (copy.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (copy.folder / name).write_bytes(content)
    for line in _COMPARED:
        got, expected = build.run(*line.split()), source.run(*line.split())
        _require(got == expected, f"'{line}' printed\n{got}\nbut the source printed\n{expected}")
        yield line
    ours, theirs = build.files().items(), source.files().items()
    different = sorted({str(path) for path, _content in ours ^ theirs})
    _require(not different, f"these files differ from the source's: {', '.join(different)}")
    yield f"the {len(ours)} files written"
    for replay in (source.folder / "replays").iterdir():
        build.run("replay", str(replay), "--verify")
    yield "replay --verify, of the source's replay"


def _extras(build: _Copy) -> Iterator[str]:
    (build.folder / "env.py").write_text(_ENV_BOT)
    for option in ("--cluster=127.0.0.1:0", "--player=env.py:Bot"):
        said = build.run("match", "duel", "-n", "1", option, status=2)
        _require(said.count("\n") == 1 and "packaged" in said, f"{option} printed: {said}")
        yield f"match {option} is refused"


def _serve(build: _Copy) -> Iterator[str]:
    with build.running("serve", "--listen", "127.0.0.1:0", "--json") as server:
        assert server.stdout and server.stderr
        if not (first_line := server.stdout.readline()):
            raise BoostlineError(f"'serve' went wrong: {server.stderr.read()}")
        owner = ("--server", json.loads(first_line)["owner"])
        table = json.loads(build.run("table", "new", "duel", "--json", *owner))
        with build.running("join", table["player"], "--bot", "greedy"):
            build.run("join", table["gm"], "--bot", "greedy")
        build.run("table", "replay", table["table"], "online.msgpack", *owner)
        build.run("table", "close", table["table"], *owner)
    build.run("replay", "online.msgpack", "--verify")
    yield "serve, table and join"


def _open(build: _Copy) -> Iterator[str]:
    for line in (*_WINDOWS, "replay online.msgpack"):
        with build.running(*line.split()) as window:
            with suppress(subprocess.TimeoutExpired):
                window.wait(_WINDOW_SECONDS)
            running = window.poll() is None
            window.kill()
            err = window.communicate()[1]
        # A fault's message box keeps the program running.
        _require(running and not err, f"'{line}' went wrong: {err}")
        yield f"{line or 'the title'} stays open, with no display"


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise BoostlineError(complaint)
