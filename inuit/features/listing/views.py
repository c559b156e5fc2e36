"""The rows of the store's lists."""

from pydantic import Field

from inuit.base.clock import local_day
from inuit.base.text import printable
from inuit.game.game import names_among
from inuit.log.streams import Listed
from inuit.views.typed import TypedView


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
    players: list[ScoreView]


class ListedTournamentView(ListedView):
    """A stored tournament."""

    tournament: str
    entrants: int
    rounds: int
    tied_to: list[str] = Field(description="The ids of the days that it matches its entrants with.")


def listed_game_view(listed: Listed) -> ListedGameView:
    """One row of the list of games."""
    details = listed.listing.details
    names = map(printable, names_among(listed.texts, len(details["points"])))
    players = [
        ScoreView(name=name, points=n) for name, n in zip(names, details["points"], strict=True)
    ]
    return ListedGameView(
        **vars(_listed_view(listed)), game=listed.name, turn=details["turns"], players=players
    )


def listed_tournament_view(listed: Listed) -> ListedTournamentView:
    """One row of the list of tournaments."""
    details = listed.listing.details
    return ListedTournamentView(
        **vars(_listed_view(listed)),
        tournament=listed.name,
        entrants=details["entrants"],
        rounds=details["rounds"],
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
