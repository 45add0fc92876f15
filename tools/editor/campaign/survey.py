"""What is known of a sound campaign's balance: its paths, and each mission's win rate."""

from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from game.campaign.graph import Link, links
from game.campaign.paths import Path, best_arrivals, search_arrivals, search_paths
from game.campaign.schema import Campaign
from game.engine.errors import Problem
from game.engine.schema import Level
from tools.editor.meter import MATCHES, Meter, PlayMatches, Reading
from tools.editor.play_digest import play_digest

_FIRST_LOOK = 30
"""Matches that every mission gets before any gets more, so that all soon have a figure."""
_VISITS_A_FRAME = 8
_DIGESTS_A_FRAME = 3

T = TypeVar("T")


def _gathered(items: Iterable[T], at_a_time: int) -> Generator[None, None, list[T]]:
    """Lists the items, and pauses each time that it has taken `at_a_time` more."""
    found = []
    for count, item in enumerate(items, 1):
        found.append(item)
        if count % at_a_time == 0:
            yield
    return found


class Survey:
    """Following a long campaign's paths would stall the window, so it does a little each frame."""

    def __init__(self) -> None:
        self.paths: list[Path] = []
        self.chosen = 0
        """Which path the map picks out."""
        self.warnings: list[Problem] = []
        """The references that a player could have on no path. It is empty while `busy`."""
        self._links: list[Link] = []
        self._work: Iterator[None] | None = None
        self._digests: list[str] = []
        self._readings: dict[str, Reading] = {}
        """By `play_digest`, so that an edit costs only the missions that it changes."""

    @property
    def path(self) -> Path | None:
        return self.paths[min(self.chosen, len(self.paths) - 1)] if self.paths else None

    def readings(self) -> list[Reading | None]:
        """Returns each mission's, or none at all while the campaign has problems."""
        return [self._readings.get(each) for each in self._digests]

    @property
    def busy(self) -> bool:
        return self._work is not None

    def clear(self) -> None:
        self.paths, self.warnings, self._links, self._digests, self._work = [], [], [], [], None

    def measure(self, campaign: Campaign, meter: Meter) -> None:
        """Starts again. The last figures stay up meanwhile, if they still fit the map."""
        if (now := list(links(campaign))) != self._links:
            self.paths, self._links, self._digests = [], now, [""] * len(campaign.missions)
        self.warnings, self._work = [], self._steps(campaign, meter)

    def work(self) -> None:
        """Does one frame's share of what `measure` started."""
        try:
            next(self._work or iter(()))
        except StopIteration:
            self._work = None

    def _steps(self, campaign: Campaign, meter: Meter) -> Iterator[None]:
        arrivals = yield from _gathered(search_arrivals(campaign), _VISITS_A_FRAME)
        best = best_arrivals(campaign, arrivals)
        levels: list[Level] = [each.career.level() for each in best]
        self._digests = yield from _gathered(map(play_digest, levels), _DIGESTS_A_FRAME)
        self._play(levels, self._digests, meter)
        found = yield from _gathered(search_paths(campaign), _VISITS_A_FRAME)
        self.paths = list(filter(None, found))
        self.warnings = [problem for each in best for problem in each.problems]

    def _play(self, levels: list[Level], digests: list[str], meter: Meter) -> None:
        readings = self._readings

        def played(digest: str) -> int:
            return readings[digest].matches if digest in readings else 0

        def job(play: PlayMatches) -> None:
            for most in (_FIRST_LOOK, MATCHES):
                for digest, level in zip(digests, levels, strict=True):
                    for reading in islice(play(level), most if played(digest) < most else 0):
                        if reading.matches > played(digest):
                            readings[digest] = reading

        if all(played(each) >= MATCHES for each in digests):
            meter.run(None)
        else:
            meter.run_once(" ".join(digests), job)
