"""What triggers do in either game. Each effect has its fields, rule and words in one class.

Class and field names are the stored form. The editor makes an effect's form from its fields.
"""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from game.engine.errors import Problem
from game.engine.events import Outcome, kebab
from game.engine.language import N_, _, listed
from game.engine.schema import Id, PictureId, between, caption, localised, refers_to
from game.engine.story.conditions import AnyStory, FlagId, Piece, UnitId
from game.engine.story.events import FlagChanged, MusicChanged, PortraitChanged, Said
from game.engine.story.level import MUSIC_NAMES, Music, StoryLevel
from game.engine.story.story import portrait_of
from game.engine.talk import Line, Lines

UnitIds = Annotated[tuple[Id, ...], between(1, 80), refers_to("unit"), caption(N_("Units"))]


class Effect(Piece, frozen=True, kw_only=True, tag_field="effect", tag=kebab):
    def carry_out(self, story: Any) -> None:
        raise NotImplementedError


class Talk(Effect, frozen=True, kw_only=True):
    title, about = N_("Talk"), N_("Shows lines of talk or narration")
    example: ClassVar = {"lines": (Line(words="…"),)}

    lines: Annotated[Lines, caption(N_("Lines"))]

    def carry_out(self, story: AnyStory) -> None:
        for line in self.lines:
            unit, speaker, portrait = line.unit or "", line.speaker, line.portrait
            if unit:
                speaker = speaker if _written(speaker) else story.level.roster()[unit].name
                portrait = portrait or portrait_of(story.level, story.state, unit)
            present = unit if unit and story.has_come(unit) else ""
            story.happen(Said(present, speaker, portrait, line.words, story.repeat))

    def words(self, level: StoryLevel) -> str:
        first = localised(self.lines[0].words) if self.lines else ""
        return _("Talk: {words}").format(words=first + " …" * (len(self.lines) > 1))

    def problems(self, level: StoryLevel) -> Iterator[Problem]:
        for n, line in enumerate(self.lines):
            if not _written(line.words):
                yield Problem(("lines", n, "words"), _("it is empty; write what is said"))


def _written(text: Any) -> bool:
    """Whether a text has words in any language. The current one must not change a result."""
    return bool((text if isinstance(text, str) else text.en + text.ja).strip())


class _OnUnits(Effect, frozen=True, kw_only=True):
    form: ClassVar[str]

    units: UnitIds

    def words(self, level: StoryLevel) -> str:
        return _(self.form).format(units=listed([level.name_of(each) for each in self.units]))


class BringIn(_OnUnits, frozen=True, kw_only=True):
    title, about = N_("Bring in units"), N_("Units that wait, or were withdrawn, join the battle")
    form = N_("Brings in {units}")

    def carry_out(self, story: Any) -> None:
        for unit in self.units:
            story.bring_in(unit)


class Withdraw(_OnUnits, frozen=True, kw_only=True):
    title, about = N_("Withdraw units"), N_("Units leave the battle, and are not destroyed")
    form = N_("Withdraws {units}")

    def carry_out(self, story: Any) -> None:
        for unit in self.units:
            story.withdraw(unit)


class Ending(Effect, frozen=True, kw_only=True):
    """Ends the battle, once its trigger's other effects are done."""

    outcome: ClassVar[Outcome]

    def carry_out(self, story: AnyStory) -> None:
        story.end(self.outcome)

    def words(self, level: StoryLevel) -> str:
        return _(self.about)


class Win(Ending, frozen=True, kw_only=True):
    title, about, outcome = N_("Win the battle"), N_("The players win"), "player"


class Lose(Ending, frozen=True, kw_only=True):
    title, about, outcome = N_("Lose the battle"), N_("The enemy wins"), "enemy"


class SetFlag(Effect, frozen=True, kw_only=True):
    title, about = N_("Set a flag"), N_("Notes something for other triggers, or for a campaign")
    example: ClassVar = {"flag": "alarm"}

    flag: FlagId
    clear: Annotated[bool, caption(N_("Clear it instead"))] = False

    def carry_out(self, story: AnyStory) -> None:
        if (self.flag in story.state.flags) == self.clear:
            story.happen(FlagChanged(self.flag, not self.clear))

    def words(self, level: StoryLevel) -> str:
        form = _("Clears the flag {flag}") if self.clear else _("Sets the flag {flag}")
        return form.format(flag=self.flag)


class ChangeMusic(Effect, frozen=True, kw_only=True):
    title, about = N_("Change the music"), N_("Plays another piece from now on")
    example: ClassVar = {"music": "boss"}

    music: Annotated[Music, caption(N_("Music"))]

    def carry_out(self, story: AnyStory) -> None:
        story.happen(MusicChanged(self.music))

    def words(self, level: StoryLevel) -> str:
        return _("The music changes: {music}").format(music=_(MUSIC_NAMES[self.music]))


class ChangePortrait(Effect, frozen=True, kw_only=True):
    title, about = N_("Change a portrait"), N_("Gives a unit another face from now on")

    unit: UnitId
    portrait: Annotated[PictureId, refers_to("portrait"), caption(N_("Portrait"))] = None

    def carry_out(self, story: AnyStory) -> None:
        story.happen(PortraitChanged(self.unit, self.portrait))

    def words(self, level: StoryLevel) -> str:
        return PortraitChanged(self.unit, self.portrait).describe(level)


SharedEffect = Talk | Win | Lose | SetFlag | ChangeMusic | ChangePortrait
