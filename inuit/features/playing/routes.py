"""The routes of games in which the program rolls."""

from typing import Literal

from pydantic import Field

from inuit.app.loading import find_stored_game
from inuit.app.routes import Body, Name, Routes, StoreName
from inuit.app.visitor import Visitor
from inuit.base.models import Count
from inuit.features.playing import playing
from inuit.features.recording.routes import NextLineBody
from inuit.features.rulesets.keeping import finder_in
from inuit.features.rulesets.routes import Ruled
from inuit.views.scenes import PositionView, position_view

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


@routes.post("/plays")
def create_play(visitor: Visitor, body: NewPlayBody) -> PositionView:
    """Start a game in which the program rolls. Bots play until it is up to a person."""
    ref = find_stored_game(visitor.repository, body.name)
    rules = body.ruleset(finder_in(visitor.repository))
    seats = [playing.Participant(seat.name, None if seat.name else seat.bot) for seat in body.seats]
    return position_view(
        playing.start_game(visitor.repository, ref, seats, rules, body.seed).play()
    )


@routes.post("/games/{game}/actions", "seat")
def act(visitor: Visitor, game: str, body: NextLineBody) -> PositionView:
    """Play in a game in which the program rolls. An empty line only lets it catch up."""
    session = playing.PlaySession(visitor.repository, visitor.game(game, body.head, body.write_id))
    return position_view(visitor.shown(session.play(body.line, visitor.link.place)))
