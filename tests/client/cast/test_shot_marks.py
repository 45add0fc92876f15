"""Which places get a shot's mark at full strength, and what the panel says of them."""

from collections import Counter

from game.client.cast import previews
from game.client.cast.options import Options
from game.client.cast.shot_marks import MOST_IN_A_BAND, shot_marks
from game.client.ui.label import Label
from tests.cast.drill import cast, duel, sov, weapon
from tests.cast.test_places import positions


def surveyed(battle):
    survey = (options := Options(battle)).survey(False)
    assert not shot_marks(survey)
    survey.work()
    return options, survey, shot_marks(survey)


def test_places_that_are_all_alike_are_marked_only_in_the_cheapest_band():
    everywhere = weapon("rifle", range=30, falloff=0)
    drill = duel(
        cast("a", 5, everywhere), sov("x", 20, hull={"hp": 1, "move": 0, "evasion_cap": 0})
    )
    _options, survey, marks = surveyed(drill.battle)
    assert marks.keys() == survey.routes.keys() and len(marks) > 50
    assert [survey.routes[p].cost for p in marks if marks[p] == "destroys"] == [0] * MOST_IN_A_BAND


def test_a_mark_is_true_to_the_forecasts_of_its_band():
    seen = set()
    for battle in (each for seed in range(5) for each in positions(seed)):
        options, survey, marks = surveyed(battle)
        routes, outlooks = survey.routes, survey.outlooks
        assert marks.keys() == {place for place in routes if outlooks[place].dealt}
        best = [place for place in marks if marks[place] != "shot"]
        assert max(Counter(routes[p].cost for p in best).values(), default=0) <= MOST_IN_A_BAND
        for place in best:
            own, starred = outlooks[place], marks[place] == "destroys"
            for other in (outlooks[p] for p in marks if routes[p].cost == routes[place].cost):
                assert other.destroys <= own.destroys == starred
                assert (
                    other.dealt < own.dealt + 1 or other.destroys < own.destroys or not other.armed
                )
            panel = previews.position(options, routes[place], starred=starred)
            words = [each.words for each in panel.walk() if isinstance(each, Label)]
            figure = next(words[n + 1] for n, w in enumerate(words) if w.startswith("Best attack"))
            assert ("to destroy" if starred else "to hit") in figure
        seen |= set(marks.values())
    assert seen == {"shot", "good", "destroys"}
