"""A career as the plain table that a save holds. Its campaign is inside, so it needs no file."""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import Annotated

import msgspec
from msgspec import structs

from game.campaign.assembly import listed_wares
from game.campaign.career import Account, Career
from game.campaign.files import campaign_body, require_campaign
from game.campaign.schema import MOST_MISSIONS, Perception, Skills, Wares
from game.campaign.validation import cast_problems
from game.content.fields import plain, require, without_problems
from game.content.storage import Fields
from game.engine.errors import Problem
from game.engine.language import _
from game.engine.schema import Data, Id, between, out_of_bounds, repeated_ids
from game.rulesets.cast.level import Machine

_MOST_MONEY = 10**12

_body_of = lru_cache(maxsize=1)(campaign_body)


class _Stored(Data, frozen=True, kw_only=True):
    id: Id | None = None
    """Version 1 saves have no id."""
    money: Annotated[int, between(-_MOST_MONEY, _MOST_MONEY)]
    machine: Machine
    spares: Wares
    experience: Annotated[int, between(0, 9999 * MOST_MISSIONS)]
    skills: Skills
    perception: Perception
    history: Annotated[tuple[Account, ...], between(0, MOST_MISSIONS)]
    campaign: Fields


def career_table(career: Career) -> Fields:
    """Returns a career as plain data. Its `campaign` is cached, so do not change it."""
    progress = structs.asdict(career) | {"spares": Wares.of(career.spares)}
    del progress["campaign"]
    return {**plain(progress), "campaign": _body_of(career.campaign)}


def require_career(source: object, table: Fields) -> Career:
    stored = require(source, table, _Stored, "career")
    fields: Fields = structs.asdict(stored) | {
        # Taken from its content, so that an old save is the same career each time it is loaded.
        "id": stored.id or blake2b(msgspec.msgpack.encode(table), digest_size=8).hexdigest(),
        "campaign": require_campaign(source, stored.campaign, "career", "campaign"),
        "spares": tuple(stored.spares.each()),
    }
    career = Career(**fields)
    return without_problems(source, career, list(_problems(career, stored.spares)), "career")


def _problems(career: Career, spares: Wares) -> Iterator[Problem]:
    yield from out_of_bounds(("history",), len(career.history), 0, len(career.campaign.missions))
    yield from (each.under("machine") for each in cast_problems(career.machine))
    skills = [(("skills", n), skill) for n, skill in enumerate(career.skills)]
    yield from repeated_ids(skills)
    offered = {*career.on_sale(), *career.campaign.skills}
    for path, owned in (
        *((("machine", *at), ware) for at, ware in listed_wares(career.machine)),
        *((("spares", *at), ware) for at, ware in spares.listed()),
        *skills,
    ):
        if owned not in offered:
            yield Problem(path, _("this campaign has not offered '{id}'").format(id=owned.id))
