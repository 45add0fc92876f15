"""A trigger: conditions that must hold together, and the effects that follow."""

from typing import TYPE_CHECKING, Annotated, Any

from game.engine.battle import State
from game.engine.language import N_, _
from game.engine.schema import Named, caption
from game.engine.story.conditions import Condition
from game.engine.story.effects import Ending
from game.engine.story.level import StoryLevel

MOST_CONDITIONS = 8
MOST_EFFECTS = 16
WHEN = caption(N_("Conditions"), N_("All of them must hold together"))
EFFECTS = caption(N_("Effects"))


class Trigger(Named, frozen=True, kw_only=True):
    repeats: Annotated[
        bool, caption(N_("Repeats"), N_("It fires each time that its conditions become true"))
    ] = False
    hidden: Annotated[
        bool, caption(N_("Hidden"), N_("No player or bot knows of it until it fires"))
    ] = False
    if TYPE_CHECKING:
        # Each ruleset declares these with its own conditions and effects.
        when: tuple[Condition, ...]
        effects: tuple[Any, ...]

    def armed(self, state: State) -> bool:
        return self.repeats or self.id not in state.story.fired

    def secret(self, state: State) -> bool:
        return self.hidden and self.id not in state.story.fired

    def in_order(self) -> list[tuple[int, Any]]:
        """Its effects with their indices, as they are carried out: winning or losing comes last."""
        return sorted(enumerate(self.effects), key=lambda each: isinstance(each[1], Ending))


def all_in_words(level: StoryLevel, conditions: tuple[Condition, ...]) -> str:
    return _(", and ").join(each.full_words(level) for each in conditions)
