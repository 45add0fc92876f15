"""The schema of a CAST campaign. Field names are the stored form."""

from collections.abc import Collection, Iterable, Iterator
from typing import Annotated, Literal, Self

from game.campaign.difficulty import Difficulty, EnemyHealth, Percent
from game.campaign.schema import MOST_MISSIONS, MOST_PILOTS, Campaign, Mission, Speaker
from game.engine.errors import FieldPath
from game.engine.language import N_
from game.engine.schema import Data, Id, PictureId, Text, between, caption, refers_to, shipped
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
    Unit,
    Weapon,
)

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
    cores: Annotated[
        tuple[Annotated[Core, shipped("cores")], ...], _SIZE, caption(N_("Cores"))
    ] = ()
    generators: Annotated[
        tuple[Annotated[Generator, shipped("generators")], ...], _SIZE, caption(N_("Generators"))
    ] = ()
    boosters: Annotated[
        tuple[Annotated[Booster, shipped("boosters")], ...], _SIZE, caption(N_("Boosters"))
    ] = ()
    auxiliaries: Annotated[
        tuple[Annotated[Auxiliary, shipped("auxiliaries")], ...], _SIZE, caption(N_("Auxiliaries"))
    ] = ()
    weapons: Annotated[
        tuple[Annotated[Weapon, shipped("weapons")], ...], _SIZE, caption(N_("Weapons"))
    ] = ()
    prefixes: Annotated[
        tuple[Annotated[Prefix, shipped("prefixes")], ...], _SIZE, caption(N_("Prefixes"))
    ] = ()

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
        return [ware for name in SECTIONS.values() for ware in getattr(self, name)]


class Salvage(Wares, frozen=True, kw_only=True):
    """Wares that each pilot who flew is given for a win."""

    bonus: Annotated[Id | None, caption(N_("Needs the bonus goal"))] = None


EnemyBot = Literal["random", "easy", "greedy", "search"]


class Terms(Data, frozen=True, kw_only=True):
    """What a difficulty changes. The defaults are the normal one."""

    bot: Annotated[EnemyBot, caption(N_("The enemy's bot"))] = "greedy"
    enemy_health: EnemyHealth = 100
    pay: Annotated[Percent, caption(N_("Pay, in %"))] = 100


class Reference(Data, frozen=True, kw_only=True):
    """What a player who has won every mission could bring. Balance is measured with it."""

    machine: Annotated[Machine | None, shipped("machines"), caption(N_("Machine"))] = None
    skills: Annotated[Skills, caption(N_("Skills"))] = ()
    """The skills learnt just before this mission. Earlier ones stay."""
    perception: Annotated[Perception | None, caption(N_("Perception"))] = None


_PARTNERS = between(0, MOST_PILOTS - 1)
_PilotName = Annotated[Text, caption(N_("Pilot"), N_("In place of the first mission's unit's."))]
_Portrait = Annotated[PictureId, refers_to("portrait"), caption(N_("Portrait"))]
_Money = Annotated[Price, caption(N_("Money"))]
_Machine = Annotated[Machine, shipped("machines"), caption(N_("Machine"))]


class Recruit(Data, frozen=True, kw_only=True):
    """A pilot as the campaign begins."""

    pilot: _PilotName = ""
    portrait: _Portrait = None
    money: _Money = 0
    machine: _Machine


