"""A replay as plain text, read from its events alone."""

from collections import deque
from collections.abc import Iterator

from game.engine.events import BattleEnded, Outcome
from game.engine.language import _
from game.engine.schema import localised
from game.table.entries import Choice, before_opening, level_with_additions
from game.table.replays import Replay
from game.table.seats import PLAYER_NAMES


def outcome_name(outcome: Outcome | None) -> str:
    return {
        "player": _("The players win"),
        "enemy": _("The enemy wins"),
        "draw": _("Draw"),
        None: _("Unfinished"),
    }[outcome]


def transcript(replay: Replay) -> Iterator[str]:
    """Yields a replay's lines. They hold the level's own text, which the caller must escape."""
    battle = before_opening(level_with_additions(replay.level, replay.choices), 0)
    yield f"Boostline: {localised(replay.level.name)}"
    if replay.start is None:
        yield f"{_('Seed')}: {replay.seed}"
    sides = {"player": _("Players"), "enemy": _("Enemy (GM)")}
    for side, seat in replay.seats.items():
        yield f"{sides[side]}: {_(PLAYER_NAMES[seat])}"
    talk, first = deque(replay.talk), True
    for made, entry in enumerate((Choice("", replay.opening), *replay.choices)):
        for event in entry.events:
            heading = event.round_begun() is not None or isinstance(event, BattleEnded)
            if heading or first:
                yield ""
            if event.worth_logging():
                yield ("" if heading else "- ") + entry.describe(battle, event)
            first = False
        while talk and (talk[0].after <= made or made == len(replay.choices)):
            yield f"> {talk.popleft().words()}"
    if replay.outcome is None:
        yield from ("", outcome_name(None))
