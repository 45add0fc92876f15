"""Records in words, for their screen and for the marks in the level choice."""

from collections.abc import Iterable

from game.campaign.difficulty import DIFFICULTIES, DIFFICULTY_NAMES
from game.campaign.records.schema import Best
from game.engine.language import _
from game.engine.schema import localised


def title(best: Best) -> str:
    return " ".join(localised(best.name).split()) or _("The ending")


def origin(best: Best) -> str:
    """Empty for what is as it was shipped."""
    words = {"own-units": _("With your own units"), "own": _("Not as shipped")}
    return words.get(best.subject.origin, "")


def result(best: Best) -> str:
    grade = best.grade or _("Reached")
    return f"{grade} · {_(DIFFICULTY_NAMES[best.difficulty])}"


def foremost(bests: Iterable[Best]) -> Best | None:
    """The one to show where there is room for one: with a level's own units, and the hardest."""

    def rank(best: Best) -> tuple[object, ...]:
        return best.subject.origin == "own-units", -DIFFICULTIES.index(best.difficulty), best.rank

    return min(bests, key=rank, default=None)
