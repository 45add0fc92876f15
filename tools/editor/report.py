"""The report on the meter's matches, which opens in place of the page."""

from collections.abc import Iterator, Sequence
from functools import partial

from game.client import theme
from game.client.ui.controls import Button
from game.client.ui.label import Label, note, percent
from game.client.ui.scroll import Position, Scroll
from game.client.ui.widget import Column, Panel, Row, Widget
from game.engine.events import Side
from game.engine.language import _, listed
from tools.editor.fall_map import FallMap
from tools.editor.form import heading
from tools.editor.meter import MATCHES, Meter
from tools.editor.ruleset_editor import RulesetEditor
from tools.matches import wording
from tools.matches.figures import SIDES, Figures, UnitFigures, side_name
from tools.matches.findings import findings_of, summary_of

_MATCHES_A_STEP = 20
"""The report is built again only after so many more matches, since it may be long."""


class ReportPage:
    def __init__(self, editor: RulesetEditor, meter: Meter) -> None:
        self._editor, self._meter = editor, meter
        self._side: Side = "player"
        self._position = Position()

    @property
    def is_open(self) -> bool:
        return self._editor.fall_map is not None

    def toggle(self) -> None:
        self._editor.fall_map = None if self.is_open else FallMap(self._side, {})
        self._editor.context.refresh()

    def _map_side(self, side: Side) -> None:
        self._side = side
        self._editor.context.refresh()

    def state(self) -> object:
        """Returns a value that changes whenever the report must be built again."""
        reading = self._meter.reading(self._editor.draft.level)
        return reading and reading.matches // _MATCHES_A_STEP, self._meter.busy

    def build(self) -> Widget:
        """Returns the report's panel, and gives the board the map that goes with it."""
        editor, level = self._editor, self._editor.draft.level
        mend = editor.context.problems.problems
        reading = None if mend else self._meter.reading(level)
        figures = reading.figures.named_as(level) if reading and reading.figures else None
        editor.fall_map = FallMap(self._side, figures.fall_map(self._side) if figures else {})
        hotkey = editor.context.app.keymap.hotkey("back")
        close = Button(_("Close"), self.toggle, hotkey=hotkey, size=13, key="back")
        title = Label(_("Why they win or lose"), 15, bold=True, lines=2, grow=1)
        waiting = _("Mend the problems first") if mend else _("Bots are playing it…")
        rows = list(_rows(figures)) if figures else [note(self._meter.fault or waiting)]
        body = Scroll(Column(rows, gap=4), self._position, key="report-text", grow=1)
        panel = [Row([title, close], height=40), body, *self._map_rows(figures)]
        return Panel(panel, pad=(10, 6), width=372)

    def _map_rows(self, figures: Figures | None) -> list[Widget]:
        sides = [
            Button(
                side_name(side),
                partial(self._map_side, side),
                selected=side == self._side,
                accent=theme.side_colour(side),
                size=13,
                key=f"falls-of-{side}",
                grow=1,
            )
            for side in SIDES
        ]
        mapped = figures and figures.fall_map(self._side)
        words = wording.map_title(figures, self._side) if figures and mapped else None
        caption = Label(words or _("The board has no falls to show"), 13, theme.MUTED, lines=2)
        return [caption, Row(sides, height=30)]


def _rows(figures: Figures) -> Iterator[Widget]:
    colour = theme.AMBER if findings_of(figures) else theme.MUTED
    yield from (note(line, colour, 14) for line in summary_of(figures))
    yield note(_("{played} of {matches} matches").format(played=figures.matches, matches=MATCHES))
    yield from (note(line, theme.TEXT) for line in wording.pace_lines(figures))
    yield from (note(line, theme.TEXT) for line in wording.never_fired_lines(figures))
    yield _columns(heading(_("Went first")), [_("Players win"), _("95% interval")], theme.MUTED)
    for first in figures.by_first():
        interval = "{:.0%}–{:.0%}".format(*first.win_rate_ci95)
        yield _columns(Label(first.name, 13), [percent(first.win_rate), interval])
    for unit in figures.units():
        yield from _unit_rows(figures, unit)


def _unit_rows(figures: Figures, unit: UnitFigures) -> Iterator[Widget]:
    name = Label(unit.name, 14, theme.side_colour(unit.side), True, height=30)
    yield _columns(name, [_("Fired"), _("Hit rate")] if unit.sources else [], theme.MUTED)
    for source in unit.sources:
        rate = "–" if source.hit_rate is None else percent(source.hit_rate)
        yield _columns(Label(source.name, 13), [f"{source.attacks / figures.matches:.1f}", rate])
    if not unit.fell_to:
        yield note(_("It never falls."))
        return
    when = _(figures.ruleset.round_title).format(number=wording.when_it_falls(unit))
    yield note(
        _("It falls in {share} of the matches, around {round}, to: {sources}").format(
            share=percent(unit.falls / figures.matches),
            round=when,
            sources=listed(wording.what_it_falls_to(figures, unit)),
        )
    )


def _columns(name: Widget, values: Sequence[str], colour: theme.Colour = theme.TEXT) -> Widget:
    name.grow = 1
    return Row([name, *(Label(each, 13, colour, align="right", width=92) for each in values)])
