"""Forecasts worked out without a rehearsal, to check the dial's marks against."""

from collections.abc import Iterable, Iterator
from functools import reduce

from game.engine.odds import Odds
from game.rulesets.avandner import doctrines, hazards, turns
from game.rulesets.avandner.actions import Attack, Boost
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.board import Cell
from game.rulesets.avandner.effects import OnFoes
from game.rulesets.avandner.forecast import Forecast, _either, _hits, _total, _Way, attack
from game.rulesets.avandner.level import Doctrine
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import ENEMY, AvandnerState, Step


def attacks_after(battle: AvandnerBattle, boost: Boost) -> list[Forecast]:
    """Forecasts each Attack that the character could still make in this turn after `boost`."""
    after = battle.clone()
    turns.boost(after.setup, after.state, boost, [])
    choices = turns.turn_choices(after.setup, after.state, boost.who)
    return [
        attack(after, each.who, each.weapons, each.foe)
        for each in choices
        if isinstance(each, Attack)
    ]


def turn_end_danger(
    battle: AvandnerBattle, who: str, cell: Cell, *, boosting: bool = False
) -> Odds | None:
    """The damage from all that comes between ending a turn on `cell` and the next turn or Set.

    That is a hazard, the main doctrine and, after the round's last turn, the escorts' doctrines.
    """
    setup, state = battle.setup, _standing(battle, who, cell, boosting)
    hits: tuple[Odds, ...] = ()
    if hazard := hazards.hazard_on(state.hazards, cell):
        hits = (Odds.certain(hazard.damage),)
        hazards.strike(state, who, [])
        if state.characters[who].sphere == 0:
            return hits[0]
    last = not any(each.standby for name, each in state.characters.items() if name != who)
    return _danger(setup, state, _after_turn(setup, state.clone(), last), who, hits)


def _after_turn(setup: Setup, state: AvandnerState, last: bool) -> Iterator[Doctrine]:
    """Yields the doctrines that follow a turn, triggers aside. It moves `state` on."""
    for foe in (ENEMY, *(setup.escorts if last else ())):
        if foe == ENEMY:
            doctrine = doctrines.take_main(setup, state.enemy)
        elif state.escorts[foe].standby:
            doctrine = doctrines.take_escorts(setup, state, foe)
        else:
            continue
        if doctrine:
            yield doctrine
            # A withdrawal or a mended part changes what comes next.
            for effect in doctrine.effects:
                if isinstance(effect, OnFoes):
                    effect.carry_out(setup, state, Step("effect"), [])


def _standing(battle: AvandnerBattle, who: str, cell: Cell, boosting: bool) -> AvandnerState:
    state = battle.state.clone()
    character = state.characters[who]
    character.cell, character.moved = cell, character.moved or boosting
    return state


def _danger(
    setup: Setup, state: AvandnerState, coming: Iterable[Doctrine], who: str, hits: tuple[Odds, ...]
) -> Odds | None:
    """Adds the damage of doctrines to `hits`, over every way that their draws can fall."""
    character = state.characters[who]
    others = [name for name in state.survivors() if name != who]
    # To this character, a draw matters only in whether it is the one.
    draws = [(who, 1 / (len(others) + 1))]
    draws += [(name, len(others) / (len(others) + 1)) for name in others[:1]]
    ways = {character.cell: _Way(1.0, hits)}
    for doctrine in coming:
        before, ways = ways, {}
        for cell, so_far in before.items():
            for drawn, share in draws if doctrine.id in setup.drawing else [("", 1.0)]:
                character.cell = cell
                taken = (*so_far.hits, *_hits(setup, state, doctrine, who, drawn))
                way, other = _Way(so_far.chance * share, taken), ways.get(character.cell)
                ways[character.cell] = _either(other, way) if other else way
    hits = reduce(_either, ways.values()).hits
    return _total(hits) if hits else None
