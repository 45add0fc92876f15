"""The results of someone at an online table, who is sent no secret of its level or campaign.

If one of this user's files, with its secrets left out, is just what the table sent, the result
counts for that file. Otherwise it counts for what was sent.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import chain, combinations, islice
from pathlib import Path

from msgspec.structs import replace

from game.campaign.career import Account, Career
from game.campaign.files import shipped_campaigns, user_campaigns
from game.campaign.games import GAMES
from game.campaign.group import known_level
from game.campaign.known import known_campaign, known_progress
from game.campaign.records import store
from game.campaign.records.results import career_results, skirmish_result
from game.campaign.records.schema import Best, Subject
from game.campaign.records.subjects import (
    campaign_subject,
    campaigns_named_like,
    digest,
    level_subject,
    levels_named_like,
)
from game.campaign.schema import Campaign
from game.content.levels import check_level, level_body, shipped_levels, user_levels
from game.content.pictures import with_pictures
from game.engine.battle import AnyBattle
from game.engine.errors import IllegalAction, LevelError, ScriptedDiceError
from game.engine.schema import Level
from game.rulesets import ruleset_of
from game.table.known_replay import known_replay
from game.table.record import Record, unopened_record
from game.table.replays import Replay, replay_of
from game.table.seats import Seat
from game.table.talk import Speaker

_MOST_FLAG_SETS = 4096


def whole_battle(replay: Replay, gm: bool) -> Record | None:
    """A battle with no corrections, played again with its secrets, if this user has its level."""
    if gm:
        return _played(replay.level, replay)
    paths = [*shipped_levels().values(), *_listed(user_levels)]
    for _path, level in levels_named_like(replay.level, paths):
        if record := _played(_with_brought(level, replay.level), replay):
            with suppress(IllegalAction):
                if known_replay(record, {}, Speaker("", "", False))[:4] == replay[:4]:
                    return record
    return None


def guest_result(
    whole: Record | None, view: AnyBattle, replay: Replay, seats: Collection[Seat]
) -> tuple[Best, Replay]:
    """A skirmish's result and the replay to keep with it. `view` is its end, as it was sent."""
    if whole is None:
        subject = Subject(kind="level", origin="own", source=digest(known_level(replay.level)))
        return skirmish_result(subject, view, seats), replay
    result = skirmish_result(level_subject(whole.first_level), whole.battle, seats)
    return result, replay_of(whole, replay.seats)._replace(talk=replay.talk)


def _listed(files: Callable[[], list[Path]]) -> list[Path]:
    with suppress(LevelError):
        return files()
    return []


def _with_brought(level: Level, sent: Level) -> Level:
    """The level with the players' own machines or characters, and their pictures."""
    crewed = GAMES[ruleset_of(level).name].with_units_of(level, sent)
    return level if crewed == level else with_pictures(crewed, sent.pictures)


def _played(level: Level, replay: Replay) -> Record | None:
    # What was brought may not suit another level of the same name.
    if check_level(level_body(level))[1]:
        return None
    record = unopened_record(level, replay.seed)
    try:
        record.open(replay.opening_faces)
        for choice in replay.choices:
            record.apply(record.battle.parse_action(choice.action), faces=choice.faces)
    except (IllegalAction, ScriptedDiceError):
        return None
    return record if record.battle.outcome == replay.outcome else None


def keep_group_results(known: Career, replay: Replay) -> bool:
    """Stores what a table's latest mission counts for, and says whether it set a record.

    An ending counts only if the user has a record as good as each win on the way to it, since
    nothing else tells how the earlier missions were won.
    """
    career = _whole_career(known)
    subject = campaign_subject(career.campaign) if career else None

    def results(flown: int, kind: str) -> list[Best]:
        then = replace(career or known, history=(career or known).history[:flown])
        found = career_results(then, subject) if subject else _results_as_sent(then)
        return [each for each in found if each.subject.kind == kind]

    last = len(known.history)
    kept = [store.keep(each, replay) for each in results(last, "mission")]
    for ending in results(last, "ending"):
        if all(store.is_matched(it) for n in range(last) for it in results(n + 1, "mission")):
            kept.append(store.keep(ending, replay))
    return any(kept)


def _results_as_sent(career: Career) -> Iterator[Best]:
    """Each has a digest of only the parts that every career of that campaign is sent alike."""
    campaign, ending = career.campaign, career.junction.ending
    growing = ("missions", "start", "opening", "endings", "ending", "defeat", "pictures")
    heading = [getattr(campaign, it) for it in campaign.__struct_fields__ if it not in growing]
    level = replace(campaign.missions[career.history[-1].mission].level, flags=())
    for best in career_results(career, Subject(kind="mission", origin="own", source="")):
        source = digest([*heading, level if best.subject.kind == "mission" else ending])
        yield replace(best, subject=replace(best.subject, source=source))


def _whole_career(known: Career) -> Career | None:
    paths = [*shipped_campaigns().values(), *_listed(user_campaigns)]
    for _path, campaign in campaigns_named_like(known.campaign, paths):
        career = _retraced(known, campaign)
        if career and known_campaign(career, launched=False) == known.campaign:
            return career
    return None


def _retraced(known: Career, campaign: Campaign) -> Career | None:
    """The same career in a whole campaign, with flags that take it along the same routes."""
    career = replace(known, campaign=campaign, history=(), picked=None)
    for account in known.history:
        if account.mission not in career.junction.offered:
            return None
        for way in _ways_on(career, account):
            if tuple(known_progress(way)["history"][-1]["flags"]) == account.flags:
                career = way
                break
        else:
            return None
    return career


def _ways_on(career: Career, account: Account) -> list[Career]:
    """The career after a mission, once for each route that its flags could have led to."""
    routes = career.campaign.missions[account.mission].routes
    asked = sorted({flag for each in routes for flag in (*each.flags, *each.unless)})
    flag_sets = chain.from_iterable(combinations(asked, n) for n in range(len(asked) + 1))
    ways: dict[int | None, Career] = {}
    for flags in islice(flag_sets, _MOST_FLAG_SETS):
        way = replace(career, history=(*career.history, replace(account, flags=flags)))
        ways.setdefault(way.junction.route, way)
    return list(ways.values())
