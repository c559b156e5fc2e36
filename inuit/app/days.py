"""The stored tournaments that a decision about their children must know, and recording it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial

from inuit.app.records import TOURNAMENT
from inuit.app.repository import RecordRef, Repository
from inuit.base.refusal import Refusal, Unavailable
from inuit.tournament.decider import allow
from inuit.tournament.events import TournamentEvent
from inuit.tournament.tournament import Tournament


def related_days(repository: Repository, ids: Iterable[str]) -> list[Tournament]:
    """The stored tournaments with these ids, and all that are matched with them or with those."""
    found: list[Tournament] = []
    seen: set[str] = set()
    waiting = set(ids)
    while waiting:
        seen |= waiting
        found += (days := stored_tournaments(repository, waiting))
        later = (repository.streams.mentioning("tournament", day_id) for day_id in waiting)
        waiting = set[str]().union(*later, *(day.matches for day in days)) - seen
    return found


def stored_tournaments(repository: Repository, ids: Collection[str]) -> list[Tournament]:
    """The tournaments with these ids, as far as the store has them and they can be read."""
    found = []
    for version in filter(None, map(repository.streams.version, ids)):
        try:
            found.append(repository.load(repository.cached_ref(TOURNAMENT, version)))
        except Unavailable:
            raise
        except Refusal:
            continue  # The damage is reported when that tournament is asked for by name.
    return found


def stored_days(repository: Repository) -> list[Tournament]:
    """Every stored tournament that can be read, oldest first."""
    ids = repository.streams.mentioning("tournament", "") if repository.locator.has_store else []
    return stored_tournaments(repository, ids)


def append_to_days(work: Repository, decision: Mapping[str, Sequence[TournamentEvent]]) -> None:
    """Append the events of a decision to the stored days with those ids."""
    for day_id, events in decision.items():
        ref = RecordRef(TOURNAMENT, work.streams.stream(str(work.streams.name_of(day_id))))
        work.execute(ref, partial(allowed, events))


def allowed(events: Sequence[TournamentEvent], day: Tournament) -> list[TournamentEvent]:
    """Events that were decided earlier, provided that the day as it is now still allows them."""
    return allow(day, *events)
