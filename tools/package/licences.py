"""Finds the licence of each file in a build, from the package that the file came from."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import metadata
from pathlib import Path, PurePath
from typing import NamedTuple

from game.engine.data import ASSETS, LEVELS
from game.engine.errors import BoostlineError

_TEXTS = Path(__file__).with_name("licence_texts")
_SHARED_TEXTS = {
    **dict.fromkeys(("vorbis", "vorbisenc", "vorbisfile"), "ogg"),
    **dict.fromkeys(("webpdemux", "sharpyuv"), "webp"),
    **dict.fromkeys(("brotlicommon", "brotlidec"), "brotli"),
    **dict.fromkeys(("z", "zlib1"), "zlib"),
}
# These are compiled into pygame-ce's own modules or its libraries, so no file has their name.
_INSIDE_PYGAME = ("sdl_gfx", "sse2neon", "zlib", "harfbuzz", "ogg")
_LICENCE_NAME = re.compile(r"(licen[cs]e|copying|notice|authors|lgpl)(?!.*\.py.?$)", re.I)
_LIBRARY_NAME = re.compile(r"(?!.*\.(cpython-|abi3))(?:lib)?(\w+).*\.(dll|dylib|so[.\d]*)")


class Licence(NamedTuple):
    owner: str
    """A package or a library, with its version if that is known."""
    texts: tuple[Path, ...]


def licences_of(files: Mapping[str, Path], generated: Path) -> list[Licence]:
    """The licences of a build, given the source of each place in it. Raises if any is missing.

    Sources in `generated` were made by PyInstaller, from the module that their place names.
    """
    wheels = {
        _key(str(wheel.locate_file(file))): wheel
        for wheel in metadata.distributions()
        for file in wheel.files or ()
    }
    modules = metadata.packages_distributions()
    found = {_python(), _of_wheel(metadata.distribution("pyinstaller"))}
    used = set[str]()
    for place, source in files.items():
        if source.is_relative_to(generated):
            used.update(modules.get(PurePath(place).parts[0].partition(".")[0], ()))
        elif source.is_relative_to(ASSETS) or source.is_relative_to(LEVELS):
            found.update(_of_font(source))
        elif wheel := wheels.get(_key(source)):
            used.add(name := wheel.name)
            # Its wheel holds many libraries, and the licence of none.
            if name == "pygame-ce" and _LIBRARY_NAME.fullmatch(source.name):
                found.add(_kept(source.name))
        else:
            found.add(_of_system_file(source))
    found.update(_of_wheel(metadata.distribution(name)) for name in used - {"boostline"})
    if "pygame-ce" in used:
        found.update(map(_kept, _INSIDE_PYGAME))
    if missing := sorted(each.owner for each in found if not each.texts):
        raise BoostlineError(
            f"no licence was found for {', '.join(missing)}; a library's can be put in {_TEXTS}"
        )
    return sorted(found, key=lambda each: each.owner.lower())


def write_licences(licences: list[Licence], folder: Path) -> None:
    """Writes a text file for each owner, with all of its licences."""
    folder.mkdir()
    for owner, texts in licences:
        with (folder / f"{owner}.txt").open("ab") as file:
            for text in texts:
                file.write(f"==== {owner}: {text.name} ====\n\n".encode())
                file.write(text.read_bytes() + b"\n\n")


def _key(path: str | Path) -> str:
    return os.path.normcase(os.path.normpath(path))


def _of_wheel(wheel: metadata.Distribution) -> Licence:
    texts = [
        Path(str(wheel.locate_file(file)))
        for file in wheel.files or ()
        if _LICENCE_NAME.match(file.name)
        or (file.parts[0].endswith(".dist-info") and file.parts[1] == "licenses")
    ]
    return Licence(f"{wheel.name} {wheel.version}", tuple(sorted(texts)))


def _of_font(file: Path) -> Iterator[Licence]:
    if file.suffix in (".ttf", ".otf"):
        family = file.stem.partition("-")[0]
        yield Licence(f"{family} font", tuple(file.parent.glob(f"{family}-*.txt")))


def _kept(file_name: str) -> Licence:
    """The text that we keep for a library whose package has none."""
    library = _LIBRARY_NAME.fullmatch(file_name)
    name = (library[2] if library else file_name).lower()
    name = _SHARED_TEXTS.get(name, name)
    return Licence(name, tuple(_TEXTS.glob(f"{name}.txt")))


@cache
def _python() -> Licence:
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    texts = [each for folder in folders for each in folder.glob("LICENSE*.txt")]
    return Licence(f"Python {sys.version.split()[0]}", tuple(texts))


def _of_system_file(file: Path) -> Licence:
    """The licence of a part of Python, or of a library that Python was built with."""
    in_library = file.is_relative_to(sysconfig.get_path("stdlib"))
    if file.name.lower().startswith(("libpython", "python")) or (
        in_library and "site-packages" not in file.parts
    ):
        return _python()
    if packaged := _conda_files().get(_key(file)) or _of_debian_file(file):
        return packaged if packaged.texts else _kept(file.name)
    # The licence of python.org's and uv's Python for Windows covers the libraries beside it.
    if file.parent in (Path(sys.base_prefix), Path(sys.base_prefix, "DLLs")):
        return _python()
    return _kept(file.name)


@cache
def _conda_files() -> dict[str, Licence]:
    files: dict[str, Licence] = {}
    for record in Path(sys.base_prefix, "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        folder = Path(package["extracted_package_dir"], "info", "licenses")
        texts = [it for it in folder.rglob("*") if it.is_file() and not _is_formatted(it)]
        licence = Licence(f"{package['name']} {package['version']}", tuple(sorted(texts)))
        licence = _python() if package["name"] == "python" else licence
        files |= {_key(Path(sys.base_prefix, each)): licence for each in package["files"]}
    return files


def _is_formatted(file: Path) -> bool:
    return file.suffix.lower() in (".rtf", ".docx", ".pdf")


def _of_debian_file(file: Path) -> Licence | None:
    if shutil.which("dpkg-query") is None:
        return None
    # /lib and /usr/lib are one folder, and a package may list its file under either.
    pattern = f"*/{file.resolve().parent.name}/{file.resolve().name}"
    asked = subprocess.run(["dpkg-query", "-S", pattern], capture_output=True, text=True)
    if asked.returncode:
        return None
    package = asked.stdout.partition(":")[0]
    if not (notice := Path("/usr/share/doc", package, "copyright")).is_file():
        return Licence(package, ())
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text("utf-8"))
    return Licence(package, (notice, *filter(Path.is_file, map(Path, sorted(set(cited))))))
