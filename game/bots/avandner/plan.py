"""Builds each character's lookahead from the doctrines that are coming."""

from collections.abc import Sequence
from itertools import chain, islice, permutations, repeat
from typing import NamedTuple

from game.bots.avandner.attrition import attrition_of, blows_of
from game.bots.avandner.lookahead import Lookahead, Risk, RoundStage, Stage, TurnStage, lookahead_of
from game.bots.avandner.timeline import BY_RING, Threat
from game.engine.memo import remembered_up_to
from game.rulesets.avandner import doctrines
from game.rulesets.avandner.effects import AreaAttack, Barrier
from game.rulesets.avandner.level import Doctrine
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import EnemyState, PartState
from game.rulesets.avandner.targets import Targets

LOOKAHEAD_TURNS = 6
"""A lookahead covers this round, and then as many whole rounds as fit in this many turns."""
CROSSING_CHANCES = (0.25, 0.5, 0.25)
"""The chances that a threshold is crossed one Attack early, when expected, and one late."""
WHOLE_TURN = TurnStage(may_attack=True, may_boost=True, barrier=0)
_TURNS_LISTED = 24
_IDLE = Doctrine(id="idle", effects=())


class Situation(NamedTuple):
    """Everything that the lookaheads depend on. Cells, energy and spheres are left out."""

    survivors: tuple[str, ...]
    """The ids of the characters that are left, in the party's order."""
    loop: str
    next_doctrine: int = 0
    used: tuple[tuple[str, int], ...] = ()
    waiting: tuple[str, ...] | None = None
    """Whose turns are to come in this round, any under way first. None until they are ordered."""
    turn: TurnStage = WHOLE_TURN
    """What is left of the next turn."""
    named: tuple[tuple[Targets, str], ...] = ()
    """Who has the highest and the lowest sphere, if any doctrine asks."""
    round: int = 0
    """0 unless a round is still to set off a trigger."""
    broken: tuple[str, ...] = ()


class Crossing(NamedTuple):
    triggers: tuple[str, ...]
    """The ids of the triggers that share one threshold."""
    attack: int
    """The Attack that is expected to cross it, from 1. 0 if the next one is sure to."""


class Plan(NamedTuple):
    lookaheads: dict[str, list[Lookahead]]
    """Each character's lookahead for each place that it could take in the next action order."""
    orders: list[tuple[int, ...]]
    """Each way to share out those places."""
    attacks: int
    """The number of Attacks in all the lookaheads together."""
    blow_turns: list[int]
    """The turn, counting the next as 1, after which each coming blow falls."""


