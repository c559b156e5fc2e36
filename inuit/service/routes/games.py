"""Looking at games."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from inuit.app.listing import game_row
from inuit.game.sheets.drafts import position_within
from inuit.log.store import Filter
from inuit.models import Day
from inuit.service import incoming, outgoing, showing
from inuit.service.access import Anyone, Organiser, Paged
from inuit.service.shells import render_shell
from inuit.text import tidy
from inuit.views.language import listed
from inuit.views.pages import render

router = APIRouter(tags=["games"])


@router.get("/games", response_model=outgoing.Page[outgoing.ListedGame])
def list_games(
    visitor: Organiser,
    paging: Paged,
    player: incoming.Name | None = None,
    state: Literal["playing", "finished", "stopped"] | None = None,
    since: Day | None = None,
    until: Day | None = None,
) -> Any:
    """The stored games, newest first."""
    wanted = Filter("game", player and tidy(player), state, since, until)
    return paging.page(lambda *part: [game_row(it) for it in visitor.store.listed(wanted, *part)])


@router.get("/games/{game}", response_model=outgoing.Position)
def position(visitor: Anyone, game: str, turn: incoming.Turn = None) -> Any:
    """The position after a turn, or the latest. A game goes by its id or its name."""
    return showing.position_view(visitor.sees(game), turn)


@router.get("/games/{game}/legal", response_model=outgoing.Legal)
def legal(visitor: Anyone, game: str, line: Annotated[str, Query(max_length=2000)] = "") -> Any:
    """What is legal now, or after the first part of a line. Nothing is recorded."""
    return showing.legal_view(position_within(visitor.sees(game), line))


@router.get("/games/{game}/dice", response_model=outgoing.Dice)
def dice(visitor: Anyone, game: str) -> Any:
    """The faces of the game's dice."""
    return visitor.sees(game).rules.dice.model_dump()


@router.get("/games/{game}/frames", response_model=outgoing.Frames)
def frames(visitor: Anyone, game: str) -> Any:
    """Every moment of the game, as the lesson page steps through them."""
    return showing.frames_view(visitor.sees(game))


@router.get("/games/{game}/board", response_class=HTMLResponse)
def board(visitor: Anyone, game: str, stepper: bool = False) -> str:
    """The board and the tubs as part of a page; with `stepper`, the lesson page's controls too."""
    seen = visitor.sees(game)
    values = {
        "position": seen.position,
        "names": seen.names,
        "title": seen.title or listed(seen.names),
    }
    return (
        render("stepper.html", live=True, **values)
        if stepper
        else render_shell("table.html", **values)
    )
