"""What triggers do in either game. A view may lack a trigger, so none of these needs it."""

from msgspec.structs import replace

from game.engine.battle import State
from game.engine.events import Event
from game.engine.language import N_, _
from game.engine.schema import Text, localised
from game.engine.story.level import MUSIC_NAMES, Music, StoryLevel
from game.engine.story.progress import Portrait


class StoryEvent(Event, frozen=True):
    """An event of a trigger. Both the rules and `project` change the state by its `apply`."""

    def apply(self, state: State) -> None:
        pass

    def describe(self, level: StoryLevel) -> str:
        raise NotImplementedError

    def worth_logging(self) -> bool:
        return False


class TriggerFired(StoryEvent, frozen=True):
    reveals = True

    trigger: str
    repeat: bool

    def apply(self, state: State) -> None:
        if self.trigger not in state.story.fired:
            state.story = replace(state.story, fired=(*state.story.fired, self.trigger))

    def describe(self, level: StoryLevel) -> str:
        return _("The trigger {trigger} fires").format(trigger=self.trigger)


class Said(StoryEvent, frozen=True):
    """One line of talk, with its speaker and portrait worked out. Narration has no speaker."""

    unit: str
    """The unit that speaks, if one does and it has been in the battle."""
    speaker: Text
    portrait: str | None
    text: Text
    repeat: bool
    """Whether its trigger has fired before. A screen does not stop for a repeat."""

    def describe(self, level: StoryLevel) -> str:
        speaker, text = localised(self.speaker), localised(self.text)
        return _("{speaker}: “{words}”").format(speaker=speaker, words=text) if speaker else text

    def worth_logging(self) -> bool:
        return True


class FlagChanged(StoryEvent, frozen=True):
    flag: str
    on: bool

    def apply(self, state: State) -> None:
        flags = {*state.flags, self.flag} if self.on else set(state.flags) - {self.flag}
        state.flags = tuple(sorted(flags))

    def describe(self, level: StoryLevel) -> str:
        form = N_("The flag {flag} is set") if self.on else N_("The flag {flag} is cleared")
        return _(form).format(flag=self.flag)


class MusicChanged(StoryEvent, frozen=True):
    music: Music

    def apply(self, state: State) -> None:
        state.story = replace(state.story, music=self.music)

    def describe(self, level: StoryLevel) -> str:
        return _("The music changes: {music}").format(music=_(MUSIC_NAMES[self.music]))


class PortraitChanged(StoryEvent, frozen=True):
    who: str
    portrait: str | None

    def apply(self, state: State) -> None:
        others = (each for each in state.story.portraits if each.who != self.who)
        state.story = replace(state.story, portraits=(*others, Portrait(self.who, self.portrait)))

    def describe(self, level: StoryLevel) -> str:
        form = _("{unit}'s portrait becomes {portrait}")
        return form.format(unit=level.name_of(self.who), portrait=self.portrait or _("None"))


STORY_EVENTS: tuple[type[Event], ...] = (
    TriggerFired,
    Said,
    FlagChanged,
    MusicChanged,
    PortraitChanged,
)
