"""What became of a sheet that was handed in."""

from typing import Literal

from pydantic import Field

from inuit.app.repository import Change
from inuit.base.language import _
from inuit.base.refusal import Refusal
from inuit.base.text import printable, spaced
from inuit.features.tournaments.views import corrects
from inuit.game.sheets.checking import CheckedSheet
from inuit.game.sheets.header import SheetPlace
from inuit.tournament.tournament import Tournament, dispute_at
from inuit.views.refusals import explain, message, offers
from inuit.views.typed import ReasonView, RepairView, TypedView, repair_views


class SheetOutcomeView(TypedView):
    """One sheet of those that were handed in together."""

    source: str
    round: int | None
    table: int | None
    outcome: Literal["counted", "disagrees", "refused"]
    changed: bool = Field(description="False if nothing was written, as when it counted already.")
    problems: list[ReasonView]
    repairs: list[RepairView]
    message: str


def counted_view(
    round_number: int | None, number: int, change: Change[Tournament], checked: CheckedSheet
) -> SheetOutcomeView:
    """A sheet that is now its table's game, though the table's slip may say otherwise."""
    seated, table = change.after.round(round_number), change.after.table(round_number, number)
    problems = [dispute_at(seated, table)] if table.disputed else []
    against_slip = checked.problems[:1] if table.disputed else []
    if problems:
        said = [_("disagrees with its slip"), *map(message, problems)]
        said += [line for problem in against_slip for line in offers(problem)]
    else:
        how = _("counted") if change.added else _("counts already")
        how = _("corrected") if corrects(change) else how
        points = spaced(table.result.points if table.result else ())
        where = _("round {round}, table {table}", round=seated.number, table=table.number)
        said = [f"{how} ({where}: {points})"]
    return SheetOutcomeView(
        source=checked.source or "",
        round=seated.number,
        table=table.number,
        outcome="disagrees" if problems else "counted",
        changed=change.added > 0,
        problems=[ReasonView.of(problem) for problem in problems],
        repairs=[view for problem in against_slip for view in repair_views(problem)],
        message=_lines(checked.source or "", said),
    )


def refused_sheet_view(source: str, place: SheetPlace, refusal: Refusal) -> SheetOutcomeView:
    """A sheet of which nothing was written."""
    said = [line for one in refusal.refusals for line in explain(one).split("\n")]
    return SheetOutcomeView(
        source=source,
        round=place.round,
        table=place.table,
        outcome="refused",
        changed=False,
        problems=[ReasonView.of(one) for one in refusal.refusals],
        repairs=repair_views(refusal),
        message=_lines(source, [_("refused"), *said]),
    )


def _lines(source: str, said: list[str]) -> str:
    return (f"{printable(source)}: " if source else "") + "\n  ".join(said)
