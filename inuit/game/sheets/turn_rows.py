"""A table with a row a turn: what its headings mean, and each row as a line."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from inuit.base.language import later
from inuit.base.refusal import Unreadable
from inuit.base.spreadsheets.grid import UNCALCULATED, is_error
from inuit.base.text import normalise_name
from inuit.game.sheets.vocabulary import Message, sayings
from inuit.game.sheets.words import Words
from inuit.rules.actions import SYMBOLS, WEATHER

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


def columns_under(headings: Sequence[str]) -> list[str] | None:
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


def is_headings(text: str) -> bool:
    """Whether a line in lower case is the printed headings, typed with spaces between them."""
    words = re.findall(r"\w+", text)
    if not {"symbol", "dots"} <= set(map(_roles().get, words)):
        return False
    return set(words) <= set(re.findall(r"\w+", " ".join(_roles()))) and not text.startswith(
        "players:"
    )


def require_no_error(cells: Iterable[str]) -> None:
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


def with_note_marked(cells: Sequence[str], columns: Sequence[str]) -> list[str]:
    """The cells of a row that is no turn, with "#" put before the one under "Note".

    If the cell to its left is filled, it is taken to continue that one, and stays as it is.
    """
    return [
        _marked("note", cell)
        if cell and place and columns[place : place + 1] == ["note"] and not cells[place - 1]
        else cell
        for place, cell in enumerate(cells)
    ]


def turn_in(cells: Sequence[str], columns: Sequence[str]) -> str:
    """A row as a turn. A column that is not known is taken for actions, so that none is lost."""
    parts: dict[str, list[str]] = {role: [] for role in _HEADINGS}
    for place, cell in enumerate(cells):
        role = columns[min(place, len(columns) - 1)]
        is_empty = not cell.strip("-\u2013\u2014") or (role == "ruling" and _is_no(cell))
        if not is_empty and role not in _UNREAD:
            require_no_error([cell])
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
