"""A table with a row a turn: what its headings mean, and each row as a line."""

from collections.abc import Mapping, Sequence
from functools import cache

from inuit.catalogues import later
from inuit.game.sheets.vocabulary import Message, sayings
from inuit.game.sheets.words import Words
from inuit.rules.actions import WEATHER
from inuit.text import normalise_name

# In the order of a turn's line. What inuit works out for itself is not read.
_HEADINGS: Mapping[str, tuple[Message, ...]] = {
    "number": ("Turn", "No.", "#"),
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
_MARKED = {"number": "{}.", "name": "{}:", "ruling": "! {}", "note": "# {}"}
_NO_RULING = (later("no|none|false|n/a"),)
_VERBS = ("move", "hack", "to", "over", *WEATHER)


def columns_under(headings: Sequence[str]) -> list[str] | None:
    """What each column holds, if these are the headings of a table of turns."""
    roles = [_role_of(heading) for heading in headings]
    first = next((role for role, text in zip(roles, headings, strict=True) if text), None)
    if len(roles) < 2 or first not in list(_HEADINGS)[:-2] or not {"symbol", "dots"} & set(roles):
        return None
    if "points" in roles and not {"dots", "white"} & set(roles):
        roles[roles.index("points")] = "dots"
    return roles


def is_headings(words: Sequence[str]) -> bool:
    """Whether some words are the printed headings, typed with only spaces between them."""
    known = {word.strip(",") for heading in _roles() for word in heading.split()}
    return set(words) <= known and {"symbol", "dots"} <= set(map(_roles().get, words))


def turn_in(cells: Sequence[str], columns: Sequence[str]) -> str:
    """A row as a turn. A column that is not known is taken for actions, so that none is lost."""
    parts: dict[str, list[str]] = {role: [] for role in _HEADINGS}
    for place, cell in enumerate(cells):
        role = columns[min(place, len(columns) - 1)]
        is_empty = not cell.strip("-\u2013\u2014") or (role == "ruling" and _is_no(cell))
        if not is_empty:
            parts.get(role, parts["actions"]).append(f"{role} {cell}" if role in _VERBS else cell)
    if parts["blue"] and not parts["white"] and "white" in columns:
        parts["white"] = ["_"]
    if parts["actions"] and (parts["dots"] or parts["white"]):
        parts["actions"].insert(0, "-")  # So that no number among them is taken for a die.
    said = (
        _MARKED[role].format(" ".join(own).strip(".:" if role == "number" else ":!# "))
        if role in _MARKED
        else " ".join(own)
        for role, own in parts.items()
        if own and role not in ("points", "unread")
    )
    return " ".join(said)


def _role_of(heading: str) -> str:
    """A key of `_HEADINGS`; or a verb, such as `melt`, that the column's holes are for."""
    text = normalise_name(heading).rstrip(":")
    if _roles().get(text.partition(" ")[0]) == "points":  # As in "points Ada".
        return "points"
    means = [word.means for word in Words(text[:100], ())] if text not in _roles() else []
    return _roles().get(text) or (str(means[0]) if means and means[0] in _VERBS else "other")


def _is_no(cell: str) -> bool:
    return not any(map(str.isalpha, cell)) or cell.lower() in sayings(_NO_RULING)


@cache
def _roles() -> Mapping[str, str]:
    roles = {saying: role for role, own in _HEADINGS.items() for saying in sayings(own)}
    return roles | {saying.rstrip("."): role for saying, role in roles.items()}
