"""A tournament's entrants, rounds and results."""

from collections.abc import Iterator

from inuit.app.repository import Change
from inuit.app.results import ResultsUpdate
from inuit.refusal import Notice, notice
from inuit.tournament.corrections import CorrectionLog
from inuit.tournament.events import RoundSeated
from inuit.tournament.projector import replay
from inuit.tournament.seating import unmet_wishes
from inuit.tournament.tournament import Tournament
from inuit.views.language import _, listed
from inuit.views.outgoing.rosters import OpenedView
from inuit.views.outgoing.tournaments import (
    EntrantsView,
    SeatingView,
    SettingsView,
    corrects,
    move_views,
)
from inuit.views.refusals import explain
from inuit.views.terminal.columns import columns
from inuit.views.tournament import PRESENCE, round_title


def entrant_lines(shown: EntrantsView) -> list[str]:
    """A table of entrants."""
    cells = [
        [it.entrant, it.name, it.school_class or "", it.group or "", _(PRESENCE[it.presence])]
        for it in shown.entrants
    ]
    return columns([[_("No."), _("Name"), _("Class"), _("Group"), _("State")], *cells], "><<<<")


def opened_lines(shown: OpenedView) -> Iterator[str]:
    """The entrants, and then how each list was read."""
    yield from entrant_lines(shown)
    for found in shown.rosters:
        yield from ("", found.summary[0], *(f"  {it}" for it in found.summary[1:]))


def settings_lines(shown: SettingsView) -> list[str]:
    """Each setting under its key."""
    return columns([[key, ",".join(it) if isinstance(it, list) else it] for key, it in shown], "<<")


def table_lines(seating: SeatingView) -> Iterator[str]:
    """Who sits at each table, with their points."""
    for table in seating.tables:
        scores = [f" {own}" for own in table.fish] if table.fish else [""] * len(table.players)
        players = ", ".join(it.label + own for it, own in zip(table.players, scores, strict=True))
        title = _("Table {table}", table=table.table)
        yield f"{title}: {players}{' (!)' if table.disputed else ''}"


def tournament_details(tournament: Tournament) -> Iterator[tuple[int, str]]:
    """For the log: the tables of each seating, and what each correction took out and put in."""
    corrections = CorrectionLog()
    for before, sealed, event in replay(tournament):
        for number, seats in enumerate(event.tables, 1) if isinstance(event, RoundSeated) else ():
            players = ", ".join(f"{it} {before.entrants[it].name}" for it in seats)
            yield sealed["seq"], f"{_('Table {table}', table=number)}: {players}"
        for change in corrections.take(before, sealed, event):
            for sign, key in (("-", "was"), ("+", "now")):
                if change.values.get(key):
                    yield sealed["seq"], f"{sign} {change.values[key]}"


def entered_lines(
    change: Change[Tournament], round_number: int | None, number: int
) -> Iterator[str]:
    """A table's new result, and then whose rank it moved or which tables are still to come."""
    now = change.after
    seated, table = now.round(round_number), now.table(round_number, number)
    scores = zip(table.seats, table.result.points if table.result else (), strict=True)
    points = ", ".join(f"{now.labels[it]} {own}" for it, own in scores)
    yield f"{round_title(seated)}, {_('Table {table}', table=number)}: {points}"
    if corrects(change):
        yield from _move_lines(change)
    elif seated.missing:
        yield _("Tables still to come: {tables}.", tables=listed(seated.missing))
    else:
        yield _("Every result of this round is in.")


def entered_notices(
    change: Change[Tournament], round_number: int | None, number: int
) -> Iterator[Notice]:
    """What the organiser should know of a table's new result."""
    seated, table = change.after.round(round_number), change.after.table(round_number, number)
    if table.slip and table.record and table.disputed:
        both = {"slip": table.slip.points, "points": table.record.points}
        yield notice("slip-disagrees", round=seated.number, table=number, **both)
    yield from _effect_on_the_final(change)


def update_lines(update: ResultsUpdate) -> Iterator[str]:
    """What a game's end or correction did to the tournaments that it is played in."""
    for change in update.counted:
        if corrects(change):
            yield from _move_lines(change)
            yield from map(explain, _effect_on_the_final(change))
        else:
            yield _("The result counts in {name}.", name=change.stream.label)
    yield from map(explain, update.notices)


def _move_lines(change: Change[Tournament]) -> list[str]:
    moves = [move.message for move in move_views(change)] or [_("No rank moves.")]
    return [_("Ranks in {name}:", name=change.stream.label), *(f"  {line}" for line in moves)]


def _effect_on_the_final(change: Change[Tournament]) -> Iterator[Notice]:
    if corrects(change) and (latest := change.after.round()).final:
        yield from unmet_wishes(change.after, latest)
