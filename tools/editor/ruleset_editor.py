"""What the editor needs from each ruleset."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from game.client import theme
from game.client.ui.canvas import Canvas
from game.client.ui.widget import Widget
from game.engine.errors import FieldPath
from game.engine.language import _
from tools.editor.form import Form
from tools.editor.paths import get, put

if TYPE_CHECKING:
    from tools.editor.scene import Editor

Page = Callable[[Form], list[Widget]]


class Heading(NamedTuple):
    """A line of the outline."""

    path: FieldPath
    title: str
    depth: int = 0
    colour: theme.Colour = theme.PLAYER
    adds: Callable[[], object] | None = None
    """Given for a line that adds to the list at `path` instead of showing it."""


def story(form: Form) -> list[Widget]:
    return [form.words("name", _("Name")), form.words("briefing", _("Briefing"), 7)]


class RulesetEditor(ABC):
    pages: ClassVar[Mapping[type, Page]]
    """By the type of what they show."""
    lodgers: ClassVar[Mapping[str, str]]
    """Top-level fields that are on another's page."""
    length_form: ClassVar[str]

    def __init__(self, editor: "Editor") -> None:
        self.editor = editor

    def section_of(self, path: FieldPath) -> FieldPath:
        """The page that shows a field, or the nearest that still exists."""
        if path and path[0] in self.lodgers:
            return (self.lodgers[str(path[0])],)
        while path and type(get(self.editor.draft.level, path)) not in self.pages:
            path = path[:-1]
        return path

    def page(self, section: FieldPath) -> list[Widget]:
        form = Form(self.editor, section)
        return self.pages[type(form.value)](form)

    @abstractmethod
    def outline(self) -> list[Heading]: ...

    @abstractmethod
    def stage(self) -> list[Widget]:
        """The board, and what goes above it."""

    def draw_behind(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.GROUND)

    def shows(self) -> None:  # noqa: B027
        """Another section has been selected."""

    def advance(self, seconds: float) -> bool:
        """Whether the board is still moving."""
        return False

    def changed(self, level: Any, path: FieldPath, value: object) -> Any:
        """Returns the level with a new value at `path`, and whatever must follow from that."""
        return put(level, path, value)

    @abstractmethod
    def tunable(self) -> dict[FieldPath, str]:
        """The numbers that are most worth tuning, in words."""

    @abstractmethod
    def close(self) -> None:
        """Frees its pictures."""
