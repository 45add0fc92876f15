"""Small rows that the campaign screens of both games are made of."""

from game.campaign.career import Account
from game.client import theme
from game.client.theme import Colour
from game.client.ui.gauges import Bar
from game.client.ui.label import Label
from game.client.ui.widget import Row, Widget
from game.engine.language import _


def heading(words: str, aside: str = "", colour: Colour = theme.MUTED) -> Widget:
    title = Label(words, 14, theme.PLAYER, True)
    return Row([title, Label(aside, 12.5, colour, align="right", grow=1)], height=21)


def divider() -> Widget:
    return Bar(1, 1, theme.EDGE, thickness=1, height=7)


def verdict(account: Account) -> tuple[str, Colour]:
    if account.won:
        return _("Mission complete"), theme.GOOD
    return _("Out of time") if account.outcome == "draw" else _("Mission failed"), theme.ENEMY
