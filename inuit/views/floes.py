"""The shapes in a picture of any board: where its holes lie, and the outline of each floe."""

import itertools
import math
import statistics
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from inuit.base.budget import checkpoint
from inuit.rules.board import Board, each
from inuit.rules.rulesets.layout import Point, nearest_distances

SPACING = 100
"""The distance between the two closest holes of a picture."""
_MARGIN = 96
_CRACK = 11
_WOBBLE = 7


class Floe(NamedTuple):
    """A floe's outline as an SVG path, and the spot where its drop goes."""

    label: str
    outline: str
    drop: tuple[int, int]


class Shapes(NamedTuple):
    """What a picture of a board is drawn from.

    `bridges` join neighbours that lie far apart. `ridges` part close holes that are no neighbours.
    """

    width: int
    height: int
    holes: list[tuple[int, int]]
    floes: list[Floe]
    bridges: list[tuple[int, int]]
    ridges: list[tuple[int, int]]
    scale: float
    """How much larger the picture is than the places in the ruleset."""


@lru_cache(maxsize=8)
def shapes_of(board: Board) -> Shapes:
    """Each hole gets the ice that is nearer to it than to any other, with cracks between floes."""
    given = [(spot.x, spot.y) for spot in board.spots]
    nearest = nearest_distances(given)
    scale = SPACING / max(1, min(nearest))
    reach = min(0.77 * scale * max(1, statistics.median(nearest)), 4 * SPACING)
    margin = max(_MARGIN, reach + 2 * _CRACK)
    left, top = (min(axis) for axis in zip(*given, strict=True))
    holes = [
        (round((x - left) * scale + margin), round((y - top) * scale + margin)) for x, y in given
    ]
    # Moving each hole's centre a little, the same way every time, makes the cracks run crooked.
    centres = [
        (x + _WOBBLE * math.sin(7.3 * i * i + 1), y + _WOBBLE * math.cos(4.1 * i * i))
        for i, (x, y) in enumerate(holes)
    ]
    floes = [
        Floe(
            label,
            "".join(_path(_cell(hole, centres, floe, reach)) for hole in each(floe)),
            _drop_spot([holes[h] for h in each(floe)]),
        )
        for label, floe in board.floes.items()
    ]
    width, height = (round(max(axis) + margin) for axis in zip(*holes, strict=True))
    is_grid, pairs = board.grid() is not None, list(_pairs(board, holes))
    plain_up_to = 1.5 * SPACING if is_grid else _plain_length(pairs)
    bridges = [(a, b) for a, b, apart, linked in pairs if linked and apart > plain_up_to]
    ridges = [
        (a, b) for a, b, apart, linked in pairs if is_grid and not linked and apart < 1.1 * SPACING
    ]
    return Shapes(width, height, holes, floes, bridges, ridges, scale)


def _pairs(board: Board, holes: Sequence[Point]) -> Iterator[tuple[int, int, float, bool]]:
    for one, other in itertools.combinations(range(len(holes)), 2):
        checkpoint()
        yield one, other, math.dist(holes[one], holes[other]), bool(board.near[one] >> other & 1)


def _plain_length(pairs: Sequence[tuple[int, int, float, bool]]) -> float:
    """The length up to which links need no bridge drawn.

    It is that of the longest link if all unlinked pairs are clearly further apart, and else 0.
    """
    longest = max((apart for *_, apart, linked in pairs if linked), default=0)
    is_clear = all(linked or apart > 1.15 * longest for *_, apart, linked in pairs)
    return longest if is_clear else 0


def _cell(hole: int, centres: Sequence[Point], floe: int, reach: float) -> list[Point]:
    checkpoint()
    x, y = centres[hole]
    angles = (math.tau * (corner + 0.5) / 8 + 0.06 * math.sin(hole * corner) for corner in range(8))
    polygon = [(x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle in angles]
    for other, (far_x, far_y) in enumerate(centres):
        apart = math.hypot(far_x - x, far_y - y)
        if 0 < apart < 2 * (reach + _CRACK) and not floe >> other & 1:
            along = ((far_x - x) / apart, (far_y - y) / apart)
            polygon = _cut(polygon, along, x * along[0] + y * along[1] + apart / 2 - _CRACK)
    return polygon


def _cut(polygon: Sequence[Point], along: Point, limit: float) -> list[Point]:
    """The part of a convex polygon that goes no further than `limit` in the direction `along`."""
    kept = []
    for one, other in zip(polygon, [*polygon[1:], *polygon[:1]], strict=True):
        near, far = (x * along[0] + y * along[1] - limit for x, y in (one, other))
        if near <= 0:
            kept.append(one)
        if near * far < 0:
            share = near / (near - far)
            kept.append(
                (one[0] + share * (other[0] - one[0]), one[1] + share * (other[1] - one[1]))
            )
    return kept


def _path(polygon: Sequence[Point]) -> str:
    return "M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in polygon) + "z" if polygon else ""


def _drop_spot(holes: Sequence[Point]) -> tuple[int, int]:
    """Between the two holes that are closest to each other and to the floe's middle."""
    middle = tuple(map(statistics.fmean, zip(*holes, strict=True)))
    spots = [
        (math.dist(a, b) + math.dist(between, middle) / 4, between)
        for a, b in itertools.combinations(holes[:40], 2)
        for between in [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)]
    ]
    x, y = min(spots)[1] if spots else (holes[0][0] + 30, holes[0][1] - 30)
    return round(x), round(y)
