"""What one server allows."""

import time
from typing import NamedTuple

from game.content.storage import MEGABYTE

GUEST_BYTES = 64 * 1024
"""The largest message from anyone but a GM or the owner, who send whole levels."""
LARGEST_BYTES = 34 * MEGABYTE
MOST_PICTURES = 1000
PEOPLE = {"gm": 4, "player": 16, "spectator": 16}


class Limits(NamedTuple):
    tables: int = 500
    connections: int = 2000
    strangers: int = 64
    """Connections from one address that have not shown an invite yet."""
    greeting_seconds: float = 10
    sending_seconds: float = 60
    """How long a guest may leave a message unread before the connection is cut."""
    rate: float = 50
    """Messages a second from one person, once `burst` have been sent."""
    burst: int = 200


class Allowance:
    """A token bucket."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._at = burst, time.monotonic()

    def spend(self, amount: float = 1) -> float:
        """Returns 0 if it was spent, or else the seconds until it can be."""
        now = time.monotonic()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._rate), now
        if self._left < amount:
            return (amount - self._left) / self._rate
        self._left -= amount
        return 0
