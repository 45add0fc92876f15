"""What a timeline will cost a character that reacts as well as it can, in points of damage."""

from typing import NamedTuple

from game.bots.avandner.timeline import BY_RING, Threat, Timeline, TurnEnd
from game.engine.memo import Memo, remembered, remembered_up_to
from game.rulesets.avandner import forecast
from game.rulesets.avandner.attacks import Conditions
from game.rulesets.avandner.board import CENTRE, RANGE_NEEDED, Board, Cell
from game.rulesets.avandner.effects import AreaAttack, Drain, EnemyAttack, OnCells, Shift, Stall
from game.rulesets.avandner.hazards import hazard_on
from game.rulesets.avandner.jig_thrust import can_thrust, overdraws
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import CharacterState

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


class Status(NamedTuple):
    """What changes about a character from one stage of a timeline to the next."""

    cell: Cell
    energy: int
    stalled: bool
    moved: bool


def defender_of(setup: Setup, who: str, character: CharacterState, doubled: bool) -> Defender:
    spec = setup.party[who]
    lethal = character.sphere + (spec.microsphere_value if character.microspheres else 0)
    return Defender(setup, who, lethal, doubled and spec.reduces_damage("double"))


def status_of(character: CharacterState) -> Status:
    return Status(character.cell, character.energy, character.stalled, character.moved)


@remembered
def equivalent_cells(setup: Setup) -> dict[Cell, Cell]:
    """For each cell, the first that plays just like it, since every area repeats round the dial."""
    board = setup.board
    areas = [setup.area(effect) for effect in setup.effects if isinstance(effect, OnCells)]
    areas += [frozenset([escort.cell]) for escort in setup.escorts.values()]
    period = next(
        turn
        for turn in range(1, board.sectors + 1)
        if all(board.rotated(cell, turn) in area for area in areas for cell in area)
    )
    return {CENTRE: CENTRE} | {
        cell: board.cell((board.sector[cell] - 1) % period + 1, board.ring[cell])
        for cell in board.rim
    }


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
    frame = setup.party[who].frame
    turn = energy = 0.0
    wants_in = False
    for weapons, option in setup.options[who].attacks.items():
        for ring in ("out", "in", "centre"):
            cost = option.cost + (setup.rules.centre_cost if ring == "centre" else 0)
            if option.range >= RANGE_NEEDED[ring] and cost <= frame.energy:
                mean = forecast.attack_from(setup, who, weapons, ring, False, 0).damage.mean
                energy = max(energy, mean / max(cost, frame.output, 1))
                if mean > turn:
                    turn, wants_in = mean, ring != "out"
    return Prices(turn, energy * ENERGY_SHARE, wants_in)


@remembered_up_to(16384)
def _harm(defender: Defender, attack: EnemyAttack, ring: str, moved: bool, steps: int) -> float:
    conditions = Conditions(ring, moved, defender.doubled)
    damage = forecast.hit_on(defender.setup, defender.who, attack, conditions, steps).damage
    dying = TURNS_LOST_BY_DYING * prices_of(defender.setup, defender.who).turn
    return damage.mean + dying * damage.at_least(defender.lethal)


