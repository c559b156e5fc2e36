"""Chooses what each column of a table is, from its heading and from its cells."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from inuit.base.refusal import Unreadable
from inuit.base.spelling import PARTICLES, given_name_first, is_short_for
from inuit.base.spreadsheets.grid import Row, column_letter
from inuit.base.text import LONGEST_NAME
from inuit.tournament.rosters.roster import IGNORED, NameChoice
from inuit.tournament.rosters.tables import HeadedRows, Heading
from inuit.tournament.rosters.words import DATA, topics, usual_kind

_SAMPLE = 100
_MOST_NAME_COLUMNS = 12
# What serves for each role, best first.
_STAND_INS = {"class": ("class", "grade", "club", "year"), "group": ("group", "age")}
# How sure it is that a column holds the child's name. Among the surest there must be only one.
_CHILDS, _SOMEONES, _LOGIN, _BY_CELLS, _LAST_RESORT = range(5)


class _Seen(NamedTuple):
    """A column that has something in it."""

    place: int
    text: str
    heading: Heading
    cells: Sequence[str]
    kind: str
    hidden: bool


class _Names(NamedTuple):
    """One column of names, or a first and a last name."""

    doubt: int
    columns: Sequence[_Seen]

    @property
    def names(self) -> list[str]:
        rows = zip(*(column.cells for column in self.columns), strict=True)
        return [given_name_first(" ".join(parts).strip()[:LONGEST_NAME]) for parts in rows]


def name_choices(
    table: HeadedRows, rows: Sequence[Row], hidden: frozenset[int]
) -> list[NameChoice]:
    """Each way to read these rows of a table, with all its roles. Mostly there is just one."""
    columns = list(_columns(table, rows[:_SAMPLE], hidden))
    preferred = [column for column in columns if _overrides(column, columns)]
    found = list(_names_among([column for column in columns if column not in preferred]))
    if not table.header and len(columns) > 1 and len(found) != 1:
        widest = next((row for row in rows if len(row.filled) > 1), rows[0])
        raise Unreadable("no-headings", cells=" | ".join(widest.cells)).at(line=widest.line)
    if not found and any(heading.is_name for heading in table.headings) and not table.is_of_adults:
        raise Unreadable("row-without-name").at(line=rows[0].line)
    if not found:
        line = table.header[0].line if table.header else None
        raise Unreadable("no-name-column", heading=" | ".join(filter(None, table.texts))).at(
            line=line
        )
    surest = _surest(found)
    return [
        _choice(names, columns, preferred)
        for names in (*_with_first_names(surest, columns), *surest)
    ]


def _columns(table: HeadedRows, rows: Sequence[Row], hidden: frozenset[int]) -> Iterator[_Seen]:
    texts, headings = table.texts, table.headings
    for place in range(max(len(row.cells) for row in rows)):
        cells = [row.cell(place) for row in rows]
        text, heading = (texts[place], headings[place]) if texts[place:] else ("", Heading())
        if kind := usual_kind(cells):
            yield _Seen(place, text or column_letter(place), heading, cells, kind, place in hidden)


def _overrides(column: _Seen, columns: Sequence[_Seen]) -> bool:
    """Whether it has preferred names, and another column has the names to fall back on."""
    heading = column.heading
    if not (heading.preferred and heading.is_name) or heading.whose == "adult" or column.hidden:
        return False
    before = [
        earlier.heading
        for earlier in columns
        if earlier.place < column.place and earlier.heading.is_name
    ]
    if heading.whose != "child" and before and before[-1].whose == "adult":
        return False  # After a parent's name, it may be the parent's.
    plain = [
        column
        for column in columns
        if not column.heading.preferred and column.heading.whose != "adult"
    ]
    if heading.about == "last":
        return any(column.heading.about == "last" for column in plain)
    # Beside "Rufname", a "Name" of one word is the last name.
    names = (
        column for column in plain if heading.about == "name" or _mostly(column, _is_whole_name)
    )
    return any(column.heading.about == "first" for column in plain) or any(
        column.heading.about == "name" for column in names
    )


def _with_first_names(surest: Sequence[_Names], columns: Sequence[_Seen]) -> Iterator[_Names]:
    """Where only last names were found, any other column of names might have the first ones."""
    if [column.heading.about for names in surest for column in names.columns] != ["last"]:
        return
    for column in columns:
        heading = column.heading
        is_unclear = not heading.about or (
            heading.about == "other" and "name" in topics(column.text)
        )
        has_names = column.kind in ("word", "words") and _mostly(column, str.istitle)
        if is_unclear and has_names and heading.whose != "adult":
            yield _Names(_SOMEONES, [column, *surest[0].columns])


def _names_among(columns: Sequence[_Seen]) -> Iterator[_Names]:
    """Every column, and every pair, that could be the child's name."""
    # In a form's answers "Name" may be the parent who sent it, and any question the child's.
    is_form = any(column.heading.about == "time" for column in columns)
    own = [
        column for column in columns if column.heading.is_name and column.heading.whose != "adult"
    ]
    if any(column.heading.whose == "child" and column.kind not in DATA for column in own):
        own = [column for column in own if column.heading.whose != "your"]
    own, paired = own[:_MOST_NAME_COLUMNS], []
    for first in _first_names(own):
        last = _last_name_for(first, own, is_form=is_form)
        paired += [first, *last]
        yield _Names(_doubt(first), [first, *last])
    for column in own:
        if column not in paired:
            least = _LOGIN if column.heading.about == "last" else _CHILDS
            yield _Names(max(_doubt(column), least), [column])
    for column in columns:
        if not column.heading.about and column.heading.whose != "adult":
            could_be_meant = is_form or column.heading.whose == "child"
            if could_be_meant and column.kind == "words" and _mostly(column, str.istitle):
                yield _Names(_SOMEONES, [column])
            elif column.kind in ("word", "words") or len(columns) == 1:
                yield _Names(_BY_CELLS, [column])


