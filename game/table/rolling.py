"""Dice that do not come from a battle's seed: real ones, and those of an online table."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from game.engine.battle import AnyBattle
from game.engine.corrections import GmAdded, GmEnded, GmFired, GmRemoved, GmRewound, GmSet
from game.engine.dice import Die, MissingDie, SecretDice
from game.table.entries import Move, play
from game.table.seats import PERSON, Seat

AnyCorrection = GmSet | GmAdded | GmRemoved | GmFired | GmEnded | GmRewound


class Held(Struct, frozen=True, omit_defaults=True):
    """A choice or a correction that waits for its dice. With neither, it is the opening."""

    seat: str = ""
    action: str = ""
    correction: AnyCorrection | None = None
    automatic: bool = False
    faces: tuple[int, ...] = ()
    typed: tuple[int, ...] = ()
    """The indexes of the faces that a person gave."""


def roller_of(die: Die, seats: Iterable[Seat]) -> Seat | None:
    """The seat that is asked for a die, or None if the game rolls it.

    A boss's dice are the enemy seat's. A person rolls for a bot that has real dice, and for
    whatever has no seat at all.
    """
    enemy_first = sorted(seats, key=lambda each: each.side != "enemy")
    owners = [each for each in enemy_first if die.who in each.units]
    if not owners and die.who:
        owners = [each for each in enemy_first if each.side == "enemy"]
    real = [each for each in owners or enemy_first if each.real_dice]
    people = (each for each in (*real, *enemy_first) if each.player == PERSON)
    return next(people, None) if real else None


class _TrialDice(SecretDice):
    def __init__(self, known: Sequence[int], is_real: Callable[[Die], object]) -> None:
        super().__init__()
        self.faces, self._is_real = list(known), is_real

    def roll(self, faces: int, purpose: str = "", who: str = "") -> int:
        if self.rolled < len(self.faces):
            self.rolled += 1
        elif self._is_real(die := Die(faces, purpose, who)):
            raise MissingDie(self.rolled + 1, die)
        else:
            self.faces.append(super().roll(faces))
        return self.faces[self.rolled - 1]


def find_faces(
    battle: AnyBattle, move: Move, known: Sequence[int], seats: Sequence[Seat]
) -> tuple[tuple[int, ...], Die | None]:
    """Tries a move on a clone. Returns its faces as far as the first real die, and that die."""
    trial = battle.clone()
    trial.dice = dice = _TrialDice(known, lambda die: roller_of(die, seats))
    try:
        play(trial, move)
    except MissingDie as missing:
        return tuple(dice.faces), missing.die
    return tuple(dice.faces), None
