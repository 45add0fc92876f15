"""The places at a table. A seat owns units, and a person or a bot sits in it."""

from collections.abc import Mapping
from typing import NamedTuple

from game.engine.battle import AnyBattle, Pending
from game.engine.events import Side
from game.engine.language import N_
from game.rulesets import RULESETS

PERSON = "person"
ALLIES = "allies"
PLAYER_NAMES = {
    PERSON: N_("Person"),
    "random": N_("Easy bot"),
    "greedy": N_("Normal bot"),
    "search": N_("Hard bot"),
}
USUAL_SEATS: Mapping[Side, str] = {"player": PERSON, "enemy": "greedy"}


class Seat(NamedTuple):
    id: str
    side: Side
    units: frozenset[str]
    player: str
    """`PERSON`, or a bot's name."""
    real_dice: bool = False
    """Whether it is asked for the faces of its units' dice."""

    def may_answer(self, pending: Pending) -> bool:
        """Whether the choice is for one of this seat's units, or for its whole side."""
        return self.side == pending.side and (not pending.unit or pending.unit in self.units)


def seat_for_each_side(battle: AnyBattle, players: Mapping[Side, str]) -> list[Seat]:
    """A seat for each side, and one more if the level has allies, which a bot always plays."""
    sides, allies = RULESETS[battle.ruleset].sides, frozenset(battle.allies())
    seats = [Seat(s, s, frozenset(battle.units_of(s)) - allies, players[s]) for s in sides]
    if allies:
        bot = "greedy" if players["player"] == PERSON else players["player"]
        seats.append(Seat(ALLIES, "player", allies, bot))
    return seats
