"""Draws reports as a PNG. Only this and `plot_map.py` import matplotlib."""

import io
import re
import unicodedata
import warnings
from collections.abc import Sequence
from typing import Any

from matplotlib import font_manager, style, ticker
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure, SubFigure
from matplotlib.patches import Patch, Rectangle
from matplotlib.textpath import text_to_path

from game.client import theme
from game.engine.data import ASSETS
from game.engine.language import _
from tools.matches import wording
from tools.matches.figures import SIDES
from tools.matches.findings import summary_of
from tools.matches.plot_map import draw_map
from tools.matches.report import Report
from tools.matches.sweep import laid_out

Band = tuple[float, float] | None
_Bar = tuple[str, float, str]


def _hex(colour: theme.Colour) -> str:
    return f"#{bytes(colour).hex()}"


WIDTH = 1400
_LEVEL_HEIGHT, _SWEEP_HEIGHT = 900, 664
_DPI = 72
"""With this, a point is a pixel."""
_MOST_BARS = 9
_PANEL, _TRACK, _EDGE, _MUTED, _TEXT = map(
    _hex, (theme.PANEL, theme.TRACK, theme.EDGE, theme.MUTED, theme.TEXT)
)
_PLAYER, _ENEMY, _AMBER = map(_hex, (theme.PLAYER, theme.ENEMY, theme.AMBER))
_FONTS = ("ChakraPetch-Medium.ttf", "BoostlineAlphabets-Regular.ttf", "BoostlineCJK-Regular.otf")
"""Each draws the letters that the earlier ones lack."""
font_manager.fontManager.ttflist += [
    font_manager.FontEntry(str(ASSETS / "fonts" / name), name=name, size="scalable")
    for name in _FONTS
]
_STYLE: dict[Any, Any] = {
    "font.family": _FONTS,
    "font.size": 16,
    "text.parse_math": False,
    **dict.fromkeys(("text.color", "axes.labelcolor"), _TEXT),
    **dict.fromkeys(("xtick.color", "ytick.color"), _MUTED),
    **dict.fromkeys(("axes.edgecolor", "grid.color"), _EDGE),
    **dict.fromkeys(("axes.spines.top", "axes.spines.right", "axes.spines.left"), False),
    "axes.facecolor": _PANEL,
    "axes.titlelocation": "left",
    "axes.titlesize": 18,
    "axes.titlepad": 12,
    "ytick.left": False,
    "legend.frameon": False,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0,
}


def plot(groups: Sequence[Sequence[Report]], band: Band = None) -> bytes:
    """Returns a PNG with a panel for each group: a level's one report, or its sweep."""
    height = len(groups) * (_SWEEP_HEIGHT if groups[0][0].setting else _LEVEL_HEIGHT)
    # "default" sets the user's own matplotlibrc aside.
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(WIDTH / _DPI, height / _DPI), dpi=_DPI)
        panels = figure.subfigures(len(groups), squeeze=False, hspace=0, facecolor=_PANEL)
        for panel, reports in zip(panels.flat, groups, strict=True):
            panel.patch.set(edgecolor=_EDGE, linewidth=2)
            _heading(panel, reports)
            if reports[0].second:
                _two_sweeps(panel.add_axes((0.16, 0.12, 0.82, 0.68)), reports, band)
            elif reports[0].setting:
                _sweep(panel.add_axes((0.06, 0.12, 0.92, 0.68)), reports, band)
            else:
                _level(panel, reports[0], band)
        figure.savefig(png := io.BytesIO(), format="png")
    return png.getvalue()


def _width(words: str, size: int = 16) -> float:
    font = font_manager.FontProperties(size=size)
    return text_to_path.get_text_width_height_descent(words, font, ismath=False)[0]


def _fitted(words: str, room: float, size: int = 16) -> str:
    """Makes a user's text one line, cut short with an ellipsis if it is wider than `room`."""
    words = re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", words[:300])
    words = unicodedata.normalize("NFC", words)
    while (width := _width(words, size)) > room:
        words = f"{words[: int(len(words) * room / width) - 1]}…"
    return words


