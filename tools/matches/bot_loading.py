"""Finding the bot that a name stands for: one of ours, or a user's `module:Class`."""

import importlib
import traceback
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache
from pathlib import Path
from types import FrameType

from game.bots import BOTS, built_in_bot
from game.bots.bot import Bot
from game.bots.greedy import TACTICS
from game.content.storage import files_in, with_home
from game.engine.errors import BoostlineError, LevelError
from game.engine.events import Side
from game.engine.schema import Level, quoted, suggestion
from game.rulesets import ruleset_of
from tools.matches.bot_folder import BotFolder

_MOST_CHARACTERS = 400


def bots_for(level: Level, asked: Mapping[Side, str | None]) -> dict[Side, str]:
    """Checks the names given as --player and --enemy, and fills in those that were left out.

    It imports nothing, since a user's code runs only in the workers.
    """
    ruleset = ruleset_of(level)
    usual = "greedy" if ruleset.name in TACTICS else "random"
    bots = {side: usual if name is None else name for side, name in asked.items()}
    for side, name in bots.items():
        try:
            _check_name(name)
            if name in BOTS and side in ruleset.sides:
                built_in_bot(name, ruleset.name)
        except BoostlineError as error:
            raise BoostlineError(f"--{side}: {error}") from None
    return bots


def _check_name(name: str) -> None:
    module, _, kind = name.rpartition(":")
    if name not in BOTS and not (module and kind.isidentifier() and "\0" not in module):
        hint = suggestion(name, list(BOTS))
        raise BoostlineError(
            f"{quoted(name)} is unknown; {hint} (or module:Class for your own bot)"
        )


def bot_class(name: str, ruleset: str) -> type[Bot]:
    _check_name(name)
    return built_in_bot(name, ruleset) if name in BOTS else _users_class(name)


def imports_of(name: str) -> AbstractContextManager[None]:
    """The context to call a bot in, so that its imports find the modules beside it."""
    return nullcontext() if name in BOTS else _bot_folder(_folder_and_file(name)[0])


def bot_files(name: str) -> list[Path]:
    """The Python files beside a user's bot, itself included. It may import any of them."""
    with suppress(LevelError):
        return [] if name in BOTS else files_in(_folder_and_file(name)[0], [".py"])
    return []


_bot_folder = cache(BotFolder)


def _folder_and_file(name: str) -> tuple[Path, Path | None]:
    """The folder that a user's bot imports from, and its file if the name gives a path."""
    file = Path(with_home(name.rpartition(":")[0]))
    if file.suffix != ".py":
        return Path().resolve(), None
    folder = file.parent.resolve()
    return folder, folder / file.name


def _users_class(name: str) -> type[Bot]:
    (source, _, kind), (folder, file) = name.rpartition(":"), _folder_and_file(name)
    modules = _bot_folder(folder)
    try:
        with modules:
            module = modules.load(file) if file else importlib.import_module(source)
    except (Exception, SystemExit) as error:
        cause = describe_error(error, file.stem if file else source)
        raise BoostlineError(f"the bot {name} cannot be loaded: {cause}") from None
    found = getattr(module, kind, None)
    if found is None:
        raise BoostlineError(f"the bot {name} cannot be loaded: {module!r} has no {kind}")
    if not (isinstance(found, type) and issubclass(found, Bot)) or found.__abstractmethods__:
        raise BoostlineError(f"the bot {name} must subclass game.Bot and define decide(self, view)")
    return found


def describe_error(error: BaseException, module: str) -> str:
    """Puts an error in one line, with the last place in `module` that the error passed through."""
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    if len(text) > _MOST_CHARACTERS:
        text = f"{text[:_MOST_CHARACTERS]}..."
    return text + place_in(module, reversed(list(traceback.walk_tb(error.__traceback__))))


def place_in(module: str, frames: Iterable[tuple[FrameType, int]]) -> str:
    """Returns " (FILE, line N)" for the first of `frames` that is in `module`, or "" if none is."""
    for frame, line in frames:
        if frame.f_globals.get("__name__") == module:
            return f" ({Path(frame.f_code.co_filename).name}, line {line})"
    return ""
