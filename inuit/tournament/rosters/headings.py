"""What a heading says its column is, be it a word, a phrase or a question."""

import re
from typing import NamedTuple

from inuit.base.spelling import spellings
from inuit.base.text import LONGEST_NAME
from inuit.tournament.rosters.words import NUMBER, UNKNOWN, topics

NAMES = ("name", "first", "last")

_SURNAMES = frozenset(
    """child first given kid kind last lehrer leiter member mutter parent player schuler spieler
    student trainer vater""".split()  # noqa: SIM905
)
# "Name of the class" is about a class, and "age group" about a group: the first one here decides.
_DETAILS = ("year", "grade", "group", "age", "class", "club", "role", "turn")


class Heading(NamedTuple):
    """What a column holds: one of `NAMES`, a detail such as `class`, `other`, or else None."""

    about: str | None = None
    whose: str | None = None
    """`child`, `adult`, or `your` for whoever filled in a form."""
    plain: bool = False
    """Whether every word of it is known."""
    preferred: bool = False
    """Whether it is the name that someone goes by, as against the one in her papers."""

    @property
    def is_name(self) -> bool:
        """Whether it is someone's name, or a part of one."""
        return self.about in NAMES


def heading_of(text: str) -> Heading:
    """What a cell means if it is a heading. A remark after it counts only if it is understood."""
    whole = _heading(topics(text))
    if whole.plain:
        return whole
    opening = _heading(topics(re.split(r"[(?]|[.:] ", text, maxsplit=1)[0]))
    return opening if opening.about else whole


def could_be_a_surname(text: str) -> bool:
    """Whether a heading is also someone's name."""
    return not spellings(text[:LONGEST_NAME]).isdisjoint(_SURNAMES)


def under(upper: Heading, lower: Heading) -> Heading:
    """A heading over two rows, such as "Parent" over "Last name", or "Last" over "name"."""
    if not lower.about or (lower.about == "name" and upper.about):
        return upper._replace(whose=upper.whose or lower.whose)
    return lower._replace(whose=lower.whose or upper.whose) if lower.is_name else lower


def _heading(said: tuple[str, ...]) -> Heading:
    plain = bool(said) and UNKNOWN not in said and NUMBER not in said
    whose = next((it for it in ("adult", "child", "your") if it in said), None)
    return Heading(
        _about(said, whose, plain=UNKNOWN not in said), whose, plain, "preferred" in said
    )


def _about(said: tuple[str, ...], whose: str | None, *, plain: bool) -> str | None:
    if {"time", "other", "another", "total"} & set(said):
        return "time" if "time" in said else "other"
    detail = next((it for it in _DETAILS if it in said), None)
    # "Class teacher" is a name, but "Class and teacher" a class, and "Name and class" a name.
    if detail and (whose != "adult" or "and" in said) and not {"name", "and"} <= set(said):
        return "group" if detail == "age" and "class" in said else detail
    # A "preferred buddy name" is another child's, so no word beside "preferred" may be unknown.
    if "preferred" in said and not (plain and {"name", "first", "last"} & set(said)):
        return "other"
    # "Who" and "your child" come up in any question, so without "name" they must be all of it.
    if "name" not in said and not (plain and {"first", "last", "child", "adult"} & set(said)):
        return None
    parts = {"first", "last"} & set(said)
    return (
        parts.pop()
        if len(parts) == 1 and (said.count("name") < 2 or "preferred" in said)
        else "name"
    )
