"""A connection that plays a recording back, to any step that it is asked for."""

from functools import reduce

from game.engine.battle import State
from game.rulesets import ruleset_of
from game.table.connection import Command, Seek, Update
from game.table.entries import Choice
from game.table.replay_check import ReplayCheck

_STRIDE = 8


class ReplayConnection:
    def __init__(self, check: ReplayCheck) -> None:
        self._check, self._ruleset = check, ruleset_of(check.replay.level)
        self.log = [Choice("", check.replay.opening), *check.replay.choices]
        self._projected: dict[int, State] = {}
        self._sent, self._wanted = 0, [0]

    def send(self, command: Command) -> None:
        if isinstance(command, Seek):
            self._wanted.append(command.step)

    def poll(self) -> list[Update]:
        wanted, self._wanted = self._wanted, []
        return [self._update(step) for step in wanted]

    def _update(self, step: int) -> Update:
        check, kept = self._check, min(self._sent, step)
        # A unit that the GM adds or removes is not in both of the states to be animated between.
        cut = self.log[step].changes_units
        update = Update(
            step,
            check.stop(max(0, min(step, check.agreed))),
            kept,
            self.log[kept : step + 1],
            news=int(not cut),
            before=None if cut or 0 < step == self._sent else self._state_after(step - 1),
            agrees=step <= check.agreed,
        )
        self._sent = step + 1
        return update

    def _state_after(self, step: int) -> State:
        """The state after a step: the engine's where it agrees with the replay, else projected."""
        check, replay = self._check, self._check.replay
        known = max([min(step, check.agreed), *(each for each in self._projected if each <= step)])
        state: State
        if known >= 0:
            state = self._projected.get(known) or check.stop(known).state
        else:
            state = (
                replay.start.state if replay.start else self._ruleset.battle.new_state(replay.level)
            )
        for later in range(known + 1, step + 1):
            state = reduce(self._ruleset.project, self.log[later].events, state)
            if later % _STRIDE == 0:
                self._projected[later] = state
        return state

    def close(self) -> None:
        self._projected.clear()
