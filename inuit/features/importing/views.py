"""What became of an import."""

import operator

from pydantic import Field

from inuit.features.importing.importing import Imported
from inuit.views.typed import ReasonView, TypedView


class ImportedView(TypedView):
    """What became of a record."""

    game: str
    outcome: str
    added: int
    left_out: int = Field(
        default=0,
        exclude_if=operator.not_,
        description="How many texts name someone whom the store has erased, if any do.",
    )


class ImportedFileView(ImportedView):
    """What became of a record in a file."""

    file: str


class RefusedFileView(TypedView):
    """A file that could not be imported."""

    file: str
    outcome: str = "refused"
    refusal: ReasonView


def imported_view(imported: Imported) -> ImportedView:
    """What became of a record."""
    return ImportedView(
        game=imported.name,
        outcome=imported.outcome,
        added=imported.added,
        left_out=imported.left_out,
    )
