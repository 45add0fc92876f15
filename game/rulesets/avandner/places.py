"""Grades every cell that a character can reach, by the shot from it and the danger on it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from game.engine.events import Action
from game.engine.odds import Odds
from game.rulesets.avandner import forecast, turns
from game.rulesets.avandner.actions import Attack, Thrust, ToCell
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.board import CENTRE, Cell
from game.rulesets.avandner.effects import TargetAttack
from game.rulesets.avandner.level import Doctrine
from game.rulesets.avandner.rehearsal import Fate, at_next_turn, fate
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import ENEMY, AvandnerState

Shot = Literal["none", "poor", "good"]
Danger = Literal["safe", "hurt", "heavy", "lethal"]
Price = Literal["cheap", "costly", "stalls"]

GOOD_SHARE = 0.75
"""A good shot has this share of the best mean damage in reach."""
LETHAL_CHANCE = 0.1
"""Criticals let almost any check destroy, so a cell is lethal only from this chance up."""
HEAVY_SHARE = 1 / 3
"""Heavy damage takes, on average, this share of the sphere that is left."""


class Grade(NamedTuple):
    shot: Shot
    danger: Danger
    price: Price
    """Costly is more than half of the energy in hand."""


class Outlook(NamedTuple):
    """The forecast for one cell."""

    grade: Grade
    cost: int
    dealt: Odds | None
    """The damage of the best Attack from there, in this turn or else in the character's next."""
    fate: Fate
    foe: str
    """What that Attack is aimed at."""


class Survey(NamedTuple):
    who: str
    """The character that chooses, or at the Set the one that acts first."""
    outlooks: dict[Cell, Outlook]
    """For the cells that it can choose, and the one where it can stay."""
    fates: dict[str, Fate]
    """What comes to each character where it stands."""


def danger_of(coming: Fate, sphere: int) -> Danger:
    if coming.damage is None or not coming.damage.mean:
        return "safe"
    if coming.fatal >= LETHAL_CHANCE:
        return "lethal"
    return "heavy" if coming.damage.mean >= HEAVY_SHARE * sphere else "hurt"


def best_attack(
    battle: AvandnerBattle, who: str, foe: str | None = None
) -> tuple[Attack, Odds] | None:
    """Of a character's Attacks in its turn, on `foe` or on any, the one of most mean damage."""
    choices = turns.turn_choices(battle.setup, battle.state, who)
    found = [
        (each, forecast.attack(battle, who, each.weapons, each.foe).damage)
        for each in choices
        if isinstance(each, Attack) and foe in (None, each.foe)
    ]
    return max(found, key=lambda pair: pair[1].mean, default=None)


def _dealt(
    battle: AvandnerBattle, who: str, move: ToCell | None, foes: Sequence[str | None]
) -> tuple[Odds | None, str]:
    """The best shot at the first of `foes` that is in range, and at whom it is."""
    then = at_next_turn(battle, who, move)
    shots = (best_attack(then, who, foe) for foe in foes if not then.outcome)
    best = next(filter(None, shots), None)
    return (best[1], best[0].foe) if best and best[1].mean else (None, ENEMY)


def _price(battle: AvandnerBattle, move: ToCell | None, cost: int) -> Price:
    if isinstance(move, Thrust) and forecast.reaction(battle, move.cell).stalls:
        return "stalls"
    return "costly" if move and 2 * cost > battle.state.characters[move.who].energy else "cheap"


def _outlooks(battle: AvandnerBattle, who: str, foes: Sequence[str | None]) -> dict[Cell, Outlook]:
    character = battle.state.characters[who]
    moves: dict[Cell, ToCell | None] = {
        each.cell: each for each in battle.legal_actions() if isinstance(each, ToCell)
    }
    if battle.step.kind in ("turn", "thrust"):
        moves[character.cell] = None
    dealt = {cell: _dealt(battle, who, move, foes) for cell, move in moves.items()}
    best = max((each.mean for each, _foe in dealt.values() if each), default=0)
    outlooks = {}
    for cell, move in moves.items():
        coming, (odds, aimed_at) = fate(battle, who, move, later=True), dealt[cell]
        cost = forecast.cost(battle, move) if move else 0
        shot: Shot = "none" if not odds else "good" if odds.mean >= GOOD_SHARE * best else "poor"
        grade = Grade(shot, danger_of(coming, character.sphere), _price(battle, move, cost))
        outlooks[cell] = Outlook(grade, cost, odds, coming, aimed_at)
    return outlooks


def survey(
    battle: AvandnerBattle,
    order: Action | None = None,
    foe: str | None = None,
    kept: str | None = None,
) -> Survey:
    """Surveys the dial at a stop. At the Set, `order` is the action order being considered.

    Shots are graded against `foe`, or with None against whichever foe takes most. A `kept`
    target comes before that, wherever it is in range.
    """
    if battle.outcome is not None:
        return Survey("", {}, {})
    state = battle.state
    if battle.step.kind == "order":
        who = getattr(order, "order", state.survivors())[0]
    else:
        who = battle.step.who
    outlooks = _outlooks(battle, who, (kept, None) if kept and not foe else (foe,))
    # Whoever is in the centre before a turn begins has still to choose where it lands.
    unsettled = ("", CENTRE) if battle.step.kind in ("order", "land") else ("",)
    standing = [name for name in state.survivors() if state.characters[name].cell not in unsettled]
    return Survey(who, outlooks, {name: fate(battle, name, order) for name in standing})


def targets_of(
    setup: Setup, state: AvandnerState, doctrine: Doctrine
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Whom a doctrine would attack by name now, and whom only if the random draw falls on them."""
    aimed = [each for each in doctrine.effects if isinstance(each, TargetAttack)]
    sure = tuple(
        who
        for each in aimed
        if state.survivors() and (each.who != "random" or len(state.survivors()) == 1)
        for who in each.victims(setup, state)
    )
    at_risk = forecast.threat(setup, state, doctrine)[1]
    return sure, tuple(dict.fromkeys(who for who in at_risk if who not in sure))
