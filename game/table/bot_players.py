"""The bots that sit in a table's seats. The hard one thinks in a process of its own."""

from collections.abc import Mapping, Sequence

from game.bots import new_bot
from game.bots.thinker import Thinker, ThinkerLost
from game.engine.battle import AnyBattle
from game.engine.dice import derive_seed
from game.engine.events import Action
from game.engine.language import N_, _
from game.table.seats import PERSON, Seat

HARD_BOT_LOST = N_("The hard bot has stopped. The normal one takes over.")


class BotPlayers:
    def __init__(
        self, ruleset: str, seed: int, seats: Sequence[Seat], streams: Mapping[str, int]
    ) -> None:
        # Greedy also answers what a person leaves to it, and stands in if the hard bot is lost.
        self._quick = {
            seat.id: new_bot(
                "greedy" if seat.player in (PERSON, "search") else seat.player,
                ruleset,
                derive_seed(seed, seat.id),
            )
            for seat in seats
        }
        for seat_id, bot in self._quick.items():
            bot.dice.state = streams.get(seat_id, bot.dice.state)
        self._thinkers = {
            seat.id: Thinker("search", derive_seed(seed, seat.id))
            for seat in seats
            if seat.player == "search"
        }
        self._notice = ""

    def streams(self) -> dict[str, int]:
        """The state of each bot's dice, so that after a save it makes the same choices."""
        return {seat_id: bot.dice.state for seat_id, bot in self._quick.items()}

    def quick_choice(self, seat: Seat, battle: AnyBattle) -> Action:
        return self._quick[seat.id].choose(battle)

    def choice(self, seat: Seat, battle: AnyBattle) -> Action | None:
        """The choice of the seat's bot, or None while it is thinking."""
        if thinker := self._thinkers.get(seat.id):
            try:
                return next(iter(thinker.consult(battle)), None)
            except ThinkerLost:
                self._thinkers.pop(seat.id).close()
                self._notice = _(HARD_BOT_LOST)
        return self.quick_choice(seat, battle)

    def take_notice(self) -> str:
        notice, self._notice = self._notice, ""
        return notice

    def close(self) -> None:
        while self._thinkers:
            self._thinkers.popitem()[1].close()
