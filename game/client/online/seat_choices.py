"""What can be done with a seat: sit in it, hand it on, or bring a machine or a character."""

from collections.abc import Iterator
from functools import partial

from game.client.online import wording
from game.client.online.visit import Visit
from game.client.screens import screen_of
from game.client.ui.chooser import Chooser, Option
from game.content.offered import on_offer
from game.engine.language import _
from game.engine.schema import Named
from game.online.brought import packed_pictures
from game.online.protocol import Asked, Assign, Bring, Sit
from game.rulesets import ruleset_of
from game.table.connection import PassSeat, UseRealDice
from game.table.entries import corrector_of, packed_unit
from game.table.seats import OFFERED_PLAYERS, PERSON, Seat


def seat_options(visit: Visit, seat: Seat) -> Iterator[Option]:
    lobby, me, update, career = seen = visit.seen
    holder, level = wording.holder_of(seen, seat), update.view.level

    def asking(key: str, title: str, request: Asked) -> Option:
        return Option(key, title, partial(visit.ask, request))

    if not visit.gm and holder != me:
        if me.role == "player" and not holder and (seat.side, seat.player) == ("player", PERSON):
            yield asking("sit", _("Sit here"), Sit(seat.id))
        return
    if holder != me or seat.player != PERSON:
        yield asking("sit", _("Sit here"), Assign(seat.id, me.id))
    has_pilot = not seat.units.isdisjoint(corrector_of(level).pilots(level))
    if holder == me and has_pilot and not (career or update.view.opened or lobby.started):
        yield Option("bring", _("Bring your own"), partial(_choose_unit, visit, seat))
    if seat.player == PERSON:
        dice = _("Let the game roll the dice") if seat.real_dice else _("Use real dice")
        yield asking("dice", dice, UseRealDice(seat.id, not seat.real_dice))
    for number, person in enumerate(lobby.people):
        if person not in (me, holder) and (visit.gm or person.role != "spectator"):
            title = _("Give it to {name}").format(name=person.name)
            yield asking(f"give-{number}", title, Assign(seat.id, person.id))
    for bot, name in OFFERED_PLAYERS.items():
        if bot not in (PERSON, seat.player):
            yield asking(bot, _("Give it to {name}").format(name=_(name)), PassSeat(seat.id, bot))
    if holder and seat.player != PERSON and holder != me:
        title = _("Give it to {name}").format(name=holder.name)
        yield asking("give-back", title, PassSeat(seat.id, PERSON))
    if holder or seat.player != PERSON:
        yield asking("free", _("Free the seat"), Assign(seat.id))


def _choose_unit(visit: Visit, seat: Seat) -> None:
    app, level = visit.app, visit.seen.update.view.level
    saved = app.or_notify(partial(screen_of(level).saved_units, level), ())
    offered = on_offer(ruleset_of(level))
    stock = corrector_of(level).stock(offered.catalogue)

    def bring(unit: Named) -> None:
        own = screen_of(level).saved_pictures(unit) or offered.pictures
        visit.ask(Bring(seat.id, packed_unit(unit), packed_pictures(unit, own)))

    options = [
        Option(
            f"{kind}-{number}",
            unit.label,
            partial(app.or_notify, partial(bring, unit), None),
            remark,
            tooltip=wording.parts_of(unit),
        )
        for kind, remark, units in (
            ("saved", _("Saved by you"), saved),
            ("stock", _("From the catalogue"), stock),
        )
        for number, unit in enumerate(units, 1)
    ]
    app.push(Chooser(app, _("Bring your own"), options))
