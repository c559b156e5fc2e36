"""`inuit stats`."""

from pathlib import Path

import click

from inuit.app.statistics import statistics_of
from inuit.cli import printing, shell
from inuit.cli.collecting import collect, with_progress
from inuit.cli.options import PATH, PATH_OR_NAME, all_option, force_option, json_option
from inuit.views.outgoing.statistics import statistics_view
from inuit.views.statistics import remarks, table_key, verdict
from inuit.views.terminal.statistics import statistics_lines


@shell.command("stats", "stats cup", "stats round1/ --html chance.html", "stats day1 day2 --json")
@click.argument("games", type=PATH_OR_NAME, metavar="GAME...", nargs=-1)
@all_option
@click.option("--html", type=PATH, metavar="FILE", help="Write a page for a lesson on chance.")
@force_option
@json_option
def stats(
    games: tuple[str, ...], whole_store: bool, html: Path | None, force: bool, as_json: bool
) -> None:
    """GAME may also be a folder, a tournament or an archive.

    A damaged game is reported, and the rest are counted.
    """
    collection = collect(games, whole_store=whole_store)
    found = statistics_of(shell.repository(), collection, with_progress(collection))
    printing.complain(*found.refused)
    printing.warn(*found.notices)
    if html:
        from inuit.views.statistics_page import statistics_html  # Only a page needs templates.

        page = statistics_html(found).encode()
        printing.deliver(page, "html", html, force=force, sources=collection.sources)
    if as_json:
        printing.print_json(statistics_view(found))
    elif not html:
        console = printing.console()
        printing.say(*statistics_lines(found, console.width, plain=console.options.ascii_only))
        printing.say_wrapped(*table_key(found), *remarks(found))
        printing.say("")
        printing.say_wrapped(*verdict(found))
    raise click.exceptions.Exit(1 if found.refused else 0)
