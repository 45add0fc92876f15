"""Avandner's search bot, which takes the choice with the best chance of winning, turns ahead.

It tries choices and the results of rolls on clones, a turn deeper in each pass, until its work
runs out. The `Evaluator` values the positions where a pass ends, and says what is worth trying.
"""

from contextlib import suppress
from operator import itemgetter
from typing import NamedTuple

from game.bots.avandner.attrition import attrition_of
from game.bots.avandner.evaluator import LOST, WON, Evaluator
from game.bots.avandner.greedy import plan_against_a_foe, worth_adding
from game.bots.avandner.search_node import SearchNode
from game.bots.avandner.timeline_cost import equivalent_cells, status_of
from game.bots.bot import Bot
from game.engine.arithmetic import add_up
from game.engine.battle import AnyBattle
from game.engine.events import Action
from game.rulesets.avandner import enemy_attacks, forecast
from game.rulesets.avandner.actions import EndTurn, Microsphere, Order, ToCell
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.state import ENEMY

PASSES = 4
FIRST_CHOICES = 12
LATER_CHOICES = 4
DROP_MARGIN = 0.1
"""A choice that is further behind the best after one pass is dropped. It narrows with each."""
_DEEPEST = 200
"""The most stops in one line of play. A long chain of triggers would exhaust the stack."""
_WEIGHABLE = ("turn", "order", "land")
"""The stops at which no doctrine is under way."""

Rated = list[tuple[float, Action]]


class Breadth(NamedTuple):
    choices: int
    """The most that are tried at a stop, the likeliest first."""
    bands: int
    """How many bands the damage roll of a hit on a character is split into."""


THIS_TURN = Breadth(3, 3)
LATER_TURNS = Breadth(2, 2)
NARROW = Breadth(1, 1)


class AvandnerSearch(Bot):
    """Keeps nothing between stops, so it can give a hint at any one."""

    work = 1000
    """The positions that one decision may try. Its first pass may take twice as many."""

    def decide(self, view: AnyBattle) -> Action:
        assert isinstance(view, AvandnerBattle)
        # The evaluator knows only the boss's sphere, so the greedy bot judges the other foes.
        if view.step.foe != ENEMY:
            return Microsphere(view.step.who, worth_adding(view))
        if view.step.kind == "turn" and view.state.foes():
            attacked = view.state.characters[view.step.who].attacked
            if not attacked and (action := plan_against_a_foe(view)):
                return action
        search, start = _Search(view), SearchNode.of(view)
        actions = search.likeliest(start, FIRST_CHOICES)
        # The first pass ends with the turn that is under way, or else as soon as it can.
        under_way = any(step.kind == "turn" for step in view.state.agenda)
        with suppress(_OutOfWork):
            for done in range(PASSES):
                if len(actions) == 1:
                    break
                search.limit = self.work if done else 2 * self.work
                rated = [(search.worth(start.after(a), under_way + done), a) for a in actions]
                least = max(worth for worth, _action in rated) - DROP_MARGIN / (1 + done)
                actions = _best([pair for pair in rated if pair[0] >= least], LATER_CHOICES)
        return actions[0]


class _OutOfWork(Exception):
    """Ends a pass that has used up its work. That pass's results are not used."""


class _Search:
    def __init__(self, view: AvandnerBattle) -> None:
        self.setup, self.evaluator = view.setup, Evaluator(view.setup)
        self.tried = self.limit = 0

    def worth(self, node: SearchNode, turns: int, depth: int = 0) -> float:
        """The value of a node, searching on until `turns` turns have ended."""
        self.tried += 1
        if self.tried + self.evaluator.work > self.limit or depth > _DEEPEST:
            raise _OutOfWork
        if node.outcome is not None:
            return WON if node.outcome == "player" else LOST
        kind = node.step.kind
        if node.turns >= turns and kind in _WEIGHABLE:
            return self.evaluator.worth(node.state)
        choices, bands = _breadth(node, turns)
        if node.rolling is not None:
            # Between thresholds, the worth of the enemy's sphere is close to a straight line.
            results = node.results(1 if kind == "damage-enemy" else bands)
            return add_up(
                [p * self.worth(node.after_roll(n), turns, depth + 1) for n, p in results]
            )
        actions = self.likeliest(node, choices)
        return max([self.worth(node.after(each), turns, depth + 1) for each in actions])

    def likeliest(self, node: SearchNode, most: int) -> list[Action]:
        """The legal actions that the lookaheads rate best, leaving out equivalent ones."""
        setup, state, step = self.setup, node.state, node.step
        if step.kind in ("damage-enemy", "damage-character"):
            return node.legal_actions()
        lookaheads = self.evaluator.lookaheads(state)
        rated: Rated = []
        if step.kind == "order":
            worths = {
                who: [lookahead.worth(*status_of(state.characters[who])) for lookahead in by_place]
                for who, by_place in lookaheads.items()
            }
            for action in node.legal_actions():
                assert isinstance(action, Order)
                rated.append((add_up(worths[who][n] for n, who in enumerate(action.order)), action))
            return _best(rated, most)
        cell, energy, stalled, moved = status_of(state.characters[step.who])
        for lookahead in lookaheads[step.who]:
            if step.kind == "turn":
                rated += lookahead.own_turn().turn_choices(cell, energy, stalled)
            elif step.kind == "thrust":
                attack = enemy_attacks.attack_in(setup, step)
                rated += lookahead.reactions(attack, cell, energy, stalled, moved)
            else:
                alike = equivalent_cells(setup)
                rated += [
                    (lookahead.worth(each.cell, energy, stalled, moved), each)
                    for each in node.legal_actions()
                    if isinstance(each, ToCell) and alike[each.cell] == each.cell
                ]
        if state.hazards and step.kind == "turn":
            rated = [(worth - self._hazard_cost(node, each), each) for worth, each in rated]
        return _best(rated, most)

    def _hazard_cost(self, node: SearchNode, action: Action) -> float:
        """What a turn's action costs by leaving the character in a hazard, with no move to come."""
        character = node.state.characters[node.step.who]
        if isinstance(action, ToCell):
            cell = action.cell
        elif isinstance(action, EndTurn) or character.moved or character.stalled:
            cell = character.cell
        else:
            return 0.0
        damage = forecast.hazard_damage(node.state).get(cell, 0)
        return attrition_of(self.setup).sphere_price * damage


def _breadth(node: SearchNode, turns: int) -> Breadth:
    # An attack on several characters would multiply their choices and their rolls.
    if node.turns > max(1, turns) or [s.kind for s in node.state.agenda].count("enemy-check") > 1:
        return NARROW
    in_first_doctrine = node.turns == 1 and node.step.kind not in _WEIGHABLE
    return THIS_TURN if node.turns == 0 or in_first_doctrine else LATER_TURNS


def _best(rated: Rated, most: int) -> list[Action]:
    """The best-rated actions, each once. A tie goes to the one listed earlier."""
    ranked = sorted(rated, key=itemgetter(0), reverse=True)
    return list(dict.fromkeys([action for _worth, action in ranked]))[:most]
