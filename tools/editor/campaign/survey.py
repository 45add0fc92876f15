"""What is known of a sound campaign's balance: its paths, and each mission's win rate."""

from itertools import islice

from game.campaign.paths import Path, paths, reference_careers
from game.campaign.schema import Campaign
from game.engine.schema import Level
from tools.editor.meter import MATCHES, Meter, PlayMatches, Reading
from tools.editor.play_digest import play_digest

_FIRST_LOOK = 30
"""Matches that every mission gets before any gets more, so that all soon have a figure."""


class Survey:
    def __init__(self) -> None:
        self.paths: list[Path] = []
        self.chosen = 0
        """Which path the map picks out."""
        self._digests: list[str] = []
        self._readings: dict[str, Reading] = {}
        """By `play_digest`, so that an edit costs only the missions that it changes."""

    @property
    def path(self) -> Path | None:
        return self.paths[min(self.chosen, len(self.paths) - 1)] if self.paths else None

    def readings(self) -> list[Reading | None]:
        """Returns each mission's, or none at all while the campaign has problems."""
        return [self._readings.get(each) for each in self._digests]

    def clear(self) -> None:
        self.paths, self._digests = [], []

    def measure(self, campaign: Campaign, meter: Meter) -> None:
        self.paths = paths(campaign)
        levels: list[Level] = [each.level() for each in reference_careers(campaign)]
        digests = self._digests = [play_digest(each) for each in levels]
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
