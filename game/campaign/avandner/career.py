"""An Avandner career: one party, changed by the rewards that it picks."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Annotated, Self

from msgspec import structs
from msgspec.structs import replace

from game.campaign.avandner.difficulty import on_terms
from game.campaign.avandner.grades import missed
from game.campaign.avandner.rewards import Pick, rewarded
from game.campaign.avandner.schema import AvandnerCampaign, Reward
from game.campaign.career import MOST_FLOWN, Account, Career, Progress, Refused, new_id
from game.content.fields import plain, require
from game.content.storage import Fields
from game.engine.battle import AnyBattle
from game.engine.dice import derive_seed
from game.engine.errors import Problem
from game.engine.language import N_, _
from game.engine.schema import between, out_of_bounds
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.level import AvandnerLevel, Character


class AvandnerAccount(Account, frozen=True, kw_only=True):
    pick: Pick | None = None
    declined: bool = False
    """Whether the player took none of the rewards."""


class _Stored(Progress, frozen=True, kw_only=True):
    history: Annotated[tuple[AvandnerAccount, ...], between(0, MOST_FLOWN)]


class AvandnerCareer(Career, frozen=True, kw_only=True):
    campaign: AvandnerCampaign
    history: tuple[AvandnerAccount, ...] = ()

    @classmethod
    def begin(cls, campaign: AvandnerCampaign) -> Self:
        return cls(id=new_id(), campaign=campaign)

    @classmethod
    def from_table(cls, source: object, table: Fields, campaign: AvandnerCampaign) -> Self:
        return cls(campaign=campaign, **structs.asdict(require(source, table, _Stored, "career")))

    def table(self) -> Fields:
        table: Fields = plain({name: getattr(self, name) for name in _Stored.__struct_fields__})
        return table

    def problems(self) -> Iterator[Problem]:
        for n, account in enumerate(self.history):
            if pick := account.pick:
                at, rewards = ("history", n, "pick"), len(self._rewards_of(account))
                yield from out_of_bounds((*at, "reward"), pick.reward, 0, rewards - 1)
                last = len(self.campaign.party) - 1
                yield from out_of_bounds((*at, "character"), pick.character, 0, last)

    def _rewards_of(self, account: AvandnerAccount) -> tuple[Reward, ...]:
        return self.campaign.missions[account.mission].rewards if account.won else ()

    def taken(self) -> list[tuple[Pick, Reward]]:
        """The rewards picked so far, in order."""
        return [(a.pick, self._rewards_of(a)[a.pick.reward]) for a in self.history if a.pick]

    @property
    def party(self) -> tuple[Character, ...]:
        party, earned = list(self.campaign.party), Counter[int]()
        for pick, reward in self.taken():
            who = pick.character
            party[who] = rewarded(party[who], reward, pick.slot, earned[who])
            earned[who] += reward.sphere
        return tuple(party)

    def drawn(self, mission: int) -> dict[int, Reward]:
        """The rewards that a win would offer now, by their places in the mission's list.

        The career's id decides. Those never offered come first, and those taken last.
        """
        offered, had = Counter[str](), set[str]()
        for account in (each for each in self.history if each.won):
            if account.mission == mission:
                break
            rewards = self._draw(account.mission, offered, had)
            offered.update(each.id for each in rewards.values())
            if account.pick:
                had.add(self._rewards_of(account)[account.pick.reward].id)
        return self._draw(mission, offered, had)

    def _draw(self, mission: int, offered: Counter[str], had: set[str]) -> dict[int, Reward]:
        listed = self.campaign.missions[mission]

        def rank(n: int) -> tuple[bool, int, int]:
            name = listed.rewards[n].id
            return name in had, offered[name], derive_seed(mission, f"{self.id}/{n}")

        places = sorted(range(len(listed.rewards)), key=rank)[: listed.draw]
        return {n: listed.rewards[n] for n in sorted(places)}

    @property
    def on_offer(self) -> dict[int, Reward]:
        """What `drawn` gave, while it waits to be picked from. The last boss leaves nothing."""
        last = self.history[-1] if self.history else None
        if last is None or not last.won or last.pick or last.declined or self.over:
            return {}
        return self.drawn(last.mission)

    @property
    def rewards(self) -> tuple[Reward, ...]:
        return tuple(self.on_offer.values())

    def take(self, pick: Pick | None) -> Self:
        """Picks one of `on_offer`, or declines them all."""
        offered, party = self.on_offer, len(self.campaign.party)
        if not offered or (pick and (pick.reward not in offered or pick.character >= party)):
            raise Refused(_("That reward is not on offer"))
        return self._with_pick(pick)

    def _with_pick(self, pick: Pick | None) -> Self:
        last = replace(self.history[-1], pick=pick, declined=pick is None)
        return replace(self, history=(*self.history[:-1], last))

    def follows(self, other: Career) -> bool:
        # A pick changes the latest account, so a save from before it differs there.
        if isinstance(other, AvandnerCareer) and other.rewards:
            flown = self.history[: len(other.history)]
            undone = (replace(each, pick=None, declined=False) for each in flown[-1:])
            return Career.follows(replace(self, history=(*flown[:-1], *undone)), other)
        return super().follows(other)

    def crewed(self, mission: int) -> AvandnerLevel:
        level = replace(self.campaign.missions[mission].level, party=self.party)
        return on_terms(level, self.campaign.terms(self.difficulty))

    def account(self, battle: AnyBattle) -> AvandnerAccount:
        assert isinstance(battle, AvandnerBattle)
        return AvandnerAccount(
            mission=self.next,
            outcome=battle.outcome or "enemy",
            turns=battle.round,
            flags=tuple(sorted(battle.state.flags)),
            missed=missed(battle) if battle.outcome == "player" else None,
        )

    def supposed(self, won: bool) -> AvandnerAccount:
        return AvandnerAccount(mission=self.next, outcome="player" if won else "enemy")

    def as_reference(self) -> tuple[Self, list[Problem]]:
        """Takes the reference's reward, or with none gives the first to each character in turn.

        The pick is made from the whole list, so that paths are the same whatever is drawn.
        """
        if not self.rewards:
            return self, []
        party = [each.id for each in self.campaign.party]
        pick = Pick(reward=0, character=len(self.taken()) % len(party))
        mission = self.campaign.missions[self.history[-1].mission]
        if reference := mission.reference:
            reward = [each.id for each in mission.rewards].index(reference.reward)
            pick = Pick(reward=reward, character=party.index(reference.character))
        return self._with_pick(pick), []

    def with_random_reward(self, random: Random) -> Self:
        if not (offered := list(self.on_offer)):
            return self
        who = random.randrange(len(self.campaign.party))
        return self.take(Pick(reward=random.choice(offered), character=who))

    def budget(self) -> dict[str, int]:
        return {
            N_("sphere"): sum(each.frame.sphere for each in self.party),
            N_("rewards"): len(self.taken()),
        }
