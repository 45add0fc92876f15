"""The places at a table. A seat owns units, and a person or a bot sits in it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from game.engine.battle import AnyBattle, Pending
from game.engine.events import Side
from game.engine.language import N_
from game.rulesets import RULESETS

PERSON = "person"
ALLIES = "allies"
OFFERED_PLAYERS = {
    PERSON: N_("Person"),
    "easy": N_("Easy bot"),
    "greedy": N_("Normal bot"),
    "search": N_("Hard bot"),
}
PLAYER_NAMES = OFFERED_PLAYERS | {"random": N_("Random bot")}
"""Everyone who can hold a seat. The screens do not offer `random`, which is for tests."""
USUAL_SEATS: Mapping[Side, str] = {"player": PERSON, "enemy": "greedy"}
MOST_PLAYER_SEATS = 8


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


def seat_for_each_pilot(battle: AnyBattle, enemy: str = PERSON) -> list[Seat]:
    """A person's seat for each of the players' machines or characters, and one for the enemy.

    An enemy that makes no choices has a seat all the same, for whoever rolls its dice.
    """
    corrector = RULESETS[battle.ruleset].corrector
    pilots = corrector.pilots(battle.level) if corrector else battle.units_of("player")[:1]
    seats = [
        Seat(f"player-{number}", "player", frozenset([unit]), PERSON)
        for number, unit in enumerate(pilots[:MOST_PLAYER_SEATS], 1)
    ]
    if allies := frozenset(battle.allies()):
        seats.append(Seat(ALLIES, "player", allies, "greedy"))
    return covering([*seats, Seat("enemy", "enemy", frozenset(), enemy)], battle)


def enemy_player(battle: AnyBattle) -> str:
    """Who has the enemy's seat at a new table. Nobody need sit for one that makes no choices."""
    return PERSON if "enemy" in RULESETS[battle.ruleset].sides else "greedy"


def covering(seats: Sequence[Seat], battle: AnyBattle) -> list[Seat]:
    """The seats with each unit in one of its own side's: the first, if it had none."""
    owners: dict[str, str] = {}
    for seat in seats:
        owners |= dict.fromkeys(seat.units.intersection(battle.units_of(seat.side)), seat.id)
    for seat in seats:
        owners = dict.fromkeys(battle.units_of(seat.side), seat.id) | owners
    return [
        seat._replace(units=frozenset(unit for unit, owner in owners.items() if owner == seat.id))
        for seat in seats
    ]


def with_unit(seats: Iterable[Seat], unit: str, owner: str) -> list[Seat]:
    return [
        seat._replace(units=seat.units | {unit} if seat.id == owner else seat.units - {unit})
        for seat in seats
    ]


def players_by_side(seats: Iterable[Seat], ruleset: str) -> dict[Side, str]:
    """Who plays each side that makes choices. A side with any person is a person's."""
    players: dict[Side, str] = {}
    for seat in seats:
        if seat.side in RULESETS[ruleset].sides and players.get(seat.side) != PERSON:
            players[seat.side] = seat.player
    return players
