"""The line on which people chat, roll dice and narrate, under all that has been said."""

from game.client import theme
from game.client.battle import chat
from game.client.battle.log import Log
from game.client.battle.scene import BattleScene
from game.client.battle.table.dialog import TableDialog
from game.client.battle.table.pointing import Pointing
from game.client.ui.controls import Button, Switch
from game.client.ui.fields import TextField
from game.client.ui.label import note
from game.client.ui.widget import Panel, Row, Widget, spacer
from game.engine.language import _
from game.table.talk import LONGEST_LINE, Line, Narrate, Ping, Say


def ask_for_ping(scene: BattleScene) -> None:
    question = _("Point at the place to ping")
    scene.app.push(Pointing(scene, question, lambda spot: scene.say(Ping(spot.name))))


class ChatDialog(TableDialog):
    def __init__(self, scene: BattleScene, narrating: bool) -> None:
        super().__init__(scene)
        self._words, self._narrating = "", narrating

    def build(self) -> Widget:
        lines = [each.line for each in self.scene.chat.heard]
        position = self.scroll_positions["lines"]
        said = Log(lines, Line.words, chat.colour_of, position, key="lines", grow=1)
        hint = _("What the GM tells") if self._narrating else _("Say something, or roll dice")
        line = TextField(self._words, self._type, LONGEST_LINE, 1, hint, key="line", grow=1)
        narrate = Switch(_("Narrate"), self._toggle, on=self._narrating, key="narrate", width=170)
        buttons = [
            self.hotkey_button(_("Ping"), self._ping, "ping", size=14),
            *([narrate] if self.scene.latest.gm else []),
            spacer(),
            self.back_button(_("Done"), key="done", size=14),
        ]
        body = [
            Panel([said], fill=theme.GROUND, grow=1),
            Row([line, Button(_("Send"), self._say, size=14, key="send")], height=34),
            note(_("Dice: 2D6+3, 1D100<=40, 8AV7*5. x3 2D6 repeats, and S2D6 is secret.")),
            Row(buttons, height=36),
        ]
        return self.framed(_("Chat"), body, 640, 460)

    def _type(self, words: str) -> None:
        self._words = words

    def _toggle(self) -> None:
        self._narrating = not self._narrating
        self.refresh()

    def _ping(self) -> None:
        self.close_all()
        ask_for_ping(self.scene)

    def submitted(self, key: str) -> None:
        if self._words.strip():
            self._say()
        else:
            self.back()

    def _say(self) -> None:
        speech = (Narrate if self._narrating else Say)(self._words)
        # A line that is refused stays, to be mended.
        if self._words.strip() and self.scene.say(speech):
            self._words = ""
        self.scroll_to_top("lines")
        self.refresh()
        self.type_in("line")


def open_chat(scene: BattleScene, narrating: bool = False) -> None:
    scene.app.push(dialog := ChatDialog(scene, narrating))
    dialog.type_in("line")
