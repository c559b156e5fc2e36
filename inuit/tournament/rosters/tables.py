"""Finds the rows of headings in a grid, what each heading means, and the table under each row."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from inuit.base.spelling import spellings
from inuit.base.spreadsheets.grid import Row
from inuit.base.text import LONGEST_NAME
from inuit.tournament.rosters.titles import is_title
from inuit.tournament.rosters.words import DATA, NUMBER, UNKNOWN, kind_of, topics, usual_kind

ROWS_ABOVE_HEADINGS = 20
_DETAILS = {"class", "group", "email"}
"""The kinds of cell that a child's row has, and no row of headings."""


NAMES = ("name", "first", "last")
_SURNAMES = frozenset(
    """child first given kid kind last lehrer leiter member mutter parent player schuler spieler
    student trainer vater""".split()  # noqa: SIM905
)
# "Name of the class" is about a class, and "age group" about a group: the first one here decides.
_DETAIL_TOPICS = ("year", "grade", "group", "age", "class", "club", "role", "turn")


class Heading(NamedTuple):
    """What a column holds: one of `NAMES`, a detail such as `class`, `other`, or else None."""

    about: str | None = None
    whose: str | None = None
    """`child`, `adult`, or `your` for whoever filled in a form."""
    plain: bool = False
    """Whether every word of it is known."""
    preferred: bool = False
    """Whether it is the name that someone goes by, as against the one in her papers."""
    last_first: bool = False
    """Whether it asks for both parts of a name, and for the last one first."""

    @property
    def is_name(self) -> bool:
        """Whether it is someone's name, or a part of one."""
        return self.about in NAMES


class HeadedRows(NamedTuple):
    """Some rows under their headings, which take no row, one or two."""

    header: Sequence[Row]
    body: list[Row]
    title: Row | None = None

    @property
    def texts(self) -> tuple[str, ...]:
        """Each column's heading as it is written."""
        width = max((len(row.cells) for row in self.header), default=0)
        stacks = (dict.fromkeys(row.cell(column) for row in self.header) for column in range(width))
        return tuple(" ".join(" ".join(stack).split()) for stack in stacks)

    @property
    def headings(self) -> list[Heading]:
        """What each column's heading means."""
        if len(self.header) < 2:
            return [heading_of(text) for text in self.texts]
        (upper, lower), spanning, found = self.header, Heading(), []
        for column in range(len(self.texts)):
            own = heading_of(upper.cell(column))
            # A cell that is merged across columns is saved in the first of them only.
            spanning = own if upper.cell(column) else Heading(whose=spanning.whose)
            found.append(under(spanning, heading_of(lower.cell(column))))
        return found

    @property
    def is_of_adults(self) -> bool:
        """Whether its headings ask for names, but only for those of adults."""
        return {heading.whose for heading in self.headings if heading.is_name} == {"adult"}


def tables_in(rows: Sequence[Row]) -> tuple[Sequence[Row], list[HeadedRows]]:
    """The rows above the first headings, and the tables. With no headings, all is one table."""
    if (place := find_headings(rows)) is None:
        return [], [HeadedRows([], list(rows))]
    if place and _belong_together(rows[place - 1], rows[place]):
        place -= 1
    above, first = list(rows[:place]), _header_at(rows, place)
    title = above.pop() if above and len(above[-1].filled) == 1 else None
    tables, place = [HeadedRows(first, [], title)], place + len(first)
    names = [column for column, heading in enumerate(tables[0].headings) if heading.is_name]
    while place < len(rows):
        if rows[place].cells == first[0].cells or _begins_a_table(rows[place], names):
            header, before = _header_at(rows, place), tables[-1].body
            has_title = title is not None and _ends_in_a_title(before, header[0])
            tables.append(HeadedRows(header, [], before.pop() if has_title else None))
            place += len(header)
        else:
            tables[-1].body.append(rows[place])
            place += 1
    return above, tables


def find_headings(rows: Sequence[Row]) -> int | None:
    """The place of the first row that is clearly headings, or else of the one with the most."""
    top, sample = range(min(len(rows), ROWS_ABOVE_HEADINGS)), rows[: 2 * ROWS_ABOVE_HEADINGS]
    counts = [0 if _is_a_child(rows, place) else _weight(rows[place], sample) for place in top]
    if not any(counts):
        return 0 if _stands_out(rows) else None
    for place in top:
        names = (
            heading
            for heading in map(heading_of, rows[place].filled)
            if heading.is_name and heading.plain
        )
        is_clear = counts[place] > 1 and _is_all_words(rows[place])
        if is_clear and any(heading.whose != "adult" for heading in names):
            return place
    # A title such as "Participants" may stand above the heading "Name".
    best = counts.index(max(counts))
    for place in top[best + 1 :]:
        if counts[place] == counts[best]:
            best = place
        elif not is_title(rows[place]):
            break
    return best


def known_headings(row: Row) -> int:
    """How many of a row's cells are headings that mean something."""
    return sum(heading_of(cell).about is not None for cell in row.filled)


def _is_a_child(rows: Sequence[Row], place: int) -> bool:
    """Whether a row is like its neighbours, and is only taken for headings because of a surname."""
    row = rows[place]
    names = [cell for cell in row.filled if heading_of(cell).is_name]
    if not names or not all(map(could_be_a_surname, names)) or known_headings(row) > 1:
        return False
    follows = place and rows[place - 1].line == row.line - 1 and not is_title(rows[place - 1])
    is_alike = follows and len(rows[place - 1].filled) == len(row.filled)
    has_data = _DETAILS & set(map(kind_of, row.filled))
    return bool(is_alike or has_data or heading_of(names[0]).whose == "adult")


