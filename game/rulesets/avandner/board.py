"""The clock face: its cells and the ways between them (A1, A2)."""

from functools import cache
from typing import Literal

Cell = str
"""A cell's name, such as `3 in`, `12 out` or `centre`."""
Ring = Literal["in", "out", "centre"]
Path = tuple[Cell, ...]
"""The cells that a move enters, in order, without the one where it starts."""

CENTRE: Cell = "centre"
RANGE_NEEDED: dict[Ring, int] = {"centre": 0, "in": 1, "out": 2}


class Board:
    def __init__(self, sectors: int) -> None:
        self.sectors = sectors
        self.ring: dict[Cell, Ring] = {}
        self.sector: dict[Cell, int] = {}
        for sector in range(1, sectors + 1):
            for ring in ("in", "out"):
                cell = self.cell(sector, ring)
                self.ring[cell], self.sector[cell] = ring, sector
        self.rim = tuple(self.ring)
        """Every cell but the centre."""
        self.inner = tuple(cell for cell in self.rim if self.ring[cell] == "in")
        self.ring[CENTRE] = "centre"
        self.cells = tuple(self.ring)
        self.paths = {cell: self._paths_from(cell) for cell in self.cells}
        """A shortest way from each cell to each other one, nearest first."""

    def cell(self, sector: int, ring: Ring) -> Cell:
        return f"{(sector - 1) % self.sectors + 1} {ring}"

    def rotated(self, cell: Cell, clockwise: int) -> Cell:
        if cell == CENTRE:
            return cell
        return self.cell(self.sector[cell] + clockwise, self.ring[cell])

    def in_ring(self, cell: Cell, ring: Ring) -> Cell:
        """The same sector's cell of `ring`. The centre has no sector, so it stays."""
        return cell if cell == CENTRE else self.cell(self.sector[cell], ring)

    def _neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        if cell == CENTRE:
            return self.inner
        around = (self.rotated(cell, 1), self.rotated(cell, -1))
        if self.ring[cell] == "in":
            return (*around, self.in_ring(cell, "out"), CENTRE)
        return (*around, self.in_ring(cell, "in"))

    def _paths_from(self, start: Cell) -> dict[Cell, Path]:
        paths: dict[Cell, Path] = {start: ()}
        frontier = [start]
        for cell in frontier:
            # Entering the centre ends a move, so no way leads through it (A9, A19).
            if cell == CENTRE and cell != start:
                continue
            for neighbour in self._neighbours(cell):
                if neighbour not in paths:
                    paths[neighbour] = (*paths[cell], neighbour)
                    frontier.append(neighbour)
        del paths[start]
        return paths


@cache
def board_of(sectors: int) -> Board:
    return Board(sectors)
