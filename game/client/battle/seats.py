"""The bots behind a battle's seats and its hints."""

from game.bots import new_bot
from game.bots.thinker import Thinker, ThinkerLost
from game.client.app import App
from game.client.battle.sortie import PERSON, Sortie
from game.engine.battle import AnyBattle
from game.engine.dice import derive_seed
from game.engine.events import Action, Side
from game.engine.language import _
from game.rulesets import ruleset_of

_SLOW = "search"
_HINT = "hint"
_MOST_STAGES = 6


class Seats:
    def __init__(self, app: App, sortie: Sortie, seed: int) -> None:
        ruleset = ruleset_of(sortie.level)
        self._app, self._level, self._seed = app, sortie.level, seed
        self.people = [side for side in ruleset.seats if sortie.seats[side] == PERSON]
        # Greedy also answers the prompts that a person has left to it.
        self._bots = {
            side: new_bot(
                "greedy" if sortie.seats[side] in (PERSON, _SLOW) else sortie.seats[side],
                ruleset.name,
                derive_seed(seed, side),
            )
            for side in ruleset.seats
        }
        for side, state in sortie.resumed.streams.items() if sortie.resumed else ():
            if side in self._bots:
                self._bots[side].dice.state = state
        self._thinkers: dict[str, Thinker] = {}
        for side in ruleset.seats:
            if sortie.seats[side] == _SLOW:
                self._hire(side)

    def streams(self) -> dict[Side, int]:
        """For a save, so that the bots go on to make the same choices."""
        return {side: bot.dice.state for side, bot in self._bots.items()}

    def _hire(self, job: str) -> None:
        self._thinkers[job] = Thinker(_SLOW, self._level, derive_seed(self._seed, job))

    def thinking(self, job: str) -> bool:
        return job in self._thinkers and self._thinkers[job].busy

    def _consult(self, job: str, battle: AnyBattle, stages: int) -> list[str] | None:
        thinker = self._thinkers[job]
        if not thinker.busy:
            thinker.ask(battle, stages)
        try:
            return thinker.answer()
        except ThinkerLost:
            self._thinkers.pop(job).close()
            self._app.notify(_("The hard bot has stopped. The normal one takes over."), 8)
            return [str(self._bots[battle.seat].choose(battle))]

    def choice(self, battle: AnyBattle) -> Action | None:
        """The bot's choice at this stop. Ask each frame, until it is not None."""
        if battle.seat not in self._thinkers:
            return self._bots[battle.seat].choose(battle)
        answer = self._consult(battle.seat, battle, 1)
        return battle.parse_action(answer[0]) if answer else None

    def hint(self, battle: AnyBattle) -> list[Action] | None:
        """The hard bot's next few choices. Ask each frame, until it is not None."""
        if _HINT not in self._thinkers:
            self._hire(_HINT)
        if (answer := self._consult(_HINT, battle, _MOST_STAGES)) is None:
            return None
        ahead, actions = battle.clone(), list[Action]()
        for text in answer:
            actions.append(ahead.parse_action(text))
            ahead.apply(actions[-1])
        return actions

    def drop_hint(self) -> None:
        """Its stop has passed."""
        if self.thinking(_HINT):
            self._thinkers.pop(_HINT).close()

    def close(self) -> None:
        while self._thinkers:
            self._thinkers.popitem()[1].close()
