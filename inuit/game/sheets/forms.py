"""Lines that were copied from the printed score sheet or saved by a spreadsheet, made plain."""

import csv
import re
from collections.abc import Mapping, Sequence
from functools import cache

from inuit.catalogues import later
from inuit.game.sheets.vocabulary import Message, sayings, vocabulary
from inuit.game.sheets.words import begins_with_a_name
from inuit.spreadsheets.delimited import DECLARATION, SEPARATORS
from inuit.spreadsheets.grid import without_guard
from inuit.text import normalise_name

# In the order of a turn's line. What inuit works out for itself is not read.
_COLUMNS: Mapping[str, tuple[Message, ...]] = {
    "number": ("Turn", "No."),
    "name": ("Name", later("players|player")),
    "symbol": ("Symbol",),
    "dots": ("Dots", later("dice|roll")),
    "white": (later("white|white die"),),
    "blue": (later("blue|blue die|sign"),),
    "actions": ("Actions, ! ruling, # note", later("actions|action|holes")),
    "ruling": (later("Ruling"),),
    "note": (later("note|notes|comment|remark"),),
    "unread": (later("big|small|points|mended"),),
}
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
_BESIDE = {"title": "date|scribe", "date": "scribe", "start": "rules", "stop": "result"}
_START_BESIDE_RULES = re.compile(r"\s*start:[^!#]*\srules:", re.IGNORECASE)
_BETWEEN = {"players": ", ", "seen": "; "}
_QUOTED = re.compile(rf'[\s,;|]*"[^"]*(?:""[^"]*)*"([{SEPARATORS}]|\s*$)')
_ROW_NUMBER = re.compile(r"\d{1,4}[.)]?")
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
        if line.lstrip().startswith("#") or _is_blank(line, "result", names):
            return []
        if self._take_headings(line) or (_is_printed(line) and not begins_with_a_name(line, names)):
            self._is_copy = True
            return []
        self._separator = self._separator or _separator_in(line)
        self._is_copy |= bool(self._separator or _START_BESIDE_RULES.match(line))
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
        words = re.findall(r"[^\W\d]+|\d", normalise_name(line[:_LONGEST_HEADING]))
        if not words or words[0] not in _heading_words() or (":" in line and _key_of(line)):
            return False
        for separator in SEPARATORS:
            roles = [_role_of(cell) for cell in _cells(line, separator)]
            is_known = len(roles) > 1 and next(filter(None, roles), "") not in ("other", "unread")
            if is_known and {"symbol", "dots"} & set(roles):
                self._separator, self._columns = separator, roles
                return True
        return set(words) <= _heading_words() and {"symbol", "dots"} <= set(map(_role_of, words))

    def _joined(self, cells: Sequence[str], names: Sequence[str]) -> str:
        """One row's cells as one line."""
        filled = [cell for cell in cells if cell]
        # A row's number may be there before anyone knows that the row will hold no turn.
        first, *rest = filled[bool(filled and _ROW_NUMBER.fullmatch(filled[0])) :] or [""]
        if key := _key_of(first, names):
            texts = filter(None, [first.partition(":")[2].strip(), *rest])
            return f"{key}: {_BETWEEN.get(key, ' ').join(texts)}"
        if first and self._columns and filled[1:]:
            return _turn_in(cells, self._columns)
        return (self._separator or "").join(cells).strip(f"{SEPARATORS} ") if first else ""


def _key_of(text: str, names: Sequence[str] = ()) -> str | None:
    """The key that is all of a text, or all before its colon."""
    typed = normalise_name(text[:_LONGEST_HEADING].partition(":")[0])
    key = vocabulary().keys.get(typed)
    return key if key == typed or not (key and begins_with_a_name(typed, names)) else None


def _turn_in(cells: Sequence[str], columns: Sequence[str]) -> str:
    """A row as a turn. A column that is not known is taken for actions, so that none is lost."""
    parts: dict[str, list[str]] = {role: [] for role in _COLUMNS}
    for place, cell in enumerate(cells):
        role = columns[min(place, len(columns) - 1)]
        parts[role if role in parts else "actions"] += [cell] if cell else []
    if parts["blue"] and not parts["white"] and "white" in columns:
        parts["white"] = ["_"]
    said = {role: " ".join(own) for role, own in parts.items() if own and role != "unread"}
    marked = {"number": "{}.", "name": "{}:", "ruling": "! {}", "note": "# {}"}
    return " ".join(
        marked[role].format(text.strip(".:" if role == "number" else ":!# "))
        if role in marked
        else text
        for role, text in said.items()
    )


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


def _separator_in(line: str) -> str | None:
    """The separator, if a line has quoted cells, or has one next to the players' key."""
    if quoted := _QUOTED.match(line):
        return quoted[1] if quoted[1] in list(SEPARATORS) else ","
    found = re.match(r"[,;|]*(\w+):? *([,;|]?)", line)
    if found and vocabulary().keys.get(found[1].lower()) == "players":
        return found[2] or (";" if line.rstrip().endswith(";") else None)
    return None


def _side_by_side(line: str) -> list[str]:
    beside = _BESIDE.get(line.partition(":")[0].strip().lower())
    return re.split(rf"\s(?=(?:{beside}):)", line, flags=re.IGNORECASE) if beside else [line]


def _is_blank(line: str, key: str, names: Sequence[str]) -> bool:
    _, colon, text = line.partition(":")
    return bool(colon) and not text.strip(f"{SEPARATORS} ") and _key_of(line, names) == key


def _is_printed(line: str) -> bool:
    """Whether a line is the printed sheet's title, or one of its examples."""
    text, (whole, beginnings) = normalise_name(line[:_LONGEST_HEADING]), _printed()
    text = text.strip(f'"{SEPARATORS}')
    return text in whole or text.startswith(beginnings)


def _role_of(heading: str) -> str:
    """What a column holds; nothing if it has no heading, and `other` if that is not known."""
    text = normalise_name(heading).rstrip(":")
    first = text.partition(" ")[0]
    is_points = _headings().get(first) == "unread"  # As in "points Ada".
    return _headings().get(first if is_points else text, "other") if text else ""


@cache
def _headings() -> Mapping[str, str]:
    roles = {saying: role for role, own in _COLUMNS.items() for saying in sayings(own)}
    return roles | {saying.rstrip("."): role for saying, role in roles.items()}


@cache
def _heading_words() -> frozenset[str]:
    return frozenset(re.findall(r"\w+", " ".join(_headings())))


@cache
def _printed() -> tuple[frozenset[str], tuple[str, ...]]:
    return frozenset(sayings(_PRINTED)), tuple(f"{it} " for it in sayings(_EXAMPLE))
