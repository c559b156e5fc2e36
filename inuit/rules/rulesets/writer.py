"""Writes a ruleset as TOML that reads back to the same values."""

import math
from typing import Any

import orjson

from inuit.rules.board import STEP, Board, Grid
from inuit.rules.ruleset import Ruleset
from inuit.rules.rulesets.house_rules import REACH, pairs_within


def write_rules(rules: Ruleset) -> str:
    """A ruleset file that stands alone."""
    tables = rules.model_dump(mode="json", exclude={"name", "holes"})
    lines = [f"name = {_value(rules.name)}", "", "[board]", *_board(rules.board)]
    for table, values in tables.items():
        lines += ["", f"[{table}]", *(f"{key} = {_value(value)}" for key, value in values.items())]
    return "\n".join(lines) + "\n"


def _value(value: Any) -> str:
    # For strings, numbers and booleans JSON is valid TOML.
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    return orjson.dumps(value).decode()


def _board(board: Board) -> list[str]:
    links = {frozenset((spot.name, other)) for spot in board.spots for other in spot.neighbours}
    grid = board.grid()
    if (
        grid
        and list(grid.cells) == sorted(grid.cells, key=lambda c: c[::-1])
        and "." not in board.floes
    ):
        kinds = ["hex"] if grid.staggered else ["square", "cross"]
        kind = min(kinds, key=lambda it: len(links ^ pairs_within(board.spots, REACH[it])))
        distance, lines = REACH[kind], [f'neighbours = "{kind}"', *_map(board, grid)]
    else:
        distance = _usual_distance(board, links)
        lines = [f"distance = {distance}", "holes = [", *_listed(board), "]"]
    near = pairs_within(board.spots, distance)
    for key, pairs in (("link", links - near), ("unlink", near - links)):
        if pairs:
            lines.append(f"{key} = {_value(sorted(map(sorted, pairs)))}")
    return lines


def _map(board: Board, grid: Grid) -> list[str]:
    floes = {cell: _value(s.floe)[1:-1] for cell, s in zip(grid.cells, board.spots, strict=True)}
    columns, rows = (max(axis) + 1 for axis in zip(*grid.cells, strict=True))
    width = max(map(len, floes.values()))
    lines = [
        " " * (grid.staggered and row % 2)
        + " ".join(floes.get((column, row), ".").rjust(width) for column in range(columns))
        for row in range(rows)
    ]
    return ['map = """', *lines, '"""']


def _listed(board: Board) -> list[str]:
    return [
        f'  {{ name = "{s.name}", floe = {_value(s.floe)}, x = {s.x / STEP}, y = {s.y / STEP} }},'
        for s in board.spots
    ]


def _usual_distance(board: Board, links: set[frozenset[str]]) -> float:
    """Just under the distance of the closest pair that are not neighbours."""
    places = {spot.name: (spot.x, spot.y) for spot in board.spots}
    pairs = pairs_within(board.spots, math.inf)
    lengths = {pair: math.dist(*(places[name] for name in pair)) for pair in pairs}
    closest = min((lengths[pair] for pair in pairs - links), default=math.inf)
    longest = max((lengths[pair] for pair in links if lengths[pair] < closest), default=0)
    return math.ceil(longest) / STEP
