"""The connection of the people at one window to a table in the same process."""

from game.engine.errors import IllegalAction
from game.engine.events import Viewer
from game.table.connection import GM_COMMANDS, SEAT_COMMANDS, Command, Look, Undo, Update
from game.table.seats import PERSON, Seat
from game.table.table import Table
from game.table.talk import Line, Speaker, Speech


class LocalConnection:
    def __init__(self, table: Table, from_the_start: bool = False) -> None:
        """Takes every seat that a person has. With `from_the_start`, the opening is animated."""
        self._table, self._from_the_start = table, from_the_start
        self._seen = 0
        self._seen_as: Viewer | None = None
        self._answer_due, self._notice = False, ""
        self._looking_at: tuple[str, int] | None = None
        """The side to move and the round when the GM asked to look. Either changing ends it."""
        self._unheard = list(table.record.talk)
        # Whoever begins in the enemy's seat is the GM, and stays so if a bot takes it over.
        table.gm |= any(each.side == "enemy" for each in self._seats)

    @property
    def _seats(self) -> list[Seat]:
        return [each for each in self._table.seats.values() if each.player == PERSON]

    def _moment(self) -> tuple[str, int]:
        return self._table.battle.seat, self._table.battle.round

    def _viewer(self) -> Viewer:
        """Whose view to send. A screen that both sides share shows only what the players know."""
        if self._looking_at == self._moment():
            return "gm"
        self._looking_at = None
        return "enemy" if {each.side for each in self._seats} == {"enemy"} else "player"

    def send(self, command: Command) -> None:
        table, self._answer_due, self._notice = self._table, True, ""
        if isinstance(command, Look):
            self._looking_at = self._moment() if command.on and self._table.gm else None
            return
        mine = [each.id for each in self._seats]
        wanted = [each.id for each in table.to_move()]
        if isinstance(command, Undo):
            wanted = [table.record.undo_belongs_to or ""]
        try:
            # The people at one window share its seats out as they like.
            if isinstance(command, GM_COMMANDS if self._table.gm else SEAT_COMMANDS):
                table.obey_gm(self._seen, command, self._seen_as or "player")
            else:
                seat = next((each for each in (*wanted, *mine) if each in mine), "")
                table.obey(seat, self._seen, command, mine)
        except IllegalAction as error:
            self._notice = str(error)

    def poll(self) -> list[Update]:
        """Returns any update. A bot makes one choice a call, so it keeps pace with the screen."""
        table = self._table
        if self._seen == table.revision and not self._answer_due:
            table.let_bot_choose()
            if self._seen == table.revision:
                return []
        viewer = self._viewer()
        other_log = viewer != self._seen_as and any(each.secret for each in table.record.choices)
        update = table.update_for(viewer, self._seats, 0 if other_log else self._seen)
        if self._from_the_start and not self._seen and table.record.opened:
            update = update._replace(news=1, before=update.view.new_state(update.view.level))
        notice, self._notice = self._notice or table.bots.take_notice(), ""
        self._seen, self._seen_as, self._answer_due = table.revision, viewer, False
        return [update._replace(notice=notice, gm=self._table.gm)]

    def say(self, speech: Speech) -> None:
        try:
            self._unheard.append(self._table.hear(Speaker("", "", self._table.gm), speech))
        except IllegalAction as error:
            self._unheard.append(Line(kind="refusal", text=str(error)[:200]))

    def listen(self) -> list[Line]:
        lines, self._unheard = self._unheard, []
        return lines

    def close(self) -> None:
        self._table.close()
