"""One character's lookahead: the damage that it can deal in coming rounds, less what it takes.

It is a chain of stages. Its worth from each `Status` is worked out when first asked for, so
energy is valued by the attacks and dodges that it will really pay for.
"""

from array import array
from math import inf
from typing import Literal, NamedTuple

from game.bots.avandner.attrition import attrition_of, mean_blow
from game.bots.avandner.timeline import BY_RING, Threat
from game.bots.avandner.timeline_cost import (
    after_effect,
    cells_reached,
    equivalent_cells,
    prices_of,
)
from game.engine.arithmetic import add_up
from game.engine.events import Action
from game.engine.memo import remembered, remembered_up_to
from game.rulesets.avandner import forecast
from game.rulesets.avandner.actions import Attack, EndTurn, Hold
from game.rulesets.avandner.attacks import Conditions
from game.rulesets.avandner.board import CENTRE, Cell, Ring
from game.rulesets.avandner.effects import AreaAttack, EnemyAttack, TargetAttack
from game.rulesets.avandner.jig_thrust import can_thrust, overdraws
from game.rulesets.avandner.setup import MoveOption, Setup

BEST_PLACE_SHARE = 0.6
"""How often a character is assumed to get its best place in a later round's action order."""
ENERGY_LEFT = 1.3
"""The worth of energy left at a lookahead's end, as a multiple of the greedy bot's price."""


class Risk(NamedTuple):
    threat: Threat
    chance: float
    """The chance that the effect happens and names this character."""


class TurnStage(NamedTuple):
    may_attack: bool
    may_boost: bool
    barrier: int
    sets_off: tuple[Risk, ...] = ()
    """What an Attack in this turn may bring on, before any Boost Move."""


class RoundStage(NamedTuple):
    lookaheads: tuple["Lookahead", ...]
    """A lookahead for each place in the action order."""


Stage = TurnStage | Risk | RoundStage | Literal["land", "set", "end"]


class DistinctMoves(NamedTuple):
    """A character's moves from each cell, keeping only one of any that are equivalent."""

    boosts: dict[Cell, list[MoveOption]]
    thrusts: dict[Cell, list[MoveOption]]
    landings: list[Cell]


class Layout(NamedTuple):
    """Where a lookahead's array holds the worth of each status. Thousands of arrays are cached."""

    rows: dict[Cell, int]
    moved: int
    """The offset for a character that has moved, or 0 if moving changes no damage to it."""
    size: int


@remembered
def _layout_of(setup: Setup, who: str) -> Layout:
    spec, alike = setup.party[who], equivalent_cells(setup)
    kinds, row = list(dict.fromkeys(alike.values())), 2 * (spec.frame.energy + 1)
    size = len(kinds) * row
    moved = size if spec.reduces_damage("moved") else 0
    return Layout({cell: kinds.index(alike[cell]) * row for cell in alike}, moved, size + moved)


@remembered
def distinct_moves(setup: Setup, who: str) -> DistinctMoves:
    alike, options = equivalent_cells(setup), setup.options[who]
    moves = DistinctMoves({}, {}, [cell for cell in setup.board.inner if alike[cell] == cell])
    for start in setup.board.cells:
        boosts: dict[Cell, MoveOption] = {}
        for end, boost in sorted(options.boosts[start].items(), key=lambda each: each[1].cost):
            boosts.setdefault(alike[end], boost)
        thrusts: dict[tuple[Cell, int], MoveOption] = {}
        for end, thrust in options.thrusts[start].items():
            thrusts.setdefault((alike[end], len(thrust.path)), thrust)
        moves.boosts[start], moves.thrusts[start] = list(boosts.values()), list(thrusts.values())
    return moves


