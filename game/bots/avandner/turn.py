"""Scores the ways to spend a turn: the damage dealt, less the cost of what then follows."""

from collections.abc import Iterator

from game.bots.avandner import moves
from game.bots.avandner.estimate import foe_rates
from game.bots.avandner.moves import Status
from game.bots.avandner.timeline import Foresight, Timeline
from game.bots.avandner.timeline_cost import (
    Defender,
    TimelineCost,
    defender_of,
    prices_of,
    timeline_cost,
)
from game.bots.tactics import Plan
from game.engine.memo import remembered_up_to
from game.rulesets.avandner import doctrines, forecast, turns
from game.rulesets.avandner.actions import Attack, EndTurn
from game.rulesets.avandner.attacks import barrier_of
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.state import ENEMY

TURNS_WON_BY_KILLING = 3.0
_UNLIKELY = 0.01
"""A threshold that no Attack has this chance to cross is not looked into."""

Scored = tuple[float, Plan]
_Prospect = tuple[float, int, list[tuple[float, TimelineCost]]]
"""An Attack's gain and energy, and the chance and the cost of each thing that may follow it."""


class Turn:
    """The turn that `battle` is stopped at, with its Attack still to come."""

    def __init__(self, battle: AvandnerBattle, who: str) -> None:
        self._battle, self._setup, self._who = battle, battle.setup, who
        character = battle.state.characters[who]
        self._defenders = [defender_of(self._setup, who, character, n > 0) for n in range(2)]
        self._quiet = timeline_cost(self._defenders[0], Foresight(battle, who).until_next_turn())
        thresholds = forecast.damage_to_trigger(battle)
        self._thresholds = sorted({0, *(needed for _trigger, needed in thresholds)}, reverse=True)
        self._revives = any(doctrines.revives(trigger) for trigger, _needed in thresholds)
        self._extra = self._setup.party[who].microsphere_value if character.microspheres else 0
        self._rates = {ENEMY: 1.0} | foe_rates(self._setup, battle.state)
        self._aftermaths: dict[int, tuple[Timeline, Timeline]] = {}
        self._prospects: dict[tuple[Attack, str, bool], _Prospect] = {}

    def scores(self, status: Status) -> Iterator[Scored]:
        """A move after the Attack is left out of the plan, since it can then answer the dice."""
        # Attacking first wins a tie, for the same reason.
        yield from ((worth, (attack,)) for worth, attack in self._attacks(status))
        passing = EndTurn(self._who)
        yield -self._quiet[status], (passing,)
        for boost, there in moves.boosts(self._setup, self._who, status).items():
            yield -self._quiet[there] - 1e-9, (boost, passing)
            for worth, attack in self._attacks(there):
                yield worth - 1e-9, (boost, attack)

    def _attacks(self, status: Status) -> list[tuple[float, Attack]]:
        setup, found = self._setup, []
        cell, energy, stalled, moved = status
        for foe in self._rates:
            for attack in turns.attacks_on(
                setup, self._who, foe, setup.range_needed(cell, foe), energy
            ):
                key = (attack, setup.board.ring[cell], moved)
                if (prospect := self._prospects.get(key)) is None:
                    prospect = self._prospects[key] = self._prospect(*key)
                worth, cost, branches = prospect
                after = Status(cell, energy - cost, stalled, moved)
                for chance, ahead in branches:
                    worth -= chance * ahead[after]
                found.append((worth, attack))
        return found

    def _prospect(self, attack: Attack, ring: str, moved: bool) -> _Prospect:
        setup, who, state, foe = self._setup, self._who, self._battle.state, attack.foe
        defender, sphere = self._defenders[len(attack.weapons) - 1], state.foe(foe).sphere
        odds = forecast.attack_from(setup, who, attack.weapons, ring, moved, barrier_of(state, foe))
        gain, beyond, branches = self._rates[foe] * odds.damage.capped_mean(sphere), 0.0, []
        if foe == ENEMY and not self._revives:
            beyond = odds.damage.at_least(sphere - self._extra)
            gain += beyond * TURNS_WON_BY_KILLING * prices_of(setup, who).turn
        for damage in self._thresholds if foe == ENEMY else [0]:
            if (chance := odds.damage.at_least(damage) - beyond) > _UNLIKELY * bool(damage):
                beyond += chance
                triggers, later = self._aftermath(damage)
                timeline: Timeline = (*triggers, *later) if moved else (*triggers, "boost", *later)
                branches.append((chance, timeline_cost(defender, timeline)))
                gain += chance * _unavoidable(defender, triggers) if triggers else 0
        return gain, setup.options[who].attacks[attack.weapons].cost, branches

    def _aftermath(self, damage: int) -> tuple[Timeline, Timeline]:
        """What that much damage sets off at once, and what follows the turn."""
        if damage not in self._aftermaths:
            foresight = Foresight(self._battle, self._who)
            self._aftermaths[damage] = foresight.of_attack(damage), foresight.until_next_turn()
        return self._aftermaths[damage]


@remembered_up_to(1024)
def _unavoidable(defender: Defender, triggers: Timeline) -> float:
    """The least that these triggers can cost. They must fire some day, so it is discounted."""
    setup, full = defender.setup, defender.setup.party[defender.who].frame.energy
    ahead = timeline_cost(defender, triggers)
    return min(ahead[Status(cell, full, False, False)] for cell in setup.board.rim)
