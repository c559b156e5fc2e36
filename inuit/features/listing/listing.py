"""The store's lists of games and tournaments: querying them, rebuilding them, and their views."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import Field

from inuit.app.days import stored_days
from inuit.app.records import type_of
from inuit.app.repository import Repository
from inuit.base.clock import local_day
from inuit.base.refusal import Refusal, Unreadable, WrongCall
from inuit.base.text import printable, tidy
from inuit.game.game import names_among
from inuit.game.sheets.header import read_date
from inuit.log.streams import Filter, Listed
from inuit.tournament.proposals import WhoIsWho
from inuit.views.typed import TypedView

STATES = ("playing", "finished", "stopped")


class GameFilter(NamedTuple):
    """Which games to list. Days are inclusive."""

    player: str | None = None
    state: str | None = None
    since: str | None = None
    until: str | None = None
    forks: bool = False


def games(
    repository: Repository, wanted: GameFilter, limit: int | None = None, offset: int = 0
) -> list[Listed]:
    """The stored games that pass a filter, newest first. Forks are listed only if it says so."""
    player, state, since, until, forks = wanted
    if state and state not in STATES:
        raise WrongCall("no-such-state", word=state, choices=STATES)
    name = player and tidy(player)
    seated = WhoIsWho(stored_days(repository)).games_of(name) if name else ()
    found = Filter("game", name, state, since, until, seated, "fork" if forks else None)
    return repository.store.listed(found, limit, offset)


def tournaments(repository: Repository, limit: int | None = None, offset: int = 0) -> list[Listed]:
    """The stored tournaments, newest first."""
    return repository.store.listed(Filter("tournament"), limit, offset)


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


class ScoreView(TypedView):
    """A player in a list of games."""

    name: str
    points: int


class ListedView(TypedView):
    """What lists say of games and tournaments alike."""

    id: str
    title: str | None
    date: str
    state: str


class ListedGameView(ListedView):
    """A stored game."""

    game: str
    turn: int
    fork: bool
    players: list[ScoreView]


class ListedTournamentView(ListedView):
    """A stored tournament."""

    tournament: str
    entrants: int
    rounds: int
    opened: str = Field(description="When it was opened, in UTC.")
    tied_to: list[str] = Field(description="The ids of the days that it matches its entrants with.")


def listed_game_view(listed: Listed) -> ListedGameView:
    """One row of the list of games."""
    details = listed.listing.details
    names = map(printable, names_among(listed.texts, len(details["points"])))
    players = [
        ScoreView(name=name, points=n) for name, n in zip(names, details["points"], strict=True)
    ]
    return ListedGameView(
        **vars(_listed_view(listed)),
        game=listed.name,
        turn=details["turns"],
        fork=listed.listing.kind == "fork",
        players=players,
    )


def listed_tournament_view(listed: Listed) -> ListedTournamentView:
    """One row of the list of tournaments."""
    details = listed.listing.details
    return ListedTournamentView(
        **vars(_listed_view(listed)),
        tournament=listed.name,
        entrants=details["entrants"],
        rounds=details["rounds"],
        opened=listed.listing.day,
        tied_to=details.get("days", []),
    )


def _listed_view(listed: Listed) -> ListedView:
    listing, title = listed.listing, listed.texts.get("title")
    return ListedView(
        id=listing.id,
        title=title and printable(title),
        date=local_day(listing.day),
        state=listing.state,
    )
