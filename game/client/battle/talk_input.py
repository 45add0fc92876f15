"""Decides which clicks and keys on the battle screen go to the talk box."""

from collections.abc import Callable

from game.client.battle.repeats import Press, RepeatGuard
from game.client.battle.role import Role
from game.client.battle.talk import Talk
from game.client.battle.timeline import Timeline
from game.client.ui.controls import Button
from game.client.ui.widget import Widget

_NOT_FOR_TALK = ("help", "full-screen", "speed", "next", "previous", "table", "chat", "ping")
_REPLAY_TALK_KEYS = ("confirm", "right", "back")


class TalkInput:
    """A quick run of presses that began before the talk does not dismiss it.

    Nor does a run that has dismissed it go on to answer the next question.
    """

    def __init__(self, talk: Talk, timeline: Timeline, repeats: RepeatGuard, role: Role) -> None:
        self._talk, self._timeline, self._repeats, self._role = talk, timeline, repeats, role
        self._run_is_for_talk = False

    def pressed_for_battle(self) -> None:
        """Notes that the latest press has made a choice, or has skipped an animation."""
        self._repeats.answered()
        self._run_is_for_talk = False

    def click(self, box: Widget, position: tuple[int, int], on_strip: bool) -> bool:
        """Returns whether the talk takes a click, as it does anywhere but the strip while held."""
        holds_the_screen = self._talk.held and self._role.input_skips and not on_strip
        if not (holds_the_screen or box.rect.collidepoint(position)):
            return False
        buttons = (each.press for each in box.under(position) if isinstance(each, Button))
        self._press(position, next(buttons, self._talk.next_line))
        return True

    def command(self, name: str, focus: str | None) -> bool:
        """Returns whether a held line takes a key's command."""
        if self._role.input_skips:
            takes = name not in _NOT_FOR_TALK and not (focus == "log" and name in ("up", "down"))
        else:
            takes = name in _REPLAY_TALK_KEYS
        if takes:
            self._press(name, self._talk.skip_all if name == "back" else self._talk.next_line)
        return takes

    def _press(self, press: Press, answer: Callable[[], object]) -> None:
        began_before = self._repeats.repeats(press) and not self._run_is_for_talk
        if not self._role.input_skips or (self._talk.noticed and not began_before):
            answer()
            self._repeats.answered()
            self._run_is_for_talk = True
            self._timeline.advance(0)
