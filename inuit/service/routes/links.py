"""Making, listing and revoking links."""

from typing import Annotated, Any

import segno
from fastapi import APIRouter, Path
from fastapi.responses import HTMLResponse

from inuit.log import links
from inuit.log.links import Link
from inuit.refusal import WrongCall
from inuit.service import incoming, outgoing
from inuit.service.access import Anyone, Organiser, Paged, Visitor
from inuit.service.shells import render_shell

router = APIRouter(tags=["links"])

# What each role needs: a game, a tournament, a place. None stands for "either way".
_FORMS = {
    ("organiser", False, False): False,
    ("scribe", True, False): False,
    ("scribe", False, True): True,
    ("seat", True, False): None,
    ("watcher", True, False): False,
    ("watcher", False, True): False,
}


def url_of(base_url: str, link: Link, key: str) -> str:
    """A link's address. The key is in the fragment, which reaches no log and no referrer."""
    pages = {"seat": "play", "watcher": "watch" if link.game else "wall"}
    return f"{base_url}/{pages.get(link.role, link.role)}#key={key}"


def new_link(visitor: Visitor, wanted: Link) -> dict[str, Any]:
    """Make a link, with its address and QR code."""
    link, key = links.issue(visitor.store, wanted)
    url = url_of(visitor.base_url, link, key)
    return {
        **link._asdict(),
        "key": key,
        "url": url,
        "qr": segno.make(url, error="m").svg_data_uri(scale=6, light="#fff"),
    }


@router.get("/me", response_model=outgoing.Link)
async def own_link(visitor: Anyone) -> Any:
    """What the caller's link allows."""
    return visitor.link._asdict()


@router.get("/links", response_model=outgoing.Page[outgoing.Link])
def list_links(visitor: Organiser, paging: Paged) -> Any:
    """The links that work, newest first."""
    return paging.page(lambda *part: [it._asdict() for it in links.listed(visitor.store, *part)])


@router.post("/links", response_model=outgoing.NewLink)
def create_link(visitor: Organiser, body: incoming.NewLink) -> Any:
    """Make a link. Its key is shown this once."""
    form = (body.role, body.game is not None, body.tournament is not None)
    if form not in _FORMS or _FORMS[form] not in (None, body.place is not None):
        raise WrongCall("bad-link")
    game = body.game and visitor.game(body.game)[0].id
    tournament = body.tournament and visitor.tournament(body.tournament)[0].id
    return new_link(
        visitor,
        Link(body.role, game, tournament, body.place, body.anonymous and body.role != "organiser"),
    )


@router.delete("/links/{number}", status_code=204)
def revoke_link(visitor: Organiser, number: Annotated[int, Path(ge=1, lt=2**31)]) -> None:
    """Make a link useless, and end its live streams."""
    links.revoke(visitor.store, number)


@router.post("/tournaments/{tournament}/cards", response_class=HTMLResponse)
def table_cards(visitor: Organiser, tournament: str) -> str:
    """A page of QR codes: a new scribe's link for each table, good for every round."""
    mark, found = visitor.tournament(tournament)
    cards = [
        new_link(visitor, Link("scribe", None, mark.id, it.number)) for it in found.round().tables
    ]
    return render_shell("cards.html", title=found.title or mark.name, cards=cards)
