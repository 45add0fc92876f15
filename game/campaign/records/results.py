"""Which battles count for the records, and how well each went."""

import time
from collections.abc import Collection, Iterator
from itertools import chain
from statistics import mean

from msgspec.structs import replace

from game.campaign.career import Career
from game.campaign.difficulty import DIFFICULTIES, Difficulty
from game.campaign.games import GAMES, game_of
from game.campaign.grades import GRADES, Grade, grade_for
from game.campaign.records.schema import Best, Subject
from game.campaign.records.subjects import campaign_subject
from game.engine.battle import AnyBattle
from game.engine.corrections import DiceTyped
from game.engine.language import _
from game.engine.schema import Level
from game.rulesets import ruleset_of
from game.table.entries import GM_ACTION
from game.table.replays import Replay
from game.table.seats import ALLIES, PERSON, Seat

_OF_BOTS: dict[str, Difficulty] = {"greedy": "normal", "search": "hard"}
"""Any other bot is an easy one."""


def why_unrecorded(replay: Replay, seats: Collection[Seat]) -> str | None:
    """Why a battle sets no record. `seats` has each seat once for every player that it had."""
    choosing = [each for each in seats if each.side in ruleset_of(replay.level).sides]
    if any(each.action == GM_ACTION for each in replay.choices):
        return _("No record: the GM corrected this battle")
    events = chain(replay.opening, *(each.events for each in replay.choices))
    if any(isinstance(each, DiceTyped) for each in events):
        return _("No record: real dice were used")
    if replay.start is not None:
        return _("No record: it was not played from its start")
    if any(each.side == "enemy" and each.player == PERSON for each in choosing):
        return _("No record: a person played the enemy")
    if any(e.side == "player" and e.id != ALLIES and e.player != PERSON for e in choosing):
        return _("No record: a bot played your side")
    return None


def why_mission_unrecorded(career: Career, replay: Replay, seats: Collection[Seat]) -> str | None:
    """The same for a mission at an online table, whose GM picks the enemy's bot."""
    if why_not := why_unrecorded(replay, seats):
        return why_not
    due = _OF_BOTS.get(career.seats["enemy"], "easy")
    if DIFFICULTIES.index(_weakest_bot(replay.level, seats) or due) < DIFFICULTIES.index(due):
        return _("No record: the enemy's bot was too weak for this difficulty")
    return None


def _weakest_bot(level: Level, seats: Collection[Seat]) -> Difficulty | None:
    """None if the enemy makes no choices."""
    bots = [s.player for s in seats if s.side == "enemy" and s.side in ruleset_of(level).sides]
    faced: list[Difficulty] = [_OF_BOTS.get(each, "easy") for each in bots]
    return min(faced, key=DIFFICULTIES.index) if faced else None


def skirmish_result(subject: Subject, battle: AnyBattle, seats: Collection[Seat]) -> Best:
    """The result of a skirmish that was won. Its difficulty is that of the weakest enemy bot."""
    return Best(
        subject=subject,
        difficulty=_weakest_bot(battle.level, seats) or "normal",
        ruleset=battle.ruleset,
        name=battle.level.name,
        grade=grade_for(GAMES[battle.ruleset].missed(battle)),
        turns=battle.round,
        time=int(time.time()),
    )


def career_results(career: Career, subject: Subject | None = None) -> Iterator[Best]:
    """What a career's latest mission counts for: itself if it was won, and any ending after it."""
    campaign, account, ending = career.campaign, career.history[-1], career.junction.ending
    mission, subject = campaign.missions[account.mission], subject or campaign_subject(campaign)
    result = Best(
        subject=replace(subject, part=mission.id or f"#{account.mission + 1}"),
        difficulty=career.difficulty,
        ruleset=game_of(campaign).ruleset.name,
        name=mission.level.name,
        campaign=campaign.name,
        grade=account.grade,
        turns=account.turns,
        time=int(time.time()),
    )
    if account.won:
        yield result
    if ending and (ending.result == "won" or ending in campaign.endings):
        yield replace(
            result,
            subject=replace(subject, kind="ending", part=ending.id),
            name=ending.name,
            grade=career_grade(career) if ending.result == "won" else None,
            turns=sum(each.turns for each in career.history),
        )


def career_grade(career: Career) -> Grade | None:
    """The mean of its missions' grades, where one that was lost counts as a step below C."""
    steps = [
        GRADES.index(each.grade) if each.grade else len(GRADES)
        for each in career.history
        if each.grade or not each.won
    ]
    return GRADES[min(int(mean(steps) + 0.5), len(GRADES) - 1)] if steps else None