def _heading(panel: SubFigure, reports: Sequence[Report]) -> None:
    first, top = reports[0], 1 - 50 / panel.bbox.height
    fewest, most = min(r.matches for r in reports), max(r.matches for r in reports)
    count = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
    each = " at each pair" if first.second else " at each value" if first.setting else ""
    notes = [f"{count} matches{each}"]
    if failed := sum(report.failed for report in reports):
        notes.append(f"{failed:,} more failed")
    notes += [f"seed {first.batch.seed}", " v ".join(first.bots.values())]
    panel.text(0.02, top, _fitted(first.title or first.name, 640, 28), size=28)
    panel.text(0.98, top, _fitted(", ".join(notes), 640), color=_MUTED, ha="right")


def _level(panel: SubFigure, report: Report, band: Band) -> None:
    def box(left: float, top: int, width: float, height: int) -> tuple[float, float, float, float]:
        """Across, it is in shares of the panel; down, in pixels."""
        return left, 1 - (top + height) / _LEVEL_HEIGHT, width, height / _LEVEL_HEIGHT

    for index, line in enumerate(summary_of(report)):
        top = 1 - (92 + 28 * index) / _LEVEL_HEIGHT
        panel.text(0.02, top, _fitted(line, WIDTH - 60, 19), size=19, color=_AMBER)
    _outcomes(panel.add_axes(box(0.02, 198, 0.96, 46)), report, band)
    _lengths(panel.add_axes(box(0.055, 296, 0.22, 222)), report)
    units = report.units()
    rates = [(unit.name, unit.survival_rate, unit.side) for unit in units]
    _bars(panel.add_axes(box(0.31, 296, 0.26, 240)), _("Survived"), rates, 1, "{:.0%}")
    dealt = [
        (report.source_name(unit.id, source.id), source.mean_damage, unit.side)
        for unit in units
        for source in unit.sources
    ]
    dealt.sort(key=lambda row: -row[1])
    most = max((row[1] for row in dealt), default=0)
    # In this font a point all but vanishes before a 1, so large amounts go without.
    form = "{:,.0f}" if most > 20 else "{:.1f}"
    _bars(panel.add_axes(box(0.6, 296, 0.38, 240)), _("Damage a match"), dealt, most or 1, form)

    _firsts(panel.add_axes(box(0.02, 596, 0.24, 240)), report)
    fired = [(source, unit) for unit in units for source in unit.sources if source.attacks]
    fired.sort(key=lambda each: -each[0].attacks)
    hits = [(report.source_name(u.id, s.id), s.hits / s.attacks, u.side) for s, u in fired]
    _bars(panel.add_axes(box(0.6, 596, 0.38, 240)), _("Hit rate"), hits, 1, "{:.0%}")
    if report.grid and any(map(report.fall_map, SIDES)):
        panel.text(*box(0.31, 584, 0, 0)[:2], _("Where units fall"), size=18)
        place = box(0.33, 604, 0.24, 210)
        axes = panel.add_axes(place, polar=report.grid.circular)
        falls = {_hex(theme.side_colour(side)): report.fall_map(side) for side in SIDES[::-1]}
        draw_map(axes, report.grid, falls, _TRACK)
    pace = " ".join(wording.pace_lines(report) + wording.never_fired_lines(report))
    panel.text(0.02, 22 / _LEVEL_HEIGHT, _fitted(pace, WIDTH - 60), color=_MUTED)


def _firsts(axes: Axes, report: Report) -> None:
    axes.set_title(_("Players' wins, by who went first"))
    for index, each in enumerate(report.by_first()[:5]):
        axes.text(0, index - 0.3, _fitted(each.name, 200), color=_MUTED)
        words = "{:.0%} ({:.0%}-{:.0%})".format(each.win_rate, *each.win_rate_ci95)
        axes.text(1, index - 0.3, words, ha="right")
        axes.barh(index, (1, each.win_rate), 0.3, color=(_TRACK, _PLAYER))
        axes.plot(each.win_rate_ci95, (index, index), "|-", c=_TEXT, ms=10, mew=2, clip_on=False)
    axes.set(xlim=(0, 1), ylim=(4.3, -0.7))
    axes.set_axis_off()


