"""The controls for the fields of one part of a level."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec import inspect

from game.client import theme
from game.client.ui.chooser import Chooser, Option
from game.client.ui.controls import Button, Picker, Switch
from game.client.ui.fields import NumberField, TextField
from game.client.ui.label import Label, note
from game.client.ui.widget import Column, Row, Widget
from game.engine.errors import FieldPath
from game.engine.language import _
from game.engine.notation import fold
from game.engine.schema import Text, Translations
from tools.editor import entries
from tools.editor.paths import bounds_at, get, key_of, options_at, put

if TYPE_CHECKING:
    from tools.editor.scene import Editor

_ROW = 30
_MOST_TEXT = 2000


def heading(words: str) -> Widget:
    return Label(words, 13, theme.PLAYER, True, height=26)


def labelled(label: str, control: Widget, about: str = "") -> Widget:
    return Row([Label(label, 13.5, lines=2, grow=1), control], height=_ROW + 2, tooltip=about)


class Form:
    def __init__(self, editor: "Editor", path: FieldPath) -> None:
        self.editor, self.path = editor, path
        self.level = editor.draft.level
        self.value = get(self.level, path)

    def inner(self, *steps: str | int) -> "Form":
        return Form(self.editor, (*self.path, *steps))

    def put(self, name: str, value: object) -> None:
        self.editor.put((*self.path, name), value)

    def _get(self, name: str) -> Any:
        return get(self.value, (name,))

    def key(self, *steps: str | int) -> str:
        return key_of((*self.path, *steps))

    def _faults(self, name: str) -> list[str]:
        return [each.message for each in self.editor.findings.at((*self.path, name))]

    def _with_faults(self, name: str, *rows: Widget) -> Widget:
        notes = [note(each, theme.AMBER, 12) for each in self._faults(name)]
        return Column([*rows, *notes], gap=3)

    def number(self, name: str, label: str, about: str = "", blank: str | None = None) -> Widget:
        path = (*self.path, name)
        low, high = bounds_at(self.level, path)
        whole = not any(
            isinstance(each, inspect.FloatType) for each in options_at(self.level, path)
        )
        field = NumberField(
            self._get(name),
            partial(self._take_number, name, label),
            (low, high),
            key=self.key(name),
            step=(10 if high > 999 else 1) if whole else 0.1,
            blank=blank,
            faulty=bool(self._faults(name)),
        )
        span = _("From {low} to {high}").format(low=low, high=high)
        return self._with_faults(name, labelled(label, field, f"{about}\n{span}".strip()))

    def _take_number(self, name: str, label: str, value: float | None) -> None:
        self.put(name, value)
        if isinstance(value, int):
            self.editor.last_number = self.editor.draft.identities.trail((*self.path, name)), label

    def flag(self, name: str, label: str, about: str = "") -> Widget:
        on = self._get(name)
        press = partial(self.put, name, not on)
        return Switch(label, press, on=on, size=13.5, key=self.key(name), tooltip=about)

    def choice(self, name: str, label: str, names: Mapping[Any, str], about: str = "") -> Widget:
        return self.pick(name, label, names, self._get(name), partial(self.put, name), about)

    def pick(
        self,
        name: str,
        label: str,
        names: Mapping[Any, str],
        value: object,
        take: Callable[[Any], object],
        about: str = "",
    ) -> Widget:
        options = [
            Option(str(each), words, partial(take, each), current=each == value)
            for each, words in names.items()
        ]
        button = self.opener(names.get(value, str(value or "…")), label, lambda: options, name)
        button.width = 190
        return self._with_faults(name, labelled(label, button, about))

    def reference(
        self, name: str, label: str, targets: Sequence[FieldPath], optional: bool = False
    ) -> Widget:
        """Picks one of the entries at `targets`, which may share an id while they are edited."""
        path, editor = (*self.path, name), self.editor
        chosen = editor.draft.identities.target(path)
        paths: dict[str | None, FieldPath] = {}
        for target in targets:
            key = get(self.level, target).id
            paths[f"{key} {target[-1]}" if key in paths else key] = target

        def take(key: str | None) -> None:
            if key is None:
                editor.put(path, None)
            else:
                target = paths[key]
                editor.put(
                    path, get(self.level, target).id, lambda each: each.pointed(path, target)
                )

        names = {None: _("None")} if optional else {}
        labels = {key: get(self.level, target).label for key, target in paths.items()}
        value = next((key for key, target in paths.items() if target == chosen), self._get(name))
        return self.pick(name, label, {**names, **labels}, value, take)

    def opener(
        self, words: str, title: str, options: Callable[[], Sequence[Option]], *steps: str | int
    ) -> Button:
        app = self.editor.app
        return Picker(
            words, lambda: app.push(Chooser(app, title, options())), size=13, key=self.key(*steps)
        )

    def line(self, name: str, label: str, shown: str, take: Callable[[str], object]) -> Widget:
        field = TextField(
            shown, take, faulty=bool(self._faults(name)), key=self.key(name), width=190
        )
        return self._with_faults(name, labelled(label, field))

    def words(self, name: str, label: str, lines: int = 1) -> Widget:
        """In English and in Japanese. Either stands in for the other while that is empty."""
        value: Text = self._get(name)
        both = Translations(en=value) if isinstance(value, str) else value

        def take(language: str, typed: str) -> None:
            editor, path = self.editor, (*self.path, name)

            def change(level: Any) -> Any:
                text = editor.renamer.retyped(get(level, path), language, typed, editor.gesture)
                return put(level, path, text)

            editor.edit(change, afresh=True)

        rows = [
            Row(
                [
                    Label(tag, 12, theme.MUTED, width=24),
                    TextField(
                        getattr(both, language),
                        partial(take, language),
                        _MOST_TEXT,
                        lines,
                        placeholder=(both.en or both.ja)[:60],
                        key=self.key(name, language),
                        grow=1,
                    ),
                ],
                gap=2,
            )
            for language, tag in (("en", "EN"), ("ja", "JA"))
        ]
        return self._with_faults(name, Label(label, 13.5), *rows)

    def naming(self) -> list[Widget]:
        """What every named thing has."""
        about = _("Scripts, sweeps and the goal name it by this")
        row = self.line("id", _("Id"), self.value.id, lambda typed: self.put("id", _id(typed)))
        row.tooltip = about
        return [self.words("description", _("Description"), 3), row]

    def link(self, steps: FieldPath, title: str, detail: str = "") -> Button:
        """To the page of something inside."""
        path = (*self.path, *steps)
        faulty = self.editor.findings.under(path)
        return Button(
            f"! {title}" if faulty else title,
            partial(self.editor.show, path),
            detail,
            selected=faulty,
            accent=theme.AMBER if faulty else theme.PLAYER,
            size=13.5,
            key=f"open-{key_of(path)}",
            grow=1,
        )

    def part(
        self, name: str, label: str, options: Callable[[], Sequence[Option]], detail: str = ""
    ) -> Widget:
        """Something from the catalogue, whose numbers can then be changed."""
        fitted = self._get(name)
        title = self.link((name,), fitted.label, detail) if fitted else None
        change = self.opener(_("Change") if fitted else _("Fit"), label, options, name)
        change.width = 88
        row = [Label(label, 12.5, theme.MUTED, lines=2, width=92), title or Widget(grow=1), change]
        return self._with_faults(name, Row(row, gap=4))

    def listing(
        self,
        name: str,
        label: str,
        describe: Callable[[Any], tuple[str, str]],
        offers: Callable[[], Sequence[tuple[str, str, str, Any]]],
    ) -> list[Widget]:
        """`offers` gives what can be added: its key, title, detail and value."""
        path = (*self.path, name)

        def options() -> list[Option]:
            return [
                Option(key, title, partial(entries.add, self.editor, path, value), detail)
                for key, title, detail, value in offers()
            ]

        add = self.opener(_("Add…"), label, options, name)
        add.why_not = entries.why_full(self.level, path)
        links = [Row([self.link((name, n), *describe(v))]) for n, v in enumerate(self._get(name))]
        return [heading(label), *links, self._with_faults(name, add)]


def _id(typed: str) -> str:
    return re.sub(r"[ _]", "-", fold(typed))
