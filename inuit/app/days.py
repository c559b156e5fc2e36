"""Tournaments as days: finding them with their games, and the other days that they are tied to."""

import contextlib
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from inuit.app import tournaments
from inuit.app.archive import Archive, open_archive, unpacked_around
from inuit.app.auditing import stored_games
from inuit.app.locator import is_archive
from inuit.app.records import TOURNAMENT, TournamentRef
from inuit.app.repository import Repository
from inuit.app.status import look_up, status_in, status_of
from inuit.log.chain import digest_of, personal_values, without
from inuit.refusal import Notice, Unreadable
from inuit.tournament.table_audit import Games
from inuit.tournament.tournament import Tournament


class Day(NamedTuple):
    """A tournament, what its user calls it, and where its games are."""

    name: str
    tournament: Tournament
    games: Games
    troubles: Sequence[Notice] = ()
    """Why any of its games does not count as it is now."""


def open_day(repository: Repository, target: str) -> Day:
    """The tournament in an archive, also an unpacked one, in a file, or in the store."""
    if is_archive(target):
        return _archived_day(target, open_archive(target))
    if not target.lower().endswith(".jsonl"):
        return stored_day(repository, tournaments.find(repository, target))
    if archive := unpacked_around(Path(target)):
        return _archived_day(target, archive)
    return Day(target, look_up(repository, target).tournament, lambda _round, _table: None)


def day_to_carry_over(repository: Repository, target: str) -> Tournament:
    """A tournament to go on from. An older copy brings back no name that the store has erased."""
    day = open_day(repository, target).tournament
    if not repository.locator.has_store:
        return day
    digests = [digest_of(value) for _, _, value in personal_values(day.events)]
    erased = repository.store.erased_among(digests)
    return TOURNAMENT.project([without(it, erased) for it in day.events]) if erased else day


def stored_day(repository: Repository, ref: TournamentRef) -> Day:
    """A stored tournament that has been found."""
    status = status_of(repository, repository.load(ref))
    return Day(ref.stream.label, status.tournament, stored_games(repository), status.troubles())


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
    """Those with these ids, as far as the store has them and they can be read."""
    found = []
    for version in repository.store.versions(list(ids)).values():
        with contextlib.suppress(Unreadable):  # Whoever names a damaged one is told of that.
            found.append(repository.load(repository.cached_ref(TOURNAMENT, version)))
    return found


def _archived_day(name: str, archive: Archive) -> Day:
    status = status_in(archive)
    return Day(name, status.tournament, archive.game_at, status.troubles())
