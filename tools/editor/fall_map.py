"""The squares of the map of where units fall, as either game's board draws them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.client import theme
from game.engine.events import Side
from game.engine.statistics import Square
from tools.matches.wording import map_number


class FallMap(NamedTuple):
    side: Side
    falls: Mapping[Square, int]

    @property
    def colour(self) -> theme.Colour:
        return theme.side_colour(self.side)

    def squares(self) -> Iterator[tuple[Square, int, str]]:
        """Yields each square that has a fall, with the alpha of its fill and its number."""
        most, total = max(self.falls.values(), default=0), sum(self.falls.values())
        for square, count in self.falls.items():
            # Few steps, so that the fills stay in the cache of pictures.
            yield square, 40 + 20 * round(7 * count / most), map_number(count, total)
