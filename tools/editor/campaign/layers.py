"""Lays a graph out in rows from the top down, so that no arrow passes behind a box."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

_MOST_IN_A_ROW = 4


class Lane(NamedTuple):
    """The room in a row for the arrows that pass it on their way to one node."""

    row: int
    target: Hashable
    backward: bool


class Arrow(NamedTuple):
    source: Hashable
    target: Hashable
    lanes: tuple[Lane, ...]
    backward: bool


class Layers(NamedTuple):
    rows: list[list[Hashable]]
    """Nodes and lanes."""
    arrows: list[Arrow]
    above: dict[Hashable, list[Hashable]]
    """For a node or a lane, those in the row above that it should lie under."""


def layered(leads_to: Mapping[Hashable, Sequence[Hashable]]) -> Layers:
    """The first node is the top one. Every node is a key of `leads_to`."""
    order = _in_order(leads_to)
    place = {node: n for n, node in enumerate(order)}
    rows: list[list[Hashable]] = []
    least, row_of = dict.fromkeys(order, 1) | {next(iter(leads_to)): 0}, dict[Hashable, int]()
    for node in order:
        row = least[node]
        while row < len(rows) and len(rows[row]) >= _MOST_IN_A_ROW:
            row += 1
        rows += ([] for _new in range(row + 1 - len(rows)))
        rows[row].append(node)
        row_of[node] = row
        for target in leads_to[node]:
            least[target] = max(least[target], row + 1)
    arrows, above = [], dict[Hashable, list[Hashable]]()
    for source in order:
        for target in leads_to[source]:
            start, end, backward = row_of[source], row_of[target], place[target] <= place[source]
            passed = range(start, end - 1, -1) if backward else range(start + 1, end)
            lanes = tuple(Lane(row, target, backward) for row in passed)
            for lane in (each for each in lanes if each not in rows[each.row]):
                rows[lane.row].append(lane)
            arrows.append(Arrow(source, target, lanes, backward))
            for upper, lower in pairwise(() if backward else (source, *lanes, target)):
                above.setdefault(lower, []).append(upper)
    return Layers(rows, arrows, above)


def _in_order(leads_to: Mapping[Hashable, Sequence[Hashable]]) -> list[Hashable]:
    """Returns the nodes so that only an arrow that closes a loop points to an earlier one."""
    seen, finished = set[Hashable](), list[Hashable]()

    def visit(node: Hashable) -> None:
        if node not in seen:
            seen.add(node)
            for target in reversed(leads_to[node]):
                visit(target)
            finished.append(node)

    for node in leads_to:
        visit(node)
    return finished[::-1]


def middles(layers: Layers, widths: Mapping[Hashable, float], room: float) -> dict[Hashable, float]:
    """Returns how far across each node and lane is, as nearly under its sources as fits."""
    found: dict[Hashable, float] = {}
    for row in layers.rows:
        wanted = {}
        for each in row:
            sources = [found[upper] for upper in layers.above.get(each, ())]
            aside = room if isinstance(each, Lane) else 0 if found else room / 2
            wanted[each] = fmean(sources) if sources else aside
        # Neighbours that would overlap move as one group.
        groups: list[tuple[float, float, list[Hashable]]] = []
        for each in sorted(row, key=wanted.__getitem__):
            members = [each]
            while True:
                width = sum(widths[member] for member in members)
                middle = fmean(wanted[member] for member in members)
                left = max(0, min(middle - width / 2, room - width))
                if not groups or groups[-1][1] <= left:
                    break
                members = groups.pop()[2] + members
            groups.append((left, left + width, members))
        for left, _right, members in groups:
            edge = left
            for member in members:
                found[member] = edge + widths[member] / 2
                edge += widths[member]
    return found
