"""What will come to a character before its next turn, noted as the engine plays on a copy."""

from typing import Literal, NamedTuple, get_args

from game.engine.dice import SeededDice
from game.rulesets.avandner import doctrines
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.board import Ring
from game.rulesets.avandner.effects import AreaAttack, Drain, EnemyAttack, Shift, Stall
from game.rulesets.avandner.state import Hazard, Step
from game.rulesets.avandner.targets import named_by


class TurnEnd(NamedTuple):
    """The end of the character's own turn, with the hazards that lie on the dial."""

    hazards: tuple[Hazard, ...]


Threat = EnemyAttack | Shift | Drain | Stall
Moment = Threat | TurnEnd | Literal["boost", "land", "set"]
Timeline = tuple[Moment, ...]
"""Effects that reach the character, or would on some cell, between its chances to move."""

MOST_MOMENTS = 32
"""A bot looks no further than this into a run of effects, since each is costed by recursion."""
BY_RING = get_args(Ring)
_THREATS = frozenset(get_args(Threat))


class Foresight(AvandnerBattle):
    """Plays on with nobody choosing. Whatever acts on characters is noted and not carried out."""

    def __init__(self, battle: AvandnerBattle, who: str) -> None:
        self.level, self.setup, self.state = battle.level, battle.setup, battle.state.clone()
        self.dice, self.who = SeededDice(0), who

    def of_attack(self, damage: int) -> Timeline:
        """In the character's turn: the triggers that an Attack of that much damage sets off."""
        enemy, depth = self.state.enemy, len(self.state.agenda)
        enemy.sphere, enemy.last_attacker = max(enemy.sphere - damage, 0), self.who
        self.state.schedule(Step("triggers"))
        return self._play(depth)

    def until_next_turn(self) -> Timeline:
        """From just after the step that is being decided. It stops with that turn to be decided."""
        if self.state.outcome is not None:
            return ()
        now = self.state.agenda.pop()
        ending = self._turn_end() if now.kind == "turn" and now.who == self.who else ()
        return (*ending, *self._play(0))

    def _turn_end(self) -> Timeline:
        return (TurnEnd(self.state.hazards),) if self.state.hazards else ()

    def _play(self, depth: int) -> Timeline:
        setup, state, who, seen = self.setup, self.state, self.who, list[Moment]()
        while state.outcome is None and len(state.agenda) > depth:
            step, now = state.agenda.pop(), state.round
            kind = step.kind
            if kind == "effect" and type(effect := setup.effect_of(step)) in _THREATS:
                assert isinstance(effect, Threat)
                if (
                    isinstance(effect, AreaAttack)
                    or (named := effect.who) in BY_RING
                    or who in named_by(setup.board, state, named, step.who)
                ):
                    seen.append(effect)
            elif kind == "turn" and step.who == who:
                # The turn that was under way when a trigger interrupted it.
                seen += ["boost", *self._turn_end()][state.characters[who].moved :]
            elif kind == "turn":
                state.enemy.last_attacker = step.who
            elif kind == "draw":
                # With nobody drawn, a random target is feared by all.
                doctrines.schedule_effects(state, setup.doctrines[step.doctrine], "")
            elif kind != "enemy-check":  # An attack that has been declared is no longer ahead.
                self._do(step, [])
                if state.round != now:
                    seen.append("set")
                if kind == "start-turn":
                    seen.append("land")
                    if step.who == who:
                        break
        return tuple(seen[:MOST_MOMENTS])
