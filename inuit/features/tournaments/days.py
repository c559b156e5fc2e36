"""Finding a tournament with its games, in the store or in files, and the days matched with it."""

import contextlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from inuit.app.locator import is_archive, is_path, is_stored
from inuit.app.records import TOURNAMENT, TournamentRef, examine
from inuit.app.repository import Repository
from inuit.base.refusal import Refusal, Unavailable
from inuit.features.importing.archive import open_archive, unpacked_around
from inuit.features.importing.importing import FAULTS_TO_KEEP
from inuit.features.privacy.screening import ErasureScreen
from inuit.features.tournaments import running
from inuit.features.tournaments.status import TournamentStatus, status_in, status_of
from inuit.game.findings import Finding, Report, fault
from inuit.log.chain import without
from inuit.log.reading import Reading
from inuit.log.streams import Stream
from inuit.tournament.audit import Games, TableRecord
from inuit.tournament.state import Round, Table
from inuit.tournament.tournament import Tournament


class Day(NamedTuple):
    """A tournament, what its user calls it, and where its games are."""

    name: str
    status: TournamentStatus
    games: Games
    audit: Callable[[], Report] | None = None
    """The audit of a day that comes from a file. A stored one was checked as it was written."""

    @property
    def tournament(self) -> Tournament:
        """Its tournament."""
        return self.status.tournament

    def record_at(self, seated: Round, table: Table) -> TableRecord:
        """The record of a table's game, which must be there."""
        if (found := self.games(seated, table)) is None:
            where = {"round": seated.number, "table": table.number}
            raise Refusal("game-missing", **where).at(source=self.name)
        return found


class OtherDays:
    """Checks a day's matches against the other days, stored or in `targets`, read on demand."""

    def __init__(self, repository: Repository, targets: Sequence[str] = ()) -> None:
        self._repository, self._targets = repository, targets

    def checked(self, report: Report) -> Report:
        """The report, with a fault for each match with an entrant whom the other day lacks."""
        faults = list(self._faults(report))
        return replace(report, findings=(*report.findings, *faults)) if faults else report

    def _faults(self, report: Report) -> Iterator[Finding]:
        for day_id, pairs in report.matches.items():
            copies = [(name, day) for name, day in self._in_files if day.id == day_id]
            if copies := [*copies, *self._stored(day_id)]:
                # A day only gains entrants, so the copy with the most is the latest.
                count, name = max((len(day.entrants), name) for name, day in copies)
                for own, theirs in pairs:
                    if own and theirs and theirs > count:
                        yield fault(
                            "no-such-match", number=own, other=theirs, name=name, count=count
                        )

    @cached_property
    def _in_files(self) -> list[tuple[str, Tournament]]:
        days = []
        for target in filter(is_path, self._targets):
            with contextlib.suppress(Refusal):  # It is a game, or its own audit says what is wrong.
                days.append((target, TOURNAMENT.read(self._reading_of(target), target)))
        return days

    def _reading_of(self, target: str) -> Reading:
        if is_archive(target):
            return open_archive(target).tournament
        return self._repository.locator.stream(target).read()

    def _stored(self, day_id: str) -> list[tuple[str, Tournament]]:
        repository = self._repository
        with contextlib.suppress(Refusal):  # If the store cannot be read, check without it.
            if repository.locator.has_store and (version := repository.store.version(day_id)):
                return [(version.name, repository.load(repository.cached_ref(TOURNAMENT, version)))]
        return []


def days_to_rank(repository: Repository, targets: Sequence[str]) -> list[Day]:
    """The days that a user names. One that comes from a file must pass its audit."""
    others = OtherDays(repository, targets)
    days = [open_day(repository, repository.locator.stream(target)) for target in targets]
    for day in days:
        _audited(day, others).require_no_faults()
    return days


def look_up(repository: Repository, target: str | Path) -> TournamentStatus:
    """A tournament's status. Only a Path, or a name ending in .zip or .jsonl, means a file."""
    if isinstance(target, Path) or target.lower().endswith((".zip", ".jsonl")):
        day = open_day(repository, repository.locator.stream(target))
        return _audited(day, OtherDays(repository))
    return stored_day(repository, running.find(repository, target)).status


def _audited(day: Day, others: OtherDays) -> TournamentStatus:
    """A day's status, with the faults of its file. A fault that bars an import is raised."""
    if day.audit:
        day.status.faults = [
            finding.at(source=day.name) for finding in others.checked(day.audit()).faults
        ]
    if any(reason.code not in FAULTS_TO_KEEP for reason in day.status.faults):
        day.status.require_no_faults()
    return day.status


def open_day(repository: Repository, stream: Stream) -> Day:
    """The tournament in the store, in an archive, also an unpacked one, or in a file by itself."""
    name = stream.label
    if is_stored(stream):
        return stored_day(repository, running.find(repository, name))
    if archive := open_archive(name) if is_archive(name) else unpacked_around(Path(name)):
        return Day(name, status_in(archive), archive.game_at, archive.audit)
    status = TournamentStatus(TOURNAMENT.read(reading := stream.read(), name))
    return Day(name, status, lambda _round, _table: None, lambda: examine(reading, name)[0])


def day_to_carry_over(repository: Repository, target: str) -> Tournament:
    """The day to carry entrants over from, without any text that the store has erased."""
    day = open_day(repository, repository.locator.stream(target)).tournament
    if not repository.locator.has_store:
        return day
    erased = ErasureScreen(repository.store).unwanted_in(day.events)
    return TOURNAMENT.project([without(event, erased) for event in day.events]) if erased else day


def stored_day(repository: Repository, ref: TournamentRef) -> Day:
    """Load a stored tournament as a day, with its games in the store."""
    status = status_of(repository, repository.load(ref))
    return Day(ref.stream.label, status, stored_games(repository))


def related_days(repository: Repository, days: Collection[Tournament]) -> list[Tournament]:
    """The stored tournaments that share a child with these, directly or through other days."""
    if not (days and repository.locator.has_store):
        return []
    store, found = repository.store, list[Tournament]()
    seen, waiting = {day.id for day in days}, list(days)
    while waiting:
        day = waiting.pop()
        near = {*day.matches, *store.mentioning("tournament", day.id)} - seen
        seen |= near
        waiting += (more := stored_tournaments(repository, near))
        found += more
    return found


def stored_tournaments(repository: Repository, ids: Iterable[str]) -> list[Tournament]:
    """The tournaments with these ids, as far as the store has them and they can be read."""
    found = []
    for version in repository.store.versions(list(ids)).values():
        try:
            found.append(repository.load(repository.cached_ref(TOURNAMENT, version)))
        except Unavailable:
            raise
        except Refusal:
            continue  # The damage is reported when that tournament is asked for by name.
    return found


def stored_games(repository: Repository) -> Games:
    """Finds a table's game in the store, which is not opened before one is asked for."""

    def find(_: Round, table: Table) -> TableRecord | None:
        name = repository.store.name_of(str(table.game))
        return TableRecord(name, repository.store.stream(name).read()) if name else None

    return find
