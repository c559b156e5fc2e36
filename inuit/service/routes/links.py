"""Making, listing and revoking links."""

from typing import Annotated

from fastapi import APIRouter, Path
from fastapi.responses import HTMLResponse

from inuit.app import links
from inuit.endpoints.incoming import Limit, NewLinkBody, Offset
from inuit.service.access import Anyone, Organiser
from inuit.views.outgoing.links import (
    AddressView,
    LinkView,
    NewLinkView,
    address_view,
    link_view,
    new_link_view,
    purpose_of,
)
from inuit.views.outgoing.view import Page
from inuit.views.pages import render

router = APIRouter(tags=["links"])


@router.get("/me")
async def own_link(visitor: Anyone) -> LinkView:
    """What the caller's link allows."""
    return link_view(visitor.link)


@router.get("/address")
async def address(visitor: Organiser) -> AddressView:
    """The address that new links get, and whether phones could reach it."""
    return address_view(visitor.base_url)


@router.get("/links")
def list_links(visitor: Organiser, limit: Limit = 50, offset: Offset = 0) -> Page[LinkView]:
    """The links that work, newest first."""
    found = links.listed(visitor.repository, limit + 1, offset)
    shown = (
        link_view(it, purpose_of(it, links.subject_of(visitor.repository, it))) for it in found
    )
    return Page[LinkView].of(shown, limit, offset)


@router.post("/links")
def create_link(visitor: Organiser, body: NewLinkBody) -> NewLinkView:
    """Make a link. Its key is shown this once."""
    issued = links.grant(visitor.repository, visitor.link, links.Link(**body.model_dump()))
    return new_link_view(issued, visitor.base_url)


@router.delete("/links/{number}", status_code=204)
def revoke_link(visitor: Organiser, number: Annotated[int, Path(ge=1, lt=2**31)]) -> None:
    """Make a link useless, and end its live streams."""
    links.revoke(visitor.repository, number)


@router.post("/tournaments/{tournament}/cards", response_class=HTMLResponse)
def table_cards(visitor: Organiser, tournament: str) -> str:
    """A page of QR codes: a new scribe's link for each table, good for every round."""
    repository, ref = visitor.repository, visitor.tournament(tournament)
    cards = [new_link_view(it, visitor.base_url) for it in links.issue_for_tables(repository, ref)]
    return render("cards.html", title=repository.load(ref).title or ref.stream.label, cards=cards)
