"""What pages, panels, boards and dialogs are given in place of the editor's scene."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from game.client.app import App
from game.client.ui.chooser import Chooser, Option
from game.engine.errors import FieldPath
from game.engine.schema import Level
from tools.editor.draft import Change, Draft, Track
from tools.editor.identities import StablePath
from tools.editor.names import Namer
from tools.editor.problems import Problems
from tools.editor.sharing import Shared
from tools.editor.supply import Supply


@dataclass
class Context:
    app: App
    draft: Draft
    namer: Namer
    with_value: Callable[[Any, FieldPath, object], Level]
    gesture: Callable[[], int]
    """Returns a number that stays the same through one drag or one spell of typing."""
    on_edit: Callable[[], None]
    refresh: Callable[[], None]
    show: Callable[[FieldPath], None]
    """Turns to the page that has this field."""
    focus_board: Callable[[], None]
    open_level: Callable[[FieldPath], None]
    """Opens the level of a campaign's mission, at a field inside it."""
    problems: Problems
    last_number: tuple[StablePath, str] | None = None
    """The number that was last changed, and its label. The tuner offers it."""
    shared: Shared | None = None
    """The part whose changes go to all its users, for as long as its page is open."""
    supply: Supply = field(init=False)

    def __post_init__(self) -> None:
        self.supply = Supply(self.draft)

    def edit(self, change: Change, replaces: bool = False, track: Track | None = None) -> None:
        before = self.draft.state

        def whole_change(level: Level) -> Level:
            after, old = change(level), before.identities
            if self.shared:
                after = self.shared.spread(level, after, old, track(old) if track else old)
            return self.supply.with_pictures(level, after)

        self.draft.edit(whole_change, self.gesture(), replaces, track)
        if self.draft.state is not before:
            self.on_edit()

    def put(self, path: FieldPath, value: object, track: Track | None = None) -> None:
        """Sets a field, and whatever its ruleset says must change with it."""
        self.edit(lambda level: self.with_value(level, path, value), True, track)

    def choose(self, title: str, options: Sequence[Option]) -> None:
        self.app.push(Chooser(self.app, title, options))
