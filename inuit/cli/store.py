"""`inuit games` and `inuit import`."""

from collections.abc import Iterator, Sequence

import click

from inuit.app.locator import records_in
from inuit.base.language import _, counted, later
from inuit.base.refusal import Refusal
from inuit.cli import printing, shell
from inuit.cli.options import PATH_OR_NAME, forks_option, json_option
from inuit.features.importing.importing import (
    Imported,
    ImportedFileView,
    RefusedFileView,
    import_files,
    imported_view,
)
from inuit.features.listing import listing
from inuit.features.listing.listing import ListedGameView, listed_game_view
from inuit.log.streams import Filter
from inuit.views.terminal.columns import columns
from inuit.views.typed import ReasonView

STATES = {"playing": later("playing"), "finished": later("finished"), "stopped": later("stopped")}


_SHOWN = 50


@shell.command("games", "games", "games --player Ada --state finished --since 2026-03-01")
@click.option("--player", metavar="NAME", help="Only games with this player.")
@click.option("--state", type=click.Choice(list(STATES)), help="Only games in this state.")
@click.option("--date", metavar="DAY", help="Only games of this day.")
@click.option("--since", metavar="DAY", help="Only games of this day or later.")
@click.option("--until", metavar="DAY", help="Only games of this day or earlier.")
@forks_option
@click.option(
    "--limit",
    type=click.IntRange(0),
    metavar="N",
    help=f"At most N; 0 for all. Default: {_SHOWN}, or with --json all.",
)
@json_option
def games(
    player: str | None,
    state: str | None,
    date: str | None,
    since: str | None,
    until: str | None,
    forks: bool,
    limit: int | None,
    as_json: bool,
) -> None:
    """The newest come first. With --json there is a line for each."""
    if date and (since or until):
        raise click.UsageError("--date takes no --since or --until.")
    first, last = map(listing.read_day, (date or since, date or until))
    wanted = listing.GameFilter(player, state, first, last, forks)
    most = (0 if as_json else _SHOWN) if limit is None else limit
    found = listing.games(shell.repository(), wanted, most + 1 if most else None)
    rows = [listed_game_view(row) for row in found[: most or None]]
    if as_json:
        printing.print_json(*rows)
        return
    printing.say(*game_list(rows))
    if len(found) > len(rows):
        printing.say(_("There are more. Add --limit 0 to see all."))
    elif not forks and shell.repository().store.listed(Filter("fork"), 1):
        printing.say(_("Forks are left out. Add --forks to see them too."))


@shell.command("import", "import round1/*.jsonl", stores=True)
@click.argument("files", type=PATH_OR_NAME, metavar="FILE...", nargs=-1, required=True)
@json_option
def import_(files: tuple[str, ...], as_json: bool) -> None:
    """A record is known by its id and named after its file. A longer copy adds its new events.

    A bad file is reported, and the rest go on.
    """
    paths, status = records_in(files), 0
    for path, outcome in printing.with_progress(
        import_files(shell.repository(), paths), len(paths), _("Importing")
    ):
        if isinstance(outcome, Refusal):
            status = max(status, shell.status_of(outcome))
            printing.complain(outcome)
            printing.show(as_json, RefusedFileView(file=path, refusal=ReasonView.of(outcome)), [])
        else:
            printing.complain(*outcome.faults)
            view = ImportedFileView(file=path, **vars(imported_view(outcome)))
            printing.show(as_json, view, imported_lines(path, outcome))
    raise click.exceptions.Exit(status)


def imported_lines(file: str, imported: Imported) -> Iterator[str]:
    """What became of a record."""
    names = {"file": file, "name": imported.name}
    if imported.outcome == "unchanged":
        yield _("{file}: nothing new for {name}.", **names)
    elif imported.outcome == "new":
        yield _("{file}: imported as {name}.", **names)
    else:
        yield counted(
            "{file}: {n} event added to {name}.",
            "{file}: {n} events added to {name}.",
            imported.added,
            **names,
        )
    if imported.left_out:
        yield "  " + counted(
            "{n} text was left out, as it names someone who was erased here.",
            "{n} texts were left out, as they name someone who was erased here.",
            imported.left_out,
        )


def game_list(rows: Sequence[ListedGameView]) -> list[str]:
    """The list of games."""
    cells = [
        [
            _("{game} (fork)", game=row.game) if row.fork else row.game,
            row.date,
            _(STATES[row.state]),
            row.turn,
            ", ".join(f"{p.name} {p.points}" for p in row.players),
        ]
        for row in rows
    ]
    heads = [_("Game"), _("Date"), _("State"), _("Turns"), _("Points")]
    return columns([heads, *cells], "<<<><") if rows else [_("No games found.")]
