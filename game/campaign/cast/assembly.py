"""Putting a CAST together, one ware at a time (C30, C31, C43)."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.campaign.career import Refused
from game.campaign.cast.schema import Ware
from game.engine.errors import FieldPath
from game.engine.language import _
from game.rulesets.cast.level import (
    SLOTS,
    Auxiliary,
    Booster,
    Core,
    Generator,
    Machine,
    Prefix,
    Slot,
    Weapon,
    field_of,
)
from game.rulesets.cast.validation import machine_problems, slots_for


class Socket(NamedTuple):
    """A place on a machine where one ware is fitted."""

    name: str
    takes: type[Ware]
    slot: Slot | None = None
    """The slot of a weapon, or of the weapon that bears a prefix."""


AUXILIARIES = (Socket("auxiliary-1", Auxiliary), Socket("auxiliary-2", Auxiliary))
FRAME = (Socket("core", Core), Socket("generator", Generator), Socket("booster", Booster))
WEAPONS = {slot: Socket(slot, Weapon, slot) for slot in SLOTS}
PREFIXES = {slot: Socket(f"{slot}-prefix", Prefix, slot) for slot in SLOTS}
SOCKETS = {
    each.name: each for each in (*FRAME, *WEAPONS.values(), *PREFIXES.values(), *AUXILIARIES)
}


def held(machine: Machine, socket: Socket) -> Ware | None:
    if socket.slot:
        weapon: Weapon | None = getattr(machine, field_of(socket.slot))
        if weapon is None:
            return None
        return weapon.prefix if socket.takes is Prefix else replace(weapon, prefix=None)
    if socket in AUXILIARIES:
        return (*machine.auxiliaries, None, None)[AUXILIARIES.index(socket)]
    ware: Ware | None = getattr(machine, socket.name)
    return ware


def listed_wares(machine: Machine) -> Iterator[tuple[FieldPath, Ware]]:
    """Each ware in a machine, with the field that holds it."""
    for socket in SOCKETS.values():
        if (ware := held(machine, socket)) is None:
            continue
        if socket in AUXILIARIES:
            yield ("auxiliaries", AUXILIARIES.index(socket)), ware
        elif socket.slot:
            yield (field_of(socket.slot), *(["prefix"] * (socket.takes is Prefix))), ware
        else:
            yield (socket.name,), ware


def wares_of(machine: Machine) -> list[Ware]:
    return [ware for _path, ware in listed_wares(machine)]


def price_of(machine: Machine) -> int:
    return sum(ware.price for ware in wares_of(machine))


def suits(socket: Socket, ware: Ware) -> bool:
    """Whether it is the kind of thing that goes there, whatever it weighs."""
    if not isinstance(ware, socket.takes):
        return False
    return not isinstance(ware, Weapon) or socket.slot in slots_for(ware.kind)


def with_ware(machine: Machine, socket: Socket, ware: Ware | None) -> Machine:
    """Returns the machine with `ware` in the socket, or with the socket empty.

    Limits such as the load are not checked. A prefix comes off with its weapon.
    """
    if ware is not None and not suits(socket, ware):
        raise Refused(_("It does not go in this slot"))
    if socket in AUXILIARIES:
        both = (ware if each == socket else held(machine, each) for each in AUXILIARIES)
        return replace(machine, auxiliaries=tuple(each for each in both if each))
    if socket.slot and socket.takes is Prefix:
        if (weapon := machine.weapons().get(socket.slot)) is None:
            raise Refused(_("Fit a weapon first"))
        if ware and weapon.traits.blocks:
            raise Refused(_("A shield takes no prefix"))
        return replace(machine, **{field_of(socket.slot): replace(weapon, prefix=ware)})
    return replace(machine, **{field_of(socket.slot) if socket.slot else socket.name: ware})


def worded_as(machine: Machine, wares: Iterable[Ware]) -> Machine:
    """Swaps each ware in `machine` for the one of `wares` that differs only in its wording.

    A saved machine or a career keeps the names and descriptions of the release that made it.
    """
    by_id = {(type(each), each.id): each for each in wares}
    worded = machine
    for socket in SOCKETS.values():
        if (ware := held(machine, socket)) is not None:
            known = by_id.get((type(ware), ware.id), ware)
            same = replace(ware, name=known.name, description=known.description) == known
            worded = with_ware(worded, socket, known if same else ware)
    return worded


def check_legal(machine: Machine) -> None:
    """Raises Refused, with the most telling reason, unless the machine is a legal CAST."""
    if machine.core is None:
        raise Refused(_("A CAST needs a core"))
    # A weapon's own fault, such as being too heavy for its hangar, says more than the total load.
    for problem in sorted(machine_problems(machine), key=lambda each: not each.path):
        if problem.path[:1] == ("auxiliaries",):
            raise Refused(_("One of these is already fitted"))
        raise Refused(problem.message[:1].upper() + problem.message[1:])
