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
from game.rulesets.cast.level import Machine, Skill, Unit

PERCEPTION_STEP = 5
PERCEPTION_COST = 10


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
    experience: int = 0
    """The experience that has not been spent."""
    skills: tuple[Skill, ...] = ()
    perception: int = FIRST_PERCEPTION

    @property
    def speaker(self) -> Speaker:
        return list(self.campaign.speakers().values())[self.place]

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

    def sell(self, ware: Ware) -> Self:
        """Sells a spare for what it cost."""
        if ware not in self.spares:
            raise Refused(_("You have no spare one"))
        return self._traded([], [ware])._with_spares(_without(self.spares, [ware]))

    def refit(self, machine: Machine, *, trade_in: bool = False) -> Self:
        """Builds `machine` from what is owned, and buys the rest.

        What comes off becomes a spare, or with `trade_in` is sold in the same deal.
        """
        check_legal(machine)
        machine = worded_as(machine, self.on_sale())
        old, new = wares_of(self.machine), wares_of(machine)
        wanted, removed = _without(new, old), _without(old, new)
        sold, kept = (removed, []) if trade_in else ([], removed)
        traded = self._traded(_without(wanted, self.spares), sold)
        spares = [*_without(self.spares, wanted), *kept]
        return replace(traded._with_spares(spares), machine=machine)

    def _traded(self, bought: list[Ware], sold: list[Ware]) -> Self:
        """Buys and sells wares. Raises Refused if that would start or deepen a debt."""
        on_sale = self.on_sale() if bought else []
        for ware in bought:
            if ware not in on_sale:
                raise Refused(_("{part} is not on sale").format(part=ware.label))
        cost = sum(each.price for each in bought) - sum(each.price for each in sold)
        if cost > max(self.money, 0):
            short = _("It costs {cost:,}, and you have {money:,}")
            raise Refused(short.format(cost=cost, money=self.money))
        return replace(self, money=self.money - cost)

    def _with_spares(self, spares: list[Ware]) -> Self:
        if len(spares) > MOST_WARES:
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
            portrait=self.campaign.recruits[self.place].portrait or unit.portrait,
        )


def _without(wares: Iterable[Ware], taken: Iterable[Ware]) -> list[Ware]:
    return list((Counter(wares) - Counter(taken)).elements())
