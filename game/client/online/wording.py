"""The words for a table's people and seats."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import astuple

from game.campaign.games import game_of
from game.client.battle.table.seats import seat_title
from game.engine.language import N_, _, listed
from game.engine.schema import Named, localised
from game.online.group_career import seat_of
from game.online.guest import Seen
from game.online.invites import Role
from game.online.protocol import Person
from game.table.seats import PERSON, PLAYER_NAMES, Seat

ROLE_NAMES: dict[Role, str] = {"gm": N_("GM"), "player": N_("Player"), "spectator": N_("Spectator")}
RECONNECTING = N_("The connection is lost. Reconnecting…")


def title_of(seen: Seen, seat: Seat) -> str:
    """A campaign's pilot names a seat even in a mission that they sit out."""
    pilots = enumerate(seen.career.speakers().values() if seen.career else ())
    names = (localised(each.name) for n, each in pilots if seat_of(n) == seat.id and not seat.units)
    return next(names, "") or seat_title(seen.update.view, seat)


def holder_of(seen: Seen, seat: Seat) -> Person | None:
    return next((p for p in seen.lobby.people if p.id == seen.lobby.holders.get(seat.id)), None)


def person_name(person: Person) -> str:
    return person.name if person.present else _("{name} (away)").format(name=person.name)


def played_by(seen: Seen, seat: Seat) -> str:
    if seat.player != PERSON:
        return _(PLAYER_NAMES.get(seat.player, seat.player))
    holder = holder_of(seen, seat)
    return person_name(holder) if holder else _("Free seat")


def waiting_for(seen: Seen, seats: Sequence[Seat]) -> str:
    free = [each for each in seats if each.player == PERSON and not holder_of(seen, each)]
    names = list(dict.fromkeys(played_by(seen, each) for each in seats if each not in free))
    if free:
        titles = listed([title_of(seen, each) for each in free])
        names.append(_("someone to take {seat}").format(seat=titles))
    return _("Waiting for {names}").format(names=listed(names))


def has_a_say(seen: Seen) -> bool:
    """Whether this person's Ready counts. With only bots in the seats, anyone's does."""
    people = any(each.player == PERSON for each in seen.update.seats)
    return bool(seen.update.mine) or (not people and seen.me.role != "spectator")


def lobby_status(seen: Seen) -> str:
    """What the battle needs before it can start."""
    if (career := seen.career) and career.over:
        return _("The campaign is over")
    if career and game_of(career.campaign).group.choice_due(career):
        return _("Waiting for a reward to be picked")
    if seen.lobby.offers:
        return _("Waiting for the GM to answer what was brought")
    people = [(seat, holder_of(seen, seat)) for seat in seen.update.seats if seat.player == PERSON]
    late = [seat for seat, holder in people if not (holder and holder.ready)]
    return waiting_for(seen, late) if late else _("The battle starts when someone is ready")


def parts_of(unit: Named) -> str:
    """The names of all that a machine or a character is made of."""

    def names(value: object) -> Iterator[str]:
        if isinstance(value, Named) and value is not unit:
            yield value.label
        elif isinstance(value, Struct | tuple | list):
            for each in astuple(value) if isinstance(value, Struct) else value:
                yield from names(each)
        elif isinstance(value, dict):
            yield from names(list(value.values()))

    return listed(list(names(unit)))
