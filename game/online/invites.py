"""An invite: one line with a server's address, a secret for one role, and its certificate."""

import base64
import hashlib
import re
import secrets
import unicodedata
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, cast

from game.engine.errors import NotationError
from game.engine.language import _

Role = Literal["gm", "player", "spectator"]
ROLES: tuple[Role, ...] = ("gm", "player", "spectator")
PORT = 47810

_ADDRESS = (
    r"(?P<host>\[[0-9a-f:.]{2,45}\]|[a-z0-9][a-z0-9.-]{0,252})(?::(?P<port>[0-9]{1,5}))?"
    r"(?P<path>(?:/[a-z0-9._~-]{1,60}){0,8})"
)
_INVITE = re.compile(
    rf"boostline://{_ADDRESS}/(?:owner|(?P<role>gm|player|spectator)-(?P<table>[a-z2-7]{{8}}))"
    r"-(?P<secret>[a-z2-7]{26})-(?P<pin>[a-z2-7]{52}|public)",
    re.IGNORECASE | re.ASCII,
)


def _letters(content: bytes) -> str:
    """Lower-case letters and digits, which no chat program takes for markup."""
    return base64.b32encode(content).decode().rstrip("=").lower()


def new_secret() -> str:
    return _letters(secrets.token_bytes(16))


def new_id() -> str:
    return _letters(secrets.token_bytes(5))


def digest(content: bytes) -> str:
    return _letters(hashlib.sha256(content).digest())


def same_secret(one: str, other: str) -> bool:
    return secrets.compare_digest(one.encode(), other.encode())


class Address(NamedTuple):
    host: str
    port: int
    path: str = ""

    def __str__(self) -> str:
        return f"{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}{self.path}"


def parse_address(text: str, port: int = PORT) -> Address:
    """Reads `HOST`, `HOST:PORT` or `HOST:PORT/PATH`."""
    plain = unicodedata.normalize("NFKC", text).strip().rstrip("/")
    found = re.fullmatch(_ADDRESS, plain, re.IGNORECASE | re.ASCII)
    if found is None or not _is_sound(address := _address_in(found, port)):
        form = _("cannot read '{text}' as an address; write it like 192.168.1.5:47810")
        raise NotationError(form.format(text=text[:80]))
    return address


def _address_in(found: re.Match[str], port: int) -> Address:
    return Address(found["host"].strip("[]").lower(), int(found["port"] or port), found["path"])


def _is_sound(address: Address) -> bool:
    labels = address.host.removesuffix(".").split(".")
    return address.port < 2**16 and all(0 < len(label) < 64 for label in labels)


@dataclass(frozen=True)
class Invite:
    address: Address
    role: Role | Literal["owner"]
    table: str
    secret: str = field(repr=False)
    pin: str = ""
    """The digest of the server's own certificate. With none, it must have a real one."""

    def __str__(self) -> str:
        words = filter(None, (self.role, self.table, self.secret, self.pin or "public"))
        return f"boostline://{self.address}/{'-'.join(words)}"

    def at(self, address: Address) -> "Invite":
        """The same invite, for someone who reaches the server by another address."""
        return replace(self, address=address)


def parse_invite(text: str) -> Invite:
    """Finds an invite in pasted text, whatever stands round it and wherever its line was broken."""
    plain = unicodedata.normalize("NFKC", text[:10_000])
    plain = "".join(each for each in plain if unicodedata.category(each)[0] not in "CZ")
    found = _INVITE.search(plain)
    if found is None or not _is_sound(address := _address_in(found, PORT)):
        # The text is not repeated, since most of a secret may be in it.
        raise NotationError(_("That is no whole invite. Copy all of it, from boostline:// on."))
    role, table, secret, pin = (
        (found[name] or "").lower() for name in ("role", "table", "secret", "pin")
    )
    return Invite(
        address, cast(Role, role or "owner"), table, secret, "" if pin == "public" else pin
    )
