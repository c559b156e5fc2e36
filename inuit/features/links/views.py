"""Links, and the addresses and QR codes of new ones."""

import ipaddress
from urllib.parse import urlsplit

from pydantic import Field

from inuit.app.links import IssuedLink, Link
from inuit.base.language import _
from inuit.views.scenes import PositionView
from inuit.views.typed import TypedView


class LinkView(TypedView):
    """What a link allows. `place` is a scribe's table, or a seat."""

    number: int
    role: str
    game: str | None
    tournament: str | None
    place: int | None
    anonymous: bool
    made: str = Field(description="When, in UTC.")
    parent: int | None = Field(description="The link whose holder made this one by forking.")
    purpose: str | None = Field(default=None, description="In a list, what it is for in words.")


class AddressView(TypedView):
    """The address that new links get."""

    url: str
    is_local: bool = Field(description="Whether only the service's own computer can reach it.")


class IssuedLinkView(LinkView):
    """A link as it is made, which is the only time that its key is known."""

    key: str
    url: str
    qr: str


class ForkView(TypedView):
    """A fork, with a link to go on in it."""

    position: PositionView
    link: IssuedLinkView


def link_view(link: Link, purpose: str | None = None) -> LinkView:
    """What a link allows."""
    return LinkView.model_validate(link, from_attributes=True).model_copy(
        update={"purpose": purpose}
    )


def purpose_of(link: Link, subject: str | None) -> str:
    """What a link is for, given the name of its game or tournament."""
    if link.role == "organiser":
        said = _("The desk")
    elif link.role == "scribe" and link.tournament:
        said = _('Scribe of table {table} in "{name}"', table=link.place, name=subject)
    elif link.role == "scribe":
        said = _('Scribe of the game "{name}"', name=subject)
    elif link.role == "seat" and link.place is not None:
        said = _('Player {seat} in the game "{name}"', seat=link.place + 1, name=subject)
    elif link.role == "seat":
        said = _('All players of the game "{name}"', name=subject)
    elif link.tournament:
        said = _('The wall of "{name}"', name=subject)
    else:
        said = _('Watcher of the game "{name}"', name=subject)
    return _("{link}, with names hidden", link=said) if link.anonymous else said


def address_view(base_url: str) -> AddressView:
    """The address for new links, and whether only this computer can reach it."""
    host = urlsplit(base_url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return AddressView(url=base_url, is_local=host.rpartition(".")[2] == "localhost")
    return AddressView(url=base_url, is_local=address.is_loopback or address.is_unspecified)


def issued_link_view(issued: IssuedLink, base_url: str) -> IssuedLinkView:
    """A new link, with its address and QR code."""
    import segno

    url = url_of(issued, base_url)
    qr = segno.make(url, error="m").svg_data_uri(scale=6, light="#fff")
    return IssuedLinkView(**vars(link_view(issued.link)), key=issued.key, url=url, qr=qr)


def url_of(issued: IssuedLink, base_url: str) -> str:
    """A link's address. The key is in the fragment, which reaches no log and no referrer."""
    link, key = issued
    pages = {"seat": "play", "watcher": "watch" if link.game else "wall"}
    return f"{base_url.rstrip('/')}/{pages.get(link.role, link.role)}#key={key}"
