"""Forking a game for the holder of a link."""

from fastapi import APIRouter

from inuit.app import sharing
from inuit.endpoints.incoming import NewForkBody
from inuit.service.access import Anyone
from inuit.views.outgoing.links import ForkView, new_link_view
from inuit.views.outgoing.scenes import position_view

router = APIRouter(tags=["games"])


@router.post("/games/{game}/forks")
def fork(visitor: Anyone, game: str, body: NewForkBody) -> ForkView:
    """Branch the game as it was at `head`, and get a link for the fork."""
    parent = visitor.game(game, body.head)
    request = sharing.ForkRequest(body.turn, body.redo, body.play, body.mark)
    branch, issued = sharing.fork_with_link(visitor.repository, visitor.link, parent, request)
    return ForkView(
        position=position_view(visitor.shown(branch)), link=new_link_view(issued, visitor.base_url)
    )
