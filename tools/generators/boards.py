"""Generated boards: where the holes of a box might lie on its A4 sheet, in millimetres."""

import math
import random

from inuit.features.rulesets.box import Box, BoxHole, check_box

SHEET = (297, 210)
MARGIN = 16
SEEN_DICE = {
    "white": ["move 1", "move 2", "hack 1", "hack 2", "fish 2", "choose 1"],
    "blue": ["1", "2", "2", "3", "1+drop", "crystal"],
    "seen": True,
}


def lattice(columns, rows, across, down=None, *, staggered=False):
    """Holes in reading order, in the middle of the sheet."""
    down = down or across * (math.sqrt(3) / 2 if staggered else 1)
    places = [
        ((column + staggered * (row % 2) / 2) * across, row * down)
        for row in range(rows)
        for column in range(columns)
    ]
    left, top = (
        (size - max(axis)) / 2 for size, axis in zip(SHEET, zip(*places, strict=True), strict=True)
    )
    return [(x + left, y + top) for x, y in places]


def square(rng):
    step = rng.uniform(19, 27)
    return lattice(int(255 / step) + 1, int(170 / step) + 1, step)


def hexagonal(rng):
    step = rng.uniform(20, 29)
    return lattice(int(250 / step), int(195 / step) + 1, step, staggered=True)


def irregular(rng):
    """As if drawn by hand: anywhere, but never close to another."""
    least, places = rng.uniform(18, 23), []
    for _ in range(3000):
        place = tuple(rng.uniform(MARGIN, size - MARGIN) for size in SHEET)
        if all(math.dist(place, it) >= least for it in places):
            places.append(place)
    return places


def oval(rng):
    """A wobbly hexagonal board with round edges and a few gaps."""
    inside = [
        it for it in hexagonal(rng) if math.hypot((it[0] - 148) / 135, (it[1] - 105) / 95) < 1
    ]
    return [(x + rng.gauss(0, 1), y + rng.gauss(0, 1)) for x, y in inside if rng.random() > 0.05]


def rings(rng):
    step = rng.uniform(20, 23)
    return [(148.5, 105)] + [
        (148.5 + ring * step * math.cos(turn), 105 + ring * step * math.sin(turn))
        for ring in range(1, 5)
        for turn in (math.tau * (it + ring / 3) / (6 * ring) for it in range(6 * ring))
    ]


KINDS = (square, hexagonal, irregular, oval, rings)


def board(seed, kinds=KINDS):
    return kinds[seed % len(kinds)](random.Random(seed))


def box_with(places, **more):
    """A box whose floes are squares of 50 mm."""
    holes = [
        BoxHole(id=number, x=round(x, 1), y=round(y, 1), floe=str(int(y // 50 * 6 + x // 50) + 1))
        for number, (x, y) in enumerate(places)
    ]
    return Box(**{"name": "our-box", "paper": "landscape", "holes": holes} | more)


def rules_with(places, **more):
    return check_box(box_with(places, **more)).rules
