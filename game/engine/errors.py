"""The errors that Boostline raises on purpose."""

from collections.abc import Sequence
from typing import NamedTuple

FieldPath = tuple[str | int, ...]


class BoostlineError(Exception):
    """An error that the user can put right. Its text is one line that names the cause."""

    def cause_first(self) -> str:
        """The text for a narrow notice, where a long path would push the cause out of sight."""
        return str(self)


class IllegalAction(BoostlineError):
    """The action is not among `legal_actions()`. The battle is unchanged."""


class NotationError(BoostlineError, ValueError):
    """Typed notation, such as an area or a dice check, that cannot be read."""


class ScriptedDiceError(BoostlineError):
    """The given dice faces do not fit what the rules asked to roll."""


class Crashed(BoostlineError):
    """A fault of the program has ended the window. Its text says where the log is."""


class Problem(NamedTuple):
    """One fault in a file: the path of the field, and what is wrong and how to correct it."""

    path: FieldPath
    message: str

    @property
    def field(self) -> str:
        """The path as people read it. Lists count from 1, as in `party.2.frame.speed`."""
        return ".".join(str(key + 1) if isinstance(key, int) else key for key in self.path)

    def under(self, *path: str | int) -> "Problem":
        return Problem((*path, *self.path), self.message)

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.path else self.message


class LevelError(BoostlineError):
    """A level, save, replay or script file that cannot be read or written."""

    def __init__(self, source: object, cause: str | Sequence[Problem]) -> None:
        super().__init__(str(source), cause)
        self.source = str(source)
        self.problems = (Problem((), cause),) if isinstance(cause, str) else tuple(cause)

    def __str__(self) -> str:
        more = len(self.problems) - 1
        return f"{self.source}: {self.problems[0]}" + (f" (and {more} more)" if more else "")

    def cause_first(self) -> str:
        return f"{self.problems[0]} ({self.source})"
