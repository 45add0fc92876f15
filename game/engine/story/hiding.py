"""Takes what a viewer may not know out of a view's story."""

from msgspec.structs import replace

from game.engine.battle import State
from game.engine.events import Viewer
from game.engine.story.effects import BringIn
from game.engine.story.level import StoryLevel


def secret_triggers(level: StoryLevel, state: State, viewer: Viewer) -> frozenset[str]:
    """The hidden triggers that have yet to fire. Only the GM knows of them."""
    triggers = () if viewer == "gm" else level.triggers
    return frozenset(each.id for each in triggers if each.secret(state))


def brought_in(level: StoryLevel, without: frozenset[str] = frozenset()) -> frozenset[str]:
    """The units that the level's triggers can bring in, leaving out the triggers `without`."""
    effects = (e for each in level.triggers if each.id not in without for e in each.effects)
    return frozenset(unit for each in effects if isinstance(each, BringIn) for unit in each.units)


def forget(state: State, triggers: frozenset[str], units: frozenset[str] = frozenset()) -> None:
    past = state.story
    lists = {
        name: tuple(each for each in getattr(past, name) if each not in triggers)
        for name in ("fired", "met", "chain")
    }
    portraits = tuple(each for each in past.portraits if each.who not in units)
    state.story = replace(past, portraits=portraits, **lists)
