"""Finding the bot that a name stands for: one of ours, or a user's `module:Class`."""

import importlib
import sys
import traceback
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from types import FrameType

from game.bots import BOTS
from game.bots.bot import Bot
from game.engine.errors import BoostlineError
from game.engine.schema import mend, shown

_MOST_CHARACTERS = 400


def check_bot_name(name: str) -> None:
    """Imports nothing: a user's code runs only in the workers."""
    module, _, kind = name.rpartition(":")
    if name not in BOTS and not (module and kind.isidentifier()):
        hint = mend(name, list(BOTS))
        raise BoostlineError(f"{shown(name)} is unknown; {hint} (or module:Class for your own bot)")


def bot_class(name: str, ruleset: str) -> type[Bot]:
    check_bot_name(name)
    return BOTS[name][ruleset] if name in BOTS else _users_class(name)


@cache
def _users_class(name: str) -> type[Bot]:
    source, _, kind = name.rpartition(":")
    file = Path(source)
    folder, module_name = (file.parent, file.stem) if file.suffix == ".py" else (Path(), source)
    sys.path.insert(0, str(folder.resolve()))
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        cause = describe_error(error, module_name)
        raise BoostlineError(f"the bot {name} cannot be loaded: {cause}") from None
    found = getattr(module, kind, None)
    if found is None:
        raise BoostlineError(f"the bot {name} cannot be loaded: {module!r} has no {kind}")
    if not (isinstance(found, type) and issubclass(found, Bot)) or found.__abstractmethods__:
        raise BoostlineError(f"the bot {name} must subclass game.Bot and define decide(self, view)")
    return found


def describe_error(error: BaseException, module: str) -> str:
    """One line, with the last place in `module` that the error passed through."""
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    if len(text) > _MOST_CHARACTERS:
        text = f"{text[:_MOST_CHARACTERS]}..."
    return text + place_in(module, reversed(list(traceback.walk_tb(error.__traceback__))))


def place_in(module: str, frames: Iterable[tuple[FrameType, int]]) -> str:
    """Words for the first of `frames` that is in `module`, if any is."""
    for frame, line in frames:
        if frame.f_globals.get("__name__") == module:
            return f" ({Path(frame.f_code.co_filename).name}, line {line})"
    return ""
