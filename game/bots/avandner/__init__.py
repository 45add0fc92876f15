"""What the bots know of Avandner."""

from collections.abc import Hashable
from operator import itemgetter

from game.bots.avandner import choices, estimate, moves
from game.bots.avandner.timeline_cost import prices_of
from game.bots.tactics import Plan, Tactics
from game.engine.events import Action, Side
from game.rulesets.avandner.actions import ToCell
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.events import TurnBegan
from game.rulesets.avandner.targets import named_by

BUDGETS = {"turn": 3000, "thrust": 1500, "order": 2000, "place": 1200, "land": 1200}
EFFORTS = {"turn": 10, "thrust": 6, "order": 20, "place": 60, "land": 30}
MOST_CANDIDATES = 10
PLAUSIBLE = 1.5
"""A candidate scores within this many good turns' damage of the best."""
MOST_CHAINED = 48
"""With more effects than this in its triggers, one chain of them takes minutes to search."""
SPHERE_STEP = 15
"""Spheres that differ by less than about this are one situation."""


class AvandnerTactics(Tactics[AvandnerBattle]):
    stage, horizon = TurnBegan, 6

    def plan(self, view: AvandnerBattle) -> Plan:
        return max(choices.scores(view), key=itemgetter(0))[1]

    def candidates(self, view: AvandnerBattle) -> list[Plan]:
        """The best of each kind come first. A kind is a way to end the plan, and a ring."""
        setup, ranked = view.setup, sorted(choices.scores(view), key=lambda each: -each[0])
        floor = ranked[0][0] - PLAUSIBLE * max(prices_of(setup, who).turn for who in setup.party)
        alike = moves.equivalent_cells(setup)
        kinds: dict[object, Plan] = {}
        others: dict[object, Plan] = {}
        for plan in (plan for score, plan in ranked if score >= floor):
            first, *rest = plan
            cell = first.cell if isinstance(first, ToCell) else None
            kinds.setdefault((setup.board.ring[cell] if cell else first, *rest), plan)
            others.setdefault((alike[cell] if cell else first, *rest), plan)
        found = [*list(others.values())[:3], *kinds.values(), *others.values()]
        return list(dict.fromkeys(found))[:MOST_CANDIDATES]

    def chance(self, battle: AvandnerBattle, side: Side) -> float:
        return estimate.chance(battle)

    def follows(self, view: AvandnerBattle, last: Action) -> bool:
        character = view.state.characters[view.chooser]
        return isinstance(last, ToCell) and character.moved and character.cell == last.cell

    def situation(self, battle: AvandnerBattle) -> Hashable:
        state, step, enemy = battle.state, battle.step, battle.state.enemy
        if step.kind not in EFFORTS:
            return None
        everyone = state.characters
        own = [
            (c.cell, c.energy, c.stalled, c.moved, c.attacked, c.sphere // SPHERE_STEP)
            for c in ([everyone[step.who]] if step.who else everyone.values())
        ]
        waiting = [who for who in state.order if everyone[who].standby]
        aimed = named_by(battle.setup.board, state, "highest")
        attacking = step.kind == "turn" and not everyone[step.who].attacked
        boss = enemy.loop, enemy.next_doctrine, attacking and enemy.sphere // SPHERE_STEP
        return (step, state.round, state.hazards, boss, *own, *waiting, *aimed, *state.foes())

    def effort(self, battle: AvandnerBattle) -> int:
        return EFFORTS.get(battle.step.kind, 0)

    def budget(self, view: AvandnerBattle) -> int:
        chained = sum(len(trigger.effects) for trigger in view.level.enemy.triggers)
        return 0 if chained > MOST_CHAINED else BUDGETS.get(view.step.kind, 800)
