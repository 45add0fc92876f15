"""F1: the controls, and each game in a page with its terms."""

from functools import partial

from game.client import theme
from game.client.app import App
from game.client.battle.scene import BattleScene
from game.client.keys import CHOICES, COMMANDS, describe_command
from game.client.screens import SCREENS
from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.label import Label, note
from game.client.ui.scroll import Position, Scroll
from game.client.ui.widget import Column, Row, Widget
from game.engine.language import _
from game.rulesets import RULESETS

_CONTROLS = "controls"


def _entry(term: str, meaning: str) -> Widget:
    heading = Column([Label(term, 14, theme.PLAYER, True, lines=2)], width=190)
    return Row([heading, Column([note(meaning, theme.TEXT, 14)], grow=1)], gap=12)


class Help(Dialog):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        battles = (each.battle for each in app.scenes if isinstance(each, BattleScene))
        self._page = self.focus = next((battle.ruleset for battle in battles), _CONTROLS)
        self._position = Position()

    def build(self) -> Widget:
        pages = {_CONTROLS: _("Controls")} | {name: _(RULESETS[name].title) for name in SCREENS}
        tabs = [
            Button(title, partial(self._open, page), selected=page == self._page, key=page, grow=1)
            for page, title in pages.items()
        ]
        content = self._keys() if self._page == _CONTROLS else self._rules()
        body = [
            Row(tabs, gap=6, height=36),
            Scroll(Column(content, gap=8), self._position, key="page", grow=1),
            Button(_("Done"), self.back, hotkey=self.hotkey("back"), key="done", height=38),
        ]
        return self.framed(_("Help"), body, 900, 680)

    def _keys(self) -> list[Widget]:
        numbers = f"{self.hotkey(CHOICES[0]).cap} – {self.hotkey(CHOICES[-1]).cap}"
        return [
            _entry(_("Point"), _("Previews a move or an attack, and explains rules terms")),
            _entry(_("Click"), _("Moves, attacks or presses; skips an animation")),
            _entry(_("Right click"), describe_command("back")),
            *(
                _entry(self.hotkey(c).cap, describe_command(c))
                for c in COMMANDS
                if c not in CHOICES
            ),
            _entry(numbers, _("Pick a weapon or an answer")),
        ]

    def _rules(self) -> list[Widget]:
        screen = SCREENS[self._page]
        return [
            *(note(_(paragraph), theme.TEXT, 15) for paragraph in screen.primer),
            Label(_("Terms"), 18, bold=True, height=36),
            *(_entry(_(term), _(meaning)) for term, meaning in screen.scene.terms.items()),
        ]

    def _open(self, page: str) -> None:
        self._page, self._position = page, Position()
        self.refresh()

    def command(self, name: str) -> None:
        super().command("back" if name == "help" else name)
