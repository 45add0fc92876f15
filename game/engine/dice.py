"""Dice that are passed in: seeded for play, scripted for tests and rules questions."""

import hashlib
import secrets
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from game.engine.errors import ScriptedDiceError

# Knuth's 64-bit congruential generator. Its whole state is one number, so a clone costs
# nothing and a save rolls the same dice on every Python; `random.Random` offers neither.
_MULTIPLIER = 6364136223846793005
_INCREMENT = 1442695040888963407
STATE_MASK = 2**64 - 1


def new_seed() -> int:
    """Returns a random seed that is short enough to read off the screen and type again."""
    return secrets.randbelow(10**9)


def derive_seed(seed: int, stream: str) -> int:
    """A seed for a named stream that is independent of every other stream of `seed`."""
    return int.from_bytes(hashlib.blake2b(f"{seed}/{stream}".encode(), digest_size=8).digest())


class Die(NamedTuple):
    """A die that the rules are about to roll."""

    faces: int
    purpose: str
    who: str


class MissingDie(ScriptedDiceError):
    """The scripted faces have run out. `die` is the die that the rules want next."""

    def __init__(self, number: int, die: Die) -> None:
        super().__init__(f"die {number} (1D{die.faces}) has no face given")
        self.die = die


class Dice(ABC):
    __slots__ = ("rolled",)

    rolled: int
    """How many dice have been rolled. Undo stops where this changes."""

    @abstractmethod
    def roll(self, faces: int, purpose: str = "", who: str = "") -> int:
        """Rolls one die, from 1 to `faces`.

        `purpose`, untranslated, and the unit `who` name the die if a person is asked for it.
        """

    @abstractmethod
    def clone(self) -> "Dice": ...


class SeededDice(Dice):
    __slots__ = ("state",)

    def __init__(self, state: int, rolled: int = 0) -> None:
        self.state = state
        self.rolled = rolled

    @classmethod
    def from_seed(cls, seed: int, stream: str = "battle") -> "SeededDice":
        return cls(derive_seed(seed, stream))

    def roll(self, faces: int, purpose: str = "", who: str = "") -> int:
        self.state = state = (self.state * _MULTIPLIER + _INCREMENT) & STATE_MASK
        self.rolled += 1
        # Scaling reads the high bits, which are the random ones.
        return (state * faces >> 64) + 1

    def clone(self) -> "SeededDice":
        return SeededDice(self.state, self.rolled)


class SecretDice(Dice):
    """Dice from the system's generator, whose rolls cannot be worked out from earlier ones."""

    __slots__ = ()

    def __init__(self) -> None:
        self.rolled = 0

    def roll(self, faces: int, purpose: str = "", who: str = "") -> int:
        self.rolled += 1
        return secrets.randbelow(faces) + 1

    def clone(self) -> "SecretDice":
        return SecretDice()


class ScriptedDice(Dice):
    __slots__ = ("faces",)

    def __init__(self, faces: Iterable[int] = (), rolled: int = 0) -> None:
        self.faces = deque(faces)
        self.rolled = rolled

    def roll(self, faces: int, purpose: str = "", who: str = "") -> int:
        if not self.faces:
            raise MissingDie(self.rolled + 1, Die(faces, purpose, who))
        face = self.faces.popleft()
        self.rolled += 1
        if not 1 <= face <= faces:
            raise ScriptedDiceError(f"die {self.rolled} is 1D{faces}, so it cannot show {face}")
        return face

    def clone(self) -> "ScriptedDice":
        return ScriptedDice(self.faces, self.rolled)