class Lookahead:
    """A stage, followed by the `rest` of the lookahead."""

    def __init__(self, setup: Setup, who: str, stage: Stage, rest: "Lookahead | None") -> None:
        self.setup, self.who, self.stage = setup, who, stage
        self._rest = rest or self
        self._frame, self._moves = setup.party[who].frame, distinct_moves(setup, who)
        self._rows, self._moved, size = _layout_of(setup, who)
        self._worths = array("d", [inf]) * size
        if isinstance(stage, Risk):
            self._reach = cells_reached(setup, stage.threat)
        elif isinstance(stage, TurnStage):
            self._attacked = self._part(TurnStage(False, stage.may_boost, 0))
            for risk in reversed(stage.sets_off):
                self._attacked = lookahead_of(setup, who, risk, self._attacked)
            self._boosted = self._part(stage._replace(may_boost=False))

    def _part(self, turn: TurnStage) -> "Lookahead":
        if turn == self.stage:
            return self
        if turn.may_attack or turn.may_boost:
            return lookahead_of(self.setup, self.who, turn, self._rest)
        return self._rest

    def worth(self, cell: Cell, energy: int, stalled: bool, moved: bool) -> float:
        index = self._rows[cell] + 2 * energy + stalled + moved * self._moved
        if (worth := self._worths[index]) == inf:
            worth = self._worths[index] = self._work_out(cell, energy, stalled, moved)
        return worth

    def own_turn(self) -> "Lookahead":
        """The rest of this lookahead from the character's next turn."""
        return self if isinstance(self.stage, TurnStage) else self._rest.own_turn()

    def turn_choices(self, cell: Cell, energy: int, stalled: bool) -> list[tuple[float, Action]]:
        """The worth of each action open to the character. The first stage must be its turn."""
        turn = self.stage
        assert isinstance(turn, TurnStage)
        moved = not turn.may_boost
        choices: list[tuple[float, Action]] = []
        if turn.may_attack:
            ring, after = self.setup.board.ring[cell], self._attacked.worth
            for mean, cost, attack in _attacks(self.setup, self.who, ring, moved, turn.barrier):
                if cost <= energy:
                    choices.append((mean + after(cell, energy - cost, stalled, moved), attack))
        choices.append((self._rest.worth(cell, energy, stalled, moved), EndTurn(self.who)))
        if turn.may_boost and not stalled:
            after = self._boosted.worth
            for boost, _path, cost in self._moves.boosts[cell]:
                if cost <= energy:
                    choices.append((after(boost.cell, energy - cost, False, True), boost))
        return choices

    def reactions(
        self, attack: EnemyAttack, cell: Cell, energy: int, stalled: bool, moved: bool
    ) -> list[tuple[float, Action]]:
        """The worth of holding and of each Jig Thrust, if `attack` comes just before this."""
        setup, rings = self.setup, self.setup.board.ring
        area = setup.area(attack) if isinstance(attack, AreaAttack) else rings
        held = _harm(setup, self.who, attack, rings[cell], moved, 0)
        choices: list[tuple[float, Action]] = [
            (self.worth(cell, energy, stalled, moved) - held, Hold(self.who))
        ]
        if can_thrust(energy, stalled, setup.rules.thrust_cost):
            for thrust, path, cost in self._moves.thrusts[cell]:
                end = thrust.cell
                worth = self.worth(end, max(0, energy - cost), overdraws(energy, cost), moved)
                if end in area:
                    worth -= _harm(setup, self.who, attack, rings[end], moved, len(path))
                choices.append((worth, thrust))
        return choices

    def _work_out(self, cell: Cell, energy: int, stalled: bool, moved: bool) -> float:
        stage, rest, frame = self.stage, self._rest.worth, self._frame
        if isinstance(stage, Risk):
            spared = rest(cell, energy, stalled, moved)
            if cell not in self._reach:
                return spared
            struck = self._struck(stage.threat, cell, energy, stalled, moved)
            return spared + stage.chance * (struck - spared)
        if isinstance(stage, TurnStage):
            return _best(self.turn_choices(cell, energy, stalled))
        if isinstance(stage, RoundStage):
            worths = [
                lookahead.worth(cell, energy, stalled, moved) for lookahead in stage.lookaheads
            ]
            mean = add_up(worths) / len(worths)
            return mean + BEST_PLACE_SHARE * (max(worths) - mean)
        if stage == "land":
            cells = self._moves.landings if cell == CENTRE else [cell]
            return max([rest(each, energy, stalled, moved) for each in cells])
        if stage == "set":
            gained = 0 if stalled else frame.output
            return rest(cell, min(frame.energy, energy + gained), False, moved)
        return ENERGY_LEFT * prices_of(self.setup, self.who).energy * (energy - frame.output)

    def _struck(self, threat: Threat, cell: Cell, energy: int, stalled: bool, moved: bool) -> float:
        setup, rest = self.setup, self._rest
        if not isinstance(threat, EnemyAttack):
            return rest.worth(*after_effect(setup.board, threat, cell, energy, stalled), moved)
        worth = _best(rest.reactions(threat, cell, energy, stalled, moved))
        if isinstance(threat, TargetAttack) and threat.who not in BY_RING:
            # `attrition` counts the blow itself, so only what is saved of it counts here.
            worth += attrition_of(setup).sphere_price * mean_blow(setup, self.who, threat)
        return worth


@remembered_up_to(4096)
def lookahead_of(setup: Setup, who: str, stage: Stage, rest: Lookahead | None) -> Lookahead:
    return Lookahead(setup, who, stage, rest)


def _best(choices: list[tuple[float, Action]]) -> float:
    return max([worth for worth, _action in choices])


@remembered
def _attacks(
    setup: Setup, who: str, ring: Ring, moved: bool, barrier: int
) -> list[tuple[float, int, Attack]]:
    """The mean damage and the cost of each Attack that is in range."""
    found = []
    for attack, _weapons, cost, _range in setup.options[who].attacks_from[ring]:
        damage = forecast.attack_from(setup, who, attack.weapons, ring, moved, barrier).damage
        found.append((damage.mean, cost, attack))
    return found


@remembered_up_to(4096)
def _harm(setup: Setup, who: str, attack: EnemyAttack, ring: str, moved: bool, steps: int) -> float:
    hit = forecast.hit_on(setup, who, attack, Conditions(ring, moved, False), steps)
    return attrition_of(setup).sphere_price * hit.damage.mean