class TimelineCost:
    """The cost of a timeline from each status, worked out when it is first asked for."""

    def __init__(self, defender: Defender, timeline: Timeline) -> None:
        self.defender, self.timeline = defender, timeline
        self._setup = setup = defender.setup
        self._frame, self._options = setup.party[defender.who].frame, setup.options[defender.who]
        self._alike = equivalent_cells(setup)
        self._costs: dict[tuple[Cell, int, bool, bool], float] = {}
        self._moving_matters = setup.party[defender.who].reduces_damage("moved")
        if timeline:
            self._rest = timeline_cost(defender, timeline[1:])
            if not isinstance(timeline[0], str | TurnEnd):
                self._reach = cells_reached(setup, timeline[0])

    def cost(self, cell: Cell, energy: int, stalled: bool, moved: bool) -> float:
        key = (self._alike[cell], energy, stalled, moved and self._moving_matters)
        if (cost := self._costs.get(key)) is None:
            cost = self._costs[key] = self._work_out(*key)
        return cost

    def reactions(self, status: Status) -> dict[Cell | None, float]:
        """The cost of holding (None) and of each Jig Thrust. The timeline starts with an attack."""
        attack, ring = self.timeline[0], self._setup.board.ring
        assert isinstance(attack, EnemyAttack)
        start, energy, stalled, moved = status
        held = _harm(self.defender, attack, ring[start], moved, 0)
        costs: dict[Cell | None, float] = {None: held + self._rest.cost(*status)}
        if can_thrust(energy, stalled, self._setup.rules.thrust_cost):
            for cell, option in self._options.thrusts[start].items():
                left, stalls = max(0, energy - option.cost), overdraws(energy, option.cost)
                cost = self._rest.cost(cell, left, stalls, moved)
                if cell in self._reach or not isinstance(attack, AreaAttack):
                    cost += _harm(self.defender, attack, ring[cell], moved, len(option.path))
                costs[cell] = cost
        return costs

    def boosts(self, status: Status) -> dict[Cell | None, float]:
        """The cost of staying (None) and of each Boost Move. The timeline starts with one."""
        costs: dict[Cell | None, float] = {None: self._rest.cost(*status)}
        if not status.stalled:
            for cell, option in self._options.boosts[status.cell].items():
                if option.cost <= status.energy:
                    costs[cell] = self._rest.cost(cell, status.energy - option.cost, False, True)
        return costs

    def _work_out(self, cell: Cell, energy: int, stalled: bool, moved: bool) -> float:
        if not self.timeline:
            return self._cost_at_end(cell, energy, stalled)
        first, rest, board = self.timeline[0], self._rest.cost, self._setup.board
        if isinstance(first, str):
            if first == "boost":
                return min(self.boosts(Status(cell, energy, stalled, moved)).values())
            if first == "set":
                gained = 0 if stalled else self._frame.output
                return rest(cell, min(self._frame.energy, energy + gained), False, moved)
            cells = board.inner if cell == CENTRE else (cell,)
            return min([rest(each, energy, stalled, moved) for each in cells])
        if isinstance(first, TurnEnd):
            return self._hazard_cost(first, cell) + rest(cell, energy, stalled, moved)
        if cell not in self._reach:
            return rest(cell, energy, stalled, moved)
        if isinstance(first, EnemyAttack):
            return min(self.reactions(Status(cell, energy, stalled, moved)).values())
        return rest(*after_effect(board, first, cell, energy, stalled), moved)

    def _hazard_cost(self, end: TurnEnd, cell: Cell) -> float:
        if (hazard := hazard_on(end.hazards, cell)) is None:
            return 0.0
        setup, who = self._setup, self.defender.who
        # No microsphere guards against a hazard, so `lethal` may be too high by one's worth.
        fatal = hazard.damage + setup.party[who].microsphere_value >= self.defender.lethal
        return hazard.damage + fatal * TURNS_LOST_BY_DYING * prices_of(setup, who).turn

    def _cost_at_end(self, cell: Cell, energy: int, stalled: bool) -> float:
        """The cost of starting the next turn short of energy, stalled or out of range."""
        setup, frame = self._setup, self._frame
        prices = prices_of(setup, self.defender.who)
        lacking = frame.energy - energy + (frame.output if stalled else 0)
        if prices.wants_in and setup.board.ring[cell] == "out":
            lacking += setup.rules.step_cost
        # The last points are the dearest, since they are the ones that dodge.
        scarcity = 1 + SCARCITY * (lacking / max(1, frame.energy) - 0.5)
        return prices.energy * lacking * scarcity + (prices.turn if stalled else 0)


def after_effect(
    board: Board, effect: Shift | Drain | Stall, cell: Cell, energy: int, stalled: bool
) -> tuple[Cell, int, bool]:
    """A character's cell, energy and stall once an effect that is no attack has reached it."""
    if isinstance(effect, Drain):
        return cell, max(0, energy - effect.energy), stalled
    if isinstance(effect, Stall):
        return cell, energy, True
    return effect.destination(board, cell), energy, stalled


@remembered
def cells_reached(setup: Setup, threat: Threat) -> frozenset[Cell]:
    if isinstance(threat, AreaAttack):
        return setup.area(threat)
    rings = setup.board.ring.items()
    return frozenset(
        cell for cell, ring in rings if threat.who not in BY_RING or ring == threat.who
    )


@remembered_up_to(4096)
def timeline_cost(defender: Defender, timeline: Timeline) -> TimelineCost:
    return TimelineCost(defender, timeline)