class CastMission(Mission, frozen=True, kw_only=True):
    unit: Annotated[
        Id | None, caption(N_("First pilot's unit"), N_("The unit whose place the pilot takes."))
    ] = None
    partner_units: Annotated[tuple[Id, ...], _PARTNERS, caption(N_("Other pilots' units"))] = ()
    reward: Annotated[Reward | None, caption(N_("Reward"), N_("In place of the level's."))] = None
    stock: Annotated[Wares, caption(N_("New in the shop"))] = Wares()
    """What goes on sale once this mission is offered, and stays."""
    salvage: Annotated[
        tuple[Salvage, ...],
        between(0, 9),
        caption(N_("Parts to win"), N_("One that no shop sells cannot be sold either.")),
    ] = ()
    assumed_bonuses: Annotated[
        tuple[Id, ...],
        between(0, 8),
        caption(N_("Bonus goals assumed"), N_("Later references may use what these bring.")),
    ] = ()
    reference: Annotated[
        Reference | None,
        caption(N_("Reference pilot"), N_("What a player could have by now. Win rates use it.")),
    ] = None
    partner_references: Annotated[
        tuple[Reference, ...], _PARTNERS, caption(N_("Other pilots' references"))
    ] = ()
    level: Annotated[CastLevel, shipped("levels")]

    @property
    def pay(self) -> Reward:
        return self.reward or self.level.reward

    def won_with(self, bonuses: Collection[str]) -> list[Ware]:
        """The wares that a win brings, with those bonus goals met."""
        earned = (each for each in self.salvage if each.bonus is None or each.bonus in bonuses)
        return [ware for each in earned for ware in each.each()]

    @property
    def candidates(self) -> list[str]:
        """The units whose place a pilot could take."""
        units = self.level.units
        return [u.id for u in units if u.side == "player" and not (u.late or u.ally)]

    @property
    def pilot_units(self) -> list[str]:
        """The units that the pilots take, in their order. Any further pilot sits it out."""
        free = [each for each in self.candidates if each not in (self.unit, *self.partner_units)]
        first = [self.unit] if self.unit else free[:1]
        return [*first, *self.partner_units, *(each for each in free if each not in first)]

    def unit_of(self, pilot: int) -> Unit | None:
        wanted = self.pilot_units[pilot : pilot + 1]
        return next((each for each in self.level.units if each.id in wanted), None)


class CastCampaign(Campaign, frozen=True, kw_only=True, cache_hash=True):
    pilot: _PilotName = ""
    portrait: _Portrait = None
    money: _Money = 0
    machine: _Machine
    partners: Annotated[tuple[Recruit, ...], _PARTNERS, caption(N_("Other pilots"))] = ()
    shop: Annotated[Wares, caption(N_("Shop"))] = Wares()
    skills: Annotated[Skills, caption(N_("Skills"))] = ()
    resale: Annotated[
        int,
        between(0, 100),
        caption(
            N_("Used parts sell for, in %"), N_("A part not yet flown goes back at its price.")
        ),
    ] = 100
    easy: Terms = Terms(bot="easy", enemy_health=80, pay=125)
    hard: Terms = Terms(bot="search", enemy_health=110, pay=90)
    missions: Annotated[tuple[CastMission, ...], between(1, MOST_MISSIONS)]

    @property
    def recruits(self) -> tuple[Recruit, ...]:
        """Every pilot, the first included."""
        first = Recruit(
            pilot=self.pilot, portrait=self.portrait, money=self.money, machine=self.machine
        )
        return (first, *self.partners)

    def terms(self, difficulty: Difficulty) -> Terms:
        return {"easy": self.easy, "hard": self.hard}.get(difficulty, Terms())

    def salvage(self) -> list[Ware]:
        """Every ware that some mission gives."""
        return [ware for m in self.missions for each in m.salvage for ware in each.each()]

    def sells(self, ware: Ware) -> bool:
        """Whether its shop or some mission's stock lists a ware."""
        section, stocks = SECTIONS[type(ware)], (each.stock for each in self.missions)
        return any(ware in getattr(each, section) for each in (self.shop, *stocks))

    def speakers(self) -> dict[str, Speaker]:
        found = {}
        for n, recruit in enumerate(self.recruits):
            key, unit = f"pilot-{n + 1}", self.missions[0].unit_of(n)
            name = recruit.pilot or ((unit.name or unit.id) if unit else key)
            found[key] = Speaker(name, recruit.portrait or (unit and unit.portrait) or key)
        return found
