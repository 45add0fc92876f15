"""The rows of the garage's two lists: the machine's sockets, and the wares for one of them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from game.campaign.cast.assembly import Socket, held
from game.campaign.cast.offers import Offer
from game.campaign.cast.schema import Ware
from game.client import theme
from game.client.campaign.cast.machine_picture import icon
from game.client.campaign.cast.wording import kind_of, new_mark, socket_name
from game.client.pack_marks import marked
from game.client.theme import Colour
from game.client.ui.controls import Button
from game.client.ui.gauges import Picture
from game.client.ui.label import Label
from game.client.ui.widget import Column, Row, Widget
from game.content.packs import About
from game.engine.language import _
from game.rulesets.cast.level import Machine
from game.rulesets.cast.names import weapon_label


@dataclass(eq=False, kw_only=True)
class WareButton(Button):
    ware: Ware | None
    status: str = ""
    status_colour: Colour = theme.MUTED
    dim: bool = False
    new: bool = False

    def _content(self) -> Widget:
        title = Label(self.title, 14, theme.FAINT if self.dim else theme.TEXT, True, grow=1)
        small = [Label(self.detail, 12, theme.MUTED, grow=1)]
        small += [Label(self.status, 12, self.status_colour, True)] if self.status else []
        mark = [Label(new_mark(), 12, theme.GOOD, True)] if self.new else []
        words = Column([Row([title, *mark], gap=4, grow=1), Row(small, gap=4)], gap=0, grow=1)
        return Row([Picture(partial(icon, self.ware), width=42), words], gap=7, pad=(7, 4))


def socket_row(
    machine: Machine, socket: Socket, selected: bool, press: Callable[[], object], new: bool
) -> WareButton:
    ware = held(machine, socket)
    weapon = machine.weapons().get(socket.slot) if socket.slot else None
    return WareButton(
        weapon_label(weapon) if weapon else ware.label if ware else _("Empty"),
        press,
        socket_name(socket),
        selected=selected,
        ware=ware,
        dim=ware is None,
        status=new_mark() if new else "",
        status_colour=theme.GOOD,
        key=f"socket-{socket.name}",
        grow=1,
    )


def ware_key(ware: Ware | None) -> str:
    return f"ware-{ware.id}" if ware else "no-ware"


def offer_row(
    offer: Offer,
    pack: About | None,
    price: tuple[str, Colour],
    press: Callable[[], object],
    new: bool,
) -> WareButton:
    status, colour = price
    if offer.fitted:
        status, colour = _("Fitted") if offer.ware else "", theme.PLAYER
    elif offer.misfit:
        status, colour = _("Won't fit"), theme.ENEMY
    elif offer.spares:
        status, colour = _("Owned ×{count}").format(count=offer.spares), theme.GOOD
    return WareButton(
        offer.ware.label if offer.ware else _("Empty"),
        press,
        marked(kind_of(offer.ware), pack) if offer.ware else _("Leave it bare"),
        ware=offer.ware,
        status=status,
        status_colour=colour,
        dim=bool(offer.misfit),
        new=new,
        key=ware_key(offer.ware),
        height=45,
    )
