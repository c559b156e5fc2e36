"""What became of a sheet that was handed in."""

from typing import Literal

from pydantic import Field

from inuit.base.language import _
from inuit.base.refusal import Refusal
from inuit.base.text import printable, spaced
from inuit.features.tournaments.sheets import HandedIn
from inuit.game.sheets.header import SheetPlace
from inuit.tournament.tournament import dispute_at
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


def counted_view(handed_in: HandedIn) -> SheetOutcomeView:
    """A sheet that is now its table's game, though the table's slip may say otherwise."""
    at, checked, change = handed_in
    seated = change.after.round(at.seated.number)
    table = change.after.table(seated.number, at.table.number)
    is_changed = bool(change.added) or at.differs_from(checked)
    disputes = [dispute_at(seated, table)] if table.disputed else []
    against_slip = checked.problems[:1] if disputes else []
    if disputes:
        said = [_("disagrees with its slip"), *map(message, disputes)]
        said += [line for problem in against_slip for line in offers(problem)]
    elif table.differs and table.overruled:
        said = [_("stored, but the slip counts, as was decided")]
    else:
        how = _("corrected") if at.table.record else _("counted")
        how = how if is_changed else _("counts already")
        points = spaced(table.result.points if table.result else ())
        where = _("round {round}, table {table}", round=seated.number, table=table.number)
        said = [f"{how} ({where}: {points})"]
    return SheetOutcomeView(
        source=checked.source or "",
        round=seated.number,
        table=table.number,
        outcome="disagrees" if table.differs and table.verdict != "record" else "counted",
        changed=is_changed,
        problems=[ReasonView.of(dispute) for dispute in disputes],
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
