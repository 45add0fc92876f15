"""The controls for the fields of one value in a level, such as a unit."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import pygame
from msgspec import inspect

from game.client import theme
from game.client.pack_marks import marked
from game.client.ui.chooser import Option
from game.client.ui.controls import Button, Picker, Switch
from game.client.ui.fields import NumberField, TextField
from game.client.ui.gauges import Picture
from game.client.ui.label import Label, note
from game.client.ui.tiles import Tile
from game.client.ui.widget import Column, Row, Widget
from game.engine.errors import FieldPath
from game.engine.language import _
from game.engine.notation import fold
from game.engine.schema import Named, Text, Translations, captions
from game.packs.own_packs import bare
from tools.editor import entries
from tools.editor.context import Context
from tools.editor.faces import choose_face, face, face_name
from tools.editor.paths import bounds_at, get, key_of, put, types_at
from tools.editor.picture_choice import TITLES, picture_options
from tools.editor.supply import Supplied

_MOST_TEXT = 2000

Names = Mapping[Any, str]
"""The words for each value that can be chosen."""
Take = Callable[[Any], object]
Options = Callable[[Take], Sequence[Option]]
"""Makes a chooser's options when it opens. The one that is picked passes its value to `Take`."""
Pages = Mapping[type | FieldPath, Callable[["Form"], list[Widget]]]
"""The function that makes each page's rows, by the path or else the type of what it shows."""


def heading(words: str) -> Widget:
    return Label(words, 13, theme.PLAYER, True, height=26)


def labelled(label: str, control: Widget, about: str = "") -> Widget:
    return Row([Label(label, 13.5, lines=2, grow=1), control], height=32, tooltip=about)


def entry_options(
    offered: Iterable[Supplied],
    about: Callable[[Any], str],
    take: Take,
    current: Named | None = None,
) -> list[Option]:
    """Returns an option for each part, marked with its origin."""
    fitted = current and bare(current)
    return [
        Option(
            key,
            part.label,
            partial(take, part),
            marked(about(part), origin),
            part == fitted,
            also=words,
        )
        for key, part, origin, words in offered
    ]


