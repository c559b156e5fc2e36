"""What the places of holes suggest by themselves: neighbours, rows and names."""

import bisect
import itertools
import math
import statistics
import string
from collections.abc import Sequence
from typing import TypeAlias

from inuit.base.budget import checkpoint

Point: TypeAlias = tuple[float, float]

# Lengths are in spacings, the usual distance from a hole to the nearest other.
_LONGEST_LINK = 1.7
_CLOSEST_HOLES = 0.4
_HIGHEST_ROW = 0.9
_CLOSEST_IN_A_ROW = 0.62
"""More than the half by which the rows of a hexagonal board are staggered."""
_WIDEST_COLUMN = 0.3
_MOST_TILT = math.radians(12)


def spacing_of(places: Sequence[Point]) -> float:
    """The usual distance from a hole to the nearest other."""
    return statistics.median(nearest_distances(places) or [1]) or 1


def crowded(places: Sequence[Point]) -> list[int]:
    """The holes that lie far closer to another than is usual."""
    least = _CLOSEST_HOLES * spacing_of(places)
    return [hole for hole, far in enumerate(nearest_distances(places)) if far < least]


def propose_links(places: Sequence[Point], *, diagonals: bool) -> list[tuple[int, int]]:
    """The pairs of holes that are near each other, with no third between them.

    A third is between two if it sees them at a wide angle. That angle is 90 degrees across a
    square, and on a hexagonal board 60 for neighbours and 120 for the next nearest.
    """
    nearest, spacing = nearest_distances(places), spacing_of(places)
    widest = math.cos(math.radians(105 if diagonals else 76))
    links = []
    for one, here in enumerate(places):
        checkpoint()
        reach = _LONGEST_LINK * max(spacing, nearest[one] if nearest else 0)
        around = {
            other: d for other, at in enumerate(places) if 0 < (d := math.dist(here, at)) <= reach
        }
        nearest_first = [places[hole] for hole in sorted(around, key=around.__getitem__)]
        for other, length in around.items():
            is_near = one < other and length <= _LONGEST_LINK * max(spacing, nearest[other])
            thirds = (place for place in nearest_first if place != places[other])
            if is_near and all(_cosine(here, third, places[other]) > widest for third in thirds):
                links.append((one, other))
    return links


def rows_of(places: Sequence[Point]) -> list[list[int]]:
    """The holes as one would read them: in rows from the top, each from the left.

    These are the fewest and flattest rows in which no hole stands above another.
    """
    spacing, level = spacing_of(places), levelled(places)
    order = sorted(range(len(level)), key=lambda hole: level[hole][1])
    # For the first so many holes: the number of rows, their unevenness, and where the last begins.
    best = [(0, 0.0, 0)]
    for end in range(1, len(order) + 1):
        checkpoint()
        across, ways = list[float](), []
        bottom, depths, squares = level[order[end - 1]][1], 0.0, 0.0
        for start in reversed(range(end)):
            x, y = level[order[start]]
            at = bisect.bisect(across, x)
            beside = across[max(0, at - 1) : at + 1]
            is_stacked = any(abs(x - other_x) < _CLOSEST_IN_A_ROW * spacing for other_x in beside)
            if is_stacked or bottom - y > _HIGHEST_ROW * spacing:
                break
            across.insert(at, x)
            depths, squares = depths + bottom - y, squares + (bottom - y) ** 2
            unevenness = squares - depths**2 / len(across)
            ways.append((best[start][0] + 1, best[start][1] + unevenness, start))
        best.append(min(ways))
    rows, end = list[list[int]](), len(order)
    while end:
        start = best[end][2]
        rows.insert(0, sorted(order[start:end], key=lambda hole: level[hole][0]))
        end = start
    return rows


def propose_names(places: Sequence[Point]) -> list[str]:
    """A name such as `c4` for each hole: its column, or else its place in the row; and its row."""
    rows, names = rows_of(places), [""] * len(places)
    columns = _columns(places, rows)
    for number, row in enumerate(rows, 1):
        for place, hole in enumerate(row):
            turns, letter = divmod(columns[hole] if columns else place, 26)
            names[hole] = f"{string.ascii_lowercase[letter] * (turns + 1)}{number}"
    return names


def levelled(places: Sequence[Point]) -> list[Point]:
    """The places, turned so that rows run level if the sheet lay a little askew."""
    reach = 1.3 * spacing_of(places)
    slopes = [
        math.atan2(other[1] - one[1], other[0] - one[0])
        for one, other in itertools.combinations(sorted(places), 2)
        if math.dist(one, other) < reach
    ]
    flat = [slope for slope in slopes if abs(slope) < _MOST_TILT]
    # An irregular board has few pairs that lie flat, and their slopes mean nothing.
    tilt = statistics.median(flat) if flat and len(flat) > len(slopes) / 4 else 0
    cos, sin = math.cos(tilt), math.sin(tilt)
    return [(x * cos + y * sin, y * cos - x * sin) for x, y in places]


def _columns(places: Sequence[Point], rows: Sequence[Sequence[int]]) -> dict[int, int] | None:
    """Each hole's column, if the holes stand in columns. Staggered rows share theirs."""
    width, across = _WIDEST_COLUMN * spacing_of(places), [x for x, _ in levelled(places)]
    columns: dict[int, int] = {}
    number, first, last = -1, -math.inf, -math.inf
    for hole in sorted(range(len(across)), key=across.__getitem__):
        if across[hole] - last > width / 2:
            number, first = number + 1, across[hole]
        columns[hole], last = number, across[hole]
        if last - first > width:
            return None
    for shared in ({hole: column // 2 for hole, column in columns.items()}, columns):
        is_apart = all(len({shared[hole] for hole in row}) == len(row) for row in rows)
        if is_apart and max(shared.values(), default=0) <= max(map(len, rows), default=0) + 1:
            return shared
    return None


def nearest_distances(places: Sequence[Point]) -> list[float]:
    """For each hole, how far the nearest other is; nothing if there is no other."""
    return [
        min(math.dist(here, there) for other, there in enumerate(places) if other != one)
        for one, here in enumerate(places if len(places) > 1 else ())
    ]


def _cosine(one: Point, corner: Point, other: Point) -> float:
    (ax, ay), (bx, by) = ((x - corner[0], y - corner[1]) for x, y in (one, other))
    return (ax * bx + ay * by) / (math.hypot(ax, ay) * math.hypot(bx, by) or 1)
