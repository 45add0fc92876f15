"""The page that a campaign's screens are laid out on."""

from collections.abc import Mapping, Sequence

from game.client.campaign import wording
from game.client.ui.menu import Menu
from game.client.ui.widget import Column, Row, Widget, centred


class Page(Menu):
    def page(self, heading: Widget, columns: Sequence[Widget], width: float = 1220) -> Widget:
        body = [heading, Row(columns, 12, grow=1)]
        return centred(Column(body, gap=10, width=width, height=680))

    def glossary(self) -> Mapping[str, str]:
        return wording.glossary()
