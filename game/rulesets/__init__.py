"""The rulesets by name: the one place that knows them all."""

from game.engine.battle import AnyBattle
from game.engine.dice import SeededDice, new_seed
from game.engine.ruleset import Ruleset
from game.engine.schema import Level
from game.rulesets import avandner, cast

RULESETS = {ruleset.name: ruleset for ruleset in (avandner.RULESET, cast.RULESET)}


def ruleset_of(level: Level) -> Ruleset:
    for ruleset in RULESETS.values():
        if isinstance(level, ruleset.level):
            return ruleset
    raise TypeError(f"expected a level from load_level(), not {type(level).__name__}")


def start_battle(level: Level, seed: int | None = None) -> AnyBattle:
    """A new battle at its first stop. The same seed and choices give the same battle."""
    battle = ruleset_of(level).battle
    dice = SeededDice.from_seed(new_seed() if seed is None else seed)
    return battle(level, battle.new_state(level), dice)
