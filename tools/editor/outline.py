"""The outline on the left of the editor, whose lines turn to pages or add entries."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.client import theme
from game.client.ui.controls import Button
from game.client.ui.label import Label
from game.client.ui.widget import Row, Widget
from game.engine.errors import FieldPath
from tools.editor.context import Context
from tools.editor.entries import why_full
from tools.editor.paths import key_of, within


class OutlineLine(NamedTuple):
    path: FieldPath
    title: str
    depth: int = 0
    colour: theme.Colour = theme.PLAYER
    adds: Callable[[], object] | None = None
    """Given for a line that adds to the list at `path` instead of showing it."""


def outline_row(context: Context, line: OutlineLine, faulty_pages: Sequence[FieldPath]) -> Widget:
    key, page = key_of(line.path), context.draft.page
    if line.adds:
        why_not = why_full(context.draft.level, line.path)
        button = Button(f"+ {line.title}", line.adds, why_not=why_not, size=12.5, key=f"add-{key}")
    else:
        faulty = any(within(each, line.path) if line.path else not each for each in faulty_pages)
        button = Button(
            f"! {line.title}" if faulty else line.title,
            partial(context.show, line.path),
            selected=page == line.path or (len(line.path) > 1 and within(page, line.path)),
            accent=line.colour,
            size=13,
            key=f"outline-{key}",
        )
    button.grow = 1
    sign = "●" if line.colour == theme.PLAYER else "◆"
    mark = Label(sign * (not line.adds), 10, line.colour, align="right", width=12 * line.depth)
    return Row([mark, button] if line.depth else [button], gap=3, height=28)
