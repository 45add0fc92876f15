"""Has PyInstaller make the folder: the programs, and the `_internal` folder that they share."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

from PyInstaller import __main__ as pyinstaller
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.utils.hooks import collect_data_files, copy_metadata

from game import workers
from game.engine.data import ASSETS, LEVELS
from tools.package import COMMAND, ROOT, WINDOWED, contents
from tools.package.icon import write_icon
from tools.package.licences import licences_of, write_licences

FOLDER = ROOT / "dist" / "boostline"
_WORK = ROOT / "build" / "package"
_SCRIPTS = {
    "start_command": "from game.cli.packaged import main\nmain()\n",
    "start_windowed": "from game.cli.packaged import main\nmain(windowed=True)\n",
    # A user's bot may start processes of its own, which then run this program too.
    "start_worker": f"import multiprocessing\nmultiprocessing.freeze_support()\n{workers.PROGRAM}",
}
# It would rebuild the font cache for each plot, and leave a folder behind each killed worker.
_UNWANTED_HOOK = "pyi_rth_mplconfig"
_WORKERS_HOOK = "pyi_rth_multiprocessing"

Entry = tuple[str, str, str]
"""PyInstaller's record of a file: its place in the build, its source and its kind."""


def freeze() -> Path:
    for old in (_WORK, FOLDER):
        if old.exists():
            shutil.rmtree(old)
    _WORK.mkdir(parents=True)
    # PyInstaller's classes work only while it runs a spec file.
    spec = _written("boostline.spec", f"from {__name__} import assemble\nassemble()\n")
    places = ["--distpath", str(FOLDER.parent), "--workpath", str(_WORK)]
    pyinstaller.run([str(spec), *places, "--noconfirm", "--log-level", "WARN"])
    shutil.copytree(ROOT / "docs", FOLDER / "manual" / "docs")
    for page in ROOT.glob("*.md"):
        shutil.copy(page, FOLDER / "manual")
    if sys.platform != "win32":
        write_icon(FOLDER / "boostline.png")
    return FOLDER


def assemble() -> None:
    """The body of the spec file."""
    found = Analysis(
        [str(_written(f"{name}.py", text)) for name, text in _SCRIPTS.items()],
        pathex=[str(ROOT)],
        datas=[
            (ASSETS, "game/assets"),
            (LEVELS, "game/levels"),
            *copy_metadata("boostline"),
            *collect_data_files("budoux"),
        ],
        hiddenimports=contents.standard_modules(),
        excludes=contents.excluded_modules(),
        hooksconfig={"matplotlib": {"backends": ["Agg"]}},
        runtime_hooks=[str(Path(__file__).with_name("library_path.py"))],
        # Modules are files in `_internal`, or else each program would hold a copy of them all.
        noarchive=True,
    )
    files = [each for each in (*found.binaries, *found.datas) if contents.is_wanted(each[0])]
    sources = {place: Path(source) for place, source, kind in files if kind != "SYMLINK"}
    licences = licences_of(sources, generated=_WORK)

    programs = [_program(found, COMMAND, "start_command")]
    if WINDOWED != COMMAND:
        programs.append(_program(found, WINDOWED, "start_windowed", console=False))
    # It has a program of its own because a build ignores PYTHONHASHSEED, and a server's hashes
    # must stay unpredictable. It lies among the libraries, where no player will click on it.
    seeded = [("hash_seed=0", None, "OPTION")]
    worker = _program(found, workers.PACKAGED_NAME, "start_worker", seeded, contents_directory=".")
    files.append((workers.PACKAGED_NAME, worker.name, "DATA"))
    COLLECT(*programs, map(_stripped, files), name=FOLDER.name)
    write_licences(licences, FOLDER / "licences")


def _program(
    found: Analysis, name: str, script: str, options: Iterable[object] = (), **settings: object
) -> EXE:
    left_out = {*_SCRIPTS, _UNWANTED_HOOK} - {script}
    if script != "start_worker":
        left_out.add(_WORKERS_HOOK)
    return EXE(
        PYZ(found.pure),
        [each for each in found.scripts if each[0] not in left_out],
        list(options),
        name=name,
        exclude_binaries=True,
        icon=str(write_icon(_WORK / "boostline.ico")) if sys.platform == "win32" else None,
        **settings,
    )


def _stripped(entry: Entry) -> Entry:
    """Takes the debugging symbols out of Python's own libraries. `strip` can break a wheel's."""
    place, source, kind = entry
    extensions = Path(sysconfig.get_path("stdlib"), "lib-dynload")
    pythons = place.startswith("libpython") or Path(source).parent == extensions
    if not (sys.platform == "linux" and kind in ("BINARY", "EXTENSION") and pythons):
        return entry
    copy = _WORK / Path(place).name
    # PyInstaller already needs binutils.
    subprocess.run(["strip", "--strip-debug", "-o", copy, source], check=True)
    return place, str(copy), kind


def _written(name: str, text: str) -> Path:
    (_WORK / name).write_text(text, encoding="utf-8")
    return _WORK / name
