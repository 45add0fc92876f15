"""Adding, copying, moving and deleting the entries of any list in a level."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.client import theme
from game.client.ui.controls import Button
from game.client.ui.widget import Row, Widget
from game.engine.errors import FieldPath
from game.engine.language import _
from game.engine.schema import Level
from tools.editor.context import Context
from tools.editor.identities import Identities
from tools.editor.paths import bounds_at, get, within


def why_full(level: Level, path: FieldPath) -> str | None:
    most = bounds_at(level, path)[1]
    return _("The limit is {most}").format(most=most) if len(get(level, path)) >= most else None


def add(context: Context, path: FieldPath, entry: Any, copy_of: int | None = None) -> None:
    """Adds an entry to the list at `path`, last or after its original, and shows it."""
    level = context.draft.level
    if full := why_full(level, path):
        context.app.refuse(full)
        return
    siblings, references = get(level, path), list(context.draft.references(level))
    index = len(siblings) if copy_of is None else copy_of + 1

    def track(before: Identities) -> Identities:
        """Makes room for the entry. References in a copy get the targets of the original's."""
        after = before.rearranged(path, [*range(index), None, *range(index, len(siblings))])
        for at, _among, *_rest in references:
            copied = copy_of is not None and within(at, (*path, copy_of))
            if copied and (target := after.targets.get(before.stable(at))):
                stable = after.stable((*path, index, *at[len(path) + 1 :]))
                after = after._replace(targets={**after.targets, stable: target})
        return after

    # A reference may still hold the id of something that was deleted.
    reserved = {get(level, each.path) for each in references if path in each.among}
    entry = context.namer.made_unique(entry, level, path, reserved)
    context.put(path, (*siblings[:index], entry, *siblings[index:]), track)
    context.show((*path, index))


def buttons(context: Context, page: FieldPath) -> list[Widget]:
    """Returns the row that moves, copies and deletes a page's subject, if that is in a list."""
    if not page or not isinstance(index := page[-1], int):
        return []
    path, level, hotkey = page[:-1], context.draft.level, context.app.keymap.hotkey
    siblings = get(level, path)
    others = [n for n in range(len(siblings)) if n != index]

    def keep(order: list[int], then_show: FieldPath) -> None:
        if index not in order:
            context.supply.note_taken_off(siblings[index])
        kept = tuple(siblings[n] for n in order)
        context.put(path, kept, lambda identities: identities.rearranged(path, order))
        context.show(then_show)

    def mover(title: str, key: str, to: int) -> Widget:
        why_not = None if 0 <= to < len(siblings) else _("It is at that end already")
        move = partial(keep, [*others[:to], index, *others[to:]], (*path, to))
        about = _("Moves it in the order")
        return Button(title, move, why_not=why_not, key=key, tooltip=about, width=36)

    def command(title: str, key: str, press: Callable[[], None], **look: Any) -> Widget:
        return Button(title, press, hotkey=hotkey(key), size=13, key=key, **look)

    copy = partial(add, context, path, siblings[index], index)
    row = [
        mover("↑", "earlier", index - 1),
        mover("↓", "later", index + 1),
        command(_("Duplicate"), "duplicate", copy, why_not=why_full(level, path), grow=1.1),
        command(_("Delete"), "delete", partial(keep, others, path), accent=theme.ENEMY, grow=1),
    ]
    return [Row(row, gap=4)]
