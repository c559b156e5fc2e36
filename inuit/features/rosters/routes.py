"""The route that previews rosters, its views, and the request body that carries rosters."""

from pydantic import Base64Bytes, Field

from inuit.app.routes import Body, Name, Routes, StoreName, Text
from inuit.app.visitor import Visitor
from inuit.base.models import Count
from inuit.base.refusal import Notice
from inuit.base.spreadsheets.grid import MOST_SHEETS
from inuit.base.text import printable
from inuit.features.rosters.views import left_out_lines
from inuit.tournament.rosters.preview import FilePreview, Preview, preview
from inuit.tournament.rosters.roster import MOST_FILES, Layout, RosterFile
from inuit.views.refusals import sentence, where
from inuit.views.typed import TypedView

routes = Routes("tournaments")


class SampledColumnView(TypedView):
    """A column, with its first cells."""

    column: str
    heading: str
    examples: list[str]
    role: str = Field(description="One of those that `--columns` takes.")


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
    """A preview for the browser, without advice about command-line flags."""
    files, roster, problem = preview
    return RosterPreviewView(
        files=[_file_view(file) for file in files],
        children=[
            ChildView.model_validate(child, from_attributes=True) for child in roster.children
        ],
        left_out=[
            f"{printable(class_list.label)}: {line}" if len(roster.lists) > 1 else line
            for class_list in roster.lists
            for line in left_out_lines(class_list.left_out)
        ],
        warnings=[_placed(reason) for reason in roster.warnings],
        problem=_placed(problem) if problem else None,
    )


def _placed(reason: Notice) -> str:
    sheets = (sentence(hint) for hint in reason.hints if hint.code == "which-sheet")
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


class RosterBody(Body):
    """One of several rosters: its file's name, and the file in base64."""

    name: StoreName
    content: Base64Bytes


class RostersBody(Body):
    """Rosters, and how to read them."""

    roster: list[RosterBody] = Field(default=[])
    columns: list[Text] = Field(
        default=[], max_length=MOST_FILES, description="For each file, as `--columns` has it."
    )
    skip: Count = 0
    sheet: list[Name] = Field(default=[], max_length=MOST_SHEETS)
    encoding: Name | None = None

    def files(self) -> list[RosterFile]:
        """The rosters that were sent."""
        return [RosterFile(file.name, file.content) for file in self.roster]

    def layout(self) -> Layout:
        """How to read the rosters: their columns, rows to skip, tabs and encoding."""
        return Layout(self.columns, self.skip, list(filter(None, self.sheet)), self.encoding)


@routes.post("/rosters", private=True)
def preview_rosters(_visitor: Visitor, body: RostersBody) -> RosterPreviewView:
    """What rosters hold and are read as, also where they cannot be read yet. Nothing is stored."""
    return roster_preview_view(preview(body.files(), body.layout()))