def _outcomes(axes: Axes, report: Report, band: Band) -> None:
    won, (low, high) = report.win_rate, report.interval
    drawn, lost = (report.outcomes[each] / report.matches for each in ("draw", "enemy"))
    interval = f"{_('95% interval')} {low:.1%}-{high:.1%}"
    wins, losses, draws = wording.outcome_names()
    axes.barh(0, won, color=_PLAYER, label=f"{wins} {won:.1%} ({interval})")
    axes.barh(0, drawn, left=won, color=_MUTED, label=f"{draws} {drawn:.1%}")
    axes.barh(0, lost, left=won + drawn, color=_ENEMY, label=f"{losses} {lost:.1%}")
    if band:
        axes.barh(-0.52, band[1] - band[0], 0.12, band[0], color=_AMBER, label=_expected(band))
    axes.plot((low, high), (-0.82, -0.82), "|-", color=_TEXT, ms=10, mew=2, lw=2, clip_on=False)
    axes.set(xlim=(0, 1), ylim=(-1, 0.4))
    axes.set_axis_off()
    axes.legend(loc=(0, 1.15), ncols=4, fontsize=18, handlelength=0.8)


def _expected(band: tuple[float, float]) -> str:
    return "Expected {:g}% to {:g}%".format(*(100 * end for end in band))


