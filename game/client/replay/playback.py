"""Where a replay has got to on the battle screen: playing, stepping and scrubbing."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.client.battle.scene import BattleScene
from game.client.battle.timeline import Timeline
from game.engine.language import _
from game.table.connection import Seek
from game.table.replay_check import ReplayCheck
from game.table.replay_connection import ReplayConnection

_INSTANT_STEP = 0.15
"""How long a step stays up when there is no animation to pace it."""


class Playback:
    def __init__(self, scene: BattleScene, check: ReplayCheck, source: ReplayConnection) -> None:
        self._scene, self._check, self._source = scene, check, source
        self.step, self.last = 0, check.last
        self.playing = True
        self._stepping = False
        self._wanted: int | None = None
        self.arrived_at = 0.0

    @property
    def diverged(self) -> bool:
        """Whether what is shown lies past the last stop that the present rules reach."""
        return self.step > self._check.agreed

    @property
    def at_start(self) -> bool:
        return self.step == 0 and not self._scene.timeline.busy

    @property
    def at_end(self) -> bool:
        return self.step == self.last and not self._scene.timeline.busy

    @property
    def halted(self) -> bool:
        """Whether it is paused in the middle of a step's animation."""
        return self._scene.timeline.busy and not self.playing and not self._stepping

    @property
    def active(self) -> bool:
        return self.playing or self._stepping or self._wanted is not None

    def rounds(self) -> tuple[tuple[int, int], ...]:
        """Each round's first step, and its number."""
        rounds = self._check.rounds[: self.last + 1]
        return tuple((n, each) for n, each in enumerate(rounds) if not n or rounds[n - 1] != each)

    def toggle(self) -> None:
        if self.at_end:
            self._jump(0)
        self.playing, self._stepping = not self.playing, False
        self._scene.refresh()

    def pause(self) -> None:
        self.playing = self._stepping = False
        self._scene.settle_now()

    def step_on(self) -> None:
        """Plays one step, or finishes the one that is halted."""
        if not self.halted:
            self._scene.settle_now()
            self._begin_step()
        self.playing, self._stepping = False, True
        self._scene.refresh()

    def step_back(self) -> None:
        self.scrub(self._destination() - 1)

    def skip_round(self, way: int) -> None:
        """Goes to the start of the next round, or with a negative `way` of an earlier one."""
        here, starts = self._destination(), [step for step, _number in self.rounds()]
        if way > 0:
            self.scrub(next((step for step in starts if step > here), self.last))
        else:
            self.scrub(next((step for step in reversed(starts) if step < here), 0))

    def _destination(self) -> int:
        return self.step if self._wanted is None else self._wanted

    def scrub(self, step: int) -> None:
        """Goes to a step in the next frame, since a drag asks many times in one."""
        self._wanted = min(max(step, 0), self.last)
        self.playing = self._stepping = False

    def catch_up_with_scrub(self) -> None:
        wanted, self._wanted = self._wanted, None
        if wanted is not None and (wanted != self.step or self._scene.timeline.busy):
            self._jump(wanted)
        elif wanted is not None:
            self._scene.refresh()

    def _begin_step(self) -> None:
        if self.step < self.last:
            self.step += 1
            self._scene.send(Seek(self.step))

    def _jump(self, step: int) -> None:
        """Goes to a step at once. Its animation is skipped, which leaves its dice on show."""
        self._scene.skip()
        self._scene.clear_effects()
        self.step = step
        self._scene.send(Seek(step))
        self._scene.settle_now()

    def go_on(self) -> None:
        scene, self._stepping = self._scene, False
        if self.playing and self.step == self.last:
            self.playing = False
            scene.refresh()
        elif self.playing and (
            scene.app.settings.speed != "instant" or scene.clock - self.arrived_at >= _INSTANT_STEP
        ):
            self._begin_step()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Ends the replay before a step that fails to show, if it is past where the rules agree."""
        try:
            yield
        except Exception:
            if not self.diverged:
                raise
            scene, log = self._scene, self._source.log
            words = _("The recording is damaged at step {step}, so it ends before it.")
            scene.app.notify(words.format(step=self.step), 10)
            scene.app.canvas.surface.set_clip(None)
            scene.timeline, scene.effects.muted = Timeline(), False
            if self.step == 0:
                log[0] = log[0]._replace(events=())
            self.last = max(0, self.step - 1)
            self.playing = self._stepping = False
            with self.guarded():
                self._jump(self.last)