def _doubt(column: _Seen) -> int:
    is_childs = column.heading.whose == "child"
    # Where the child's column has only errors, the next best would be the parent's.
    if column.kind in {*DATA, "titled"} and not (is_childs and column.kind == "error"):
        return _LAST_RESORT
    is_small = column.kind == "word" and not is_childs and _mostly(column, str.islower)
    if column.kind == "login" or is_small or column.hidden:
        return _LOGIN
    return _CHILDS if is_childs and column.heading.plain else _SOMEONES


def _first_names(columns: Sequence[_Seen]) -> list[_Seen]:
    """Beside "Surname" alone, "Name" is the first name, unless it has the surname in it."""
    firsts, lasts, wholes = (
        [column for column in columns if column.heading.about == part]
        for part in ("first", "last", "name")
    )
    if firsts or not lasts:
        return firsts
    return [
        column for column in wholes if not _is_within(_Names(0, lasts[:1]), _Names(0, [column]))
    ]


def _last_name_for(first: _Seen, columns: Sequence[_Seen], *, is_form: bool) -> list[_Seen]:
    """Beside "Vorname", "Name" is the last name, unless it is a login or someone's whole name."""

    def could_be(column: _Seen) -> bool:
        if is_form or column.heading.whose != first.heading.whose:
            return not _mostly(column, _is_whole_name)
        return not _is_within(_Names(0, [first]), _Names(0, [column]))

    def distance(column: _Seen) -> tuple[bool, bool, int]:
        is_anothers = column.heading._replace(about="first") != first.heading
        return _doubt(column) >= _LOGIN, is_anothers, abs(column.place - first.place)

    lasts = [column for column in columns if column.heading.about == "last"] or [
        column
        for column in columns
        if column.heading.about == "name" and column.kind not in DATA and could_be(column)
    ]
    return sorted(lasts, key=distance)[:1]


def _is_whole_name(cell: str) -> bool:
    return sum(word.lower() not in PARTICLES for word in cell.split()) > 1


def _mostly(column: _Seen, test: Callable[[str], object]) -> bool:
    cells = [cell for cell in column.cells if cell]
    return sum(map(bool, map(test, cells))) * 2 > len(cells)


def _is_within(short: _Names, full: _Names) -> bool:
    """Whether two columns name the same people, the second at least as fully."""
    pairs = [pair for pair in zip(short.names, full.names, strict=True) if pair[0]]
    return sum(is_short_for(*pair) for pair in pairs) * 4 > len(pairs) * 3


def _surest(found: Sequence[_Names]) -> list[_Names]:
    """The least doubtful. Of those that name the same people, the fullest stands for all."""
    ranked, kept = sorted(found, key=lambda names: names.doubt)[:_MOST_NAME_COLUMNS], list[_Names]()
    for names in ranked:
        if any(_is_within(names, own_names) for own_names in kept):
            continue
        others = [own_names for own_names in kept if not _is_within(own_names, names)]
        if names.doubt == ranked[0].doubt or (others != kept and names.doubt < _LOGIN):
            kept = [*others, names]
    return kept


def _choice(names: _Names, columns: Sequence[_Seen], preferred: Sequence[_Seen]) -> NameChoice:
    parts = ("first", "last") if len(names.columns) == 2 else ("name",)
    roles = {column.place: role for column, role in zip(names.columns, parts, strict=True)}
    for column in preferred:
        if column.heading.about != "last":
            roles[column.place] = "first"
        elif "last" in parts:
            roles[column.place] = "last"
    for role in _STAND_INS:
        free = [column for column in columns if column.place not in roles]
        # Where there is one for each child of a family, it comes after that child's name.
        free = sorted(
            free,
            key=lambda column: _is_repeated(column, free) and column.place < names.columns[0].place,
        )
        roles |= {column.place: role for column in _columns_for(role, free)}
    return NameChoice(
        " + ".join(column.text for column in names.columns),
        next(filter(None, names.names), ""),
        [roles.get(place, IGNORED) for place in range(max(roles) + 1)],
    )


def _is_repeated(column: _Seen, columns: Sequence[_Seen]) -> bool:
    return sum(other.heading == column.heading for other in columns) > 1


def _columns_for(role: str, columns: Sequence[_Seen]) -> list[_Seen]:
    """The column for the class or the group. A class may also be a year beside a letter."""
    wanted = _STAND_INS[role]
    fitting = [
        column for column in columns if column.heading.about in wanted and _could_be_a_label(column)
    ]
    fitting.sort(
        key=lambda column: (
            column.hidden,
            not column.heading.plain,
            wanted.index(str(column.heading.about)),
        )
    )
    by_cells = [column for column in columns if not column.heading.about and column.kind == role][
        :1
    ]
    if not fitting or (by_cells and fitting[0].heading.about in ("grade", "year")):
        return by_cells
    years = [
        column
        for column in fitting
        if column.heading.about in ("grade", "year") and column.kind == "number"
    ]
    is_letter = _mostly(fitting[0], lambda cell: len(cell) == 1 and cell.isalpha())
    return [fitting[0], *years[:1]] if is_letter else fitting[:1]


def _could_be_a_label(column: _Seen) -> bool:
    if column.heading.about == "year":  # It may be the year of birth.
        return not _mostly(column, lambda cell: re.search(r"\d{4}", cell))
    return column.heading.plain or column.kind not in ("yes-no", "date", "email", "titled")
