"""The routes with which the desk types up a table's score sheet."""

from pydantic import Field

from inuit.app.routes import Ordinal, Routes
from inuit.app.visitor import Visitor
from inuit.base.models import Digest
from inuit.base.refusal import Conflict
from inuit.features.recording.games import Sheet
from inuit.features.recording.typed_sheets import SheetCheckView, TypedSheetBody, sheet_check_view
from inuit.features.rulesets.keeping import finder_in
from inuit.features.tournaments import sheets
from inuit.features.tournaments.command_routes import AuthoredBody
from inuit.features.tournaments.for_links import find_for
from inuit.features.tournaments.sheet_headings import text_so_far
from inuit.features.tournaments.sheet_views import SheetOutcomeView, counted_view
from inuit.game.sheets.checking import CheckedSheet
from inuit.views.typed import TypedView

routes = Routes("tournaments", private=True)

_SHEET = "/tournaments/{tournament}/rounds/{number}/tables/{table}/sheet"
_AT_THE_DESK = "typed up at the desk"


class TableSheetView(TypedView):
    """What the typing of a table's sheet begins with."""

    text: str
    head: str | None = Field(description="That of the table's game, if it has one.")


class HandedInBody(TypedSheetBody, AuthoredBody):
    """A table's sheet."""

    seen: Digest | None = Field(description="The head of the game that it may replace.")


@routes.get(_SHEET)
def table_sheet(
    visitor: Visitor, tournament: str, number: Ordinal, table: Ordinal
) -> TableSheetView:
    """The table's game as a sheet, or else its players."""
    at = _table(visitor, tournament, number, table)
    return TableSheetView(text=text_so_far(at), head=at.head)


@routes.post(f"{_SHEET}/checks")
def check_table_sheet(
    visitor: Visitor, tournament: str, number: Ordinal, table: Ordinal, body: TypedSheetBody
) -> SheetCheckView:
    """Check a sheet that is being typed, also against the table's slip. Nothing is recorded."""
    return sheet_check_view(_checked(visitor, _table(visitor, tournament, number, table), body))


@routes.post(_SHEET)
def hand_in_sheet(
    visitor: Visitor, tournament: str, number: Ordinal, table: Ordinal, body: HandedInBody
) -> SheetOutcomeView:
    """Make a sheet the table's game. The same sheet again changes nothing."""
    at = _table(visitor, tournament, number, table)
    checked, author = _checked(visitor, at, body), body.author(visitor)
    signed = author._replace(reason=author.reason or _AT_THE_DESK)
    if body.seen != at.head and at.differs_from(checked):
        raise Conflict("head-moved")
    return counted_view(sheets.hand_in(visitor.repository, at, checked, signed, deliberate=True))


def _table(visitor: Visitor, tournament: str, number: int, table: int) -> sheets.SheetTable:
    return sheets.table_at(visitor.repository, find_for(visitor, tournament), number, table)


def _checked(visitor: Visitor, at: sheets.SheetTable, body: TypedSheetBody) -> CheckedSheet:
    return sheets.check(at, Sheet(body.sheet, None, finder_in(visitor.repository)))
