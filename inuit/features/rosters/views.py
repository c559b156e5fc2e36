"""What was understood of a tournament's rosters."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from pydantic import Field

from inuit.base.language import _, later, listed
from inuit.base.text import printable
from inuit.tournament.rosters.roster import IGNORED, LAST_FIRST, ClassList, Column, LeftOut
from inuit.views.refusals import sentence
from inuit.views.typed import TypedView

_ROLES = {
    "name": later("Name"),
    LAST_FIRST: later("Name, with the last name first"),
    "first": later("First name"),
    "last": later("Last name"),
    "class": later("Class"),
    "group": later("Group"),
}


class ColumnView(TypedView):
    """A column of a list. Its `role` is null if it was ignored."""

    column: str
    heading: str
    role: str | None = Field(description="name, first, last, class or group.")


class LeftOutView(TypedView):
    """A row that is no child, and why."""

    line: int
    text: str
    code: str
    message: str


class ClassListView(TypedView):
    """One file, or one sheet of a workbook."""

    source: str
    sheet: str | None
    encoding: str | None = Field(description="The code page of a text that is not Unicode.")
    children: int
    columns: list[ColumnView]
    summary: list[str] = Field(description="How it was read, in sentences.")
    left_out: list[LeftOutView]


def class_list_view(found: ClassList) -> ClassListView:
    """How one list was read."""
    return ClassListView(
        source=printable(found.source),
        sheet=found.sheet,
        encoding=found.encoding,
        children=len(found.entries),
        columns=[
            ColumnView(column=letter, heading=heading, role=None if role == IGNORED else role)
            for letter, heading, role in found.columns
        ],
        summary=_summary(found),
        left_out=[
            LeftOutView(line=line, text=text, code=reason.code, message=sentence(reason))
            for line, text, reason in found.left_out
        ],
    )


def _summary(found: ClassList) -> list[str]:
    said = [_("Children in {source}: {n}.", source=printable(found.label), n=len(found.entries))]
    if found.encoding:
        said.append(_("Encoding: {name}.", name=found.encoding))
    for role, word in _ROLES.items():
        if columns := [_named(column) for column in found.columns if column.role == role]:
            said.append(_("{what}: column {columns}.", what=_(word), columns=_all(columns)))
    if found.school_class:
        said.append(_("Class: {name}, from the list's own name.", name=found.school_class))
    if ignored := [_named(column) for column in found.columns if column.role == IGNORED]:
        said.append(_("{what}: column {columns}.", what=_("Ignored"), columns=_all(ignored)))
    return [*said, *left_out_lines(found.left_out)]


def left_out_lines(rows: Sequence[LeftOut]) -> Iterator[str]:
    """A sentence for each row left out. Three or more nameless rows in a run share one."""
    runs = groupby(
        enumerate(rows), lambda numbered: (numbered[1].line - numbered[0], numbered[1].reason)
    )
    for (_offset, reason), run in runs:
        alike, why = [row for _place, row in run], sentence(reason)
        if len(alike) > 2 and reason.code in ("row-has-no-name", "row-has-error"):
            lines = {"first": alike[0].line, "last": alike[-1].line}
            yield _("Left out: lines {first} to {last}. {why}", why=why, **lines)
        else:
            for line, text, _reason in alike:
                yield _('Left out: line {line}, "{text}". {why}', line=line, text=text, why=why)


def _named(column: Column) -> str:
    return f'{column.letter} "{column.heading}"' if column.heading else column.letter


def _all(columns: list[str]) -> str:
    return listed(dict.fromkeys(columns))
