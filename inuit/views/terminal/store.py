"""The store's lists, and what an import or a restore does."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from inuit.app.importing import Imported
from inuit.catalogues import later
from inuit.views.language import _, abridged, counted
from inuit.views.outgoing.records import ListedGameView, ListedTournamentView
from inuit.views.terminal.columns import columns

if TYPE_CHECKING:
    from inuit.log.sql.restoring import Restore, Restored

_MOST_NAMES = 10
STATES = {"playing": later("playing"), "finished": later("finished"), "stopped": later("stopped")}


def game_list(rows: Sequence[ListedGameView]) -> list[str]:
    """The list of games."""
    cells = [
        [
            it.game,
            it.date,
            _(STATES[it.state]),
            it.turn,
            ", ".join(f"{p.name} {p.points}" for p in it.players),
        ]
        for it in rows
    ]
    heads = [_("Game"), _("Date"), _("State"), _("Turns"), _("Points")]
    return columns([heads, *cells], "<<<><") if rows else [_("No games found.")]


def tournament_list(rows: Sequence[ListedTournamentView]) -> list[str]:
    """The list of tournaments."""
    cells = [[it.tournament, it.date, it.entrants, it.rounds, it.title or ""] for it in rows]
    return columns(
        [[_("Name"), _("Date"), _("Entrants"), _("Rounds"), _("Title")], *cells], "<<>><"
    )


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


def restore_lines(restore: Restore, file: Path) -> Iterator[str]:
    """What a backup holds, and what the store would lose by it."""
    backup, present = restore.backup.lengths, restore.present
    yield f"{file}: {_('Games and tournaments in it: {n}.', n=len(backup))}"
    if restore.flawed:
        yield _(
            "These in it do not match their hashes: {names}",
            names=abridged(restore.flawed, _MOST_NAMES),
        )
    if restore.is_damaged:
        yield _("The store {store} is damaged, and will be set aside.", store=restore.label)
    else:
        count = len(present.names)
        yield _("It will replace the store {store}, which has {n}.", store=restore.label, n=count)
    longer = (key for key, length in present.lengths.items() if length > backup.get(key, 0))
    if newer := [present.names.get(key, key) for key in longer]:
        yield _(
            "The backup lacks all or the end of these ({n}): {names}",
            n=len(newer),
            names=abridged(newer, _MOST_NAMES),
        )


def restored_lines(restored: Restored) -> Iterator[str]:
    """What a restore did."""
    if restored.kept:
        yield _("The store as it was is kept in {path}.", path=restored.kept)
    if restored.erased_again:
        yield _(
            "Texts that were erased after the backup stay erased ({n}).", n=restored.erased_again
        )
    if not restored.knew_all:
        yield _("If you erased someone or revoked a link after the backup, do that again.")
    elif restored.may_name_erased:
        yield _(
            "The backup has texts that could not be checked against your erasures. Erase those "
            "people once more, by name."
        )
    yield _("Restored.")
