"""Talk outside a battle: what has been said, and the line to say more on."""

from game.client import theme
from game.client.battle.chat import colour_of
from game.client.battle.log import Log
from game.client.online.visit import Visit
from game.client.ui.controls import Button
from game.client.ui.fields import TextField
from game.client.ui.scene import Scene
from game.client.ui.widget import Panel, Row, Widget
from game.engine.language import _
from game.table.talk import LONGEST_LINE, Line, Say


class LobbyChat:
    def __init__(self, scene: Scene, visit: Visit) -> None:
        self._scene, self._visit, self._words = scene, visit, ""

    def panel(self) -> Widget:
        position = self._scene.scroll_positions["lines"]
        said = Log(list(self._visit.heard), Line.words, colour_of, position, key="lines", grow=1)
        hint = _("Say something, or roll dice")
        line = [
            TextField(self._words, self._type, LONGEST_LINE, 1, hint, key="line", grow=1),
            Button(_("Send"), self.say, size=14, key="send"),
        ]
        body = [Panel([said], fill=theme.GROUND, grow=1), Row(line, height=34)]
        return Panel(body, gap=6, height=196)

    def _type(self, words: str) -> None:
        self._words = words

    def say(self) -> None:
        """Sends the line, and is ready for another. An empty one ends the typing."""
        if words := self._words.strip():
            self._visit.guest.say(Say(words))
            self._words = ""
            self._scene.scroll_to_top("lines")
            self._scene.refresh()
            self._scene.type_in("line")
