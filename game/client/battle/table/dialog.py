"""A dialog under which the table goes on: animations, talk and, online, the others' choices."""

from game.client.app import FULL_RATE
from game.client.battle.scene import BattleScene
from game.client.ui.canvas import Canvas
from game.client.ui.dialog import Dialog
from game.table.connection import Command

_ONLINE_RATE = 10


class TableDialog(Dialog):
    dims = True

    def __init__(self, scene: BattleScene) -> None:
        super().__init__(scene.app)
        self.scene = scene
        self._below, self._built_for = scene, self._news()

    def _news(self) -> tuple[object, ...]:
        heard = self.scene.chat.heard
        return self.scene.latest, heard[-1] if heard else None

    def send(self, command: Command) -> None:
        """Sends a command that answers the newest stop, however long a list has been open."""
        if not self.scene.in_one_window:
            self.scene.receive()
        self.scene.send(command)
        self.refresh()

    def close_all(self) -> None:
        """Goes back to the battle."""
        while self.scene in self.app.scenes and self.app.scene is not self.scene:
            self.app.pop()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        scene = self.scene
        if not scene.role.start_frame(seconds):
            return
        was_moving = self._battle_moves()
        scene.advance(seconds)
        if not scene.timeline.busy:
            scene.settle_now()
            # In one window, asking for news would have the bots play on behind the dialog.
            if not scene.in_one_window:
                scene.receive()
        if any(new is not old for new, old in zip(self._news(), self._built_for, strict=True)):
            self._built_for = self._news()
            self.restyle()
        elif was_moving and not self._battle_moves():
            # Dimming the window is too slow for every frame, so it shows only each stop.
            self._dimmed = None

    def _battle_moves(self) -> bool:
        scene = self.scene
        return scene.moving() or (scene.timeline.busy and not scene.talk.held)

    def frame_rate(self) -> int:
        if self._battle_moves():
            return FULL_RATE
        return max(super().frame_rate(), 0 if self.scene.in_one_window else _ONLINE_RATE)

    def draw_behind(self, canvas: Canvas) -> None:
        if self.dims:
            super().draw_behind(canvas)
        else:
            self.scene.draw(canvas)
