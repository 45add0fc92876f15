"""What the editor needs for each kind of document, and for each ruleset's levels."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from game.client import theme
from game.client.ui.canvas import Canvas
from game.client.ui.widget import Widget
from game.engine.errors import FieldPath
from game.engine.schema import Named, Text
from tools.editor.context import Context
from tools.editor.fall_map import FallMap
from tools.editor.form import Form, Pages
from tools.editor.outline import OutlineLine
from tools.editor.paths import get, put
from tools.editor.references import Reference
from tools.editor.side_tuning import SideSetting


class DocumentEditor(ABC):
    """The outline, the board and the pages of a level or a campaign."""

    pages: ClassVar[Pages]
    shown_on: ClassVar[Mapping[str, str]]
    """For a top-level field, the top-level field whose page has its control."""
    shared_ids: ClassVar[tuple[type[Named], ...]] = ()
    """The kinds of entry whose ids must differ across the level, not just in their list."""
    stock_names: ClassVar[tuple[Text, ...]] = ()
    """The names that it gives to new entries."""

    def __init__(self, context: Context) -> None:
        self.context, self.draft = context, context.draft

    @staticmethod
    @abstractmethod
    def references(level: Any) -> Iterator[Reference]:
        """Yields each field that names an entry by its id."""

    @staticmethod
    def with_value(level: Any, path: FieldPath, value: object) -> Any:
        """Returns the level with a new value at `path`, and whatever must follow from that."""
        return put(level, path, value)

    @staticmethod
    def normalised(level: Any) -> Any:
        """Returns the level with one form for each value that can be written in several."""
        return level

    def page_of(self, path: FieldPath) -> FieldPath:
        """Returns the page that shows a field, or the nearest one that still exists."""
        if path and path[0] in self.shown_on:
            return (self.shown_on[str(path[0])],)
        while path and self.pages.keys().isdisjoint((path, type(get(self.draft.level, path)))):
            path = path[:-1]
        return path

    def page_above(self, page: FieldPath) -> FieldPath | None:
        """Returns where Up leads, or None for a page that the outline lists."""
        return page[:-1] if len(page) > 2 else None

    def page_rows(self, page: FieldPath) -> list[Widget]:
        form = Form(self.context, page)
        return (self.pages.get(page) or self.pages[type(form.value)])(form)

    def page_title(self, path: FieldPath) -> str:
        """Returns the titles of the pages that lead to a field, outermost first."""
        page, titles = self.page_of(path), []
        outline = {each.path: each.title for each in self.outline() if not each.adds}
        for outer in (page[:n] for n in range(bool(page), len(page) + 1)):
            value = get(self.draft.level, outer)
            titles.append(outline.get(outer) or (value.label if isinstance(value, Named) else ""))
        return " › ".join(filter(None, titles))

    @abstractmethod
    def outline(self) -> list[OutlineLine]: ...

    @abstractmethod
    def board(self) -> list[Widget]:
        """Returns the board, after the tools and the hint that go above it."""

    def board_state(self) -> object:
        """Returns a value that changes whenever the board must be built again without an edit."""
        return None

    def pointed_at(self) -> FieldPath:
        """Returns the path of the unit or boss under the board's cursor, or else of the level."""
        return ()

    def draw_behind(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.GROUND)

    def page_turned(self) -> None:  # noqa: B027
        """Called when another page is shown, so that the board can scroll to its subject."""

    def animate(self, seconds: float) -> bool:
        """Advances the board's animation, and returns whether it is still moving."""
        return False


class RulesetEditor(DocumentEditor):
    template: ClassVar[tuple[str, str]]
    """The untranslated title and detail of the button that starts a new level."""
    length_text: ClassVar[str]
    """The meter's untranslated words for `{length}` and `{draws}`."""
    cosmetic_fields: ClassVar[tuple[str, ...]]
    """The fields, besides ids and words, that make no difference to a battle."""
    fall_map: FallMap | None = None
    """What the board shows of the report, for as long as that is open."""

    @abstractmethod
    def tunable(self) -> dict[FieldPath, str]:
        """Returns the numbers that are most worth tuning, with their labels."""

    @abstractmethod
    def side_settings(self) -> Mapping[str, SideSetting | None]:
        """Returns the ways to tune the enemy as a whole, by key. None if the level has no use."""
