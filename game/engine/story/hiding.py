"""Takes what a viewer may not know out of a view's story."""

from typing import TypeVar

from msgspec.structs import replace

from game.engine.battle import State
from game.engine.events import Viewer
from game.engine.picture_names import names_in
from game.engine.story.effects import BringIn, Talk
from game.engine.story.level import StoryLevel
from game.engine.story.story import portrait_of

L = TypeVar("L", bound=StoryLevel)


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


def portraits_seen(level: StoryLevel, state: State, unknown: frozenset[str]) -> frozenset[str]:
    """The portraits that talk has shown or a known unit has been given, whatever names them."""
    if not level.pictures:
        return frozenset()
    seen = {each.portrait for each in state.story.portraits if each.who not in unknown}
    effects = (e for each in level.triggers if each.id in state.story.fired for e in each.effects)
    for line in (line for each in effects if isinstance(each, Talk) for line in each.lines):
        seen.add(line.portrait or (line.unit and portrait_of(level, state, line.unit)))
    return frozenset(filter(None, seen))


def with_known_pictures(level: L, seen: frozenset[str] = frozenset()) -> L:
    """A view's level without the pictures that nothing left in it names, except those `seen`."""
    if not level.pictures:
        return level
    names = seen | {name for _path, name in names_in(level)}
    return replace(level, pictures=tuple(each for each in level.pictures if each.id in names))
