"""Reads one list, a file or a sheet, from top to bottom."""

import itertools
from collections.abc import Callable, Sequence

from inuit.base.refusal import Notice, Unreadable, notice
from inuit.base.spelling import spellings
from inuit.base.spreadsheets.grid import MOST_ROWS, CellGrid, Row, column_letter
from inuit.base.text import LONGEST_NAME, printable
from inuit.tournament.rosters.columns import name_choices
from inuit.tournament.rosters.doubts import about_columns
from inuit.tournament.rosters.roster import IGNORED, Column, LeftOut, ListedChild, NameChoice
from inuit.tournament.rosters.rows import RowReader
from inuit.tournament.rosters.tables import (
    ROWS_ABOVE_HEADINGS,
    HeadedRows,
    find_headings,
    tables_in,
)
from inuit.tournament.rosters.titles import Section, is_title, section_in, section_named
from inuit.tournament.rosters.words import kind_of

_MOST_LAYOUTS = 20


class ListReader:
    """Sorts every row of a grid into `entries` and `left_out`."""

    def __init__(
        self, roles: Sequence[str], choose: Callable[[Sequence[NameChoice]], NameChoice]
    ) -> None:
        self._given, self._choose = roles, choose
        self.columns: list[Column] = []
        self.entries: list[ListedChild] = []
        self.left_out: list[LeftOut] = []
        self.warnings: list[Notice] = []
        self._adults: list[ListedChild] = []
        self._sections: dict[str, str] = {}
        self._title_line = 0
        self._seen: set[str] = set()

    def read(self, grid: CellGrid, skip: int) -> None:
        """Read all but the first `skip` lines."""
        for row in grid.rows:
            if row.line <= skip:
                self._leave_out(row, notice("row-skipped"))
        above, tables = tables_in(stacked([row for row in grid.rows if row.line > skip]))
        for row in above:
            self._take_title(row, section_in(row))
        alike: dict[tuple[str, ...], list[HeadedRows]] = {}
        for table in tables:
            if table.is_of_adults and not all(
                table.is_of_adults for table in tables[:_MOST_LAYOUTS]
            ):
                self._read_top(table, [table], is_first=False)
                for row in table.body:
                    self._leave_out(row, notice("row-is-adult"))
            else:
                alike.setdefault(table.texts, []).append(table)
        tables = [table for table in tables if table.texts in alike]
        if len(alike) > _MOST_LAYOUTS:
            raise Unreadable("too-many-tables", most=_MOST_LAYOUTS)
        readers = {
            texts: self._reader_for(tables, grid.hidden_columns) for texts, tables in alike.items()
        }
        for table in tables:
            self._read_top(table, alike[table.texts], is_first=table is tables[0])
            self._read_body(table, readers[table.texts], is_other=table.texts != tables[0].texts)
        # Where everyone is grown up, it is a tournament of teachers.
        for adult in self._adults if self.entries else ():
            self.left_out.append(LeftOut(adult.line, adult.child.name, notice("row-is-adult")))
        self.entries = self.entries or self._adults
        self.left_out.sort(key=lambda row: row.line)
        if not self.entries:
            raise self._why_empty()

    def _why_empty(self) -> Unreadable:
        for line, _, reason in self.left_out:
            if reason.code == "row-has-no-name":
                return Unreadable("row-without-name").at(line=line)
        refusal = Unreadable("empty-roster")
        for line, text, reason in self.left_out[-1:]:
            refusal.hint("last-left-out", line=line, text=text, why=reason)
        return refusal

    def _reader_for(self, tables: Sequence[HeadedRows], hidden: frozenset[int]) -> RowReader:
        table, body = tables[0], [row for table in tables for row in table.body if not row.hidden]
        rows = [row for row in body if not is_title(row)] or body
        roles = self._given or ["name"]
        if rows and not self._given:
            roles = self._choose(name_choices(table, rows, hidden)).roles
        texts = dict(enumerate(table.texts))
        used = {place for row in rows for place, cell in enumerate(row.cells) if cell}
        for place in sorted({*used, *filter(texts.get, texts)}):
            role = roles[place] if place < len(roles) else IGNORED
            self.columns.append(Column(column_letter(place), shortened(texts.get(place, "")), role))
        self.warnings += about_columns(table, roles, rows)
        return RowReader(roles, table.headings, rows)

    def _read_top(self, table: HeadedRows, alike: Sequence[HeadedRows], *, is_first: bool) -> None:
        if table.title:
            section = section_in(table.title)
            # Any title is a class if each of several tables with the same headings has its own.
            titles = {table.title and table.title.filled[0] for table in alike[:2]}
            if (
                not section
                and len(titles) == 2
                and None not in titles
                and not is_title(table.title)
            ):
                section = Section("class", shortened(table.title.filled[0]))
            self._take_title(table.title, section)
        for row in () if is_first else table.header:
            self._leave_out(row, notice("row-is-heading"))

    def _read_body(self, table: HeadedRows, reader: RowReader, *, is_other: bool) -> None:
        # A report may list its people again under other headings, and a game does on each turn.
        may_repeat = is_other or any(heading.about == "turn" for heading in table.headings)
        for row in table.body:
            name = reader.name_in(row)
            if row.hidden:
                self._leave_out(row, notice("row-is-hidden"), name)
                continue
            if section := reader.section_in(row):
                self._take_title(row, section)
            elif reason := reader.objection_to(row):
                self._leave_out(row, reason)
            else:
                self._take_person(row, reader, may_repeat=may_repeat)
                continue
            if (
                self.entries
                and self.entries[-1].line == row.line - 1
                and reader.is_like_a_child(row)
            ):
                self.warnings.append(notice("like-a-child", name=name).at(line=row.line))

    def _take_person(self, row: Row, reader: RowReader, *, may_repeat: bool) -> None:
        child = reader.child_in(row)
        child = child._replace(
            school_class=child.school_class or self._sections.get("class"),
            group=child.group or self._sections.get("group"),
        )
        entry = ListedChild(row.line, child)
        key = f"{min(spellings(child.name))}\n{child.school_class}"
        if self._is_among_adults(entry) or reader.is_adult(row):
            self._adults.append(entry)
        elif may_repeat and key in self._seen:
            self._leave_out(row, notice("row-repeats"), child.name)
        else:
            self.entries.append(entry)
            self._seen.add(key)
            self.warnings += reader.doubts_about(row)

    def _is_among_adults(self, entry: ListedChild) -> bool:
        """Under a title such as "Staff", the adults end at an empty line or after a "Mrs"."""
        last = (
            self._adults[-1] if self._adults and self._adults[-1].line > self._title_line else None
        )
        if last and (entry.line > last.line + 1 or kind_of(last.child.name) == "titled"):
            self._sections.pop("adults", None)
        return "adults" in self._sections

    def _take_title(self, row: Row, section: Section | None) -> None:
        reason = notice("row-is-title")
        if section:
            self._sections.pop("adults", None)
            self._sections[section.role], self._title_line = section.label, row.line
            if section.label:
                code = "row-gives-class" if section.role == "class" else "row-gives-group"
                reason = notice(code, name=section.label)
        self._leave_out(row, reason)

    def _leave_out(self, row: Row, reason: Notice, text: str = "") -> None:
        self.left_out.append(LeftOut(row.line, shortened(text or " | ".join(row.filled)), reason))