@remembered_up_to(512)
def plan_of(setup: Setup, now: Situation, crossing: Crossing | None) -> Plan:
    size, mains = len(now.survivors), _coming_mains(setup, now)
    rounds = max(1, LOOKAHEAD_TURNS // size)
    blow_turns = [n + 1 for n, main in enumerate(mains) for _blow in blows_of(main, size)]
    return Plan(
        {
            who: _LookaheadBuilder(setup, now, crossing, who, mains).lookaheads(rounds)
            for who in now.survivors
        },
        list(permutations(range(size))) if _weighs_next_order(now) else [(0,) * size],
        len(now.waiting or ()) + rounds * size - (not now.turn.may_attack),
        (blow_turns or [_TURNS_LISTED]) if attrition_of(setup).blows else [1],
    )


def _weighs_next_order(now: Situation) -> bool:
    """Whether to weigh the next action order. A large party does so only when it is due."""
    return now.waiting is None or len(now.survivors) <= 2


def _coming_mains(setup: Setup, now: Situation) -> list[Doctrine]:
    enemy = EnemyState(sphere=1, loop=now.loop, next_doctrine=now.next_doctrine)
    enemy.used.update(now.used)
    enemy.parts = {name: PartState(0) for name in now.broken}
    return list(islice(chain(doctrines.coming_mains(setup, enemy), repeat(_IDLE)), _TURNS_LISTED))


class _LookaheadBuilder:
    """Lays out one character's stages. Turns are counted from the next, which is 0."""

    def __init__(
        self,
        setup: Setup,
        now: Situation,
        crossing: Crossing | None,
        who: str,
        mains: list[Doctrine],
    ) -> None:
        self.setup, self.now, self.who, self.mains = setup, now, who, mains
        # Spheres change, so they tell who will be named only until the first blow has fallen.
        self._first_blow = next((n for n, main in enumerate(mains) if blows_of(main, 1)), 0)
        self._set_off: dict[int, tuple[Risk, ...]] = {}
        if crossing:
            triggers = [setup.doctrines[name] for name in crossing.triggers]
            chances: dict[int, float] = {}
            for attack, chance in enumerate(CROSSING_CHANCES, crossing.attack - 1):
                turn = max(1, attack) - now.turn.may_attack
                chances[turn] = chances.get(turn, 0) + chance
            for turn, chance in chances.items():
                risks = [risk for each in triggers for risk in self._risks(each, foreseen=False)]
                self._set_off[turn] = tuple(Risk(each, share * chance) for each, share in risks)

    def lookaheads(self, rounds: int) -> list[Lookahead]:
        now, size = self.now, len(self.now.survivors)
        waiting = now.waiting or ()
        rest = self._chain(["set"], lookahead_of(self.setup, self.who, "end", None))
        places: list[Lookahead] = []
        for ahead in reversed(range(rounds)):
            first = len(waiting) + ahead * size
            opening = self._set(ahead + (now.waiting is not None))
            places = [
                self._chain([*opening, *self._turns(first, size, place)], rest)
                for place in range(size)
            ]
            rest = lookahead_of(self.setup, self.who, RoundStage(tuple(places)), None)
        if not _weighs_next_order(now):
            places = [rest]
        place = waiting.index(self.who) if self.who in waiting else -1
        return [self._chain(self._turns(0, len(waiting), place), each) for each in places]

    def _set(self, rounds_on: int) -> list[Stage]:
        stages: list[Stage] = ["set"] if rounds_on else []
        for trigger in self.setup.level.enemy.triggers:
            if self.now.round and trigger.round == self.now.round + rounds_on:
                stages += self._risks(trigger, foreseen=False)
        return stages

    def _turns(self, first: int, count: int, own: int) -> list[Stage]:
        stages: list[Stage] = []
        under_way = not (self.now.turn.may_attack and self.now.turn.may_boost)
        for index in range(first, first + count):
            if index or not under_way:
                stages.append("land")
            set_off = self._set_off.get(index, ())
            if index == first + own:
                stages.append(self._turn(index)._replace(sets_off=set_off))
            else:
                stages += set_off
            stages += self._risks(self.mains[index], foreseen=index <= self._first_blow)
        return stages

    def _turn(self, index: int) -> TurnStage:
        if index == 0:
            return self.now.turn
        raised = [each for each in self.mains[index - 1].effects if isinstance(each, Barrier)]
        return WHOLE_TURN._replace(barrier=sum(each.reduction for each in raised))

    def _risks(self, doctrine: Doctrine, foreseen: bool) -> list[Risk]:
        named = dict(self.now.named) if foreseen else {}
        risks = []
        for effect in doctrine.effects:
            if not isinstance(effect, Threat):
                continue
            if isinstance(effect, AreaAttack) or effect.who in ("all", *BY_RING):
                risks.append(Risk(effect, 1.0))
            elif effect.who not in named:
                risks.append(Risk(effect, 1 / len(self.now.survivors)))
            elif named[effect.who] == self.who:
                risks.append(Risk(effect, 1.0))
        return risks

    def _chain(self, stages: Sequence[Stage], rest: Lookahead) -> Lookahead:
        for stage in reversed(stages):
            rest = lookahead_of(self.setup, self.who, stage, rest)
        return rest
