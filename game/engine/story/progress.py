"""How far a battle's story has come. Field names are the stored form."""

from msgspec import Struct


class Portrait(Struct, frozen=True, gc=False):
    who: str
    portrait: str | None


class Progress(Struct, frozen=True, kw_only=True, gc=False):
    """What triggers have done so far. It is immutable, so that a battle's clones share it."""

    fired: tuple[str, ...] = ()
    """The triggers that have fired at least once."""
    met: tuple[str, ...] = ()
    """Triggers whose conditions have held since they fired, and so cannot become true."""
    chain: tuple[str, ...] = ()
    """The triggers that have fired in the check that is under way."""
    checked: int = 0
    """The latest round whose opening check is over."""
    music: str | None = None
    """What a trigger has put in place of the level's music."""
    portraits: tuple[Portrait, ...] = ()
