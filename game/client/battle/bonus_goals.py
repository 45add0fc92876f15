"""Bonus goals in words, for the battle screen and the result scene."""

from game.client import theme
from game.client.theme import Colour
from game.engine.language import _
from game.engine.story.reports import GoalReport

COLOURS: dict[str, Colour] = {"open": theme.TEXT, "done": theme.GOOD, "failed": theme.ENEMY}


def headline(goal: GoalReport) -> str:
    form = {
        "open": _("Bonus: {goal}"),
        "done": _("Bonus met: {goal}"),
        "failed": _("Bonus missed: {goal}"),
    }
    return form[goal.status].format(goal=goal.words)


def time_left(goal: GoalReport) -> str:
    if goal.status != "open":
        return ""
    left = goal.rounds_left
    return _("Last turn") if left == 1 else _("Turns left: {count}").format(count=left)


def in_full(goal: GoalReport) -> str:
    """A bonus goal in a line, with its time left and, unless it has been missed, its reward."""
    reward = "" if goal.status == "failed" else goal.progress
    return " · ".join(filter(None, (headline(goal), time_left(goal), reward)))
