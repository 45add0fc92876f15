"""The grade of a battle that was won: S, less a step for each of three marks that was missed."""

from typing import Literal, get_args

from game.engine.story.level import StoryLevel

Grade = Literal["S", "A", "B", "C"]
GRADES: tuple[Grade, ...] = get_args(Grade)
"""The best first."""
Mark = Literal["par", "losses", "bonuses", "health", "one-loss", "early-or-whole"]
"""In time, nothing lost, every bonus goal met, half of the player's health kept, at most one
character lost, and either a round to spare or nothing lost."""
MARKS = 3
"""How many of them a level has."""


def par_of(level: StoryLevel) -> int:
    return level.par or level.usual_par


def grade_for(missed: tuple[Mark, ...]) -> Grade:
    return GRADES[len(missed)]
