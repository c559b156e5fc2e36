"""What is said about a roster before it is read, and what was understood of it."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeAlias

from inuit.base.refusal import Notice
from inuit.tournament.entries import Child

MOST_FILES = 100
LAST_FIRST = "last-first"
"""A whole name that begins with the last name, and has no comma to show it."""
ROLES = ("name", LAST_FIRST, "first", "last", "class", "group", "-")
"""What a column can be taken for."""
IGNORED = ROLES[-1]


class RosterFile(NamedTuple):
    """A roster's bytes, and what to call it."""

    source: str
    content: bytes


class Layout(NamedTuple):
    """What settles rosters that could be read in more than one way."""

    columns: Sequence[str] = ()
    """A list of `ROLES` for all files, or one for each."""
    skip: int = 0
    sheets: Sequence[str] = ()
    encoding: str | None = None


class NameChoice(NamedTuple):
    """One answer to where the children's names are."""

    headings: str
    example: str
    roles: Sequence[str]


Chooser: TypeAlias = Callable[[str, Sequence[NameChoice]], NameChoice]
"""Asks someone to choose for the list of that name."""


class Column(NamedTuple):
    """A column that has something in it, and which of the `ROLES` it was given."""

    letter: str
    heading: str
    role: str


class ListedChild(NamedTuple):
    """A child on a list."""

    line: int
    child: Child


class LeftOut(NamedTuple):
    """A row that is no child."""

    line: int
    text: str
    reason: Notice


class ClassList(NamedTuple):
    """One file, or one sheet of a workbook, as it was understood."""

    source: str
    sheet: str | None
    encoding: str | None
    """The code page of a text that is not Unicode."""
    columns: Sequence[Column]
    entries: Sequence[ListedChild]
    left_out: Sequence[LeftOut]
    school_class: str | None = None
    """The class that its own name gave to children who had none."""

    @property
    def label(self) -> str:
        """What to call it."""
        return label_of(self.source, self.sheet)


class Roster(NamedTuple):
    """All the lists of a tournament, and what their reader should check."""

    lists: Sequence[ClassList] = ()
    warnings: Sequence[Notice] = ()

    @property
    def children(self) -> list[Child]:
        """Everyone, in the order of the lists."""
        return [entry.child for class_list in self.lists for entry in class_list.entries]

    def without(self, numbers: Collection[int]) -> list[Child]:
        """Everyone but the children with these numbers, counted from 1."""
        unwanted = set(numbers)
        return [child for number, child in enumerate(self.children, 1) if number not in unwanted]


def label_of(source: str, sheet: str | None) -> str:
    """A file's name, with that of its sheet."""
    return f"{source} [{sheet}]" if sheet else source
