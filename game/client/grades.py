"""A grade, with the marks that explain it."""

from collections.abc import Collection, Sequence

from game.campaign.games import GAMES
from game.campaign.grades import Grade, Mark, grade_for, par_of
from game.client import theme
from game.client.theme import Colour
from game.client.ui.label import Label
from game.client.ui.widget import Column, Row, Widget
from game.engine.language import _
from game.engine.story.level import StoryLevel
from game.rulesets import ruleset_of

COLOURS: dict[Grade | None, Colour] = {
    "S": theme.AMBER,
    "A": theme.GOOD,
    "B": theme.PLAYER,
    "C": theme.TEXT,
    None: theme.MUTED,
}


def marks_of(level: StoryLevel) -> dict[Mark, str]:
    """What a level is graded by, in words."""
    words: dict[Mark, str] = {
        "par": _("Win by {turn}").format(turn=level.round_name(par_of(level))),
        "losses": _("Lose nothing"),
        "bonuses": _("Meet every bonus goal"),
        "health": _("Keep half of your health"),
        "one-loss": _("Lose one character at most"),
        "early-or-whole": _("A round sooner, or no losses"),
    }
    return {mark: words[mark] for mark in GAMES[ruleset_of(level).name].marks(level)}


def about_grades(level: StoryLevel) -> str:
    rule = _("A win starts at S, and drops to A, B and C for each mark that it misses.")
    return f"{rule}\n{_(GAMES[ruleset_of(level).name].about_losses)}"


def grade_card(level: StoryLevel, missed: Collection[Mark], below: Sequence[Widget] = ()) -> Widget:
    grade = grade_for(tuple(missed))
    rows: list[Widget] = []
    for mark, words in marks_of(level).items():
        status, colour = (_("Missed"), theme.ENEMY) if mark in missed else (_("Met"), theme.GOOD)
        rows.append(Row([Label(words, 13.5, grow=1), Label(status, 13, colour, True)], height=20))
    letter = Label(grade, 52, COLOURS[grade], True, "centre", width=48)
    rule = Label(_("Each mark missed lowers the grade a step"), 12, theme.MUTED)
    card = Row([letter, Column(rows, gap=1, grow=1)], gap=10)
    return Column([card, rule, *below], gap=2, tooltip=about_grades(level))
