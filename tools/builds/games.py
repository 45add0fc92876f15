"""The one registry of the games whose builds can be searched."""

from collections.abc import Callable
from typing import Any

from game.campaign.career import Career
from game.engine.errors import BoostlineError
from game.engine.schema import Level
from game.rulesets import avandner, cast, ruleset_of
from tools.builds.avandner import AvandnerChoices
from tools.builds.cast import CastChoices
from tools.builds.choices import Choices, Limits

CHOICES: dict[str, Callable[[Level, Limits, Career | None], Choices[Any]]] = {
    cast.RULESET.name: CastChoices,
    avandner.RULESET.name: AvandnerChoices,
}


def choices_for(name: str, level: Level, limits: Limits, career: Career | None) -> Choices[Any]:
    """The builds allowed in a level, which may be a career's next mission. Errors give `name`."""
    ruleset = ruleset_of(level).name
    if ruleset not in CHOICES:
        raise BoostlineError(f"{name}: the game '{ruleset}' has no builds to choose from")
    try:
        return CHOICES[ruleset](level, limits, career)
    except BoostlineError as error:
        raise BoostlineError(f"{name}: {error}") from None
