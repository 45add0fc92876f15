"""The meter's panel, and the dialog that tunes a number to a win rate."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame

from game.client import theme
from game.client.ui.canvas import Canvas
from game.client.ui.chooser import Option
from game.client.ui.controls import Button, Picker
from game.client.ui.dialog import Dialog
from game.client.ui.fields import NumberField
from game.client.ui.label import Label, note, percent, tenths
from game.client.ui.widget import Attention, Column, Panel, Row, Widget, spacer
from game.engine.errors import FieldPath, LevelError
from game.engine.language import _
from tools.editor.form import labelled
from tools.editor.meter import MATCHES, Meter, Reading
from tools.editor.paths import get, key_of
from tools.editor.report import ReportPage
from tools.editor.ruleset_editor import RulesetEditor
from tools.editor.side_tuning import SideSetting
from tools.editor.tuning import Tuning

METER_RATE = 8
"""Frames a second while figures are coming in."""
_MOST_SHOWN = 9


@dataclass(eq=False)
class _RateBar(Widget):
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


def rate_words(reading: Reading) -> str:
    low, high = reading.interval
    return f"{percent(reading.win_rate)}  ({low:.0%}–{high:.0%})"


def _draws(reading: Reading) -> str:
    return percent(reading.draws / reading.matches)


def caveat_of(reading: Reading) -> str:
    """Says why a win rate is no measure of the danger, if it is not."""
    if reading.nobody_hurt and reading.many_draws:
        return _("No player was hurt; the rest were draws.")
    if reading.many_draws and not reading.losses:
        return _("The players never lose; the rest are draws.")
    if reading.many_draws:
        return _("{draws} of the matches run out of time.").format(draws=_draws(reading))
    return _("No player was hurt in these matches.") if reading.nobody_hurt else ""


def meter_panel(
    editor: RulesetEditor,
    meter: Meter,
    autosave_fault: LevelError | None,
    tune: Callable[[], None],
    report: ReportPage,
) -> Widget:
    stopped = _("Mend the problems first") if editor.context.problems.problems else None
    button = Button(_("Tune…"), tune, why_not=stopped, size=13, key="tune")
    why = Button(_("Why?"), report.toggle, selected=report.is_open, size=13, key="report")
    title = Row([Label(_("Players win"), 14, bold=True, grow=1), why, button], gap=4, height=30)
    if fault := meter.fault or autosave_fault:
        words = Label(str(fault), 12, theme.AMBER, lines=4)
        return Panel([title, words], width=280, edge=theme.AMBER)
    rate, caveat, facts = "–", "", [stopped or _("Bots are playing it…"), ""]
    if reading := None if stopped else meter.reading(editor.draft.level):
        rate, caveat, length = (
            rate_words(reading),
            caveat_of(reading),
            reading.rounds / reading.matches,
        )
        facts = [
            _(editor.length_text).format(length=tenths(length), draws=_draws(reading)),
            _("{played} of {matches} matches").format(played=reading.matches, matches=MATCHES),
        ]
    rows = [
        title,
        Label(rate, 19, theme.AMBER if caveat else theme.PLAYER, True),
        _RateBar(reading, height=16),
        Label(caveat or facts[0], 12, theme.AMBER if caveat else theme.MUTED),
        Label(" · ".join(facts) if caveat else facts[1], 12, theme.MUTED),
    ]
    about = _("Normal bots play both sides. The band is the 95% interval.")
    return Panel(rows, gap=1, pad=(12, 6), width=280, tooltip=about)


class TuneDialog(Dialog):
    def __init__(
        self, editor: RulesetEditor, meter: Meter, go_to: Callable[[FieldPath], None]
    ) -> None:
        """It borrows the meter until it closes. `go_to` is given the number that was changed."""
        super().__init__(editor.context.app)
        self._context, self._meter, self._go_to = editor.context, meter, go_to
        self._level, self._numbers = editor.draft.level, editor.tunable()
        if self._context.last_number:
            stable, label = self._context.last_number
            path = editor.draft.identities.path(stable)
            if path and type(get(self._level, path)) is int:
                self._numbers.setdefault(path, f"{editor.page_title(path)}: {label}")
        self._path = next(iter(self._numbers))
        self._sides: dict[FieldPath, SideSetting] = {
            ("side", key): each for key, each in editor.side_settings().items() if each
        }
        self._numbers = {at: each.label for at, each in self._sides.items()} | self._numbers
        self._percent = 60
        self._tuning: Tuning | None = None
        self.focus = "search"

    def _aim(self, path: FieldPath, wanted: float | None) -> None:
        """Sets the number and the target, and drops any search for the former ones."""
        self._path, self._percent, self._tuning = path, int(wanted or 0), None
        self._meter.run(None)
        self.refresh()

    def _search(self) -> None:
        target, side = self._percent / 100, self._sides.get(self._path)
        self._tuning = Tuning(self._level, self._path, target, self._context.with_value, side)
        self._meter.run(self._tuning)

    def _use(self, value: int) -> None:
        self.app.close(self)
        if side := self._sides.get(self._path):
            self._context.edit(lambda level: side.change(level, value))
        else:
            self._context.put(self._path, value)
            self._go_to(self._path)

    def _written(self, value: int) -> str:
        side = self._sides.get(self._path)
        return side.form.format(value) if side else str(value)

    def closed(self) -> None:
        super().closed()
        self._meter.measure(self._level)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._meter.update()
        if self._tuning:
            self.refresh()

    def frame_rate(self) -> int:
        return METER_RATE if self._tuning else super().frame_rate()

    def _choose_number(self) -> None:
        options = [
            Option(key_of(at), name, partial(self._aim, at, self._percent), "", at == self._path)
            for at, name in self._numbers.items()
        ]
        self._context.choose(_("Number to tune"), options)

    def _tried_values(self, tuning: Tuning) -> list[Widget]:
        """Returns a row for each of the values that came nearest to the target."""
        chosen, rows = tuning.best and tuning.best[0], list[Widget]()
        nearest = sorted(
            tuning.tried, key=lambda t: (t[0] != chosen, abs(t[1].win_rate - tuning.target))
        )
        for value, reading in sorted(nearest[:_MOST_SHOWN]):
            draws = _("{draws} draws").format(draws=_draws(reading)) if reading.draws else ""
            row = [
                Label(self._written(value), 14, bold=True, align="right", width=60),
                _RateBar(reading, tuning.target, grow=1),
                Label(rate_words(reading), 13, theme.MUTED, width=130),
                Label(draws, 13, theme.AMBER if reading.many_draws else theme.MUTED, width=104),
            ]
            rows.append(Row(row, gap=12, height=22))
        return rows

    def _verdict(self) -> tuple[str, theme.Colour]:
        if self._meter.fault:
            return self._meter.fault, theme.AMBER
        if self._tuning is None:
            return _(
                "A whole side can be tuned too, as can the number that you last changed."
            ), theme.MUTED
        if self._tuning.best is None:
            return _("Bots are playing it…"), theme.MUTED
        value, reading = self._tuning.best
        met = self._tuning.meets(reading)
        if met:
            text = _("At {value} the players win {rate}.")
        elif self._tuning.reaches(reading):
            text = _("At {value} the players win {rate}, but that is the time limit's doing.")
        else:
            text = _("This number does not get there. The nearest is {value}, for {rate}.")
        words = text.format(value=self._written(value), rate=rate_words(reading))
        return f"{words} {caveat_of(reading)}".strip(), theme.GOOD if met else theme.AMBER

    def build(self) -> Widget:
        tuning, name = self._tuning, self._numbers[self._path]
        best = tuning and tuning.best
        met = bool(tuning and best and tuning.meets(best[1]))
        number = Picker(name, self._choose_number, size=13.5, key="number", width=360)
        retarget = partial(self._aim, self._path)
        target = NumberField(self._percent, retarget, (1, 99), key="target", step=5)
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
                _("Use {value}").format(value=self._written(best[0]) if best else "…"),
                partial(self._use, best[0] if best else 0),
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
            Column(self._tried_values(tuning) if tuning else [], gap=2),
            spacer(),
            note(*self._verdict(), 14),
            Row(answers, height=40),
        ]
        return self.framed(_("Tune the balance"), body, 660, 510)
