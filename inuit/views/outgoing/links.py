"""Links, and the addresses and QR codes of new ones."""

from inuit.app.links import IssuedLink, Link
from inuit.views.outgoing.scenes import PositionView
from inuit.views.outgoing.view import TypedView


class LinkView(TypedView):
    """What a link allows. `place` is a scribe's table, or a seat."""

    number: int
    role: str
    game: str | None
    tournament: str | None
    place: int | None
    anonymous: bool
    made: str


class ListedLinkView(LinkView):
    """A link as `inuit links` gives it, with the link whose holder made it by forking."""

    parent: int | None


class NewLinkView(LinkView):
    """A link as it is made, which is the only time that its key is known."""

    key: str
    url: str
    qr: str


class ForkView(TypedView):
    """A fork, with a link to go on in it."""

    position: PositionView
    link: NewLinkView


def link_view(link: Link) -> LinkView:
    """What a link allows."""
    return LinkView.model_validate(link, from_attributes=True)


def new_link_view(issued: IssuedLink, base_url: str) -> NewLinkView:
    """A new link, with its address and QR code."""
    import segno

    url = url_of(issued, base_url)
    qr = segno.make(url, error="m").svg_data_uri(scale=6, light="#fff")
    return NewLinkView(**vars(link_view(issued.link)), key=issued.key, url=url, qr=qr)


def url_of(issued: IssuedLink, base_url: str) -> str:
    """A link's address. The key is in the fragment, which reaches no log and no referrer."""
    link, key = issued
    pages = {"seat": "play", "watcher": "watch" if link.game else "wall"}
    return f"{base_url.rstrip('/')}/{pages.get(link.role, link.role)}#key={key}"
