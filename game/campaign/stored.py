"""A career as the plain table that a save holds. Its campaign is inside, so it needs no file."""

from collections.abc import Iterator
from functools import lru_cache

from game.campaign.career import Career, junction_of
from game.campaign.files import campaign_body, require_campaign
from game.campaign.games import game_of
from game.campaign.migration import upgraded
from game.campaign.schema import Campaign
from game.content.fields import require, without_problems
from game.content.storage import Fields
from game.engine.errors import Problem
from game.engine.language import _
from game.engine.schema import Data
from game.engine.story.checks import flags_set_by

_body_of = lru_cache(maxsize=1)(campaign_body)


class _Holder(Data, frozen=True, kw_only=True):
    campaign: Fields


def career_table(career: Career) -> Fields:
    """Returns a career as plain data. Its `campaign` is cached, so do not change it."""
    return {**career.table(), "campaign": _body_of(career.campaign)}


def require_career(source: object, table: Fields) -> Career:
    progress = dict(upgraded(table))
    held = {"campaign": progress.pop("campaign")} if "campaign" in progress else {}
    body = require(source, held, _Holder, "career").campaign
    return require_progress(source, progress, require_campaign(source, body, "career", "campaign"))


def require_progress(source: object, progress: Fields, campaign: Campaign) -> Career:
    """Reads what a career's `table` wrote."""
    career = game_of(campaign).career.from_table(source, progress, campaign)
    problems = list(_path_problems(career)) or list(career.problems())
    return without_problems(source, career, problems, "career")


def _path_problems(career: Career) -> Iterator[Problem]:
    campaign, message = career.campaign, _("the campaign does not offer that mission here")
    for n, account in enumerate(career.history):
        junction = junction_of(campaign, career.history[:n])
        if account.mission not in junction.offered:
            yield Problem(("history", n, "mission"), message)
            return
        if account.retried and account.won:
            yield Problem(("history", n, "retried"), _("a mission that was won is not flown again"))
        level = campaign.missions[account.mission].level
        possible = {*junction.flags, *level.flags, *flags_set_by(level.triggers)}
        for flag in sorted(set(account.flags) - possible)[:1]:
            unset = _("nothing sets the flag '{flag}'").format(flag=flag)
            yield Problem(("history", n, "flags"), unset)
    if career.picked is not None and career.picked not in career.junction.offered:
        yield Problem(("picked",), message)
