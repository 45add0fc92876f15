import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from game.engine.errors import BoostlineError
from tools.package import ROOT
from tools.package.archive import write_archive
from tools.package.check import check


def build() -> None:
    if not (ROOT / "pyproject.toml").is_file() or find_spec("PyInstaller") is None:
        raise BoostlineError("it needs a clone and PyInstaller: uv run python -m tools.package")

    from tools.package.freezing import freeze

    folder = freeze()
    size = sum(each.lstat().st_size for each in folder.rglob("*") if not each.is_dir())
    print(f"{folder}  {size / 1e6:.0f} MB")
    archive = write_archive(folder)
    print(f"{archive}  {archive.stat().st_size / 1e6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.package", description="Make dist/boostline and its archive."
    )
    parser.add_argument(
        "--check",
        nargs="?",
        const=ROOT / "dist" / "boostline",
        type=Path,
        metavar="FOLDER",
        help="make nothing, but run each command of a build and compare it with the source's",
    )
    folder = parser.parse_args().check
    try:
        if folder is None:
            build()
        else:
            check(folder.resolve())
    except BoostlineError as error:
        sys.exit(f"tools.package: {error}")


if __name__ == "__main__":
    main()
