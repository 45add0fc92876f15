"""Dice as BCDice users type them: `2D6+3`, `1D100<=40`, `8AV7*5`, `x3 ...`, and `S` for secret."""

import operator
import re
from collections import deque
from collections.abc import Callable
from typing import Annotated, NamedTuple

from game.engine.dice import Dice, SeededDice
from game.engine.errors import NotationError
from game.engine.language import _, listed
from game.engine.notation import fold
from game.engine.schema import Data, between
from game.rulesets.avandner.check import Check, comment_of, parse_check, roll_check

MOST_REPEATS = 20
MOST_DICE = 100
MOST_FACES = 1000
_MOST_TOKENS = 60
_LARGEST = 10**12

_PREFIX = re.compile(r"(?P<all>s)?(?:(?:x|rep|repeat)(?P<times>[0-9]{1,6}) (?P<each>s)?)?")
_CHECK = re.compile(r"[0-9]+ ?av ?-?[0-9]")
_SUM = re.compile(r"[-+*×/()0-9]*[0-9]d[0-9]")
_TOKEN = re.compile(r"[0-9]{1,6}d[0-9]{1,6}|[0-9]{1,6}|[<>=!]+|.")
# A comment that could be more of the sum, as in `2D6 +3`.
_MORE = re.compile(r"[-+*×/<>=]+ ?[0-9(]")
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
    "==": operator.eq,
    "<>": operator.ne,
    "!=": operator.ne,
}


class Rolled(Data, frozen=True, kw_only=True, omit_defaults=True):
    """One roll of a command. A sum has a `total`. A check has `hits`, and its damage as `total`."""

    dice: Annotated[tuple[int, ...], between(0, 2000)]
    total: int | None = None
    success: bool | None = None
    hits: int | None = None
    criticals: int = 0

    def words(self) -> str:
        parts = [] if self.total is None else [str(self.total)]
        if self.hits is not None:
            hits = _("hits {hits}, criticals {criticals}")
            damage = [_("damage {damage}").format(damage=each) for each in parts]
            parts = [hits.format(hits=self.hits, criticals=self.criticals), *damage]
        if self.success is not None:
            parts.append(_("success") if self.success else _("failure"))
        return f"[{' '.join(map(str, self.dice))}] → {listed(parts)}"


class DiceCommand(NamedTuple):
    times: int
    secret: bool
    comment: str
    sum: str = ""
    check: Check | None = None
    deals_damage: bool = False

    def roll(self, dice: Dice) -> tuple[Rolled, ...]:
        return tuple(self._once(dice) for _time in range(self.times))

    def _once(self, dice: Dice) -> Rolled:
        if self.check is None:
            return _Sum(self.sum, dice).rolled()
        roll = roll_check(self.check, dice)
        total = roll.damage if self.deals_damage else None
        return Rolled(dice=roll.dice, total=total, hits=roll.hits, criticals=roll.criticals)


def parse_command(text: str, *, first_edition: bool = False) -> DiceCommand | None:
    """Returns None for ordinary words. Raises for what begins as dice and cannot be read."""
    folded = fold(text)
    prefix = _PREFIX.match(folded)
    assert prefix is not None
    body = folded[prefix.end() :]
    if not (_CHECK.match(body) or _SUM.match(body)):
        return None
    times, secret = int(prefix["times"] or 1), bool(prefix["all"] or prefix["each"])
    if not 1 <= times <= MOST_REPEATS:
        raise NotationError(_("Repeat a roll 1 to {most} times").format(most=MOST_REPEATS))
    # The words as they were typed, so that a comment keeps its capitals.
    words = text.split()[bool(prefix["times"]) :]
    if _CHECK.match(body):
        typed = " ".join(words) if prefix[0] else text
        typed = typed[1:] if fold(typed).startswith("s") else typed
        check, deals_damage = parse_check(typed, first_edition=first_edition)
        return DiceCommand(times, secret, comment_of(typed), "", check, deals_damage)
    expression, _space, rest = body.partition(" ")
    if _MORE.match(rest):
        raise NotationError(_("Write the dice with no spaces, and start a comment with a word"))
    _Sum(expression, SeededDice(0)).rolled()
    return DiceCommand(times, secret, " ".join(words[1:]), expression)


class _Sum:
    """Rolls arithmetic on dice as it reads it. Division rounds down."""

    def __init__(self, text: str, dice: Dice) -> None:
        self._text, self._dice, self._faces = text, dice, list[int]()
        self._tokens = deque(_TOKEN.findall(text.replace("×", "*")))

    def rolled(self) -> Rolled:
        if len(self._tokens) > _MOST_TOKENS:
            raise self._unreadable()
        total, success = self._terms(), None
        if comparison := self._next(*_COMPARISONS):
            success = _COMPARISONS[comparison](total, self._terms())
        if self._tokens or abs(total) > _LARGEST:
            raise self._unreadable()
        return Rolled(dice=tuple(self._faces), total=total, success=success)

    def _next(self, *wanted: str) -> str:
        return self._tokens.popleft() if self._tokens and self._tokens[0] in wanted else ""

    def _terms(self) -> int:
        total = self._product()
        while sign := self._next("+", "-"):
            total += self._product() * (1 if sign == "+" else -1)
        return total

    def _product(self) -> int:
        total = self._factor()
        while sign := self._next("*", "/"):
            factor = self._factor()
            if sign == "/" and not factor:
                raise self._unreadable()
            total = total * factor if sign == "*" else total // factor
        return total

    def _factor(self) -> int:
        if self._next("-"):
            return -self._factor()
        if self._next("("):
            total = self._terms()
            if not self._next(")"):
                raise self._unreadable()
            return total
        if not self._tokens or self._tokens[0][0] not in "0123456789":
            raise self._unreadable()
        count, _d, faces = self._tokens.popleft().partition("d")
        if not faces:
            return int(count)
        if not (0 < int(count) <= MOST_DICE - len(self._faces) and 0 < int(faces) <= MOST_FACES):
            form = _("Roll 1 to {dice} dice, of 1 to {faces} faces")
            raise NotationError(form.format(dice=MOST_DICE, faces=MOST_FACES))
        shown = [self._dice.roll(int(faces)) for _die in range(int(count))]
        self._faces += shown
        return sum(shown)

    def _unreadable(self) -> NotationError:
        form = _("cannot read '{text}' as dice; write it like 2D6+3 or 1D100<=40")
        return NotationError(form.format(text=self._text[:80]))
