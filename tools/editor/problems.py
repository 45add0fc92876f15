"""A draft's problems and warnings, and the list that leads to them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.client import theme
from game.client.ui.controls import Button
from game.client.ui.label import Label, note
from game.client.ui.scroll import Position, Scroll
from game.client.ui.widget import Column, Panel, Widget
from game.engine.errors import FieldPath, Problem
from game.engine.language import _
from tools.editor.paths import within

_MOST_LISTED = 20


class Problems(NamedTuple):
    problems: Sequence[Problem]
    warnings: Sequence[Problem]

    def at(self, path: FieldPath) -> list[Problem]:
        return [each for each in (*self.problems, *self.warnings) if each.path == path]

    def has_problem_in(self, path: FieldPath) -> bool:
        return any(within(each.path, path) for each in self.problems)


def problems_panel(
    found: Problems,
    page_title: Callable[[FieldPath], str],
    go_to: Callable[[FieldPath], None],
    position: Position,
) -> Widget:
    problems, warnings = found
    if problems:
        title, colour = _("Problems: {count}. It can be saved, but not played."), theme.ENEMY
    elif warnings:
        title, colour = _("Warnings: {count}"), theme.AMBER
    else:
        fine = [Label(_("No problems"), 14, theme.GOOD, True), note(_("It is ready to play."))]
        return Panel(fine, grow=1)
    lines = [
        Button(
            page_title(each.path),
            partial(go_to, each.path),
            each.message,
            accent=colour,
            size=12.5,
            key=f"finding-{n}",
            tooltip=str(each),
        )
        for n, each in enumerate((problems or warnings)[:_MOST_LISTED])
    ]
    heading = Label(title.format(count=len(problems or warnings)), 14, colour, True)
    return Panel([heading, Scroll(Column(lines, gap=3), position, grow=1)], edge=colour, grow=1)
