"""Takes out of a level what is yet to be said, before it goes to someone who is not the GM.

A view keeps each trigger that is not hidden, so that forecasts are right, but they need no words.
"""

from typing import Any, TypeVar

from msgspec.structs import replace

from game.engine.battle import AnyBattle
from game.engine.memo import remembered_up_to
from game.engine.picture_names import names_in
from game.engine.schema import Level
from game.engine.story.effects import Talk
from game.engine.story.level import StoryLevel
from game.engine.story.progress import Portrait
from game.engine.talk import Line

L = TypeVar("L", bound=Level)

_UNSAID = Talk(lines=(Line(words="…"),))


def without_unfired_lines(level: L, battle: AnyBattle) -> L:
    """The level with only the talk that has been heard in `battle`."""
    if not (isinstance(level, StoryLevel) and level.triggers):
        return level
    story = battle.state.story
    heard: L = _heard(level, story.fired, story.portraits)
    return heard


@remembered_up_to(8)
def _heard(level: Any, fired: tuple[str, ...], portraits: tuple[Portrait, ...]) -> Any:
    def unsaid(trigger: Any) -> Any:
        effects = tuple(_UNSAID if isinstance(each, Talk) else each for each in trigger.effects)
        return replace(trigger, effects=effects)

    triggers = tuple(each if each.id in fired else unsaid(each) for each in level.triggers)
    heard = replace(level, triggers=triggers)
    before, after = ({name for _path, name in names_in(each)} for each in (level, heard))
    unseen = before - after - {each.portrait for each in portraits}
    return replace(heard, pictures=tuple(each for each in level.pictures if each.id not in unseen))
