"""What a timeline will cost a character that reacts as well as it can, in points of damage."""

from typing import NamedTuple

from game.bots.avandner import moves
from game.bots.avandner.moves import Status
from game.bots.avandner.timeline import Timeline, TurnEnd
from game.engine.events import Action
from game.engine.memo import Memo, remembered, remembered_up_to
from game.rulesets.avandner import enemy_attacks, forecast, turns
from game.rulesets.avandner.attacks import Conditions
from game.rulesets.avandner.board import CENTRE, Cell
from game.rulesets.avandner.effects import EnemyAttack
from game.rulesets.avandner.hazards import hazard_on
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import ENEMY, CharacterState

TURNS_LOST_BY_DYING = 3.0
ENERGY_SHARE = 0.5
"""What a point of energy in hand is worth, as a share of the damage that it can be turned into."""
SCARCITY = 0.5
"""How much dearer the last point of energy is than the first."""


class Defender(NamedTuple):
    """The character that a timeline is costed for, apart from its `Status`."""

    setup: Setup
    who: str
    lethal: int
    """The least damage that would destroy it, microsphere and all."""
    doubled: bool

    @property
    def memo(self) -> Memo:
        return self.setup.memo


def defender_of(setup: Setup, who: str, character: CharacterState, doubled: bool) -> Defender:
    spec = setup.party[who]
    lethal = character.sphere + (spec.microsphere_value if character.microspheres else 0)
    return Defender(setup, who, lethal, doubled and spec.reduces_damage("double"))


class Prices(NamedTuple):
    turn: float
    """The mean damage of the character's best Attack."""
    energy: float
    wants_in: bool

    def sustained(self, output: int) -> float:
        """The mean damage of a turn that is paid for by one Set's recovery."""
        return min(self.turn, self.energy / ENERGY_SHARE * max(1, output))


@remembered
def prices_of(setup: Setup, who: str) -> Prices:
    frame, board = setup.party[who].frame, setup.board
    turn = energy = 0.0
    wants_in = False
    for cell in (board.cell(1, "out"), board.cell(1, "in"), CENTRE):
        ring, fare = board.ring[cell], setup.rules.centre_cost * (cell == CENTRE)
        needed = setup.range_needed(cell, ENEMY)
        for attack in turns.attacks_on(setup, who, ENEMY, needed, frame.energy - fare):
            cost = fare + setup.options[who].attacks[attack.weapons].cost
            mean = forecast.attack_from(setup, who, attack.weapons, ring, False, 0).damage.mean
            energy = max(energy, mean / max(cost, frame.output, 1))
            if mean > turn:
                turn, wants_in = mean, ring != "out"
    return Prices(turn, energy * ENERGY_SHARE, wants_in)


@remembered_up_to(16384)
def _harm(defender: Defender, attack: EnemyAttack, cell: Cell, moved: bool, steps: int) -> float:
    setup, who = defender.setup, defender.who
    if enemy_attacks.escapes(setup, attack, cell):
        return 0.0
    conditions = Conditions(setup.board.ring[cell], moved, defender.doubled)
    damage = forecast.hit_on(setup, who, attack, conditions, steps).damage
    dying = TURNS_LOST_BY_DYING * prices_of(setup, who).turn
    return damage.mean + dying * damage.at_least(defender.lethal)


class TimelineCost(dict[Status, float]):
    """The cost of a timeline from each status, worked out when it is first looked up."""

    def __init__(self, defender: Defender, timeline: Timeline) -> None:
        self._defender, self._setup, self._who = defender, defender.setup, defender.who
        self._first = timeline[0] if timeline else None
        self._rest = timeline_cost(defender, timeline[1:]) if timeline else self
        self._alike = moves.equivalent_cells(self._setup)
        self._moving_matters = self._setup.party[self._who].reduces_damage("moved")
        self._attacked: frozenset[Cell] | None = None
        if isinstance(self._first, EnemyAttack):
            self._attacked = moves.cells_attacked(self._setup, self._first)
        self._harms: dict[tuple[Cell, bool, int], float] = {}

    def __missing__(self, status: Status) -> float:
        cell, energy, stalled, moved = status
        usual = Status(self._alike[cell], energy, stalled, moved and self._moving_matters)
        self[status] = cost = self._work_out(status) if usual == status else self[usual]
        return cost

    def reactions(self, status: Status) -> dict[Action, float]:
        """The cost of each answer to the attack that the timeline starts with."""
        costs, attack, harms = {}, self._first, self._harms
        assert isinstance(attack, EnemyAttack)
        for action, (after, steps) in moves.thrusts(self._setup, self._who, status).items():
            if (harm := harms.get(key := (after.cell, after.moved, steps))) is None:
                harm = harms[key] = _harm(self._defender, attack, *key)
            costs[action] = self._rest[after] + harm
        return costs

    def _work_out(self, status: Status) -> float:
        setup, who, first, rest = self._setup, self._who, self._first, self._rest
        if self._attacked is not None:
            struck = status.cell in self._attacked
            return min(self.reactions(status).values()) if struck else rest[status]
        if first is None:
            return self._cost_at_end(status)
        if isinstance(first, TurnEnd):
            return self._hazard_cost(first, status.cell) + rest[status]
        if not isinstance(first, str):
            return rest[moves.after_effect(setup, who, first, status)]
        if first == "set":
            return rest[moves.after_set(setup, who, status)]
        if first == "boost":
            return min(map(rest.__getitem__, (status, *moves.boosts(setup, who, status).values())))
        landings = setup.options[who].landings if status.cell == CENTRE else ()
        return min([rest[Status(each.cell, *status[1:])] for each in landings] or [rest[status]])

    def _hazard_cost(self, end: TurnEnd, cell: Cell) -> float:
        if (hazard := hazard_on(end.hazards, cell)) is None:
            return 0.0
        setup, who = self._setup, self._who
        # No microsphere guards against a hazard, so `lethal` may be too high by one's worth.
        fatal = hazard.damage + setup.party[who].microsphere_value >= self._defender.lethal
        return hazard.damage + fatal * TURNS_LOST_BY_DYING * prices_of(setup, who).turn

    def _cost_at_end(self, status: Status) -> float:
        """The cost of starting the next turn short of energy, stalled or out of range."""
        setup, frame = self._setup, self._setup.party[self._who].frame
        prices = prices_of(setup, self._who)
        lacking = frame.energy - status.energy + (frame.output if status.stalled else 0)
        if prices.wants_in and setup.board.ring[status.cell] == "out":
            lacking += setup.rules.step_cost
        # The last points are the dearest, since they are the ones that dodge.
        scarcity = 1 + SCARCITY * (lacking / max(1, frame.energy) - 0.5)
        return prices.energy * lacking * scarcity + (prices.turn if status.stalled else 0)


@remembered_up_to(4096)
def timeline_cost(defender: Defender, timeline: Timeline) -> TimelineCost:
    return TimelineCost(defender, timeline)
