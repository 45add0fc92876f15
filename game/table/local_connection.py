"""The connection of the people at one window to a table in the same process."""

from game.engine.events import Viewer
from game.table.connection import Command, Look, Refused, Update
from game.table.seats import PERSON
from game.table.table import Table


class LocalConnection:
    def __init__(self, table: Table, from_the_start: bool = False) -> None:
        """Takes every seat that a person has. With `from_the_start`, the opening is animated."""
        self._table, self._from_the_start = table, from_the_start
        self._seats = [each for each in table.seats.values() if each.player == PERSON]
        self._seen = 0
        self._answer_due, self._notice = False, ""
        self._looking_at: tuple[str, int] | None = None
        """The side to move and the round when the GM asked to look. Either changing ends it."""

    def _moment(self) -> tuple[str, int]:
        return self._table.battle.seat, self._table.battle.round

    def _viewer(self) -> Viewer:
        """Whose view to send. A screen that both sides share shows only what the players know."""
        if self._looking_at == self._moment():
            return "gm"
        self._looking_at = None
        return "enemy" if {each.side for each in self._seats} == {"enemy"} else "player"

    def send(self, command: Command) -> None:
        table, self._answer_due = self._table, True
        if isinstance(command, Look):
            is_gm = any(each.side == "enemy" for each in self._seats)
            self._looking_at = self._moment() if command.on and is_gm else None
            return
        waited_for = [each for each in table.to_move() if each in self._seats] or self._seats
        answer = table.submit(waited_for[0].id if waited_for else "", self._seen, command)
        self._notice = answer.reason if isinstance(answer, Refused) else ""

    def poll(self) -> list[Update]:
        """Returns any update. A bot makes one choice a call, so it keeps pace with the screen."""
        table = self._table
        if self._seen == table.revision and not self._answer_due:
            table.let_bot_choose()
            if self._seen == table.revision:
                return []
        update = table.update_for(self._viewer(), self._seats, self._seen)
        if self._from_the_start and not self._seen:
            update = update._replace(news=1, before=update.view.new_state(update.view.level))
        notice, self._notice = self._notice or table.bots.take_notice(), ""
        self._seen, self._answer_due = table.revision, False
        return [update._replace(notice=notice)]

    def close(self) -> None:
        self._table.close()
