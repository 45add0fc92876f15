"""The goal, the bonus goals and how they stand, over the log."""

from game.client import theme
from game.client.battle import bonus_goals
from game.client.cast import wording
from game.client.cast.display_state import DisplayState
from game.client.ui.label import Label
from game.client.ui.widget import Panel, Row, Widget
from game.engine.language import _
from game.engine.story.reports import GoalReport
from game.rulesets.cast.goal_reports import goals

_MOST_LISTED = 2


def _bonus_row(bonus: GoalReport, main: GoalReport) -> Widget:
    words = Label(bonus_goals.headline(bonus), 12, bonus_goals.COLOURS[bonus.status], grow=1)
    time = bonus_goals.time_left(bonus) if bonus.rounds_left < main.rounds_left else ""
    return Row([words, Label(time, 12, theme.AMBER)])


def goal_rows(shown: DisplayState) -> list[Widget]:
    """If there are many bonus goals, the most urgent is listed and the tooltip has them all."""
    main, *bonuses = goals(shown.setup, shown.state)
    rows: list[Widget] = [
        Label(main.words, 12.5, theme.AMBER, True, lines=2),
        Label(wording.progress(shown.setup, shown.state), 12.5, theme.TEXT, True),
    ]
    if not bonuses:
        return rows
    listed = [_bonus_row(each, main) for each in bonuses]
    if len(bonuses) > _MOST_LISTED:
        urgent = min(bonuses, key=lambda each: (each.status != "open", each.rounds_left))
        met = sum(each.status == "done" for each in bonuses)
        count = _("Bonus goals met: {count} of {total}").format(count=met, total=len(bonuses))
        listed = [_bonus_row(urgent, main), Label(count, 12, theme.MUTED)]
    tooltip = "\n".join(map(bonus_goals.in_full, bonuses))
    return [
        *rows,
        Panel(listed, gap=0, pad=(0, 0), edge=theme.PANEL, key="bonuses", tooltip=tooltip),
    ]
