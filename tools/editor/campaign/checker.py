"""Finds a campaign draft's problems without going through every mission's fields at each edit."""

from itertools import islice

from msgspec.structs import replace

from game.campaign.schema import MOST_MISSIONS, Campaign, Mission
from game.campaign.validation import campaign_problems
from game.content.fields import MOST_PROBLEMS, decode, plain
from game.content.size_limits import MOST_CHECKED_VALUES
from game.engine.errors import Problem
from tools.editor.draft import problems_in


class Checker:
    def __init__(self) -> None:
        self._sizes: dict[Mission, int] = {}
        """How many values each mission held, when the fields were last found to be sound."""

    def problems(self, campaign: Campaign) -> list[Problem]:
        """Returns what `problems_in` would."""
        if self._fields_are_sound(campaign):
            return list(islice(campaign_problems(campaign), MOST_PROBLEMS))
        return problems_in(campaign)

    def _fields_are_sound(self, campaign: Campaign) -> bool:
        missions = campaign.missions
        changed = tuple(each for each in missions if each not in self._sizes) or missions[:1]
        body = plain(replace(campaign, missions=changed))
        if len(missions) > MOST_MISSIONS or decode(body, type(campaign))[1]:
            return False
        sizes = self._sizes | dict(zip(changed, map(_size, body["missions"]), strict=True))
        self._sizes = {each: sizes[each] for each in missions}
        whole = _size(body | {"missions": []}) + sum(1 + sizes[each] for each in missions)
        return whole <= MOST_CHECKED_VALUES


def _size(data: object) -> int:
    """Counts the values in plain data, as `decode` does for its limit."""
    if isinstance(data, dict):
        data = list(data.values())
    return len(data) + sum(map(_size, data)) if isinstance(data, list) else 0
