"""One pilot's money, machine and training (C49-C52). Each change returns a new pilot, or raises."""

from collections import Counter
from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from game.campaign.career import Refused
from game.campaign.cast.assembly import check_legal, wares_of, worded_as
from game.campaign.cast.schema import (
    FIRST_PERCEPTION,
    MOST_PERCEPTION,
    MOST_WARES,
    CastCampaign,
    Ware,
)
from game.campaign.schema import Speaker
from game.engine.language import _
from game.engine.schema import Data, Text
from game.engine.talk import shipped_portraits
from game.rulesets.cast.level import Machine, Paint, Skill, Unit

PERCEPTION_STEP = 5
PERCEPTION_COST = 10
LONGEST_NAME = 24


def perception_chance(perception: int) -> float:
    """The chance of passing a perception check: that 1D100 shows less than `perception` (C52)."""
    return sum(roll < perception for roll in range(1, 101)) / 100


class Pilot(Data, frozen=True, kw_only=True):
    campaign: CastCampaign
    place: int = 0
    """Which of the campaign's pilots it is, from 0."""
    stocked: tuple[int, ...] = ()
    """The missions whose stock is on sale: all that have been offered."""
    money: int
    """It is below 0 while the pilot is in debt."""
    machine: Machine
    spares: tuple[Ware, ...] = ()
    """The wares that are owned but not fitted."""
    unflown: tuple[Ware, ...] = ()
    """Those of its wares, fitted or not, that still go back at their price."""
    own_name: str | None = None
    own_portrait: str | None = None
    """With `own_name`, the player's choice in place of the campaign's."""
    experience: int = 0
    """The experience that has not been spent."""
    skills: tuple[Skill, ...] = ()
    perception: int = FIRST_PERCEPTION

    @property
    def speaker(self) -> Speaker:
        usual = list(self.campaign.speakers().values())[self.place]
        return Speaker(self.own_name or usual.name, self.own_portrait or usual.portrait)

    @property
    def name(self) -> Text:
        return self.speaker.name

    def on_sale(self) -> list[Ware]:
        """Lists the wares that can be bought now, which include those of the starting machines."""
        campaign = self.campaign
        stocks = (campaign.missions[n].stock for n in self.stocked)
        wares = [ware for stock in (campaign.shop, *stocks) for ware in stock.each()]
        wares += (ware for each in campaign.recruits for ware in wares_of(each.machine))
        return list(dict.fromkeys(wares))

    def known(self) -> list[Ware]:
        """The wares that are on sale, and then any others that are owned."""
        return list(dict.fromkeys([*self.on_sale(), *self.owned()]))

    def owned(self) -> list[Ware]:
        return [*wares_of(self.machine), *self.spares]

    def is_unique(self, ware: Ware) -> bool:
        """Whether it is won and no shop sells it. Such a ware is never sold."""
        campaign = self.campaign
        return ware in campaign.salvage() and not (campaign.sells(ware) or ware in self.on_sale())

    def worth(self, wares: Iterable[Ware]) -> int:
        """What those of its wares would sell for."""
        sold = [each for each in wares if not self.is_unique(each)]
        used = _without(sold, self.unflown)
        lost = (each.price - each.price * self.campaign.resale // 100 for each in used)
        return sum(each.price for each in sold) - sum(lost)

    def portraits(self) -> list[str]:
        """The portraits to pick from: the campaign's for this pilot first."""
        usual = replace(self, own_portrait=None).speaker.portrait
        faces = (each for each in shipped_portraits() if each.startswith("pilot-"))
        return list(dict.fromkeys([*filter(None, [usual]), *faces]))

    def named(self, name: str) -> Self:
        """An empty name gives the pilot the campaign's again."""
        return replace(self, own_name=_tidy(name) or None)

    def with_portrait(self, portrait: str) -> Self:
        if portrait not in self.portraits():
            raise Refused(_("That portrait is not on offer"))
        return replace(self, own_portrait=portrait)

    def with_machine_named(self, name: str) -> Self:
        """An empty name gives the machine the campaign's again."""
        usual = self.campaign.recruits[self.place].machine.name
        return replace(self, machine=replace(self.machine, name=_tidy(name) or usual))

    def painted(self, paint: Paint | None) -> Self:
        return replace(self, machine=replace(self.machine, paint=paint))

    def back_from_mission(self, won: Iterable[Ware]) -> Self:
        """What it flew with is now used, and what it has won is spare while there is room."""
        spares = list(self.spares)
        for ware in won:
            if sum(type(each) is type(ware) for each in spares) < MOST_WARES:
                spares.append(ware)
        unflown = Counter(self.unflown) & Counter(self.spares)
        return replace(self, spares=tuple(spares), unflown=tuple(unflown.elements()))

    def sell(self, ware: Ware) -> Self:
        """Sells a spare for its `worth`."""
        if ware not in self.spares:
            raise Refused(_("You have no spare one"))
        if self.is_unique(ware):
            raise Refused(_("A part that no shop sells cannot be sold"))
        return self._traded([], [ware])._with_spares(_without(self.spares, [ware]))

    def refit(self, machine: Machine, *, trade_in: bool = False) -> Self:
        """Builds `machine` from what is owned, and buys the rest.

        What comes off becomes a spare, or with `trade_in` is sold in the same deal if it can be.
        """
        check_legal(machine)
        machine = worded_as(machine, self.known())
        old, new = wares_of(self.machine), wares_of(machine)
        wanted, removed = _without(new, old), _without(old, new)
        sold = [each for each in removed if trade_in and not self.is_unique(each)]
        kept = _without(removed, sold)
        traded = self._traded(_without(wanted, self.spares), sold)
        spares = [*_without(self.spares, wanted), *kept]
        return replace(traded._with_spares(spares), machine=machine)

    def _traded(self, bought: list[Ware], sold: list[Ware]) -> Self:
        """Buys and sells wares. Raises Refused if that would start or deepen a debt."""
        on_sale = self.on_sale() if bought else []
        for ware in bought:
            if ware not in on_sale:
                raise Refused(_("{part} is not on sale").format(part=ware.label))
        cost = sum(each.price for each in bought) - self.worth(sold)
        if cost > max(self.money, 0):
            short = _("It costs {cost:,}, and you have {money:,}")
            raise Refused(short.format(cost=cost, money=self.money))
        # With full resale there is nothing to keep track of.
        unflown = [*_without(self.unflown, sold), *bought] if self.campaign.resale < 100 else []
        return replace(self, money=self.money - cost, unflown=tuple(unflown[-MOST_WARES:]))

    def _with_spares(self, spares: list[Ware]) -> Self:
        if len(spares) > MOST_WARES and len(spares) >= len(self.spares):
            raise Refused(_("There is room for {count} spares; sell some").format(count=MOST_WARES))
        return replace(self, spares=tuple(spares))

    def learn(self, skill: Skill) -> Self:
        """Spends experience on a skill (C51)."""
        if skill in self.skills:
            raise Refused(_("Already learnt"))
        if skill not in self.campaign.skills:
            raise Refused(_("This campaign does not teach {skill}").format(skill=skill.label))
        return replace(self._spent(skill.experience), skills=(*self.skills, skill))

    def sharpen(self) -> Self:
        """Spends experience on one step of perception (C52)."""
        if self.perception + PERCEPTION_STEP > MOST_PERCEPTION:
            raise Refused(_("Perception can go no higher"))
        return replace(self._spent(PERCEPTION_COST), perception=self.perception + PERCEPTION_STEP)

    def _spent(self, experience: int) -> Self:
        if experience > self.experience:
            short = _("It takes {cost} experience, and you have {experience}")
            raise Refused(short.format(cost=experience, experience=self.experience))
        return replace(self, experience=self.experience - experience)

    def piloted(self, unit: Unit) -> Unit:
        """Returns `unit` with the pilot's machine and training, and no rank to limit its rules."""
        return replace(
            unit,
            name=self.name,
            machine=self.machine,
            skills=self.skills,
            perception=self.perception,
            rank=None,
            portrait=self.own_portrait
            or self.campaign.recruits[self.place].portrait
            or unit.portrait,
        )


def _tidy(name: str) -> str:
    """A typed name on one line. Raises Refused if it is too long."""
    name = " ".join("".join(c if c.isprintable() else " " for c in name).split())
    if len(name) > LONGEST_NAME:
        raise Refused(_("A name has up to {count} characters").format(count=LONGEST_NAME))
    return name


def _without(wares: Iterable[Ware], taken: Iterable[Ware]) -> list[Ware]:
    return list((Counter(wares) - Counter(taken)).elements())
