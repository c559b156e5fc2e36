"""`inuit db`."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from inuit.base.language import _, abridged, counted
from inuit.base.refusal import Unreadable, notice
from inuit.cli import printing, shell
from inuit.cli.options import PATH
from inuit.features.backups import backups
from inuit.features.backups.backups import TakenBack, taken_back
from inuit.features.listing import listing
from inuit.features.rulesets.keeping import merged
from inuit.features.tournaments.words import round_title
from inuit.game.game import Game
from inuit.tournament.tournament import Tournament

if TYPE_CHECKING:
    from inuit.log.sql.carrying import Restored
    from inuit.log.sql.restoring import Restore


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


_MOST_NAMES = 10


def restore_lines(restore: Restore, file: Path) -> Iterator[str]:
    """What a backup holds, and what the store would lose by it."""
    backup, present = restore.backup, restore.present
    yield f"{file}: {_('Games and tournaments in it: {n}.', n=len(backup.names))}"
    if restore.flawed:
        yield _(
            "These in it do not match their hashes: {names}",
            names=abridged(restore.flawed, _MOST_NAMES),
        )
    if restore.is_new:
        yield _("There is no store {store} yet. The restore makes it.", store=restore.label)
        return
    if restore.is_damaged:
        yield _("The store {store} is damaged, and will be set aside.", store=restore.label)
    else:
        count = len(present.names)
        yield _("It will replace the store {store}, which has {n}.", store=restore.label, n=count)
    yield from _records_lost(restore)
    known = {link.digest for link in backup.links or ()}
    if lost := [
        link for link in present.links or () if not link.revoked and link.digest not in known
    ]:
        yield _("Links that are newer than the backup will stop working: {n}.", n=len(lost))
    rulesets = merged(dict(present.rulesets or ()), dict(backup.rulesets or ()))
    for name, other in rulesets.renamed.items():
        yield _(
            "The ruleset {name} stays as it is. The backup's differs, and is kept as {other}.",
            name=name,
            other=other,
        )
    if rulesets.default:
        yield _("New games will have the backup's default rules, {name}.", name=rulesets.default)


def restored_lines(restored: Restored) -> Iterator[str]:
    """What a restore did."""
    if restored.kept:
        yield _("The store as it was is kept in {path}.", path=restored.kept)
    if restored.erased_again:
        yield _(
            "Texts that were erased after the backup stay erased ({n}).", n=restored.erased_again
        )
    if not restored.knew_all:
        yield _(
            "If you erased someone, revoked a link or kept rules after the backup, do that again."
        )
    elif restored.may_name_erased:
        yield _(
            "The backup has texts that could not be checked against your erasures. Erase those "
            "people once more, by name."
        )
    yield _("Restored.")


def _records_lost(restore: Restore) -> Iterator[str]:
    """Each tournament that loses events, and the latest of the games that do."""
    if not (ids := restore.cut_short()):
        return
    days = [record_id for record_id in ids if restore.present.kinds.get(record_id) == "tournament"]
    games = [record_id for record_id in ids if record_id not in days]
    names = [restore.present.names.get(record_id, record_id) for record_id in (*days, *games)]
    yield _(
        "The backup lacks all or the end of these ({n}): {names}",
        n=len(names),
        names=abridged(names, _MOST_NAMES),
    )
    yield _("The restore takes back:")
    for record in taken_back(restore, [*days, *games[-_MOST_NAMES:]]):
        yield from (f"  {record.name}: {line}" for line in _loss(record))
    if games[:-_MOST_NAMES]:
        yield "  " + _("Further games, or their ends: {n}.", n=len(games) - _MOST_NAMES)


def _loss(record: TakenBack) -> Iterator[str]:
    now, then = record.now, record.then
    if isinstance(now, Tournament):
        yield from _results_lost(now, then if isinstance(then, Tournament) else None)
    if then is None:
        yield _("all of it")
    elif (
        isinstance(now, Game) and isinstance(then, Game) and now.position.turn > then.position.turn
    ):
        turn, last = then.position.turn, now.position.turn
        yield _("the turns after turn {turn}, up to turn {last}", turn=turn, last=last)
    else:
        yield _("its latest changes, {n} in all", n=len(now.events) - len(then.events))


def _results_lost(now: Tournament, then: Tournament | None) -> Iterator[str]:
    rounds = then.rounds if then else ()
    kept = {
        (seated.number, table.number): table.scores for seated in rounds for table in seated.tables
    }
    for seated in now.rounds:
        tables = (table for table in seated.tables if table.result)
        if lost := [
            str(table.number)
            for table in tables
            if kept.get((seated.number, table.number)) != table.scores
        ]:
            yield counted(
                "{round}: the result at table {tables}",
                "{round}: the results at tables {tables}",
                len(lost),
                round=round_title(seated),
                tables=", ".join(lost),
            )
