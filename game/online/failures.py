"""Why a guest cannot be at a table, and what to do about it."""

from typing import Literal

from game.engine.errors import BoostlineError
from game.engine.language import N_, _

Cause = Literal[
    "no-server",
    "certificate",
    "version",
    "not-boostline",
    "invite",
    "full",
    "no-seat",
    "closed",
    "removed",
    "replaced",
    "busy",
    "fault",
    "malformed",
    "flooding",
    "bad-server",
]

_WORDS: dict[Cause, str] = {
    "no-server": N_(
        "No server answers at {detail}. Ask the host whether it is running, and whether "
        "you can reach it from your network."
    ),
    "certificate": N_(
        "The server's certificate is not the one that the invite expects, so nothing was sent "
        "to it. Ask the host for a new invite."
    ),
    "version": N_(
        "The server has another version of Boostline ({detail}). Whoever has the older one "
        "must update it."
    ),
    "not-boostline": N_("What answers at {detail} is no Boostline server. Check the invite."),
    "invite": N_("The server does not know this invite. Ask the GM for a new one."),
    "full": N_("The table is full. Ask the GM to make room."),
    "no-seat": N_(
        "The table is full: every seat is taken. Ask the GM for a seat, or for a spectator's "
        "invite."
    ),
    "closed": N_("The table has been closed. Ask the GM for an invite to a new one."),
    "removed": N_("The GM has removed you from the table. Ask the GM for a new invite."),
    "replaced": N_("You have joined this table from elsewhere. Play there, or join again here."),
    "busy": N_("The server is too busy. Try again in a minute."),
    "fault": N_("The server cannot read or store this table. Tell whoever runs it."),
    "malformed": N_("The server could not read what was sent. Update Boostline, and join again."),
    "flooding": N_("Too many messages were sent at once. Wait a moment, and join again."),
    "bad-server": N_("The server sent what cannot be played ({detail}). Tell whoever runs it."),
}
PASSING: tuple[Cause, ...] = ("no-server", "not-boostline", "busy", "fault", "flooding")
"""After one of these, a guest who was at the table keeps trying to come back."""


class OnlineError(BoostlineError):
    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(cause, detail)
        self.cause, self.detail = cause, detail[:200]

    def __str__(self) -> str:
        return _(_WORDS[self.cause]).format(detail=self.detail)
