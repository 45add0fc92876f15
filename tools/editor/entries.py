"""Adding, copying, moving and deleting the entries of any list in a level."""

import re
from itertools import count
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from game.avandner.level import Doctrine, Loop
from game.client import theme
from game.client.ui.controls import Button
from game.client.ui.widget import Row, Widget
from game.engine.errors import FieldPath
from game.engine.language import _
from game.engine.schema import Level, Named, Text, Translations
from tools.editor.paths import bounds_at, get, leaves

if TYPE_CHECKING:
    from tools.editor.scene import Editor


def why_full(level: Level, path: FieldPath) -> str | None:
    most = bounds_at(level, path)[1]
    return _("The limit is {most}").format(most=most) if len(get(level, path)) >= most else None


def _numbered(name: Text, number: int) -> Text:
    if isinstance(name, Translations):
        return Translations(en=str(_numbered(name.en, number)), ja=str(_numbered(name.ja, number)))
    stem = re.sub(r"[0-9]+$", "", name)
    return name and (
        f"{stem}{number}" if stem != name or not name.isascii() else f"{stem} {number}"
    )


def _distinct(entry: Any, taken: set[str]) -> Any:
    """With an id that is not taken, which it then takes, and its name numbered to match."""
    if isinstance(entry, Named):
        if entry.id in taken:
            stem = re.sub(r"-[0-9]+$", "", entry.id)[:34]
            number = next(n for n in count(2) if f"{stem}-{n}" not in taken)
            entry = replace(entry, id=f"{stem}-{number}", name=_numbered(entry.name, number))
        taken.add(entry.id)
    if isinstance(entry, Loop):
        entry = replace(entry, doctrines=tuple(_distinct(each, taken) for each in entry.doctrines))
    return entry


def add(editor: "Editor", path: FieldPath, entry: Any, index: int | None = None) -> None:
    """Adds it to the list at `path`, and shows it."""
    level = editor.draft.level
    if full := why_full(level, path):
        editor.app.refuse(full)
        return
    siblings = get(level, path)
    taken = {each.id for each in siblings if isinstance(each, Named)}
    if isinstance(entry, Loop | Doctrine):
        # Doctrines share their ids with those of every loop, and with the triggers.
        taken = {value for at, value in leaves(get(level, ("enemy",))) if at[-1] == "id"}
    index = len(siblings) if index is None else index
    editor.put(path, (*siblings[:index], _distinct(entry, taken), *siblings[index:]))
    editor.show((*path, index))


def buttons(editor: "Editor", section: FieldPath) -> list[Widget]:
    """For a section that is an entry of a list."""
    if not section or not isinstance(index := section[-1], int):
        return []
    path, level = section[:-1], editor.draft.level
    siblings = get(level, path)
    others = (*siblings[:index], *siblings[index + 1 :])

    def move(to: int) -> None:
        editor.put(path, (*others[:to], siblings[index], *others[to:]))
        editor.show((*path, to))

    def delete() -> None:
        editor.put(path, others)
        editor.show(path)

    def mover(title: str, key: str, to: int) -> Widget:
        why_not = None if 0 <= to < len(siblings) else _("It is at that end already")
        about = _("Moves it in the order")
        return Button(title, lambda: move(to), why_not=why_not, key=key, tooltip=about, width=36)

    copy = Button(
        _("Duplicate"),
        lambda: add(editor, path, siblings[index], index + 1),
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
