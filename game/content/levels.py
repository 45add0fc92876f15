"""Level files: the msgpack form that the game plays, and the TOML form that people type."""

import os
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from game.content import packs, storage
from game.content.fields import MOST_PROBLEMS, decode, plain, without_problems
from game.content.kinds import is_typed, read_either
from game.content.names import SUFFIXES, Names
from game.content.picture_files import write_pictures
from game.content.pictures import Pictures, picture_problems, pixel_problems
from game.content.storage import Fields, Format, PathLike
from game.content.toml_files import write_toml
from game.content.typed_names import TypedNames
from game.engine.data import LEVELS
from game.engine.errors import Problem
from game.engine.language import N_
from game.engine.schema import Level, missing_name, not_among
from game.rulesets import RULESETS, ruleset_of

LEVEL = Format("boostline-level", 2, most_bytes=9 * storage.MEGABYTE)


def shipped_levels() -> dict[str, Path]:
    return {path.stem: path for path in sorted(LEVELS.glob("*.msgpack"))}


def user_levels() -> list[Path]:
    """Lists the user's level files. Raises LevelError if their folder cannot be read."""
    own = storage.files_in(storage.user_folder("levels"), SUFFIXES)
    return own + packs.unpacked_files("levels")


def load_level(source: PathLike) -> Level:
    """Loads a shipped level or one of the user's by its name, or a msgpack or TOML file."""
    path = LEVEL_NAMES.file(source)
    return level_in(path, is_typed(path))


LEVEL_NAMES = Names(
    shipped_levels, user_levels, load_level, N_("there is no such level or file; {advice}")
)


def level_in(path: PathLike, typed: bool) -> Level:
    """Reads a level in either form. `typed` says that TOML is the one to expect."""
    body, typed = read_either(path, LEVEL, typed)
    return require_level(path, body, typed=typed)


def require_typed_level(source: object, data: Fields, *under: str) -> Level:
    """Checks a typed level, which may omit `format` and `version` and name catalogue parts."""
    return require_level(source, LEVEL.unstamp(source, LEVEL.stamp(data)), *under, typed=True)


def require_level(source: object, body: Fields, *under: str, typed: bool = False) -> Level:
    """A typed level's picture files are looked for beside `source`, if that is a file."""
    folder = folder_of(source) if typed else None
    return without_problems(source, *check_level(body, typed=typed, folder=folder), *under)


def folder_of(source: object) -> Path | None:
    is_file = isinstance(source, str | os.PathLike) and os.path.isfile(source)  # noqa: PTH113
    return Path(str(source)).parent if is_file else None


def check_level(
    body: Fields, *, typed: bool = False, folder: Path | None = None
) -> tuple[Level | None, list[Problem]]:
    """Decodes a level and lists its problems. A faulty draft decodes if its structure is sound."""
    if "ruleset" not in body:
        return None, [missing_name(("ruleset",), list(RULESETS))]
    if problems := list(not_among(("ruleset",), body["ruleset"], list(RULESETS))):
        return None, problems
    ruleset = RULESETS[body["ruleset"]]
    fields = {key: value for key, value in body.items() if key != "ruleset"}
    if typed:
        names = TypedNames(ruleset, fields, folder)
        if names.problems:
            return None, names.problems
        level, problems = decode(names.rest, ruleset.level, names.expand)
        level = level and replace(level, pictures=names.pictures)
    else:
        level, problems = decode(fields, ruleset.level)
    if level is not None:
        told = {each.path for each in problems}
        found = [*picture_problems(level, level.pictures), *pixel_problems(level.pictures)]
        problems += [each for each in found if each.path not in told][:MOST_PROBLEMS]
        problems += islice(ruleset.battle.level_problems(level), MOST_PROBLEMS)
    return level, problems


def level_body(level: Level) -> Fields:
    """A level as plain data. Defaults are written too, so that no later release changes one."""
    return {"ruleset": ruleset_of(level).name, **plain(level)}


def save_level(level: Level, path: PathLike) -> None:
    storage.write_packed(path, LEVEL, level_body(level))


def export_level(level: Level, path: PathLike) -> None:
    write_toml(path, LEVEL.stamp(typed_body(level_body(level), level.pictures, path)))


def typed_body(body: Fields, pictures: Pictures, path: PathLike) -> Fields:
    """A stored body as the TOML at `path` says it. Its pictures are written to files beside it."""
    body = {key: value for key, value in body.items() if key != "pictures"}
    if pictures:
        storage.check_writable(Path(path))
        body["pictures"] = write_pictures(pictures, Path(path), f"{Path(path).stem}-pictures")
    return body
