"""The widget that places a graph's boxes, and draws its arrows."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import pygame

from game.client import theme
from game.client.ui.canvas import Canvas
from game.client.ui.widget import Attention, Widget
from tools.editor.campaign.layers import Arrow, Layers, middles

_ROW_GAP, _GAP, _LANE, _WIDEST = 28, 8, 14, 200


@dataclass(eq=False)
class Chart(Widget):
    layers: Layers
    boxes: Mapping[Hashable, Widget]
    """Each has a height."""
    lit: Collection[tuple[Hashable, Hashable]]
    """The arrows to pick out."""
    _slots: dict[Hashable, pygame.Rect] = field(init=False, default_factory=dict)

    def parts(self) -> Sequence[Widget]:
        return [self.boxes[e] for row in self.layers.rows for e in row if e in self.boxes]

    def _heights(self, canvas: Canvas) -> list[int]:
        return [
            max((self.boxes[e].wanted_height(canvas, 0) for e in row if e in self.boxes), default=0)
            for row in self.layers.rows
        ]

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return sum(each + canvas.px(_ROW_GAP) for each in self._heights(canvas))

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect, top, widths = rect, rect.top, dict[Hashable, float]()
        for row in self.layers.rows:
            boxes = sum(each in self.boxes for each in row)
            lane = min(canvas.px(_LANE), rect.width / 4 / max(1, len(row) - boxes))
            box = min(canvas.px(_WIDEST), (rect.width - lane * (len(row) - boxes)) / max(1, boxes))
            widths |= {each: box if each in self.boxes else lane for each in row}
        across = middles(self.layers, widths, rect.width)
        for row, height in zip(self.layers.rows, self._heights(canvas), strict=True):
            for each in row:
                left = rect.left + across[each] - widths[each] / 2
                slot = self._slots[each] = pygame.Rect(left, top, widths[each], height)
                if widget := self.boxes.get(each):
                    spare = widget.wanted_height(canvas, 0) - height
                    widget.place(
                        canvas, slot.inflate(-canvas.px(_GAP), 0).move_to(height=height + spare)
                    )
            top += height + canvas.px(_ROW_GAP)

    def _course(self, canvas: Canvas, arrow: Arrow) -> list[tuple[float, float]]:
        source, target = self._slots[arrow.source], self._slots[arrow.target]
        lanes, turn = [self._slots[each] for each in arrow.lanes], canvas.px(_ROW_GAP / 4)
        points: list[tuple[float, float]] = [self.boxes[arrow.source].rect.midbottom]
        if not arrow.backward:
            ends = (end for lane in lanes for end in (lane.midtop, lane.midbottom))
            return [*points, source.midbottom, *ends, (target.centerx, target.top - turn)]
        below, over = source.bottom + turn, target.top - 1.6 * turn
        points += [(source.centerx, below), (lanes[0].centerx, below)]
        points += (end for lane in lanes for end in (lane.midbottom, lane.midtop))
        return [
            *points,
            (lanes[-1].centerx, over),
            (target.centerx, over),
            (target.centerx, target.top - turn),
        ]

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        for arrow in sorted(self.layers.arrows, key=lambda each: each[:2] in self.lit):
            lit = arrow[:2] in self.lit
            colour, points = theme.GOOD if lit else theme.MUTED, self._course(canvas, arrow)
            for start, end in pairwise(points):
                line = canvas.dashes if arrow.backward else canvas.stroke
                line(start, end, colour, canvas.scale * (2.2 if lit else 1.2))
            (x, y), half = points[-1], canvas.px(4.5)
            canvas.shape([(x - half, y), (x + half, y), self._slots[arrow.target].midtop], colour)
        super().draw(canvas, attention)
