"""The board as characters: floes with borders, holes and figures."""

import itertools
import math
import statistics
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.text import Text

from inuit.base.language import _
from inuit.rules.board import Board, Grid, Hole, each
from inuit.rules.position import Position
from inuit.rules.rulesets.layout import Point, levelled, rows_of, spacing_of

FIGURE_COLOURS = ("#b3261e", "#1b6e2d", "#8a5a00", "#6b3fa0")

# Indexed by the arms of a corner: up 1, right 2, down 4, left 8.
_BORDERS = " │─╰││╭├─╯─┴╮┤┬┼"
_PLAIN_BORDERS = " |-+||++-+-+++++"
_ICE, _MELTING = "#52708a on #eaf6fb", "#1f5f8b on #a9d8ee"
_OPEN, _FROZEN = "bold #ffffff on #14508c", "bold #14508c on #ffffff"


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


def marks_for(names: Sequence[str]) -> list[str]:
    """A character for each figure: its player's initial if all differ, and else its number."""
    initials = [name[0].upper() for name in names]
    clear = len(set(initials)) == len(initials) and all(
        "A" <= initial <= "Z" and len(initial) == 1 for initial in initials
    )
    return initials if clear else [str(seat + 1) for seat in range(len(names))]


def draw_board(
    position: Position, names: Sequence[str], *, width: int = 80, plain: bool = False
) -> list[Text]:
    """The lines of the picture. With `plain` they use ASCII alone."""
    tiles, marks = _tiles_of(position.board, width), marks_for(names)
    if tiles is None:
        return list(_by_floe(position, marks, plain))
    canvas = _paint_floes(position, tiles, _PLAIN_BORDERS if plain else _BORDERS)
    for hole, (x, y) in tiles.homes.items():
        glyph, style = _glyph(position, hole, marks, plain)
        if tiles.is_grid and tiles.width == 1:
            glyph = glyph[1]
        _write(canvas[y], x - len(glyph) // 2, glyph, style)
        name = "" if tiles.is_grid else position.board.names[hole]
        if tiles.height == 2:
            _write(canvas[y], x - 1 - len(name), name)
        else:
            _write(canvas[y - 1], x - (len(name) - 1) // 2, name)
    lines = [_line(row) for row in canvas]
    return _with_coordinates(lines, tiles, position.board) if tiles.is_grid else lines


def legend(*, plain: bool = False) -> list[Text]:
    """What the characters mean."""
    keys = [
        (" . " if plain else " · ", _ICE, _("closed")),
        (" O ", _OPEN, _("open")),
        (" * ", _FROZEN, _("frozen")),
        ("~ ~", _MELTING, _("melting floe")),
        ("[ ]", _ICE, _("figure")),
        ("( )", _ICE, _("figure on an open hole")),
        ("* *", _ICE, _("figure on a frozen hole")),
    ]
    return [Text.assemble((glyph, style), " ", meaning) for glyph, style, meaning in keys]


def _glyph(position: Position, hole: Hole, marks: Sequence[str], plain: bool) -> tuple[str, str]:
    is_open, is_frozen = position.open >> hole & 1, position.frozen >> hole & 1
    if hole in position.figures:
        seat, frame = position.figures.index(hole), "()" if is_open else "**" if is_frozen else "[]"
        return frame[0] + marks[seat] + frame[1], f"bold #ffffff on {FIGURE_COLOURS[seat]}"
    side = "~" if position.melting >> hole & 1 else " "
    if is_open or is_frozen:
        return (f"{side}O{side}", _OPEN) if is_open else (f"{side}*{side}", _FROZEN)
    return f"{side}{'.' if plain else '·'}{side}", ""


def _paint_floes(position: Position, tiles: Tiles, borders: str) -> list[list[tuple[str, str]]]:
    floes = {tile: position.board.floe_of[hole] for tile, hole in tiles.owners.items()}
    columns, rows = (max(axis) + 1 for axis in zip(*floes, strict=True))

    def paint(column: int, line: int) -> tuple[str, str]:
        """A character lies between up to four tiles, and has a border wherever two differ."""
        west, east = (column - 1) // tiles.width, column // tiles.width
        north, south = (line - 1) // tiles.height, line // tiles.height
        around = [
            floes.get(corner, 0)
            for corner in ((west, north), (east, north), (east, south), (west, south))
        ]
        arms = sum((around[arm] != around[(arm + 1) % 4]) << arm for arm in range(4))
        melting = all(floe & position.melting for floe in around)
        return borders[arms], _MELTING if melting else _ICE if any(around) else ""

    return [
        [paint(c, line) for c in range(columns * tiles.width + 1)]
        for line in range(tiles.height * rows + 1)
    ]


def _write(row: list[tuple[str, str]], left: int, text: str, style: str = "") -> None:
    for column, character in enumerate(text, left):
        row[column] = (character, style or row[column][1])


def _line(row: Sequence[tuple[str, str]]) -> Text:
    runs = itertools.groupby(row, key=lambda cell: cell[1])
    return Text.assemble(*(("".join(cell[0] for cell in run), style) for style, run in runs))


def _with_coordinates(lines: list[Text], tiles: Tiles, board: Board) -> list[Text]:
    last = max(name[0] for name in board.names)
    letters = (chr(code).center(2 * tiles.width) for code in range(ord("a"), ord(last) + 1))
    numbers = (f"{index // 2 + 1:>2} " if index % 2 else "   " for index in range(len(lines)))
    rows = [Text.assemble(number, line) for number, line in zip(numbers, lines, strict=True)]
    return [Text("    " + "".join(letters).rstrip()), *rows]


def _by_floe(position: Position, marks: Sequence[str], plain: bool) -> Iterator[Text]:
    """A board too wide to draw is listed instead, a floe to a line."""
    board = position.board
    for label, floe in board.floes.items():
        holes = [
            Text.assemble(board.names[hole], _glyph(position, hole, marks, plain))
            for hole in each(floe)
        ]
        yield Text.assemble(_("floe {label}: ", label=label), Text(" ").join(holes))


@lru_cache(maxsize=8)
def _tiles_of(board: Board, width: int) -> Tiles | None:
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
    bare = [place - least * count for count, place in enumerate(wanted)]
    highest = itertools.accumulate(bare, max)
    lowest = reversed(list(itertools.accumulate(reversed(bare), min)))
    room = last - least * (len(wanted) - 1)
    return [
        max(0, min(room, round((high + low) / 2))) + least * count
        for count, (high, low) in enumerate(zip(highest, lowest, strict=True))
    ]
