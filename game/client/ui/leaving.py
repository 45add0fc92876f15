"""Closing screens without losing the work that they hold."""

from collections.abc import Callable

from game.client.ui.dialog import Confirm, ConfirmTexts
from game.client.ui.scene import App, Scene


def close_to_title(app: App) -> None:
    """Closes screens down to the title, or to the first one that holds unsaved work."""
    while len(app.scenes) > 1 and not app.scene.holds_work():
        app.pop()


class ConfirmLeaving(Confirm):
    """Asks before a screen is closed on work that is not saved."""

    def __init__(
        self, scene: Scene, texts: Callable[[], ConfirmTexts], quitting: bool = False
    ) -> None:
        """A yes closes `scene`. If the window is `quitting`, the scenes below are then asked."""
        super().__init__(scene.app, texts, self._leave)
        self._scene, self._quitting = scene, quitting

    def _leave(self) -> None:
        self.app.close(self._scene)
        if self._quitting:
            self.app.ask_to_quit()

    def may_quit(self) -> bool:
        """Refuses, since a second click on the close button is no answer to the question."""
        self._quitting = True
        return False


class AsksBeforeLeaving(Scene):
    """A screen that asks before Back or the close button discards it while it `holds_work`."""

    def leaving_texts(self) -> ConfirmTexts:
        raise NotImplementedError

    def back(self) -> None:
        if self.holds_work():
            self.app.push(ConfirmLeaving(self, self.leaving_texts))
        else:
            self.app.audio.play("back")
            self.app.close(self)

    def may_quit(self) -> bool:
        if unsaved := self.holds_work():
            self.app.push(ConfirmLeaving(self, self.leaving_texts, quitting=True))
        return not unsaved
