"""A level as a PettingZoo environment. PettingZoo is imported only when one is made."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from game.bots.bot import Bot
from game.content.levels import load_level
from game.engine.data import lacking_extra
from game.engine.errors import BoostlineError
from game.engine.schema import Level

if TYPE_CHECKING:
    from game.environment.battle_env import BattleEnv

BotChoice = str | Callable[[int], Bot]
"""The name of a built-in bot, or what makes a bot from a seed, such as a subclass of `Bot`."""

_EXTRA = ("pettingzoo", "gymnasium", "numpy")
_AUDIO = "SDL_AUDIODRIVER"


def env(
    level: Level | str | Path,
    *,
    player: BotChoice | None = None,
    enemy: BotChoice | None = None,
    render_mode: str | None = None,
) -> "BattleEnv":
    """Makes an AEC environment. Each side that is not given to a bot is an agent."""
    audio = os.environ.get(_AUDIO)
    try:
        from game.environment.battle_env import BattleEnv
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in _EXTRA:
            raise
        raise BoostlineError(lacking_extra("game.env", "PettingZoo", "env")) from None
    finally:
        # Importing PettingZoo picks an audio driver that would silence a window opened later.
        os.environ.pop(_AUDIO, None)
        if audio is not None:
            os.environ[_AUDIO] = audio
    loaded = level if isinstance(level, Level) else load_level(level)
    return BattleEnv(loaded, {"player": player, "enemy": enemy}, render_mode)
