"""The routes of games in which the program rolls."""

from typing import Literal

from pydantic import Field

from inuit.app import links
from inuit.app.anonymous import anonymous_game
from inuit.app.loading import find_stored_game
from inuit.app.routes import Body, Name, Routes, StoreName
from inuit.app.visitor import Visitor
from inuit.base.language import _
from inuit.base.models import Count
from inuit.base.refusal import Refusal
from inuit.features.playing import playing
from inuit.features.recording.routes import NextLineBody
from inuit.features.rulesets.keeping import finder_in
from inuit.features.rulesets.routes import Ruled
from inuit.views.scenes import PositionView, position_view
from inuit.views.typed import TypedView

routes = Routes("games")


class SeatBody(Body):
    """A person's name, or else a bot."""

    name: Name | None = None
    bot: Literal["random", "greedy", "search"] = "greedy"


class NewPlayBody(Ruled):
    """A game in which the program rolls."""

    name: StoreName
    seats: list[SeatBody] = Field(min_length=2, max_length=4)
    seed: Count | None = None


class RematchView(TypedView):
    """A new game. A caller whose link does not reach it gets the `key` of one that does."""

    game: str
    key: str | None


@routes.post("/plays")
def create_play(visitor: Visitor, body: NewPlayBody) -> PositionView:
    """Start a game in which the program rolls. Bots play until it is up to a person."""
    ref = find_stored_game(visitor.repository, body.name)
    rules = body.ruleset(finder_in(visitor.repository))
    seats = [
        playing.Participant(seat.name) if seat.name else playing.Participant(_("Robot"), seat.bot)
        for seat in body.seats
    ]
    return position_view(
        playing.start_game(visitor.repository, ref, seats, rules, body.seed).play()
    )


@routes.post("/games/{game}/actions", "seat")
def act(visitor: Visitor, game: str, body: NextLineBody) -> PositionView:
    """Play in a game in which the program rolls. An empty line only lets it catch up."""
    session = playing.PlaySession(visitor.repository, visitor.game(game, body.head, body.write_id))
    return position_view(visitor.shown(session.play(body.line, visitor.link.place)))


@routes.post("/games/{game}/rematches", "seat", private=True)
def rematch(visitor: Visitor, game: str) -> RematchView:
    """Play again. Each seat's link leads to the same seat in the same new game."""
    repository, own = visitor.repository, visitor.link
    played = repository.load(visitor.game(game))
    if played.position.end is None:
        raise Refusal("game-not-over")
    # A fork may have the names of a tournament's children, which an erasure must be able to follow.
    names = (anonymous_game(played) if played.history.forks else played).names
    new = playing.rematch(repository, played, names)
    if own.role == "organiser":
        return RematchView(game=new.id, key=None)
    link = links.Link("seat", new.id, place=own.place, anonymous=own.anonymous, parent=own.root)
    return RematchView(game=new.id, key=links.issue(repository, link).key)
