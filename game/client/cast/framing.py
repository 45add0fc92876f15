"""Chooses what the camera shows: the units and the reach, or the two sides of a blow."""

from collections.abc import Collection, Sequence

from game.client.cast.display_state import DisplayState
from game.client.cast.view import Area
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.lane import Place
from game.rulesets.cast.routes import routes_of


def _area(machines: Sequence[Place], places: Collection[Place] = ()) -> Area:
    every = [*machines, *places]
    return Area(
        first=min(each.cell for each in every),
        last=max(each.cell for each in every),
        lowest=min(each.altitude for each in every),
        highest_machine=max(each.altitude for each in machines),
        highest_place=max(each.altitude for each in every),
        focus=machines[0],
    )


class Framing:
    def __init__(self, shown: DisplayState) -> None:
        self._shown = shown
        self._framed_for: object = None

    def _with_units(self, machines: Sequence[Place], reach: Collection[Place]) -> Area:
        """The area of those places, and of as many of the nearest units as fit beside them."""
        shown, kept = self._shown, list(machines)
        others = (shown.state.units[who].place for who in shown.active_units())
        first, last = _area(kept, reach)[:2]
        for place in sorted(others, key=lambda place: abs(place.cell - kept[0].cell)):
            wider = min(first, place.cell), max(last, place.cell)
            if wider[1] - wider[0] < max(shown.view.most_cells, last - first + 1):
                first, last = wider
                kept.append(place)
        return _area(kept, reach)._replace(lowest=min(shown.setup.lane.ground[first : last + 1]))

    def battle(self) -> None:
        """Frames the units, and the reach of the one that is choosing where to go."""
        shown, state = self._shown, self._shown.state
        who = shown.actor or shown.on_card[state.side]
        unit, reach = state.units[who], set()
        if shown.actor and state.phase == "actions" and not unit.acted:
            reach = {each.end for each in routes_of(shown.setup.lane, shown.setup.kits[who], unit)}
        shown.view.take_in(self._with_units([unit.place], reach))

    def stop(self, battle: CastBattle) -> None:
        """Frames a choice. The camera holds still through one unit's action."""
        shown, state = self._shown, self._shown.state
        if state.outcome is None and state.phase == "combat":
            step = battle.step
            self.blow(*filter(None, (step.target, step.who, *step.beaten)))
        elif self._framed_for != (now := (state.round, state.side, shown.actor)):
            self._framed_for = now
            self.battle()

    def move(self, path: Sequence[Place]) -> None:
        """Draws back if a move would leave the board."""
        if path and not self._shown.view.shows(_area(path)):
            self._shown.view.take_in(self._with_units(path[::-1], ()))

    def blow(self, *subjects: str | Place) -> None:
        """Goes in close on units and places. The first stays in sight if they are far apart."""
        units, self._framed_for = self._shown.state.units, None
        area = _area([units[each].place if isinstance(each, str) else each for each in subjects])
        self._shown.view.take_in(area._replace(first=area.first - 1, last=area.last + 1))
