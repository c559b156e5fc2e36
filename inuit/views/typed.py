"""What all views share, and the views of refusals, events and audits.

All JSON leaves as a `TypedView`, for the command line, the service and the library alike. So a key
that no view names cannot leave.
"""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from inuit.base.refusal import Notice, Refusal, may_stand
from inuit.game.findings import Finding, Report
from inuit.log.chain import Sealed, texts_of
from inuit.views.refusals import explain, message, outcome, sentence

Item = TypeVar("Item")


class TypedView(BaseModel):
    """The base of every result that is given out as JSON."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, serialize_by_alias=True
    )

    def as_json(self) -> dict[str, Any]:
        """The same as plain dicts, lists, strings and numbers."""
        return self.model_dump(mode="json")


class Page(TypedView, Generic[Item]):
    """Part of a list. `next` is the offset of the part after it, if there is one."""

    items: list[Item]
    next: int | None

    @classmethod
    def of(cls, found: Iterable[Item], limit: int, offset: int) -> Self:
        """The part at an offset. One item more than the limit shows that the list goes on."""
        items = list(found)
        return cls(items=items[:limit], next=offset + limit if items[limit:] else None)


class ReasonView(TypedView):
    """What is wrong, and where."""

    code: str
    line: int | None = None
    turn: int | None = None
    player: str | None = None
    message: str

    @classmethod
    def of(cls, reason: Notice | Refusal, **more: Any) -> Self:
        """A refusal's or a notice's code, place and words."""
        _, line, turn, player, _ = reason.place
        return cls(
            code=reason.code, line=line, turn=turn, player=player, message=message(reason), **more
        )


class RepairView(TypedView):
    """A small change that would mend a refused sheet or turn. None is made unless it is chosen."""

    code: str
    turn: int = Field(description="The turn at which the change begins; 0 is the start.")
    line: int | None = Field(description="The line of the sheet. A recorded turn has none.")
    text: str = Field(description="The new line; two for a swap, and none if one is taken out.")
    was: str
    replaces: list[int] = Field(
        description="The lines that those of `text` replace. With none, it goes in before `line`."
    )
    message: str
    outcome: str = Field(description="How far it takes the game, and what else fits as well.")


def repair_views(reason: Refusal | Notice) -> list[RepairView]:
    """The repairs that come with a refusal or a finding, the likeliest first."""
    return [
        RepairView(
            code=repair.reason.code,
            turn=repair.turn,
            line=repair.line,
            text=repair.text,
            was=repair.was,
            replaces=list(repair.replaces),
            message=sentence(repair.reason),
            outcome=outcome(repair),
        )
        for repair in reason.repairs
    ]


class RefusedView(ReasonView):
    """A refusal, with any `others` that came with it."""

    others: list[ReasonView]
    problem: str = Field(description="`message` without its ways out, which speak of commands.")
    may_stand: bool = Field(description="Whether it is a broken rule that a ruling lets stand.")
    repairs: list[RepairView]


class FindingView(ReasonView):
    """One finding of an audit."""

    severity: str
    seq: int | None = Field(description="The number of the event. `line` is where it stands.")
    source: str = Field(description="The record that it is in, which may be a tournament's game.")
    repairs: list[RepairView] = Field(description="Only a finding on a sheet has any.")


class AuditView(TypedView):
    """A record's audit."""

    game: str
    ok: bool
    events: int
    head: str | None
    findings: list[FindingView]

    def __bool__(self) -> bool:
        return self.ok


def placed_view(reason: Notice | Refusal) -> ReasonView:
    """A reason whose message begins with its place, for a list that covers several files."""
    return ReasonView.of(reason).model_copy(update={"message": explain(reason)})


def refused_view(refusal: Refusal) -> RefusedView:
    """Why a command or a request failed. Of several refusals, the first leads."""
    first, *others = refusal.refusals
    return RefusedView.of(
        first,
        others=[ReasonView.of(other) for other in others],
        problem=sentence(first),
        may_stand=may_stand(first),
        repairs=repair_views(first),
    )


def audit_view(report: Report, *, strict: bool = False) -> AuditView:
    """One record's audit."""
    return AuditView(
        game=report.source,
        ok=report.ok(strict=strict),
        events=report.events,
        head=report.head,
        findings=[_finding_view(finding, report.source) for finding in report.findings],
    )


def _finding_view(finding: Finding, source: str) -> FindingView:
    place = finding.place
    return FindingView.of(
        finding,
        severity=finding.severity,
        seq=place.seq,
        source=place.source or source,
        repairs=repair_views(finding),
    )


# It is no `TypedView`, as the feed makes these by the million, straight from their lines.
@dataclass(frozen=True, slots=True, kw_only=True)
class EventView:
    """A line of a record, with its texts in the place of their salted values."""

    seq: int
    type: str
    v: int
    at: str
    data: dict[str, Any]
    texts: dict[str, str | None] = field(default_factory=dict)
    hash: str

    def as_json(self) -> dict[str, Any]:
        """The same as plain dicts, lists, strings and numbers."""
        return asdict(self)


def event_view(event: Sealed) -> EventView:
    """One event, with its texts."""
    return EventView(
        seq=event["seq"],
        type=event["type"],
        v=event["v"],
        at=event["at"],
        data=event["data"],
        texts=texts_of(event),
        hash=event["hash"],
    )
