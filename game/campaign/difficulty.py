"""The three difficulties of a career. They change the enemy's numbers, and never a rule."""

from collections.abc import Callable, Collection
from typing import Annotated, Any, Literal, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from game.engine.language import N_
from game.engine.schema import between, caption
from game.engine.story.conditions import Health

Difficulty = Literal["easy", "normal", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
DIFFICULTY_NAMES: dict[Difficulty, str] = {
    "easy": N_("Easy"),
    "normal": N_("Normal"),
    "hard": N_("Hard"),
}
Percent = Annotated[int, between(25, 400)]
EnemyHealth = Annotated[Percent, caption(N_("Enemies' health, in %"))]
MOST_HEALTH = 99_999

T = TypeVar("T")


def scaled(amount: int, percent: int, most: int = MOST_HEALTH) -> int:
    """Rounds up, so that only 0 becomes 0."""
    return min(-(-amount * percent // 100), max(most, amount))


def rebuilt(value: T, change: Callable[[Any], Any]) -> T:
    """Passes every struct at any depth of `value` through `change`, the innermost first."""
    made: Any = value
    if isinstance(value, tuple):
        made = tuple(rebuilt(each, change) for each in value)
    elif isinstance(value, Struct):
        fields = {name: rebuilt(getattr(value, name), change) for name in value.__struct_fields__}
        made = change(replace(value, **fields))
    return made  # type: ignore[no-any-return]


def with_thresholds(value: T, enemies: Collection[str], percent: int) -> T:
    """Scales each condition on an enemy's health, so that it holds at the same share of it."""

    def change(each: Any) -> Any:
        if isinstance(each, Health) and each.unit in enemies and not each.percent:
            return replace(each, at_most=scaled(each.at_most, percent))
        return each

    return rebuilt(value, change)
