"""Which modules and files a build holds."""

import pkgutil
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path, PurePath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

_UNWANTED_STANDARD = {
    # Terminals, windows and system databases. They bring large or GPL libraries.
    *("_curses", "_curses_panel", "curses", "readline", "_tkinter", "tkinter", "idlelib"),
    *("turtle", "turtledemo", "dbm", "_dbm", "_gdbm", "crypt", "_crypt", "nis", "_pyrepl"),
    *("ossaudiodev", "spwd", "msilib", "_msi", "_uuid"),
    # For working on Python itself.
    *("distutils", "ensurepip", "lib2to3", "pydoc_data", "test", "venv", "antigravity", "this"),
}
# Required or optional parts of our libraries that the game never reaches.
_UNUSED = ("pygments", "tzdata", "PIL.AvifImagePlugin", "PIL._avif", "PIL._imagingtk")
_UNUSED_FILES = (
    "matplotlib/mpl-data/images/",
    "matplotlib/mpl-data/sample_data/",
    "pygame/freesansbold.ttf",
    # Every system has these, and an older copy would break its graphics drivers.
    "libstdc++.so",
    "libgcc_s.so",
    # Part of Windows 10.
    "api-ms-win-",
    "ucrtbase.dll",
)


def required_packages(name: str = "boostline") -> set[str]:
    """The package and all that installing it brings on this system, without its extras."""
    found, waiting = set[tuple[str, str]](), [(name, "")]
    while waiting:
        package, extra = waiting.pop()
        if (package, extra) in found:
            continue
        found.add((package, extra))
        for each in map(Requirement, metadata.requires(package) or ()):
            if each.marker is None or each.marker.evaluate({"extra": extra}):
                waiting += [(canonicalize_name(each.name), it) for it in ("", *each.extras)]
    return {package for package, _extra in found}


def excluded_modules() -> list[str]:
    """What must stay out though something may import it, such as the tools of development."""
    required = required_packages()
    others = {
        module
        for module, packages in metadata.packages_distributions().items()
        if module.isidentifier() and required.isdisjoint(map(canonicalize_name, packages))
    }
    return sorted({*(others - {"game", "tools"}), *_UNWANTED_STANDARD, *_UNUSED})


def standard_modules() -> list[str]:
    """The standard library of this system, since a user's bot may import any of it."""
    wanted = sys.stdlib_module_names - _UNWANTED_STANDARD
    present = {each.name for each in pkgutil.iter_modules()} & wanted
    library = Path(sysconfig.get_path("stdlib"))
    return [module for name in sorted(present) for module in _with_submodules(library, name)]


def _with_submodules(library: Path, name: str) -> Iterator[str]:
    yield name
    for each in pkgutil.iter_modules([str(library.joinpath(*name.split(".")))]):
        if each.name not in ("test", "tests", "__main__"):
            yield from _with_submodules(library, f"{name}.{each.name}")


def is_wanted(file: str) -> bool:
    """Whether to keep a file that PyInstaller found, given its place in the build."""
    place = PurePath(file)
    # These tell where and how a package was installed on the builder's machine.
    if place.parts[0].endswith(".dist-info"):
        return place.name == "METADATA"
    return not place.as_posix().startswith(_UNUSED_FILES)
