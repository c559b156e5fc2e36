"""Rosters for someone who chooses their columns and rows."""

from pydantic import Field

from inuit.base.refusal import Notice
from inuit.base.text import printable
from inuit.tournament.rosters.preview import FilePreview, Preview
from inuit.views.outgoing.rosters import left_out_lines
from inuit.views.outgoing.view import TypedView
from inuit.views.refusals import sentence, where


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
