"""Who changed what in a tournament, when, and from what."""

from collections.abc import Iterator, Sequence

from inuit.game.findings import Finding, warning
from inuit.log.chain import Sealed, time_of
from inuit.models import Event
from inuit.tournament.events import EntrantListed, GameTied, SettingsChanged, SlipEntered
from inuit.tournament.projector import listed_entrant
from inuit.tournament.state import Entrant
from inuit.tournament.tournament import Tournament


class CorrectionLog:
    """Is shown a tournament's events in order, and tells which of them change an earlier one."""

    def __init__(self) -> None:
        self._slips: dict[tuple[int, int], dict[str, str | None]] = {}

    def take(self, before: Tournament, sealed: Sealed, event: Event) -> list[Finding]:
        """A warning for each thing that the event changes, with its value in `was` and `now`."""
        when = time_of(sealed)
        found = [it.at(seq=sealed["seq"]) for it in self._changes(before, event, when)]
        if isinstance(event, SlipEntered):
            self._slips[event.round, event.table] = {"by": event.personal.get("by"), "when": when}
        return found

    def with_author_of_slip(self, finding: Finding, round_number: int, table: int) -> Finding:
        """A finding that also says who entered a table's latest slip, and when."""
        return finding.hint("slip-entered", **self._slips[round_number, table])

    def _changes(self, before: Tournament, event: Event, when: str) -> Iterator[Finding]:
        match event:
            case EntrantListed() if known := before.entrants.get(event.entrant):
                was, now = _details(known), _details(listed_entrant(event, known))
                signed = _signed(event, when)
                yield warning("entrant-corrected", number=known.number, was=was, now=now, **signed)
            case SlipEntered() | GameTied():
                yield from self._result_changes(before, event, when)
            case SettingsChanged() if _has_results(before):
                was, now = (",".join(it.settings.tie_breaks) for it in (before, event))
                if was != now:
                    yield warning("tie-breaks-changed", was=was, now=now, when=when)

    def _result_changes(
        self, before: Tournament, event: SlipEntered | GameTied, when: str
    ) -> Iterator[Finding]:
        table = before.table(event.round, event.table)
        where = {"round": event.round, "table": event.table}
        if event.corrects and table.result:
            was, now = _spaced(table.result.points), _spaced(event.points)
            found = warning("result-corrected", **where, was=was, now=now, **_signed(event, when))
            found = found.hint("seat-order", items=[before.labels[it] for it in table.seats])
            by_slip = table.result is table.slip
            yield self.with_author_of_slip(found, event.round, event.table) if by_slip else found
        if isinstance(event, GameTied) and table.game not in (None, event.game):
            yield warning("game-replaced", **where, when=when)


def _signed(event: EntrantListed | SlipEntered | GameTied, when: str) -> dict[str, str | None]:
    return {"when": when, "reason": event.personal.get("reason"), "by": event.personal.get("by")}


def _details(entrant: Entrant) -> str:
    return ", ".join(filter(None, [entrant.name, entrant.class_label, entrant.group]))


def _spaced(points: Sequence[int]) -> str:
    return " ".join(map(str, points))


def _has_results(tournament: Tournament) -> bool:
    return any(table.result for it in tournament.rounds for table in it.tables)
