"""Which picture shows a character."""

from functools import cache

from game.client.sprites import SPRITES
from game.rulesets.avandner.level import Character


@cache
def _drawn(folder: str) -> frozenset[str]:
    return frozenset(path.stem for path in (SPRITES / folder).glob("*.svg"))


def machine_of(character: Character) -> str:
    """The sprite of its own machine, or else of its frame's class."""
    return f"frames/{character.id if character.id in _drawn('frames') else character.frame.weight}"


def portrait_of(character: Character, seat: int) -> str:
    """The sprite of its own face, or else of a pilot for its place in the party."""
    own = character.id in _drawn("portraits")
    return f"portraits/{character.id if own else f'pilot-{seat + 1}'}"
