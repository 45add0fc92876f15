"""A table's seats, people and invites. The lobby is one, and a battle's menu opens another."""

from collections.abc import Callable
from functools import partial

import pygame

from game.client import theme
from game.client.app import FULL_RATE
from game.client.online import wording
from game.client.online.lobby_chat import LobbyChat
from game.client.online.picking import CampaignPick, LevelPick, SavePick
from game.client.online.seat_choices import seat_options
from game.client.online.visit import Visit
from game.client.portraits import portrait
from game.client.screens import screen_of
from game.client.ui.chooser import Chooser, Option
from game.client.ui.controls import Button, Picker
from game.client.ui.dialog import Confirm, ConfirmTexts
from game.client.ui.gauges import Picture
from game.client.ui.label import Label, note
from game.client.ui.menu import Menu
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.engine.errors import BoostlineError, IllegalAction
from game.engine.language import N_, _
from game.engine.schema import localised
from game.online import protocol
from game.online.brought import unpacked_pictures
from game.online.invites import Role, parse_invite
from game.online.packed_levels import Hosted, packed_table
from game.online.protocol import Offer, Person
from game.table.entries import corrector_of, unpacked_unit
from game.table.seats import Seat


def confirm(visit: Visit, question: str, words: str, yes: str, go: Callable[[], object]) -> None:
    """Asks first. The texts are untranslated."""

    def texts() -> ConfirmTexts:
        return _(question), _(words), _("Cancel"), _(yes)

    def agreed() -> None:
        visit.app.pop()
        go()

    visit.app.push(Confirm(visit.app, texts, agreed))


def choose_next_battle(visit: Visit) -> None:
    """Lets the GM take everyone back to the lobby, with a level, a campaign or a save."""
    app = visit.app

    def send(hosted: Hosted) -> None:
        if packed := app.or_notify(partial(packed_table, hosted), None):
            visit.keep_replay()
            visit.keep_career(partial(visit.ask, protocol.NextBattle(packed)))

    def take(hosted: Hosted) -> None:
        if visit.seen.lobby.started and visit.seen.update.view.outcome is None:
            lost = N_("This battle will be given up.")
            confirm(visit, N_("Go back to the lobby?"), lost, N_("Give up"), partial(send, hosted))
        elif visit.seen.career and not visit.seen.career.over:
            kept = N_("It leaves the table, and is kept among your saves.")
            confirm(visit, N_("Leave the campaign?"), kept, N_("Leave"), partial(send, hosted))
        else:
            send(hosted)

    options = [
        Option("level", _("A level"), lambda: app.push(LevelPick(app, take))),
        Option("campaign", _("A campaign"), lambda: app.push(CampaignPick(app, take))),
        Option("save", _("A save"), lambda: app.push(SavePick(app, take))),
    ]
    app.push(Chooser(app, _("Another battle"), options))


def _heading(words: str) -> Label:
    return Label(words, 14, theme.MUTED, True, height=24)


