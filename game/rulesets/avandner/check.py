"""The attack check (A12, A13, A24): rolling it, its exact odds, and its `nAVm` notation."""

import re
from functools import lru_cache
from itertools import count
from math import comb
from typing import Literal, NamedTuple

from msgspec import Struct

from game.engine.dice import Dice
from game.engine.errors import NotationError
from game.engine.language import N_
from game.engine.notation import fold
from game.engine.odds import Odds

FACES = 10
MOST_SHOTS = 100
_TAIL = 1e-15
_PURPOSE = N_("attack check")

Mark = Literal["miss", "hit", "critical"]


class Check(NamedTuple):
    shots: int
    target: int
    multiplier: int
    first_edition: bool = False
    critical: int = 1
    """The highest face that is a critical. It and `critical_bonus` are first edition only."""
    critical_bonus: int = 0

    def is_critical(self, face: int) -> bool:
        return face <= (self.critical if self.first_edition else 1)

    def hits(self, face: int) -> int:
        if face == 1 and not self.first_edition:
            return 2
        return int(face <= self.target)

    def mark(self, face: int) -> Mark:
        return "critical" if self.is_critical(face) else "hit" if self.hits(face) else "miss"

    def damage(self, face: int) -> int:
        bonus = self.critical_bonus if self.first_edition and self.is_critical(face) else 0
        return self.hits(face) * self.multiplier + bonus


class Face(Struct, frozen=True, gc=False):
    mark: Mark
    hits: int
    damage: int


@lru_cache(maxsize=1024)
def faces_of(check: Check) -> dict[int, Face]:
    """What each face of a die does in this check."""
    return {n: Face(check.mark(n), check.hits(n), check.damage(n)) for n in range(1, FACES + 1)}


class Roll(NamedTuple):
    dice: tuple[int, ...]
    hits: int
    criticals: int
    damage: int
    """The provisional damage (A14)."""


def roll_check(check: Check, dice: Dice, who: str = "") -> Roll:
    faces: list[int] = []
    due, results = check.shots, faces_of(check)
    hits = criticals = damage = 0
    while due > 0:
        due -= 1
        face = dice.roll(FACES, _PURPOSE, who)
        faces.append(face)
        result = results[face]
        hits += result.hits
        damage += result.damage
        if result.mark == "critical":
            criticals += 1
            due += check.first_edition
    return Roll(tuple(faces), hits, criticals, damage)


@lru_cache(maxsize=4096)
def damage_odds(check: Check) -> Odds:
    """The odds of the provisional damage. First-edition chains lose a tail below 1e-12."""
    faces = range(1, FACES + 1)
    chaining = [face for face in faces if check.first_edition and check.is_critical(face)]
    final = [face for face in faces if face not in chaining]
    # Every shot ends on exactly one die that adds no other, whatever came before it.
    odds = _one_of(check, final).times(check.shots)
    return odds + _chains(check, chaining) if chaining and check.shots else odds


def _one_of(check: Check, faces: list[int]) -> Odds:
    return Odds((check.damage(face), 1 / len(faces)) for face in faces)


def _chains(check: Check, chaining: list[int]) -> Odds:
    """The damage of all the critical dice, whose number is negative binomial."""
    again, shots = len(chaining) / FACES, check.shots
    chances: list[tuple[int, float]] = []
    damage = Odds.certain(0)
    for criticals in count():
        chance = comb(criticals + shots - 1, criticals) * again**criticals * (1 - again) ** shots
        if chance < _TAIL and criticals > shots * again:
            break
        chances += [(value, chance * share) for value, share in damage.items()]
        damage += _one_of(check, chaining)
    return Odds(chances)


_NUMBER = "[0-9]{1,6}"
_NOTATION = re.compile(
    rf"(?P<shots>{_NUMBER}) ?av ?(?P<target>-?{_NUMBER})"
    rf"(?:(?:[*x×] ?| [*x×] )(?P<multiplier>{_NUMBER}))?"
    rf"(?:(?:\+ ?| \+ )(?P<bonus>{_NUMBER}))?"
    rf"(?:(?:c ?| c )(?P<critical>{_NUMBER}))?"
    r"(?= |$)"
)
# A comment that could be more of the check, as in `4AV6 *5` or `4AV1 0*5`, or a second check.
_MORE_NOTATION = re.compile(r" (?:[0-9]+ ?)?(?:[-+*x×c]|av) ?-?[0-9]| [+*x×]$")


def _match(text: str) -> re.Match[str]:
    found = _NOTATION.match(fold(text))
    if found is None:
        raise NotationError(f"cannot read '{text}' as a check; write it like 8AV7*5 or 4AV3*5+10C2")
    if _MORE_NOTATION.match(found.string, found.end()):
        rest = found.string[found.end() + 1 :]
        raise NotationError(
            f"in '{text}', '{rest}' could be part of the check or a comment; "
            "write one check with no spaces, and start a comment with a word"
        )
    return found


def comment_of(text: str) -> str:
    """The words that follow a check after a space, as they were typed."""
    return " ".join(text.split()[len(_match(text)[0].split()) :])


def parse_check(text: str, *, first_edition: bool) -> tuple[Check, bool]:
    """Reads `nAVm*p+tCx`. Also tells whether it has a multiplier; without, damage counts hits."""
    found = _match(text)
    if not 1 <= int(found["shots"]) <= MOST_SHOTS:
        raise NotationError(f"'{text}' rolls {found['shots']} dice; use 1 to {MOST_SHOTS}")
    if (found["bonus"] or found["critical"]) and not first_edition:
        raise NotationError(f"'{text}' has a critical bonus or value, which need --first-edition")
    deals_damage = found["multiplier"] is not None
    check = Check(
        shots=int(found["shots"]),
        target=int(found["target"]),
        multiplier=int(found["multiplier"] or 1),
        first_edition=first_edition,
        critical=min(2, int(found["critical"] or 1)),
        critical_bonus=int(found["bonus"] or 0) if deals_damage else 0,
    )
    return check, deals_damage
