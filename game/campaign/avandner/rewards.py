"""What a reward does to a character."""

from typing import Annotated, TypeVar

from msgspec.structs import replace

from game.campaign.avandner.schema import MOST_REWARDS, Reward
from game.campaign.schema import MOST_PILOTS
from game.engine.schema import Data, Named, between
from game.rulesets.avandner.level import Ability, Character, Weapon

SLOTS = 4
"""The most weapons, and the most abilities, of one character."""
_MOST_SPHERE = 9999
_MOST_MICROSPHERES = 9

T = TypeVar("T", bound=Named)


class Pick(Data, frozen=True, kw_only=True):
    """A reward and who has it, by their places in their lists. Field names are the stored form."""

    reward: Annotated[int, between(0, MOST_REWARDS - 1)]
    character: Annotated[int, between(0, MOST_PILOTS - 1)]
    slot: Annotated[int, between(0, SLOTS - 1)] = 0
    """Which weapon or ability makes way, if the character has no room."""


def displaced(character: Character, reward: Reward, slot: int) -> list[Weapon | Ability]:
    """What the character would give up for want of room."""
    lists = (character.weapons, reward.weapon), (character.abilities, reward.ability)
    return [
        held[slot]
        for held, new in lists
        if new and len(held) == SLOTS and all(each.id != new.id for each in held)
    ]


def rewarded(character: Character, reward: Reward, slot: int, earned: int = 0) -> Character:
    """`earned` is the sphere from earlier rewards, which a new frame does not take away."""
    frame = reward.frame or character.frame
    sphere = frame.sphere + reward.sphere + (earned if reward.frame else 0)
    return replace(
        character,
        frame=replace(frame, sphere=min(sphere, _MOST_SPHERE)),
        weapons=_with(character.weapons, reward.weapon, slot),
        abilities=_with(character.abilities, reward.ability, slot),
        microspheres=min(character.microspheres + reward.microspheres, _MOST_MICROSPHERES),
    )


def _with(held: tuple[T, ...], new: T | None, slot: int) -> tuple[T, ...]:
    """One with the same id is always the one that is replaced."""
    if new is None:
        return held
    free = len(held) if len(held) < SLOTS else slot
    at = next((n for n, each in enumerate(held) if each.id == new.id), free)
    return (*held[:at], new, *held[at + 1 :])
