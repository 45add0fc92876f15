"""Plays the enemy's next actions out on a copy, to learn what they would do to a character.

The copy follows the battle's own rules, so it knows no list of effects. Everyone passes, holds and
keeps their microspheres, and an enemy's check is noted with its odds instead of being rolled.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import pairwise, repeat
from operator import add
from typing import NamedTuple

from game.engine.arithmetic import add_up
from game.engine.dice import MissingDie, ScriptedDice
from game.engine.events import Action, Event
from game.engine.odds import Odds
from game.rulesets.avandner import attacks, enemy_attacks, forecast
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.board import Cell
from game.rulesets.avandner.state import Step

_MOST_DRAWS = 64
"""More dice than the doctrines of one round can roll, their checks aside."""


class Carry(NamedTuple):
    """A move that a doctrine forces on a character."""

    cell: Cell
    clockwise: int
    """The sectors that it goes round the dial on the way."""


class Fate(NamedTuple):
    """What comes to a character that does not thrust, before anyone's next turn."""

    damage: Odds | None
    """None if nothing reaches it."""
    fatal: float
    """The chance that it is destroyed."""
    struck_by: tuple[str, ...]
    """The ids of the doctrines whose attacks reach it."""
    carried: tuple[Carry, ...]
    triggers: tuple[str, ...]
    """The ids of the triggers that go off."""
    hazard: int
    """The part of the damage that comes from ending its turn in a hazard."""
    attacked: float
    """The chance that any attack reaches it. Only a random draw makes that neither 0 nor 1."""
    hit_after: int
    """How many moves of `carried` come before the last attack that reaches it."""
    later: tuple[str, ...]
    """If asked for, the doctrines after these that strike its cell before its own next turn."""

    @property
    def mean_if_attacked(self) -> float:
        """The mean damage of the attacks, given that one reaches it."""
        return (
            (self.damage.mean - self.hazard) / self.attacked if self.damage and self.attacked else 0
        )


class Hit(NamedTuple):
    """An attack that reaches the character."""

    doctrine: str
    damage: Odds
    by_cell: bool
    """Whether it is because of where the character stands."""
    events: int
    """How many of the rehearsal's events come before it."""


class Rehearsal(AvandnerBattle):
    def __init__(self, battle: AvandnerBattle, who: str, faces: Sequence[int] = ()) -> None:
        """`faces` are for any dice but the checks'. Unlike a battle, it does not play on yet."""
        self.level, self.setup, self.state = battle.level, battle.setup, battle.state.clone()
        self.dice = self._script = ScriptedDice(faces)
        self.who = who
        self.events: list[Event] = []
        self.hits: list[Hit] = []

    def answer(self, choice: Action | Cell | None) -> None:
        """Takes an action, or puts the character on a cell for nothing."""
        if isinstance(choice, Action):
            self._take(choice, self.events)  # type: ignore[arg-type]
        elif choice:
            self.state.characters[self.who].cell = choice
            if self.step.kind in ("place", "land") and self.step.who == self.who:
                self.state.agenda.pop()

    def play_until(self, due: Callable[[Step], bool]) -> None:
        while self.outcome is None and not due(self.step):
            step = self.state.agenda.pop()
            if step.kind == "enemy-check":
                self._note_check(step)
            elif choices := self._do(step, self.events):
                self.state.agenda.append(step)
                self.answer(choices[0])

    def strikes_before_turn(self) -> tuple[str, ...]:
        """Plays on until the character can move, and names the doctrines that strike its cell."""
        who, before = self.who, len(self.hits)
        character = self.state.characters[who]
        self._script.faces.extend(repeat(1, _MOST_DRAWS))
        # From the centre it lands where it likes, so nothing after that can be told.
        self.play_until(
            lambda step: (
                not character.sphere
                or (step.who == who and step.kind in ("land", "start-turn", "turn"))
            )
        )
        return tuple(dict.fromkeys(each.doctrine for each in self.hits[before:] if each.by_cell))

    def _note_check(self, step: Step) -> None:
        setup, state = self.setup, self.state
        steps = state.characters[step.who].thrust_steps
        if enemy_attacks.prepare_check(setup, state, step) and step.who == self.who:
            attack = enemy_attacks.attack_in(setup, step)
            conditions = attacks.conditions_of(setup, state, self.who)
            hit = forecast.hit_on(setup, self.who, attack, conditions, steps)
            by_cell = bool(forecast.cells_struck(setup, attack))
            self.hits.append(Hit(step.doctrine, hit.damage, by_cell, len(self.events)))


