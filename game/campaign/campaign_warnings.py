"""Things in a valid campaign that its author cannot have meant."""

from collections.abc import Iterator

from game.campaign.games import begin_career, game_of
from game.campaign.graph import first_junction, follows, links, missions_named
from game.campaign.schema import Campaign, Route
from game.campaign.validation import routes_of
from game.engine.errors import Problem
from game.engine.language import _
from game.engine.story.checks import Prospects


def campaign_warnings(campaign: Campaign) -> Iterator[Problem]:
    reach, game, career = _Reach(campaign), game_of(campaign), begin_career(campaign)
    for n in range(len(campaign.missions)):
        if n not in reach.flags_before:
            yield Problem(("missions", n), _("this mission cannot be reached"))
    for n, ending in enumerate(campaign.endings):
        if ending.id not in reach.endings:
            yield Problem(("endings", n), _("this ending cannot be reached"))
    for path, route in routes_of(campaign):
        mission = int(path[1])
        if mission not in reach.flags_after:
            continue
        unset = [
            Problem((*path, field, n), _("nothing sets the flag '{flag}'").format(flag=flag))
            for field in ("flags", "unless")
            for n, flag in enumerate(getattr(route, field))
            if flag not in reach.flags_after[mission]
        ]
        yield from unset
        if not unset and (mission, path[3]) not in reach.routes:
            yield Problem(path, _("this route is never taken"))
    for n, flags in reach.flags_before.items():
        level = career.crewed(n).with_flags(flags)
        yield from (p.under("missions", n, "level") for p in game.ruleset.level_warnings(level))
    yield from game.warnings(campaign)


class _Reach:
    """What some career might come to. Where that is hard to tell, it counts as reached."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.flags_before: dict[int, set[str]] = {}
        """For each mission that can be reached, the flags that may be set as it begins."""
        self.flags_after: dict[int, set[str]] = {}
        self.routes: set[tuple[int, int]] = set()
        self.endings: set[str] = set()
        self._links, self._due = list(links(campaign)), list[int]()
        self._reach(first_junction(campaign).offered, set())
        while self._due:
            self._leave(self._due.pop(0))

    def _reach(self, missions: tuple[int, ...], flags: set[str]) -> None:
        for n in missions:
            if n not in self.flags_before or not flags <= self.flags_before[n]:
                self.flags_before[n] = self.flags_before.get(n, set()) | flags
                self._due += [] if n in self._due else [n]

    def _leave(self, n: int) -> None:
        campaign, mission = self.campaign, self.campaign.missions[n]
        flags = Prospects(mission.level.with_flags(self.flags_before[n])).flags
        self.flags_after[n] = flags
        if not mission.routes and n + 1 < len(campaign.missions):
            self._reach((n + 1,), flags)
        for won in (True, False):
            for r, route in enumerate(mission.routes):
                possible = set(route.flags) <= flags - set(route.unless)
                if not (possible and follows(campaign, route, won)):
                    continue
                self.routes.add((n, r))
                self.endings.update(filter(campaign.ending_named, route.to))
                self._reach(missions_named(campaign, route.to), flags | set(route.sets))
                if self._always_holds(n, route, flags, won):
                    break

    def _always_holds(self, n: int, route: Route, flags: set[str], won: bool) -> bool:
        """A route fails on its flags, or once all of its missions have been won."""
        if route.flags or flags.intersection(route.unless):
            return False
        missions, earlier = set(missions_named(self.campaign, route.to)), {n}
        while more := {
            each.source
            for each in self._links
            if each.target in earlier and each.source is not None and each.source not in earlier
        }:
            earlier |= more
        return not missions or bool(missions - (earlier if won else earlier - {n}))