class TableScreen(Menu):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.app)
        self.visit, self._changes = visit, -1
        self._chat = LobbyChat(self, visit)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        changes = self.visit.guest.changes
        self.visit.take_answers()
        if self.visit.listen() or changes != self._changes:
            self._changes = changes
            self.refresh()
        self.follow_table()

    def frame_rate(self) -> int:
        """The screen above may have used up the wake-up for what it closed on."""
        return FULL_RATE if self.visit.guest.changes != self._changes else super().frame_rate()

    def follow_table(self) -> None:
        """Closes this screen once the battle under it is no longer the table's."""
        if self.visit.guest.status == "ended" or not self.visit.seen.lobby.started:
            self.app.close(self)

    def submitted(self, key: str) -> None:
        if key == "line":
            self._chat.say()

    def status(self) -> str:
        return ""

    def way_out(self) -> Button:
        return self.back_button(_("Back"), width=170)

    def way_on(self) -> list[Widget]:
        return []

    def build(self) -> Widget:
        visit = self.visit
        lobby, _me, update, career = visit.seen
        level = update.view.level
        seats = [row for seat in update.seats for row in self._seat(seat)]
        people = [self._person(number, each) for number, each in enumerate(lobby.people)]
        briefing = career.mission.briefing if career and not career.over else ""
        story = note(localised(briefing or level.briefing), theme.TEXT, 14)
        about = [
            Picture(partial(screen_of(level).poster, level), height=170),
            self.scrolling("briefing", story, focusable=True),
        ]
        seating = [_heading(_("Seats")), self.scrolling("seats", Column(seats, gap=4))]
        columns = [
            Column([Panel(seating, grow=1), self._chat.panel()], gap=12, grow=1),
            Panel(
                [
                    _heading(_("People")),
                    self.scrolling("people", Column(people, gap=4), focusable=not visit.gm),
                    *self._invites(),
                ],
                grow=1,
            ),
            Panel(about, gap=8, pad=(12, 12), width=330),
        ]
        status = _(wording.RECONNECTING) if visit.guest.status == "reconnecting" else self.status()
        gms = [
            Button(_("Another battle"), partial(choose_next_battle, visit), key="next-battle"),
            Button(_("Close the table"), self._ask_to_close, accent=theme.ENEMY, key="close-table"),
        ]
        body = [
            Row(columns, gap=12, grow=1),
            Label(status, 15, theme.AMBER, lines=2, height=44),
            Row([self.way_out(), *(gms if visit.gm else []), spacer(), *self.way_on()], height=44),
        ]
        names = [career.campaign.name, level.name] if career else [level.name]
        heading = Label(" · ".join(map(localised, names)), 30, bold=True)
        return self.page(heading, [Column(body, grow=1)], (1160, 684))

    def _seat(self, seat: Seat) -> list[Widget]:
        seen, options = self.visit.seen, list(seat_options(self.visit, seat))
        name = wording.title_of(seen, seat)
        button = Picker(
            name,
            lambda: self.app.push(Chooser(self.app, name, options)),
            " · ".join([wording.played_by(seen, seat), *[_("Real dice")] * seat.real_dice]),
            why_not=None if options else _("That is not your seat"),
            keeps_detail=True,
            selected=seat.id in seen.update.mine,
            accent=theme.side_colour(seat.side),
            key=f"seat-{seat.id}",
            height=48,
        )
        return [button, *(self._offer(each) for each in seen.lobby.offers if each.seat == seat.id)]

    def _offer(self, offer: Offer) -> Widget:
        visit, level = self.visit, self.visit.seen.update.view.level
        try:
            unit = unpacked_unit(offer.packed, corrector_of(level).stock_type)
            pictures = unpacked_pictures(offer.pictures)
        except IllegalAction:
            # Only the GM and whoever brought it are sent it.
            return note(_("Waiting for the GM to answer what was brought"), theme.AMBER)
        answers = {"withdraw": (_("Withdraw"), protocol.Bring(offer.seat))}
        judged = {
            "accept": (_("Accept"), protocol.Judge(offer.id, True)),
            "decline": (_("Decline"), protocol.Judge(offer.id, False)),
        }
        buttons = [
            Button(title, partial(visit.ask, request), key=f"{key}-{offer.seat}", grow=1)
            for key, (title, request) in (judged.items() if visit.gm else answers.items())
        ]
        title = Label(_("Brings {name}").format(name=unit.label), 14, theme.AMBER, True)
        shown = [portrait(pictures, each.id, 56) for each in pictures[:2]]
        words = Column([title, note(wording.parts_of(unit))], grow=1)
        return Panel([Row([*shown, words]), Row(buttons)], edge=theme.AMBER)

    def _person(self, number: int, person: Person) -> Widget:
        lobby, me, _update, _career = self.visit.seen
        ready = person.ready and not lobby.started
        facts = [
            _(wording.ROLE_NAMES[person.role]),
            _("You") if person == me else "",
            _("Ready") if ready else "",
        ]
        words = [
            Label(wording.person_name(person), 15, theme.TEXT if person.present else theme.MUTED),
            Label(" · ".join(filter(None, facts)), 12.5, theme.GOOD if ready else theme.MUTED),
        ]
        row: list[Widget] = [Column(words, gap=0, grow=1)]
        if self.visit.gm and person != me:
            remove = partial(self._ask_to_remove, person)
            row.append(Button(_("Remove"), remove, size=13, key=f"remove-{number}"))
        return Row(row, height=42)

    def _invites(self) -> list[Widget]:
        invites, rows = self.visit.seen.lobby.invites, list[Widget]()
        for role in ("player", "spectator", "gm"):
            if role in invites:
                copy, renew = partial(self._copy, role), partial(self._ask_to_renew, role)
                row = [
                    Label(_(wording.ROLE_NAMES[role]), 15, grow=1),
                    Button(_("Copy the invite"), copy, size=13, key=f"copy-{role}"),
                    Button(_("Renew"), renew, size=13, key=f"renew-{role}"),
                ]
                rows.append(Row(row, height=34))
        return [_heading(_("Invites")), *rows, self._address()] if rows else []

    def _address(self) -> Widget:
        """The invites themselves are not shown, since the window may be on a stream."""
        try:
            address = parse_invite(self.visit.seen.lobby.invites.get("player", "")).address
        except BoostlineError as error:
            return note(str(error), theme.AMBER)
        return note(_("Friends must be able to reach {address}.").format(address=address))

    def _copy(self, role: Role) -> None:
        try:
            pygame.scrap.put_text(self.visit.seen.lobby.invites[role])
        except (pygame.error, ValueError) as error:
            self.app.refuse(_("Nothing was copied: {cause}").format(cause=error))
        else:
            self.app.notify(_("The invite is copied. Paste it to your friends."))

    def _ask_to_renew(self, role: Role) -> None:
        words = N_("The old one will let nobody new in. Those who are at the table stay.")
        renew = partial(self.visit.ask, protocol.RenewInvite(role))
        confirm(self.visit, N_("Renew the invite?"), words, N_("Renew"), renew)

    def _ask_to_remove(self, person: Person) -> None:
        def texts() -> ConfirmTexts:
            words = _("{name} loses any seat. To keep them out, renew their invite too.")
            title = _("Remove from the table?")
            return title, words.format(name=person.name), _("Cancel"), _("Remove")

        def remove() -> None:
            self.app.pop()
            self.visit.ask(protocol.RemovePerson(person.id))

        self.app.push(Confirm(self.app, texts, remove))

    def _ask_to_close(self) -> None:
        words = N_("It ends for everyone, and cannot be taken up again. You keep the replay.")
        confirm(self.visit, N_("Close the table?"), words, N_("Close the table"), self.visit.end)
