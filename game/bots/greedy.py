"""The bots that plan one whole action at a time and look no further, in any game."""

from game.bots.avandner import AvandnerTactics
from game.bots.bot import Bot
from game.bots.cast import CastTactics
from game.bots.tactics import AnyTactics, Plan
from game.engine.battle import AnyBattle
from game.engine.events import Action

TACTICS: dict[str, AnyTactics] = {"avandner": AvandnerTactics(), "cast": CastTactics()}
MISTAKES = 3
"""The easy bot errs in one plan out of this many."""


class Greedy(Bot):
    """Plays the plan that looks best now. It is the yardstick for balance."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._plan: Plan = ()
        """The action that it took last, then the rest of that one's plan."""

    def plan(self, view: AnyBattle) -> Plan:
        return TACTICS[view.ruleset].plan(view)

    def decide(self, view: AnyBattle) -> Action:
        self._plan = self._rest(view) or self.plan(view)
        return self._plan[0]

    def choose(self, battle: AnyBattle) -> Action:
        # Going on with a plan reads nothing that is hidden, so it is spared the making of a view.
        self._plan = self._rest(battle)
        return self._plan[0] if self._plan else super().choose(battle)

    def _rest(self, battle: AnyBattle) -> Plan:
        """What is left of the plan, unless an undo or a GM has overtaken it."""
        rest = self._plan[1:]
        stands = rest and rest[0] in battle.legal_actions()
        return rest if stands and TACTICS[battle.ruleset].follows(battle, self._plan[0]) else ()


class Easy(Greedy):
    """Now and then takes another of the plans that a sensible player might choose."""

    def plan(self, view: AnyBattle) -> Plan:
        if self.dice.roll(MISTAKES) > 1:
            return super().plan(view)
        plans = TACTICS[view.ruleset].candidates(view)
        others = plans[1:] or plans
        return others[self.dice.roll(len(others)) - 1]
