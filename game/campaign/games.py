"""The one registry of the games that have campaigns."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.campaign.avandner import defaults as avandner_defaults
from game.campaign.avandner import grades as avandner_grades
from game.campaign.avandner import validation as avandner_checks
from game.campaign.avandner.career import AvandnerCareer
from game.campaign.avandner.group import AvandnerGroup
from game.campaign.avandner.schema import AvandnerCampaign, AvandnerMission
from game.campaign.career import Career
from game.campaign.cast import defaults as cast_defaults
from game.campaign.cast import grades as cast_grades
from game.campaign.cast import validation as cast_checks
from game.campaign.cast.career import CastCareer
from game.campaign.cast.group import CastGroup
from game.campaign.cast.schema import CastCampaign, CastMission
from game.campaign.difficulty import Difficulty
from game.campaign.grades import Mark
from game.campaign.group import GroupRules
from game.campaign.schema import Campaign, Mission
from game.content.packs import Pack
from game.content.storage import Fields
from game.engine.errors import Problem
from game.engine.ruleset import Ruleset
from game.engine.schema import Level, Text
from game.rulesets import avandner, cast


class Game(NamedTuple):
    ruleset: Ruleset
    campaign: type[Campaign]
    mission: type[Mission]
    group: GroupRules
    career: type[Career]
    problems: Callable[[Any], Iterable[Problem]]
    warnings: Callable[[Any], Iterable[Problem]]
    marks: Callable[[Any], tuple[Mark, ...]]
    """What a level is graded by."""
    missed: Callable[[Any], tuple[Mark, ...]]
    """Which of them a battle has missed."""
    about_losses: str
    """What the mark for losses asks, untranslated."""
    with_units_of: Callable[[Any, Any], Level]
    """Gives a level the player's machines or characters of another."""
    new: Callable[[Text, Any], Campaign]
    """Makes a campaign of that name, whose one mission is that level."""
    filled: Callable[[Any, Fields, tuple[Pack, ...]], Campaign] | None = None
    """Adds the defaults that depend on the rest of a typed campaign, and on its packs."""


GAMES = {
    cast.RULESET.name: Game(
        cast.RULESET,
        CastCampaign,
        CastMission,
        CastGroup(),
        CastCareer,
        cast_checks.problems,
        cast_checks.warnings,
        cast_grades.marks,
        cast_grades.missed,
        cast_grades.ABOUT_LOSSES,
        cast_defaults.with_units_of,
        cast_defaults.new_campaign,
        cast_defaults.filled,
    ),
    avandner.RULESET.name: Game(
        avandner.RULESET,
        AvandnerCampaign,
        AvandnerMission,
        AvandnerGroup(),
        AvandnerCareer,
        avandner_checks.problems,
        avandner_checks.warnings,
        avandner_grades.marks,
        avandner_grades.missed,
        avandner_grades.ABOUT_LOSSES,
        avandner_defaults.with_units_of,
        avandner_defaults.new_campaign,
    ),
}
USUAL_GAME = cast.RULESET.name
"""That of a campaign that names none, as none of version 1 does."""


def game_of(campaign: Campaign) -> Game:
    return next(each for each in GAMES.values() if isinstance(campaign, each.campaign))


def begin_career(campaign: Campaign, difficulty: Difficulty = "normal") -> Career:
    return replace(game_of(campaign).career.begin(campaign), difficulty=difficulty)
