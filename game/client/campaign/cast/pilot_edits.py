"""A pilot being changed on one screen, a step at a time, with undo."""

from collections.abc import Callable
from typing import NamedTuple

from game.campaign.career import Refused
from game.campaign.cast.pilot import Pilot
from game.client.ui.controls import Button
from game.client.ui.scene import Scene
from game.engine.language import _


class Proposal(NamedTuple):
    """A proposed purchase or training: the pilot after it, or else why the rules refuse it."""

    pilot: Pilot | None
    why_not: str | None = None

    def priced(self, title: str, before: Pilot) -> str:
        """`title`, followed by what the step would cost or bring in."""
        change = self.pilot.money - before.money if self.pilot else 0
        return f"{title}  {change:+,}" if change else title


def propose(step: Callable[[], Pilot]) -> Proposal:
    try:
        return Proposal(step())
    except Refused as refusal:
        return Proposal(None, str(refusal))


class PilotEdits:
    def __init__(self, scene: Scene, pilot: Pilot, store: Callable[[Pilot], object]) -> None:
        """`store` is called with the pilot after every change."""
        self._scene, self._store, self._steps = scene, store, [pilot]

    @property
    def pilot(self) -> Pilot:
        return self._steps[-1]

    def take(self, proposal: Proposal) -> None:
        if proposal.pilot is None:
            self._scene.app.refuse(proposal.why_not or "")
        else:
            self._steps.append(proposal.pilot)
            self._changed()

    def _undo(self) -> None:
        self._steps.pop()
        self._changed()

    def _changed(self) -> None:
        self._scene.refresh()
        self._store(self.pilot)

    def undo_button(self) -> Button:
        why_not = None if len(self._steps) > 1 else _("Nothing to undo")
        return self._scene.hotkey_button(_("Undo"), self._undo, "undo", why_not=why_not, size=14)
