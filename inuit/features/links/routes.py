"""The routes that make, list and revoke links, and fork a game for the holder of one."""

from typing import Annotated

from pydantic import Field

from inuit.app import links
from inuit.app.links import Role
from inuit.app.routes import (
    ANYONE,
    Body,
    Limit,
    Offset,
    Routes,
    StoreName,
    WriteBody,
)
from inuit.app.visitor import Visitor
from inuit.base.models import Count
from inuit.features.links import forks
from inuit.features.links.views import (
    AddressView,
    ForkView,
    IssuedLinkView,
    LinkView,
    address_view,
    issued_link_view,
    link_view,
    purpose_of,
)
from inuit.views.scenes import position_view
from inuit.views.typed import Page

routes = Routes("links")


class NewForkBody(WriteBody):
    """With `play`, the next player goes on against bots; else a scribe goes on."""

    turn: Count
    redo: bool = False
    play: bool = False
    mark: str = Field(
        default="",
        pattern="^[a-z0-9]{0,12}$",
        description="Tells apart forks of one link at one place.",
    )


class NewLinkBody(Body):
    """`place` is a scribe's table, or a seat from 0; a seat link without it plays every person."""

    role: Role
    game: StoreName | None = None
    tournament: StoreName | None = None
    place: int | None = Field(default=None, ge=0, le=5000)
    anonymous: bool = False


@routes.get("/me", *ANYONE)
def own_link(visitor: Visitor) -> LinkView:
    """What the caller's link allows."""
    return link_view(visitor.link)


@routes.get("/address", private=True)
def address(visitor: Visitor) -> AddressView:
    """The address that new links get, and whether phones could reach it."""
    return address_view(visitor.base_url)


@routes.get("/links")
def list_links(visitor: Visitor, limit: Limit = 50, offset: Offset = 0) -> Page[LinkView]:
    """The links that work, newest first."""
    found = links.listed(visitor.repository, limit + 1, offset)
    shown = (
        link_view(it, purpose_of(it, links.subject_of(visitor.repository, it))) for it in found
    )
    return Page[LinkView].of(shown, limit, offset)


@routes.post("/links")
def create_link(visitor: Visitor, body: NewLinkBody) -> IssuedLinkView:
    """Make a link. Its key is shown this once."""
    issued = links.grant(visitor.repository, visitor.link, links.Link(**body.model_dump()))
    return issued_link_view(issued, visitor.base_url)


@routes.delete("/links/{number}")
def revoke_link(visitor: Visitor, number: Annotated[int, Field(ge=1, lt=2**31)]) -> None:
    """Make a link useless, and end its live streams."""
    links.revoke(visitor.repository, number)


@routes.post("/games/{game}/forks", *ANYONE)
def fork(visitor: Visitor, game: str, body: NewForkBody) -> ForkView:
    """Branch the game as it was at `head`, and get a link for the fork."""
    parent = visitor.game(game, body.head)
    request = forks.ForkRequest(body.turn, body.redo, body.play, body.mark)
    branch, issued = forks.fork_with_link(visitor.repository, visitor.link, parent, request)
    return ForkView(
        position=position_view(visitor.shown(branch)),
        link=issued_link_view(issued, visitor.base_url),
    )
