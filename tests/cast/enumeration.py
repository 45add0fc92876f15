"""Every way that the dice can fall, played through the real resolution a step at a time."""

from collections import defaultdict
from typing import NamedTuple

import msgspec

from game.engine.dice import ScriptedDice
from game.rulesets.cast import events as happened
from game.rulesets.cast.actions import ChoosePart, Dodge, EndAction, NoDodge
from game.rulesets.cast.battle import CastBattle


class Seen(NamedTuple):
    """What one fall of the dice did to the unit that is watched."""

    won: bool = False
    hit: bool = False
    damage: int = 0
    dodge_offered: bool = False
    aimed: bool | None = None
    """Whether the attacker won the first part roll."""
    exposed: bool = False
    impacts: tuple[int, ...] = ()


class _Wanted(Exception):
    """A die with that many faces."""


class _Paused(Exception):
    pass


class _AskingDice(ScriptedDice):
    def roll(self, faces, purpose="", who=""):
        if not self.faces:
            raise _Wanted(faces)
        return super().roll(faces)


class _Stepper(CastBattle):
    """Takes one step of the agenda, so that falls which come to the same thing can be merged."""

    def __init__(self, battle, state, faces):
        self.level, self.setup, self.state = battle.level, battle.setup, state.clone()
        self.dice, self.events, self.offered = _AskingDice(faces), [], False

    def _do(self, step, events):
        if choices := super()._do(step, events):
            return choices
        raise _Paused

    def go(self, given, dodging):
        """False at the end of the round, or where a counter is offered."""
        if given:
            self._take(given, self.events)
            return True
        if self.outcome or self.step.kind == "end-round":
            return False
        try:
            legal = self._run(self.events)
        except _Paused:
            return True
        step = self.step
        if step.kind == "counter":
            return False
        if step.kind == "strike":
            self.offered = len(legal) > 1
            action = (Dodge if dodging and self.offered else NoDodge)(step.target)
        elif step.kind == "part":
            hp = self.state.units[step.target].hp
            action = ChoosePart(step.chooser, max(hp, key=hp.get))
        else:
            action = EndAction(step.who) if step.kind == "action" else legal[0]
        assert action in legal
        self._take(action, self.events)
        return True


def _falls(battle, state, given, dodging, faces=(), chance=1.0):
    stepper = _Stepper(battle, state, faces)
    try:
        going = stepper.go(given, dodging)
    except _Wanted as wanted:
        (count,) = wanted.args
        for face in range(1, count + 1):
            yield from _falls(battle, state, given, dodging, (*faces, face), chance / count)
    else:
        yield stepper, going, chance


def _after(seen, events, watched):
    for event in events:
        match event:
            case happened.DiceBattle():
                seen = seen._replace(won=event.designators[0].won)
            case happened.HitChecked(hit=True) if event.target == watched:
                seen = seen._replace(hit=True)
            case happened.Damaged() | happened.ShieldHit() if event.who == watched:
                seen = seen._replace(damage=seen.damage + event.damage)
            case happened.PartRolled() if event.target == watched and not seen.damage:
                if seen.aimed is None:
                    seen = seen._replace(aimed=event.chooser == event.who)
            case happened.Exposed():
                seen = seen._replace(exposed=True)
            case happened.Scattered():
                seen = seen._replace(impacts=(*seen.impacts, event.cell))
    return seen


def endings(battle, actions, watched, dodging, state=None):
    """Each chance, `Seen` and state that `actions` can lead to, if nobody else attacks.

    The watched unit dodges whenever it may if `dodging`, and the sturdiest part is always chosen.
    """
    waiting, frontier, ended = list(actions), [(1.0, Seen(), state or battle.state)], []
    for _step in range(200):
        given = waiting.pop(0) if waiting else None
        chances, states = defaultdict(float), {}
        for chance, seen, state in frontier:
            attacked = state.outcome is None and state.agenda[-1].target == watched
            for stepper, going, share in _falls(battle, state, given, dodging and attacked):
                now = _after(seen, stepper.events, watched)
                if stepper.offered and attacked:
                    now = now._replace(dodge_offered=True)
                if not going:
                    ended.append((chance * share, now, stepper.state))
                    continue
                key = (now, msgspec.msgpack.encode(stepper.state))
                chances[key] += chance * share
                states[key] = stepper.state
        frontier = [(chance, key[0], states[key]) for key, chance in chances.items()]
        if not frontier:
            return ended
    raise AssertionError("the attack does not end")


def chance_to_destroy(battle, actions, watched, dodging):
    """The chance that `actions` destroy the watched unit, if nobody else attacks.

    Every part is tried. The attacker takes its best, and so does the watched unit.
    """
    known = {}

    def value(state, waiting):
        if state.units[watched].status == "destroyed":
            return 1.0
        key = len(waiting), msgspec.msgpack.encode(state)
        if key not in known:
            step = state.agenda[-1] if state.agenda else None
            if not waiting and step and step.kind == "part" and step.target == watched:
                parts = state.units[watched].intact()
                tried = [mean(state, (ChoosePart(step.chooser, part),)) for part in parts]
                known[key] = (min if step.chooser == watched else max)(tried)
            else:
                known[key] = mean(state, waiting)
        return known[key]

    def mean(state, waiting):
        given = waiting[0] if waiting else None
        dodges = dodging and state.outcome is None and state.agenda[-1].target == watched
        falls = _falls(battle, state, given, dodges)
        return sum(p * value(after.state, waiting[1:]) for after, going, p in falls if going)

    return value(battle.state, tuple(actions))
