"""`inuit games`, `inuit import` and `inuit db`."""

import time
from collections.abc import Iterator
from pathlib import Path

import click

from inuit.app.archive import is_archive, open_archive
from inuit.app.auditing import records_in
from inuit.app.desk import pass_on
from inuit.app.importing import Arrival, Imported, import_archive, import_records
from inuit.app.listing import game_row, rebuild
from inuit.app.places import Places
from inuit.cli import shell
from inuit.cli.desk import show_changes
from inuit.cli.options import PATH, PATH_OR_NAME, json_option
from inuit.game.sheets.header import read_date
from inuit.log import upkeep
from inuit.log.store import Filter
from inuit.refusal import Refusal, Unreadable, WrongCall
from inuit.views.as_json import refusal_json
from inuit.views.columns import columns
from inuit.views.language import _, counted, later

_STATES = {"playing": later("playing"), "finished": later("finished"), "stopped": later("stopped")}
_SHOWN = 50


@shell.command("games", "games", "games --player Ada --state finished --since 2026-03-01")
@click.option("--player", metavar="NAME", help="Only games with this player.")
@click.option("--state", type=click.Choice(list(_STATES)), help="Only games in this state.")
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
    wanted = Filter("game", player, state, _day(date or since), _day(date or until))
    most = (0 if as_json else _SHOWN) if limit is None else limit
    rows = [game_row(it) for it in shell.places().store.listed(wanted, most + 1 if most else None)]
    shown = rows[: most or None]
    if as_json:
        for row in shown:
            shell.print_json(row)
        return
    lines = [
        [
            row["game"],
            row["date"],
            _(_STATES[row["state"]]),
            row["turn"],
            ", ".join("{name} {points}".format_map(it) for it in row["players"]),
        ]
        for row in shown
    ]
    heads = [_("Game"), _("Date"), _("State"), _("Turns"), _("Points")]
    shell.say(*(columns([heads, *lines], "<<<><") if lines else [_("No games found.")]))
    if len(rows) > len(shown):
        shell.say(_("There are more. Add --limit 0 to see all."))


def _day(typed: str | None) -> str | None:
    try:
        return typed and read_date(typed)
    except Unreadable as refusal:
        raise WrongCall(refusal.code, **refusal.values) from None


@shell.command("import", "import round1/*.jsonl")
@click.argument("files", type=PATH_OR_NAME, metavar="FILE...", nargs=-1, required=True)
@json_option
def import_(files: tuple[str, ...], as_json: bool) -> None:
    """A record is known by its id and named after its file. A longer copy adds its new events.

    A bad file is reported, and the rest go on.
    """
    places, paths, status = shell.places(), records_in(files), 0
    for path, outcome in _outcomes(places, paths):
        if isinstance(outcome, Refusal):
            status = max(status, shell.status_of(outcome))
            shell.complain(outcome)
            if as_json:
                shell.print_json(
                    {"file": path, "outcome": "refused", "refusal": refusal_json(outcome)}
                )
            continue
        _report(path, outcome, as_json)
        if outcome.outcome == "extended":
            show_changes(pass_on(places.store, outcome.id))
    raise click.exceptions.Exit(status)


def _outcomes(places: Places, paths: list[str]) -> Iterator[tuple[str, Imported | Refusal]]:
    def arrival(path: str) -> Arrival | Refusal:
        try:
            return Arrival(
                places.stream(path if path == "-" else Path(path)).read(), path, Path(path).stem
            )
        except Refusal as refusal:
            return refusal

    records = [path for path in paths if not is_archive(path)]
    outcomes = import_records(places.store, map(arrival, records))
    yield from zip(
        records, shell.with_progress(outcomes, len(records), _("Importing")), strict=True
    )
    for path in filter(is_archive, paths):
        try:
            yield from (
                (path, it)
                for it in import_archive(places.store, open_archive(path), Path(path).stem)
            )
        except Refusal as refusal:
            yield path, refusal


def _report(path: str, imported: Imported, as_json: bool) -> None:
    name, outcome, added, faults, _id = imported
    for fault in faults:
        shell.complain(fault)
    if as_json:
        shell.print_json({"file": path, "game": name, "outcome": outcome, "added": added})
    elif outcome == "unchanged":
        shell.say(_("{file}: nothing new for {name}.", file=path, name=name))
    elif outcome == "new":
        shell.say(_("{file}: imported as {name}.", file=path, name=name))
    else:
        shell.say(
            counted(
                "{file}: {n} event added to {name}.",
                "{file}: {n} events added to {name}.",
                added,
                file=path,
                name=name,
            )
        )


db = shell.command_group("db", "db backup", "db rebuild")


@shell.command("backup", "db backup saturday.db", group=db)
@click.argument("file", type=PATH, required=False)
def backup(file: Path | None) -> None:
    """Copy the store to a new SQLite file, even while others write.

    The copy is a store itself: open it with --db.
    """
    target = file or Path(time.strftime("inuit-backup-%Y%m%d-%H%M%S.db"))
    upkeep.back_up(shell.places().store, target)
    shell.say(_("Backed up to {file}.", file=target))


@shell.command("rebuild", "db rebuild", group=db)
def rebuild_lists() -> None:
    """Make the list of games again from the events alone."""
    done = failed = 0
    for refusal in rebuild(shell.places().store):
        if refusal:
            shell.complain(refusal)
        done, failed = done + (not refusal), failed + bool(refusal)
    shell.say(_("Rebuilt: {n}. Failed: {failed}.", n=done, failed=failed))
    raise click.exceptions.Exit(min(failed, 1))
