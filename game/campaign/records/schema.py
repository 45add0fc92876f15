"""What a record holds. Field names are the stored form."""

from typing import Annotated, Literal

from game.campaign.difficulty import Difficulty
from game.campaign.grades import GRADES, Grade
from game.engine.schema import Data, Id, Text, between

Kind = Literal["level", "mission", "ending"]
Origin = Literal["shipped", "own-units", "own"]
"""As it is shipped, as shipped but for the player's units, or made or changed by a user."""
_Key = Annotated[str, between(0, 80)]


class Subject(Data, frozen=True, kw_only=True):
    """What was beaten. It has one record for each difficulty."""

    kind: Kind
    origin: Origin
    source: _Key
    """The name of the shipped level or campaign, or else a digest of all that is in it."""
    part: _Key = ""
    """Which of a campaign's missions or endings it is."""


class Best(Data, frozen=True, kw_only=True):
    """A result that is, or may become, the record of its subject."""

    subject: Subject
    difficulty: Difficulty
    ruleset: Id
    name: Text
    campaign: Text = ""
    grade: Grade | None = None
    """An ending for losing has none."""
    turns: Annotated[int, between(0, 10**7)]
    time: Annotated[int, between(0, 2**32)]
    """When it was set, in seconds since 1970."""

    @property
    def rank(self) -> tuple[int, int]:
        """The lower is the better: first by grade, and then by turns."""
        return GRADES.index(self.grade) if self.grade else len(GRADES), self.turns
