"""Tournaments as days: finding them with their games, and the other days that they are tied to."""

from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from inuit.app import tournaments
from inuit.app.auditing import stored_games
from inuit.app.locator import is_archive, is_stored
from inuit.app.other_days import OtherDays
from inuit.app.records import TOURNAMENT, TournamentRef, examine
from inuit.app.repository import Repository
from inuit.app.status import TournamentStatus, status_in, status_of
from inuit.base.refusal import Refusal, Unavailable
from inuit.features.importing.archive import open_archive, unpacked_around
from inuit.features.importing.importing import FAULTS_TO_KEEP
from inuit.features.privacy.screening import ErasureScreen
from inuit.game.findings import Report
from inuit.log.chain import without
from inuit.log.stream import Stream
from inuit.tournament.state import Round, Table
from inuit.tournament.table_audit import Games, TableRecord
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


def days_to_rank(repository: Repository, targets: Sequence[str]) -> list[Day]:
    """The days that a user names. One that comes from a file must pass its audit."""
    others = OtherDays(repository, targets)
    days = [open_day(repository, repository.locator.stream(it)) for it in targets]
    for day in days:
        _audited(day, others).require_no_faults()
    return days


def look_up(repository: Repository, target: str | Path) -> TournamentStatus:
    """The status of a tournament. A file of any name does not hide a stored one."""
    if isinstance(target, Path) or target.lower().endswith((".zip", ".jsonl")):
        day = open_day(repository, repository.locator.stream(target))
        return _audited(day, OtherDays(repository))
    return stored_day(repository, tournaments.find(repository, target)).status


def _audited(day: Day, others: OtherDays) -> TournamentStatus:
    """A day's status, with the faults of its file. What an import would refuse is not shown."""
    if day.audit:
        day.status.faults = [it.at(source=day.name) for it in others.checked(day.audit()).faults]
    if any(it.code not in FAULTS_TO_KEEP for it in day.status.faults):
        day.status.require_no_faults()
    return day.status


def open_day(repository: Repository, stream: Stream) -> Day:
    """The tournament in the store, in an archive, also an unpacked one, or in a file by itself."""
    name = stream.label
    if is_stored(stream):
        return stored_day(repository, tournaments.find(repository, name))
    if archive := open_archive(name) if is_archive(name) else unpacked_around(Path(name)):
        return Day(name, status_in(archive), archive.game_at, archive.audit)
    status = TournamentStatus(TOURNAMENT.read(reading := stream.read(), name))
    return Day(name, status, lambda _round, _table: None, lambda: examine(reading, name)[0])


def day_to_carry_over(repository: Repository, target: str) -> Tournament:
    """A tournament to go on from. A file brings back no child whom the store has erased."""
    day = open_day(repository, repository.locator.stream(target)).tournament
    if not repository.locator.has_store:
        return day
    erased = ErasureScreen(repository.store).unwanted_in(day.events)
    return TOURNAMENT.project([without(it, erased) for it in day.events]) if erased else day


def stored_day(repository: Repository, ref: TournamentRef) -> Day:
    """A stored tournament that has been found."""
    status = status_of(repository, repository.load(ref))
    return Day(ref.stream.label, status, stored_games(repository))


def related_days(repository: Repository, days: Collection[Tournament]) -> list[Tournament]:
    """The stored tournaments that share a child with these, directly or through other days."""
    if not (days and repository.locator.has_store):
        return []
    store, found = repository.store, list[Tournament]()
    seen, waiting = {it.id for it in days}, list(days)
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
            continue  # Whoever names a damaged one is told of that.
    return found
