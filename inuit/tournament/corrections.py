"""Who changed what in a tournament, when, and from what."""

from collections.abc import Iterator

from inuit.base.clock import local_time
from inuit.base.models import Event
from inuit.base.text import spaced
from inuit.game.findings import Finding, warning
from inuit.log.chain import Sealed
from inuit.tournament.events import SignedEvent
from inuit.tournament.events.days import SettingsChanged
from inuit.tournament.events.entrants import EntrantListed, EntrantRemoved
from inuit.tournament.events.results import (
    DisputeSettled,
    GameLinked,
    Result,
    SlipEntered,
    TableCleared,
)
from inuit.tournament.events.rounds import EntrantMoved, RoundUnseated, SeatsSwapped
from inuit.tournament.state import Entrant, Table
from inuit.tournament.tournament import Tournament


class CorrectionLog:
    """Is shown a tournament's events in order, and tells which of them change an earlier one."""

    def __init__(self) -> None:
        self._slips: dict[tuple[int, int], dict[str, str | None]] = {}

    def take(self, before: Tournament, sealed: Sealed, event: Event) -> list[Finding]:
        """A warning for each thing that the event changes, with its value in `was` and `now`."""
        when = local_time(sealed["at"])
        found = list(self._changes(before, event, when))
        if isinstance(event, SignedEvent):
            signature = "signed-with-reason" if "reason" in event.personal else "signed"
            found += (
                finding.hint(signature, **_signed(event, when))
                for finding in mishaps(before, event)
            )
        if isinstance(event, SlipEntered):
            self._slips[event.round, event.table] = {"by": event.personal.get("by"), "when": when}
        return [finding.at(seq=sealed["seq"]) for finding in found]

    def with_author_of_slip(self, finding: Finding, round_number: int, table: int) -> Finding:
        """A finding that also says who entered a table's latest slip, and when."""
        return finding.hint("slip-entered", **self._slips[round_number, table])

    def _changes(self, before: Tournament, event: Event, when: str) -> Iterator[Finding]:
        match event:
            case EntrantListed() if known := before.entrants.get(event.entrant):
                was, now = details_of(known), details_of(event.as_entrant(known))
                signed = _signed(event, when)
                yield warning("entrant-corrected", number=known.number, was=was, now=now, **signed)
            case SlipEntered() | GameLinked():
                yield from self._result_changes(before, event, when)
            case SettingsChanged() if _has_results(before):
                was, now = (",".join(side.settings.tie_breaks) for side in (before, event))
                if was != now:
                    yield warning("tie-breaks-changed", was=was, now=now, when=when)

    def _result_changes(self, before: Tournament, event: Result, when: str) -> Iterator[Finding]:
        table = before.table(event.round, event.table)
        where = {"round": event.round, "table": event.table}
        if event.corrects and (replaced := replaced_by(event, table)):
            was, now = spaced(replaced.points), spaced(event.points)
            found = warning("result-corrected", **where, was=was, now=now, **_signed(event, when))
            found = found.hint(
                "seat-order", items=[before.labels[number] for number in table.seats]
            )
            by_slip = replaced is table.slip
            yield self.with_author_of_slip(found, event.round, event.table) if by_slip else found
        if isinstance(event, GameLinked) and table.game not in (None, event.game):
            yield warning("game-replaced", **where, when=when)


def replaced_by(correction: Result, table: Table) -> Result | None:
    """What a correction takes the place of. A record that waits or agrees replaces no slip."""
    agrees = table.slip and table.slip.points == correction.points
    leaves_slip = isinstance(correction, GameLinked) and (correction.waits or agrees)
    return table.record if leaves_slip and table.record else table.result


def mishaps(before: Tournament, event: Event) -> Iterator[Finding]:
    """What an event says has gone otherwise than it was planned."""
    match event:
        case EntrantRemoved():
            number = event.entrant
            yield warning("entrant-removed", name=before.labels[number], number=number)
        case RoundUnseated() if before.round().final:
            yield warning("final-unseated")
        case RoundUnseated():
            yield warning("round-unseated", round=event.round)
        case EntrantMoved():
            where = {"round": event.round, "table": event.table}
            name, old = before.labels[event.entrant], before.round().table_of(event.entrant)
            if old:
                yield warning("entrant-moved", name=name, old=old.number, **where)
            else:
                yield warning("entrant-joined", name=name, **where)
        case SeatsSwapped():
            yield from _stand_in(before, event)
        case SlipEntered() | GameLinked() | DisputeSettled() | TableCleared():
            yield from _at_a_table(before, before.table(event.round, event.table), event)


def _stand_in(before: Tournament, event: SeatsSwapped) -> Iterator[Finding]:
    """A child without a seat who takes another's. Two who both play on are no mishap."""
    for newcomer, replaced in ((event.one, event.other), (event.other, event.one)):
        table = before.round().table_of(replaced)
        if table and not before.round().table_of(newcomer):
            names = {"name": before.labels[newcomer], "other": before.labels[replaced]}
            yield warning("seat-taken", round=event.round, table=table.number, **names)


def _at_a_table(
    before: Tournament,
    table: Table,
    event: Result | DisputeSettled | TableCleared,
) -> Iterator[Finding]:
    where = {"round": event.round, "table": event.table}
    match event:
        case SlipEntered() | GameLinked():
            pairs = zip(table.seats, event.points, strict=True)
            absent = (number for number, points in pairs if points is None)
            if names := [
                before.labels[number]
                for number in absent
                if not table.result or number in table.scores
            ]:
                yield warning("did-not-play", items=names, **where)
        case DisputeSettled() if table.slip and table.record:
            code = "slip-counts" if event.counts == "slip" else "record-counts"
            yield warning(code, slip=table.slip.points, points=table.record.points, **where)
        case TableCleared(with_game=False) if table.slip and table.record:
            yield warning("slip-cleared", was=spaced(table.slip.points), **where)
        case TableCleared():
            if table.result:
                yield warning("table-cleared", was=spaced(table.result.points), **where)
            if table.game and event.with_game:
                yield warning("game-set-aside", **where)


def is_correction(sealed: Sealed) -> bool:
    """Whether an event of a tournament changes or takes back a result."""
    is_ruling = sealed["type"] in (DisputeSettled.type, TableCleared.type)
    return is_ruling or bool(sealed["data"].get("corrects"))


def details_of(entrant: Entrant) -> str:
    """An entrant's name, any short name, class and group."""
    details = [entrant.spoken_name, entrant.short_name, entrant.class_label, entrant.group]
    return ", ".join(filter(None, details))


def _signed(event: SignedEvent, when: str) -> dict[str, str | None]:
    return {"when": when, "reason": event.personal.get("reason"), "by": event.personal.get("by")}


def _has_results(tournament: Tournament) -> bool:
    return any(table.result for seated in tournament.rounds for table in seated.tables)
