"""The garage: a CAST assembled socket by socket, in a campaign or free of one."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from functools import partial

from msgspec.structs import replace

from game.campaign import machine_files
from game.campaign.cast import assembly
from game.campaign.cast.assembly import AUXILIARIES, FRAME, PREFIXES, WEAPONS, Socket
from game.campaign.cast.offers import Offer, offers, prominence
from game.campaign.cast.pilot import Pilot
from game.campaign.cast.schema import Ware
from game.campaign.cast.sheet import sheet_of
from game.campaign.cast.trial import free_pilot, sparring_partners, trial_level
from game.client import theme
from game.client.app import FULL_RATE, App
from game.client.campaign.cast import readouts, wording
from game.client.campaign.cast.designs import Designs, ask_to_save_machine
from game.client.campaign.cast.garage_rows import WareButton, offer_row, socket_row, ware_key
from game.client.campaign.cast.machine_picture import MachinePicture
from game.client.campaign.cast.name_and_paint import NameAndPaint
from game.client.campaign.cast.pilot_edits import PilotEdits, Proposal, propose
from game.client.campaign.cast.scene import CampaignScene
from game.client.campaign.lines import heading
from game.client.music import Cue
from game.client.pack_marks import marked, search_words
from game.client.screens import begin_battle
from game.client.theme import Colour
from game.client.ui.chooser import Chooser, Option
from game.client.ui.controls import Button
from game.client.ui.dialog import ConfirmTexts
from game.client.ui.label import Label
from game.client.ui.leaving import AsksBeforeLeaving
from game.client.ui.search import Search
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.content.offered import offered_with, on_offer
from game.content.packs import About
from game.content.pictures import Pictures, brought
from game.engine.language import N_, _
from game.engine.schema import localised
from game.rulesets.cast import RULESET
from game.rulesets.cast.level import Machine, Prefix, Slot
from game.table.sortie import Sortie

_SLOTS: tuple[Slot, ...] = (
    *("right-hand", "left-hand", "right-hangar", "left-hangar"),
    *("right-back", "left-back", "linked"),
)
_LISTED = (*FRAME, *(WEAPONS[slot] for slot in _SLOTS), *AUXILIARIES)
_SIDE = 304
_FLASH = 0.3


class Garage(AsksBeforeLeaving, CampaignScene):
    def __init__(
        self,
        app: App,
        pilot: Pilot | None = None,
        store: Callable[[Pilot], object] | None = None,
        new: Collection[Ware] = (),
    ) -> None:
        """With no pilot it is the free garage, where nothing has a price."""
        super().__init__(app)
        self._new = set(new)
        """The wares that are marked as new."""
        self.free, self._store = pilot is None, store
        self.edits = PilotEdits(self, pilot or free_pilot(), self._changed)
        self._offered = on_offer(RULESET) if self.free else offered_with(RULESET, [])
        self._saved_machines = {self.pilot.machine}
        """Machines that leaving the free garage would not lose."""
        self._partner, self._flash = sparring_partners()[0], 0.0
        self._open_socket(_LISTED[0])
        self.focus = "socket-core"

    def music(self) -> Cue:
        return Cue("garage")

    @property
    def pilot(self) -> Pilot:
        return self.edits.pilot

    def _changed(self, pilot: Pilot) -> None:
        self._flash = _FLASH * self.app.settings.flashes
        self.app.audio.play("reload")
        self._list_offers(self._offer.ware, self._search.words)
        if self._store:
            self._store(pilot)

    def _list_offers(self, wanted: Ware | None, words: str = "") -> None:
        self._offers = offers(self.pilot, self._socket)
        if not self.free:
            # A ware keeps its row while the socket is open, so that none moves under the pointer.
            for each in self._offers:
                self._ranks.setdefault(each.ware, prominence(each, self._new))
            self._offers.sort(key=lambda each: self._ranks[each.ware])
        fitted = next(each for each in self._offers if each.fitted)
        self._offer = next((each for each in self._offers if each.ware == wanted), fitted)
        self._search = Search(self, self._offers, self._words_of, pane="wares")
        if words:
            self._search.find(words)
        self._search.turn_to(self._offer)
        self._rows: list[WareButton] = []
        self.refresh()

    def _words_of(self, offer: Offer) -> str:
        ware = offer.ware
        return f"{search_words(self._offered, ware)} {wording.kind_of(ware)}" if ware else ""

    def _pack_of(self, offer: Offer) -> About | None:
        return self._offered.pack_of(offer.ware) if offer.ware else None

    def _open_socket(self, socket: Socket) -> None:
        self._socket = socket
        self._ranks: dict[Ware | None, tuple[bool, ...]] = {}
        self.scroll_to_top("wares")
        self._list_offers(assembly.held(self.pilot.machine, socket))
        self.reveal(ware_key(self._offer.ware))

    def _show(self, offer: Offer) -> None:
        self._offer = offer
        self.scroll_to_top("figures")
        self.quick_refresh()

    def _pick(self, offer: Offer) -> None:
        """Tries a ware on at the first click, and fits it at the second."""
        if offer is self._offer and not offer.fitted:
            self.edits.take(self._propose_fitting(offer))
        else:
            self._show(offer)

    def _propose_fitting(self, offer: Offer, trade_in: bool = False) -> Proposal:
        if offer.misfit:
            return Proposal(None, offer.misfit)
        return self._propose_machine(offer.machine, trade_in)

    def _propose_machine(self, machine: Machine, trade_in: bool = True) -> Proposal:
        if self.free:
            return Proposal(replace(self.pilot, machine=machine))
        return propose(lambda: self.pilot.refit(machine, trade_in=trade_in))

    def _propose_design(self, machine: Machine, its_pictures: Pictures) -> Proposal:
        """Proposes rebuilding to a design. In a campaign the name, paint and picture are kept."""
        pilot = self.pilot
        if not self.free:
            looks = {name: getattr(pilot.machine, name) for name in ("name", "paint", "picture")}
            return self._propose_machine(replace(machine, **looks))
        pictures, machine = brought(pilot.campaign.pictures, machine, its_pictures)
        campaign = replace(pilot.campaign, pictures=pictures)
        return Proposal(replace(pilot, machine=machine, campaign=campaign))

    def build(self) -> Widget:
        offer, skills = self._offer, self.pilot.skills
        sheet, now = sheet_of(offer.machine, skills), sheet_of(self.pilot.machine, skills)
        ware = offer.ware.label if offer.ware else _("Empty")
        caption = _("{socket}: {part}").format(socket=wording.socket_name(self._socket), part=ware)
        colour = theme.ENEMY if offer.misfit else theme.PLAYER if offer.fitted else theme.AMBER
        picture = MachinePicture(
            offer.machine, self._socket, caption, colour, lambda: self._flash * 2, grow=1
        )
        figures = [
            readouts.totals(sheet, now),
            readouts.budgets(sheet, now),
            readouts.accuracy(sheet, now, self._socket.slot, _SIDE),
        ]
        stand: list[Widget] = [picture]
        if purpose := wording.purpose_of(self._socket):
            stand.append(Panel([Label(purpose, 13.5, theme.AMBER, lines=3)], pad=(12, 6)))
        shown = [Column(stand, 8, grow=1), self._ware_details()]
        middle = [Row(shown, 8, grow=1), Row(figures, 8, height=200)]
        body = [
            self.kept("sockets", self._sockets),
            self.kept("wares", self._ware_list),
            Column(middle, 8, grow=1),
        ]
        for row in self._rows:
            row.selected = row.ware == offer.ware
        return Column([self.kept("top", self._top), Row(body, 8, grow=1)], 8, (12, 10))

    def _top(self) -> Widget:
        money = self.pilot.money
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
            self.back_button(_("Back"), size=14),
        ]
        return Row([*title, spacer(), *buttons], height=38)

    def _listed_socket(self) -> Socket:
        return WEAPONS[self._socket.slot] if self._socket.slot else self._socket

    def _has_new(self, socket: Socket) -> bool:
        return any(assembly.suits(socket, each) for each in self._new)

    def _sockets(self) -> Widget:
        machine, rows = self.pilot.machine, []
        for socket in _LISTED:
            enter = partial(self._enter_socket, socket)
            new = self._has_new(socket)
            row = socket_row(machine, socket, socket == self._listed_socket(), enter, new)
            rows.append(row)
            row.preview = partial(self._open_socket, socket)
        title = _("Paint") if self.free else _("Name and paint")
        paint = Button(title, self._paint, size=14, key="paint", height=34)
        return Column([*rows, paint], gap=4, width=200)

    def _paint(self) -> None:
        def done(pilots: Sequence[Pilot]) -> None:
            self.edits.take(Proposal(pilots[0]))

        self.app.push(NameAndPaint(self.app, [self.pilot], done, paint_only=self.free))

    def _enter_socket(self, socket: Socket) -> None:
        self._open_socket(socket)
        self.focus = ware_key(self._offer.ware)

    def _ware_list(self) -> Widget:
        self._rows = [
            offer_row(
                each,
                self._pack_of(each),
                self._price(each),
                partial(self._pick, each),
                each.ware in self._new,
            )
            for each in self._search.shown
        ]
        for row, offer in zip(self._rows, self._search.shown, strict=True):
            row.preview = partial(self._show, offer)
        tabs: list[Widget] = []
        if slot := self._socket.slot:
            for name, socket, key in (
                (_("Weapon"), WEAPONS[slot], "weapons"),
                (_("Prefix"), PREFIXES[slot], "prefixes"),
            ):
                press, selected = partial(self._open_socket, socket), socket == self._socket
                new = self._has_new(socket)
                mark = (wording.new_mark(), theme.GOOD) if new else None
                tabs.append(
                    Button(name, press, selected=selected, size=14, mark=mark, key=key, grow=1)
                )
        wares = self.scrolling("wares", Column(self._rows, gap=4))
        above = [*([Row(tabs, gap=4)] if tabs else []), *self._search.controls(narrow=True)]
        return Column([*above, wares], gap=4, width=250)

    def _price(self, offer: Offer) -> tuple[str, Colour]:
        if self.free or offer.ware is None:
            return "", theme.MUTED
        if self.pilot.is_unique(offer.ware):
            return _("Not for sale"), theme.MUTED
        within_reach = self._propose_fitting(offer, trade_in=True).pilot is not None
        return f"{offer.ware.price:,}", theme.AMBER if within_reach else theme.FAINT

    def _ware_details(self) -> Widget:
        offer, old = self._offer, assembly.held(self.pilot.machine, self._socket)
        if ware := offer.ware:
            lines = [
                heading(ware.label, wording.kind_of(ware)),
                Label(localised(ware.description), 13, theme.TEXT, lines=0),
                *self._about_selling(ware),
                Widget(height=4),
                *readouts.compared(*wording.side_by_side(ware, old), height=22),
            ]
        else:
            lines = [heading(_("Empty")), Label(self._about_socket(), 13, lines=0)]
        buttons = self._shop_buttons()
        trouble = offer.misfit or (None if offer.fitted else buttons[0].why_not)
        colour = theme.ENEMY if offer.misfit else theme.AMBER
        warning = [Label(trouble, 13, colour, True, lines=3)] if trouble else []
        figures = self.scrolling("figures", Column(lines, gap=0), focusable=True)
        return Panel([figures, *warning, *buttons], gap=4, pad=(12, 10), width=_SIDE)

    def _about_selling(self, ware: Ware) -> list[Widget]:
        resale = self.pilot.campaign.resale
        if self.pilot.is_unique(ware):
            words = _("You won it. No shop sells or buys it.")
        elif ware in self.pilot.unflown:
            words = _("Not yet flown, so it goes back at its price.")
        elif resale < 100:
            words = _("Once flown, it sells for {percent}% of its price.").format(percent=resale)
        else:
            return []
        return [Label(words, 12.5, theme.AMBER, lines=0)]

    def _about_socket(self) -> str:
        if self._socket.takes is Prefix:
            return self.glossary()[_("Prefix")]
        return _("An empty slot weighs nothing.")

    def _shop_buttons(self) -> list[Button]:
        """What can be done with the shown ware. The free garage only fits and takes off."""
        offer, button = self._offer, self._shop_button
        bare = next((each for each in self._offers if each.ware is None), None)
        if offer.ware is None or offer.fitted:
            off = sold = Proposal(None, _("A CAST cannot do without one"))
            if bare and bare.fitted:
                off = sold = Proposal(None, _("Nothing is fitted here"))
            elif bare:
                off, sold = self._propose_fitting(bare), self._propose_fitting(bare, trade_in=True)
            buttons = [
                button("fit", _("Take off"), off),
                button("trade", _("Take off and sell"), sold),
            ]
        else:
            title = _("Fit") if self.free or offer.spares else _("Buy and fit")
            buttons = [button("fit", title, self._propose_fitting(offer))]
            if not (bare and bare.fitted):
                traded = self._propose_fitting(offer, trade_in=True)
                buttons.append(button("trade", _("Trade in the old one"), traded))
        old = assembly.held(self.pilot.machine, self._socket)
        if old and self.pilot.is_unique(old):
            del buttons[1:]
        if offer.ware and offer.spares:
            sale = propose(partial(self.pilot.sell, offer.ware))
            buttons.append(button("sell", _("Sell a spare"), sale))
        return buttons[:1] if self.free else buttons

    def _shop_button(self, key: str, title: str, proposal: Proposal) -> Button:
        command = {"fit": "choice-1", "trade": "choice-2", "sell": "choice-3"}[key]
        title, take = proposal.priced(title, self.pilot), partial(self.edits.take, proposal)
        return self.hotkey_button(
            title, take, command, why_not=proposal.why_not, size=14, key=key, height=30
        )

    def command(self, name: str) -> None:
        on_ware = self.focused() in self._rows
        on_socket = (self.focus or "").startswith("socket-")
        if name == "right" and on_socket:
            # A search or another page may have hidden the ware.
            key = ware_key(self._offer.ware)
            self.focus = key if self.control(key) else "search"
            self.reveal(self.focus)
        elif name == "left" and on_ware:
            self.focus = f"socket-{self._listed_socket().name}"
            self._show(next(each for each in self._offers if each.fitted))
        else:
            super().command(name)

    def _test(self) -> None:
        if self._offer.misfit:
            self.app.refuse(self._offer.misfit)
        else:
            level = trial_level(replace(self.pilot, machine=self._offer.machine), self._partner)
            begin_battle(self.app, Sortie(level, trial=True))

    def _choose_partner(self) -> None:
        offered = on_offer(RULESET)

        def option(machine: Machine) -> Option:
            take = partial(setattr, self, "_partner", machine)
            mark = marked("", offered.pack_of(machine))
            return Option(machine.id, machine.label, take, mark, machine == self._partner)

        partners = [option(each) for each in sparring_partners()]
        self.app.push(Chooser(self.app, _("Test against"), partners))

    def _save(self) -> None:
        machine, pictures = self.pilot.machine, self.pilot.campaign.pictures
        ask_to_save_machine(self.app, machine, pictures, lambda: self._saved_machines.add(machine))

    def _designs(self) -> None:
        def build(proposal: Proposal) -> None:
            self.edits.take(proposal)
            self._saved_machines.add(self.pilot.machine)
            self._open_socket(self._socket)

        self.app.push(Designs(self.app, self.pilot, self._offered, self._propose_design, build))

    def holds_work(self) -> bool:
        return self.free and self.pilot.machine not in self._saved_machines

    def leaving_texts(self) -> ConfirmTexts:
        return _("Leave the garage?"), _("This machine is not saved."), _("Stay"), _("Leave")

    def rescue(self) -> str | None:
        if not self.holds_work():
            return None
        name = _("Recovered {time}").format(time=f"{datetime.now():%Y-%m-%d %H:%M:%S}")
        machine_files.save_machine(self.pilot.machine, name, self.pilot.campaign.pictures)
        return N_("The machine is under Designs in the garage.")

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._flash = max(0.0, self._flash - seconds)

    def frame_rate(self) -> int:
        return FULL_RATE if self._flash else super().frame_rate()