class Form:
    """Makes controls for the value at `path`. Each takes the stored name of one of its fields."""

    def __init__(self, context: Context, path: FieldPath) -> None:
        self.context, self.path = context, path
        self.level = context.draft.level
        self.value = get(self.level, path)

    def at(self, *path: str | int) -> "Form":
        """Returns the form of another path in the level, so that a page can show its fields."""
        return Form(self.context, path)

    def get(self, name: str) -> Any:
        return get(self.value, (name,))

    def put(self, name: str, value: object) -> None:
        self.context.put((*self.path, name), value)

    def key(self, *steps: str | int) -> str:
        return key_of((*self.path, *steps))

    def _problems(self, name: str) -> list[str]:
        return [each.message for each in self.context.problems.at((*self.path, name))]

    def _with_problems(self, name: str, *rows: Widget) -> Widget:
        notes = [note(each, theme.AMBER, 12) for each in self._problems(name)]
        return Column([*rows, *notes], gap=3)

    def from_schema(self, **special: Callable[[str, str], Widget]) -> list[Widget]:
        """Makes a control for each field that has a `caption`, to suit the field's value.

        A function in `special` makes the control of that field, given its name and label.
        """
        rows = []
        for name, (label, about) in captions(type(self.value)).items():
            value, label, about = self.get(name), _(label), about and _(about)
            if name in special:
                rows.append(special[name](name, label))
            elif isinstance(value, str):
                rows.append(self.line(name, label, value, partial(self.put, name)))
                rows.append(note(about, size=12))
            else:
                control = self.flag if isinstance(value, bool) else self.number
                rows.append(control(name, label, about))
        return rows

    def number(self, name: str, label: str, about: str = "", blank: str | None = None) -> Widget:
        """A number within the schema's limits. With words for `blank`, it may be left empty."""
        path = (*self.path, name)

        def take(value: float | None) -> None:
            self.put(name, value)
            if isinstance(value, int):
                self.context.last_number = self.context.draft.identities.stable(path), label

        low, high = bounds_at(self.level, path)
        fractional = any(isinstance(each, inspect.FloatType) for each in types_at(self.level, path))
        field = NumberField(
            self.get(name),
            take,
            (low, high),
            key=self.key(name),
            step=0.1 if fractional else 10 if high > 999 else 1,
            blank=blank,
            faulty=bool(self._problems(name)),
        )
        span = _("From {low} to {high}").format(low=low, high=high)
        return self._with_problems(name, labelled(label, field, f"{about}\n{span}".strip()))

    def flag(self, name: str, label: str, about: str = "") -> Widget:
        on = self.get(name)
        press = partial(self.put, name, not on)
        return Switch(label, press, on=on, size=13.5, key=self.key(name), tooltip=about)

    def choice(self, name: str, label: str, names: Names, about: str = "") -> Widget:
        return self.pick(name, label, names, self.get(name), partial(self.put, name), about)

    def pick(
        self, name: str, label: str, names: Names, value: object, take: Take, about: str = ""
    ) -> Widget:
        """Like `choice`, for a value that is not simply that of one field."""

        def options(take: Take) -> list[Option]:
            return [Option(str(v), names[v], partial(take, v), current=v == value) for v in names]

        button = self._picker(name, names.get(value, str(value or "…")), label, options, take)
        button.width = 190
        return self._with_problems(name, labelled(label, button, about))

    def reference(
        self, name: str, label: str, targets: Sequence[FieldPath], others: Names | None = None
    ) -> Widget:
        """The id of one of the entries at `targets`, which may share an id while being edited.

        `others` has the words for any other value that it can take, such as None.
        """
        path, paths = (*self.path, name), dict[str | None, FieldPath]()
        for target in targets:
            key = get(self.level, target).id
            paths[f"{key} {target[-1]}" if key in paths else key] = target

        def take(key: str | None) -> None:
            if target := paths.get(key):
                target_id = get(self.level, target).id
                self.context.put(path, target_id, lambda each: each.with_target(path, target))
            else:
                self.put(name, key)

        names: dict[str | None, str] = dict(others or {})
        names |= {key: get(self.level, target).label for key, target in paths.items()}
        chosen = self.context.draft.identities.target(path)
        value = next((key for key, target in paths.items() if target == chosen), self.get(name))
        about = captions(type(self.value)).get(name, ("", ""))[1]
        return self.pick(name, label, names, value, take, about and _(about))

    def _picker(self, name: str, words: str, title: str, options: Options, take: Take) -> Button:
        choose = self.context.choose
        return Picker(words, lambda: choose(title, options(take)), size=13, key=self.key(name))

    def line(self, name: str, label: str, shown: str, take: Take) -> Widget:
        """One line of text that is the same in every language."""
        faulty = bool(self._problems(name))
        field = TextField(shown, take, faulty=faulty, key=self.key(name), width=190)
        return self._with_problems(name, labelled(label, field))

    def words(self, name: str, label: str, lines: int = 1) -> Widget:
        """A text in English and Japanese. Either stands in for the other while that is empty."""
        context, path = self.context, (*self.path, name)
        value: Text = self.get(name)
        both = Translations(en=value) if isinstance(value, str) else value

        def take(language: str, typed: str) -> None:
            def change(level: Any) -> Any:
                text = context.namer.retyped(get(level, path), language, typed, context.gesture())
                return put(level, path, text)

            context.edit(change, replaces=True)

        def row(language: str, shown: str) -> Widget:
            field = TextField(shown, partial(take, language), _MOST_TEXT, lines, grow=1)
            field.key, field.placeholder = self.key(name, language), (both.en or both.ja)[:60]
            return Row([Label(language.upper(), 12, theme.MUTED, width=24), field], gap=2)

        return self._with_problems(name, Label(label, 13.5), row("en", both.en), row("ja", both.ja))

    def named(self, *rows: Widget) -> list[Widget]:
        """Returns the rows between the name above and the description and id below."""
        id_row = self.line("id", _("Id"), self.value.id, lambda typed: self.put("id", as_id(typed)))
        id_row.tooltip = _("Scripts, sweeps and the goal name it by this")
        description = self.words("description", _("Description"), 3)
        return [self.words("name", _("Name")), *rows, description, id_row]

    def link(self, steps: FieldPath, title: str, detail: str = "") -> Button:
        """A button that turns to the page of something inside the value."""
        path = (*self.path, *steps)
        faulty = self.context.problems.has_problem_in(path)
        return Button(
            f"! {title}" if faulty else title,
            partial(self.context.show, path),
            detail,
            selected=faulty,
            accent=theme.AMBER if faulty else theme.PLAYER,
            size=13.5,
            key=f"open-{key_of(path)}",
            grow=1,
        )

    def part(self, name: str, label: str, options: Options, detail: str = "") -> Widget:
        """A link to the part that is fitted, and a button that picks another."""
        fitted = self.get(name)
        link = self.link((name,), fitted.label, detail) if fitted else Widget(grow=1)
        verb = _("Change") if fitted else _("Fit")

        def options_keeping_it(take: Take) -> Sequence[Option]:
            return [each._replace(take=partial(swap, each.take)) for each in options(take)]

        def swap(take: Callable[[], object]) -> None:
            self.context.supply.note_taken_off(fitted)
            take()

        change = self._picker(name, verb, label, options_keeping_it, partial(self.put, name))
        change.width = 88
        row = [Label(label, 12.5, theme.MUTED, lines=2, width=92), link, change]
        return self._with_problems(name, Row(row, gap=4))

    def listing(
        self, name: str, label: str, summary: Callable[[Any], tuple[str, str]], options: Options
    ) -> list[Widget]:
        """A link to each entry of a list, titled by `summary`, and a button that adds one."""
        links = [Row([self.link((name, n), *summary(v))]) for n, v in enumerate(self.get(name))]
        return [heading(label), *links, self.adder(name, label, options)]

    def adder(self, name: str, label: str, options: Options, words: str = "") -> Widget:
        """A button that adds one of the options to a list."""
        path = (*self.path, name)
        take = partial(entries.add, self.context, path)
        add = self._picker(name, words or _("Add…"), label, options, take)
        add.why_not = entries.why_full(self.level, path)
        return self._with_problems(name, add)

    def sentence_link(self, steps: FieldPath, title: str, sentence: str) -> Widget:
        """Like `link`, with words under the title that may take several lines."""
        plain = self.link(steps, title)
        colour = theme.AMBER if plain.selected else theme.TEXT
        body = Column([Label(plain.title, 13.5, colour, True), note(sentence, size=12.5)], gap=0)
        look: dict[str, Any] = {"selected": plain.selected, "accent": plain.accent}
        return Tile(plain.title, plain.press, body=body, key=plain.key, **look)

    def picture(self, name: str) -> Widget:
        """A field that names a picture: what it shows, and a button that changes it."""
        label, shown = _(TITLES[name]), self.get(name)

        def thumbnail(size: tuple[int, int]) -> pygame.Surface:
            return face(self.level, shown, size)

        def options(_take: Take) -> Sequence[Option]:
            return picture_options(self.context, (*self.path, name))

        change = self._picker(name, face_name(self.level, shown), label, options, str)
        if name == "portrait":
            change.press = lambda: choose_face(self.context, (*self.path, name), options(str))
        change.width = 190
        row = [Label(label, 13.5, lines=2, grow=1), Picture(thumbnail, width=40), change]
        return self._with_problems(name, Row(row, height=40 if shown else 32))

    def parts(self, name: str, label: str, about: Callable[[Any], str]) -> list[Widget]:
        """A `listing` of parts from the catalogue's section of the same name."""

        def options(take: Take) -> list[Option]:
            return entry_options(self.context.supply.parts(name), about, take)

        return self.listing(name, label, lambda each: (each.label, about(each)), options)


def name_and_briefing(form: Form) -> list[Widget]:
    return [form.words("name", _("Name")), form.words("briefing", _("Briefing"), 7)]


def as_id(typed: str) -> str:
    return re.sub(r"[ _]", "-", fold(typed))
