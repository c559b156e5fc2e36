"""The store's lists, and what an import does."""

from collections.abc import Iterator, Sequence

from inuit.base.language import _, counted, later
from inuit.features.importing.importing import Imported
from inuit.views.outgoing.records import ListedGameView, ListedTournamentView
from inuit.views.terminal.columns import columns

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
