"""F1: the controls, and each game in a page with its terms."""

from game.client import theme
from game.client.app import App
from game.client.battle.scene import BattleScene
from game.client.keys import CHOICES, COMMANDS, describe_command
from game.client.screens import SCREENS
from game.client.ui.dialog import TabbedDialog
from game.client.ui.label import Label, note
from game.client.ui.widget import Column, Row, Widget
from game.engine.language import _
from game.rulesets import RULESETS

_CONTROLS = "controls"


def _entry(term: str, meaning: str) -> Widget:
    heading = Column([Label(term, 14, theme.PLAYER, True, lines=2)], width=190)
    return Row([heading, Column([note(meaning, theme.TEXT, 14)], grow=1)], gap=12)


class Help(TabbedDialog):
    def __init__(self, app: App) -> None:
        battles = (each.battle for each in app.scenes if isinstance(each, BattleScene))
        super().__init__(app, next((battle.ruleset for battle in battles), _CONTROLS))
        self.focus = self.tab

    def build(self) -> Widget:
        titles = {_CONTROLS: _("Controls")} | {name: _(RULESETS[name].title) for name in SCREENS}
        page = Column(self._keys() if self.tab == _CONTROLS else self._rules(), gap=8)
        return self.framed(_("Help"), self.tabbed(titles, page, focusable=True), 900, 680)

    def _keys(self) -> list[Widget]:
        numbers = f"{self.hotkey(CHOICES[0]).cap} – {self.hotkey(CHOICES[-1]).cap}"
        named = [each for each in COMMANDS if each not in CHOICES]
        return [
            _entry(_("Point"), _("Previews a move or an attack, and explains rules terms")),
            _entry(_("Click"), _("Moves, attacks or presses; skips an animation")),
            _entry(_("Right click"), describe_command("back")),
            *(_entry(self.hotkey(each).cap, describe_command(each)) for each in named),
            _entry(numbers, _("Pick a weapon or an answer")),
        ]

    def _rules(self) -> list[Widget]:
        screen = SCREENS[self.tab]
        return [
            *(note(_(paragraph), theme.TEXT, 15) for paragraph in screen.primer),
            Label(_("Terms"), 18, bold=True, height=36),
            *(_entry(_(term), _(meaning)) for term, meaning in screen.scene.terms.items()),
        ]

    def command(self, name: str) -> None:
        super().command("back" if name == "help" else name)
