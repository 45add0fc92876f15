"""What has been said at the table, each line in its place in the log, and the pings."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import pygame

from game.client import theme
from game.client.battle.spots import Spot, Spots
from game.client.ui.canvas import Canvas
from game.engine.events import Event
from game.table.talk import MOST_LINES, Line

PING_SECONDS = 2.4
_MOST_PINGS = 12


class Heard(NamedTuple):
    entries: int
    """How many entries of the log came before it."""
    line: Line


def colour_of(line: Line) -> theme.Colour:
    return {"narration": theme.AMBER, "roll": theme.GOOD}.get(line.kind, theme.WHITE)


class Chat:
    def __init__(self) -> None:
        self.heard: deque[Heard] = deque(maxlen=MOST_LINES)
        self.pings: deque[tuple[Spot, float]] = deque(maxlen=_MOST_PINGS)
        """Each with its age."""

    def cut_back(self, entries: int) -> None:
        """Talk is not rewound, so what was said later moves to where the log now ends."""
        moved = [Heard(min(each.entries, entries), each.line) for each in self.heard]
        self.heard = deque(moved, MOST_LINES)

    def among(
        self, seen: Sequence[Event], seen_before: Sequence[int], secrets: bool
    ) -> Sequence[Event | Line]:
        """The events that have been shown, with the lines that were said between them."""
        if not self.heard:
            return seen
        merged: list[Event | Line] = []
        taken = 0
        for entries, line in self.heard:
            if entries <= len(seen_before) and (secrets or not line.secret):
                until = seen_before[entries] if entries < len(seen_before) else len(seen)
                merged += (*seen[taken:until], line)
                taken = max(taken, until)
        return [*merged, *seen[taken:]]

    def advance(self, seconds: float) -> None:
        if self.pings:
            aged = ((spot, age + seconds) for spot, age in self.pings)
            self.pings = deque((each for each in aged if each[1] < PING_SECONDS), _MOST_PINGS)

    def draw_pings(self, canvas: Canvas, spots: Spots, board: pygame.Rect) -> None:
        """A ping that is out of sight is drawn at the board's nearest edge."""
        for spot, age in self.pings:
            centre = pygame.Rect(spots.on_screen(spot), (0, 0)).clamp(board).center
            pygame.draw.aacircle(canvas.surface, theme.AMBER, centre, canvas.px(5))
            for lag in (0, 0.5):
                radius = canvas.px(8 + 34 * ((age * 1.25 + lag) % 1))
                pygame.draw.aacircle(canvas.surface, theme.AMBER, centre, radius, canvas.px(2.5))
