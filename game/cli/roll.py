"""`boostline roll`"""

import json
import re
from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Annotated, TypeVar

import typer
from msgspec import structs

from game.cli.output import say
from game.engine.dice import Dice, ScriptedDice, SecretDice
from game.engine.errors import BoostlineError, ScriptedDiceError
from game.engine.notation import fold
from game.engine.odds import Odds
from game.rulesets.avandner.check import (
    comment_of,
    damage_odds,
    parse_check,
    roll_check,
)
from game.table.dice_commands import DiceCommand, Rolled, parse_command

T = TypeVar("T")

_MOST_ROWS = 60
_RARE = 0.0005


def roll(
    expression: Annotated[
        str, typer.Argument(metavar="EXPR", help="Such as 8AV7*5, 2D6+3 or x3 1D100<=40.")
    ],
    first_edition: Annotated[
        bool, typer.Option("--first-edition", help="A critical adds a die, not a hit.")
    ] = False,
    dice: Annotated[
        str | None, typer.Option(metavar="1,3,6", help="These faces instead of a roll.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one object.")] = False,
) -> None:
    """Roll dice, or an Avandner attack check with its odds."""
    command = parse_command(expression, first_edition=first_edition)
    if command and (command.sum or not fold(expression)[0].isdigit()):
        _print_rolls(command, _rolled(command.roll, dice), as_json)
        return
    check, deals_damage = parse_check(expression, first_edition=first_edition)
    rolled = _rolled(partial(roll_check, check), dice)
    odds, comment = damage_odds(check), comment_of(expression)
    if as_json:
        damage = rolled.damage if deals_damage else None
        chances = {"mean": odds.mean, "odds": dict(odds.items())}
        say(json.dumps({**rolled._asdict(), "damage": damage, **chances, "comment": comment}))
        return
    if comment:
        say(f"Comment: {comment}")
    say(f"Dice: {' '.join(map(str, rolled.dice))}")
    say(f"Hits: {rolled.hits}")
    say(f"Criticals: {rolled.criticals}")
    if deals_damage:
        say(f"Damage: {rolled.damage}")
    _print_odds(odds, "damage" if deals_damage else "hits")


def _print_rolls(command: DiceCommand, rolls: tuple[Rolled, ...], as_json: bool) -> None:
    if as_json:
        fields = {"comment": command.comment, "secret": command.secret}
        say(json.dumps({"rolls": [structs.asdict(each) for each in rolls], **fields}))
        return
    if command.comment:
        say(f"Comment: {command.comment}")
    for each in rolls:
        say(each.words())


def _rolled(roll: Callable[[Dice], T], text: str | None) -> T:
    """Rolls freely, or with the faces in `text`, which must all be used."""
    if text is None:
        return roll(SecretDice())
    faces = re.findall(r"[^ ,、]+", fold(text))
    if not all(re.fullmatch("[0-9]{1,6}", face) for face in faces):
        raise BoostlineError(f"--dice: cannot read '{text}'; write the faces like 1,3,6")
    dice = ScriptedDice(map(int, faces))
    try:
        rolled = roll(dice)
    except ScriptedDiceError as error:
        raise BoostlineError(f"--dice: {error}") from None
    if dice.faces:
        raise BoostlineError(f"--dice: {len(faces)} faces are given, but it rolls {dice.rolled}")
    return rolled


def _print_odds(odds: Odds, unit: str) -> None:
    say("")
    say(f"Mean {unit}: {odds.mean:.2f}")
    rows = _rows(odds)
    names = [f"{row[0]}" if len(row) == 1 else f"{row[0]}-{row[-1]}" for row in rows]
    width, chances = max(7, *map(len, names)), dict(odds.items())
    say(f"{unit.capitalize():>{width}}  Exactly  At least")
    for name, row in zip(names, rows, strict=True):
        chance = sum(chances[value] for value in row)
        say(f"{name:>{width}}  {chance:7.1%}  {odds.at_least(row[0]):8.1%}")


def _rows(odds: Odds) -> list[list[int]]:
    """Groups the results into rows. Rare ones at each end share a row, as do all if too many."""
    values = [value for value, _chance in odds.items()]
    likely = [index for index, (_value, chance) in enumerate(odds.items()) if chance >= _RARE]
    first, end = (likely[0], likely[-1] + 1) if likely else (0, len(values))
    size = ceil((end - first) / _MOST_ROWS)
    middle = [values[start : min(start + size, end)] for start in range(first, end, size)]
    return [row for row in (values[:first], *middle, values[end:]) if row]
