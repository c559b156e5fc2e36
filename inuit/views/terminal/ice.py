"""The board as characters: floes with borders, holes and figures."""

import itertools
from collections.abc import Iterator, Sequence

from rich.text import Text

from inuit.base.language import _
from inuit.rules.board import Board, Hole, each
from inuit.rules.position import Position
from inuit.views.terminal.tiles import Tiles, tiles_of

FIGURE_COLOURS = ("#b3261e", "#1b6e2d", "#8a5a00", "#6b3fa0")

# Indexed by the arms of a corner: up 1, right 2, down 4, left 8.
_BORDERS = " │─╰││╭├─╯─┴╮┤┬┼"
_PLAIN_BORDERS = " |-+||++-+-+++++"
_ICE, _MELTING = "#52708a on #eaf6fb", "#1f5f8b on #a9d8ee"
_OPEN, _FROZEN = "bold #ffffff on #14508c", "bold #14508c on #ffffff"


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
    tiles, marks = tiles_of(position.board, width), marks_for(names)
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
            floes.get(it, 0) for it in ((west, north), (east, north), (east, south), (west, south))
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
