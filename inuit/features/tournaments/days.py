"""Finding a tournament with its games, in the store or in files."""

import contextlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from inuit.app.locator import is_archive, is_path, is_stored
from inuit.app.records import TOURNAMENT, TournamentRef, examine
from inuit.app.repository import Repository
from inuit.base.refusal import Missing, Refusal
from inuit.features.importing.archive import member_for, open_archive, unpacked_around
from inuit.features.importing.importing import FAULTS_TO_KEEP
from inuit.features.privacy.screening import Arrival, Screen, Unwanted
from inuit.features.tournaments import running
from inuit.features.tournaments.status import TournamentStatus, status_in, status_of
from inuit.game.findings import Finding, Report, fault
from inuit.log.chain import as_bytes
from inuit.log.reading import Reading
from inuit.log.streams import ERASED_NAME, Stream
from inuit.tournament.audit import Games, TableRecord
from inuit.tournament.state import Round, Table
from inuit.tournament.tournament import Tournament
from inuit.tournament.unpacked import TOURNAMENT_FILE, standings_beside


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
    targets = [day_meant_by(repository, target) for target in targets]
    others = OtherDays(repository, targets)
    days = [open_day(repository, repository.locator.stream(target)) for target in targets]
    for day in days:
        _audited(day, others).require_no_faults()
    return days


def day_meant_by(repository: Repository, target: str) -> str:
    """The target; or if that is the folder of an unpacked archive, its tournament's record."""
    record = Path(target, TOURNAMENT_FILE)
    is_unpacked = repository.locator.means_a_folder(target) and standings_beside(record)
    return str(record) if is_unpacked else target


def is_day_file(target: str | Path) -> bool:
    """Of a tournament, only a Path, or a name ending in .zip or .jsonl, means a file."""
    return isinstance(target, Path) or target.lower().endswith((".zip", ".jsonl"))


def look_up(repository: Repository, target: str | Path) -> TournamentStatus:
    """The status of a tournament in a file or in the store."""
    if is_day_file(target):
        day = open_day(repository, repository.locator.stream(target))
        return _audited(day, OtherDays(repository))
    return stored_day(repository, running.find(repository, str(target))).status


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
    """The tournament in the store, in an archive, also an unpacked one, or in a file by itself.

    One from outside the store has no text that the store has erased.
    """
    name = stream.label
    if is_stored(stream):
        return stored_day(repository, running.find(repository, name))
    if archive := open_archive(name) if is_archive(name) else unpacked_around(Path(name)):
        day = TOURNAMENT.read(archive.tournament, name)
        games = filter(None, (archive.game_at(*place) for place in day.games.values()))
        arrivals = (Arrival(game.reading.events) for game in games)
        unwanted = Screen().unwanted_in(
            repository, itertools.chain([Arrival(day.events, name)], arrivals)
        )
        shown = archive.without(unwanted.left_out_of) if unwanted.digests else archive
        return Day(_called(day, name, unwanted), status_in(shown), shown.game_at, archive.audit)
    day = TOURNAMENT.read(reading := stream.read(), name)
    unwanted = Screen().unwanted_in(repository, [Arrival(day.events, name)])
    if unwanted.digests:
        day = TOURNAMENT.project(unwanted.left_out_of(day.events))
    return Day(
        _called(day, name, unwanted),
        TournamentStatus(day),
        lambda _round, _table: None,
        lambda: examine(reading, name)[0],
    )


def archived_game(repository: Repository, archive: str, path: str) -> bytes:
    """The record at a path into an archive, without the texts that the store has erased."""
    day = open_day(repository, repository.locator.stream(archive))
    for seated, table in day.tournament.games.values():
        if PureWindowsPath(path).match(member_for(seated, table)):
            return as_bytes(day.record_at(seated, table).reading.sound(path))
    raise Missing("no-file", path=path)


def _called(day: Tournament, name: str, unwanted: Unwanted) -> str:
    return f"{ERASED_NAME}-{day.id[:6]}" if name in unwanted.labels else name


def stored_day(repository: Repository, ref: TournamentRef) -> Day:
    """Load a stored tournament as a day, with its games in the store."""
    status = status_of(repository, repository.load(ref))
    return Day(ref.stream.label, status, stored_games(repository))


def stored_games(repository: Repository) -> Games:
    """Finds a table's game in the store, which is not opened before one is asked for."""

    def find(_: Round, table: Table) -> TableRecord | None:
        name = repository.store.name_of(str(table.game))
        return TableRecord(name, repository.store.stream(name).read()) if name else None

    return find
