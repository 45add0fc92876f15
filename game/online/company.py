"""The people at one table of a server, and how each is recognised."""

from msgspec import Struct, field

from game.engine.errors import IllegalAction
from game.engine.events import Viewer
from game.engine.language import _
from game.online.failures import OnlineError
from game.online.invites import ROLES, Role, digest, new_secret, same_secret
from game.online.protocol import Hello, Offer
from game.table.rolling import Held
from game.table.talk import Speaker


class Member(Struct, omit_defaults=True):
    id: str
    name: str
    role: Role
    token: str
    """Only its digest."""
    ready: bool = False
    looking: bool = True
    handled: int = 0
    refusals: dict[int, str] = field(default_factory=dict)
    """The latest, for a request that is sent again because its answer was lost."""

    @property
    def viewer(self) -> Viewer:
        return "gm" if self.role == "gm" and self.looking else "player"

    @property
    def speaker(self) -> Speaker:
        return Speaker(self.id, self.name, self.role == "gm")


class Company(Struct, omit_defaults=True):
    """All that is stored of a room, besides the save of its battle."""

    secrets: dict[Role, str]
    members: dict[str, Member] = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)
    holders: dict[str, str] = field(default_factory=dict)
    offers: dict[str, Offer] = field(default_factory=dict)
    battle: int = 1
    started: bool = False
    revision: int = 1
    held: Held | None = None

    @classmethod
    def new(cls) -> "Company":
        return cls({role: new_secret() for role in ROLES})

    def identify(self, hello: Hello) -> Member | Role:
        """Who has come back, or else the role that a newcomer is invited to."""
        token = digest(hello.token.encode())
        if token in self.removed:
            raise OnlineError("removed")
        for member in self.members.values():
            if same_secret(member.token, token):
                return member
        for role, secret in self.secrets.items():
            if same_secret(secret, hello.secret) and len(hello.token) >= 26:
                return role
        raise OnlineError("invite")


def require_gm(member: Member) -> None:
    if member.role != "gm":
        raise IllegalAction(_("Only the GM may do that"))
