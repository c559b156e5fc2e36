"""Rosters as people save them: CSV, XLSX or a plain list."""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from inuit.refusal import Unreadable, WrongCall, notice
from inuit.text import LONGEST_NAME, normalise_name, tidy, typed_text
from inuit.tournament.spreadsheet import MOST_ROWS, read_workbook
from inuit.zipfiles import is_zip

_HEADINGS = {
    "name": """name names fullname player players playername child children childsname pupil student
        studentname participant participants entrant namen kind kinder spieler spielerin schüler
        schülerin teilnehmer teilnehmerin teilnehmende""",
    "first": "first firstname givenname forename vorname rufname",
    "last": "last lastname surname familyname nachname familienname zuname",
    "class": "class form grade klasse schulklasse",
    "club": "club school team verein schule",
    "group": "group agegroup ageclass category gruppe altersgruppe altersklasse ak kategorie",
    "age": "age alter",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split()}
COLUMNS = ("name", "first", "last", "class", "group", "-")
_LINES_ABOVE_HEADER = 20
_LIST_MARK = re.compile(r"^(\d+[.)]|[-*\u2022\u2013])\s+")


class Child(NamedTuple):
    """One row of a roster."""

    name: str
    school_class: str | None = None
    group: str | None = None


class Layout(NamedTuple):
    """What settles a roster that could be read in more than one way."""

    columns: str | None = None
    skip: int = 0
    sheet: str | None = None


def read_roster(content: bytes, source: str, layout: Layout | None = None) -> list[Child]:
    """The children on a roster. Where it is ambiguous, the refusal says what settles it."""
    layout = layout or Layout()
    try:
        given = _given_roles(layout.columns)
        rows = (
            _workbook_rows(content, layout)
            if is_zip(content)
            else _text_rows(typed_text(content, source), given)
        )
        numbered = [
            (n, row)
            for n, row in enumerate(rows, 1)
            if n > layout.skip and any(map(str.isalnum, "".join(row)))
        ]
        header = _find_header([row for _, row in numbered])
        roles = given or _roles(numbered, header)
        body = (
            numbered
            if header is None
            else [it for it in numbered[header + 1 :] if it[1] != numbered[header][1]]
        )
        children = [_child(row, roles, line) for line, row in body]
    except Unreadable as refusal:
        raise refusal.at(source=source) from None
    if not children:
        raise Unreadable("empty-roster").at(source=source)
    return children


def _given_roles(columns: str | None) -> list[str]:
    roles = [normalise_name(role) for role in columns.split(",")] if columns else []
    if roles and (not set(roles) <= set(COLUMNS) or not {"name", "first"} & set(roles)):
        raise WrongCall("bad-columns", choices=COLUMNS)
    return roles


def _workbook_rows(content: bytes, layout: Layout) -> list[list[str]]:
    sheets = read_workbook(content)
    if layout.sheet:
        chosen = [
            rows
            for name, rows in sheets.items()
            if normalise_name(name) == normalise_name(layout.sheet)
        ]
    else:
        with_header = [rows for rows in sheets.values() if _find_header(rows) is not None]
        chosen = with_header or list(sheets.values()) or [[]]
    if len(chosen) != 1:
        raise Unreadable("which-sheet", choices=list(sheets))
    return chosen[0]


def _text_rows(text: str, given: Sequence[str]) -> list[list[str]]:
    if text.count("\n") > MOST_ROWS:
        raise Unreadable("too-many-rows", most=MOST_ROWS)
    if declared := re.match('"?sep=([,;\t|])"?\n', text, re.IGNORECASE):
        return _split("\n" + text[declared.end() :], declared[1])
    readings = [_split(text, separator) for separator in "\t;,"]
    headed = [(rows[at], rows) for rows in readings if (at := _find_header(rows)) is not None]
    header, rows = max(headed, key=lambda it: len(it[0]), default=([], []))
    if len(given) == 1 or (len(header) == 1 and not given):
        return _split(text, "\t")  # With one column, a comma is part of the name.
    return rows or next((it for it in readings if any(len(row) > 1 for row in it)), readings[0])


def _split(text: str, separator: str) -> list[list[str]]:
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise Unreadable("bad-csv", why=str(error)) from None
    # A quote that is never closed swallows every line after it, and with them children.
    if text.count('"') % 2 and any("\n" in cell.strip() for row in rows[-1:] for cell in row):
        raise Unreadable("bad-csv", why=notice("quote-not-closed")).at(line=len(rows))
    return rows


def _role(heading: str) -> str:
    word = re.sub(r"[/*:_(]-?in(nen)?\)?$|\(s\)$", "", normalise_name(heading[:100]))
    return (
        _ROLES.get("".join(filter(str.isalpha, word)), "-") if not re.search(r"\d", word) else "-"
    )


def _find_header(rows: Sequence[Sequence[str]]) -> int | None:
    """The row near the top with the most headings, among them one for a name. Titles have fewer."""
    known = [
        [it for it in map(_role, row[:100]) if it != "-"] for row in rows[:_LINES_ABOVE_HEADER]
    ]
    counts = [len(roles) if {"name", "first", "last"} & set(roles) else 0 for roles in known]
    if not any(counts):
        return None
    # A title such as "Participants" may stand right above the heading "Name".
    best = counts.index(max(counts))
    return best + (counts[best + 1 : best + 2] == [counts[best]])


def _roles(rows: Sequence[tuple[int, list[str]]], header: int | None) -> list[str]:
    if header is None:
        used = {index for _, row in rows for index, cell in enumerate(row) if cell.strip()}
        for line, row in rows[:2]:
            if len(used) == 1 and _role("".join(row)) != "-":
                raise Unreadable("no-name-column", heading="".join(row)).at(line=line)
        if len(used) > 1:
            line, row = next(
                (it for it in rows if sum(bool(c.strip()) for c in it[1]) > 1), rows[0]
            )
            raise Unreadable("no-headings", cells=" | ".join(row[: max(used) + 1])).at(line=line)
        return ["-"] * max(used, default=0) + ["name"]
    line, headings = rows[header]
    roles = [_role(heading) for heading in headings]
    # Beside "Vorname", "Name" is the last name; a club or an age serves if there is nothing closer.
    stand_ins = {"name": "last" if "first" in roles else "name", "club": "class", "age": "group"}
    roles = [
        it
        if it not in stand_ins
        else stand_ins[it]
        if it == stand_ins[it] or stand_ins[it] not in roles
        else "-"
        for it in roles
    ]
    for role in ("name", "first", "last"):
        if roles.count(role) > 1:
            twice = [heading for heading, it in zip(headings, roles, strict=True) if it == role]
            raise Unreadable("which-column", choices=twice).at(line=line)
    return roles


def _child(row: Sequence[str], roles: Sequence[str], line: int) -> Child:
    try:
        pairs = reversed(list(zip(roles, row, strict=False)))
        cells = {role: tidy(cell, LONGEST_NAME) for role, cell in pairs if role != "-"}
        parts = (cells.get("name") or cells.get("first"), cells.get("last"))
        name = tidy(_LIST_MARK.sub("", " ".join(filter(None, parts))), LONGEST_NAME)
        if not name:
            raise Unreadable("row-without-name")
    except Unreadable as refusal:
        raise refusal.at(line=line) from None
    return Child(name, cells.get("class") or None, cells.get("group") or None)
