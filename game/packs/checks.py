"""Checking all of a pack against the rules, and unpacking its levels and campaigns."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from game.campaign.files import require_campaign
from game.campaign.schema import Campaign
from game.content.catalogues import BUILT_IN
from game.content.fields import MOST_PROBLEMS
from game.content.levels import require_level
from game.content.packs import Pack
from game.content.storage import MEGABYTE
from game.engine.errors import LevelError, Problem
from game.engine.language import _
from game.engine.schema import Level, quoted
from game.packs.kinds import GAMES

MOST_UNPACKED_BYTES = 128 * MEGABYTE
"""Of the pictures in its levels and campaigns, which hold their own copies once installed."""

_NAME = re.compile(r"[^\W_][\w-]{0,39}")
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)


class Playable(NamedTuple):
    levels: dict[str, Level]
    campaigns: dict[str, Campaign]


def checked(source: object, pack: Pack) -> Playable:
    """Returns a pack's levels and campaigns, whole. Raises LevelError for any fault in it."""
    if problems := list(islice(_problems(pack), MOST_PROBLEMS)):
        raise LevelError(source, problems)
    return Playable(
        {n: require_level(source, pack.whole(b), "levels", n) for n, b in pack.levels.items()},
        {
            name: require_campaign(source, pack.whole(body), "campaigns", name)
            for name, body in pack.campaigns.items()
        },
    )


def is_reserved(pack_id: str) -> bool:
    """Whether no pack may have this id. Windows cannot make a file with a device's name."""
    return pack_id == BUILT_IN or bool(_DEVICES.fullmatch(pack_id))


def _problems(pack: Pack) -> Iterator[Problem]:
    if is_reserved(pack.about.id):
        message = _("the id '{id}' is taken; give this one another")
        yield Problem(("about", "id"), message.format(id=pack.about.id))
    sizes, unpacked = {each.id: len(each.content) for each in pack.pictures}, 0
    for kind, bodies in (("levels", pack.levels), ("campaigns", pack.campaigns)):
        seen = set()
        for name, body in bodies.items():
            # Each becomes a file, on a disk that may ignore case and composition.
            key = unicodedata.normalize("NFKC", name[:80]).casefold()
            if not _NAME.fullmatch(name) or _DEVICES.fullmatch(name) or key in seen:
                message = _("{name} cannot be its name; use up to 40 letters, digits and hyphens")
                yield Problem((kind,), message.format(name=quoted(name)))
            seen.add(key)
            if isinstance(entries := body.get("pictures"), list):
                unpacked += sum(sizes.get(each, 0) for each in entries if isinstance(each, str))
    if unpacked > MOST_UNPACKED_BYTES:
        message = _("unpacked, its levels' pictures are past the limit of {limit} MB")
        yield Problem((), message.format(limit=MOST_UNPACKED_BYTES // MEGABYTE))
    for place, part in pack.every_part():
        yield from (each.under("parts", *place) for each in GAMES[place[0]].problems(part))
