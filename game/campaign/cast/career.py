"""A CAST career: its pilots, and what each mission pays and costs them (C49, C50)."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Annotated, Self

from msgspec import structs
from msgspec.structs import replace

from game.campaign.career import MOST_FLOWN, Account, Career, Progress, Refused, junction_of, new_id
from game.campaign.cast.assembly import listed_wares, price_of
from game.campaign.cast.difficulty import on_terms, paid
from game.campaign.cast.grades import missed
from game.campaign.cast.pilot import LONGEST_NAME, Pilot
from game.campaign.cast.reference import adopted
from game.campaign.cast.schema import (
    CastCampaign,
    CastMission,
    Perception,
    Skills,
    Terms,
    Ware,
    Wares,
)
from game.campaign.cast.validation import cast_problems
from game.campaign.schema import MOST_PILOTS, Speaker
from game.content.fields import plain, require
from game.content.storage import Fields
from game.engine.battle import AnyBattle
from game.engine.errors import Problem
from game.engine.events import Side
from game.engine.language import N_, _
from game.engine.schema import Data, Id, between, not_among, out_of_bounds, repeated_ids
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.level import CastLevel, Machine, Part, Price, Reward
from game.rulesets.cast.mission import bonus_reward
from game.table.seats import USUAL_SEATS

FINE = 1000
FINED_HP = 10
_MOST = 10**12
_Earned = Annotated[int, between(0, _MOST)]


def fine_for(hp_lost: int) -> int:
    """The fine for a machine that lost this much HP, and was destroyed (C50) or flies again."""
    return hp_lost // FINED_HP * FINE


class Share(Data, frozen=True, kw_only=True):
    """What a mission paid and cost one pilot. Field names are the stored form."""

    hp_lost: Annotated[int, between(0, 999_999)] = 0
    parts_lost: Annotated[tuple[Part, ...], between(0, 5)] = ()
    destroyed: bool = False
    reward: Price = 0
    experience: _Earned = 0
    """It includes what the bonus goals gave."""
    fine: Price = 0
    bonus: _Earned = 0
    """The money from bonus goals."""

    @property
    def net(self) -> int:
        return self.reward + self.bonus - self.fine

    @property
    def unfined(self) -> int:
        """The fine that it was spared because its machine was not destroyed."""
        return 0 if self.fine else fine_for(self.hp_lost)


class CastAccount(Account, frozen=True, kw_only=True):
    kills: Annotated[int, between(0, 80)] = 0
    """The enemies destroyed, by anyone."""
    shares: Annotated[tuple[Share, ...], between(1, MOST_PILOTS)]
    """One for each pilot."""
    bonuses: Annotated[tuple[Id, ...], between(0, 8)] = ()
    """The bonus goals that were met, if it was won."""


class _StoredPilot(Data, frozen=True, kw_only=True):
    money: Annotated[int, between(-_MOST, _MOST)]
    machine: Machine
    spares: Wares
    experience: _Earned
    skills: Skills
    perception: Perception
    unflown: Wares | None = None
    own_name: Annotated[str, between(1, LONGEST_NAME)] | None = None
    own_portrait: Id | None = None

    def pilot(self, campaign: CastCampaign, place: int) -> Pilot:
        fields: Fields = structs.asdict(self) | {"spares": tuple(self.spares.each())}
        fields["unflown"] = tuple(self.unflown.each()) if self.unflown else ()
        return Pilot(campaign=campaign, place=place, **fields)


class _Stored(Progress, frozen=True, kw_only=True):
    pilots: Annotated[tuple[_StoredPilot, ...], between(1, MOST_PILOTS)]
    history: Annotated[tuple[CastAccount, ...], between(0, MOST_FLOWN)]


class CastCareer(Career, frozen=True, kw_only=True):
    campaign: CastCampaign
    pilots: tuple[Pilot, ...]
    history: tuple[CastAccount, ...] = ()

    @classmethod
    def begin(cls, campaign: CastCampaign) -> Self:
        pilots = tuple(
            Pilot(campaign=campaign, place=n, money=each.money, machine=each.machine)
            for n, each in enumerate(campaign.recruits)
        )
        return cls(id=new_id(), campaign=campaign, pilots=pilots)._stocked()

    @classmethod
    def from_table(cls, source: object, table: Fields, campaign: CastCampaign) -> Self:
        stored = require(source, table, _Stored, "career")
        pilots = tuple(each.pilot(campaign, n) for n, each in enumerate(stored.pilots))
        fields: Fields = structs.asdict(stored) | {"pilots": pilots}
        career = cls(campaign=campaign, **fields)
        # A history that names no mission of this campaign is reported by the caller.
        known = all(each.mission < len(campaign.missions) for each in career.history)
        return career._stocked(since=0) if known else career

    def table(self) -> Fields:
        pilots = [
            {name: getattr(each, name) for name in _StoredPilot.__struct_fields__}
            | {"spares": Wares.of(each.spares)}
            | {"unflown": Wares.of(each.unflown) if each.unflown else None}
            for each in self.pilots
        ]
        fields = {name: getattr(self, name) for name in _Stored.__struct_fields__}
        table: Fields = plain(fields | {"pilots": pilots})
        return table

    def problems(self) -> Iterator[Problem]:
        count = len(self.campaign.recruits)
        yield from out_of_bounds(("pilots",), len(self.pilots), count, count)
        for n, account in enumerate(self.history):
            yield from out_of_bounds(("history", n, "shares"), len(account.shares), count, count)
        won = [ware for account in self.history for ware in self.salvage_of(account)]
        for n, pilot in enumerate(self.pilots):
            yield from (each.under("pilots", n) for each in _pilot_problems(pilot, won))

    def _stocked(self, since: int | None = None) -> Self:
        """Puts on sale the stock of what is offered now, or has been since that many missions."""
        flown = len(self.history)
        stocked = set() if since == 0 else set(self.pilots[0].stocked)
        for n in range(flown if since is None else since, flown + 1):
            stocked.update(junction_of(self.campaign, self.history[:n]).offered)
        pilots = tuple(replace(each, stocked=tuple(sorted(stocked))) for each in self.pilots)
        return replace(self, pilots=pilots)

    @property
    def mission(self) -> CastMission:
        return self.campaign.missions[self.next]

    @property
    def terms(self) -> Terms:
        return self.campaign.terms(self.difficulty)

    @property
    def seats(self) -> Mapping[Side, str]:
        return {**USUAL_SEATS, "enemy": self.terms.bot}

    def speakers(self) -> dict[str, Speaker]:
        return dict(zip(super().speakers(), (each.speaker for each in self.pilots), strict=True))

    def pay(self, mission: int) -> Reward:
        """What a mission pays at the career's difficulty, without its bonus goals."""
        return paid(self.campaign.missions[mission].pay, self.terms)

    def salvage_of(self, account: CastAccount) -> list[Ware]:
        """The wares that a mission gave each pilot who flew."""
        mission = self.campaign.missions[account.mission]
        return mission.won_with(account.bonuses) if account.won else []

    def with_pilot(self, pilot: Pilot) -> Self:
        """The career after one of its pilots has been to the garage, or trained."""
        pilots = tuple(pilot if each.place == pilot.place else each for each in self.pilots)
        return replace(self, pilots=pilots)

    def crewed(self, mission: int) -> CastLevel:
        flown = self.campaign.missions[mission]
        pilots = dict(zip(flown.pilot_units, self.pilots, strict=False))
        units = tuple(pilots[u.id].piloted(u) if u.id in pilots else u for u in flown.level.units)
        return on_terms(replace(flown.level, units=units, reward=flown.pay), self.terms)

    def account(self, battle: AnyBattle) -> CastAccount:
        """Each pilot who flew is paid in full, and a destroyed one is fined however it ends."""
        assert isinstance(battle, CastBattle)
        setup, state = battle.setup, battle.state
        flying = self.mission.pilot_units[: len(self.pilots)]
        if not state.units.keys() >= set(flying):
            raise Refused(_("That is not the next mission"))
        won = battle.outcome == "player"
        pay = self.pay(self.next) if won else Reward()
        bonus = bonus_reward(setup.level, state)

        def share(who: str) -> Share:
            unit = state.units[who]
            hp_lost = sum(setup.kits[who].hp.values()) - sum(unit.hp.values())
            return Share(
                hp_lost=hp_lost,
                parts_lost=tuple(part for part in unit.hp if unit.lost(part)),
                destroyed=unit.status == "destroyed",
                reward=pay.money,
                experience=pay.experience + bonus.experience,
                fine=fine_for(hp_lost) if unit.status == "destroyed" else 0,
                bonus=bonus.money,
            )

        return CastAccount(
            mission=self.next,
            outcome=battle.outcome or "enemy",
            turns=battle.round,
            flags=tuple(sorted(state.flags)),
            kills=sum(state.units[who].status == "destroyed" for who in setup.sides["enemy"]),
            shares=self._for_all([share(who) for who in flying]),
            missed=missed(battle) if won else None,
            bonuses=tuple(b.id for b in setup.level.bonuses if won and b.id in state.bonuses),
        )

    def _for_all(self, shares: list[Share]) -> tuple[Share, ...]:
        """A pilot who sat the mission out has an empty share."""
        return (*shares, *[Share()] * len(self.pilots))[: len(self.pilots)]

    def supposed(self, won: bool) -> CastAccount:
        mission, pay = self.mission, self.pay(self.next) if won else Reward()
        met = [b for b in mission.level.bonuses if won and b.id in mission.assumed_bonuses]
        share = Share(
            reward=pay.money,
            experience=pay.experience + sum(each.reward.experience for each in met),
            bonus=sum(paid(each.reward, self.terms).money for each in met),
        )
        shares = self._for_all([share] * len(self.mission.pilot_units))
        return CastAccount(
            mission=self.next,
            outcome="player" if won else "enemy",
            shares=shares,
            bonuses=tuple(each.id for each in met),
        )

    def fine(self, battle: AnyBattle) -> int:
        return sum(each.fine for each in self.account(battle).shares)

    def settled(self, account: CastAccount) -> Self:
        after, flying, pilots = super().settled(account), len(self.mission.pilot_units), []
        for pilot, got in zip(self.pilots, account.shares, strict=True):
            back = (
                pilot.back_from_mission(self.salvage_of(account)) if pilot.place < flying else pilot
            )
            money, experience = back.money + got.net, back.experience + got.experience
            pilots.append(replace(back, money=money, experience=experience))
        return replace(after, pilots=tuple(pilots))._stocked()

    def retry_fine(self) -> int:
        return sum(each.unfined for each in self.history[-1].shares)

    def retry(self) -> Self:
        """Every try is fined, or giving up just before the end would make it free."""
        after = super().retry()
        lost = after.history[-1]
        shares = tuple(replace(each, fine=each.fine + each.unfined) for each in lost.shares)
        pilots = tuple(
            replace(pilot, money=pilot.money - share.unfined)
            for pilot, share in zip(self.pilots, lost.shares, strict=True)
        )
        history = (*after.history[:-1], replace(lost, shares=shares))
        after = replace(after, history=history, pilots=pilots)._stocked(since=0)
        early = set(self.new_wares())
        for ware in (ware for pilot in pilots for ware in pilot.owned() if ware in early):
            refusal = _("Sell {part} first. It is on sale only once you go on.")
            raise Refused(refusal.format(part=ware.label))
        return after

    def new_wares(self) -> list[Ware]:
        """What the last mission brought to the garage: the wares won, and those put on sale."""
        flown = tuple(each for each in self.history if not each.retried)
        if not flown or self.history[-1].retried:
            return []
        before = replace(self, history=flown[:-1])._stocked(since=0).pilots[0]
        known = {*before.on_sale(), *(w for each in flown[:-1] for w in self.salvage_of(each))}
        stock = (each for each in self.pilots[0].on_sale() if each not in known)
        return list(dict.fromkeys([*self.salvage_of(flown[-1]), *stock]))

    def as_reference(self) -> tuple[Self, list[Problem]]:
        career, mission, problems = self, self.mission, list[Problem]()
        references = (mission.reference, *mission.partner_references)
        for n, (pilot, reference) in enumerate(zip(self.pilots, references, strict=False)):
            if reference:
                ready, found = adopted(pilot, reference)
                career = career.with_pilot(ready)
                field = ("partner_references", n - 1) if n else ("reference",)
                problems += (each.under(*field) for each in found)
        return career, problems

    def holdings(self) -> Hashable:
        return frozenset(ware for account in self.history for ware in self.salvage_of(account))

    def budget(self) -> dict[str, int]:
        """The sums of all the pilots."""
        return {
            N_("machine"): sum(price_of(each.machine) for each in self.pilots),
            N_("money left"): sum(each.money for each in self.pilots),
            N_("experience left"): sum(each.experience for each in self.pilots),
        }


def _pilot_problems(pilot: Pilot, won: list[Ware]) -> Iterator[Problem]:
    yield from (each.under("machine") for each in cast_problems(pilot.machine))
    skills = [(("skills", n), skill) for n, skill in enumerate(pilot.skills)]
    yield from repeated_ids(skills)
    if pilot.own_portrait:
        yield from not_among(("own_portrait",), pilot.own_portrait, pilot.portraits())
    offered = {*pilot.on_sale(), *won, *pilot.campaign.skills}
    for path, owned in (
        *((("machine", *at), ware) for at, ware in listed_wares(pilot.machine)),
        *((("spares", *at), ware) for at, ware in Wares.of(pilot.spares).listed()),
        *skills,
    ):
        if owned not in offered:
            yield Problem(path, _("this campaign has not offered '{id}'").format(id=owned.id))
