"""Players' names on a sheet."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from inuit.base.refusal import Unreadable
from inuit.base.spelling import spellings, without_label
from inuit.base.text import LONGEST_NAME, normalise_name, tidy
from inuit.game.sheets.vocabulary import SIGNS, STANDARD, vocabulary

SETUP = ("title", "date", "scribe", "players", "rules", "start")
PLACE = ("tournament", "round", "table")
HEADER = SETUP + PLACE
BODY = ("seen", "leave", "stop", "result")
KEYWORDS = frozenset({*SETUP, *BODY, *STANDARD, "?"} - set(SIGNS))
"""What no child may be called. The words of the vocabulary are not among them."""

_AMBIGUOUS = re.compile(r"[,;:#!]|^\d+\s*[.)]")


def listed_names(text: str) -> list[str]:
    """The names on a `players:` line. With no comma or semicolon, "and" may stand between them."""
    names = [name.strip() for name in re.split("[,;]", text.rstrip(",; \t"))]
    return names if len(names) > 1 else parted(names)


def names_on(text: str) -> list[str]:
    """Every name that a `players:` line may stand for."""
    listed = listed_names(text[: 8 * LONGEST_NAME])
    return list(dict.fromkeys([*listed, *parted(listed)]))


def parted(names: Sequence[str]) -> list[str]:
    """The names, with one such as "Ben and Cleo" taken for two."""
    between = rf"\t|[&/+|]|(?<!\S)(?:{'|'.join(vocabulary().conjunctions)}|vs\.?)(?!\S)"
    parts = (part for name in names for part in re.split(between, name, flags=re.IGNORECASE))
    return [part.strip() for part in parts if part.strip()]


def check_name(typed: str, others: Sequence[str] = ()) -> str:
    """A name as it is kept. One that would make a sheet ambiguous is refused."""
    name = tidy(typed, LONGEST_NAME)
    if not name:
        raise Unreadable("empty-name")
    if (usable := usable_name(name)) != name:
        taken = {normalise_name(other) for other in others}
        free = (usable, *(f"{usable[: LONGEST_NAME - 3].strip()} {letter}." for letter in "BCDE"))
        suggestion = next(label for label in free if normalise_name(label) not in taken)
        raise Unreadable("ambiguous-name", name=name, suggestion=suggestion)
    return name


def usable_name(name: str) -> str:
    """The name, or the nearest to it that a sheet can hold."""
    while _AMBIGUOUS.search(name):
        name = " ".join(_AMBIGUOUS.sub(" ", name).split())
    return f"{name} A.".strip() if not name or normalise_name(name) in KEYWORDS else name


def check_players(typed: Sequence[str]) -> list[str]:
    """Two to four different names."""
    if not 2 <= len(typed) <= 4:
        raise Unreadable("player-count", count=len(typed))
    names = [check_name(name, typed) for name in typed]
    for index, name in enumerate(names):
        if normalise_name(name) in map(normalise_name, names[:index]):
            raise Unreadable("same-name", name=name)
    return names


def seat_of(name: str, names: Sequence[str]) -> int:
    """The seat of the player who is meant."""
    if (seat := seat_named(name, tuple(names))) is None:
        raise Unreadable("unknown-player", name=name.strip(), choices=list(names))
    return seat


def seat_named(name: str, names: tuple[str, ...]) -> int | None:
    """The seat of the player with that name; or the only one of that first name or spelling."""
    return _seat_named(name, names) if len(name) <= 4 * LONGEST_NAME else None


@lru_cache(maxsize=1024)
def _seat_named(name: str, names: tuple[str, ...]) -> int | None:
    seats = _seats(names)
    found = (seats.get(form) for form in (normalise_name(name), *sorted(spellings(name))))
    return next((seat for seat in found if seat is not None), None)


@lru_cache(maxsize=256)
def longest_name(names: tuple[str, ...]) -> int:
    """How many words and marks a name can have at most."""
    return max(
        (len(re.findall(r"[^\W_]+|\S", normalise_name(name))) + 1 for name in names), default=0
    )


def _with_initial(name: str, *, is_known: bool) -> set[str]:
    """The short forms of a name, such as "lena k." and "lena k".

    If the first name alone `is_known`, "lena s" is none of them: it is Lena and a small fish.
    """
    first, *others = name.split(" ")
    short = [f"{first} {last[0]}" for last in others[-1:] if last[:1].isalpha()]
    return {f"{form}." for form in short} | {
        form for form in short if not (is_known and form[-1] in "bs")
    }


@lru_cache(maxsize=256)
def _seats(names: tuple[str, ...]) -> Mapping[str, int]:
    """The seat for each spelling that fits only one player. The more exact spelling wins."""
    whole = [normalise_name(name) for name in names]
    firsts = [name.split(" ")[0] for name in whole]
    seats: dict[str, int] = {}
    for ways in (
        [{name} for name in whole],
        [{without_label(name)} for name in whole],
        [{first} for first in firsts],
        map(spellings, whole),
        map(spellings, firsts),
        [_with_initial(name, is_known=firsts.count(name.split(" ")[0]) == 1) for name in whole],
    ):
        pairs = [(way, seat) for seat, own in enumerate(ways) for way in own]
        counts = Counter(way for way, _ in pairs)
        seats = {way: seat for way, seat in pairs if counts[way] == 1} | seats
    return seats
