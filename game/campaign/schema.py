"""The schema of a campaign. Field names are the stored form."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from game.engine.errors import FieldPath
from game.engine.schema import Data, Id, PictureList, Text, between, shipped
from game.rulesets.cast.level import (
    Auxiliary,
    Booster,
    CastLevel,
    Core,
    Generator,
    Machine,
    Prefix,
    Price,
    Reward,
    Skill,
    Weapon,
)

MOST_MISSIONS = 40
MOST_WARES = 200
"""The most wares in each section of a shop, or of a pilot's spares."""
MOST_SKILLS = 12
FIRST_PERCEPTION = 20
MOST_PERCEPTION = 100

Ware = Core | Generator | Booster | Auxiliary | Weapon | Prefix
"""Anything that is bought. A weapon and its prefix are two wares."""
SECTIONS: dict[type[Ware], str] = {
    Core: "cores",
    Generator: "generators",
    Booster: "boosters",
    Auxiliary: "auxiliaries",
    Weapon: "weapons",
    Prefix: "prefixes",
}

_SIZE = between(0, MOST_WARES)
Perception = Annotated[int, between(FIRST_PERCEPTION, MOST_PERCEPTION)]
Skills = Annotated[tuple[Annotated[Skill, shipped("skills")], ...], between(0, MOST_SKILLS)]


class Wares(Data, frozen=True, kw_only=True):
    cores: Annotated[tuple[Annotated[Core, shipped("cores")], ...], _SIZE] = ()
    generators: Annotated[tuple[Annotated[Generator, shipped("generators")], ...], _SIZE] = ()
    boosters: Annotated[tuple[Annotated[Booster, shipped("boosters")], ...], _SIZE] = ()
    auxiliaries: Annotated[tuple[Annotated[Auxiliary, shipped("auxiliaries")], ...], _SIZE] = ()
    weapons: Annotated[tuple[Annotated[Weapon, shipped("weapons")], ...], _SIZE] = ()
    prefixes: Annotated[tuple[Annotated[Prefix, shipped("prefixes")], ...], _SIZE] = ()

    @classmethod
    def of(cls, wares: Iterable[Ware]) -> Self:
        sections: dict[str, list[Ware]] = {name: [] for name in SECTIONS.values()}
        for ware in wares:
            sections[SECTIONS[type(ware)]].append(ware)
        return cls(**{name: tuple(each) for name, each in sections.items()})  # type: ignore[arg-type]

    def listed(self) -> Iterator[tuple[FieldPath, Ware]]:
        for name in SECTIONS.values():
            yield from (((name, n), ware) for n, ware in enumerate(getattr(self, name)))

    def each(self) -> list[Ware]:
        return [ware for _path, ware in self.listed()]


class Reference(Data, frozen=True, kw_only=True):
    """What a player who has won every mission could bring. Balance is measured with it."""

    machine: Annotated[Machine | None, shipped("machines")] = None
    skills: Skills = ()
    """The skills learnt just before this mission. Earlier ones stay."""
    perception: Perception | None = None


class Mission(Data, frozen=True, kw_only=True):
    unit: Id | None = None
    """The unit whose place the pilot takes: the player side's first, unless given."""
    briefing: Text = ""
    success: Text = ""
    failure: Text = ""
    reward: Reward | None = None
    """Replaces the level's reward."""
    stock: Wares = Wares()
    """What goes on sale before this mission, and stays."""
    reference: Reference | None = None
    level: Annotated[CastLevel, shipped("levels")]

    @property
    def pay(self) -> Reward:
        return self.reward or self.level.reward

    @property
    def candidates(self) -> list[str]:
        """The units whose place a pilot could take."""
        units = self.level.units
        return [u.id for u in units if u.side == "player" and not (u.late or u.ally)]

    @property
    def pilot_unit(self) -> str:
        return self.unit or self.candidates[0]


class Campaign(Data, frozen=True, kw_only=True, cache_hash=True):
    name: Text
    description: Text = ""
    ending: Text = ""
    pilot: Text = ""
    """The pilot's name: that of the first mission's unit, unless given."""
    money: Price = 0
    machine: Annotated[Machine, shipped("machines")]
    shop: Wares = Wares()
    skills: Skills = ()
    missions: Annotated[tuple[Mission, ...], between(1, MOST_MISSIONS)]
    pictures: PictureList = ()
    """Those of its machines and of all its levels, which hold none themselves."""
