"""Grades every place that the acting unit can reach, by the shot from it and the danger in it."""

from collections.abc import Iterator, Mapping
from copy import copy
from math import inf
from time import perf_counter
from typing import Literal, NamedTuple

from game.engine.arithmetic import add_up
from game.rulesets.cast import attacks, forecast, hit, strikes, unit_action
from game.rulesets.cast.actions import Attack, EndAction, Lock, Sweep, Zone
from game.rulesets.cast.attack_odds import AttackOdds, StrikeOdds, Victim
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.danger import Threat, threats
from game.rulesets.cast.lane import Place
from game.rulesets.cast.routes import Route

Shot = Literal["none", "poor", "good"]
Danger = Literal["safe", "hurt", "heavy", "lethal"]

_GOOD_SHARE = 0.75
"""A good shot has this share of the best mean damage in reach."""
_NEVER_HEAVY, _ALWAYS_HEAVY = 0.1, 0.5
"""Shares of the HP left. Between them, the worse half of the range of danger in reach is heavy."""


class Outlook(NamedTuple):
    """The forecast for one place."""

    dealt: float
    """The mean damage of the best attack, halfway between the enemy dodging and not."""
    armed: bool
    """Whether anything but bare hands can do damage."""
    destroys: bool
    """Whether some attack could destroy an enemy."""
    taken: float
    """The mean damage if every enemy makes its worst attack next round."""
    lethal: bool
    """Whether one of those attacks could destroy the unit."""


class Grade(NamedTuple):
    shot: Shot
    destroys: bool
    danger: Danger


def graded(outlooks: Mapping[Place, Outlook], hp: int) -> dict[Place, Grade]:
    """Grades places against each other, since most in reach of an enemy are much alike."""
    best = max((each.dealt for each in outlooks.values()), default=0)
    harm = [each.taken for each in outlooks.values() if each.taken and not each.lethal] or [0]
    # Half a point keeps a rounding error from parting places that are alike.
    heavy = min(max((min(harm) + max(harm)) / 2 + 0.5, _NEVER_HEAVY * hp), _ALWAYS_HEAVY * hp)

    def grade(outlook: Outlook) -> Grade:
        good = outlook.armed and outlook.dealt >= _GOOD_SHARE * best
        shot: Shot = "good" if good else "poor" if outlook.dealt else "none"
        danger: Danger = "heavy" if outlook.taken >= heavy else "hurt" if outlook.taken else "safe"
        return Grade(shot, outlook.destroys, "lethal" if outlook.lethal else danger)

    return {place: grade(outlook) for place, outlook in outlooks.items()}


class _Worth(NamedTuple):
    damage: float
    destroys: bool


def _worth(*odds: AttackOdds | StrikeOdds | Victim) -> _Worth:
    return _Worth(
        add_up((each.plain.damage.mean + each.dodging.damage.mean) / 2 for each in odds),
        any(each.plain.destroys for each in odds),
    )


class Survey:
    """Works out the outlook at the end of each route, a little at a time."""

    def __init__(self, battle: CastBattle, routes: Mapping[Place, Route]) -> None:
        self.routes = routes
        self.outlooks: dict[Place, Outlook] = {}
        self.grades: dict[Place, Grade] = {}
        """Until it is `done`, only the lethal places, since the rest are graded together."""
        self._battle, self._who = battle, battle.chooser
        self._known: dict[object, _Worth] = {}
        self._steps = self._survey()

    @property
    def done(self) -> bool:
        return len(self.outlooks) == len(self.routes)

    def work(self, seconds: float = inf) -> None:
        """Goes on for about that long, and for one forecast at least."""
        deadline, known = perf_counter() + seconds, len(self.outlooks)
        for _step in self._steps:
            if perf_counter() >= deadline:
                break
        if len(self.outlooks) == known:
            return
        if self.done:
            hp = sum(self._battle.state.units[self._who].hp.values())
            self.grades = graded(self.outlooks, hp)
        else:
            lethal = (place for place, outlook in self.outlooks.items() if outlook.lethal)
            self.grades = dict.fromkeys(lethal, Grade("none", False, "lethal"))

    def offers_shot(self) -> bool:
        """Whether a weapon could do damage from any place. It need not be `done`."""
        if any(each.armed for each in self.outlooks.values()):
            return True
        left = (route for place, route in self.routes.items() if place not in self.outlooks)
        return any(
            action.slot != "bare-hands" and self._worth_of(there, action).damage
            for there in (self._battle.preview(route.actions) for route in left)
            for action in self._attacks(there)
        )

    def _survey(self) -> Iterator[None]:
        """Pauses after each forecast."""
        for place, route in self.routes.items():
            there, shots, found = self._battle.preview(route.actions), [], []
            for action in self._attacks(there):
                shots.append((action.slot, self._worth_of(there, action)))
                yield
            for each in self._threats(there):
                found += each
                yield
            self.outlooks[place] = Outlook(
                dealt=max((worth.damage for _slot, worth in shots), default=0),
                armed=any(worth.damage and slot != "bare-hands" for slot, worth in shots),
                destroys=any(worth.destroys for _slot, worth in shots),
                taken=add_up(each.damage for each in found),
                lethal=any(each.destroys for each in found),
            )

    def _attacks(self, there: CastBattle) -> Iterator[Attack | Lock | Sweep | Zone]:
        """The attacks that fire all they can, and of each weapon's zones the nearest each enemy."""
        zones: dict[str, list[Zone]] = {}
        for action in there.legal_actions():
            match action:
                case Attack(alone=False) | Lock(fire=True) | Sweep():
                    yield action
                case Zone():
                    zones.setdefault(action.slot, []).append(action)
        cells = [there.state.units[foe].cell for foe in there.state.active(self._foes)]
        for offered in zones.values():
            yield from dict.fromkeys(_nearest(offered, cell) for cell in cells)

    @property
    def _foes(self) -> tuple[str, ...]:
        return self._battle.setup.foes[self._who]

    def _worth_of(self, there: CastBattle, action: Attack | Lock | Sweep | Zone) -> _Worth:
        if isinstance(action, Zone):
            return _worth(*forecast.zone(there, action).victims.values())
        if isinstance(action, Sweep):
            return _worth(*forecast.sweep(there, action).values())
        # From place to place, a strike differs only in which faces of the dodge's die it beats.
        setup, state = there.setup, there.state.clone()
        unit_action.take(setup, state, action, [])
        strike = attacks.fire_at(setup, state, self._who, action.slot, action.target, "attack", [])
        shots, evasion = strikes.shots_and_evasion(setup, state, strike)
        rolls = range(setup.kits[action.target].dodge + 1)
        key = strike, *(hit.hits(shot.accuracy, evasion, roll) for shot in shots for roll in rolls)
        if key not in self._known:
            self._known[key] = _worth(forecast.attack(there, action))
        return self._known[key]

    def _threats(self, there: CastBattle) -> Iterator[list[Threat]]:
        """Asks of one enemy at a time, since twenty at once would take longer than a frame."""
        state, setup = there.state.clone(), copy(there.setup)
        unit_action.take(setup, state, EndAction(self._who), [])
        for enemy in state.active(self._foes):
            setup.foes = there.setup.foes | {self._who: (enemy,)}
            yield threats(setup, state, self._who)


def _nearest(zones: list[Zone], cell: int) -> Zone:
    return min(zones, key=lambda zone: abs(zone.first + zone.last - 2 * cell))
