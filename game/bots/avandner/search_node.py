"""A copy of a battle that stops before each roll, so that every result of it can be tried."""

from collections.abc import Sequence
from typing import Self, cast

from msgspec.structs import replace

from game.engine.events import Action, Event
from game.engine.memo import remembered_up_to
from game.engine.odds import Chances, Odds
from game.rulesets.avandner import attacks, doctrines, enemy_attacks, forecast
from game.rulesets.avandner.actions import AnyAction, Attack, Microsphere
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.check import damage_odds
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import Step
from game.rulesets.avandner.targets import named_by


class SearchNode(AvandnerBattle):
    rolling: Odds | None = None
    """At a roll, the odds of the provisional damage that `step` is waiting for."""
    turns = 0
    """The number of turns that have ended since the root of the search."""

    @classmethod
    def of(cls, view: AvandnerBattle) -> Self:
        return cls(view.level, view.state.clone(), view.dice)

    def after(self, action: Action) -> Self:
        copy = self._copy(self.dice)
        copy._take(cast(AnyAction, action), [])
        copy._advance([])
        return copy

    def after_roll(self, provisional: int) -> Self:
        copy = self._copy(self.dice)
        copy.rolling = None
        copy.state.agenda[-1] = replace(self.step, provisional=provisional)
        copy._take(copy._microsphere(), [])
        copy._advance([])
        return copy

    def _microsphere(self) -> Microsphere:
        """Below the root, spends a microsphere only to destroy the enemy or to survive."""
        step, state = self.step, self.state
        character = state.characters[step.who]
        if not character.microspheres:
            return Microsphere(step.who, False)
        kept, spent = forecast.pending_damage(self, False), forecast.pending_damage(self, True)
        if step.kind == "damage-enemy":
            return Microsphere(step.who, kept < state.foe(step.foe).sphere <= spent)
        return Microsphere(step.who, spent < character.sphere <= kept)

    def results(self, parts: int) -> Chances:
        """Splits the roll into about `parts` bands, and wherever it would set something off.

        Each is given as its mean provisional damage and its chance.
        """
        assert self.rolling is not None
        setup, state, step = self.setup, self.state, self.step
        character = state.characters[step.who]
        value = setup.party[step.who].microsphere_value if character.microspheres else 0
        if step.kind == "damage-enemy":
            thresholds = [needed for _trigger, needed in forecast.damage_to_trigger(self)]
            decisive = [
                state.enemy.sphere - value,
                *(n for n in thresholds if n < state.enemy.sphere),
            ]
        else:
            decisive = [character.sphere + value]
        added = sum([each.amount for each in attacks.pending_modifiers(setup, state, step, False)])
        most = self.rolling.items()[-1][0]
        cuts = frozenset([damage - added for damage in decisive if damage - added <= most])
        return _banded(setup, self.rolling, parts, cuts)

    def _take(self, action: AnyAction, events: list[Event]) -> None:
        if isinstance(action, Attack):
            attacks.declare(self.setup, self.state, action, events)
            checks = forecast.attack(self, action.who, action.weapons, action.foe).checks
            self.rolling = forecast.provisional_odds(checks)
            attacks.schedule_damage(self.state, action, 0)
        else:
            super()._take(action, events)

    def _do(self, step: Step, events: list[Event]) -> Sequence[Action]:
        if self.rolling is not None:
            # With two choices the battle stops at this damage step, until `after_roll`.
            return Microsphere(step.who, False), Microsphere(step.who, True)
        if step.kind == "draw":
            # A draw is not tried every way: it is taken to fall on the weakest.
            (weakest,) = named_by(self.setup.board, self.state, "lowest")
            doctrines.schedule_effects(self.state, self.setup.doctrines[step.doctrine], weakest)
            return ()
        if step.kind != "enemy-check":
            self.turns += step.kind == "main-doctrine"
            return super()._do(step, events)
        if aim := enemy_attacks.prepare_check(self.setup, self.state, step):
            self.rolling = damage_odds(aim[0])
            enemy_attacks.schedule_damage(self.state, step, 0)
        return ()


@remembered_up_to(8192)
def _banded(_setup: Setup, odds: Odds, parts: int, cuts: frozenset[int]) -> Chances:
    return odds.banded(parts, cuts)
