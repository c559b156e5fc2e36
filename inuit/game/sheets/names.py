"""Players' names on a sheet."""

import re
from collections.abc import Sequence

from inuit.game.sheets.statements import BODY, HEADER
from inuit.refusal import Unreadable
from inuit.rules.actions import ACTIONS, SYMBOLS
from inuit.text import LONGEST_NAME, normalise_name, tidy

STATES = ("open", "frozen", "closed", "melting", "solid")
KEYWORDS = frozenset({*HEADER, *BODY, *ACTIONS, *SYMBOLS, *STATES, "skip", "unseen", "?"})

_AMBIGUOUS = re.compile(r"[,;:#!]|^\d+\s*[.)]")


def check_name(typed: str) -> str:
    """A name as it is kept. One that would make a sheet ambiguous is refused."""
    name = tidy(typed, LONGEST_NAME)
    if not name:
        raise Unreadable("empty-name")
    if (usable := usable_name(name)) != name:
        raise Unreadable("ambiguous-name", name=name, suggestion=usable)
    return name


def usable_name(name: str) -> str:
    """The name, or the nearest to it that a sheet can hold."""
    while _AMBIGUOUS.search(name):
        name = " ".join(_AMBIGUOUS.sub(" ", name).split())
    return f"{name} A.".strip() if not name or normalise_name(name) in KEYWORDS else name


def check_players(typed: Sequence[str]) -> list[str]:
    """Two to four different names."""
    names = [check_name(name) for name in typed]
    if not 2 <= len(names) <= 4:
        raise Unreadable("player-count", count=len(names))
    for index, name in enumerate(names):
        if normalise_name(name) in map(normalise_name, names[:index]):
            raise Unreadable("same-name", name=name)
    return names


def seat_of(name: str, names: Sequence[str]) -> int:
    """The seat of the player with that name, or the only one with that first name."""
    known, wanted = [normalise_name(it) for it in names], normalise_name(name)
    if wanted in known:
        return known.index(wanted)
    firsts = [it.split(" ")[0] for it in known]
    if firsts.count(wanted) != 1:
        raise Unreadable("unknown-player", name=name.strip(), choices=list(names))
    return firsts.index(wanted)
