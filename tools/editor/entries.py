"""Adding, copying, moving and deleting the entries of any list in a level."""

from typing import TYPE_CHECKING, Any

from game.client import theme
from game.client.ui.controls import Button
from game.client.ui.widget import Row, Widget
from game.engine.errors import FieldPath
from game.engine.language import _
from game.engine.schema import Level, Named
from game.rulesets.avandner.level import Doctrine, Loop
from tools.editor.identities import Identities
from tools.editor.names import Taken
from tools.editor.paths import bounds_at, get, leaves, within
from tools.editor.references import references

if TYPE_CHECKING:
    from tools.editor.scene import Editor


def why_full(level: Level, path: FieldPath) -> str | None:
    most = bounds_at(level, path)[1]
    return _("The limit is {most}").format(most=most) if len(get(level, path)) >= most else None


def _taken(level: Level, path: FieldPath, entry: Any) -> Taken:
    others = [each for each in get(level, path) if isinstance(each, Named)]
    if isinstance(entry, Loop | Doctrine):
        # Doctrines share their ids with those of every loop, and with the triggers.
        named = leaves(get(level, ("enemy",)), ("enemy",))
        others = [get(level, at[:-1]) for at, _value in named if at[-1] == "id"]
    # A reference may still hold the id of something that was deleted.
    return Taken(
        {get(level, each.path) for each in references(level) if each.among == path}, others
    )


def add(editor: "Editor", path: FieldPath, entry: Any, copy_of: int | None = None) -> None:
    """Adds it to the list at `path`, last or after the entry that it is a copy of, and shows it."""
    level = editor.draft.level
    if full := why_full(level, path):
        editor.app.refuse(full)
        return
    siblings, taken = get(level, path), _taken(level, path, entry)
    index = len(siblings) if copy_of is None else copy_of + 1

    def track(before: Identities) -> Identities:
        after = before.rearranged(path, [*range(index), None, *range(index, len(siblings))])
        for at, _among, _blank in references(level):
            copied = copy_of is not None and within(at, (*path, copy_of))
            if copied and (target := after.targets.get(before.trail(at))):
                trail = after.trail((*path, index, *at[len(path) + 1 :]))
                after = after._replace(targets={**after.targets, trail: target})
        return after

    editor.put(path, (*siblings[:index], taken.distinct(entry), *siblings[index:]), track)
    editor.renamer.made |= taken.made
    editor.show((*path, index))


def rearrange(editor: "Editor", path: FieldPath, order: list[int]) -> None:
    """Keeps the entries with those indexes in the list at `path`, in that order."""
    siblings = get(editor.draft.level, path)
    editor.put(path, tuple(siblings[n] for n in order), lambda each: each.rearranged(path, order))


def buttons(editor: "Editor", section: FieldPath) -> list[Widget]:
    """For a section that is an entry of a list."""
    if not section or not isinstance(index := section[-1], int):
        return []
    path, level = section[:-1], editor.draft.level
    siblings = get(level, path)
    others = [n for n in range(len(siblings)) if n != index]

    def move(to: int) -> None:
        rearrange(editor, path, [*others[:to], index, *others[to:]])
        editor.show((*path, to))

    def delete() -> None:
        rearrange(editor, path, others)
        editor.show(path)

    def mover(title: str, key: str, to: int) -> Widget:
        why_not = None if 0 <= to < len(siblings) else _("It is at that end already")
        about = _("Moves it in the order")
        return Button(title, lambda: move(to), why_not=why_not, key=key, tooltip=about, width=36)

    copy = Button(
        _("Duplicate"),
        lambda: add(editor, path, siblings[index], index),
        hotkey=editor.hotkey("duplicate"),
        why_not=why_full(level, path),
        size=13,
        key="duplicate",
        grow=1.1,
    )
    hotkey = editor.hotkey("delete")
    remove = Button(
        _("Delete"), delete, hotkey=hotkey, accent=theme.ENEMY, size=13, key="delete", grow=1
    )
    return [
        Row([mover("↑", "earlier", index - 1), mover("↓", "later", index + 1), copy, remove], gap=4)
    ]
