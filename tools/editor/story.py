"""The pages of a level's story in either game: its triggers, their conditions and effects."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar

from game.client import theme
from game.client.ui.chooser import Option
from game.client.ui.label import note
from game.client.ui.widget import Widget
from game.engine.errors import FieldPath
from game.engine.events import kebab
from game.engine.language import _, pgettext
from game.engine.schema import Translations, captions
from game.engine.story.checks import flags_set_by
from game.engine.story.conditions import Condition, Flag, Start
from game.engine.story.effects import Talk
from game.engine.story.level import MUSIC_NAMES
from game.engine.story.trigger import Trigger, all_in_words
from game.engine.talk import Line
from tools.editor import entries, talk
from tools.editor.context import Context
from tools.editor.flags import flag_field, starting_flags
from tools.editor.form import Form, Names, Pages, Take, heading
from tools.editor.outline import OutlineLine

TRIGGERS: FieldPath = ("triggers",)
SHOWN_ON = dict.fromkeys(("music", "par", "flags"), "triggers")
TRIGGER_NAME = Translations(en="Trigger", ja="トリガー")

Controls = dict[str, Callable[[str, str], Widget]]
"""By the name of a field, what makes its control from that name and its label."""


def par_row(level: Form) -> Widget:
    label, about = captions(type(level.value))["par"]
    return level.number("par", _(label), _(about), blank=str(level.value.usual_par))


def music_names() -> Names:
    return {music: _(name) for music, name in MUSIC_NAMES.items()}


class StoryPages(ABC):
    """The pages of triggers and talk. Each ruleset adds its units and its own kinds."""

    trigger: ClassVar[Any]
    conditions: ClassVar[tuple[Any, ...]]
    effects: ClassVar[tuple[Any, ...]]

    @abstractmethod
    def unit(self, form: Form, name: str, label: str, none: str = "") -> Widget:
        """Returns the control of a field that names a unit. With words for `none`, it need not."""

    @abstractmethod
    def needs(self, kind: Any, level: Any) -> dict[str, Any] | str:
        """Returns what a new one needs besides its example, or else why there can be none yet."""

    @abstractmethod
    def controls(self, form: Form) -> Controls:
        """Returns the controls for fields that only this ruleset has, or that it shows its way."""

    def effect_words(self, form: Form, effect: Any) -> str:
        return str(effect.words(form.level))

    def pages(self) -> Pages:
        return {
            TRIGGERS: self._story,
            self.trigger: self._trigger,
            Line: self._line,
            **dict.fromkeys((*self.conditions, *self.effects), self._piece),
        }

    def outline(self, context: Context) -> list[OutlineLine]:
        new = self.trigger(id="trigger", name=TRIGGER_NAME, when=(Start(),), effects=())
        triggers = enumerate(context.draft.level.triggers)
        add = partial(entries.add, context, TRIGGERS, new)
        return [
            OutlineLine(TRIGGERS, _("Story and music")),
            *(OutlineLine((*TRIGGERS, n), each.label, 1, theme.AMBER) for n, each in triggers),
            OutlineLine(TRIGGERS, pgettext("story", "Trigger"), 1, adds=add),
        ]

    def new(self, kind: Any, level: Any) -> Any:
        """Returns a condition or an effect with its starting values, or why there can be none."""
        if isinstance(needed := self.needs(kind, level), str):
            return needed
        if kind is Flag and (flags := flags_set_by(level.triggers)):
            needed["flag"] = min(flags)
        if kind is Talk:
            needed["lines"] = (Line(words=""),)
        return kind(**{**kind.example, **needed})

    def options(self, level: Any, kinds: Sequence[Any], take: Take) -> list[Option]:
        made = {kind: self.new(kind, level) for kind in kinds}
        return [
            Option(
                kebab(kind.__name__),
                _(kind.title),
                partial(take, new),
                _(kind.about),
                why_not=new if isinstance(new, str) else None,
            )
            for kind, new in made.items()
        ]

    def words(self, form: Form, piece: Any) -> str:
        if isinstance(piece, Condition):
            return piece.full_words(form.level)
        return talk.shortened(self.effect_words(form, piece))

    def sentence(self, form: Form, trigger: Trigger) -> str:
        """Says what a trigger waits for and what it does."""
        effects = " / ".join(self.words(form, each) for _n, each in trigger.in_order())
        wording = _("Each time: {conditions} → {effects}")
        if not trigger.repeats:
            wording = _("Once: {conditions} → {effects}")
        conditions = all_in_words(form.level, trigger.when) or "…"
        words = wording.format(conditions=conditions, effects=effects or "…")
        return _("{sentence} (hidden)").format(sentence=words) if trigger.hidden else words

    def pieces(self, form: Form, name: str, label: str, kinds: Sequence[Any]) -> list[Widget]:
        """Returns a link to each condition or effect in a list, and a button that adds one."""
        links = [
            form.sentence_link((name, n), _(each.title), self.words(form, each))
            for n, each in enumerate(form.get(name))
        ]
        options = partial(self.options, form.level, kinds)
        return [heading(label), *links, form.adder(name, label, options)]

    def when(self, form: Form) -> list[Widget]:
        """Returns the list of conditions. The first to be added replaces a lone "At the start"."""
        label, path = _("When all of these hold"), (*form.path, "when")
        rows = self.pieces(form, "when", label, self.conditions)

        def replace_start(condition: Condition) -> None:
            form.context.put(path, (condition,), lambda each: each.rearranged(path, [None]))
            form.context.show((*path, 0))

        def options(_take: Take) -> list[Option]:
            others = [kind for kind in self.conditions if kind is not Start]
            return self.options(form.level, others, replace_start)

        if form.value.when == (Start(),):
            rows[-1] = form.adder("when", label, options, _("Wait for something else…"))
        return rows

    def _story(self, triggers: Form) -> list[Widget]:
        form = triggers.at()
        links = [
            triggers.sentence_link((n,), each.label, self.sentence(form, each))
            for n, each in enumerate(triggers.value)
        ]
        about = _("A trigger waits for its conditions, and then carries out its effects.")
        return [
            form.choice("music", _("Music"), {None: _("The game's choice"), **music_names()}),
            par_row(form),
            heading(_("Triggers, in order")),
            *(links or [note(about)]),
            *starting_flags(form),
        ]

    def _trigger(self, form: Form) -> list[Widget]:
        repeats = _("It fires each time that its conditions become true")
        return [
            note(self.sentence(form, form.value), theme.TEXT),
            *self.when(form),
            *self.pieces(form, "effects", _("Effects, in order"), self.effects),
            form.flag("repeats", _("Repeats"), repeats),
            form.flag("hidden", _("Hidden"), _("No player or bot knows of it until it fires")),
            *form.named(),
        ]

    def _piece(self, form: Form) -> list[Widget]:
        piece = form.value
        top = [heading(_(piece.title)), note(_(piece.about))]
        if isinstance(piece, Talk):
            return [*top, *talk.line_links(form)]
        controls: Controls = {
            "unit": partial(self.unit, form),
            "flag": partial(flag_field, form),
            "first": partial(form.number, blank=_("Usual")),
            "music": partial(form.choice, names=music_names()),
            "portrait": lambda name, _label: form.picture(name),
        }
        rows = form.from_schema(**controls | self.controls(form))
        if isinstance(piece, Condition):
            # "The opposite" is the first field of every condition, but reads best last.
            rows = [*rows[1:], rows[0]]
        return [*top, *rows, note(self.words(form, piece), theme.TEXT)]

    def _line(self, form: Form) -> list[Widget]:
        return talk.line_rows(form, self.unit(form, "unit", _("Spoken by"), _("No unit")))
