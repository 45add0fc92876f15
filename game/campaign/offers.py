"""What could go in a socket: how the machine would look, and what stands in the way."""

from typing import NamedTuple

from game.campaign.assembly import FRAME, Refused, Socket, check_sound, held, mocked_up, suits
from game.campaign.career import Career
from game.campaign.schema import Ware
from game.rulesets.cast.level import Machine


class Offer(NamedTuple):
    ware: Ware | None
    """None leaves the socket empty."""
    machine: Machine
    """With the ware in place if it can be put there at all, though it may be over a limit."""
    misfit: str | None
    fitted: bool
    spares: int


def offers(career: Career, socket: Socket) -> list[Offer]:
    now = held(career.machine, socket)
    known = dict.fromkeys([*career.on_sale(), *filter(None, [now])])
    wares: list[Ware | None] = [] if socket in FRAME else [None]
    wares += (ware for ware in known if suits(socket, ware))
    return [_offer(career, socket, ware, ware == now) for ware in wares]


def _offer(career: Career, socket: Socket, ware: Ware | None, fitted: bool) -> Offer:
    machine, misfit = career.machine, None
    if not fitted:
        try:
            machine = mocked_up(machine, socket, ware)
            check_sound(machine)
        except Refused as refusal:
            misfit = str(refusal)
    return Offer(ware, machine, misfit, fitted, career.spares.count(ware))
