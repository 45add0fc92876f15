"""Pictures of reports. This is the only part of `match` that needs pygame."""

import io
from collections.abc import Sequence
from math import ceil

from game.client import theme  # First, since it silences pygame's greeting on stdout.

# isort: split
import pygame
from pygame import Rect

from game.client.theme import Colour
from game.client.ui import text
from game.client.ui.canvas import Canvas
from game.client.ui.text import Font
from tools.matches.report import Report

WIDTH = 1400
_MARGIN = 24
_CARD_HEIGHT = 440
_SWEEP_HEIGHT = 640
_ROW = 26
_MOST_ROWS = 9
_TITLE, _HEADING, _BODY = Font(28, True), Font(18, True), Font(16)

Band = tuple[float, float] | None


def plot(groups: Sequence[Sequence[Report]], band: Band = None) -> bytes:
    """A PNG with a panel for each level. A group is a level's one report, or its sweep."""
    pygame.font.init()
    height = _SWEEP_HEIGHT if groups[0][0].setting else _CARD_HEIGHT
    canvas = Canvas(pygame.Surface((WIDTH, _MARGIN + len(groups) * (height + _MARGIN))))
    canvas.scale = 1.0
    canvas.surface.fill(theme.GROUND)
    for index, reports in enumerate(groups):
        panel = Rect(_MARGIN, _MARGIN + index * (height + _MARGIN), WIDTH - 2 * _MARGIN, height)
        canvas.plate(panel)
        inside = panel.inflate(-2 * _MARGIN, -2 * _MARGIN)
        _heading(canvas, inside, reports)
        if reports[0].setting:
            _sweep(canvas, inside, reports, band)
        else:
            _card(canvas, inside, reports[0], band)
    png = io.BytesIO()
    pygame.image.save(canvas.surface, png, "plot.png")
    return png.getvalue()


def _fitted(words: str, face: Font, room: int) -> str:
    return words if text.width(words, face) <= room else text.elide(words, face, room)


def _heading(canvas: Canvas, area: Rect, reports: Sequence[Report]) -> None:
    first, half = reports[0], area.width // 2 - 12
    title = _fitted(first.title or first.name, _TITLE, half)
    canvas.write(title, _TITLE, theme.TEXT, topleft=(area.left, area.top - 6))
    fewest, most = min(r.matches for r in reports), max(r.matches for r in reports)
    count = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
    notes = [f"{count} matches" + (" at each value" if first.setting else "")]
    if failed := sum(report.failed for report in reports):
        notes.append(f"{failed:,} more failed")
    notes += [f"seed {first.batch.seed}", " v ".join(first.bots.values())]
    note = _fitted(", ".join(notes), _BODY, half)
    canvas.write(note, _BODY, theme.MUTED, topright=(area.right, area.top + 4))


def _card(canvas: Canvas, area: Rect, report: Report, band: Band) -> None:
    _outcomes(canvas, Rect(area.left, area.top + 70, area.width, 26), report, band)
    top, units = area.top + 130, report.units()
    lengths, survival, damage = (
        Rect(area.left + left, top, width, area.bottom - top)
        for left, width in ((0, 330), (374, 380), (798, area.width - 798))
    )
    _lengths(canvas, lengths, report)
    rates = [(unit.name, unit.survival_rate, theme.side_colour(unit.side)) for unit in units]
    _bars(canvas, survival, "Survival", rates, 1.0, "{:.0%}")
    dealt = [
        (f"{source.name} ({unit.name})", source.mean_damage, theme.side_colour(unit.side))
        for unit in units
        for source in unit.sources
    ]
    dealt.sort(key=lambda row: -row[1])
    most = max((row[1] for row in dealt), default=0)
    # In this font a point all but vanishes before a 1, so large amounts go without.
    _bars(canvas, damage, "Damage a match", dealt, most or 1, "{:,.0f}" if most > 20 else "{:.1f}")


def _outcomes(canvas: Canvas, bar: Rect, report: Report, band: Band) -> None:
    def across(share: float) -> int:
        return bar.left + round(share * bar.width)

    wins, draws, losses = (report.outcomes[each] for each in ("player", "draw", "enemy"))
    start = 0.0
    for count, colour in ((wins, theme.PLAYER), (draws, theme.FAINT), (losses, theme.ENEMY)):
        end = start + count / report.matches
        canvas.surface.fill(colour, (across(start), bar.top, across(end) - across(start), bar.h))
        start = end
    low, high = report.interval
    _whisker(canvas, (across(low), bar.bottom + 12), (across(high), bar.bottom + 12), theme.TEXT)
    words = f"Won {report.win_rate:.1%} (95% interval {low:.1%} to {high:.1%})"
    above = bar.top - 4
    said = canvas.write(words, _HEADING, theme.PLAYER, bottomleft=(bar.left, above))
    words = f"Lost {losses / report.matches:.1%}"
    lost = canvas.write(words, _HEADING, theme.ENEMY, bottomright=(bar.right, above))
    words = f"Drawn {draws / report.matches:.1%}"
    canvas.write(words, _HEADING, theme.MUTED, bottomright=(lost.left - 24, above))
    if band:
        canvas.write(_expected(band), _HEADING, theme.AMBER, bottomleft=(said.right + 24, above))
        left, right = map(across, band)
        canvas.surface.fill(theme.AMBER, (left, bar.bottom + 1, max(right - left, 2), 4))


