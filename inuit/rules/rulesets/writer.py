"""Writes a ruleset as TOML that reads back to the same values, and says where two differ."""

import itertools
import math
from collections import Counter
from typing import Any

import msgspec

from inuit.rules.board import STEP, Board, Grid
from inuit.rules.ruleset import Paper, Ruleset
from inuit.rules.rulesets.house_rules import REACH, pairs_within

_PAIRS_ON_A_LINE = 5


def write_rules(rules: Ruleset) -> str:
    """A ruleset file that stands alone. Optional keys that have their default are left out."""
    lines = [f"name = {_value(rules.name)}", "", "[board]", *_board(rules.board, rules.paper)]
    for table, values in rules.tables(defaults=False).items():
        lines += ["", f"[{table}]", *(f"{key} = {_value(value)}" for key, value in values.items())]
    return "\n".join(lines) + "\n"


def _value(value: Any) -> str:
    # For strings, numbers and booleans JSON is valid TOML.
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    return msgspec.json.encode(value).decode()


def _board(board: Board, paper: Paper | None) -> list[str]:
    links = {frozenset((spot.name, other)) for spot in board.spots for other in spot.neighbours}
    grid = None if paper else board.grid()
    if (
        grid
        and list(grid.cells) == sorted(grid.cells, key=lambda c: c[::-1])
        and "." not in board.floes
    ):
        kinds = ["hex"] if grid.staggered else ["square", "cross"]
        kind = min(kinds, key=lambda kind: len(links ^ pairs_within(board.spots, REACH[kind])))
        distance, lines = REACH[kind], [f'neighbours = "{kind}"', *_map(board, grid)]
    else:
        distance = _usual_distance(board)
        lines = [f'paper = "{paper}"'] if paper else []
        lines += [f"distance = {distance}", "holes = [", *_listed(board), "]"]
    near = pairs_within(board.spots, distance)
    for key, pairs in (("link", links - near), ("unlink", near - links)):
        lines += _pairs(key, [_value(pair) for pair in sorted(map(sorted, pairs))])
    return lines


def _pairs(key: str, pairs: list[str]) -> list[str]:
    starts = range(0, len(pairs), _PAIRS_ON_A_LINE)
    rows = [", ".join(pairs[start : start + _PAIRS_ON_A_LINE]) for start in starts]
    if len(rows) < 2:
        return [f"{key} = [{row}]" for row in rows]
    return [f"{key} = [", *(f"  {row}," for row in rows), "]"]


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


def _usual_distance(board: Board) -> float:
    """The distance that leaves the fewest pairs to be linked or unlinked one by one."""
    gains: Counter[int] = Counter()
    for one, other in itertools.combinations(board.spots, 2):
        length = math.ceil(math.hypot(one.x - other.x, one.y - other.y))
        gains[length] += 1 if other.name in one.neighbours else -1
    lengths = sorted(gains)
    totals = [0, *itertools.accumulate(gains[length] for length in lengths)]
    return [0, *lengths][totals.index(max(totals))] / STEP


def changed_keys(old: Ruleset, new: Ruleset) -> dict[str, tuple[Any, Any]]:
    """Each key whose value differs, such as `fish.big`, with its old value and its new.

    A hole's keys are like `board.d4.floe`. One that a board lacks has None for each.
    """
    if old == new:
        return {}
    was, now = _values(old), _values(new)
    pairs = {key: (was.get(key), now.get(key)) for key in was | now}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def changed_rules(old: Ruleset, new: Ruleset) -> list[str]:
    """The keys by which play under two rulesets differs. A name alone is no difference."""
    return [key for key in changed_keys(old, new) if key != "name"]


def _values(rules: Ruleset) -> dict[str, Any]:
    tables = rules.tables() | {"board": {"paper": rules.paper}}
    values = {
        f"{table}.{key}": value for table, own in tables.items() for key, value in own.items()
    }
    values["board.holes"] = " ".join(spot.name for spot in rules.holes)
    for spot in rules.holes:
        own = spot.model_dump(mode="json", exclude={"name"})
        values |= {f"board.{spot.name}.{key}": value for key, value in own.items()}
    return {"name": rules.name, **values}
