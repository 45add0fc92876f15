"""An Avandner career in a group: a reward is taken by the player whose character has it."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.campaign.avandner.career import AvandnerCareer
from game.campaign.avandner.rewards import Pick
from game.campaign.avandner.schema import AvandnerMission
from game.campaign.career import Refused
from game.campaign.group import Change, GroupRules, known_level
from game.content.fields import plain, require
from game.engine.language import _


class AvandnerGroup(GroupRules):
    def pilot_units(self, career: AvandnerCareer) -> list[str]:
        return [each.id for each in career.campaign.party]

    def change_between(self, before: AvandnerCareer, after: AvandnerCareer) -> Change | None:
        if before.history == after.history:
            return None
        pick = after.history[-1].pick
        return Change(pick.character, plain(pick)) if pick else Change(None, {})

    def changed(
        self, career: AvandnerCareer, change: Change, earlier: Iterable[AvandnerCareer]
    ) -> AvandnerCareer:
        pick = None if change.place is None else require("pick", change.fields, Pick)
        if pick and pick.character != change.place:
            raise Refused(_("That is not your pilot"))
        return career.take(pick)

    def known_mission(self, career: AvandnerCareer, mission: int) -> AvandnerMission:
        whole = career.campaign.missions[mission]
        level = known_level(replace(whole.level, party=career.campaign.party))
        return replace(whole, level=level, reference=None)

    def choice_due(self, career: AvandnerCareer) -> bool:
        return bool(career.rewards)
