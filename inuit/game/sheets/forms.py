"""Lines that were copied from the printed score sheet or saved by a spreadsheet, made plain."""

import csv
import re
from collections.abc import Sequence
from functools import cache

from inuit.game.sheets.columns import columns_under, is_headings, turn_in
from inuit.game.sheets.vocabulary import sayings, vocabulary
from inuit.game.sheets.words import begins_with_a_name
from inuit.spreadsheets.delimited import DECLARATION, SEPARATORS
from inuit.spreadsheets.grid import without_guard
from inuit.text import normalise_name

_PRINTED = (
    "Score sheet",
    "the face: where the walk ends",
    "the axe: the holes that were opened",
    "the fish: each dip, with big and small fish",
    "the question mark: say each verb",
    "not played, not seen, dots or catch not seen",
    "what is on the table now",
    "Print this page as often as you need.",
)
_EXAMPLE = ("e.g.",)
# The blanks that the printed sheet has side by side.
_BESIDE = {
    "title": ("date", "scribe"),
    "date": ("scribe",),
    "players": ("start", "rules"),
    "start": ("rules",),
    "stop": ("result",),
}
_TWO_KEYS = re.compile(r"\s*(start|players):[^!#]*\s(start|rules):", re.IGNORECASE)
_BETWEEN = {"players": ", ", "seen": "; "}
_QUOTED = re.compile(rf'[\s,;|]*"[^"]*(?:""[^"]*)*"([{SEPARATORS}]|\s*$)')
_ROW_NUMBER = re.compile(r"\d{1,4}[.)]?")
_ROLL = re.compile(r"^\W*\d|\d\s*\+")
"""Most turns are told from headings by this alone, which saves a closer look."""
_LONGEST_HEADING = 1000


class Form:
    """Turns each line into plain ones.

    Until a line has come that no plain sheet could have, such as a row of headings, each stays as
    it is: in a plain sheet `title: A date: B` is a title, and an empty `stop:` stops the game.
    """

    def __init__(self) -> None:
        self._is_copy = False
        self._separator: str | None = None
        self._columns: Sequence[str] = ()

    def plain_lines(self, line: str, names: Sequence[str]) -> list[str]:
        """What a line says: mostly one line, but none for what was printed or left empty."""
        if line.lstrip().startswith("#"):
            if self._is_copy:
                self._take_headings(line)  # "#" may be the heading of the turns' numbers.
            return []
        if _is_blank(line, "result", names):
            return []
        if self._take_headings(line) or (_is_printed(line) and not begins_with_a_name(line, names)):
            self._is_copy = True
            return []
        self._separator = self._separator or _separator_in(line, names)
        self._is_copy |= bool(self._separator or _TWO_KEYS.match(line))
        if not self._is_copy:
            return [line]
        joined = self._joined(_cells(re.sub("_{3,}", " ", line), self._separator), names)
        lines = _side_by_side(joined)
        return [
            it
            for it in lines
            if not (_is_blank(it, "stop", names) or _is_blank(it, "result", names))
        ]

    def _take_headings(self, line: str) -> bool:
        """Whether a line says how the next are laid out."""
        if declared := DECLARATION.fullmatch(line.strip(" ")):
            self._separator = declared[1]
            return True
        text = normalise_name(line[:_LONGEST_HEADING])
        if _ROLL.search(text) or (":" in line and _key_of(line)):
            return False
        for separator in SEPARATORS:
            if separator in line and (columns := columns_under(_cells(line, separator))):
                self._separator, self._columns = separator, columns
                return True
        return is_headings(re.findall(r"\w+", text))

    def _joined(self, cells: Sequence[str], names: Sequence[str]) -> str:
        """One row's cells as one line."""
        filled = [cell for cell in cells if cell]
        # A row's number may be there before anyone knows that the row will hold no turn.
        first, *rest = filled[bool(filled and _ROW_NUMBER.fullmatch(filled[0])) :] or [""]
        if key := _key_of(first, names):
            rest = [_as_key(cell, _BESIDE.get(key, ())) for cell in rest]
            texts = filter(None, [first.partition(":")[2].strip(), *rest])
            return f"{key}: {_BETWEEN.get(key, ' ').join(texts)}"
        if first and self._columns and filled[1:]:
            return turn_in(cells, self._columns)
        return (self._separator or "").join(cells).strip(f"{SEPARATORS} ") if first else ""


def _as_key(cell: str, keys: Sequence[str]) -> str:
    """A cell that is one of these keys in any language, as that key with its colon."""
    key = _key_of(cell)
    return f"{key}: {cell.partition(':')[2]}" if key in keys else cell


def _key_of(text: str, names: Sequence[str] = ()) -> str | None:
    """The key that is all of a text, or all before its colon."""
    typed = normalise_name(text[:_LONGEST_HEADING].partition(":")[0])
    key = vocabulary().keys.get(typed)
    return key if key == typed or not (key and begins_with_a_name(typed, names)) else None


def _cells(line: str, separator: str | None) -> list[str]:
    try:
        cells = (
            next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            if separator
            else [line]
        )
    except csv.Error:
        cells = [line]
    return [without_guard(cell.strip()) for cell in cells]


def _separator_in(line: str, names: Sequence[str]) -> str | None:
    """The separator, if a line has quoted cells, or has one next to the players' key."""
    if quoted := _QUOTED.match(line):
        return quoted[1] if quoted[1] in list(SEPARATORS) else ","
    found = re.match(r"[,;|]*(\w+):? *([,;|]?)", line)
    if found and _key_of(found[1], names) == "players":
        is_in_cells = "\t" in line.strip() and "," not in line
        return found[2] or (";" if line.rstrip().endswith(";") else "\t" * is_in_cells or None)
    return None


def _side_by_side(line: str) -> list[str]:
    beside = "|".join(_BESIDE.get(line.partition(":")[0].strip().lower(), ()))
    return re.split(rf"\s(?=(?:{beside}):)", line, flags=re.IGNORECASE) if beside else [line]


def _is_blank(line: str, key: str, names: Sequence[str]) -> bool:
    _, colon, text = line.partition(":")
    return bool(colon) and not text.strip(f"{SEPARATORS} ") and _key_of(line, names) == key


def _is_printed(line: str) -> bool:
    """Whether a line is the printed sheet's title, or one of its examples."""
    text, (whole, beginnings) = normalise_name(line[:_LONGEST_HEADING]), _printed()
    text = text.strip(f'"{SEPARATORS}')
    return text in whole or text.startswith(beginnings)


@cache
def _printed() -> tuple[frozenset[str], tuple[str, ...]]:
    return frozenset(sayings(_PRINTED)), tuple(f"{it} " for it in sayings(_EXAMPLE))
