"""Looking at games."""

from typing import Annotated, Literal

from pydantic import Field

from inuit.app import listing
from inuit.base.models import Day
from inuit.endpoints.incoming import After, Limit, Name, Offset, Turn
from inuit.endpoints.routes import ANYONE, Routes
from inuit.endpoints.visitor import Visitor
from inuit.game.sheets.drafts import read_draft
from inuit.views.lesson import stepper_html
from inuit.views.outgoing import scenes
from inuit.views.outgoing.entries import EntriesView, entries_view
from inuit.views.outgoing.frames import FramesView, frames_view
from inuit.views.outgoing.records import ListedGameView, listed_game_view
from inuit.views.outgoing.view import Page
from inuit.views.pages import render

routes = Routes("games")


@routes.get("/games")
def list_games(
    visitor: Visitor,
    player: Name | None = None,
    state: Literal["playing", "finished", "stopped"] | None = None,
    since: Day | None = None,
    until: Day | None = None,
    limit: Limit = 50,
    offset: Offset = 0,
) -> Page[ListedGameView]:
    """The stored games, newest first."""
    wanted = listing.GameFilter(player, state, since, until)
    rows = listing.games(visitor.repository, wanted, limit + 1, offset)
    return Page[ListedGameView].of(map(listed_game_view, rows), limit, offset)


@routes.get("/games/{game}", *ANYONE)
def position(visitor: Visitor, game: str, turn: Turn = None) -> scenes.PositionView:
    """The position after a turn, or the latest. A game goes by its id or its name."""
    return scenes.position_view(visitor.sees_game(game), turn)


@routes.get("/games/{game}/legal", *ANYONE)
def legal(
    visitor: Visitor,
    game: str,
    line: Annotated[str, Field(max_length=2000)] = "",
    turn: Turn = None,
) -> scenes.DraftView:
    """What is legal now, or after the first part of a line. Nothing is recorded.

    With `turn`, the line stands in the place of that turn, or with 0 of the start.
    """
    return scenes.draft_view(read_draft(visitor.sees_game(game), line, turn))


@routes.get("/games/{game}/entries", *ANYONE)
def entries(visitor: Visitor, game: str) -> EntriesView:
    """Each line of the game's sheet, in parts and in words, with the board after it."""
    return entries_view(visitor.sees_game(game), names_scribe=not visitor.link.is_guest)


@routes.get("/games/{game}/dice", *ANYONE)
def dice(visitor: Visitor, game: str) -> scenes.DiceView:
    """The faces of the game's dice."""
    return scenes.DiceView(**visitor.sees_game(game).rules.dice.model_dump())


@routes.get("/games/{game}/frames", *ANYONE)
def frames(visitor: Visitor, game: str, after: After = 0) -> FramesView:
    """Every moment of the game, or those that someone lacks who has seen `after` events."""
    return frames_view(visitor.sees_game(game), after)


@routes.get("/games/{game}/board", *ANYONE)
def board(visitor: Visitor, game: str, stepper: bool = False) -> str:
    """The board and the tubs as part of a page; with `stepper`, the lesson page's controls too."""
    seen = visitor.sees_game(game)
    if stepper:
        return stepper_html(seen, live=True)
    return render("table.html", position=seen.position, names=seen.names)
