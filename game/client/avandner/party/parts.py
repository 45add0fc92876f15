"""The parts that the party screen shows, and the party that was last taken out."""

from pathlib import Path
from typing import Annotated

import msgspec

from game.campaign.avandner.party import Party, PartyParts, Pick, picks_of
from game.client.pack_marks import marked, search_words
from game.content import storage
from game.content.fields import require
from game.engine.schema import Data, Named, between
from game.rulesets.avandner.level import MOST_CHARACTERS, AvandnerLevel

PARTY = storage.Format("boostline-party", 1, most_bytes=storage.MEGABYTE)


class AvailableParts(PartyParts):
    """Adds the words by which the screen marks and finds a part."""

    def mark(self, part: Named) -> str:
        """The name of its pack in brackets, or nothing."""
        return marked("", self.offered.pack_of(part))

    def search_words(self, part: Named) -> str:
        return search_words(self.offered, part)


class _Stored(Data, frozen=True, kw_only=True):
    party: Annotated[tuple[Pick, ...], between(1, MOST_CHARACTERS)]


def last_party_path() -> Path:
    return storage.user_folder("settings") / "party.msgpack"


def last_party() -> tuple[Pick, ...]:
    path = last_party_path()
    if path not in storage.files_in(path.parent, (path.suffix,)):
        return ()
    return require(path, storage.read_packed(path, PARTY), _Stored).party


def remember_party(party: Party) -> None:
    """Stores the party. It raises LevelError rather than replace a file that it cannot read."""
    last_party()
    picks = picks_of(party)
    storage.write_packed(last_party_path(), PARTY, msgspec.to_builtins(_Stored(party=picks)))


def saved_characters(level: AvandnerLevel) -> Party:
    """Those of the last party that can be put together for this level."""
    parts = AvailableParts(level)
    return tuple(each for pick in last_party() for each in parts.party_of([pick]) or ())
