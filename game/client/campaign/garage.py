"""The garage: a CAST assembled socket by socket, in a campaign or free of one."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import partial

from msgspec.structs import replace

from game.campaign import assembly, machine_files
from game.campaign.assembly import AUXILIARIES, FRAME, PREFIXES, WEAPONS, Socket
from game.campaign.career import Career
from game.campaign.offers import Offer, offers
from game.campaign.schema import Ware
from game.campaign.sheet import sheet_of
from game.campaign.trial import free_career, sparring_partners, trial_level
from game.client import theme
from game.client.app import FULL_RATE, App
from game.client.campaign import readouts, wording
from game.client.campaign.career_edits import CareerEdits, Deal, tried
from game.client.campaign.designs import Designs, SaveMachine
from game.client.campaign.garage_rows import WareButton, offer_row, socket_row, ware_key
from game.client.campaign.machine_picture import MachinePicture, forget_pictures
from game.client.screens import begin_battle
from game.client.theme import Colour
from game.client.ui.chooser import Chooser, Option
from game.client.ui.controls import Button
from game.client.ui.label import Label
from game.client.ui.leaving import AsksBeforeLeaving
from game.client.ui.scroll import Position, Scroll
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.engine.language import N_, _
from game.engine.schema import localised
from game.rulesets.cast.level import Machine, Prefix, Slot, Weapon
from game.table.sortie import Sortie

_SLOTS: tuple[Slot, ...] = (
    *("right-hand", "left-hand", "right-hangar", "left-hangar"),
    *("right-back", "left-back", "linked"),
)
_LISTED = (*FRAME, *(WEAPONS[slot] for slot in _SLOTS), *AUXILIARIES)
_SIDE = 304
_FLASH = 0.3


class Garage(AsksBeforeLeaving):
    def __init__(
        self, app: App, career: Career | None = None, keep: Callable[[Career], object] | None = None
    ) -> None:
        """With no career it is the free garage, where nothing has a price."""
        super().__init__(app)
        self.free, self._keep = career is None, keep
        self.edits = CareerEdits(self, career or free_career(), self._changed)
        self._safe = {self.career.machine}
        """Machines that leaving the free garage would not lose."""
        self._partner, self._flash = sparring_partners()[0], 0.0
        self._list, self._figures = Position(), Position()
        self._open(_LISTED[0])
        self.focus = "socket-core"

    @property
    def career(self) -> Career:
        return self.edits.career

    def _changed(self, career: Career) -> None:
        self._flash = _FLASH * self.app.settings.flashes
        self.app.audio.play("reload")
        self._stock(self._offer.ware)
        if self._keep:
            self._keep(career)

    def _stock(self, wanted: Ware | None) -> None:
        self._offers = offers(self.career, self._socket)
        fitted = next(each for each in self._offers if each.fitted)
        self._offer = next((each for each in self._offers if each.ware == wanted), fitted)
        self._rows: list[WareButton] = []
        self.refresh()

    def _open(self, socket: Socket) -> None:
        self._socket, self._list = socket, Position()
        self._stock(assembly.held(self.career.machine, socket))
        self.reveal(ware_key(self._offer.ware))

    def _show(self, offer: Offer) -> None:
        self._offer, self._figures = offer, Position()
        self.touch_up()

    def _pick(self, offer: Offer) -> None:
        """The first click tries it on, and the second fits it."""
        if offer is self._offer and not offer.fitted:
            self.edits.take(self._deal(offer))
        else:
            self._show(offer)

    def _deal(self, offer: Offer, trade_in: bool = False) -> Deal:
        return Deal(None, offer.misfit) if offer.misfit else self._refit(offer.machine, trade_in)

    def _refit(self, machine: Machine, trade_in: bool = True) -> Deal:
        if self.free:
            return Deal(replace(self.career, machine=machine))
        return tried(lambda: self.career.refit(machine, trade_in=trade_in))

    def build(self) -> Widget:
        offer, skills = self._offer, self.career.skills
        sheet, now = sheet_of(offer.machine, skills), sheet_of(self.career.machine, skills)
        ware = offer.ware.label if offer.ware else _("Empty")
        caption = _("{socket}: {part}").format(socket=wording.socket_name(self._socket), part=ware)
        colour = theme.ENEMY if offer.misfit else theme.PLAYER if offer.fitted else theme.AMBER
        bay = MachinePicture(
            offer.machine, self._socket, caption, colour, lambda: self._flash * 2, grow=1
        )
        figures = [
            readouts.totals(sheet, now),
            readouts.budgets(sheet, now),
            readouts.accuracy(sheet, now, self._socket.slot, _SIDE),
        ]
        showroom = [Row([bay, self._particulars()], 8, grow=1), Row(figures, 8, height=200)]
        body = [
            self.kept("sockets", self._sockets),
            self.kept("shelf", self._shelf),
            Column(showroom, 8, grow=1),
        ]
        for row in self._rows:
            row.selected = row.ware == offer.ware
        return Column([self.kept("top", self._top), Row(body, 8, grow=1)], 8, (12, 10))

    def _top(self) -> Widget:
        money = self.career.money
        title: list[Widget] = [Label(_("Free garage") if self.free else _("Garage"), 26, bold=True)]
        if not self.free:
            title += [
                Widget(width=10),
                Label(_("Debt") if money < 0 else _("Money"), 14, theme.MUTED),
                Label(f"{abs(money):,}", 22, wording.money_colour(money), True),
            ]
        against = _("Opponent: {machine}").format(machine=self._partner.label)
        buttons = [
            self.edits.undo_button(),
            Button(_("Designs"), self._designs, size=14, key="designs"),
            Button(_("Save this machine"), self._save, size=14, key="save-machine"),
            Button(against, self._choose_partner, size=14, key="partner"),
            Button(
                _("Test sortie"),
                self._test,
                hotkey=self.hotkey("try"),
                selected=True,
                size=14,
                key="test",
                tooltip=_("Fight with the machine as it is shown, bought or not. It is free."),
            ),
            Button(_("Back"), self.back, hotkey=self.hotkey("back"), size=14, key="back"),
        ]
        return Row([*title, spacer(), *buttons], height=38)

    def _listed(self) -> Socket:
        return WEAPONS[self._socket.slot] if self._socket.slot else self._socket

    def _sockets(self) -> Widget:
        rows = [
            socket_row(self.career.machine, each, each == self._listed(), partial(self._go, each))
            for each in _LISTED
        ]
        return Column(rows, gap=4, width=200)

    def _go(self, socket: Socket) -> None:
        self._open(socket)
        self.focus = ware_key(self._offer.ware)

    def _shelf(self) -> Widget:
        self._rows = [
            offer_row(each, self._price(each), partial(self._pick, each)) for each in self._offers
        ]
        tabs: list[Widget] = []
        if slot := self._socket.slot:
            for name, socket, key in (
                (_("Weapon"), WEAPONS[slot], "weapons"),
                (_("Prefix"), PREFIXES[slot], "prefixes"),
            ):
                press, selected = partial(self._open, socket), socket == self._socket
                tabs.append(Button(name, press, selected=selected, size=14, key=key, grow=1))
        shelf = Scroll(Column(self._rows, gap=4), self._list, grow=1)
        return Column([Row(tabs, gap=4), shelf] if tabs else [shelf], gap=4, width=250)

    def _price(self, offer: Offer) -> tuple[str, Colour]:
        if self.free or offer.ware is None:
            return "", theme.MUTED
        within_reach = self._deal(offer, trade_in=True).career is not None
        return f"{offer.ware.price:,}", theme.AMBER if within_reach else theme.FAINT

    def _particulars(self) -> Widget:
        offer, old = self._offer, assembly.held(self.career.machine, self._socket)
        if ware := offer.ware:
            lines = [
                readouts.heading(ware.label, wording.kind_of(ware)),
                Label(localised(ware.description), 13, theme.TEXT, lines=0),
                Widget(height=4),
                *readouts.compared(*wording.side_by_side(ware, old), height=22),
            ]
        else:
            lines = [readouts.heading(_("Empty")), Label(self._about_socket(), 13, lines=0)]
        deals = self._deals()
        trouble = offer.misfit or (None if offer.fitted else deals[0].why_not)
        colour = theme.ENEMY if offer.misfit else theme.AMBER
        verdict = [Label(trouble, 13, colour, True, lines=3)] if trouble else []
        figures = Scroll(Column(lines, gap=0), self._figures, key="figures", grow=1)
        return Panel([figures, *verdict, *deals], gap=4, pad=(12, 10), width=_SIDE)

    def _about_socket(self) -> str:
        if self._socket.takes is Prefix:
            return wording.glossary()[_("Prefix")]
        if self._socket.takes is Weapon and self._socket.name.endswith("hangar"):
            return wording.glossary()[_("Hangar")]
        return _("An empty slot weighs nothing.")

    def _deals(self) -> list[Button]:
        offer, career = self._offer, self.career
        bare = next((each for each in self._offers if each.ware is None), None)
        deals: list[tuple[str, str, Deal]] = []
        if offer.ware is None or offer.fitted:
            off = sold = Deal(None, _("A CAST cannot do without one"))
            if bare and bare.fitted:
                off = sold = Deal(None, _("Nothing is fitted here"))
            elif bare:
                off, sold = self._deal(bare), self._deal(bare, trade_in=True)
            deals += [("fit", _("Take off"), off), ("trade", _("Take off and sell"), sold)]
        else:
            owned = self.free or offer.spares
            deals.append(("fit", _("Fit") if owned else _("Buy and fit"), self._deal(offer)))
            if not (bare and bare.fitted):
                deals.append(("trade", _("Trade in the old one"), self._deal(offer, True)))
        if offer.ware and offer.spares:
            deals.append(("sell", _("Sell a spare"), tried(partial(career.sell, offer.ware))))
        commands = {"fit": "choice-1", "trade": "choice-2", "sell": "choice-3"}
        return [
            self._deal_button(key, title, deal, commands[key])
            for key, title, deal in deals[: 1 if self.free else None]
        ]

    def _deal_button(self, key: str, title: str, deal: Deal, command: str) -> Button:
        if deal.career and (change := deal.career.money - self.career.money):
            title = f"{title}  {change:+,}"
        take, hotkey = partial(self.edits.take, deal), self.hotkey(command)
        return Button(title, take, hotkey=hotkey, why_not=deal.why_not, size=14, key=key, height=30)

    def command(self, name: str) -> None:
        on_shelf = self.focused() in self._rows
        on_socket = (self.focus or "").startswith("socket-")
        if name == "right" and on_socket:
            self.focus = ware_key(self._offer.ware)
            self.reveal(self.focus)
        elif name == "left" and on_shelf:
            self.focus = f"socket-{self._listed().name}"
            self._show(next(each for each in self._offers if each.fitted))
        else:
            super().command(name)
        # Tab passes over the lists without changing what is chosen.
        if name in ("up", "down"):
            for socket in _LISTED:
                if self.focus == f"socket-{socket.name}" and socket != self._listed():
                    self._open(socket)
            for offer in self._offers:
                if self.focus == ware_key(offer.ware):
                    self._show(offer)

    def _test(self) -> None:
        if self._offer.misfit:
            self.app.refuse(self._offer.misfit)
        else:
            level = trial_level(replace(self.career, machine=self._offer.machine), self._partner)
            begin_battle(self.app, Sortie(level, trial=True))

    def _choose_partner(self) -> None:
        def option(machine: Machine) -> Option:
            take = partial(setattr, self, "_partner", machine)
            return Option(machine.id, machine.label, take, current=machine == self._partner)

        partners = [option(each) for each in sparring_partners()]
        self.app.push(Chooser(self.app, _("Test against"), partners))

    def _save(self) -> None:
        machine = self.career.machine
        self.app.push(SaveMachine(self.app, machine, lambda: self._safe.add(machine)))

    def _designs(self) -> None:
        def build(deal: Deal) -> None:
            self.edits.take(deal)
            self._safe.add(self.career.machine)
            self._open(self._socket)

        self.app.push(Designs(self.app, self.career, self._refit, build))

    def holds_work(self) -> bool:
        return self.free and self.career.machine not in self._safe

    def leaving_texts(self) -> tuple[str, str, str, str]:
        return _("Leave the garage?"), _("This machine is not saved."), _("Stay"), _("Leave")

    def rescue(self) -> str | None:
        if not self.holds_work():
            return None
        name = _("Recovered {time}").format(time=f"{datetime.now():%Y-%m-%d %H:%M:%S}")
        machine_files.save_machine(self.career.machine, name)
        return N_("The machine is under Designs in the garage.")

    def glossary(self) -> Mapping[str, str]:
        return wording.glossary()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._flash = max(0.0, self._flash - seconds)

    def frame_rate(self) -> int:
        return FULL_RATE if self._flash else super().frame_rate()

    def closed(self) -> None:
        super().closed()
        forget_pictures()
