"""A pilot's progress in a campaign (C49-C52). Each change returns a new career, or raises."""

import secrets
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Self

from msgspec.structs import replace

from game.campaign.assembly import Refused, check_legal, wares_of, worded_as
from game.campaign.schema import (
    FIRST_PERCEPTION,
    MOST_PERCEPTION,
    MOST_WARES,
    Campaign,
    Mission,
    Ware,
)
from game.content.pictures import with_pictures
from game.engine.events import Outcome
from game.engine.language import _
from game.engine.schema import Data, Text, between
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.goal import MOST_TURNS
from game.rulesets.cast.level import CastLevel, Machine, Part, Price, Skill, Unit

FINE = 1000
FINED_HP = 10
PERCEPTION_STEP = 5
PERCEPTION_COST = 10


def fine_for(hp_lost: int) -> int:
    """The fine for a destroyed machine that lost this much HP (C50)."""
    return hp_lost // FINED_HP * FINE


def perception_chance(perception: int) -> float:
    """The chance of passing a perception check: that 1D100 shows less than `perception` (C52)."""
    return sum(roll < perception for roll in range(1, 101)) / 100


class Account(Data, frozen=True, kw_only=True):
    """How one mission ended, and what it paid and cost. Field names are the stored form."""

    outcome: Outcome
    turns: Annotated[int, between(0, MOST_TURNS)] = 0
    kills: Annotated[int, between(0, 80)] = 0
    """The enemies destroyed, by anyone."""
    hp_lost: Annotated[int, between(0, 999_999)] = 0
    parts_lost: Annotated[tuple[Part, ...], between(0, 5)] = ()
    destroyed: bool = False
    reward: Price = 0
    experience: Annotated[int, between(0, 9999)] = 0
    fine: Price = 0

    @property
    def won(self) -> bool:
        return self.outcome == "player"

    @property
    def net(self) -> int:
        return self.reward - self.fine


class Career(Data, frozen=True, kw_only=True):
    id: str
    """A random id that all the saves of this career share."""
    campaign: Campaign
    money: int
    """It is below 0 while the pilot is in debt."""
    machine: Machine
    spares: tuple[Ware, ...] = ()
    """The wares that are owned but not fitted."""
    experience: int = 0
    """The experience that has not been spent."""
    skills: tuple[Skill, ...] = ()
    perception: int = FIRST_PERCEPTION
    history: tuple[Account, ...] = ()

    @classmethod
    def begin(cls, campaign: Campaign) -> Self:
        money, machine = campaign.money, campaign.machine
        return cls(id=secrets.token_hex(8), campaign=campaign, money=money, machine=machine)

    def follows(self, other: "Career") -> bool:
        """Whether this is `other`, or the same career at a later point."""
        return self.id == other.id and self.history[: len(other.history)] == other.history

    @property
    def over(self) -> bool:
        return len(self.history) >= len(self.campaign.missions)

    @property
    def mission(self) -> Mission:
        """The next mission. Raises Refused if the campaign is over."""
        if self.over:
            raise Refused(_("The campaign is over"))
        return self.campaign.missions[len(self.history)]

    @property
    def name(self) -> Text:
        first = self.campaign.missions[0]
        unit = next(each for each in first.level.units if each.id == first.pilot_unit)
        return self.campaign.pilot or unit.name or unit.id

    def on_sale(self) -> list[Ware]:
        """Lists the wares that can be bought now, which include those of the starting machine."""
        campaign = self.campaign
        stocks = (each.stock for each in campaign.missions[: len(self.history) + 1])
        wares = [ware for stock in (campaign.shop, *stocks) for ware in stock.each()]
        return list(dict.fromkeys([*wares, *wares_of(campaign.machine)]))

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
        )

    def level(self) -> CastLevel:
        """Returns the next mission's level, with the pilot in it."""
        mission = self.mission
        who, level = mission.pilot_unit, mission.level
        units = tuple(self.piloted(unit) if unit.id == who else unit for unit in level.units)
        return with_pictures(
            replace(level, units=units, reward=mission.pay), self.campaign.pictures
        )

    def account(self, battle: CastBattle) -> Account:
        """What the next mission's battle pays and costs (C49, C50).

        A battle that is not over is given up, which fails the mission. A destroyed pilot is fined
        however it ends.
        """
        mission, setup, units = self.mission, battle.setup, battle.state.units
        if mission.pilot_unit not in units:
            raise Refused(_("That is not the next mission"))
        pilot = units[mission.pilot_unit]
        hp_lost = sum(setup.kits[mission.pilot_unit].hp.values()) - sum(pilot.hp.values())
        won, destroyed = battle.outcome == "player", pilot.status == "destroyed"
        return Account(
            outcome=battle.outcome or "enemy",
            turns=battle.round,
            kills=sum(units[who].status == "destroyed" for who in setup.sides["enemy"]),
            hp_lost=hp_lost,
            parts_lost=tuple(part for part in pilot.hp if pilot.lost(part)),
            destroyed=destroyed,
            reward=mission.pay.money if won else 0,
            experience=mission.pay.experience if won else 0,
            fine=fine_for(hp_lost) if destroyed else 0,
        )

    def settled(self, account: Account) -> Self:
        """Books a mission's result. Won or lost, the campaign goes on to the next one (C49)."""
        return replace(
            self,
            money=self.money + account.net,
            experience=self.experience + account.experience,
            history=(*self.history, account),
        )


def _without(wares: Iterable[Ware], taken: Iterable[Ware]) -> list[Ware]:
    return list((Counter(wares) - Counter(taken)).elements())