def _weight(row: Row, sample: Sequence[Row]) -> int:
    """How many known headings a row has, or 0 unless one is for a name or a class.

    A word that stands in most rows of its column does not count as that one.
    """
    for column, cell in enumerate(row.cells):
        if _may_lead(cell, row):
            others = [
                other.cell(column) for other in sample if other is not row and other.cell(column)
            ]
            if list(map(heading_of, others)).count(heading_of(cell)) * 2 <= max(len(others), 1):
                return known_headings(row)
    return 0


def _may_lead(cell: str, row: Row) -> bool:
    heading = heading_of(cell)
    if len(row.filled) > 1:
        return heading.is_name or (heading.about == "class" and _is_all_words(row))
    if heading.is_name:
        return heading.whose != "adult" and (heading.plain or _is_a_phrase(cell))
    return topics(cell) == ("class",)


def _is_a_phrase(cell: str) -> bool:
    """Whether it asks for a name in words that are no name themselves, as "Lina Kind" is."""
    return "name" in topics(cell) and not cell.istitle()


def _is_all_words(row: Row) -> bool:
    kinds = set(map(kind_of, row.filled))
    return len(row.filled) > 1 and not kinds & {*DATA, "titled"}


def _stands_out(rows: Sequence[Row]) -> bool:
    """Whether the first row has words where the others have classes or numbers."""
    return (
        len(rows) > 1
        and _is_all_words(rows[0])
        and any(
            cell and usual_kind(row.cell(column) for row in rows[1:]) in DATA
            for column, cell in enumerate(rows[0].cells)
        )
    )


def _header_at(rows: Sequence[Row], place: int) -> Sequence[Row]:
    pair = rows[place : place + 2]
    return pair if len(pair) == 2 and _belong_together(*pair) else pair[:1]


def _belong_together(upper: Row, lower: Row) -> bool:
    """Whether two rows are one heading."""
    if lower.line != upper.line + 1 or upper.cells == lower.cells or not _is_all_words(upper):
        return False
    names = [column for column, cell in enumerate(upper.cells) if heading_of(cell).is_name]
    # A row that only names the teacher is a title.
    is_heading = any(
        heading.about and heading.whose != "adult" for heading in map(heading_of, upper.filled)
    )
    has_names = any(heading_of(cell).is_name for cell in lower.filled)
    has_data = _DETAILS & set(map(kind_of, lower.filled))
    return is_heading and has_names and not has_data and _has_no_child(lower, names)


def _begins_a_table(row: Row, names: Sequence[int]) -> bool:
    """Whether a row has other headings than the first table, whose `names` are in those columns."""
    return (
        _has_no_child(row, names)
        and _is_all_words(row)
        and known_headings(row) > 1
        and any(heading_of(cell).is_name for cell in row.filled)
    )


def _has_no_child(row: Row, names: Sequence[int]) -> bool:
    cells = filter(None, map(row.cell, names))
    return all(heading_of(cell).plain and heading_of(cell).about for cell in cells)


def _ends_in_a_title(body: Sequence[Row], headings: Row) -> bool:
    """In a list of one column, only an empty line tells a title from the last child before it."""
    if len(body) < 2 or len(body[-1].filled) > 1:
        return False
    return body[-1].line > body[-2].line + 1 or len(body[-2].filled) > 1 < len(headings.filled)


def heading_of(text: str) -> Heading:
    """What a cell means if it is a heading. A remark after it counts only if it is understood."""
    whole = _heading(topics(text))
    if whole.plain:
        return whole
    opening = _heading(topics(re.split(r"[(?]|[.:] ", text, maxsplit=1)[0]))
    return opening if opening.about else whole


def could_be_a_surname(text: str) -> bool:
    """Whether a heading is also someone's name."""
    return not spellings(text[:LONGEST_NAME]).isdisjoint(_SURNAMES)


def under(upper: Heading, lower: Heading) -> Heading:
    """A heading over two rows, such as "Parent" over "Last name", or "Last" over "name"."""
    if not lower.about or (lower.about == "name" and upper.about):
        last_first = upper.last_first or lower.last_first
        return upper._replace(whose=upper.whose or lower.whose, last_first=last_first)
    return lower._replace(whose=lower.whose or upper.whose) if lower.is_name else lower


def _heading(said: tuple[str, ...]) -> Heading:
    plain = bool(said) and UNKNOWN not in said and NUMBER not in said
    whose = next((topic for topic in ("adult", "child", "your") if topic in said), None)
    about = _about(said, whose, plain=UNKNOWN not in said)
    # In "Name, Vorname" the bare "Name" is the last name.
    last = "last" if "last" in said else "name"
    last_first = about == "name" and "first" in said and last in said[: said.index("first")]
    return Heading(about, whose, plain, "preferred" in said, last_first)


def _about(said: tuple[str, ...], whose: str | None, *, plain: bool) -> str | None:
    if {"time", "other", "another", "total"} & set(said):
        return "time" if "time" in said else "other"
    detail = next((topic for topic in _DETAIL_TOPICS if topic in said), None)
    # "Class teacher" is a name, but "Class and teacher" a class, and "Name and class" a name.
    if detail and (whose != "adult" or "and" in said) and not {"name", "and"} <= set(said):
        return "group" if detail == "age" and "class" in said else detail
    # A "preferred buddy name" is another child's, so no word beside "preferred" may be unknown.
    if "preferred" in said and not (plain and {"name", "first", "last"} & set(said)):
        return "other"
    # "Who" and "your child" come up in any question, so without "name" they must be all of it.
    if "name" not in said and not (plain and {"first", "last", "child", "adult"} & set(said)):
        return None
    parts = {"first", "last"} & set(said)
    return (
        parts.pop()
        if len(parts) == 1 and (said.count("name") < 2 or "preferred" in said)
        else "name"
    )
