"""`inuit serve` and `inuit links`."""

import contextlib
import io
import os
import socket
import sys
from contextvars import copy_context
from functools import partial

import click

from inuit.app import links
from inuit.cli import printing, shell
from inuit.cli.options import json_option
from inuit.refusal import WrongCall
from inuit.text import cause_of
from inuit.views.language import _
from inuit.views.outgoing.links import ListedLinkView, url_of
from inuit.views.terminal.columns import columns
from inuit.views.terminal.games import is_plain

_EVERYWHERE = ("0.0.0.0", "::")


@shell.command("serve", "serve", "serve --host 0.0.0.0 --url http://192.168.1.20:8000")
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="H",
    help="0.0.0.0 lets phones on the network in.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    metavar="N",
    help="The port; 0 takes a free one.",
)
@click.option(
    "--workers",
    type=click.IntRange(1, 64),
    default=1,
    show_default=True,
    metavar="N",
    help="How many processes.",
)
@click.option(
    "--url",
    envvar="INUIT_URL",
    metavar="URL",
    help="The address to put in links, if it is not the organiser's own.",
)
def serve(host: str, port: int, workers: int, url: str | None) -> None:
    """It prints a new organiser's link at each start. Earlier links work until they are revoked."""
    from inuit.service import server

    repository, port = shell.repository(), _free_port(host, port)
    name = _own_address() if host in _EVERYWHERE else f"[{host}]" if ":" in host else host
    address = url_of(
        links.issue(repository, links.Link("organiser")), url or f"http://{name}:{port}"
    )
    is_private = not url and host in ("127.0.0.1", "localhost", "::1")
    repository.close()
    # Each worker is a fresh process, which learns its settings from the environment.
    settings = {"INUIT_DB": repository.locator.db, "INUIT_URL": url}
    os.environ.update({key: str(it) for key, it in settings.items() if it})
    # Another thread prints the link, and must do so in this one's language.
    server.run(host, port, workers, partial(copy_context().run, _announce, address, is_private))


def _announce(address: str, is_private: bool) -> None:
    import segno

    if sys.stdout.isatty() and not is_plain(printing.console()):
        segno.make(address).terminal(code := io.StringIO(), compact=True)
        sys.stdout.write(code.getvalue())
    printing.say(
        _("The organiser's link, to keep to yourself:"),
        f"  {address}",
        _("Ctrl-C stops the service."),
    )
    if is_private:
        printing.say(_("Only this computer can reach it. For phones, add --host 0.0.0.0."))


def _free_port(host: str, port: int) -> int:
    try:
        with socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ) as trial:
            return int(trial.getsockname()[1])
    except OSError as error:
        raise WrongCall(
            "cannot-listen", address=f"{host}:{port}", why=cause_of(error).partition(" (")[0]
        ) from None


def _own_address() -> str:
    """This computer's address on the network, or else its name."""
    name = socket.gethostname()
    with contextlib.suppress(OSError):
        return next(
            (it for it in socket.gethostbyname_ex(name)[2] if not it.startswith("127.")), name
        )
    return name


@shell.command("links", "links", "links --revoke 3")
@click.option(
    "--revoke",
    type=click.IntRange(1, 2**31 - 1),
    multiple=True,
    metavar="N",
    help="Make link N useless; repeat for each.",
)
@json_option
def list_links(revoke: tuple[int, ...], as_json: bool) -> None:
    """The keys themselves are not kept, so a lost link is revoked and made anew."""
    repository = shell.repository()
    for number in revoke:
        links.revoke(repository, number)
    rows: list[list[object]] = [[_("No."), _("Role"), _("For"), _("Made (UTC)")]]
    for link in links.listed(repository):
        target = repository.store.name_of(link.game or link.tournament or "") or ""
        rows.append(
            [
                link.number,
                link.role,
                target if link.place is None else f"{target}, {link.place}",
                link.made,
            ]
        )
        if as_json:
            printing.print_json(ListedLinkView(**link._asdict()))
    if not as_json:
        printing.say(*columns(rows, "><<<"))
