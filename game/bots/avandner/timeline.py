"""What will happen to a character before its next turn, as far as the board shows it."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, assert_never

from game.rulesets.avandner import doctrines
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.effects import AreaAttack, Drain, Effect, EnemyAttack, Shift, Stall
from game.rulesets.avandner.level import Trigger
from game.rulesets.avandner.state import Hazard, Step
from game.rulesets.avandner.targets import named_by


class TurnEnd(NamedTuple):
    """The end of the character's own turn, with the hazards that lie on the dial."""

    hazards: tuple[Hazard, ...]


Threat = EnemyAttack | Shift | Drain | Stall
Moment = Threat | TurnEnd | Literal["boost", "land", "set"]
Timeline = tuple[Moment, ...]
"""Effects that reach the character, or would on some cell, between its chances to move."""

BY_RING = ("in", "out", "centre")


class TimelineBuilder:
    """Builds timelines from the agenda and the doctrines. Targets go by the present spheres."""

    def __init__(
        self, battle: AvandnerBattle, who: str, order: Sequence[str] | None = None
    ) -> None:
        self.setup, self.who = battle.setup, who
        self.state = battle.state.clone()
        self.state.order = tuple(order or self.state.order)
        self._seen: list[Moment] = []

    def of_triggers(self, triggers: Iterable[Trigger]) -> Timeline:
        for trigger in triggers:
            self._note(trigger.effects)
        return self._take()

    def until_next_turn(self) -> Timeline:
        """The timeline from just after the present step until the character's next turn."""
        now = self.state.agenda[-1]
        if now.kind == "turn" and now.who == self.who:
            self._end_turn()
        for step in self.state.agenda[-2::-1]:
            if self._follow(step):
                break
        return self._take()

    def after_next_turn(self) -> Timeline:
        """Continues from `until_next_turn`: the timeline from that turn to the one after."""
        self._end_turn()
        self._turn_of(self.who)
        self._turns()
        return self._take()

    def _follow(self, step: Step) -> bool:
        """Notes what a step of the agenda brings. Returns whether the character's turn has come."""
        state = self.state
        match step.kind:
            case "effect":
                self._note([self.setup.effect_of(step)], step.who)
            case "triggers":
                due, state.enemy.due = state.enemy.due, ()
                for name in due:
                    self._note(self.setup.doctrines[name].effects)
            case "turn":
                if step.who == self.who:
                    if not state.characters[self.who].moved:
                        self._seen.append("boost")
                    self._end_turn()
            case "land":
                if step.who == self.who:
                    self._seen.append("land")
            case "main-doctrine":
                self._main_doctrine()
            case "start-turn" | "next-turn":
                self._turns()
                return True
            case "begin" | "place" | "order" | "thrust" | "story":
                pass
            case "escort" | "draw":
                pass  # These are done as soon as they are scheduled, so no stop has one ahead.
            case "enemy-check" | "damage-enemy" | "damage-character":
                pass  # An attack that has been declared is no longer ahead.
            case _:
                assert_never(step.kind)
        return False

    def _turns(self) -> None:
        state = self.state
        while True:
            for who in state.survivors():
                if state.characters[who].standby:
                    self._seen.append("land")
                    if who == self.who:
                        return
                    self._turn_of(who)
            for name in doctrines.waiting_escorts(self.setup, state):
                if doctrine := doctrines.take_escorts(self.setup, state, name):
                    self._note(doctrine.effects)
            self._seen.append("set")
            state.round += 1
            for character in state.characters.values():
                character.standby = True
            for trigger in self.setup.level.enemy.triggers:
                if trigger.round == state.round and not doctrines.is_silenced(state.enemy, trigger):
                    self._note(trigger.effects)

    def _end_turn(self) -> None:
        if lying := tuple(each for each in self.state.hazards if each.until >= self.state.round):
            self._seen.append(TurnEnd(lying))

    def _turn_of(self, who: str) -> None:
        self.state.characters[who].standby = False
        self.state.enemy.last_attacker = who
        self._main_doctrine()

    def _main_doctrine(self) -> None:
        if doctrine := doctrines.take_main(self.setup, self.state.enemy):
            doctrines.count_use(self.state.enemy, doctrine)
            self._note(doctrine.effects)

    def _note(self, coming: Sequence[Effect], drawn: str = "") -> None:
        doctrines.follow_loop_switches(self.state.enemy, coming)
        for effect in coming:
            if isinstance(effect, Threat) and (
                isinstance(effect, AreaAttack)
                or effect.who in BY_RING
                or self.who in named_by(self.setup.board, self.state, effect.who, drawn)
            ):
                self._seen.append(effect)

    def _take(self) -> Timeline:
        seen, self._seen = tuple(self._seen), []
        return seen
