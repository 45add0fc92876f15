"""The machines that the player has saved from the garage, a file each."""

import secrets
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from game.campaign.assembly import Refused, check_legal
from game.campaign.validation import cast_problems
from game.content import storage
from game.content.fields import require, without_problems
from game.content.levels import without_none
from game.content.storage import Format, PathLike
from game.engine.errors import LevelError
from game.engine.language import _
from game.rulesets.cast.level import Machine

MACHINE = Format("boostline-machine", 1, most_bytes=storage.MEGABYTE)
LONGEST_NAME = 32


def load_machine(path: PathLike) -> Machine:
    machine = require(path, storage.read_packed(path, MACHINE), Machine)
    return without_problems(path, machine, list(cast_problems(machine)))


def _readable() -> dict[Path, Machine]:
    found = {}
    for path in storage.files_in(storage.user_folder("machines"), (".msgpack",)):
        with suppress(LevelError):
            found[path] = load_machine(path)
    return found


def saved_machines() -> list[Machine]:
    """Lists the saved machines by name, skipping damaged files. Raises if it cannot list them."""
    return sorted(_readable().values(), key=lambda each: each.label.casefold())


def _tidied(name: str) -> str:
    return " ".join(name.split())


def _file_of(name: str) -> Path | None:
    return next((path for path, each in _readable().items() if each.label == _tidied(name)), None)


def is_saved(name: str) -> bool:
    return _file_of(name) is not None


def save_machine(machine: Machine, name: str) -> Machine:
    """Saves a machine, replacing any of that name. The name is never part of the file's path."""
    if not 0 < len(name := _tidied(name)) <= LONGEST_NAME:
        raise Refused(_("Give it a name of up to {count} characters").format(count=LONGEST_NAME))
    check_legal(machine)
    machine = replace(machine, id=f"own-{secrets.token_hex(6)}", name=name, description="")
    path = _file_of(name) or storage.user_folder("machines") / f"{machine.id}.msgpack"
    storage.write_packed(path, MACHINE, without_none(msgspec.to_builtins(machine)))
    return machine


def forget_machine(machine: Machine) -> None:
    for path, each in _readable().items():
        if each == machine:
            with storage.writing(path):
                path.unlink(missing_ok=True)
