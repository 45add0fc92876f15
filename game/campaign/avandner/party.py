"""What a party can be made of. The party screen and the search for builds both ask here."""

from collections.abc import Iterable
from typing import Annotated, TypeVar

from msgspec.structs import replace

from game.content.offered import on_offer
from game.content.pictures import brought
from game.engine.schema import Data, Id, Named, between
from game.rulesets import avandner
from game.rulesets.avandner.level import Ability, AvandnerLevel, Catalogue, Character, Frame, Weapon

N = TypeVar("N", bound=Named)
Party = tuple[Character, ...]

WEAPON_SLOTS = 3
ABILITY_SLOTS = 2
"""Parts have no price, so the slots are all that makes a choice of them."""


def _by_id(entries: Iterable[N]) -> dict[str, N]:
    return {each.id: each for each in entries}


class PartyParts:
    """The parts on offer, and what the level's own party brings, which wins where ids are alike."""

    def __init__(self, level: AvandnerLevel) -> None:
        self.offered = on_offer(avandner.RULESET)
        catalogue = self.offered.catalogue
        assert isinstance(catalogue, Catalogue)
        self._catalogue, self._party = catalogue, level.party
        self.pictures, characters = brought(
            level.pictures, catalogue.characters, self.offered.pictures
        )
        self.characters = _by_id((*characters, *level.party))

    def _part_owners(self, who: str) -> Party:
        """The characters whose parts are on offer. `who` comes last, so its own versions win."""
        return (*self._party, self.characters[who])

    def frames(self, who: str) -> dict[str, Frame]:
        return _by_id((*self._catalogue.frames, *(each.frame for each in self._part_owners(who))))

    def weapons(self, who: str) -> dict[str, Weapon]:
        held = (weapon for each in self._part_owners(who) for weapon in each.weapons)
        return _by_id((*self._catalogue.weapons, *held))

    def abilities(self, who: str) -> dict[str, Ability]:
        held = (ability for each in self._part_owners(who) for ability in each.abilities)
        return _by_id((*self._catalogue.abilities, *held))

    def slots(self, who: str) -> tuple[int, int]:
        """How many weapons and abilities a character holds. A level may give its own more."""
        own = self.characters[who]
        return max(WEAPON_SLOTS, len(own.weapons)), max(ABILITY_SLOTS, len(own.abilities))

    def party_of(self, picks: Iterable["Pick"]) -> Party | None:
        """The party that `picks` describe, or None if they need what only another level had."""
        party = []
        for pick in picks:
            try:
                weapons, abilities = self.weapons(pick.id), self.abilities(pick.id)
                character = replace(
                    self.characters[pick.id],
                    frame=self.frames(pick.id)[pick.frame],
                    weapons=tuple(weapons[each] for each in dict.fromkeys(pick.weapons)),
                    abilities=tuple(abilities[each] for each in dict.fromkeys(pick.abilities)),
                )
            except KeyError:
                return None
            for_weapons, for_abilities = self.slots(pick.id)
            if len(character.weapons) > for_weapons or len(character.abilities) > for_abilities:
                return None
            party.append(character)
        return tuple(_by_id(party).values())


def with_entry(entries: tuple[N, ...], slot: int, entry: N | None) -> tuple[N, ...]:
    """Puts `entry` in a slot, or with None empties it. One from another slot swaps places."""
    if entry is None:
        return entries[:slot] + entries[slot + 1 :]
    others = [entries[slot] if each.id == entry.id else each for each in entries]
    return (*others[:slot], entry, *others[slot + 1 :])


class Pick(Data, frozen=True, kw_only=True):
    """A character by ids alone, so that each level fits it with its own numbers."""

    id: Id
    frame: Id
    weapons: Annotated[tuple[Id, ...], between(1, 4)]
    abilities: Annotated[tuple[Id, ...], between(0, 4)]


def picks_of(party: Party) -> tuple[Pick, ...]:
    return tuple(
        Pick(
            id=each.id,
            frame=each.frame.id,
            weapons=tuple(weapon.id for weapon in each.weapons),
            abilities=tuple(ability.id for ability in each.abilities),
        )
        for each in party
    )
