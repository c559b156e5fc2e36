"""The lines between children: titles, which may give a class, totals and remarks."""

import re
from typing import NamedTuple

from inuit.base.spreadsheets.grid import Row
from inuit.tournament.rosters.words import (
    CLASS_LABEL,
    GROUP_LABEL,
    LIST_MARK,
    NUMBER,
    UNKNOWN,
    kind_of,
    topics,
)

_ROLES = {"class": "class", "grade": "class", "year": "class", "club": "class", "group": "group"}
_NUMBERED = re.compile(
    rf"(?P<before>[^\d]*?)[\s:]*\b(?P<label>{CLASS_LABEL}|{GROUP_LABEL}|\d{{1,2}})(?P<after>$|\s*[:(,\u2013-]\s*(?!\d).*|\s+\D.*)",
    re.IGNORECASE,
)
_NAMED = re.compile(
    r"(?P<before>\w+)(?P<colon>:\s*|\s+)(?P<label>\w[^(,:]*?)(\s*[(,:].*| [\u2013-] .*)?"
)
_SUFFIXED = re.compile(r"[\w'\u2019. ]{1,40}[ -]class|\w{3,}-?klasse", re.IGNORECASE)
_REMARK = re.compile(
    r"""
      :(\s|$) | \d{1,4}[./-]\d{1,2}[./-]\d{1,4} | \b20\d\d/\d\d | ^(page|seite)\ \d
    | \b(club|school|\w+schule)\b(?!\)) | ^(reserves|warteliste|unterschrift|signature)$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SURNAME = re.compile(r"\b(List|Roster)\b")
_LONGEST = 200


class Section(NamedTuple):
    """What a title says of the rows under it."""

    role: str
    """`class`, `group`, or `adults`."""
    label: str = ""


def is_title(row: Row) -> bool:
    """Whether a row has one cell only, with a title, a total or a remark."""
    text, *others = row.filled
    return not others and (bool(section_in(row)) or is_remark(text) or is_total(text))


def section_in(row: Row) -> Section | None:
    """What a row says as a title, such as "Class 3a (Mrs Roth)", "Klasse:" | "3a" or "Teachers"."""
    first, *others = row.filled
    is_key = bool(others) and set(topics(first)) in [{topic} for topic in _ROLES]
    is_key = is_key and (first[-1] == ":" or kind_of(others[0]) in ("class", "number"))
    if not others and names_adults(first):
        return Section("adults")
    return section_named(f"{first} {others[0]}" if is_key else first)


def section_named(text: str) -> Section | None:
    """The class or group that a title, or the name of a sheet, stands for."""
    text = re.sub(r"^(Sheet|Tabelle) \d+: ", "", " ".join(text[:_LONGEST].split()))
    if section := _numbered(text) or _named(text):
        return section
    return Section("class", text) if _SUFFIXED.fullmatch(text) and UNKNOWN in topics(text) else None


def _numbered(text: str) -> Section | None:
    """Such as "3a", "Year 3" or "Klassenliste 3a, Frau Roth"; but not "3a Lina" or "Will 3a"."""
    if not (found := _NUMBERED.fullmatch(text)):
        return None
    said, kind, after = set(topics(found["before"])), kind_of(found["label"]), found["after"]
    if said:
        fits = bool(said & {*_ROLES, "title", "child"}) and not said & {UNKNOWN, "total", "adult"}
    else:
        fits = not re.match(r"\s+\w", after) or kind_of(after) == "titled"
    is_several = re.match(r"\s+(and|und|to|bis|&|\+)\s+\d", after)
    role = (
        kind
        if kind != "number"
        else next((_ROLES[topic] for topic in _ROLES if topic in said), None)
    )
    return Section(role, found["label"]) if role and fits and not is_several else None


def _named(text: str) -> Section | None:
    """Such as "Klasse Igel" or "School: Hillside"."""
    found = _NAMED.fullmatch(text)
    if not found or set(topics(found["label"])) != {UNKNOWN}:
        return None
    about = " ".join(topics(found["before"]))
    fits = about in _ROLES if ":" in found["colon"] else about in ("class", "group")
    return Section(_ROLES[about], found["label"]) if fits else None


def names_adults(text: str) -> bool:
    """Whether a text is only a word for adults, such as "Teachers" or "Klassenlehrerin"."""
    said = topics(text)
    return "adult" in said and not {UNKNOWN, NUMBER, "child"} & set(said)


def is_total(text: str) -> bool:
    """Whether a text counts children, as "Total: 24", "24 Kinder" or "Number of pupils" do."""
    said = topics(text)
    counts = (
        "total" in said
        or {"count", "child"} <= set(said)
        or (said[:1] == (NUMBER,) and said[1:2] == ("child",))
    )
    return counts and UNKNOWN not in said


def is_remark(text: str) -> bool:
    """Whether a line that stands alone is a title or a footer, and not someone's name."""
    said = topics(text)
    is_a_surname = _SURNAME.search(text) and set(topics(LIST_MARK.sub("", text))) - {
        "and",
        "title",
    } == {UNKNOWN}
    return ("title" in said and not is_a_surname) or bool(_REMARK.search(text[:_LONGEST]))