def _expected(band: tuple[float, float]) -> str:
    return "Expected {:g}% to {:g}%".format(*(100 * end for end in band))


def _whisker(canvas: Canvas, start: tuple[int, int], end: tuple[int, int], colour: Colour) -> None:
    pygame.draw.line(canvas.surface, colour, start, end, 2)
    across, down = (0, 5) if start[1] == end[1] else (5, 0)
    for x, y in (start, end):
        pygame.draw.line(canvas.surface, colour, (x - across, y - down), (x + across, y + down), 2)


def _lengths(canvas: Canvas, area: Rect, report: Report) -> None:
    heading = f"Length: {report.mean_rounds:.1f} {report.length_unit} on average"
    canvas.write(heading, _HEADING, theme.TEXT, topleft=area.topleft)
    lengths = range(min(report.lengths), max(report.lengths) + 1)
    floor, step = area.bottom - 18, min(area.width / len(lengths), 56)
    tallest, room = max(report.lengths.values()), floor - area.top - 60
    for index, length in enumerate(lengths):
        count = report.lengths[length]
        height, left = ceil(room * count / tallest), area.left + round(index * step)
        column = Rect(left, floor - height, max(1, int(step) - 2), height)
        canvas.surface.fill(theme.MUTED, column)
        if index % ceil(34 / step) == 0:
            canvas.write(str(length), _BODY, theme.MUTED, midtop=(column.centerx, floor + 3))
        if length == report.lengths.most_common(1)[0][0]:
            share = f"{count / report.matches:.0%}"
            canvas.write(share, _BODY, theme.TEXT, midbottom=column.midtop)
    pygame.draw.line(canvas.surface, theme.EDGE, (area.left, floor), (area.right, floor))


def _bars(
    canvas: Canvas,
    area: Rect,
    heading: str,
    rows: Sequence[tuple[str, float, Colour]],
    full: float,
    form: str,
) -> None:
    if len(rows) > _MOST_ROWS:
        heading += f" ({_MOST_ROWS} of {len(rows)})"
    canvas.write(heading, _HEADING, theme.TEXT, topleft=area.topleft)
    names = area.width // 2
    for index, (name, amount, colour) in enumerate(rows[:_MOST_ROWS]):
        track = Rect(area.left + names, area.top + 36 + index * _ROW, names - 62, 14)
        label = _fitted(name, _BODY, names - 10)
        canvas.write(label, _BODY, theme.MUTED, midleft=(area.left, track.centery))
        canvas.surface.fill(theme.TRACK, track)
        canvas.surface.fill(colour, (*track.topleft, round(track.width * amount / full), track.h))
        canvas.write(form.format(amount), _BODY, theme.TEXT, midright=(area.right, track.centery))


def _sweep(canvas: Canvas, area: Rect, reports: Sequence[Report], band: Band) -> None:
    chart = Rect(area.left + 56, area.top + 96, area.width - 56, area.height - 150)

    def up(rate: float) -> int:
        return chart.bottom - round(rate * chart.height)

    heading = "Win rate, with its 95% interval"
    said = canvas.write(heading, _HEADING, theme.PLAYER, topleft=(area.left, area.top + 42))
    if band:
        canvas.write(_expected(band), _HEADING, theme.AMBER, topleft=(said.right + 24, said.top))
        strip = Rect(chart.left, up(band[1]), chart.width, max(up(band[0]) - up(band[1]), 2))
        canvas.wash(strip, theme.AMBER, 36)
    for quarter in range(5):
        y = up(quarter / 4)
        pygame.draw.line(canvas.surface, theme.EDGE, (chart.left, y), (chart.right, y))
        canvas.write(f"{quarter / 4:.0%}", _BODY, theme.MUTED, midright=(chart.left - 10, y))

    settings = [report.setting for report in reports if report.setting]
    field = _fitted(settings[0].field, _HEADING, chart.width)
    canvas.write(field, _HEADING, theme.TEXT, midtop=(chart.centerx, chart.bottom + 32))
    values = [setting.value for setting in settings]
    numeric = all(type(value) in (int, float) for value in values) and len(set(values)) > 1
    places = values if numeric else range(len(values))
    first, span, inset = min(places), max(places) - min(places), 90
    points = []
    for place, setting, report in sorted(
        zip(places, settings, reports, strict=True), key=lambda each: each[0]
    ):
        share = (place - first) / span if span else 0.5
        points.append((chart.left + inset + round(share * (chart.w - 2 * inset)), setting, report))
    room = 2 * inset if numeric else min(2 * inset, max(60, chart.width // len(points) - 12))
    clear, previous = 0, None
    for x, setting, report in points:
        point, (low, high) = (x, up(report.win_rate)), report.interval
        # Names have no order, so a line between them would claim a trend that is not there.
        if numeric and previous:
            canvas.stroke(previous, point, theme.PLAYER, 1)
        previous = point
        _whisker(canvas, (x, up(low)), (x, up(high)), theme.TEXT)
        pygame.draw.aacircle(canvas.surface, theme.PLAYER, point, 6)
        label = _fitted(setting.written, _BODY, room)
        if x - (half := max(text.width(label, _BODY) // 2, 22)) > clear:
            clear = x + half + 6
            canvas.write(label, _BODY, theme.MUTED, midtop=(x, chart.bottom + 8))
            canvas.tag(f"{report.win_rate:.1%}", 16, theme.TEXT, midbottom=(x, up(high) - 4))
