"""Looking at games."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from inuit.app import listing
from inuit.game.sheets.drafts import read_draft
from inuit.models import Day
from inuit.service.access import Anyone, Organiser
from inuit.service.incoming import After, Limit, Name, Offset, Turn
from inuit.service.pages import render_page
from inuit.views.language import listed
from inuit.views.outgoing import scenes
from inuit.views.outgoing.entries import EntriesView, entries_view
from inuit.views.outgoing.records import ListedGameView, listed_game_view
from inuit.views.outgoing.view import Page
from inuit.views.pages import render

router = APIRouter(tags=["games"])


@router.get("/games")
def list_games(
    visitor: Organiser,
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


@router.get("/games/{game}")
def position(visitor: Anyone, game: str, turn: Turn = None) -> scenes.PositionView:
    """The position after a turn, or the latest. A game goes by its id or its name."""
    return scenes.position_view(visitor.sees_game(game), turn)


@router.get("/games/{game}/legal")
def legal(
    visitor: Anyone, game: str, line: Annotated[str, Query(max_length=2000)] = "", turn: Turn = None
) -> scenes.DraftView:
    """What is legal now, or after the first part of a line. Nothing is recorded.

    With `turn`, the line stands in the place of that turn, or with 0 of the start.
    """
    return scenes.draft_view(read_draft(visitor.sees_game(game), line, turn))


@router.get("/games/{game}/entries")
def entries(visitor: Anyone, game: str) -> EntriesView:
    """Each line of the game's sheet, in parts and in words, with the board after it."""
    return entries_view(visitor.sees_game(game))


@router.get("/games/{game}/dice")
def dice(visitor: Anyone, game: str) -> scenes.DiceView:
    """The faces of the game's dice."""
    return scenes.DiceView(**visitor.sees_game(game).rules.dice.model_dump())


@router.get("/games/{game}/frames")
def frames(visitor: Anyone, game: str, after: After = 0) -> scenes.FramesView:
    """Every moment of the game, or those that someone lacks who has seen `after` events."""
    return scenes.frames_view(visitor.sees_game(game), after)


@router.get("/games/{game}/board", response_class=HTMLResponse)
def board(visitor: Anyone, game: str, stepper: bool = False) -> str:
    """The board and the tubs as part of a page; with `stepper`, the lesson page's controls too."""
    seen = visitor.sees_game(game)
    values = {
        "position": seen.position,
        "names": seen.names,
        "title": seen.title or listed(seen.names),
    }
    if stepper:
        return render("stepper.html", live=True, **values)
    return render_page("table.html", **values)
