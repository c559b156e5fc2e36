"""Classes that a list gives without writing them beside each child."""

import itertools
import re
from collections.abc import Sequence
from pathlib import PurePath

from inuit.base.refusal import Notice, notice
from inuit.tournament.rosters.roster import ClassList, ListedChild
from inuit.tournament.rosters.titles import section_named

_UNNAMED_SHEET = re.compile(
    r"(sheet|tabelle|table|blatt|form responses|formularantworten) ?\d*", re.I
)
_DITTO = re.compile(r"""[-\u2013 ]*["\u201c-\u201e]+[-\u2013 ]*|dto\.?|ditt?o\.?""", re.IGNORECASE)


def carried_down(entries: Sequence[ListedChild]) -> tuple[list[ListedChild], list[Notice]]:
    """The children with the class above for a ditto mark, or where each class is written once.

    That is how merged cells are saved as CSV. It could be children with no class, so it is said.
    """
    classes = [it.child.school_class for it in entries]
    written = list(filter(None, classes))
    is_once = len(set(written)) == len(written) > 1 and all(
        not (this and following) for this, following in itertools.pairwise([*classes, "end"])
    )
    is_once, above, filled = is_once and bool(classes[0]), None, []
    for line, child in entries:
        own = child.school_class
        above = above if (own and _DITTO.fullmatch(own)) or (is_once and not own) else own
        filled.append(ListedChild(line, child._replace(school_class=above)))
    return filled, [notice("class-carried-down")] if is_once else []


def with_its_class(found: ClassList, *, among_sheets: bool, among_files: bool) -> ClassList:
    """Where a list has no classes, its sheet's or its file's name may be the class."""
    name = found.sheet or (PurePath(found.source).stem if among_files else "")
    section = section_named(name.replace("_", " "))
    if section and section.role == "class":
        name = section.label
    elif not among_sheets or _UNNAMED_SHEET.fullmatch(name):
        return found
    if any(it.child.school_class for it in found.entries):
        return found
    entries = [
        ListedChild(line, child._replace(school_class=name)) for line, child in found.entries
    ]
    return found._replace(entries=entries, school_class=name)