def _lengths(axes: Axes, report: Report) -> None:
    heading = _("Length: {mean:.1f} {rounds} on average").format(
        mean=report.mean_rounds, rounds=_(report.ruleset.report.rounds)
    )
    axes.set_title(heading, x=-0.16)
    shares = [count / report.matches for count in report.lengths.values()]
    axes.bar(list(report.lengths), shares, 0.9, color=_MUTED)
    axes.xaxis.set_major_locator(ticker.MaxNLocator(7, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(ticker.MaxNLocator(5, steps=[1, 2, 5]))
    axes.yaxis.set_major_formatter(ticker.PercentFormatter(1, 0))


def _bars(axes: Axes, heading: str, rows: Sequence[_Bar], full: float, form: str) -> None:
    """Draws a bar for each name, amount and side. The names take the left half of `axes`."""
    if len(rows) > _MOST_BARS:
        heading += f" ({_MOST_BARS}/{len(rows)})"
    axes.set_title(heading)
    for index, (name, amount, side) in enumerate(rows[:_MOST_BARS]):
        colour = _PLAYER if side == "player" else _ENEMY
        track = axes.barh(index, (full, amount), 0.55, color=(_TRACK, colour))
        axes.bar_label(track, [form.format(amount), ""], padding=10)
        axes.text(-1.6 * full, index, _fitted(name, axes.bbox.width / 2), color=_MUTED, va="center")
    axes.set(xlim=(-1.6 * full, 1.4 * full), ylim=(_MOST_BARS - 0.5, -0.5))
    axes.set_axis_off()


def _sweep(axes: Axes, reports: Sequence[Report], band: Band) -> None:
    settings = [report.setting for report in reports if report.setting]
    values = [setting.value for setting in settings]
    numeric = all(type(value) in (int, float) for value in values) and len(set(values)) > 1
    places = values if numeric else range(len(values))
    points = sorted(zip(places, settings, reports, strict=True), key=lambda each: each[0])
    for place, _setting, report in points:
        axes.plot((place, place), report.interval, "_-", c=_TEXT, ms=10, mew=2, clip_on=False)
    # Names have no order, so a line between them would claim a trend that is not there.
    line, rates = "o-" if numeric else "o", [report.win_rate for *_rest, report in points]
    label = "Win rate, with its 95% interval"
    axes.plot(sorted(places), rates, line, c=_PLAYER, ms=11, label=label, clip_on=False, zorder=3)
    if band:
        axes.axhspan(*band, color=_AMBER, alpha=0.15, label=_expected(band))
    axes.margins(x=0.08)
    axes.set(ylim=(0, 1), xlabel=_fitted(settings[0].field, WIDTH - 200), axisbelow=True)
    axes.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    axes.grid(axis="y")
    axes.legend(loc=(0, 1.07), ncols=2, fontsize=18)

    # Only the points that have room are labelled.
    backing = {"facecolor": _PANEL, "linewidth": 0, "pad": 1}
    (left, right), labels, taken = axes.get_xlim(), {}, 0.0
    room = 180 if numeric else min(180, max(60, axes.bbox.width / len(points) - 12))
    for place, setting, report in points:
        x, words = axes.bbox.width * (place - left) / (right - left), _fitted(setting.written, room)
        if x - (half := max(_width(words) / 2, 26)) > taken:
            labels[place], taken = words, x + half + 6
            rate, top = f"{report.win_rate:.1%}", (place, report.interval[1])
            axes.annotate(rate, top, (0, 13), textcoords="offset points", ha="center", bbox=backing)
    axes.set_xticks(list(labels), list(labels.values()))


def _two_sweeps(axes: Axes, reports: Sequence[Report], band: Band) -> None:
    """Draws a cell for each pair of values, coloured by its win rate."""
    down, across, cells = laid_out([each.settings for each in reports])
    wide, high = float(axes.bbox.width) / len(across), float(axes.bbox.height) / len(down)
    shade = LinearSegmentedColormap.from_list("", [_ENEMY, _TRACK, _PLAYER])
    for (row, column), report in zip(cells, reports, strict=True):
        rate, corner = report.win_rate, (column - 0.5, row - 0.5)
        axes.add_patch(Rectangle(corner, 1, 1, facecolor=shade(rate), edgecolor=_PANEL, lw=2))
        if band and band[0] <= rate <= band[1]:
            x, y = min(4 / wide, 0.2), min(4 / high, 0.2)
            inner = (corner[0] + x, corner[1] + y), 1 - 2 * x, 1 - 2 * y
            axes.add_patch(Rectangle(*inner, fill=False, edgecolor=_AMBER, lw=3))
        words = [f"{rate:.0%}"] * (wide >= 50 and high >= 20)
        words += ["{:.0%} to {:.0%}".format(*report.interval)] * (wide >= 115 and high >= 56)
        ink = _PANEL if abs(rate - 0.5) > 0.3 else _TEXT
        for line, rise, size in zip(words, (8, -14), (22, 14), strict=False):
            place, size = ((0, rise), size) if len(words) == 2 else ((0, 0), 16)
            look: dict[str, Any] = {"ha": "center", "va": "center", "size": size, "color": ink}
            axes.annotate(line, (column, row), place, textcoords="offset points", **look)
    # Only the values that have room are labelled.
    rows, columns = (
        range(0, len(down), int(20 / high) + 1),
        range(0, len(across), int(50 / wide) + 1),
    )
    axes.set_yticks(rows, [_fitted(down[n], 160) for n in rows])
    axes.set_xticks(columns, [_fitted(across[n], wide * columns.step - 6) for n in columns])
    first, second = reports[0].settings
    axes.set(xlim=(-0.5, len(across) - 0.5), ylim=(len(down) - 0.5, -0.5))
    axes.set(xlabel=_fitted(second.field, 1100), ylabel=_fitted(first.field, axes.bbox.height))
    axes.yaxis.labelpad = 14
    keys = [Patch(color=shade(n / 2), label=f"{n / 2:.0%}") for n in range(3)]
    keys[0].set_label("Win rate 0%")
    if band:
        keys.append(Patch(fill=False, edgecolor=_AMBER, lw=3, label=_expected(band)))
    axes.legend(handles=keys, loc=(0, 1.04), ncols=4, fontsize=18)
