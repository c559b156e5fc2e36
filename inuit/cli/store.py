"""`inuit games`, `inuit import` and `inuit db`."""

import sys
import time
from pathlib import Path

import click

from inuit.app import backups, listing
from inuit.app.locator import records_in
from inuit.base.language import _
from inuit.base.refusal import Refusal, Unreadable, notice
from inuit.cli import printing, shell
from inuit.cli.options import PATH, PATH_OR_NAME, json_option
from inuit.features.importing.importing import import_files
from inuit.features.importing.views import ImportedFileView, RefusedFileView, imported_view
from inuit.views.outgoing.records import listed_game_view
from inuit.views.outgoing.view import ReasonView
from inuit.views.terminal.store import STATES, game_list, imported_lines

_SHOWN = 50


@shell.command("games", "games", "games --player Ada --state finished --since 2026-03-01")
@click.option("--player", metavar="NAME", help="Only games with this player.")
@click.option("--state", type=click.Choice(list(STATES)), help="Only games in this state.")
@click.option("--date", metavar="DAY", help="Only games of this day.")
@click.option("--since", metavar="DAY", help="Only games of this day or later.")
@click.option("--until", metavar="DAY", help="Only games of this day or earlier.")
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
    limit: int | None,
    as_json: bool,
) -> None:
    """The newest come first. With --json there is a line for each."""
    if date and (since or until):
        raise click.UsageError("--date takes no --since or --until.")
    wanted = listing.GameFilter(
        player, state, *map(listing.read_day, (date or since, date or until))
    )
    most = (0 if as_json else _SHOWN) if limit is None else limit
    found = listing.games(shell.repository(), wanted, most + 1 if most else None)
    rows = [listed_game_view(it) for it in found[: most or None]]
    if as_json:
        printing.print_json(*rows)
        return
    printing.say(*game_list(rows))
    if len(found) > len(rows):
        printing.say(_("There are more. Add --limit 0 to see all."))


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


db = shell.command_group("db", "db backup", "db restore saturday.db", "db rebuild")


@shell.command("backup", "db backup saturday.db", group=db)
@click.argument("file", type=PATH, required=False)
def backup(file: Path | None) -> None:
    """Copy the store to a new SQLite file, even while others write.

    The copy is a store itself: open it with --db.
    """
    target = file or Path(time.strftime("inuit-backup-%Y%m%d-%H%M%S.db"))
    made = backups.back_up(shell.repository(), target)
    printing.say(
        _("Backed up to {file}.", file=target),
        _("Games and tournaments in it: {n}.", n=made.records),
    )
    if made.flawed:
        printing.complain(notice("backed-up-flawed", keys=made.flawed))
    if made.records and not made.is_noted:
        printing.complain(notice("backup-not-noted"))
    shell.warn_if_store_is_empty()


@shell.command("restore", "db restore saturday.db", group=db, stores=True)
@click.argument("file", type=PATH)
@click.option("--yes", is_flag=True, help="Do not ask after showing what will be replaced.")
def restore(file: Path, yes: bool) -> None:
    """Put a backup in the store's place, in SQLite or PostgreSQL.

    The backup is checked first, and the store that it replaces is kept. Stop all that uses it.
    """
    from inuit.views.terminal.restoring import restore_lines, restored_lines

    with backups.prepare_restore(shell.repository(), file) as prepared:
        printing.say(*restore_lines(prepared, file))
        if prepared.flawed and (yes or not sys.stdin.isatty()):
            raise Unreadable("backup-has-faults", path=str(file), keys=prepared.flawed)
        if not yes:
            shell.require_yes(_("Restore this backup?"), "say-yes-to-restore")
        printing.say(*restored_lines(prepared.carry_out()))


@shell.command("rebuild", "db rebuild", group=db)
def rebuild_lists() -> None:
    """Make the list of games again from the events alone."""
    done = failed = 0
    for refusal in listing.rebuild(shell.repository()):
        if refusal:
            printing.complain(refusal)
            failed += 1
        else:
            done += 1
    printing.say(_("Rebuilt: {n}. Failed: {failed}.", n=done, failed=failed))
    shell.warn_if_store_is_empty()
    raise click.exceptions.Exit(min(failed, 1))
