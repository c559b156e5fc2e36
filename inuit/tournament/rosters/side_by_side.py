"""Lists that stand side by side, such as a class in each column, put one under the other."""

import itertools
from collections.abc import Sequence

from inuit.base.refusal import Unreadable
from inuit.base.spreadsheets.grid import MOST_ROWS, Row
from inuit.tournament.rosters.tables import ROWS_ABOVE_HEADINGS, find_headings
from inuit.tournament.rosters.titles import section_named


def stacked(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows of each list in turn, with its cells moved to the left. Rows keep their numbers."""
    starts = _under_titles(rows) or _under_headings(rows)
    if not starts:
        return rows
    parts = (
        row._replace(cells=row.cells[start:end], merged=frozenset(it - start for it in row.merged))
        for start, end in zip(starts, [*starts[1:], None], strict=True)
        for row in rows
    )
    filled = (part for part in parts if part.has_text)
    if len(kept := list(itertools.islice(filled, MOST_ROWS + 1))) > MOST_ROWS:
        raise Unreadable("too-many-rows", most=MOST_ROWS)
    return kept


def _under_titles(rows: Sequence[Row]) -> list[int]:
    """Where each list begins, if the first row with several cells has a different class in each."""
    row = next((it for it in rows[:ROWS_ABOVE_HEADINGS] if len(it.filled) > 1), None)
    sections = [section_named(cell) for cell in row.filled] if row else []
    if (
        not row
        or len(set(sections)) < len(sections)
        or {it and it.role for it in sections} != {"class"}
    ):
        return []
    return [0, *[place for place, cell in enumerate(row.cells) if cell][1:]]


def _under_headings(rows: Sequence[Row]) -> list[int]:
    """Where each list begins, if the same headings come again after an empty column."""
    if (place := find_headings(rows)) is None:
        return []
    cells = rows[place].cells
    starts = [it for it, cell in enumerate(cells) if cell and not (it and cells[it - 1])]
    ends = [*starts[1:], None]
    groups = {
        tuple(filter(None, cells[start:end])) for start, end in zip(starts, ends, strict=True)
    }
    # A row above, such as "Child" beside "Parent", says that the two are not lists of one kind.
    has_title = bool(place) and len(rows[place - 1].filled) > 1
    is_apart = not any(row.cell(start - 1) for row in rows[place:] for start in starts[1:])
    return starts if len(starts) > 1 and len(groups) == 1 and is_apart and not has_title else []
