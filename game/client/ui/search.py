"""A search field and pages for a list that may have thousands of entries."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from game.client.ui.controls import pager
from game.client.ui.fields import TextField
from game.client.ui.label import note
from game.client.ui.scene import Scene
from game.client.ui.widget import Row, Widget
from game.engine.language import _
from game.engine.notation import fold

T = TypeVar("T")

_MOST_UNSEARCHED = 16


class Search(Generic[T]):
    """Which entries are in view. A scene builds widgets only for those, so any list is quick."""

    def __init__(
        self,
        scene: Scene,
        entries: Sequence[T],
        words_of: Callable[[T], str],
        size: int = 48,
        pane: str = "list",
    ) -> None:
        """`size` is that of a page, and `pane` names the scene's pane in which it scrolls."""
        self._scene, self._words_of, self._size, self._pane = scene, words_of, size, pane
        self.entries, self._found = entries, entries
        self.words, self._page = "", 0

    @cached_property
    def _texts(self) -> list[str]:
        return [fold(self._words_of(each)) for each in self.entries]

    @property
    def needed(self) -> bool:
        return len(self.entries) > _MOST_UNSEARCHED

    @property
    def shown(self) -> Sequence[T]:
        return self._found[self._page * self._size :][: self._size]

    def turn_to(self, entry: T | None) -> None:
        """Turns to the page that has this entry, if the search has found it."""
        self._page = next((n for n, e in enumerate(self._found) if e == entry), 0) // self._size

    def find(self, words: str) -> None:
        """Keeps the entries that have every word, in any case or width."""
        self.words, wanted = words, fold(words).split()
        pairs = zip(self.entries, self._texts, strict=True)
        self._found = [each for each, text in pairs if all(word in text for word in wanted)]
        self._turn(0)

    def _turn(self, page: int) -> None:
        self._page = page
        self._scene.scroll_to_top(self._pane)
        self._scene.refresh()

    def controls(self, narrow: bool = False) -> list[Widget]:
        """The rows that go above the list. A short list has none."""
        if not self.needed:
            return []
        field = TextField(self.words, self.find, 80, placeholder=_("Search"), key="search")
        title = "" if narrow else _("{count} in all").format(count=len(self._found))
        row = [field, *pager(title, len(self._found), self._size, self._page, self._turn)]
        for each in row:
            each.grow = 1
        rows = [Row([each], height=32) for each in row] if narrow else [Row(row, height=32)]
        return [*rows] if self._found else [*rows, note(_("Nothing has those words"))]
