"""Tells the rows that are children from those that are not, and says why."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from inuit.base.name_parts import parts_with_last_first
from inuit.base.refusal import Notice, Unreadable, notice
from inuit.base.spelling import PARTICLES, given_name_first, parts_at_comma
from inuit.base.spreadsheets.grid import UNCALCULATED, Row, is_error, without_guard
from inuit.base.text import LONGEST_NAME, tidy
from inuit.tournament.entries import Child
from inuit.tournament.rosters.roster import LAST_FIRST
from inuit.tournament.rosters.tables import NAMES, Heading, could_be_a_surname, heading_of
from inuit.tournament.rosters.titles import Section, is_remark, is_total, names_adults, section_in
from inuit.tournament.rosters.words import DATA, LIST_MARK, UNKNOWN, kind_of, topics

_SAMPLE = 100
_WORD_OF_A_NAME = re.compile(r"[^\W\d_]+(?:['\u2019-][^\W\d_]+)*")
_NO_ANSWER = re.compile(r"(?:NA|(?i:none|not?|same|unknown|kein\w*|nein|wie|entf\w+))\b")
_DATE = ("date", "datum")


class RowReader:
    """Reads the rows of tables whose columns have these roles."""

    def __init__(
        self, roles: Sequence[str], headings: Sequence[Heading], rows: Sequence[Row]
    ) -> None:
        self._roles = ["name" if role == LAST_FIRST else role for role in roles]
        self._has_last_first = LAST_FIRST in roles
        self._names = self._places(*NAMES)
        self._headings = headings
        self._preferred = {place for place, heading in enumerate(headings) if heading.preferred}
        self._given = [
            place for place in self._places("name", "first") if place not in self._preferred
        ]
        self._last = [place for place in self._places("last") if place not in self._preferred]
        self._begins_with_last = self._has_last_first or any(
            (heading.about == "last" or heading.last_first) and place in self._places("name")
            for place, heading in enumerate(headings)
        )
        # A row with only a number is unused, unless all children go by numbers.
        self._by_numbers = not any(map(_is_a_name, map(self.name_in, rows)))
        marks = Counter(mark for row in rows[:_SAMPLE] for mark in self._marks(row))
        self._usual = {mark for mark, count in marks.items() if count * 2 > len(rows[:_SAMPLE])}

    def name_in(self, row: Row) -> str:
        """What stands where the name belongs, with the given name first. A preferred one wins."""
        given = self._first_filled(row, self._given)
        last = self._preferred_in(row, "last") or self._first_filled(row, self._last)
        name = f"{given} {last}".strip() if last else given_name_first(given)
        preferred = self._preferred_in(row, "name", "first")
        return _going_by(given_name_first(preferred), name, last) if preferred else name

    def section_in(self, row: Row) -> Section | None:
        """What a row says as a title. A row that has a class and then a name is a child's."""
        first = row.cells.index(row.filled[0])
        others = [row.cell(place) for place in self._names if place != first]
        if first > max(self._names) or any(kind_of(cell) not in DATA for cell in others if cell):
            return None
        # In a list of surnames alone, "Leiter" is one of them.
        is_alike = could_be_a_surname(row.filled[0]) and self._usual <= self._marks(row)
        return None if is_alike else section_in(row)

    def objection_to(self, row: Row) -> Notice | None:
        """Why a row is no child. One that seems to have lost its name is refused."""
        cells, name = [row.cell(place) for place in self._names], self.name_in(row)
        if UNCALCULATED in cells:
            raise Unreadable("not-calculated").at(line=row.line)
        if error := next(filter(is_error, cells), None):
            return notice("row-has-error", error=error)
        if row.merged.issuperset(self._names):
            return notice("row-goes-on")
        is_named = bool(name) and (self._by_numbers or _is_a_name(name))
        if is_total(" ".join(cells)) or (not is_named and any(map(is_total, row.filled))):
            return notice("row-is-total")
        if is_remark(row.filled[0]) and (len(row.filled) == 1 or row.filled[0].endswith(":")):
            return notice("row-is-title")
        if is_named:
            is_heading = name.lower() in _DATE or (
                "name" in topics(name) and heading_of(name).plain
            )
            return notice("row-is-heading") if is_heading else None
        if self._has_lost_its_name(row):
            raise Unreadable("row-without-name").at(line=row.line)
        return notice("row-has-no-name")

    def is_adult(self, row: Row) -> bool:
        """Whether a row is a teacher's: by a title, a remark after the name, or a role."""
        name = self.name_in(row)
        remarks = re.findall(r"\(([^()]*)\)$|^([^:]*):| [\u2013-] (.*)", name)
        roles = [
            row.cell(place)
            for place, heading in enumerate(self._headings)
            if heading.about == "role"
        ]
        classes = [cell for cell in map(row.cell, self._places("class")) if "staff" in topics(cell)]
        said = [*roles, *classes, *map("".join, remarks)]
        return kind_of(name) == "titled" or any(map(names_adults, said))

    def _parts_in(self, row: Row, name: str) -> tuple[str | None, str | None]:
        """The first and the last name, as far as the row has them apart."""
        given = self._first_filled(row, self._given)
        last = self._preferred_in(row, "last") or self._first_filled(row, self._last)
        if last:
            first = name.removesuffix(last).strip() if name.endswith(last) else given
            return first or None, last
        parts = parts_at_comma(given)
        if self._has_last_first and not all(parts):
            parts = parts_with_last_first(given)
        if self._begins_with_last and not all(parts):
            return None, name
        preferred = self._preferred_in(row, "first")
        return (preferred, parts[1]) if preferred and all(parts) else parts

    def _has_lost_its_name(self, row: Row) -> bool:
        """Whether a row has a parent or an address, and no child in some other column."""
        named = [
            heading
            for place, heading in enumerate(self._headings)
            if heading.is_name and row.cell(place)
        ]
        if any(heading.whose == "child" for heading in named):
            return False
        kinds = set(map(kind_of, row.filled)) if len(row.filled) > 1 else set()
        return any(heading.whose == "adult" for heading in named) or bool(
            kinds & {"email", "words"}
        )

    def child_in(self, row: Row) -> Child:
        """The child on a row that nothing speaks against."""
        try:
            name = tidy(self.name_in(row), LONGEST_NAME)
            labels = (self._label(row, "class"), self._label(row, "group"))
            return Child(name, *labels, *self._parts_in(row, name))
        except Unreadable as refusal:
            raise refusal.at(line=row.line) from None

    def doubts_about(self, row: Row) -> Iterator[Notice]:
        """What is odd about a child's row."""
        name = self.name_in(row)
        for error in filter(is_error, map(row.cell, self._places("class", "group"))):
            yield notice("class-has-error", name=name, error=error).at(line=row.line)
        lacks = self._usual - self._marks(row)
        is_a_phrase = "capitals" in lacks and len(name.split()) > 2 and name.split()[-1].islower()
        if len(row.filled) == 1 and (len(lacks) > 1 or "numbered" in lacks or is_a_phrase):
            yield notice("unlike-the-others", name=name).at(line=row.line)

    def is_like_a_child(self, row: Row) -> bool:
        """Whether a row that was taken for a title could also be a child, as "Leo Liste" could."""
        name = self.name_in(row)
        is_a_name = kind_of(name) == "words" and topics(name)[:1] == (UNKNOWN,)
        return is_a_name and not row.merged and self._usual <= self._marks(row)

    def _marks(self, row: Row) -> set[str]:
        """What a child's row may have, and a title not."""
        name = self.name_in(row)
        marks = {
            "details": len(row.filled) > 1,
            "numbered": LIST_MARK.match(row.filled[0]) or row.filled[0].rstrip(".").isdigit(),
            "last name": " " in name,
            "capitals": name.istitle(),
        }
        return {mark for mark, has in marks.items() if has}

    def _label(self, row: Row, role: str) -> str | None:
        cells = [_text(cell) for cell in map(row.cell, self._places(role)) if not is_error(cell)]
        if len(cells) == 2 and re.fullmatch(r"\d\d? [^\W\d_]", " ".join(sorted(cells))):
            return "".join(sorted(cells))  # A year beside a letter.
        return tidy(next(filter(None, cells), ""), LONGEST_NAME) or None

    def _preferred_in(self, row: Row, *roles: str) -> str:
        """A preferred name. Where there is another to fall back on, no remark is taken for one."""
        places = self._places(*roles)
        cell = self._first_filled(row, [place for place in places if place in self._preferred])
        has_other = any(row.cell(place) for place in places if place not in self._preferred)
        return "" if has_other and not _looks_like_a_name(cell) else cell

    @staticmethod
    def _first_filled(row: Row, places: Sequence[int]) -> str:
        return LIST_MARK.sub("", _text(next(filter(None, map(row.cell, places)), "")))

    def _places(self, *roles: str) -> list[int]:
        return [place for place, role in enumerate(self._roles) if role in roles]


def _looks_like_a_name(cell: str) -> bool:
    words = [word for word in given_name_first(cell).split() if word not in PARTICLES]
    fitting = (_WORD_OF_A_NAME.fullmatch(word) and not word[0].islower() for word in words)
    return bool(words) and all(fitting) and not _NO_ANSWER.match(cell)


def _going_by(preferred: str, name: str, last: str) -> str:
    """A name with the preferred one in the place of its given names."""
    words, own = name.split(), preferred.split()
    if last:
        return preferred if own[1:] and own[-1] == words[-1] else f"{preferred} {last}"
    if own[1:] and own[-1] not in words[:-1]:  # It has a last name of its own.
        return preferred
    # In "Maria Alexandra Vogt", Alexandra also takes the place of the names before hers.
    rest = words[words.index(own[-1]) + 1 :] if own[-1] in words[:-1] else words[1:]
    return " ".join([*own, *rest])


def _text(cell: str) -> str:
    return " ".join(without_guard(cell).split())


def _is_a_name(name: str) -> bool:
    """Whether it is more than a number, or a box that is not ticked."""
    return kind_of(name) not in ("number", "date") and name.upper() not in ("", "FALSE", "FALSCH")
