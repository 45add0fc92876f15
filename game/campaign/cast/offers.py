"""Lists the wares that could go in a socket, each with the machine that it would make."""

from collections.abc import Container
from typing import NamedTuple

from game.campaign.career import Refused
from game.campaign.cast.assembly import FRAME, Socket, check_legal, held, suits, with_ware
from game.campaign.cast.pilot import Pilot
from game.campaign.cast.schema import Ware
from game.rulesets.cast.level import Machine


class Offer(NamedTuple):
    ware: Ware | None
    """None leaves the socket empty."""
    machine: Machine
    """The machine with the ware fitted, if it can go there at all. It may be over a limit."""
    misfit: str | None
    fitted: bool
    spares: int


def offers(pilot: Pilot, socket: Socket) -> list[Offer]:
    now = held(pilot.machine, socket)
    known = dict.fromkeys([*pilot.known(), *filter(None, [now])])
    wares: list[Ware | None] = [] if socket in FRAME else [None]
    wares += (ware for ware in known if suits(socket, ware))
    return [_offer(pilot, socket, ware, ware == now) for ware in wares]


def prominence(offer: Offer, new: Container[Ware]) -> tuple[bool, ...]:
    """Sorts a shop's list: the empty socket, what is fitted, the spares, and then what is new."""
    return offer.ware is not None, not offer.fitted, not offer.spares, offer.ware not in new


def _offer(pilot: Pilot, socket: Socket, ware: Ware | None, fitted: bool) -> Offer:
    machine, misfit = pilot.machine, None
    if not fitted:
        try:
            machine = with_ware(machine, socket, ware)
            check_legal(machine)
        except Refused as refusal:
            misfit = str(refusal)
    return Offer(ware, machine, misfit, fitted, pilot.spares.count(ware))
