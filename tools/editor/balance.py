"""The meter's panel, and the dialog that tunes a number to a win rate."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.client import theme
from game.client.ui.canvas import Canvas
from game.client.ui.chooser import Chooser, Option
from game.client.ui.controls import Button, Picker
from game.client.ui.dialog import Dialog
from game.client.ui.fields import NumberField
from game.client.ui.label import Label, note, percent, tenths
from game.client.ui.widget import Attention, Column, Panel, Row, Widget, spacer
from game.engine.errors import FieldPath
from game.engine.language import _
from tools.editor.form import labelled
from tools.editor.meter import MATCHES, Reading
from tools.editor.paths import get, key_of
from tools.editor.tuning import Tuning

if TYPE_CHECKING:
    from tools.editor.scene import Editor

_MOST_SHOWN = 9


@dataclass(eq=False)
class _Span(Widget):
    """A win rate with its interval, on a scale from 0 to 100%."""

    reading: Reading | None
    target: float | None = None

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        track = self.rect.inflate(0, canvas.px(8) - self.rect.height)

        def band(low: float, high: float, grown: int = 0) -> pygame.Rect:
            width = max(canvas.px(2), round(track.width * (high - low)))
            left = track.left + track.width * low
            return pygame.Rect(left, track.top - grown, width, track.height + 2 * grown)

        canvas.surface.fill(theme.TRACK, track)
        for quarter in (0.25, 0.5, 0.75):
            canvas.surface.fill(theme.EDGE, band(quarter, quarter))
        if reading := self.reading:
            canvas.surface.fill(theme.mix(theme.PANEL, theme.PLAYER, 0.6), band(*reading.interval))
            canvas.surface.fill(theme.WHITE, band(reading.win_rate, reading.win_rate, canvas.px(3)))
        if self.target is not None:
            canvas.surface.fill(theme.AMBER, band(self.target, self.target, canvas.px(3)))


def _rate(reading: Reading) -> str:
    low, high = reading.interval
    return f"{percent(reading.win_rate)}  ({low:.0%}–{high:.0%})"


def _draws(reading: Reading) -> str:
    return percent(reading.draws / reading.matches)


def _caveat(reading: Reading) -> str:
    """Says why a win rate is no measure of the danger, if it is not."""
    if reading.nobody_hurt and reading.many_draws:
        return _("No player is ever hurt; the rest are draws.")
    if reading.many_draws and not reading.losses:
        return _("The players never lose; the rest are draws.")
    if reading.many_draws:
        return _("{draws} of the matches run out of time.").format(draws=_draws(reading))
    return _("No player is ever hurt.") if reading.nobody_hurt else ""


def meter_panel(editor: "Editor") -> Widget:
    reading, problems = editor.meter.reading(editor.draft.level), editor.findings.problems
    stopped = _("Mend the problems first") if problems else None
    tune = Button(
        _("Tune…"),
        lambda: editor.app.push(TuneDialog(editor)),
        why_not=stopped,
        size=13,
        key="tune",
    )
    title = Row([Label(_("Players win"), 14, bold=True, grow=1), tune], height=30)
    if fault := editor.meter.fault or editor.autosave.fault:
        return Panel(
            [title, Label(str(fault), 12, theme.AMBER, lines=4)], width=280, edge=theme.AMBER
        )
    facts = [stopped or _("Bots are playing it…"), ""]
    reading = None if problems else reading
    caveat = _caveat(reading) if reading else ""
    if reading:
        facts = [
            _(editor.ruleset.length_form).format(
                length=tenths(reading.rounds / reading.matches),
                draws=_draws(reading),
            ),
            _("{played} of {matches} matches").format(played=reading.matches, matches=MATCHES),
        ]
    rows = [
        title,
        Label(
            _rate(reading) if reading else "–", 19, theme.AMBER if caveat else theme.PLAYER, True
        ),
        _Span(reading, height=16),
        *(Label(each, 12, theme.MUTED) for each in facts),
    ]
    if caveat:
        rows[-2:] = [Label(caveat, 12, theme.AMBER), Label(" · ".join(facts), 12, theme.MUTED)]
    about = _("Normal bots play both sides. The band is the 95% interval.")
    return Panel(rows, gap=1, pad=(12, 6), width=280, tooltip=about)


class TuneDialog(Dialog):
    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor.app)
        self._editor = editor
        self._numbers = editor.ruleset.tunable()
        if editor.last_number:
            trail, label = editor.last_number
            path = editor.draft.identities.path(trail)
            if path and type(get(editor.draft.level, path)) is int:
                self._numbers.setdefault(path, f"{editor.whereabouts(path)}: {label}")
        self._path = next(iter(self._numbers))
        self._percent = 60
        self._tuning: Tuning | None = None
        self.focus = "search"

    def _set(self, path: FieldPath, wanted: float | None) -> None:
        self._path, self._percent, self._tuning = path, int(wanted or 0), None
        self._editor.meter.run(None)
        self.refresh()

    def _search(self) -> None:
        level, change = self._editor.draft.level, self._editor.ruleset.changed
        self._tuning = Tuning(level, self._path, self._percent / 100, change)
        self._editor.meter.run(self._tuning)

    def _take(self, value: int) -> None:
        self.app.close(self)
        self._editor.put(self._path, value)
        self._editor.go_to(self._path)

    def closed(self) -> None:
        super().closed()
        self._editor.measure()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._editor.meter.tick()
        if self._tuning:
            self.refresh()

    def frame_rate(self) -> int:
        return 8 if self._tuning else super().frame_rate()

    def _options(self) -> Sequence[Option]:
        return [
            Option(
                key_of(path),
                words,
                partial(self._set, path, self._percent),
                current=path == self._path,
            )
            for path, words in self._numbers.items()
        ]

    def _trials(self, tuning: Tuning) -> list[Widget]:
        chosen = tuning.best and tuning.best[0]
        nearest = sorted(
            tuning.tried,
            key=lambda each: (each[0] != chosen, abs(each[1].win_rate - tuning.target)),
        )
        return [
            Row(
                [
                    Label(str(value), 14, bold=True, align="right", width=60),
                    _Span(reading, tuning.target, grow=1),
                    Label(_rate(reading), 13, theme.MUTED, width=130),
                    Label(
                        _("{draws} draws").format(draws=_draws(reading)) * bool(reading.draws),
                        13,
                        theme.AMBER if reading.many_draws else theme.MUTED,
                        width=104,
                    ),
                ],
                gap=12,
                height=22,
            )
            for value, reading in sorted(nearest[:_MOST_SHOWN], key=lambda each: each[0])
        ]

    def _verdict(self) -> tuple[str, theme.Colour]:
        if self._editor.meter.fault:
            return self._editor.meter.fault, theme.AMBER
        if self._tuning is None:
            return _("Any number that you last changed can be tuned too."), theme.MUTED
        if self._tuning.best is None:
            return _("Bots are playing it…"), theme.MUTED
        value, reading = self._tuning.best
        met = self._tuning.meets(reading)
        if met:
            form = _("At {value} the players win {rate}.")
        elif self._tuning.reaches(reading):
            form = _("At {value} the players win {rate}, but that is the time limit's doing.")
        else:
            form = _("This number does not get there. The nearest is {value}, for {rate}.")
        words = f"{form.format(value=value, rate=_rate(reading))} {_caveat(reading)}"
        return words.strip(), theme.GOOD if met else theme.AMBER

    def build(self) -> Widget:
        app, tuning = self.app, self._tuning
        best = tuning and tuning.best
        met = bool(tuning and best and tuning.meets(best[1]))
        number = Picker(
            self._numbers[self._path],
            lambda: app.push(Chooser(app, _("Number to tune"), self._options())),
            size=13.5,
            key="number",
            width=360,
        )
        target = NumberField(
            self._percent, partial(self._set, self._path), (1, 99), key="target", step=5
        )
        answers = [
            Button(_("Cancel"), self.back, hotkey=self.hotkey("back"), key="cancel", grow=1),
            Button(
                _("Tune to {percent}%").format(percent=self._percent),
                self._search,
                why_not=None if 0 < self._percent < 100 else _("Ask for 1% to 99%"),
                key="search",
                grow=1,
            ),
            Button(
                _("Use {value}").format(value=best[0] if best else "…"),
                partial(self._take, best[0] if best else 0),
                why_not=None if best else _("There is no result yet"),
                selected=met,
                accent=theme.GOOD if met else theme.AMBER,
                key="use",
                grow=1,
            ),
        ]
        body = [
            labelled(_("Number to tune"), number),
            labelled(_("Players' win rate, in %"), target),
            Column(self._trials(tuning) if tuning else [], gap=2),
            spacer(),
            note(*self._verdict(), 14),
            Row(answers, height=40),
        ]
        return self.framed(_("Tune the balance"), body, 660, 510)
