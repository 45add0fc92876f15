"""Which battles count for the records, and what each is a result of."""

import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from statistics import mean
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from game.campaign.career import Career
from game.campaign.difficulty import DIFFICULTIES, Difficulty
from game.campaign.files import campaign_heading, load_campaign, shipped_campaigns
from game.campaign.games import GAMES, game_of
from game.campaign.grades import GRADES, Grade, grade_for
from game.campaign.records.schema import Best, Subject
from game.campaign.schema import Campaign
from game.content.fields import plain
from game.content.levels import LEVEL, load_level, shipped_levels
from game.content.storage import read_packed
from game.engine.corrections import DiceTyped
from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.schema import Level
from game.rulesets import ruleset_of
from game.table.entries import GM_ACTION
from game.table.record import Record
from game.table.seats import ALLIES, PERSON, Seat

_OF_BOTS: dict[str, Difficulty] = {"greedy": "normal", "search": "hard"}
"""Any other bot is an easy one."""

T = TypeVar("T", Level, Campaign)


def why_unrecorded(record: Record, seats: Collection[Seat]) -> str | None:
    """Why a skirmish sets no record. `seats` has each seat once for every player that it had."""
    choosing = [each for each in seats if each.side in ruleset_of(record.first_level).sides]
    if any(each.action == GM_ACTION for each in record.choices):
        return _("No record: the GM corrected this battle")
    if any(isinstance(each, DiceTyped) for each in record.events()):
        return _("No record: real dice were used")
    if record.start is not None:
        return _("No record: it was not played from its start")
    if any(each.side == "enemy" and each.player == PERSON for each in choosing):
        return _("No record: a person played the enemy")
    if any(e.side == "player" and e.id != ALLIES and e.player != PERSON for e in choosing):
        return _("No record: a bot played your side")
    return None


def skirmish_result(record: Record, seats: Collection[Seat]) -> Best:
    """The result of a skirmish that was won. Its difficulty is that of the weakest enemy bot."""
    level, battle = record.first_level, record.battle
    bots = [s.player for s in seats if s.side == "enemy" and s.side in ruleset_of(level).sides]
    faced: list[Difficulty] = [_OF_BOTS.get(each, "easy") for each in bots]
    return Best(
        subject=level_subject(level),
        difficulty=min(faced or ["normal"], key=DIFFICULTIES.index),
        ruleset=battle.ruleset,
        name=level.name,
        grade=grade_for(GAMES[battle.ruleset].missed(battle)),
        turns=battle.round,
        time=int(time.time()),
    )


def career_results(career: Career) -> Iterator[Best]:
    """What a career's latest mission counts for: itself if it was won, and any ending after it."""
    campaign, account, ending = career.campaign, career.history[-1], career.junction.ending
    mission, subject = campaign.missions[account.mission], campaign_subject(campaign)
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


def level_subject(level: Level) -> Subject:
    def is_namesake(path: Path) -> bool:
        return bool(read_packed(path, LEVEL).get("name") == plain(level.name))

    game = GAMES[ruleset_of(level).name]
    for name, shipped in _namesakes(shipped_levels(), is_namesake, load_level):
        if shipped == level:
            return Subject(kind="level", origin="shipped", source=name)
        if type(shipped) is type(level):
            restored = replace(game.with_units_of(level, shipped), pictures=shipped.pictures)
            if restored == shipped:
                return Subject(kind="level", origin="own-units", source=name)
    return Subject(kind="level", origin="own", source=_digest(level))


def campaign_subject(campaign: Campaign) -> Subject:
    """The subject of its missions, less their `part`."""

    def is_namesake(path: Path) -> bool:
        heading = campaign_heading(path)
        return heading is not None and heading.name == campaign.name

    for name, shipped in _namesakes(shipped_campaigns(), is_namesake, load_campaign):
        if shipped == campaign:
            return Subject(kind="mission", origin="shipped", source=name)
    return Subject(kind="mission", origin="own", source=_digest(campaign))


def _namesakes(
    paths: Mapping[str, Path], is_namesake: Callable[[Path], bool], load: Callable[[Path], T]
) -> Iterator[tuple[str, T]]:
    """Loads only the shipped files that could be the one, since loading checks a file whole."""
    for name, path in paths.items():
        with suppress(LevelError):
            if is_namesake(path):
                yield name, load(path)


def _digest(content: Level | Campaign) -> str:
    return blake2b(msgspec.msgpack.encode(plain(content)), digest_size=12).hexdigest()
