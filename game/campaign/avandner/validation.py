"""Faults in an Avandner campaign's party and rewards."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.campaign.avandner.schema import AvandnerCampaign, AvandnerMission, Reward
from game.engine.errors import Problem
from game.engine.language import _
from game.engine.schema import not_among, repeated_ids
from game.rulesets.avandner.validation import RULE_MODIFIERS, level_problems


def problems(campaign: AvandnerCampaign) -> Iterator[Problem]:
    found: dict[Problem, None] = {}
    for n, mission in enumerate(campaign.missions):
        # The party that plays is the campaign's, so its triggers must name those characters.
        for each in level_problems(replace(mission.level, party=campaign.party)):
            found[each if each.path[:1] == ("party",) else each.under("missions", n, "level")] = (
                None
            )
        yield from (each.under("missions", n) for each in _reward_problems(campaign, mission))
    yield from found


def _reward_problems(campaign: AvandnerCampaign, mission: AvandnerMission) -> Iterator[Problem]:
    yield from repeated_ids((("rewards", n), each) for n, each in enumerate(mission.rewards))
    for n, reward in enumerate(mission.rewards):
        if reward.ability:
            yield from repeated_ids([(("rewards", n, "ability"), reward.ability)], RULE_MODIFIERS)
    if reference := mission.reference:
        rewards, party = [r.id for r in mission.rewards], [c.id for c in campaign.party]
        yield from not_among(("reference", "reward"), reference.reward, rewards)
        yield from not_among(("reference", "character"), reference.character, party)


def warnings(campaign: AvandnerCampaign) -> Iterator[Problem]:
    for n, mission in enumerate(campaign.missions):
        for m, each in enumerate(mission.rewards):
            if each == Reward(id=each.id, name=each.name, description=each.description):
                yield Problem(("missions", n, "rewards", m), _("this reward gives nothing"))
