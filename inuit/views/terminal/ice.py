"""The board as characters: floes with borders, holes and figures."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.text import Text

from inuit.rules.board import Board, Hole, each
from inuit.rules.position import Position
from inuit.views.language import _

FIGURE_COLOURS = ("#b3261e", "#1b6e2d", "#8a5a00", "#6b3fa0")

# Indexed by the arms of a corner: up 1, right 2, down 4, left 8.
_BORDERS = " │─╰││╭├─╯─┴╮┤┬┼"
_PLAIN_BORDERS = " |-+||++-+-+++++"
_ICE, _MELTING = "#52708a on #eaf6fb", "#1f5f8b on #a9d8ee"
_OPEN, _FROZEN = "bold #ffffff on #14508c", "bold #14508c on #ffffff"


class _Layout(NamedTuple):
    """Each hole covers two tiles side by side, so that hex rows can lie half a hole apart."""

    tiles: dict[tuple[int, int], Hole]
    homes: dict[Hole, tuple[int, int]]
    tile_width: int
    is_grid: bool


def marks_for(names: Sequence[str]) -> list[str]:
    """A character for each figure: its player's initial if all differ, and else its number."""
    initials = [name[0].upper() for name in names]
    clear = len(set(initials)) == len(initials) and all(
        "A" <= it <= "Z" and len(it) == 1 for it in initials
    )
    return initials if clear else [str(seat + 1) for seat in range(len(names))]


def draw_board(
    position: Position, names: Sequence[str], *, width: int = 80, plain: bool = False
) -> list[Text]:
    """The lines of the picture. With `plain` they use ASCII alone."""
    layout = _grid_layout(position.board, width) or _free_layout(position.board, width)
    marks = marks_for(names)
    if layout is None:
        return list(_by_floe(position, marks, plain))
    canvas = _paint_floes(position, layout, _PLAIN_BORDERS if plain else _BORDERS)
    for hole, (x, y) in layout.homes.items():
        glyph, style = _glyph(position, hole, marks, plain)
        if layout.tile_width == 1:
            glyph = glyph[len(glyph) // 2]
        name = "" if layout.is_grid else position.board.names[hole]
        row, left = canvas[2 * y + 1], (x + 1) * layout.tile_width - len(name + glyph) // 2
        for column, character in enumerate(name + glyph, left):
            row[column] = (
                character,
                style if column - left >= len(name) and style else row[column][1],
            )
    lines = [_line(row) for row in canvas]
    return _with_coordinates(lines, layout, position.board) if layout.is_grid else lines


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


def _grid_layout(board: Board, width: int) -> _Layout | None:
    grid = board.grid()
    if grid is None:
        return None
    homes = {h: (2 * x + (grid.staggered and y % 2), y) for h, (x, y) in enumerate(grid.cells)}
    tiles = {(x + half, y): hole for hole, (x, y) in homes.items() for half in (0, 1)}
    return _Layout(tiles, homes, 2 if 2 * max(tiles)[0] + 6 <= width else 1, True)


def _free_layout(board: Board, width: int) -> _Layout | None:
    """Snap the holes to the coarsest lattice on which none overlap, if that fits the width."""
    places = [(spot.x, spot.y) for spot in board.spots]
    left, top = min(x for x, _y in places), min(y for _x, y in places)
    closest = max(1, min(itertools.starmap(math.dist, itertools.combinations(places, 2))))
    tile_width = (max(map(len, board.names)) + 5) // 2
    for step in (closest * shrink for shrink in (1, 0.85, 0.7, 0.5)):
        homes = {
            h: (round(2 * (x - left) / step), round((y - top) / step))
            for h, (x, y) in enumerate(places)
        }
        tiles = {(x + half, y): hole for hole, (x, y) in homes.items() for half in (0, 1)}
        if (max(tiles)[0] + 1) * tile_width >= width or max(y for _x, y in tiles) > 40:
            return None
        if len(tiles) == 2 * len(homes):
            gaps = {(x + 2, y): hole for hole, (x, y) in homes.items() if (x + 3, y) in tiles}
            return _Layout(gaps | tiles, homes, tile_width, False)
    return None


def _paint_floes(position: Position, layout: _Layout, borders: str) -> list[list[tuple[str, str]]]:
    floes = {tile: position.board.floe_of[hole] for tile, hole in layout.tiles.items()}
    columns, rows = (max(axis) + 1 for axis in zip(*floes, strict=True))

    def paint(column: int, line: int) -> tuple[str, str]:
        """A character lies between up to four tiles, and has a border wherever two differ."""
        west, east = (column - 1) // layout.tile_width, column // layout.tile_width
        north, south = (line - 1) // 2, line // 2
        around = [
            floes.get(it, 0) for it in ((west, north), (east, north), (east, south), (west, south))
        ]
        arms = sum((around[arm] != around[(arm + 1) % 4]) << arm for arm in range(4))
        melting = all(floe & position.melting for floe in around)
        return borders[arms], _MELTING if melting else _ICE if any(around) else ""

    return [
        [paint(c, line) for c in range(columns * layout.tile_width + 1)]
        for line in range(2 * rows + 1)
    ]


def _line(row: Sequence[tuple[str, str]]) -> Text:
    runs = itertools.groupby(row, key=lambda cell: cell[1])
    return Text.assemble(*(("".join(cell[0] for cell in run), style) for style, run in runs))


def _with_coordinates(lines: list[Text], layout: _Layout, board: Board) -> list[Text]:
    last = max(name[0] for name in board.names)
    letters = (chr(code).center(2 * layout.tile_width) for code in range(ord("a"), ord(last) + 1))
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
