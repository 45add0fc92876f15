"""A battle stored at a stop. It holds the state itself, so it opens after a rule is corrected."""

from typing import Annotated, Literal

import msgspec

from game.engine.battle import AnyBattle, State
from game.engine.dice import STATE_MASK, SeededDice
from game.engine.errors import LevelError
from game.engine.schema import Data, Level, between
from game.files import storage
from game.files.fields import require
from game.files.levels import level_body, require_level
from game.files.storage import Format, PathLike, Table
from game.rulesets import ruleset_of

SAVE = Format("boostline-save", 1, most_bytes=16 * storage.MEGABYTE)


class _StoredDice(Data, frozen=True, kw_only=True):
    state: Annotated[int, between(0, STATE_MASK)]
    rolled: Annotated[int, between(0, 2**62)]


class _StoredBattle(Data, frozen=True, kw_only=True):
    kind: Literal["battle"]
    level: Table
    state: Table
    dice: _StoredDice


def save_battle(battle: AnyBattle, path: PathLike) -> None:
    if not isinstance(battle.dice, SeededDice):
        raise LevelError(path, "a battle with scripted dice cannot be stored")
    stored = _StoredBattle(
        kind="battle",
        level=level_body(battle.level),
        state=msgspec.to_builtins(battle.state),
        dice=_StoredDice(state=battle.dice.state, rolled=battle.dice.rolled),
    )
    storage.write_packed(path, SAVE, msgspec.to_builtins(stored))


def load_battle(path: PathLike) -> AnyBattle:
    """The battle at the stop where it was stored. It goes on with the same dice."""
    stored = require(path, storage.read_packed(path, SAVE), _StoredBattle)
    level = require_level(path, stored.level, "level")
    state = require_state(path, level, stored.state, "state")
    return ruleset_of(level).battle(level, state, SeededDice(stored.dice.state, stored.dice.rolled))


def require_state(source: object, level: Level, data: Table, under: str) -> State:
    ruleset = ruleset_of(level)
    state = require(source, data, ruleset.state, under)
    if problems := [each.under(under) for each in ruleset.battle.state_problems(level, state)]:
        raise LevelError(source, problems)
    return state
