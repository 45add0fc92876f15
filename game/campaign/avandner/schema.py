"""The schema of an Avandner campaign. Field names are the stored form."""

from typing import Annotated

from game.campaign.difficulty import Difficulty, EnemyHealth
from game.campaign.schema import MOST_MISSIONS, MOST_PILOTS, Campaign, Mission, Speaker
from game.engine.language import N_
from game.engine.schema import Data, Id, Named, between, caption, shipped
from game.engine.talk import shipped_portraits
from game.rulesets.avandner.level import Ability, AvandnerLevel, Character, Frame, Weapon

MOST_REWARDS = 40
MOST_DRAWN = 4


class Reward(Named, frozen=True, kw_only=True):
    """Changes to one character, which last for the rest of the campaign."""

    frame: Annotated[Frame | None, shipped("frames"), caption(N_("New frame"))] = None
    weapon: Annotated[Weapon | None, shipped("weapons"), caption(N_("New weapon"))] = None
    ability: Annotated[Ability | None, shipped("abilities"), caption(N_("New ability"))] = None
    sphere: Annotated[int, between(0, 999), caption(N_("More sphere"))] = 0
    microspheres: Annotated[int, between(0, 9), caption(N_("More microspheres"))] = 0


class Reference(Data, frozen=True, kw_only=True):
    """The pick that balance is measured with."""

    reward: Annotated[Id, caption(N_("Reward"))]
    character: Annotated[Id, caption(N_("Given to"))]


class Terms(Data, frozen=True, kw_only=True):
    """What a difficulty changes. The default is the normal one."""

    enemy_health: EnemyHealth = 100


class AvandnerMission(Mission, frozen=True, kw_only=True):
    rewards: Annotated[
        tuple[Reward, ...],
        between(0, MOST_REWARDS),
        caption(N_("Rewards on offer"), N_("After a win the player picks one, for one character.")),
    ] = ()
    draw: Annotated[
        int,
        between(1, MOST_DRAWN),
        caption(N_("Rewards drawn"), N_("From a longer list, each career draws this many.")),
    ] = MOST_DRAWN
    reference: Annotated[
        Reference | None,
        caption(N_("Reference pick"), N_("Later missions' win rates assume this pick.")),
    ] = None
    level: Annotated[AvandnerLevel, shipped("levels")]
    """The campaign's party takes the place of its own."""


class AvandnerCampaign(Campaign, frozen=True, kw_only=True, cache_hash=True):
    party: Annotated[
        tuple[Annotated[Character, shipped("characters")], ...],
        between(1, MOST_PILOTS),
        caption(N_("Party")),
    ]
    easy: Terms = Terms(enemy_health=80)
    hard: Terms = Terms(enemy_health=120)
    missions: Annotated[tuple[AvandnerMission, ...], between(1, MOST_MISSIONS)]

    def terms(self, difficulty: Difficulty) -> Terms:
        return {"easy": self.easy, "hard": self.hard}.get(difficulty, Terms())

    def speakers(self) -> dict[str, Speaker]:
        found = {}
        for n, each in enumerate(self.party, 1):
            usual = each.id if each.id in shipped_portraits() else f"pilot-{n}"
            found[each.id] = Speaker(each.name or each.id, each.portrait or usual)
        return found
