"""The store's lists of games and tournaments, and how they are made again."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

from inuit.app.records import type_of
from inuit.app.repository import Repository
from inuit.base.refusal import Refusal, Unreadable, WrongCall
from inuit.base.text import tidy
from inuit.features.tournaments import subscribers
from inuit.game.sheets.header import read_date
from inuit.log.streams import Filter, Listed
from inuit.tournament.competitors import games_of

STATES = ("playing", "finished", "stopped")


class GameFilter(NamedTuple):
    """Which games to list. Days are inclusive."""

    player: str | None = None
    state: str | None = None
    since: str | None = None
    until: str | None = None


def games(
    repository: Repository, wanted: GameFilter, limit: int | None = None, offset: int = 0
) -> list[Listed]:
    """The stored games that pass a filter, newest first."""
    player, state, since, until = wanted
    if state and state not in STATES:
        raise WrongCall("no-such-state", word=state, choices=STATES)
    name = player and tidy(player)
    found = Filter("game", name, state, since, until, _seated(repository, name) if name else ())
    return repository.store.listed(found, limit, offset)


def _seated(repository: Repository, name: str) -> set[str]:
    """The ids of the games in which an entrant of that name has a seat, on any of her days."""
    from inuit.features.tournaments.days import stored_tournaments

    rows = repository.store.listed(Filter("tournament"))
    return games_of(name, stored_tournaments(repository, (it.listing.id for it in rows)))


def tournaments(repository: Repository, limit: int | None = None, offset: int = 0) -> list[Listed]:
    """The stored tournaments, newest first. Any of them may have ended with its last game."""
    store, wanted = repository.store, Filter("tournament")
    listings = (row.listing for row in store.listed(wanted, limit, offset))
    under_way = [it.id for it in listings if it.state == "playing" and it.details["games"]]
    for version in store.versions(under_way).values():
        with contextlib.suppress(Refusal):  # A damaged tournament is still listed.
            subscribers.catch_up(repository, version)
    return store.listed(wanted, limit, offset)


def rebuild(repository: Repository) -> Iterator[Refusal | None]:
    """Make each listing again from the events alone, and yield what went wrong, if anything."""
    store = repository.locator.sql_store
    for name in store.names():
        try:
            stream, done = store.stream(name), False
            while not done:
                reading = stream.read()
                done = stream.relist(
                    len(reading.events), type_of(reading).read(reading, name).listing
                )
        except Refusal as refusal:
            yield refusal
        else:
            yield None


def read_day(typed: str | None) -> str | None:
    """A day for a filter, typed as on a sheet."""
    try:
        return typed and read_date(typed)
    except Unreadable as refusal:
        raise WrongCall.of(refusal.notice) from None
