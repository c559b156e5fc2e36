"""Where each hole of a board goes among a terminal's characters."""

import itertools
import math
import statistics
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from inuit.rules.board import Board, Grid, Hole
from inuit.rules.rulesets.layout import Point, levelled, rows_of, spacing_of

GLYPH_WIDTH = 3
_MOST_EMPTY_ROWS = 3


class Tiles(NamedTuple):
    """The ice as rows of tiles, with a line for borders between the rows."""

    owners: dict[tuple[int, int], Hole]
    homes: dict[Hole, tuple[int, int]]
    """The column and the line of the middle of each hole's picture."""
    width: int
    """A tile's width, in characters."""
    height: int
    """A tile's height in lines, with its border. With 3, a hole's name stands above its picture."""
    is_grid: bool


@lru_cache(maxsize=8)
def tiles_of(board: Board, width: int) -> Tiles | None:
    """A board's tiles, or None if a row is too long for that width even with names above holes."""
    if grid := board.grid():
        return _on_grid(grid, width)
    places = [(float(spot.x), float(spot.y)) for spot in board.spots]
    rows, name = rows_of(places), max(map(len, board.names))
    for height, label in ((2, name + GLYPH_WIDTH), (3, max(name, GLYPH_WIDTH))):
        if (label + 1) * max(map(len, rows)) < width:
            return _by_place(levelled(places), rows, label + 1, height, width - 1)
    return None


def _on_grid(grid: Grid, width: int) -> Tiles:
    """Each hole covers two tiles side by side, so that hex rows can lie half a hole apart."""
    cells = [(2 * x + (grid.staggered and y % 2), y) for x, y in grid.cells]
    owners = {(x + half, y): hole for hole, (x, y) in enumerate(cells) for half in (0, 1)}
    size = 2 if 2 * max(owners)[0] + 6 <= width else 1
    homes = {hole: ((x + 1) * size, 2 * y + 1) for hole, (x, y) in enumerate(cells)}
    return Tiles(owners, homes, size, 2, True)


def _by_place(
    places: Sequence[Point], rows: Sequence[Sequence[Hole]], cell: int, height: int, width: int
) -> Tiles:
    """Each row of holes gets a row of tiles, along which they lie as on the board.

    A hole covers at least `cell` tiles, and shares a short gap with the hole beyond it.
    """
    spacing, across = spacing_of(places), [x for x, _ in places]
    left, span = min(across), max(across) - min(across) or 1
    scale = min((cell + 1) / spacing, (width - cell) / span)
    owners, homes = dict[tuple[int, int], Hole](), {}
    for y, row in zip(_row_numbers(places, rows, spacing), rows, strict=True):
        starts = _spread([(across[hole] - left) * scale for hole in row], cell, width - cell)
        edges = [[start, start + cell] for start in starts]
        for one, other in itertools.pairwise(edges):
            if other[0] - one[1] <= cell:
                one[1] = other[0] = (one[1] + other[0]) // 2
        for hole, start, edge in zip(row, starts, edges, strict=True):
            owners |= {(x, y): hole for x in range(*edge)}
            middle = start + (cell - 2 if height == 2 else cell // 2)
            homes[hole] = (middle, height * (y + 1) - 1)
    return Tiles(owners, homes, 1, height, False)


def _row_numbers(
    places: Sequence[Point], rows: Sequence[Sequence[Hole]], spacing: float
) -> list[int]:
    """Rows that lie far apart have empty ones between them."""
    levels = [statistics.fmean(places[hole][1] for hole in row) for row in rows]
    gaps = (math.floor((b - a) / spacing + 0.2) for a, b in itertools.pairwise(levels))
    return [0, *itertools.accumulate(max(1, min(gap, _MOST_EMPTY_ROWS + 1)) for gap in gaps)]


def _spread(wanted: Sequence[float], least: int, last: int) -> list[int]:
    """Whole numbers from 0 to `last`, at least `least` apart, and near the wanted ones."""
    # Take from each the room that those before it need. What is left must not decrease, so each
    # gets the mean of the highest up to it and the lowest from it on.
    bare = [it - least * count for count, it in enumerate(wanted)]
    highest = itertools.accumulate(bare, max)
    lowest = reversed(list(itertools.accumulate(reversed(bare), min)))
    room = last - least * (len(wanted) - 1)
    return [
        max(0, min(room, round((high + low) / 2))) + least * count
        for count, (high, low) in enumerate(zip(highest, lowest, strict=True))
    ]
