"""The table's menu: the GM's hand, the seats, and the ways to talk."""

from collections.abc import Callable
from functools import partial

from game.client import theme
from game.client.battle.spots import Spot
from game.client.battle.table.chat_dialog import ask_for_ping, open_chat
from game.client.battle.table.dialog import TableDialog
from game.client.battle.table.pointing import Pointing
from game.client.battle.table.seats import seat_row
from game.client.battle.table.unit_dialog import UnitDialog, capitalised, choose_value
from game.client.ui.chooser import Chooser, Option
from game.client.ui.controls import Button, Switch
from game.client.ui.dialog import Confirm, ConfirmTexts
from game.client.ui.label import Label
from game.client.ui.widget import Column, Row, Widget, grid, spacer
from game.engine.corrections import DiceTyped, GmEnded, GmFired
from game.engine.events import Outcome, Side
from game.engine.language import _
from game.table.connection import AddUnit, Command, Correct, Look, Rewind
from game.table.gm_hand import Hand, hand_for
from game.table.transcript import outcome_name

_OUTCOMES: tuple[Outcome, ...] = ("player", "enemy", "draw")
_LONGEST_TITLE = 44


class TableMenu(TableDialog):
    def build(self) -> Widget:
        latest = self.scene.latest
        hand = grid(self._hand(hand_for(latest.view)), 3, 36, 4) if latest.gm else []
        rows = [
            *([Label(_("The GM's hand"), 13, theme.MUTED, True, height=24)] if hand else []),
            *hand,
            Label(_("Seats"), 13, theme.MUTED, True, height=24),
            *(seat_row(self, seat) for seat in latest.seats),
        ]
        foot = [
            self.hotkey_button(_("Chat"), self.closing(partial(open_chat, self.scene)), "chat"),
            self.hotkey_button(_("Ping"), self.closing(partial(ask_for_ping, self.scene)), "ping"),
            spacer(),
            self.back_button(_("Done"), key="done", width=150),
        ]
        body = [self.scrolling("table", Column(rows, gap=4)), Row(foot, height=38)]
        return self.framed(_("Table"), body, 780, min(680, 130 + 39 * len(rows)))

    def _hand(self, hand: Hand) -> list[Widget]:
        scene, view = self.scene, self.scene.battle
        early = None if view.opened else _("The battle has not begun")
        idle = early or (_("The battle is over; rewind it first") if view.outcome else None)
        no_trigger = None if hand.triggers else _("This level has no triggers")
        no_stop = None if scene.entries[1:] else _("There is no earlier stop")

        def button(title: str, press: Callable[[], object], key: str, why: str | None) -> Button:
            return Button(title, press, why_not=why, size=14, key=key)

        lists = [
            button(capitalised(it.label), partial(choose_value, self, unit, it, now), it.key, idle)
            for unit, sheet in hand.units.items()
            for it, now in sheet.settings
            if it.options and not it.is_place
        ]
        looking = scene.latest.looking
        return [
            button(_("Point at a unit"), partial(self._point_at_unit, hand), "point", idle),
            button(_("List the units"), partial(self._list_units, hand), "units", idle),
            button(_("Add a unit"), partial(self._add, hand), "add", idle),
            *lists,
            button(_("Fire a trigger"), partial(self._fire, hand), "trigger", idle or no_trigger),
            button(_("Narrate"), self.closing(partial(open_chat, scene, True)), "narrate", None),
            button(_("Rewind"), self._rewind, "rewind", early or no_stop),
            button(_("End the battle"), self._end, "end-battle", idle),
            Switch(
                _("The players' view"),
                partial(self.send, Look(not looking)),
                on=not looking,
                key="look",
                tooltip=_("Hides what only the GM knows."),
            ),
        ]

    def _choose(self, title: str, options: list[Option]) -> None:
        self.app.push(Chooser(self.app, title, options))

    def _carry_out(self, command: Command) -> None:
        self.close_all()
        self.send(command)

    def _open_unit(self, unit: str) -> None:
        self.close_all()
        self.app.push(UnitDialog(self.scene, unit))

    def _point_at_unit(self, hand: Hand) -> None:
        def take(spot: Spot) -> None:
            self._open_unit(spot.unit)

        self.close_all()
        question = _("Point at the unit to correct")
        self.app.push(Pointing(self.scene, question, take, lambda spot: spot.unit in hand.units))

    def _list_units(self, hand: Hand) -> None:
        units = hand.units.items()
        options = [Option(unit, it.name, partial(self._open_unit, unit)) for unit, it in units]
        self._choose(_("List the units"), options)

    def _add(self, hand: Hand) -> None:
        def ask_where(side: Side, entry: str) -> None:
            def put(spot: Spot) -> None:
                assert spot.place is not None
                self.send(AddUnit(entry, side, spot.place))

            self.close_all()
            question = _("Point at the unit's cell")
            self.app.push(Pointing(self.scene, question, put, lambda spot: spot.place))

        def ask_which(side: Side) -> None:
            options = [
                Option(it.id, it.label, partial(ask_where, side, it.id)) for it in hand.stock
            ]
            self._choose(_("Add a unit"), options)

        if len(hand.sides) == 1:
            ask_which(hand.sides[0])
        else:
            titles = {"player": _("Players"), "enemy": _("Enemy (GM)")}
            sides = [Option(side, titles[side], partial(ask_which, side)) for side in hand.sides]
            self._choose(_("To which side?"), sides)

    def _fire(self, hand: Hand) -> None:
        options = [
            Option(trigger, name, partial(self._carry_out, Correct(GmFired(trigger))))
            for trigger, name in hand.triggers.items()
        ]
        self._choose(_("Fire a trigger"), options)

    def _end(self) -> None:
        options = [
            Option(each, outcome_name(each), partial(self._carry_out, Correct(GmEnded(each))))
            for each in _OUTCOMES
        ]
        self._choose(_("End the battle"), options)

    def _rewind(self) -> None:
        """Lists the stop after each entry but the last, newest first."""
        scene, options, round_ = self.scene, list[Option](), 1
        for index, entry in enumerate(scene.entries[:-1]):
            told = (it for it in entry.events if it.worth_logging() and type(it) is not DiceTyped)
            lines = [entry.describe(scene.battle, each) for each in told]
            round_ = max([round_, *(each.round_begun() or 0 for each in entry.events)])
            title = _("The opening") if not index else lines[0] if lines else _("A choice")
            short = title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 1] + "…"
            when = _(scene.ruleset.round_title).format(number=round_)
            ask = partial(self._confirm_rewind, index, title)
            words = "\n".join(lines[:8])
            options.append(Option(str(index), short, ask, when, tooltip=words, also=words))
        self._choose(_("Rewind to just after…"), options[::-1])

    def _confirm_rewind(self, entry: int, title: str) -> None:
        def texts() -> ConfirmTexts:
            lost = _("All that came after “{entry}” is taken back.").format(entry=title[:200])
            return _("Rewind the battle?"), lost, _("Cancel"), _("Rewind")

        self.app.push(Confirm(self.app, texts, partial(self._carry_out, Rewind(entry))))
