"""The one file that players download."""

import platform
import shutil
import sys
import tarfile
from importlib import metadata
from pathlib import Path


def write_archive(folder: Path, system: str = sys.platform) -> Path:
    """Writes a zip for Windows, and elsewhere a tar.gz, which keeps links and the right to run."""
    label = {"win32": "windows", "darwin": "macos"}.get(system, system)
    name = f"boostline-{metadata.version('boostline')}-{label}-{platform.machine().lower()}"
    if system == "win32":
        return Path(
            shutil.make_archive(str(folder.parent / name), "zip", folder.parent, folder.name)
        )
    path = folder.parent / f"{name}.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(folder, folder.name, filter=_without_owner)
    return path


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member
