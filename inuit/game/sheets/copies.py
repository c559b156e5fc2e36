"""Sheets that were copied from the printed score sheet or saved by a spreadsheet, made plain.

A sheet is a copy from the first line on that no plain sheet could have, together with its header.
The two differ: in a plain sheet `title: A date: B` is a title, and an empty `stop:` is a stop.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from inuit.base.language import later
from inuit.base.refusal import Refusal, Unreadable
from inuit.base.spreadsheets.delimited import DECLARATION, SEPARATORS, read_delimited
from inuit.base.spreadsheets.grid import UNCALCULATED, is_error, without_guard
from inuit.base.text import normalise_name
from inuit.game.sheets.keys import keyed
from inuit.game.sheets.names import names_on, seat_named
from inuit.game.sheets.vocabulary import Message, sayings, vocabulary
from inuit.game.sheets.words import Words, begins_with_a_name
from inuit.rules.actions import SYMBOLS, WEATHER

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
    "tournament": ("round", "table"),
    "round": ("table",),
    "title": ("date", "scribe"),
    "date": ("scribe",),
    "players": ("start", "rules"),
    "start": ("rules",),
    "stop": ("result",),
}
"""For each key, the keys that may follow it in the same row of the printed sheet."""
_BETWEEN_CELLS = {"players": ", ", "seen": "; "}
_FREE_TEXT = ("title", "date", "stop")
"""In a plain sheet, these keys take the rest of their line."""
_QUOTED = re.compile(rf'[\s,;|]*"[^"]*(?:""[^"]*)*"(?:([{SEPARATORS}])|\s*$)')
_BLANK = re.compile("_{3,}")
_ROW_NUMBER = re.compile(r"\d{1,4}[.)]?")
_LONGEST_SIGN = 1000


# In the order of a turn's line. What inuit works out for itself is not read.
_HEADINGS: Mapping[str, tuple[Message, ...]] = {
    "number": ("Turn", "No.", "#", later("round")),
    "name": ("Name", later("players|player")),
    "symbol": ("Symbol",),
    "dots": ("Dots", later("dice|roll")),
    "white": (later("white|white die"),),
    "blue": (later("blue|blue die|sign"),),
    "actions": ("Actions, ! ruling, # note", later("actions|action|holes")),
    "ruling": (later("Ruling"),),
    "note": (later("note|notes|comment|remark"),),
    "points": (later("points|score"),),
    "unread": (later("big|small|mended"),),
}
_UNREAD = ("points", "unread")
_MARKS = {"number": ("", "."), "name": ("", ":"), "ruling": ("! ", ""), "note": ("# ", "")}
_LONGEST_HEADING = 100
_NO_RULING = (later("no|none|false|n/a"),)
_VERBS = ("move", "hack", "to", "over", *WEATHER)


def shows_a_copy(line: str, names: Sequence[str]) -> bool:
    """Whether a line is one that no plain sheet could have."""
    line = line[:_LONGEST_SIGN]
    if line.lstrip().startswith("#") or _ROW_NUMBER.match(line):
        return False
    return bool(
        _separator_in(line, names) or _has_two_keys(line, names) or _is_printed(line, names)
    )


def _has_two_keys(line: str, names: Sequence[str]) -> bool:
    facts = re.split("[!#]", line, maxsplit=1)[0]
    key = keyed(facts, names, needs_colon=True)[0] if facts.count(":") > 1 else "turn"
    return key not in _FREE_TEXT and len(_split_beside(key, facts)) > 1


def _split_beside(key: str, line: str) -> list[str]:
    """A line, split before each key that may stand beside its own."""
    beside = _BESIDE.get(key, ())
    labels = [re.escape(label) for label, means in vocabulary().keys.items() if means in beside]
    return re.split(rf"(?i)\s(?=(?:{'|'.join(labels)}):)", line) if labels else [line]


def plain_lines(lines: Sequence[str], names: Sequence[str]) -> Iterator[tuple[int, str]]:
    """What a copy says, each line with the number of its row."""
    separators = (_separator_in(line[:_LONGEST_SIGN], names) for line in lines)
    separator = next(filter(None, separators), "\t")
    columns: Sequence[str] = ()
    for row in read_delimited("\n".join(lines), separator).rows:
        cells = [without_guard(" ".join(_BLANK.sub(" ", cell).split())) for cell in row.cells]
        if found := _columns_under(cells):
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
    if number := _ROW_NUMBER.fullmatch(" ".join(filter(None, cells))):
        return [f"{number[0].rstrip('.)')}."]
    if is_no_entry or _is_spare(cells, names):
        return []
    if has_roll(cells, columns):
        return [_turn_in(cells, columns)]
    if lines := _keyed_lines(_with_note_marked(cells, columns), names):
        return lines
    if columns and sum(map(bool, cells)) > 1:
        return [_turn_in(cells, columns)]
    _require_no_error(cells)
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
    _require_no_error(rest)
    beside, texts = _BESIDE.get(key, ()), [text]
    for cell in rest:
        own, text = _keyed_cell(cell, names)
        texts.append(f"{own}: {text}" if own in beside else cell)
    line = f"{key}: {_BETWEEN_CELLS.get(key, ' ').join(filter(None, texts))}"
    return _split_beside(key, line)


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
    return next(
        (
            separator
            for separator in SEPARATORS
            if separator in line and _columns_under(line.split(separator))
        ),
        None,
    )


def _is_printed(line: str, names: Sequence[str]) -> bool:
    """Whether a line is the printed sheet's title, its headings, or one of its examples."""
    text, (whole, beginnings) = normalise_name(line).strip(f'"{SEPARATORS}'), _printed()
    is_example = text in whole or text.startswith(beginnings)
    return _is_headings(text) or (is_example and not begins_with_a_name(line, names))


