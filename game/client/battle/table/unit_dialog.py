"""The GM's sheet for one unit: each thing that can be set, its seat, and removing it."""

from functools import partial

from game.client import theme
from game.client.battle.scene import BattleScene
from game.client.battle.spots import Spot
from game.client.battle.table.dialog import TableDialog
from game.client.battle.table.pointing import Pointing
from game.client.battle.table.seats import seat_title
from game.client.ui.chooser import Chooser, Option
from game.client.ui.controls import Button, Picker
from game.client.ui.fields import NumberField
from game.client.ui.label import Label
from game.client.ui.widget import Column, Row, Widget, spacer
from game.engine.corrections import GmRemoved, GmSet, Setting, Value
from game.engine.language import _
from game.table.connection import Correct, GiveUnit
from game.table.gm_hand import hand_for


def capitalised(label: str) -> str:
    return label[:1].upper() + label[1:]


def choose_value(dialog: TableDialog, unit: str, setting: Setting, now: Value) -> None:
    """Lists a setting's options, and sets the one that is picked."""
    options = [
        Option(v, label, partial(dialog.send, Correct(GmSet(unit, setting.key, v))), "", v == now)
        for v, label in (setting.options or {}).items()
    ]
    dialog.app.push(Chooser(dialog.app, capitalised(setting.label), options))


class UnitDialog(TableDialog):
    def __init__(self, scene: BattleScene, unit: str) -> None:
        super().__init__(scene)
        self._unit = unit
        self._typed: dict[str, int] = {}
        """The numbers that have been typed or stepped to, and not set yet."""

    def build(self) -> Widget:
        done = self.back_button(_("Done"), key="done", width=150)
        if (sheet := hand_for(self.scene.battle).units.get(self._unit)) is None:
            return self.framed(_("That unit has gone"), [Row([spacer(), done], height=38)], 460)
        rows = [*(self._row(*each) for each in sheet.settings), *self._seat_row()]
        gone = None if sheet.removable else _("It cannot be removed")
        remove = Button(
            _("Remove the unit"), self._remove, why_not=gone, accent=theme.ENEMY, key="remove"
        )
        body = [
            self.scrolling("settings", Column(rows, gap=4)),
            Row([remove, spacer(), done], height=38),
        ]
        return self.framed(sheet.name, body, 720, min(680, 140 + 38 * len(rows)))

    def _row(self, setting: Setting, now: Value) -> Widget:
        key, row = setting.key, list[Widget]([Label(capitalised(setting.label), 14, grow=1)])
        if setting.is_place:
            row.append(
                Button(_("On the board"), partial(self._ask_where, key), size=14, key="point")
            )
        if setting.options is not None:
            choose = partial(choose_value, self, self._unit, setting, now)
            title = setting.options.get(str(now), "—")
            return Row([*row, Picker(title, choose, size=14, key=key, width=300)], height=34)
        number, bounds = self._typed.get(key, int(now)), (setting.low, setting.high)
        same = _("Change the number first") if number == now else None
        row += [
            Label(f"{setting.low}–{setting.high:,}", 13, theme.MUTED, align="right", width=80),
            NumberField(
                number, partial(self._type, key), bounds, key=key, faulty=not setting.allows(number)
            ),
            Button(
                _("Apply"),
                partial(self.submitted, key),
                why_not=same,
                selected=not same,
                size=14,
                stacked=True,
                key=f"set-{key}",
                width=80,
            ),
        ]
        return Row(row, height=34)

    def _seat_row(self) -> list[Widget]:
        view, seats = self.scene.battle, self.scene.latest.seats
        own = next((each for each in seats if self._unit in each.units), None)
        options = [
            Option(s.id, seat_title(view, s), partial(self.send, GiveUnit(self._unit, s.id)))
            for s in seats
            if own and s.side == own.side and s is not own
        ]
        if not own or not options:
            return []
        picker = Picker(
            seat_title(view, own),
            lambda: self.app.push(Chooser(self.app, _("Move it to another seat"), options)),
            size=14,
            key="seat",
            width=300,
        )
        return [Row([Label(_("Seat"), 14, grow=1), picker], height=34)]

    def _type(self, key: str, number: float | None) -> None:
        self._typed[key] = int(number or 0)
        self.refresh()

    def submitted(self, key: str) -> None:
        sheet = hand_for(self.scene.battle).units.get(self._unit)
        now = {each.key: value for each, value in sheet.settings} if sheet else {}
        if (number := self._typed.pop(key, None)) is not None and number != now.get(key):
            self.send(Correct(GmSet(self._unit, key, number)))

    def _ask_where(self, key: str) -> None:
        def put(spot: Spot) -> None:
            assert spot.place is not None
            self.send(Correct(GmSet(self._unit, key, spot.place)))

        self.close_all()
        question = _("Point at the unit's cell")
        self.app.push(Pointing(self.scene, question, put, lambda spot: spot.place, self._unit))

    def _remove(self) -> None:
        self.close_all()
        self.send(Correct(GmRemoved(self._unit)))
