"""The rows that hand each seat to a person or a bot, and switch its real dice."""

from functools import partial

from game.client.battle.table.dialog import TableDialog
from game.client.ui.chooser import Chooser, Option
from game.client.ui.controls import Picker, Switch
from game.client.ui.label import Label
from game.client.ui.widget import Row, Widget
from game.engine.battle import AnyBattle
from game.engine.language import _
from game.table.connection import PassSeat, UseRealDice
from game.table.entries import corrector_of
from game.table.seats import ALLIES, OFFERED_PLAYERS, PLAYER_NAMES, Seat


def seat_title(view: AnyBattle, seat: Seat) -> str:
    """A pilot's seat is named after its first unit."""
    whole_sides = {"player": _("Players"), "enemy": _("Enemy (GM)"), ALLIES: _("Allies")}
    names = corrector_of(view.level).names(view.level)
    own = (name for unit, name in names.items() if unit in seat.units)
    return whole_sides.get(seat.id) or next(own, _("A seat with no unit"))


def seat_row(dialog: TableDialog, seat: Seat) -> Widget:
    scene = dialog.scene
    latest, title = scene.latest, seat_title(scene.battle, seat)
    may = latest.gm or scene.in_one_window or seat.id in latest.mine
    why_not = None if may else _("That is not your seat")
    players = [
        Option(
            name, _(words), partial(dialog.send, PassSeat(seat.id, name)), "", name == seat.player
        )
        for name, words in OFFERED_PLAYERS.items()
    ]
    row = [
        Label(title, 14, bold=True, grow=1),
        Picker(
            _(PLAYER_NAMES[seat.player]),
            lambda: dialog.app.push(Chooser(dialog.app, _("Who plays this seat?"), players)),
            why_not=why_not,
            size=14,
            key=f"seat-{seat.id}",
            width=190,
        ),
        Switch(
            _("Real dice"),
            partial(dialog.send, UseRealDice(seat.id, not seat.real_dice)),
            why_not=why_not,
            on=seat.real_dice,
            key=f"dice-{seat.id}",
            width=190,
        ),
    ]
    return Row(row, height=34)
