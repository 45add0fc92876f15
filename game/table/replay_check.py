"""Plays a replay again under the present rules, and finds where they first disagree with it."""

from itertools import zip_longest
from typing import NamedTuple

from game.engine.battle import AnyBattle
from game.engine.errors import IllegalAction, ScriptedDiceError
from game.engine.events import Event
from game.engine.language import _
from game.rulesets import start_battle
from game.table.entries import Choice, before_opening, play_again
from game.table.record import History, Record
from game.table.replays import Replay

_STRIDE = 16
"""One stop in this many is kept, and the others are played from it."""


class Difference(NamedTuple):
    step: int
    recorded: str
    now: str


class ReplayCheck:
    """Step 0 is the opening, and step n the nth choice. Stop n is where step n ends."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.steps = [replay.opening, *(each.events for each in replay.choices)]
        first, self._opening = _first_stop(replay)
        self._kept = [first]
        self.agreed = -1
        """The last step that goes as recorded. The stops up to it can be played from."""
        self.difference = self._compare(first.clone())
        self.rounds: list[int] = []
        """The round that each stop is in."""
        reached = first.round
        for events in self.steps:
            reached = next(filter(None, (e.round_begun() for e in reversed(events))), reached)
            self.rounds.append(reached)

    def _compare(self, battle: AnyBattle) -> Difference | None:
        replay = self.replay
        for step, recorded in enumerate(self.steps):
            if step == 0:
                now = self._opening
            else:
                text = (entry := replay.choices[step - 1]).action
                try:
                    battle, now = play_again(battle, entry)
                except (IllegalAction, ScriptedDiceError):
                    over = battle.outcome is not None
                    cause = _("the battle is already over") if over else _("it is not allowed")
                    return Difference(step, _("the choice '{action}'").format(action=text), cause)
            if now != recorded:
                old, new = next(pair for pair in zip_longest(recorded, now) if pair[0] != pair[1])
                return Difference(step, *_contrasted(battle, old, new))
            self.agreed = step
            if step and step % _STRIDE == 0:
                self._kept.append(battle.clone())
        ends = (replay.outcome, replay.round), (battle.outcome, battle.round)
        if ends[0] != ends[1]:
            form = _("the outcome {outcome}, in round {round}")
            said = (form.format(outcome=outcome or "-", round=last) for outcome, last in ends)
            return Difference(self.agreed, *said)
        return None

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    def stop(self, step: int) -> AnyBattle:
        """Returns a copy of the battle after `step`, which is at most `agreed`, or else 0."""
        battle = self._kept[step // _STRIDE].clone()
        for choice in self.replay.choices[step - step % _STRIDE : step]:
            battle = play_again(battle, choice)[0]
        return battle

    def record_to(self, step: int) -> Record:
        """Returns the battle after `step` with its history, so that it can be played on."""
        replay = self.replay
        earlier = History(
            replay.opening,
            replay.choices[:step],
            replay.start,
            replay.level,
            replay.opening_faces,
            tuple(line for line in replay.talk if line.after <= step),
        )
        return Record(self.stop(step), replay.seed, earlier)


def _first_stop(replay: Replay) -> tuple[AnyBattle, tuple[Event, ...]]:
    """The battle after its opening, and the events that the present rules give that."""
    if replay.start:
        return replay.start, ()
    opening = Choice("", replay.opening, replay.opening_faces)
    try:
        return play_again(before_opening(replay.level, replay.seed), opening)
    except (IllegalAction, ScriptedDiceError):
        return start_battle(replay.level, replay.seed), ()


def _contrasted(battle: AnyBattle, old: Event | None, new: Event | None) -> list[str]:
    """Describes both events in the log's words, or by their fields if those words are alike."""
    try:
        words = [battle.describe(each) if each else _("nothing more") for each in (old, new)]
    except LookupError:
        # It names a unit that the GM adds only later.
        return [str(old), str(new)]
    return words if words[0] != words[1] else [str(old), str(new)]