def _draws(survivors: Sequence[str], who: str) -> list[tuple[int, float]]:
    """The faces to try for a random target, with their chances: `who`'s, and one for all others.

    Trying every face would take thousands of rehearsals against a full set of escorts.
    """
    own = [face for face, name in enumerate(survivors, 1) if name == who]
    others = [face for face, name in enumerate(survivors, 1) if name != who]
    return [(faces[0], len(faces) / len(survivors)) for faces in (own, others) if faces]


def _ways(
    battle: AvandnerBattle, who: str, choice: Action | Cell | None, faces: tuple[int, ...] = ()
) -> Iterator[tuple[Rehearsal, float]]:
    """Yields a finished rehearsal, with its chance, for each way that other dice can fall."""
    played = Rehearsal(battle, who, faces)
    try:
        played.answer(choice)
        if battle.step.kind in ("thrust", "damage-character"):
            played.play_until(lambda step: step.kind in ("turn", "main-doctrine", "next-turn"))
        else:
            played.play_until(lambda step: step.kind == "main-doctrine")
            played.play_until(lambda step: step.kind in ("land", "start-turn", "order"))
    except MissingDie:
        for face, share in _draws(played.state.survivors(), who):
            for way, chance in _ways(battle, who, choice, (*faces, face)):
                yield way, chance * share
    else:
        yield played, 1.0


@lru_cache(maxsize=256)
def _total(hits: tuple[Odds, ...], certain: int) -> Odds:
    return hits[0] if len(hits) == 1 and not certain else reduce(add, hits, Odds.certain(certain))


def fate(
    battle: AvandnerBattle, who: str, choice: Action | Cell | None = None, *, later: bool = False
) -> Fate:
    """What follows `choice` at this stop, or standing on that cell, or doing nothing.

    Within a doctrine it looks to the end of that one, and otherwise to the end of the next.
    After a round's last turn it takes in the escorts' too. Targets are named by the spheres as
    they are before any check.
    """
    sphere, ways = battle.state.characters[who].sphere, list(_ways(battle, who, choice))
    totals, reached = [], False
    for way, chance in ways:
        # A hazard counts in full, as a check does, even where it takes more than is left.
        lost = max(sphere - way.state.characters[who].sphere, _hazard_damage(way))
        totals.append((_total(tuple(each.damage for each in way.hits), lost), chance))
        reached |= bool(way.hits or lost)
    damage = totals[0][0]
    if len(totals) > 1:
        damage = Odds((value, p * chance) for odds, chance in totals for value, p in odds.items())
    began = (e for way, _chance in ways for e in way.events if type(e) is happened.DoctrineBegan)
    # Where dice decide whom a doctrine moves, the longest way is the one to warn of.
    moved = max((way for way, _chance in ways), key=lambda way: len(_carried(way)))
    hit_after = (len(_carried(way, way.hits[-1].events)) for way, _chance in ways if way.hits)
    return Fate(
        damage if reached else None,
        damage.at_least(sphere),
        tuple(dict.fromkeys(hit.doctrine for way, _chance in ways for hit in way.hits)),
        _carried(moved),
        tuple(dict.fromkeys(each.doctrine for each in began if each.trigger)),
        _hazard_damage(ways[0][0]),
        round(add_up(chance for way, chance in ways if way.hits), 9),
        max(hit_after, default=0),
        # It comes last, since it plays the rehearsal on.
        moved.strikes_before_turn() if later else (),
    )


def _hazard_damage(played: Rehearsal) -> int:
    return sum(
        then.damage
        for event, then in pairwise(played.events)
        if isinstance(event, happened.HazardStruck) and isinstance(then, happened.Damaged)
        if event.who == played.who
    )


def _carried(played: Rehearsal, events: int | None = None) -> tuple[Carry, ...]:
    return tuple(
        Carry(event.cells[event.characters.index(played.who)], event.clockwise)
        for event in played.events[:events]
        if isinstance(event, happened.Shifted) and played.who in event.characters
    )


def strikes_while_waiting(battle: AvandnerBattle, who: str, order: Action) -> tuple[str, ...]:
    """At the Set: the doctrines that would strike a character's cell before its turn."""
    played = Rehearsal(battle, who)
    played.answer(order)
    return played.strikes_before_turn()


def at_next_turn(battle: AvandnerBattle, who: str, choice: Action | None) -> Rehearsal:
    """The copy, played on from `choice` to the character's turn: this one if it is under way."""
    played = Rehearsal(battle, who, tuple(repeat(1, _MOST_DRAWS)))
    played.answer(choice)
    character = played.state.characters[who]
    played.play_until(lambda step: not character.sphere or (step.kind, step.who) == ("turn", who))
    return played
