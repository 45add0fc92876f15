"""Scores the plans at each kind of stop, by damage dealt less the cost of what follows."""

from collections.abc import Iterable, Iterator
from typing import assert_never, cast

from game.bots.avandner import moves
from game.bots.avandner.moves import status_of
from game.bots.avandner.timeline import Foresight, Timeline
from game.bots.avandner.timeline_cost import TimelineCost, defender_of, prices_of, timeline_cost
from game.bots.avandner.turn import Scored, Turn
from game.engine.arithmetic import add_up
from game.rulesets.avandner import enemy_attacks, forecast
from game.rulesets.avandner.actions import EndTurn, Microsphere, Order, ToCell
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.state import ENEMY, ChoiceKind

NEAR_ITS_END = 0.5
"""The enemy's sphere, as a share of a good turn's damage, under which attack comes first."""


def scores(view: AvandnerBattle) -> Iterable[Scored]:
    """Of equal plans, the one to prefer comes first."""
    who = view.step.who
    match kind := cast(ChoiceKind, view.step.kind):
        case "turn":
            return _turns(view, who)
        case "thrust":
            declared = enemy_attacks.attack_in(view.setup, view.step)
            ahead = _cost(view, who, (declared, *Foresight(view, who).until_next_turn()))
            costs = ahead.reactions(status_of(view.state.characters[who]))
            return [(-cost, (action,)) for action, cost in costs.items()]
        case "order":
            return _orders(view)
        case "place" | "land":
            return _cells(view, who)
        case "damage-enemy" | "damage-character":
            spends = _worth_adding(view) if kind == "damage-enemy" else _worth_guarding(view)
            return [(0.0, (Microsphere(who, spends),)), (0.0, (Microsphere(who, not spends),))]
        case _:
            assert_never(kind)


def _cost(view: AvandnerBattle, who: str, timeline: Timeline) -> TimelineCost:
    character = view.state.characters[who]
    return timeline_cost(defender_of(view.setup, who, character, character.doubled), timeline)


def _turns(view: AvandnerBattle, who: str) -> Iterable[Scored]:
    character = view.state.characters[who]
    status = status_of(character)
    if not character.attacked:
        return Turn(view, who).scores(status)
    ahead = _cost(view, who, Foresight(view, who).until_next_turn())
    ways = {EndTurn(who): status, **moves.boosts(view.setup, who, status)}
    return [(-ahead[there], (action,)) for action, there in ways.items()]


def _orders(view: AvandnerBattle) -> Iterator[Scored]:
    """Scores each action order by what waiting for their turns costs the characters."""
    costs: dict[tuple[str, int], float] = {}
    for action in view.legal_actions():
        order = cast(Order, action).order
        for place, who in enumerate(order):
            # Who comes before it matters far less than how many do.
            if (who, place) not in costs:
                foresight = Foresight(view, who)
                foresight.state.order = order
                ahead = _cost(view, who, foresight.until_next_turn())
                costs[who, place] = ahead[status_of(view.state.characters[who])]
        yield -add_up([costs[who, order.index(who)] for who in sorted(order)]), (action,)


def _cells(view: AvandnerBattle, who: str) -> Iterator[Scored]:
    """Scores each cell to start on or land on, by its safety and the turn that it allows."""
    now, foresight = status_of(view.state.characters[who]), Foresight(view, who)
    ahead, waiting = _cost(view, who, foresight.until_next_turn()), _cost(view, who, ())
    turn = None if foresight.outcome else Turn(foresight, who)
    # Of cells that no area tells apart, the first stands for them all.
    alike = moves.equivalent_cells(view.setup)
    for action in cast(list[ToCell], view.legal_actions()):
        if alike[action.cell] == action.cell:
            status = now._replace(cell=action.cell)
            worths = [each[0] for each in turn.scores(status._replace(moved=False))] if turn else []
            # The turn's own worth takes the place of the guess at how ready it will be.
            yield max(worths, default=0.0) - ahead[status] + waiting[status], (action,)


def _worth_adding(view: AvandnerBattle) -> bool:
    """Whether to add a microsphere to an Attack: to win, or a spare one if a foe's end is near."""
    who, foe = view.step.who, view.step.foe
    character, sphere = view.state.characters[who], view.state.foe(foe).sphere
    finishes = forecast.pending_damage(view, spend=True) >= sphere
    if foe != ENEMY:
        return finishes and character.microspheres > 1
    left = sphere - forecast.pending_damage(view, spend=False)
    near = left <= NEAR_ITS_END * prices_of(view.setup, who).turn
    return finishes or (near and character.microspheres > 1)


def _worth_guarding(view: AvandnerBattle) -> bool:
    """Whether to guard with a microsphere: to survive, or a spare one if none of it is wasted."""
    character, spec = view.state.characters[view.step.who], view.setup.party[view.step.who]
    kept, spent = (forecast.pending_damage(view, spend) for spend in (False, True))
    whole = kept - spent == spec.microsphere_value
    return kept >= character.sphere or (whole and character.microspheres > 1)