@cache
def _printed() -> tuple[frozenset[str], tuple[str, ...]]:
    return frozenset(sayings(_PRINTED)), tuple(f"{saying} " for saying in sayings(_EXAMPLE))


def _columns_under(headings: Sequence[str]) -> list[str] | None:
    """What each column holds, if these are the headings of a table of turns."""
    first = next(filter(None, map(str.strip, headings)), "")
    if (
        len(headings) < 2
        or first.lower().startswith("players:")
        or _roles().get(_plain(first)) in (None, *_UNREAD)
    ):
        return None
    roles = [_role_of(heading) for heading in headings]
    if not {"symbol", "dots"} & set(roles):
        return None
    if "points" in roles and not {"dots", "white"} & set(roles):
        roles[roles.index("points")] = "dots"
    return roles


def _is_headings(text: str) -> bool:
    """Whether a line in lower case is the printed headings, typed with spaces between them."""
    words = re.findall(r"\w+", text)
    if not {"symbol", "dots"} <= set(map(_roles().get, words)):
        return False
    return set(words) <= set(re.findall(r"\w+", " ".join(_roles()))) and not text.startswith(
        "players:"
    )


def _require_no_error(cells: Iterable[str]) -> None:
    """Refuse a cell that shows an error, which would be taken for a note."""
    for error in filter(is_error, cells):
        raise (
            Unreadable("not-calculated")
            if error == UNCALCULATED
            else Unreadable("cell-has-error", error=error)
        )


def has_roll(cells: Sequence[str], columns: Sequence[str]) -> bool:
    """Whether a row has a symbol and dots where they belong, whatever its other cells say."""
    under = dict(zip(columns, cells, strict=False))
    dots = under.get("dots") or under.get("white") or ""
    return (
        Words(under.get("symbol", "")[:_LONGEST_HEADING], ()).peek().means in (*SYMBOLS, "?")
        and dots[:1].isdigit()
    )


def _with_note_marked(cells: Sequence[str], columns: Sequence[str]) -> list[str]:
    """The cells of a row that is no turn, with "#" put before the one under "Note".

    If the cell to its left is filled, it is taken to continue that one, and stays as it is.
    """
    return [
        _marked("note", cell)
        if cell and place and columns[place : place + 1] == ["note"] and not cells[place - 1]
        else cell
        for place, cell in enumerate(cells)
    ]


def _turn_in(cells: Sequence[str], columns: Sequence[str]) -> str:
    """A row as a turn. A column that is not known is taken for actions, so that none is lost."""
    parts: dict[str, list[str]] = {role: [] for role in _HEADINGS}
    for place, cell in enumerate(cells):
        role = columns[min(place, len(columns) - 1)]
        is_empty = not cell.strip("-\u2013\u2014") or (role == "ruling" and _is_no(cell))
        if not is_empty and role not in _UNREAD:
            _require_no_error([cell])
            parts.get(role, parts["actions"]).append(f"{role} {cell}" if role in _VERBS else cell)
    if parts["blue"] and not parts["white"] and "white" in columns:
        parts["white"] = ["_"]
    if parts["actions"] and (parts["dots"] or parts["white"]):
        parts["actions"].insert(0, "-")  # So that no number among them is taken for a die.
    return " ".join(_marked(role, " ".join(own)) for role, own in parts.items() if own)


def _marked(role: str, text: str) -> str:
    """A part of a turn with its mark, such as "!" or "#", unless the cell has that already."""
    before, after = _MARKS.get(role, ("", ""))
    return f"{before}{text.removeprefix(before).removesuffix(after)}{after}"


def _plain(heading: str) -> str:
    return normalise_name(heading[:_LONGEST_HEADING]).rstrip(":")


def _role_of(heading: str) -> str:
    """A key of `_HEADINGS`; or a verb, such as `melt`, that the column's holes are for."""
    text = _plain(heading)
    if _roles().get(text.partition(" ")[0]) == "points":  # As in "points Ada".
        return "points"
    means = [word.means for word in Words(text, ())] if text not in _roles() else []
    return _roles().get(text) or (str(means[0]) if means and means[0] in _VERBS else "other")


def _is_no(cell: str) -> bool:
    return not any(map(str.isalpha, cell)) or cell.lower() in sayings(_NO_RULING)


@cache
def _roles() -> Mapping[str, str]:
    roles = {saying: role for role, own in _HEADINGS.items() for saying in sayings(own)}
    return roles | {saying.rstrip("."): role for saying, role in roles.items()}
