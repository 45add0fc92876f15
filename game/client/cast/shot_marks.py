"""Picks the few places whose shot is worth pointing out, since most in reach are much alike."""

from collections.abc import Mapping
from itertools import groupby
from typing import Literal

from game.client.picture_cache import cached_pictures
from game.rulesets.cast.lane import Place
from game.rulesets.cast.places import Survey

ShotMark = Literal["shot", "good", "destroys"]
MOST_IN_A_BAND = 3


def shot_marks(survey: Survey) -> Mapping[Place, ShotMark]:
    """The mark of each place that has a shot. There are none until the survey is done."""
    return _marks(survey) if survey.done else {}


@cached_pictures(2)
def _marks(survey: Survey) -> dict[Place, ShotMark]:
    """In each band of cost, the safest places with its best shot, unless a cheaper is as good."""
    outlooks, routes = survey.outlooks, survey.routes

    def shot(place: Place) -> tuple[bool, int]:
        return outlooks[place].destroys, round(outlooks[place].dealt)

    def safety(place: Place) -> tuple[bool, int]:
        return not outlooks[place].lethal, -round(outlooks[place].taken)

    marks: dict[Place, ShotMark] = {place: "shot" for place in routes if outlooks[place].dealt}
    good = [p for p in marks if survey.grades[p].shot == "good" or survey.grades[p].destroys]
    good.sort(key=lambda place: (routes[place].cost, -routes[place].evasion, place.altitude))
    cheaper: list[Place] = []
    for _cost, places in groupby(good, lambda place: routes[place].cost):
        band = list(places)
        best = max(band, key=lambda place: (shot(place), safety(place)))
        if any(shot(each) >= shot(best) and safety(each) >= safety(best) for each in cheaper):
            continue
        cheaper.append(best)
        equals = [p for p in band if (shot(p), safety(p)) == (shot(best), safety(best))]
        for place in equals[:MOST_IN_A_BAND]:
            marks[place] = "destroys" if outlooks[place].destroys else "good"
    return marks
