"""Play with friends: hosting a table, or joining one with an invite."""

from collections.abc import Callable
from functools import partial

import pygame

from game.client import theme
from game.client.app import App
from game.client.online import hosting
from game.client.online.picking import CampaignPick, LevelPick, SavePick
from game.client.ui.chooser import Chooser, Option
from game.client.ui.controls import Button
from game.client.ui.fields import TextField
from game.client.ui.label import Label, note
from game.client.ui.menu import Menu
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.engine.errors import BoostlineError
from game.engine.language import N_, _
from game.online.hosted import HostedServer
from game.online.invites import parse_address, parse_invite
from game.online.packed_levels import Hosted
from game.online.protocol import TableSummary
from game.table.talk import LONGEST_NAME

_STATUSES = {
    "lobby": N_("In the lobby"),
    "playing": N_("Being played"),
    "over": N_("The battle is over"),
}


def _fault_in(text: str, parse: Callable[[str], object]) -> str | None:
    try:
        if text.strip():
            parse(text)
    except BoostlineError as error:
        return str(error)
    return None


class Friends(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._invite = ""

    def build(self) -> Widget:
        rename = partial(self._set, "name")
        name = [
            Label(_("Your name"), 15),
            TextField(self.app.settings.name, rename, LONGEST_NAME, key="name", width=280),
        ]
        body = [
            Panel([Row(name, gap=12, height=34)], pad=(16, 10)),
            Row([self._hosting(), self._joining()], gap=12, grow=1),
            Row([self.back_button(_("Back"), width=170)], height=44),
        ]
        heading = Label(_("Play with friends"), 30, bold=True)
        return self.page(heading, [Column(body, gap=10, grow=1)], (1000, 640))

    def _hosting(self) -> Widget:
        app, public = self.app, self.app.settings.public_address
        fault = _fault_in(public, parse_address)
        button = partial(Button, why_not=fault, size=16, height=44)
        about = _(
            "Leave it empty for friends on your network. For others, give your VPN address, or "
            "forward port 47810 to this machine and give your public address."
        )
        body = [
            Label(_("Host"), 22, theme.PLAYER, True),
            note(_("You are the GM, and the others connect to this window."), size=14),
            button(_("Host a level"), lambda: app.push(LevelPick(app, self._new)), key="host"),
            button(
                _("Host a campaign"),
                lambda: app.push(CampaignPick(app, self._new)),
                key="host-campaign",
            ),
            button(_("Host a save"), lambda: app.push(SavePick(app, self._new)), key="host-save"),
            button(_("Take up a table that you hosted"), self._list_tables, key="take-up"),
            spacer(),
            Label(_("Address for the invites"), 14),
            TextField(
                public, partial(self._set, "public_address"), faulty=bool(fault), key="public"
            ),
            Label(fault or about, 13, theme.AMBER if fault else theme.MUTED, lines=3, height=60),
        ]
        return Panel(body, gap=6, pad=(16, 14), grow=1)

    def _joining(self) -> Widget:
        fault = _fault_in(self._invite, parse_invite)
        why_not = fault if self._invite.strip() else _("Paste the invite that the GM sent you.")
        buttons = [
            Button(_("Paste"), self._paste, key="paste", grow=1),
            self.main_button(_("Join"), self._join, why_not=why_not, key="join", grow=1),
        ]
        field = TextField(
            self._invite, self._set_invite, 2000, 1, "boostline://…", bool(fault), key="invite"
        )
        body = [
            Label(_("Join"), 22, theme.PLAYER, True),
            note(_("Paste the invite that the GM sent you."), size=14),
            field,
            Row(buttons, height=44),
            note(fault or "", theme.AMBER),
        ]
        return Panel(body, gap=6, pad=(16, 14), grow=1)

    def _set(self, setting: str, text: str) -> None:
        setattr(self.app.settings, setting, text)
        self.refresh()

    def _set_invite(self, text: str) -> None:
        self._invite = text
        self.refresh()

    def _paste(self) -> None:
        try:
            text = pygame.scrap.get_text()
        except (pygame.error, UnicodeDecodeError) as error:
            self.app.refuse(_("Nothing was pasted: {cause}").format(cause=error))
            return
        with hosting.telling_faults(self.app):
            self._set_invite(str(parse_invite(text)))
            self.focus = "join"

    def submitted(self, key: str) -> None:
        if key == "invite" and self._invite.strip():
            self._join()

    def _join(self) -> None:
        self.app.save_settings()
        with hosting.telling_faults(self.app):
            hosting.join(self.app, parse_invite(self._invite))

    def _host(self, table: Callable[[HostedServer], TableSummary]) -> None:
        self.app.save_settings()
        with hosting.telling_faults(self.app):
            hosting.host(self.app, hosting.start_server(self.app.settings.public_address), table)

    def _new(self, hosted: Hosted) -> None:
        self._host(lambda server: server.owner.new_table(hosted))

    def _list_tables(self) -> None:
        def option(number: int, table: TableSummary) -> Option:
            status = _(_STATUSES.get(table.status, table.status))
            facts = _("{status}, round {round}, people: {people}")
            detail = facts.format(status=status, round=table.round, people=table.people)
            return Option(str(number), table.level, partial(self._host, lambda _: table), detail)

        with hosting.telling_faults(self.app):
            if options := [option(*each) for each in enumerate(hosting.hosted_tables(), 1)]:
                self.app.push(Chooser(self.app, _("Your tables"), options))
            else:
                self.app.refuse(_("You have no open table."))
