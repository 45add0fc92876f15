"""The machines that the player has saved from the garage, a file each."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from game.campaign.career import Refused
from game.campaign.cast.assembly import check_legal
from game.campaign.cast.validation import cast_problems
from game.content import storage
from game.content.fields import plain, require, without_problems
from game.content.pictures import Pictures, brought, picture_problems
from game.content.storage import Format, PathLike
from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.schema import Picture, PictureList
from game.rulesets.cast.level import Machine

MACHINE = Format("boostline-machine", 2, most_bytes=2 * storage.MEGABYTE)
LONGEST_NAME = 32


def load_machine(path: PathLike) -> Machine:
    return _read(path)[0]


def _read(path: PathLike) -> tuple[Machine, Pictures]:
    body = storage.read_packed(path, MACHINE)
    pictures: Pictures = require(path, body.pop("pictures", []), PictureList, "pictures")
    machine = require(path, body, Machine)
    problems = [*cast_problems(machine), *picture_problems(machine, pictures)]
    return without_problems(path, machine, problems), pictures


def saved_pictures(machine: Machine) -> Pictures:
    """The picture that was saved with one of `saved_machines`, if it has one."""
    files = _readable().items() if machine.picture else ()
    return next((_read(path)[1] for path, each in files if each == machine), ())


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


def save_machine(machine: Machine, name: str, pictures: Iterable[Picture] = ()) -> Machine:
    """Saves a machine, replacing any of that name. The name is never part of the file's path."""
    if not 0 < len(name := _tidied(name)) <= LONGEST_NAME:
        raise Refused(_("Give it a name of up to {count} characters").format(count=LONGEST_NAME))
    check_legal(machine)
    kept, machine = brought((), machine, pictures)
    machine = replace(machine, id=f"own-{secrets.token_hex(6)}", name=name, description="")
    path = _file_of(name) or storage.user_folder("machines") / f"{machine.id}.msgpack"
    storage.write_packed(path, MACHINE, plain(machine) | {"pictures": plain(kept)})
    return machine


def forget_machine(machine: Machine) -> None:
    for path, each in _readable().items():
        if each == machine:
            with storage.writing(path):
                path.unlink(missing_ok=True)