def shortened(text: str) -> str:
    """A cell or a row, fit to be shown."""
    text = printable(" ".join(text[: 4 * LONGEST_NAME].split()))
    return text if len(text) <= LONGEST_NAME else f"{text[: LONGEST_NAME - 3]}..."


def stacked(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows of each list in turn, with its cells moved to the left. Rows keep their numbers."""
    starts = _under_titles(rows) or _under_headings(rows)
    if not starts:
        return rows
    parts = (
        row._replace(
            cells=row.cells[start:end], merged=frozenset(column - start for column in row.merged)
        )
        for start, end in zip(starts, [*starts[1:], None], strict=True)
        for row in rows
    )
    filled = (part for part in parts if part.has_text)
    if len(kept := list(itertools.islice(filled, MOST_ROWS + 1))) > MOST_ROWS:
        raise Unreadable("too-many-rows", most=MOST_ROWS)
    return kept


def _under_titles(rows: Sequence[Row]) -> list[int]:
    """Where each list begins, if the first row with several cells has a different class in each."""
    row = next((row for row in rows[:ROWS_ABOVE_HEADINGS] if len(row.filled) > 1), None)
    sections = [section_named(cell) for cell in row.filled] if row else []
    if (
        not row
        or len(set(sections)) < len(sections)
        or {section and section.role for section in sections} != {"class"}
    ):
        return []
    return [0, *[place for place, cell in enumerate(row.cells) if cell][1:]]


def _under_headings(rows: Sequence[Row]) -> list[int]:
    """Where each list begins, if the same headings come again after an empty column."""
    if (place := find_headings(rows)) is None:
        return []
    cells = rows[place].cells
    starts = [at for at, cell in enumerate(cells) if cell and not (at and cells[at - 1])]
    ends = [*starts[1:], None]
    groups = {
        tuple(filter(None, cells[start:end])) for start, end in zip(starts, ends, strict=True)
    }
    # A row above, such as "Child" beside "Parent", says that the two are not lists of one kind.
    has_title = bool(place) and len(rows[place - 1].filled) > 1
    is_apart = not any(row.cell(start - 1) for row in rows[place:] for start in starts[1:])
    return starts if len(starts) > 1 and len(groups) == 1 and is_apart and not has_title else []
