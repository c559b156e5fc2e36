"""The store's lists, and what an import or an erasure does."""

from collections.abc import Iterator, Sequence

from inuit.app.erasing import Aftermath, Erasure
from inuit.app.importing import Imported
from inuit.views.language import _, counted, later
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


def imported_line(file: str, imported: Imported) -> str:
    """What became of a record."""
    names = {"file": file, "name": imported.name}
    if imported.outcome == "unchanged":
        return _("{file}: nothing new for {name}.", **names)
    if imported.outcome == "new":
        return _("{file}: imported as {name}.", **names)
    return counted(
        "{file}: {n} event added to {name}.",
        "{file}: {n} events added to {name}.",
        imported.added,
        **names,
    )


def spared_lines(erasure: Erasure) -> Iterator[str]:
    """The longer names that an erasure leaves alone."""
    for name in sorted({name for plan in erasure.plans for name in plan.spared}):
        yield _("{name} stays. To erase that name, give it whole.", name=name)


def erasure_lines(erasure: Erasure) -> Iterator[str]:
    """All that an erasure will take."""
    for plan in erasure.plans:
        for record, values in plan.values.items():
            yield f"{record}:"
            yield from (f"  {value.key.strip('0123456789.')}: {value.text}" for value in values)
        yield from (_("{name} will get another name.", name=name) for name in plan.renames)


def aftermath_lines(aftermath: Aftermath | None) -> Iterator[str]:
    """What an erasure did, and what it could not reach."""
    renamed, scrubbed, backups, unfollowed = aftermath or Aftermath({}, True, [], [])
    yield from (_("{name} is now {new}.", name=old, new=new) for old, new in renamed.items())
    if not scrubbed:
        yield _("Another program is reading the store, so its log keeps old bytes until that ends.")
    yield from (_("This backup still holds the name: {path}", path=path) for path in backups)
    for path in unfollowed:
        yield _("The store no longer follows {path}, as that path holds the name.", path=path)
    yield _("Erased. Exports, sheets, pages and .torn files are not touched.")
