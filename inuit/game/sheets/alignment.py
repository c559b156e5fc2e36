"""The fewest lines to replace, insert or remove, so that one sheet becomes another.

difflib takes quadratic time when many lines are alike, and finds no shortest way. This is the
algorithm of Ukkonen and Myers: round after round, it sees how far one more edit can get.
"""

from collections.abc import Sequence
from heapq import nlargest
from typing import Literal, NamedTuple

Op = Literal["replace", "insert", "remove"]

_STEPS: dict[Op, tuple[int, int]] = {"replace": (1, 1), "remove": (1, 0), "insert": (0, 1)}
_MOST_WAYS = 201
"""Only so many ways are followed. Beyond 100 edits, the result may thus not be the shortest."""


class LineChange(NamedTuple):
    """An edit, with the number of old and of new lines that stand before it."""

    op: Op
    old: int
    new: int


class _Way(NamedTuple):
    """How far some edits get through both lists: the last edit, and the way up to that."""

    old: int
    new: int
    last: "tuple[LineChange, _Way] | None" = None


def line_changes(old: Sequence[str], new: Sequence[str]) -> list[LineChange]:
    """The edits, from the first line to the last."""

    def past_like_lines(way: _Way) -> _Way:
        at, new_at, last = way
        while at < len(old) and new_at < len(new) and old[at] == new[new_at]:
            at, new_at = at + 1, new_at + 1
        return _Way(at, new_at, last)

    ways = [past_like_lines(_Way(0, 0))]
    while ways[0][:2] != (len(old), len(new)):
        further = map(past_like_lines, _one_edit_on(ways, len(old), len(new)))
        ways = nlargest(_MOST_WAYS, further, key=lambda way: way.old + way.new)
    way, changes = ways[0], []
    while way.last:
        change, way = way.last
        changes.append(change)
    return changes[::-1]


def _one_edit_on(ways: Sequence[_Way], old_lines: int, new_lines: int) -> list[_Way]:
    """Of the ways that shift the lines by the same number, only the furthest is worth following."""
    by_shift: dict[int, _Way] = {}
    for op, (old_step, new_step) in _STEPS.items():
        for way in ways:
            old, new = way.old + old_step, way.new + new_step
            known = by_shift.get(new - old)
            if old <= old_lines and new <= new_lines and (known is None or old > known.old):
                by_shift[new - old] = _Way(old, new, (LineChange(op, way.old, way.new), way))
    return list(by_shift.values())
