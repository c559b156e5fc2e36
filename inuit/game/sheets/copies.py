"""Sheets that were copied from the printed score sheet or saved by a spreadsheet, made plain.

A sheet is a copy from the first line on that no plain sheet could have, together with its header.
The two differ: in a plain sheet `title: A date: B` is a title, and an empty `stop:` is a stop.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from inuit.base.refusal import Refusal
from inuit.base.spreadsheets.delimited import DECLARATION, SEPARATORS, read_delimited
from inuit.base.spreadsheets.grid import without_guard
from inuit.base.text import normalise_name
from inuit.game.sheets.keys import keyed
from inuit.game.sheets.names import names_on, seat_named
from inuit.game.sheets.turn_rows import (
    columns_under,
    has_roll,
    is_headings,
    require_no_error,
    turn_in,
    with_note_marked,
)
from inuit.game.sheets.vocabulary import sayings
from inuit.game.sheets.words import begins_with_a_name

_PRINTED = (
    "Score sheet",
    "the face: where the walk ends",
    "the bear: where the walk ends",
    "the axe: the holes that were opened",
    "the fish: each dip, with big and small fish",
    "the question mark: say each verb",
    "the star: say each verb",
    "not played, not seen, dots or catch not seen",
    "what is on the table now",
    "Print this page as often as you need.",
)
_EXAMPLE = ("e.g.",)
_BESIDE = {
    "title": ("date", "scribe"),
    "date": ("scribe",),
    "players": ("start", "rules"),
    "start": ("rules",),
    "stop": ("result",),
}
"""For each key, the keys that may follow it in the same row of the printed sheet."""
_BETWEEN_CELLS = {"players": ", ", "seen": "; "}
_TWO_KEYS = re.compile(r"\s*(start|players):[^!#]*\s(start|rules):", re.IGNORECASE)
_QUOTED = re.compile(rf'[\s,;|]*"[^"]*(?:""[^"]*)*"(?:([{SEPARATORS}])|\s*$)')
_BLANK = re.compile("_{3,}")
_ROW_NUMBER = re.compile(r"\d{1,4}[.)]?")
_LONGEST_SIGN = 1000


def shows_a_copy(line: str, names: Sequence[str]) -> bool:
    """Whether a line is one that no plain sheet could have."""
    line = line[:_LONGEST_SIGN]
    if line.lstrip().startswith("#") or _ROW_NUMBER.match(line):
        return False
    return bool(_separator_in(line, names) or _TWO_KEYS.match(line) or _is_printed(line, names))


def plain_lines(lines: Sequence[str], names: Sequence[str]) -> Iterator[tuple[int, str]]:
    """What a copy says, each line with the number of its row."""
    separators = (_separator_in(line[:_LONGEST_SIGN], names) for line in lines)
    separator = next(filter(None, separators), "\t")
    columns: Sequence[str] = ()
    for row in read_delimited("\n".join(lines), separator).rows:
        cells = [without_guard(" ".join(_BLANK.sub(" ", it).split())) for it in row.cells]
        if found := columns_under(cells):
            columns = found
            continue
        try:
            said = _lines_in(cells, columns, separator, names)
        except Refusal as refusal:
            raise refusal.at(line=row.line) from None
        for line in said:
            key, text = keyed(line, names)
            names = names_on(text) if key == "players" else names
            if text:  # Blanks may be left empty.
                yield row.line, line


def _lines_in(
    cells: Sequence[str], columns: Sequence[str], separator: str, names: Sequence[str]
) -> list[str]:
    """What a row says: nothing, one or more lines with keys, or a turn."""
    whole = separator.join(cells)[:_LONGEST_SIGN]
    is_no_entry = whole.startswith("#") or DECLARATION.match(whole) or _is_printed(whole, names)
    if is_no_entry or _is_spare(cells, names):
        return []
    if has_roll(cells, columns):
        return [turn_in(cells, columns)]
    if lines := _keyed_lines(with_note_marked(cells, columns), names):
        return lines
    if columns and sum(map(bool, cells)) > 1:
        return [turn_in(cells, columns)]
    require_no_error(cells)
    return [separator.join(cells).strip(separator)]


def _is_spare(cells: Sequence[str], names: Sequence[str]) -> bool:
    """Whether a row has only the number and the name for a turn that never came."""
    first, _, others = " ".join(filter(None, cells)).partition(" ")
    rest = others if _ROW_NUMBER.fullmatch(first) else f"{first} {others}".strip()
    return not rest or seat_named(rest, tuple(names)) is not None


def _keyed_lines(cells: Sequence[str], names: Sequence[str]) -> list[str]:
    """The lines of a row that begins with a key, or with the number of a turn that never came."""
    filled = [cell for cell in cells if cell]
    first, *rest = (filled[1:] if filled and _ROW_NUMBER.fullmatch(filled[0]) else filled) or [""]
    key, text = _keyed_cell(first, names)
    if key == "turn":
        return []
    require_no_error(rest)
    beside, texts = _BESIDE.get(key, ()), [text]
    for cell in rest:
        own, text = _keyed_cell(cell, names)
        texts.append(f"{own}: {text}" if own in beside else cell)
    line = f"{key}: {_BETWEEN_CELLS.get(key, ' ').join(filter(None, texts))}"
    return re.split(rf"(?i)\s(?=(?:{'|'.join(beside)}):)", line) if beside else [line]


def _keyed_cell(cell: str, names: Sequence[str]) -> tuple[str, str]:
    """In a cell of its own, a key needs no colon."""
    found = keyed(cell, names)
    return found if found[0] != "turn" or ":" in cell else keyed(f"{cell}:", names)


def _separator_in(line: str, names: Sequence[str]) -> str | None:
    """The separator, if a line declares it, or has headings, quoted cells or players in cells."""
    if declared := DECLARATION.fullmatch(line.strip(" ")):
        return declared[1]
    if quoted := _QUOTED.match(line):
        return quoted[1] or "\t"
    first = re.match(r"[,;|]*(\w+):? *([,;|]?)", line)
    if first and _keyed_cell(first[1], ())[0] == "players" and not begins_with_a_name(line, names):
        if first[2] or line.rstrip().endswith(";"):
            return first[2] or ";"
        return "\t" if "\t" in line.strip() and "," not in line else None
    return next((it for it in SEPARATORS if it in line and columns_under(line.split(it))), None)


def _is_printed(line: str, names: Sequence[str]) -> bool:
    """Whether a line is the printed sheet's title, its headings, or one of its examples."""
    text, (whole, beginnings) = normalise_name(line).strip(f'"{SEPARATORS}'), _printed()
    is_example = text in whole or text.startswith(beginnings)
    return is_headings(text) or (is_example and not begins_with_a_name(line, names))


@cache
def _printed() -> tuple[frozenset[str], tuple[str, ...]]:
    return frozenset(sayings(_PRINTED)), tuple(f"{it} " for it in sayings(_EXAMPLE))
