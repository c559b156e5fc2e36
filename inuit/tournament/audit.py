"""The audit of a tournament: its chain, its events, and the game at each of its tables.

It goes through the events as they happened, and asks what the commands ask.
"""

from collections.abc import Iterator
from dataclasses import replace

from inuit.base.models import Event
from inuit.base.refusal import Refusal
from inuit.game.findings import (
    Finding,
    Report,
    report_on,
    unbroken_run,
    warning,
)
from inuit.log.chain import Sealed
from inuit.log.reading import Reading
from inuit.tournament import projector
from inuit.tournament.corrections import CorrectionLog, is_correction
from inuit.tournament.decider import objections_to
from inuit.tournament.events.days import (
    EntrantsMatched,
)
from inuit.tournament.events.results import (
    GameLinked,
    TableCleared,
)
from inuit.tournament.events.rounds import (
    EntrantMoved,
    RoundSeated,
    RoundUnseated,
    SeatsSwapped,
)
from inuit.tournament.seating import has_top_four, unmet_wishes
from inuit.tournament.state import Round, Table
from inuit.tournament.table_audit import Games, TableAuditor
from inuit.tournament.tournament import Tournament


def audit_tournament(
    reading: Reading, source: str, head: str | None, games: Games | None
) -> tuple[Report, Tournament | None]:
    """Every finding, also on its games. Without `games`, they are taken on trust with a warning."""
    try:
        events = unbroken_run(reading.events)
        tournament = projector.project(events) if events else None
    except Refusal as refusal:
        return report_on(reading, source, [Finding.of(refusal.notice)], head), None
    if tournament is None:
        return report_on(reading, source, [], head), None
    auditor = _Auditor(tournament, games)
    findings = list(auditor.findings())
    report = report_on(reading, source, findings, head)
    helped = [_of_a_tournaments_head(it, tournament) for it in report.findings]
    report = replace(report, findings=helped, matches=tournament.matches)
    return report.including(auditor.tables.reports), tournament


def _of_a_tournaments_head(finding: Finding, tournament: Tournament) -> Finding:
    """A finding as it holds for a tournament. A later match changes none of its results."""
    if finding.code == "head-not-found":
        return finding.hint("head-of-a-game")
    if finding.code == "changed-after-head":
        later = tournament.events[-finding.values["count"] :]
        if all(it["type"] == EntrantsMatched.type for it in later):
            return replace(finding, code="matched-after-head", severity="warning")
    return finding


class _Auditor:
    def __init__(self, tournament: Tournament, games: Games | None) -> None:
        self._tournament, self._games = tournament, games
        self._corrections, self.tables = CorrectionLog(), TableAuditor(tournament, games)
        # What a later event has replaced decides no rank, and a replaced game is in no archive.
        self._last_of = {_subject(it): it["seq"] for it in tournament.events}

    def findings(self) -> Iterator[Finding]:
        for before, sealed, event in projector.replay(self._tournament):
            yield from self._corrections.take(before, sealed, event)
            yield from (it.at(seq=sealed["seq"]) for it in self._on_event(before, sealed, event))
        tables = [(it, table) for it in self._tournament.rounds for table in it.tables]
        for seated, table in tables:
            yield from _at(seated, table, self._on_table(seated, table))
        yield from self._on_final()
        if self._games is None and any(table.record for _, table in tables):
            yield warning("games-not-checked")

    def _on_event(self, before: Tournament, sealed: Sealed, event: Event) -> Iterator[Finding]:
        yield from map(Finding.of, objections_to(before, event))
        if self._last_of[_subject(sealed)] != sealed["seq"]:
            return
        if isinstance(event, GameLinked):
            seated = self._tournament.round(event.round)
            table = seated.tables[event.table - 1]
            yield from _at(seated, table, self.tables.on_link(before, seated, table, event))
        elif isinstance(event, RoundSeated | EntrantMoved | SeatsSwapped):
            event.apply(after := before.copy())
            if after.round().final and not has_top_four(after):
                yield warning("not-top-four")

    def _on_final(self) -> Iterator[Finding]:
        """Who would be in the final by the results that were corrected after its seating."""
        now = self._tournament
        if now.rounds and now.round().final:
            since = now.events[self._last_of[RoundSeated.type, len(now.rounds), None] :]
            if any(map(is_correction, since)):
                missed = (
                    it for it in unmet_wishes(now, now.round()) if it.code == "other-finalists"
                )
                yield from (replace(Finding.of(it), severity="warning") for it in missed)

    def _on_table(self, seated: Round, table: Table) -> Iterator[Finding]:
        slip, tied = table.slip, table.record
        if slip and tied and table.disputed:
            found = warning("slip-disagrees", slip=slip.points, points=tied.points)
            yield self._corrections.with_author_of_slip(found, seated.number, table.number)
        if table.game and tied is None:
            yield from self.tables.on_uncounted(seated, table)


def _subject(sealed: Sealed) -> tuple[object, ...]:
    """What an event is about. Of those with one subject, the last replaces the others."""
    kind, data = sealed["type"], sealed["data"]
    if kind in (
        RoundSeated.type,
        RoundUnseated.type,
        EntrantMoved.type,
        SeatsSwapped.type,
    ):
        return RoundSeated.type, data["round"], None
    kind = GameLinked.type if kind == TableCleared.type and data.get("with_game") else kind
    return kind, data.get("round"), data.get("table")


def _at(seated: Round, table: Table, findings: Iterator[Finding]) -> Iterator[Finding]:
    where = {"round": seated.number, "table": table.number}
    return (replace(it, values={**it.values, **where}) for it in findings)
