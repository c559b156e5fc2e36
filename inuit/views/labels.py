"""Short names for where there is little room, such as under a figure."""

import unicodedata
from collections.abc import Callable, Sequence

from inuit.base.text import common_start

_CUT = "\u2026"


def short_labels(names: Sequence[str], longest: int) -> list[str]:
    """A label for each name, within that length. No two are the same."""
    labels: list[str] = []
    for seat, name in enumerate(names):
        others = [*names[:seat], *names[seat + 1 :]]
        ways: list[Callable[[str], str]] = [str, _first_word, _with_initial]
        ways += [
            lambda it: it[: longest - 1] + _CUT,
            _up_to(_end_of_likeness(name, others), longest),
        ]
        distinct = (way(name) for way in ways if way(name) not in map(way, others))
        fitting = (it for it in distinct if len(it) <= longest and it not in (*others, *labels))
        labels.append(next(fitting, f"{name[: longest - 2]} {seat + 1}"))
    return labels


def squeezed_width(label: str, size: int, room: int) -> int | None:
    """The width to which a bold label is held, if in some typeface it could need more `room`."""
    return room if sum(map(_widest, label)) * size > room else None


def _widest(letter: str) -> float:
    """The greatest width that a bold letter may have, in ems."""
    if letter in "MWmw" or unicodedata.east_asian_width(letter) in "WF":
        return 1
    return 0.45 if letter in "Ifijlt. " else 0.7


def _first_word(name: str) -> str:
    return name.partition(" ")[0]


def _with_initial(name: str) -> str:
    first, _, rest = name.partition(" ")
    return f"{first} {rest.rpartition(' ')[2][:1]}." if rest else name


def _end_of_likeness(name: str, others: Sequence[str]) -> int:
    return max((common_start(name, it) for it in others), default=0) + 1


def _up_to(end: int, longest: int) -> Callable[[str], str]:
    """Keeps a name's beginning, and the letters before `end`."""
    tail = longest // 2
    return lambda name: name[: longest - tail - 1] + _CUT + name[:end][-tail:]
