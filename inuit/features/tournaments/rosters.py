"""What was understood of a tournament's rosters."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from pydantic import Field

from inuit.base.language import _, later, listed
from inuit.base.refusal import Notice, notice
from inuit.base.text import printable
from inuit.features.tournaments.views import EntrantsView, TournamentView, entrants_view
from inuit.tournament.entries import Child
from inuit.tournament.rosters.preview import FilePreview, Preview
from inuit.tournament.rosters.roster import IGNORED, ClassList, Column, LeftOut, Roster
from inuit.tournament.tournament import Tournament
from inuit.views.refusals import sentence, where
from inuit.views.typed import ReasonView, TypedView, placed_view

_ROLES = {
    "name": later("Name"),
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


class OpenedView(EntrantsView):
    """A new tournament's entrants, with how each list was read and what to check."""

    rosters: list[ClassListView]
    warnings: list[ReasonView]


class OpenedTournamentView(TournamentView):
    """A new tournament, with how each list was read and what to check."""

    rosters: list[ClassListView]
    warnings: list[ReasonView]


def opening_warnings(
    opened: Tournament, roster: Roster, earlier: Tournament | None
) -> Iterator[Notice]:
    """What to check in a roster, and in what was carried over from an earlier day."""
    yield from roster.warnings
    if earlier is None:
        return
    if erased := [it.number for it in earlier.listed.values() if not it.given_name]:
        yield notice("erased-not-carried", items=erased)
    carried = {number for number, _theirs in opened.matches.get(earlier.id, ())}
    names = {
        it for number in carried if number for it in Child.of(opened.entrants[number]).spellings
    }
    for number, entrant in opened.entrants.items():
        if number not in carried and not names.isdisjoint(Child.of(entrant).spellings):
            yield notice("carried-namesake", name=entrant.with_class, number=number)


def opened_view(tournament: Tournament, roster: Roster, earlier: Tournament | None) -> OpenedView:
    """A tournament that was opened with this roster, and perhaps from an earlier day."""
    return OpenedView(
        entrants=entrants_view(tournament).entrants,
        rosters=[_list_view(it) for it in roster.lists],
        warnings=[placed_view(it) for it in opening_warnings(tournament, roster, earlier)],
    )


def _list_view(found: ClassList) -> ClassListView:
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
        if columns := [_named(it) for it in found.columns if it.role == role]:
            said.append(_("{what}: column {columns}.", what=_(word), columns=_all(columns)))
    if found.school_class:
        said.append(_("Class: {name}, from the list's own name.", name=found.school_class))
    if ignored := [_named(it) for it in found.columns if it.role == IGNORED]:
        said.append(_("{what}: column {columns}.", what=_("Ignored"), columns=_all(ignored)))
    return [*said, *left_out_lines(found.left_out)]


def left_out_lines(rows: Sequence[LeftOut]) -> Iterator[str]:
    """A sentence for each row, but only one for a run of spare rows."""
    runs = groupby(enumerate(rows), lambda it: (it[1].line - it[0], it[1].reason))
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


class SampledColumnView(TypedView):
    """A column, with its first cells."""

    column: str
    heading: str
    examples: list[str]
    role: str = Field(description="name, first, last, class, group, or - if it is ignored.")


class RosterFileView(TypedView):
    """A file. Its columns are those of the first of its `chosen_sheets`."""

    source: str
    sheets: list[str]
    chosen_sheets: list[str]
    columns: list[SampledColumnView]
    encoding: str | None = Field(description="The code page of a text that is not Unicode.")


class ChildView(TypedView):
    """A child on a roster."""

    name: str
    school_class: str | None = Field(serialization_alias="class")
    group: str | None


class RosterPreviewView(TypedView):
    """What rosters hold, and the children that they give unless there is a `problem`."""

    files: list[RosterFileView]
    children: list[ChildView]
    left_out: list[str]
    warnings: list[str]
    problem: str | None


def roster_preview_view(preview: Preview) -> RosterPreviewView:
    """A preview, in words that speak of no flag."""
    files, roster, problem = preview
    return RosterPreviewView(
        files=[_file_view(it) for it in files],
        children=[ChildView(**it._asdict()) for it in roster.children],
        left_out=[
            f"{printable(it.label)}: {line}" if len(roster.lists) > 1 else line
            for it in roster.lists
            for line in left_out_lines(it.left_out)
        ],
        warnings=[_placed(it) for it in roster.warnings],
        problem=_placed(problem) if problem else None,
    )


def _placed(reason: Notice) -> str:
    sheets = (sentence(it) for it in reason.hints if it.code == "which-sheet")
    return " ".join([printable(where(reason.place)) + sentence(reason), *sheets])


def _file_view(file: FilePreview) -> RosterFileView:
    return RosterFileView(
        source=printable(file.source),
        sheets=list(file.sheets),
        chosen_sheets=list(file.chosen_sheets),
        columns=[
            SampledColumnView(column=letter, heading=heading, examples=list(examples), role=role)
            for letter, heading, examples, role in file.columns
        ],
        encoding=file.code_page,
    )
